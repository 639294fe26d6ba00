/* Which games the words in the filter let through. */
/* exported Filter, roundOf */
"use strict";

/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const PLAIN_LETTERS = {
	ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ",
	"’": "'", "–": "-", "“": '"', "”": '"', "„": '"',
};

/** A name in quotes, a round with its number, or any other word. */
const TERMS = /"([^"]+)"|round\s*0*(\d+(?:\.\d+)*)|[^\s"]+/g;

/**
 * A text without its case and accents.
 * @param {string} text
 */
function fold(text) {
	if (!/\P{ASCII}/u.test(text))
		return text.toLowerCase();
	const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");

	return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** @param {string} text */
function literally(text) {
	return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** @param {Listed} game */
function roundOf({round = ""}) {
	return /^\d/.test(round) ? `Round ${round}` : round;
}

class Filter {
	/** @param {Listed[]} games */
	constructor(games) {
		this.games = games;
		/** A variant that all the games share would only get in the way of names. */
		this.isMixed = games.some(({variant}) => variant && variant !== games[0].variant);
		/** @type {string[]} By game: a line for each thing that can be sought. */
		this.texts = [];
	}

	/** Takes time in a long list, so it is put off until the reader turns to the filter. */
	prepare() {
		for (const game of this.games.slice(this.texts.length)) {
			const fields = [
				game.first, game.second, game.whiteTeam, game.blackTeam, game.result, roundOf(game),
				game.event, game.site, game.date, this.isMixed ? game.variant : "",
				game.invalid ? "invalid" : "", game.puzzle ? "puzzle" : "",
			];

			this.texts.push(fold(fields.join("\n")).replaceAll('"', ""));
		}
	}

	/**
	 * The games that meet every term.
	 * @param {string} query
	 */
	apply(query) {
		this.prepare();
		const tests = [...fold(query).matchAll(TERMS)].map(([word, name, round]) => {
			return name ? this.nameTest(name) : round ? this.roundTest(round) : this.wordTest(word);
		});

		return this.games.filter((_, index) => tests.every((test) => test(index)));
	}

	/**
	 * A word may stand anywhere, but a number must not begin within another.
	 * @param {string} word
	 * @returns {(index: number) => boolean}
	 */
	wordTest(word) {
		const pattern = new RegExp((/^\d/.test(word) ? "(^|\\D)" : "") + literally(word));

		return (index) => pattern.test(this.texts[index]);
	}

	/**
	 * Round 2 is also 02 and 2.5, but not 20. Some records give it only as part of the Event.
	 * @param {string} number
	 * @returns {(index: number) => boolean}
	 */
	roundTest(number) {
		const inTag = new RegExp(`^\\D*0*${literally(number)}(?!\\d)`);
		const inText = new RegExp(`round *0*${literally(number)}(?!\\d)`);

		return (index) => inTag.test(this.games[index].round ?? "") || inText.test(this.texts[index]);
	}

	/**
	 * The games of a player under any spelling, or of a team. Any other name is sought as it stands.
	 * @param {string} name
	 * @returns {(index: number) => boolean}
	 */
	nameTest(name) {
		const people = new Set();
		/* The first four lines are the players and the teams. */
		const names = this.texts.map((text) => text.split("\n", 4));
		const hasTeam = names.map((lines) => lines.includes(name, 2));

		this.games.forEach((game, index) => {
			for (const order of [0, 1])
				if (names[index][order] === name)
					people.add(game.people[order ^ game.opener]);
		});
		if (people.size === 0 && !hasTeam.includes(true))
			return this.wordTest(name);
		return (index) => hasTeam[index] || this.games[index].people.some((one) => people.has(one));
	}
}
