// Games that are out of the ordinary show what is true of them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { assertSays, assertShows, corpus, publish, publishText, record, shown } from "./support.mjs";

/** @typedef {import("./browser.mjs").Browser} Browser */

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

/** @param {Browser} browser */
export async function test_the_end_says_who_won_and_why(browser) {
	const lastMan = ["W:W32:B27", "1. 32x21"];
	const cases = [
		[{ Result: "2-0", Termination: "Normal" }, "A win for White (Black resigned)"],
		[{ Result: "0-2" }, "A win for Black (White presumably resigned)"],
		[{ Result: "0-2", Termination: "Time forfeit" }, "A win for Black (White ran out of time)"],
		[{ Result: "2-0", Termination: "Abandoned" }, "A win for White (Black abandoned the game)"],
		[{ Result: "2-0", Termination: "Adjudication" }, "A win for White (termination: Adjudication)"],
		[{ Result: "1-1", Termination: "Time forfeit" }, "A draw (a player ran out of time)"],
		[{ Result: "2-0" }, "A win for White", "1. 32-28 {Black lost on time}"],
		[{ Result: "2-0" }, "A win for White (Black presumably resigned)", "1. 32-28 {[%clk 0:01:00]}"],
		[{ Result: "0-2R" }, "A win for Black (by forfeit)", ""],
		[{ Result: "0-0" }, "A loss for both"],
		[{ Result: "1-1" }, "A draw (presumably agreed)"],
		[{ Result: "6-4" }, "A result of 6-4"],
		[{ Result: "*" }, "White to move"],
		/* In English draughts the first score is Black's. */
		[{ Result: "1-0", GameType: 21 }, "A win for Black (White presumably resigned)", "1. 11-15"],
		[{ Result: "2-0", FEN: lastMan[0] }, "White to move", ""],
		[{ Result: "2-0", FEN: lastMan[0] }, "A win for White (no piece left for Black)", lastMan[1]],
		[
			{ Result: "0-2", FEN: lastMan[0], Termination: "Time forfeit" },
			"A win for White (no piece left for Black), but the record gives a win for Black (White ran out of time)",
			lastMan[1],
		],
		/* The game went on, though the board cannot follow it. */
		[{ Result: "2-0" }, "Black to move", "1. 32-28 ... 2. 37-32"],
	];
	publishText(cases.map(([tags, , moves]) => record(tags, moves)).join(""));
	await browser.open("page.html");
	for (const [, words] of cases) {
		await browser.press("End");
		const [status] = await shown(browser, ".status");
		assert.equal(/· ([^.]*)/.exec(status)[1], words);
		await browser.press("n");
	}
}

/** @param {Browser} browser */
export async function test_a_variation_that_ends_the_game_says_so(browser) {
	publishText(record({ FEN: "B:W32:B22" }, "1... 22-28 (1... 22-27 2. 32x21)"));
	await browser.open("page.html#g1m3");
	await assertSays(browser, ".status", /32x21 · A win for White \(no piece left for Black\)/);
}

/** @param {Browser} browser */
export async function test_baghchal_ends_when_five_goats_are_taken(browser) {
	publish(corpus("baghchal"));
	await browser.open("page.html");
	await browser.press("End");
	await assertSays(browser, ".status", /A win for the tigers \(five goats were taken\)/);
	/* Of twenty goats, eleven were placed. */
	assert.deepEqual(await shown(browser, ".player"), ["Tigers the tigers 4 pieces", "Goats the goats 6 + 9 in hand"]);
}

/** @param {Browser} browser */
export async function test_players_have_their_piece_side_rating_and_count(browser) {
	publishText(
		'[Variant "Vucuna"] [White "North"] [Black "South (1456)"] [WhiteElo "2116"] 1. c3-d4 *\n\n' +
			record({ White: "Ann", Black: "Bob" }, "1. 32-28 19-23 2. 28x19"),
	);
	await browser.open("page.html");
	await assertSays(browser, ".current .about", /^Vucuna$/);
	const [top, bottom] = await shown(browser, ".player");
	assert.match(top, /^North 2116 Red \d+ pieces$/);
	assert.match(bottom, /^South 1456 Green \d+ pieces$/);
	/* Green begins, so the piece that moves is South's. */
	await browser.press("End");
	const shape = (selector) => browser.evaluate(`document.querySelector("${selector}").getAttribute("href")`);
	const moved = await browser.evaluate(() => {
		const { cx, cy } = document.querySelector(".marks .to");
		return document.querySelector(`.pieces [x="${cx.baseVal.value}"][y="${cy.baseVal.value}"]`).getAttribute("href");
	});
	assert.equal(await shape(".player.bottom use"), moved);
	assert.notEqual(await shape(".player.top use"), moved);

	await browser.open("page.html#g2p3");
	assert.deepEqual(await shown(browser, ".player"), ["Bob 19 pieces", "Ann 20 pieces"]);
	await browser.scripts(false);
	await browser.open("page.html");
	await assertSays(browser, "h2", /South \(Green\) 1456 – North \(Red\) 2116/);
}
