/* The address, which names a game and a position in it, and the browser's history. */
/* exported Address, locate */
"use strict";

/* In milliseconds. */
const ADDRESS_PAUSE = 300;
const ADDRESS_PERIOD = 30000;

/* Safari refuses more than 100 changes of the address in a period, and Chromium has a like limit. */
const ADDRESS_BURST = 40;

/** Each game has one entry in the history, which follows its moves. */
class Address {
	constructor() {
		/** @type {number[]} When it was changed of late. */
		this.changes = [];
		this.waiting = "";
		this.timer = 0;
	}

	/** @param {string} hash */
	replace(hash) {
		this.forget();
		this.waiting = hash;
		this.changes = this.changes.filter((time) => performance.now() - time < ADDRESS_PERIOD);
		if (this.changes.length < ADDRESS_BURST)
			this.flush();
		else
			this.timer = window.setTimeout(() => this.flush(), ADDRESS_PAUSE);
	}

	/** @param {string} hash */
	push(hash) {
		this.flush();
		if (hash !== location.hash)
			history.pushState(null, "", hash);
	}

	flush() {
		if (this.waiting) {
			this.changes.push(performance.now());
			history.replaceState(null, "", this.waiting);
		}
		this.forget();
	}

	forget() {
		clearTimeout(this.timer);
		this.waiting = "";
	}
}

/**
 * The game's number and the rest of an address such as "#g3p20"; null if it is not of that form.
 * @param {string} hash
 */
function locate(hash) {
	const [, number, address = ""] = /^#g(\d+)([pm]\d+)?$/.exec(hash) ?? [];

	return number ? {number: Number(number), address} : null;
}
