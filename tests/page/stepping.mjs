// Stepping through games, and the viewer's other controls.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import {
	afterEachKey,
	assertShows,
	corpus,
	drawnPieces,
	fenAt,
	games,
	jsonLines,
	piecesOf,
	publish,
	publishText,
	run,
	shown,
	until,
} from "./support.mjs";

/** @typedef {import("./browser.mjs").Browser} Browser */
/** @typedef {{ key: string, fen: string }} Step A key, and the position that it leads to. */

/**
 * The moves of a line, each with the lines that replace it. A variation's own variations on its
 * first move replace the same move.
 * @param {any[]} items
 */
function lineOf(items) {
	const line = [];
	for (const item of items) {
		if (item.move) line.push({ fen: item.fen, others: [] });
		if (item.variation) {
			const other = lineOf(item.variation);
			line.at(-1).others.push(other, ...other[0].others.splice(0));
		}
	}
	return line;
}

/**
 * From a line's first move to its last and back, with every variation on the way.
 * @param {any[]} line
 * @returns {Step[]}
 */
function tour([move, ...rest]) {
	const steps = [];
	for (const other of move.others)
		steps.push({ key: "ArrowDown", fen: other[0].fen }, ...tour(other));
	for (const { fen } of [move, ...move.others.map((other) => other[0])].reverse().slice(1))
		steps.push({ key: "ArrowUp", fen });
	if (rest.length > 0) {
		steps.push({ key: "ArrowRight", fen: rest[0].fen }, ...tour(rest));
		steps.push({ key: "ArrowLeft", fen: move.fen });
	}
	return steps;
}

/**
 * @param {Browser} browser
 * @param {any} game
 * @param {string} start its first position, which the page must be showing
 */
async function assertEveryPly(browser, game, start) {
	const line = lineOf(game.moves);
	const steps = [
		{ key: "ArrowLeft", fen: start },
		...tour([{ fen: start, others: [] }, ...line]),
		{ key: "End", fen: line.at(-1).fen },
		{ key: "ArrowRight", fen: line.at(-1).fen },
		{ key: "Home", fen: start },
	];
	const seen = await afterEachKey(
		browser,
		steps.map((step) => step.key),
		drawnPieces,
	);
	for (const [index, { key, fen }] of steps.entries()) {
		const where = `${game.variant}, key ${index}, ${key}`;
		assert.equal(`${where}: ${seen[index]}`, `${where}: ${piecesOf(fen)}`);
	}
}

/**
 * The first position of each game.
 * @param {string[]} files
 */
function starts(...files) {
	return jsonLines(run("pdn-replay", "--ply", "0", "--format", "json", ...files));
}

/** @param {Browser} browser */
export async function test_keys_reach_every_ply_of_every_variant(browser) {
	const variants = jsonLines(run("pdn-rules", "--format", "json")).map(({ name }) => name);
	const files = variants.map(corpus);
	const all = games(...files);
	const first = starts(...files);
	publish(...files);
	await browser.open("page.html");
	for (const variant of variants) {
		const index = all.findIndex((game) => game.variant === variant);
		assert.ok(index >= 0, `no sample game of ${variant}`);
		await browser.click("nav.games a", index);
		await assertEveryPly(browser, all[index], first[index].fen);
		await browser.press("ArrowRight");
		await browser.click("[data-do=fen]");
		assert.equal(await browser.clipboard(), fenAt(all[index], 1));
	}
}

const NESTED = `[GameType "20"]
	1. 32-28 (1. 31-27 17-21 (1... 19-23 2. 33-28 (2. 34-29 23x34) (2. 36-31) 17-21) 2. 37-31)
	(1. 34-30 (1. 35-30 20-25) 20-25) 19-23 {Even.} (1... 18-23 2. 33-29) 2. 28x19 14x23 *`;

/** @param {Browser} browser */
export async function test_keys_reach_every_ply_of_nested_variations(browser) {
	publishText(NESTED);
	await browser.open("page.html");
	await assertEveryPly(browser, games("games.pdn")[0], starts("games.pdn")[0].fen);
}

/** @param {Browser} browser */
export async function test_a_click_on_any_move_shows_it_and_gives_it_an_address(browser) {
	const movesOf = (items) =>
		items.flatMap((item) => (item.variation ? movesOf(item.variation) : item.move ? item : []));
	publishText(NESTED);
	const moves = movesOf(games("games.pdn")[0].moves);
	const addresses = [];
	await browser.open("page.html");
	for (const [index, { move, fen }] of moves.entries()) {
		await browser.click(".moves a", index);
		await assertShows(browser, fen);
		assert.deepEqual(await shown(browser, "[aria-current=step]"), [move]);
		addresses.push(await browser.evaluate("location.hash"));
	}
	await browser.open(`page.html${addresses[6]}`);
	await assertShows(browser, moves[6].fen);
}

