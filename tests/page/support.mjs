// What the page's tests share: making pages, what pdn-convert says of a game, and reading the board.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {import("./browser.mjs").Browser} Browser */

/** @param {string} name */
export function corpus(name) {
	return join(process.env.corpus ?? "", `${name}.pdn`);
}

/**
 * Runs a command and returns what it prints. An invalid game is no failure.
 * @param {string} command
 * @param {string[]} words
 */
export function run(command, ...words) {
	const { status, stdout, stderr } = spawnSync(command, words, {
		encoding: "utf8",
		maxBuffer: Infinity,
	});
	assert.ok(status === 0 || status === 1, `${command}: status ${status}: ${stderr}`);
	return stdout;
}

/** @param {string} text */
export function jsonLines(text) {
	return text
		.trim()
		.split("\n")
		.map((line) => JSON.parse(line));
}

/**
 * Writes page.html.
 * @param {string[]} words options and files
 */
export function publish(...words) {
	run("pdn-convert", "-o", "page.html", ...words);
}

/**
 * Writes games.pdn, and page.html from it.
 * @param {string} text
 * @param {string[]} options
 */
export function publishText(text, ...options) {
	writeFileSync("games.pdn", text);
	publish(...options, "games.pdn");
}

/**
 * The games as JSON has them, with a FEN for each move.
 * @param {string[]} words options and files
 */
export function games(...words) {
	return jsonLines(run("pdn-convert", "--to", "json", "--with-fen", ...words));
}

/**
 * The FEN after a ply of a game's main line, which counts from 1.
 * @param {any} game
 * @param {number} ply
 */
export function fenAt(game, ply) {
	return game.moves.filter((item) => item.move)[ply - 1].fen;
}

/**
 * A FEN's pieces in a fixed order, each with its side: "B18 WK45".
 * @param {string} fen
 */
export function piecesOf(fen) {
	const sides = fen.split(":").slice(1, 3);
	const pieces = sides.flatMap((side) =>
		side
			.slice(1)
			.split(",")
			.filter(Boolean)
			.map((piece) => side[0] + piece),
	);
	return pieces.sort().join(" ");
}

/**
 * Runs in the page, and gives what piecesOf() does. A piece is known by the shape that it is drawn
 * with, and its point by where it is drawn.
 */
export function drawnPieces() {
	const board = document.querySelector("svg.board");
	const ground = board.querySelector(":scope > use").getAttribute("href");
	const [, id, turned] = /^#(b\d+)(f?)$/.exec(ground);
	const layout = JSON.parse(document.getElementById(`${id}-data`).textContent);
	const toBoard = board.getScreenCTM().inverse();
	const pieces = [...board.querySelectorAll("g.pieces > use")].map((piece) => {
		const shape = piece.getAttribute("href");
		const kind = layout.kinds[Number(shape.replace(`#${id}k`, ""))];
		const { x, y } = new DOMPoint(piece.x.baseVal.value, piece.y.baseVal.value)
			.matrixTransform(piece.getScreenCTM())
			.matrixTransform(toBoard);
		const point = layout.points.find((point) => {
			const at = turned ? point.turned : point.at;
			return Math.hypot(at[0] - x, at[1] - y) < 1;
		});
		if (!piece.getBBox().width) return "(unseen)";
		return "WB"[kind.side] + kind.letter + (point?.name ?? `(${x},${y})`);
	});
	return pieces.sort().join(" ");
}

/**
 * @param {Browser} browser
 * @param {string} fen
 */
export async function assertShows(browser, fen) {
	assert.equal(await browser.evaluate(drawnPieces), piecesOf(fen));
}

/**
 * The text of each such element that is shown, as a reader has it.
 * @param {Browser} browser
 * @param {string} selector
 * @returns {Promise<string[]>}
 */
export function shown(browser, selector) {
	return browser.evaluate(
		(selector) =>
			[...document.querySelectorAll(selector)]
				.filter((element) => element.checkVisibility({ visibilityProperty: true }))
				.map((element) => (element.innerText ?? "").replace(/\s+/g, " ").trim()),
		selector,
	);
}

/**
 * Presses keys, without waiting for each, and returns what a function finds in the page after each.
 * @param {Browser} browser
 * @param {string[]} keys
 * @param {string | (() => unknown)} look
 * @returns {Promise<any[]>}
 */
export async function afterEachKey(browser, keys, look) {
	await browser.evaluate(
		`window.seen = []; window.onkeyup = () => { seen.push((${look})()); }; 0`,
	);
	await Promise.all(keys.map((key) => browser.press(key)));
	const seen = await browser.evaluate("window.onkeyup = null; seen");
	assert.equal(seen.length, keys.length);
	return seen;
}

/**
 * @param {Browser} browser
 * @param {string} selector
 * @param {RegExp} pattern
 */
export async function assertSays(browser, selector, pattern) {
	assert.match((await shown(browser, selector)).join(" "), pattern);
}

/**
 * Waits until an expression holds in the page.
 * @param {Browser} browser
 * @param {string} condition
 */
export async function until(browser, condition) {
	for (let tries = 0; !(await browser.evaluate(condition)); tries++) {
		assert.ok(tries < 1000, `never: ${condition}`);
		await new Promise((done) => setTimeout(done, 10));
	}
}

/**
 * Whether the first such element is in the window, and neither covered nor cut off.
 * @param {Browser} browser
 * @param {string} selector
 */
export function inSight(browser, selector) {
	return browser.evaluate((selector) => {
		const element = document.querySelector(selector);
		const { left, right, top, bottom } = element.getClientRects()[0];
		const corners = [
			[left + 3, top + 3],
			[right - 3, bottom - 3],
		];
		return corners.every((at) => element.contains(document.elementFromPoint(...at)));
	}, selector);
}

/**
 * A game of international draughts.
 * @param {Record<string, string | number>} tags
 */
export function record(tags, moves = "1. 32-28 19-23") {
	const all = Object.entries({ GameType: 20, ...tags });
	return `${all.map(([name, value]) => `[${name} "${value}"]`).join(" ")} ${moves} *\n\n`;
}
