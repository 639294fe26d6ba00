/* A game as a tree of positions, read from its article. It applies changes and knows no rules. */
/* exported Game, EMPTY, moveOf, lineEnd, branchOf, stepOn, stepDown, stepUp */
"use strict";

/**
 * @typedef {[number, number]} Place
 *
 * @typedef {object} Layout A board. Points and kinds are known by their index here.
 * @property {number[]} viewBox
 * @property {{name: string, at: Place, turned: Place}[]} points In the order of a FEN.
 * @property {{side: number, letter: string, name: string}[]} kinds
 * @property {number[]} reserve The kind of each side's men in hand.
 * @property {string[]} sides
 * @property {number} near The side at the bottom, until the board is turned.
 *
 * @typedef {object} Extras What an entry of data-play gives only where it is not the usual.
 * @property {number} [from] The entry that it follows, or -1; usually the one before.
 * @property {number[]} [set] Pairs of a point and its new kind.
 * @property {number} [turn] Usually the turn passes.
 * @property {string} [tail] The end of the FEN; it holds until it is given again.
 * @property {number[]} [hand] Likewise.
 * @property {string} [say] How the game has ended.
 * @property {boolean} [doubt] The position is one of several.
 * @property {boolean} [anyone] The record does not say who is to move.
 *
 * @typedef {(number | number[] | Extras)[]} Entry The route, the points taken, the extras.
 * @typedef {[string, number, number]} Drawing A colour's letter and two points: one twice is a circle.
 *
 * @typedef {object} Play
 * @property {Extras & {board: string}} start
 * @property {Entry[]} plies
 * @property {[number, ...Drawing][]} [drawings] Each after the entry that has it, or -1.
 *
 * @typedef {object} Position
 * @property {number[]} board The kind on each point, or EMPTY.
 * @property {number} turn
 * @property {string} tail
 * @property {number[]} hand
 * @property {string} say
 * @property {boolean} doubt
 * @property {boolean} anyone
 *
 * @typedef {object} Step The start, a move or a set-up, with the position after it.
 * @property {Position} position
 * @property {number[]} route
 * @property {number[]} taken
 * @property {HTMLAnchorElement | null} link
 * @property {Element | null} line The element of its variation, or of the main line.
 * @property {Step | null} parent
 * @property {Step[]} children In the order of the text.
 * @property {string} address What follows the game in the address.
 * @property {string} number Such as "12." or "12…".
 * @property {string[]} clocks By side.
 * @property {string[]} remarks Its comments, or why it is illegal.
 * @property {{men: number, text: string} | null} evaluation For White.
 * @property {Drawing[]} drawings
 * @property {boolean} blunder
 * @property {boolean} illegal If so, its position is the one before it.
 */

const EMPTY = -1;

/**
 * @param {Position} before
 * @param {number[]} route
 * @param {number[]} taken
 * @param {Extras} extras
 * @returns {Position}
 */
function positionAfter(before, route, taken, extras) {
	const board = [...before.board];
	const set = extras.set ?? [];

	for (const point of taken)
		board[point] = EMPTY;
	if (route.length > 1) {
		board[route[0]] = EMPTY;
		board[route[route.length - 1]] = before.board[route[0]];
	}
	for (let i = 0; i < set.length; i += 2)
		board[set[i]] = set[i + 1];
	return {
		board,
		turn: extras.turn ?? 1 - before.turn,
		tail: extras.tail ?? before.tail,
		hand: extras.hand ?? before.hand,
		say: extras.say ?? "",
		doubt: extras.doubt ?? false,
		anyone: extras.anyone ?? false,
	};
}

/**
 * @param {Play["start"]} start
 * @param {Element | null} line
 * @returns {Step}
 */
function firstStep(start, line) {
	const board = [...start.board].map((kind) => (kind === "." ? EMPTY : parseInt(kind, 36)));
	const usual = {turn: 0, tail: "", hand: [0, 0], say: "", doubt: false, anyone: false};

	return {
		position: {...usual, ...start, board},
		route: [],
		taken: [],
		link: null,
		line,
		parent: null,
		children: [],
		address: "p0",
		number: "",
		clocks: ["", ""],
		remarks: [],
		evaluation: null,
		drawings: [],
		blunder: false,
		illegal: false,
	};
}

/**
 * A reply has no number of its own in the text.
 * @param {Element} link
 * @param {Step} parent
 */
function numberOf(link, parent) {
	const before = link.previousElementSibling;

	if (link.matches(".setup"))
		return "";
	return before?.matches("i") ? (before.textContent ?? "") : parent.number.replace(".", "…");
}

/**
 * Gives a step what an element after its move says of it.
 * @param {Step} step
 * @param {Element} element
 */
function annotate(step, element) {
	const text = element.textContent?.trim() ?? "";

	/* A score sheet has columns for each player's clock or evaluation. */
	element.classList.toggle("early", step.number.endsWith("."));
	if (element instanceof HTMLDataElement)
		step.evaluation ??= {men: Number(element.value) / 1000, text};
	else if (element.matches(".glyph"))
		step.blunder ||= text === "??";
	else if (!element.matches("time"))
		step.remarks.push(text);
	else if (step.parent)
		step.clocks[step.parent.position.turn] = text;
}

