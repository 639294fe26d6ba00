/* The games as the page holds them: a summary of each, and its article as a string. */
/* exported Bulletin */
"use strict";

/**
 * @typedef {object} Summary What a record does not say is absent.
 * @property {string[]} people By side, in one spelling for each player; or "".
 * @property {number} opener The side of the first player.
 * @property {string} [first]
 * @property {string} [second]
 * @property {string} [result]
 * @property {string} [variant]
 * @property {string} [event]
 * @property {string} [site]
 * @property {string} [round]
 * @property {string} [date]
 * @property {string} [whiteTeam]
 * @property {string} [blackTeam]
 * @property {boolean} [invalid]
 * @property {boolean} [puzzle]
 *
 * @typedef {Summary & {number: number}} Listed A game, with its number from 1.
 */

class Bulletin {
	/** @param {Element} element */
	constructor(element) {
		this.sources = [...element.querySelectorAll("noscript")];
		/** @type {Listed[]} */
		this.games = this.sources.map(({dataset}, index) => {
			return Object.assign(JSON.parse(dataset.summary ?? ""), {number: index + 1});
		});
		this.isBuilt = false;
		/* The bulletin is hidden on a screen, and the boards must not be. */
		element.before(...element.querySelectorAll(".shapes"));
		window.addEventListener("beforeprint", () => this.buildAll());
		matchMedia("print").addEventListener("change", () => this.buildAll());
	}

	/**
	 * Makes a new copy of a game's article. This is the only place where markup is parsed: it is
	 * the page's own, in which a record's text is escaped.
	 * @param {Listed} game
	 */
	build({number}) {
		const markup = this.sources[number - 1].textContent ?? "";
		const article = new DOMParser().parseFromString(markup, "text/html").body.firstElementChild;

		return document.adoptNode(/** @type {HTMLElement} */ (article));
	}

	buildAll() {
		if (!this.isBuilt)
			this.sources.forEach((source, index) => source.after(this.build(this.games[index])));
		this.isBuilt = true;
		/* Firefox prints empty diagrams unless the page has been laid out since they were added. */
		document.body.getBoundingClientRect();
	}
}
