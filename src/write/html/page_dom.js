/* What the other parts of the viewer need of a document. A record's text is only ever text. */
/* exported make, makeSvg, setAttributes, textOf, copyText */
"use strict";

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
function setAttributes(element, attributes) {
	for (const [name, value] of Object.entries(attributes))
		element.setAttribute(name, String(value));
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function make(name, attributes, ...children) {
	const element = document.createElement(name);

	setAttributes(element, attributes);
	element.append(...children);
	return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {Node[]} children
 */
function makeSvg(name, attributes, ...children) {
	const element = document.createElementNS("http://www.w3.org/2000/svg", name);

	setAttributes(element, attributes);
	element.append(...children);
	return element;
}

/**
 * The text of the first match, or "".
 * @param {ParentNode} within
 * @param {string} selector
 */
function textOf(within, selector) {
	return within.querySelector(selector)?.textContent?.trim() ?? "";
}

/**
 * Answers whether the text reached the clipboard.
 * @param {string} text
 */
async function copyText(text) {
	try {
		await navigator.clipboard.writeText(text);
		return true;
	} catch {
		/* A page on plain http, or in a frame, is given only the older way. */
		const fill = (/** @type {ClipboardEvent} */ event) => {
			event.clipboardData?.setData("text/plain", text);
			event.preventDefault();
		};

		document.addEventListener("copy", fill);
		const copied = document.execCommand("copy");
		document.removeEventListener("copy", fill);
		return copied;
	}
}