/** @param {Browser} browser */
export async function test_a_link_names_a_game_and_a_ply_and_back_returns(browser) {
	const all = games(corpus("tournament"));
	publish(corpus("tournament"));
	await browser.open("page.html#g3p20");
	await assertShows(browser, fenAt(all[2], 20));
	await browser.press("ArrowRight");
	await assertAddress(browser, "#g3p21");

	await browser.click("nav.games a", 6);
	await browser.press("ArrowRight");
	await assertShows(browser, fenAt(all[6], 1));
	await assertAddress(browser, "#g7p1");
	await browser.back();
	await assertAddress(browser, "#g3p21");
	await assertShows(browser, fenAt(all[2], 21));
	assert.deepEqual(await shown(browser, "article:not(#g3)"), []);
}

/**
 * @param {Browser} browser
 * @param {string} hash
 */
function assertAddress(browser, hash) {
	return until(browser, `location.hash === "${hash}"`);
}

/** @param {Browser} browser */
export async function test_a_result_in_the_standings_opens_its_game(browser) {
	publish("--standings", corpus("tournament"));
	await browser.open("page.html");
	await browser.click('.standings a[href="#g8"]');
	await until(browser, 'document.querySelector(".current").id === "g8"');
	await browser.press("ArrowRight");
	await assertShows(browser, fenAt(games(corpus("tournament"))[7], 1));
}

/** Runs in the page: the quarter of the board in which its first piece of White's is drawn. */
function whitesCorner() {
	const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];
	const [x, y] = middle(
		document.querySelector('g.pieces > [href$="k0"]').getBoundingClientRect(),
	);
	const [across, down] = middle(document.querySelector("svg.board").getBoundingClientRect());
	return `${y < down ? "upper" : "lower"} ${x < across ? "left" : "right"}`;
}

/** @param {Browser} browser */
export async function test_turning_the_board_moves_pieces_and_players(browser) {
	publishText('[White "Ann"] [Black "Bob"] [GameType "20"] [FEN "W:W46:B5"] 1. 46-41 *');
	await browser.open("page.html");
	for (const [corner, bottom] of [
		["lower left", "Ann"],
		["upper right", "Bob"],
		["lower left", "Ann"],
	]) {
		assert.equal(await browser.evaluate(whitesCorner), corner);
		assert.deepEqual(await shown(browser, ".player.bottom .name"), [bottom]);
		await browser.press("End");
		await assertShows(browser, "B:W41:B5");
		await browser.press("Home");
		await browser.click("[data-do=turn]");
		await assertShows(browser, "W:W46:B5");
	}
}

/** @param {Browser} browser */
export async function test_the_fen_the_link_and_the_game_are_copied(browser) {
	const game = games(corpus("tournament"))[2];
	publish(corpus("tournament"));
	await browser.open("page.html#g3p20");
	await browser.click("[data-do=fen]");
	assert.equal(await browser.clipboard(), fenAt(game, 20));
	await browser.click("[data-do=link]");
	assert.match(await browser.clipboard(), /^file:.*\/page\.html#g3p20$/);
	await browser.click("[data-do=pdn]");
	writeFileSync("copied.pdn", await browser.clipboard());
	assert.deepEqual(games("copied.pdn"), [game]);
}

const CROWNING = '[GameType "20"] [FEN "W:W32:B27,17,8,45"] 1. 32x3 45-50 *';

/** @param {Browser} browser */
export async function test_the_buttons_step(browser) {
	publishText(CROWNING);
	await browser.open("page.html");
	for (const [button, fen] of [
		["next", "B:WK3:B45"],
		["end", "W:WK3:BK50"],
		["back", "B:WK3:B45"],
		["start", "W:W32:B8,17,27,45"],
	]) {
		await browser.click(`[data-do=${button}]`);
		await assertShows(browser, fen);
	}
}

/** @param {Browser} browser */
export async function test_pieces_glide_to_their_places_as_the_game_plays(browser) {
	const moving = "document.querySelector('g.pieces').getAnimations({ subtree: true }).length";
	publishText(CROWNING);
	await browser.open("page.html");
	assert.deepEqual(await afterEachKey(browser, ["ArrowRight"], `() => ${moving} > 0`), [false]);

	await browser.media({ reducedMotion: false });
	await browser.open("page.html");
	assert.deepEqual(await afterEachKey(browser, ["ArrowRight"], `() => ${moving} > 0`), [true]);
	await browser.click("[data-do=play]");
	await until(browser, `(${drawnPieces})() === "BK50 WK3" && !${moving}`);
}
