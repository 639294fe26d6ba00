// Games that are out of the ordinary show what is true of them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { assertShows, publishText, shown } from "./support.mjs";

/** @typedef {import("./browser.mjs").Browser} Browser */

/**
 * @param {Browser} browser
 * @param {string} selector
 * @param {RegExp} pattern
 */
async function assertSays(browser, selector, pattern) {
	assert.match((await shown(browser, selector)).join(" "), pattern);
}

/** @param {Browser} browser */
export async function test_the_board_stops_before_an_illegal_move(browser) {
	const before = "W:W28,37:B14,23";
	publishText('[GameType "20"] [FEN "W:W32,37:B14,19"] 1. 32-28 19-23 2. 37-32 14-20 *');
	await browser.open("page.html");
	await assertSays(browser, "a.illegal", /^37-32$/);
	await assertSays(browser, ".why", /White must capture: 28x10/);
	await assertSays(browser, ".moves s", /14-20/);
	const [legal, illegal] = await browser.evaluate(() =>
		["a", "a.illegal"].map(
			(a) => getComputedStyle(document.querySelector(`.moves ${a}`)).color,
		),
	);
	assert.notEqual(illegal, legal);

	for (const key of ["End", "ArrowRight", "ArrowRight"]) {
		await browser.press(key);
		await assertShows(browser, before);
	}
	await browser.press("Home");
	await browser.click("a.illegal");
	await assertShows(browser, before);
	await assertSays(browser, ".status", /must capture/);
	await browser.click("[data-do=fen]");
	assert.equal(await browser.clipboard(), before);
}

/** @param {Browser} browser */
export async function test_a_game_starts_from_its_set_up(browser) {
	publishText(`[GameType "20"] [FEN "B:WK3,33:B41"]
		1... 41-46 2. 33-29 /FEN "W:W7:B20"/ 3. 7-1 *`);
	await browser.open("page.html");
	await assertSays(browser, ".note", /set-up/);
	await assertShows(browser, "B:WK3,33:B41");
	for (const fen of ["W:WK3,33:BK46", "B:WK3,29:BK46", "W:W7:B20", "B:WK1:B20"]) {
		await browser.press("ArrowRight");
		await assertShows(browser, fen);
		await browser.click("[data-do=fen]");
		assert.equal(await browser.clipboard(), fen);
	}
}

/** @param {Browser} browser */
export async function test_a_forfeit_is_called_one(browser) {
	publishText(`[White "Ann"] [Black "Bob"] [Result "2-0R"] [GameType "20"] *

		[White "Bob"] [Black "Ann"] [Result "2-0"] [GameType "20"] 1. 32-28 2-0`);
	await browser.open("page.html#g1");
	await browser.press("End");
	await assertSays(browser, ".note", /forfeit/i);
	await assertSays(browser, ".current h2", /Ann.*Bob.*2.0/);
	assert.deepEqual(await shown(browser, ".moves a, .invalid"), []);
	await browser.click("nav.games a", 1);
	assert.doesNotMatch((await shown(browser, ".current")).join(), /forfeit/i);
}

// The king reaches 45 over 38, 28 and 40, or over 38, 17 and 40.
const TWO_WAYS = '[GameType "20"] [FEN "W:WK43:B17,28,38,40"]';

/** @param {Browser} browser */
export async function test_an_open_capture_is_not_passed_off_as_settled(browser) {
	publishText(`${TWO_WAYS} 1. 43x45 *\n\n${TWO_WAYS} 1. 43x45 28-32 *`);
	await browser.open("page.html#g1p1");
	assert.deepEqual(await shown(browser, "a.open"), ["43x45"]);
	await assertSays(browser, ".status", /open|several|more than one/);

	await browser.open("page.html#g2p1");
	assert.deepEqual(await shown(browser, "a.open"), []);
	await assertShows(browser, "B:WK45:B28");
}

/** @param {Browser} browser */
export async function test_a_game_without_a_position_shows_no_other_games_board(browser) {
	publishText('[GameType "20"] 1. 32-28 *\n\n[GameType "20"] [FEN "W:W99:B1"] 1. 31-27 *');
	await browser.open("page.html#g1p1");
	await browser.click("nav.games a", 1);
	await browser.press("End");
	await assertSays(browser, ".current", /31-27/);
	assert.deepEqual(await shown(browser, "g.pieces > use"), []);
}

/** @param {Browser} browser */
export async function test_a_pass_leaves_the_pieces_and_marks_nothing(browser) {
	const marks = () =>
		browser.evaluate(() => document.querySelectorAll("svg.board g.marks > *").length);
	writeFileSync(
		"lane.rules",
		"name lane\nfamily leap\nline a1 b1 c1 d1 e1\nstart ?:Wa1:Bb1,e1\nno-move passes\n",
	);
	publishText("1. pass e1-d1 2. pass b1-c1 *", "--rules", "lane.rules");
	await browser.open("page.html#g1p2");
	assert.ok((await marks()) > 0);
	await browser.press("ArrowRight");
	await assertShows(browser, "B:Wa1:Bb1,d1");
	assert.equal(await marks(), 0);
	await assertSays(browser, ".status", /pass/);
	await browser.click("[data-do=fen]");
	assert.equal(await browser.clipboard(), "B:Wa1:Bb1,d1");
	await browser.press("ArrowRight");
	await assertShows(browser, "W:Wa1:Bc1,d1");
}
