// What annotators and pdnkit's own analysis add to a game: commands, variations and solutions.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { assertSays, assertShows, publish, publishText, record, run, shown } from "./support.mjs";

/** @typedef {import("./browser.mjs").Browser} Browser */

/** @param {Browser} browser */
export async function test_commands_are_not_prose(browser) {
	const moves = `1. 32-28 {[%drgnode 0 1][%inbook]} 19-23 {[%depth 12] Sharp [sic [%egt 0:0:9.56]].}
		2. 28x19 {[% of wins] is low, as is [%this, never closed}`;
	publishText(record({}, moves));
	await browser.open("page.html");
	assert.deepEqual(await shown(browser, "q"), ["Sharp [sic ].", "[% of wins] is low, as is [%this, never closed"]);
	await browser.click("[data-do=pdn]");
	assert.match(await browser.clipboard(), /\[%drgnode 0 1\]/);
}

/** @param {Browser} browser */
export async function test_the_graph_shows_the_course_and_can_be_clicked(browser) {
	const moves = `1. 32-28 {[%eval 0.50]} 19-23 {[%eval 0.1]} (1... 18-23?? {[%eval 9]})
		2. 28x19?? {[%eval -1.5]} 14x23 $4 {[%eval #3]}`;
	publishText(record({}, moves) + record({}));
	await browser.open("page.html");
	const { left, width, middle, dots } = await browser.evaluate(() => {
		const { left, width, top, height } = document.querySelector(".graph > svg").getBoundingClientRect();
		const boxes = [...document.querySelectorAll(".blunder")].map((dot) => dot.getBoundingClientRect());
		const dots = boxes.map((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }));
		return { left, width, middle: top + height / 2, dots };
	});
	assert.deepEqual(
		dots.map(({ y }) => (y < middle ? "White" : "Black")),
		["Black", "White"],
	);
	await browser.click(".graph");
	await assertSays(browser, ".status", /^1… 19-23 \(\+0\.10\)/);
	await browser.clickAt({ x: left + width / 4, y: middle });
	await assertSays(browser, ".status", /^1\. 32-28 \(\+0\.50\)/);
	await browser.clickAt(dots[0]);
	await assertSays(browser, ".status", /^2\. 28x19\?\? \(−1\.50\)/);
	await browser.press("n");
	assert.deepEqual(await shown(browser, ".graph"), []);
}

/** Runs in the page: each drawing's colour, and the points on which it begins and ends. */
function drawings() {
	const board = document.querySelector("svg.board");
	const [, id, turned] = /^#(b\d+)(f?)$/.exec(board.querySelector("use").getAttribute("href"));
	const { points } = JSON.parse(document.getElementById(`${id}-data`).textContent);
	return [...board.querySelectorAll(".drawings > *")].map((shape) => {
		const { x, y, width, height } = shape.getBBox();
		const toBoard = board.getScreenCTM().inverse().multiply(shape.getScreenCTM());
		const names = (shape.matches("circle") ? [x + width / 2] : [x, x + width]).map((along) => {
			const end = new DOMPoint(along, y + height / 2).matrixTransform(toBoard);
			const at = (point) => (turned ? point.turned : point.at);
			return points.find((point) => Math.hypot(at(point)[0] - end.x, at(point)[1] - end.y) < 1)?.name;
		});
		return `${shape.classList} ${names.join(" ")}`;
	});
}

/** @param {Browser} browser */
export async function test_arrows_and_circles_are_drawn(browser) {
	const moves = "{[%csl Y28, R5,G99]} 1. 32-28 {[%cal G1923,B05-10,X1923,G19]} 19-23";
	publishText(record({}, moves) + record({ GameType: 25 }, "1. c3-d4 {[%cal Rf6e5] [%csl Gd4]}"));
	await browser.open("page.html");
	for (const [key, expected] of [
		["Home", ["Y 28", "R 5"]],
		["ArrowRight", ["G 19 23", "B 5 10"]],
		["f", ["G 19 23", "B 5 10"]],
		["ArrowRight", []],
		["n", []],
		["End", ["R f6 e5", "G d4"]],
	]) {
		await browser.press(key);
		assert.deepEqual(await browser.evaluate(drawings), expected);
	}
}

/** @param {Browser} browser */
export async function test_lines_can_be_chosen_and_left_by_touch(browser) {
	publishText(record({ FEN: "W:W32:B19", White: "Ann", Black: "Bob" }, "1. 32-27 19-24 (1... 19-23 2. 27-21 (2. 27-22))"));
	await browser.viewport(360, 640, { mobile: true });
	await browser.open("page.html#g1p1");
	const choices = () => shown(browser, ".choices [aria-disabled=false]");
	assert.deepEqual(await choices(), ["1… 19-24", "1… 19-23"]);
	await browser.click(".choices button", 1);
	assert.deepEqual(await choices(), ["2. 27-21", "2. 27-22", "Leave the variation"]);
	await browser.click(".choices button", 1);
	await assertShows(browser, "B:W22:B23");
	for (const fen of ["W:W27:B23", "B:W27:B19"]) {
		await browser.click(".choices :last-child");
		await assertShows(browser, fen);
	}
}

/** @param {Browser} browser */
export async function test_a_solution_is_hidden_until_it_is_asked_for(browser) {
	const FEN = "W:W32:B17";
	const players = { White: "Ann", Black: "Bob" };
	const moves = "{White to play.} 1. 32-27 {The key.} 17-22 2. 27x18";
	writeFileSync("ending.pdn", record({ FEN: "W:W32:B27", ...players }, ""));
	run("pdn-solve", "-o", "solved.pdn", "ending.pdn");
	writeFileSync("games.pdn", [{ FEN, White: "White", Black: "Black" }, { FEN, ...players, SourcePly: 9, Result: "2-0" }, { FEN, ...players }].map((tags) => record(tags, moves)).join(""));
	publish("games.pdn", "solved.pdn");

	await browser.open("page.html");
	assert.deepEqual(await shown(browser, ".moves"), ["White to play."]);
	await browser.press("ArrowRight");
	await assertShows(browser, "B:W27:B17");
	assert.deepEqual(await shown(browser, ".moves a"), []);
	await browser.click(".ask");
	await assertSays(browser, ".moves", /32-27 The key.*27x18/);
	assert.deepEqual(await shown(browser, ".ask"), []);

	assert.deepEqual((await shown(browser, "nav.games .result")).slice(0, 2), ["", ""]);

	/* Game 3 was played from its position, and is no puzzle. */
	for (const count of [0, 3, 0]) {
		await browser.press("n");
		assert.equal((await shown(browser, ".moves a")).length, count);
	}
	await browser.press("End");
	assert.deepEqual(await shown(browser, ".moves a"), ["32x21"]);

	await browser.open("page.html");
	await browser.pdf("page.pdf");
	assert.equal(run("pdftotext", "page.pdf", "-").match(/27x18/g).length, 2 * 3);
}