class Game {
	/**
	 * @param {Listed} listed
	 * @param {HTMLElement} article
	 */
	constructor(listed, article) {
		const {board, play} = article.dataset;
		const layout = board && document.getElementById(`b${board}-data`)?.textContent;
		const moves = article.querySelector(".moves");
		/** @type {Play} */
		const {start, plies, drawings = []} = play ? JSON.parse(play) : {start: {board: ""}, plies: []};

		this.listed = listed;
		this.article = article;
		/** It is a puzzle, whose solution has not been asked for. */
		this.isCovered = listed.puzzle ?? false;
		/** What the ids of its shapes begin with. */
		this.shapes = `#b${board}`;
		/** @type {Layout | null} Null if no position is known. */
		this.layout = layout ? JSON.parse(layout) : null;
		this.start = firstStep(start, moves);
		/** The start, and then a step for each link of the text. */
		this.steps = [this.start];
		/** The main line, by ply. */
		this.plies = [this.start];
		if (moves && this.layout)
			this.readMoves(moves, plies);
		for (const [entry, ...drawing] of drawings)
			this.steps[entry + 1].drawings.push(drawing);
		this.hasVariations = this.steps.some((step) => step.line !== moves);
	}

	/**
	 * @param {Element} moves
	 * @param {Entry[]} entries
	 */
	readMoves(moves, entries) {
		/** @type {Map<Element | null, Step>} */
		const latest = new Map([[moves, this.start]]);

		for (const element of moves.querySelectorAll("a, time, data, q, .glyph, .why")) {
			const line = element.closest(".line, .moves");
			const step = latest.get(line);

			if (element instanceof HTMLAnchorElement)
				latest.set(line, this.addStep(element, line, entries[this.steps.length - 1]));
			else if (step)
				annotate(step, element);
		}
	}

	/**
	 * @param {HTMLAnchorElement} link
	 * @param {Element | null} line
	 * @param {Entry} entry
	 */
	addStep(link, line, entry) {
		const route = entry.filter((part) => typeof part === "number");
		const rest = entry.slice(route.length);
		const taken = Array.isArray(rest[0]) ? /** @type {number[]} */ (rest.shift()) : [];
		const extras = /** @type {Extras} */ (rest[0] ?? {});
		const parent = this.steps[(extras.from ?? this.steps.length - 2) + 1];
		const illegal = link.matches(".illegal");
		const isPly = line === this.start.line && !link.matches(".illegal, .setup");
		/** @type {Step} */
		const step = {
			position: illegal ? parent.position : positionAfter(parent.position, route, taken, extras),
			route: illegal ? parent.route : route,
			taken: illegal ? parent.taken : taken,
			link,
			line,
			parent,
			children: [],
			address: isPly ? `p${this.plies.length}` : `m${this.steps.length}`,
			number: numberOf(link, parent),
			clocks: [...parent.clocks],
			remarks: [],
			evaluation: null,
			drawings: [],
			blunder: link.text.endsWith("??"),
			illegal,
		};

		link.href = `#${this.article.id}${step.address}`;
		link.tabIndex = -1;
		parent.children.push(step);
		this.steps.push(step);
		if (isPly)
			this.plies.push(step);
		return step;
	}

	/**
	 * What an address counts in: "p20" is a ply of the main line, and "m20" any move of the text.
	 * @param {string} address
	 */
	stepsFor(address) {
		return address.startsWith("m") ? this.steps : this.plies;
	}

	/** @param {string} address */
	has(address) {
		return Number(address.slice(1)) in this.stepsFor(address);
	}

	/**
	 * The step at an address. Past the end it is the last, and for "" the start.
	 * @param {string} address
	 */
	find(address) {
		const steps = this.stepsFor(address);

		return steps[Math.min(Number(address.slice(1)), steps.length - 1)];
	}

	/** @param {Position} position */
	fen({board, turn, anyone, tail}) {
		const {points = [], kinds = []} = this.layout ?? {};
		/** @type {string[][]} */
		const pieces = [[], []];

		board.forEach((kind, point) => {
			if (kind !== EMPTY)
				pieces[kinds[kind].side].push(kinds[kind].letter + points[point].name);
		});
		return `${anyone ? "?" : "WB"[turn]}:W${pieces[0].join(",")}:B${pieces[1].join(",")}${tail}`;
	}

	pdn() {
		return this.article.querySelector("template")?.content.textContent ?? "";
	}
}

/**
 * Such as "12… 19-23".
 * @param {Step} step
 */
function moveOf({link, number}) {
	return link?.matches(".setup") ? "Set-up" : link ? `${number} ${link.text}`.trim() : "Start";
}

/** @param {Step} step */
function nextInLine(step) {
	return step.children.find((child) => child.line === step.line);
}

/** @param {Step} step */
function lineEnd(step) {
	for (let next = nextInLine(step); next; next = nextInLine(step))
		step = next;
	return step;
}

/** @param {Step} step */
function lineStart(step) {
	while (step.parent?.line === step.line)
		step = step.parent;
	return step;
}

/**
 * Where the variation of a step branches off; null on the main line.
 * @param {Step} step
 */
function branchOf(step) {
	return lineStart(step).parent;
}

/**
 * The next move of the line, or else of a variation that continues it.
 * @param {Step} step
 * @returns {Step | undefined}
 */
function stepOn(step) {
	return nextInLine(step) ?? step.children[0];
}

/**
 * The next alternative to this move, or else the first to the coming one.
 * @param {Step} step
 */
function stepDown(step) {
	const rivals = step.parent?.children ?? [];

	return rivals[rivals.indexOf(step) + 1] ?? step.children.find((child) => child.line !== step.line);
}

/**
 * Out of a variation: from its first move to the alternative before, and from a later one to
 * the move that it stands for.
 * @param {Step} step
 * @returns {Step | undefined}
 */
function stepUp(step) {
	const first = lineStart(step);

	if (!first.parent)
		return undefined;
	const earlier = first.parent.children.slice(0, first.parent.children.indexOf(first));
	const outer = earlier.filter((rival) => first === step || rival.line?.contains(step.line));

	return outer.at(-1) ?? first.parent;
}
