// Finding a game: the list, its filter, the title and addresses.

import assert from "node:assert/strict";
import { assertSays, corpus, drawnPieces, inSight, publish, publishText, record, shown, until } from "./support.mjs";

/** @typedef {import("./browser.mjs").Browser} Browser */

/**
 * The numbers of the games whose rows exist.
 * @param {Browser} browser
 */
function listed(browser) {
	return browser.evaluate(() => [...document.querySelectorAll("nav.games a")].map((a) => Number(a.hash.slice(2))));
}

/**
 * @param {Browser} browser
 * @param {string} query
 */
async function filter(browser, query) {
	await browser.evaluate("document.querySelector('.filter').select()");
	await browser.type(query);
	return listed(browser);
}

/** @param {Browser} browser */
export async function test_typing_filters_the_list(browser) {
	publish(corpus("tournament"));
	await browser.open("page.html#g3p20");
	const before = await browser.evaluate(drawnPieces);

	// Of six players who all play all, each has five games, and any two have one.
	await browser.click("input.filter");
	await browser.type("hERon");
	assert.deepEqual(
		(await shown(browser, "nav.games li")).map((line) => line.includes("Heron")),
		Array(5).fill(true),
	);
	await browser.type(" wren");
	assert.equal((await listed(browser)).length, 1);
	await browser.type("f");
	assert.equal((await listed(browser)).length, 0);
	await browser.press("Home");
	await browser.press("End");
	assert.equal(await browser.evaluate(drawnPieces), before);
	for (let left = "hERon wrenf".length; left > 0; left--) await browser.press("Backspace");
	assert.equal((await listed(browser)).length, 15);
}

/** @param {Browser} browser */
export async function test_an_archive_builds_only_what_is_shown(browser) {
	const names = Array.from({ length: 5000 }, (_, index) => (index % 1000 === 999 ? "Wyllie" : "Wren"));
	publishText(names.map((White) => record({ White })).join(""));
	await browser.open("page.html#g4321");
	assert.ok((await browser.evaluate("document.querySelectorAll('*').length")) < 2 * names.length);
	assert.ok(await inSight(browser, 'nav.games [aria-current][href="#g4321"]'));

	await browser.evaluate("document.querySelector('.games ol').scrollTop = 1e9");
	await until(browser, `document.querySelector('.games [href="#g5000"]')`);
	await browser.click('.games [href="#g5000"]');
	assert.equal(await browser.evaluate("document.querySelector('.current').id"), "g5000");

	await browser.click(".filter");
	for (let row = 0; row < 130; row++) await browser.press("ArrowDown");
	await browser.press("Enter");
	assert.equal(await browser.evaluate("location.hash"), "#g130");
	await browser.click(".filter");
	assert.equal((await filter(browser, "wy")).join(), "1000,2000,3000,4000,5000");
}

/** @param {Browser} browser */
export async function test_a_round_is_found_by_its_number_and_is_in_sight(browser) {
	const Event = "The 2nd open championship of the riverbank and all the meadows around it";
	const rounds = ["1", "2", "02", "2.5", "12", "20", "ronde2"];
	const game = (Round) => record({ Event, Round, White: "Ann", Date: "2024.02.22", Result: "2-0" });
	publishText(rounds.map(game).join("") + record({ Event: "League, round 2", Date: "1924" }));
	await browser.open("page.html");
	await assertSays(browser, ".games li:nth-child(5) .about", /^Round 12,/);
	await browser.click(".filter");
	assert.deepEqual(await filter(browser, "Round 2"), [2, 3, 4, 7, 8]);
	assert.deepEqual(await filter(browser, "round 1 ann"), [1]);
	assert.deepEqual(await filter(browser, "round 2.5"), [4]);
	assert.deepEqual(await filter(browser, "192"), [8]);
	assert.deepEqual(await filter(browser, "24"), []);
	assert.deepEqual(await filter(browser, "(["), []);
}

/** @param {Browser} browser */
export async function test_a_tap_on_a_name_lists_that_players_games(browser) {
	const pairs = [
		["Heron, Grey", 'Ann \\"Ace\\" Lee'],
		["Heron, Grey Jr", "Ann"],
		["Ann", "GREY HERON (1456)"],
	];
	publishText(pairs.map(([White, Black]) => record({ White, Black, Result: "2-0" })).join(""), "--standings");
	await browser.open("page.html#g1");
	await browser.click(".player.bottom .name");
	assert.deepEqual(await listed(browser), [1, 3]);
	await browser.click(".player.top .name");
	assert.deepEqual(await listed(browser), [1]);
	await browser.click(".standings .person", (await shown(browser, ".standings .person")).indexOf("Ann"));
	assert.deepEqual(await listed(browser), [2, 3]);
	assert.equal(await browser.evaluate("location.hash"), "#g2");
	assert.ok(await inSight(browser, "nav.games a"));
}

/** @param {Browser} browser */
export async function test_one_game_without_an_event_leaves_the_title(browser) {
	publishText(record({}) + record({ Event: "Riverbank Cup" }) + record({ Event: "RIVERBANK  CUP" }));
	await browser.open("page.html");
	assert.equal(await browser.evaluate("document.title"), "Riverbank Cup");
	await assertSays(browser, "h1", /^Riverbank Cup$/);
}

/** @param {Browser} browser */
export async function test_invalid_games_are_marked_in_the_list(browser) {
	publishText(record({}) + record({}, "1. 32-23"));
	await browser.open("page.html");
	assert.deepEqual(await shown(browser, "nav.games li"), ["Game 1", "Game 2 Invalid"]);
	await browser.click(".filter");
	assert.deepEqual(await filter(browser, "invalid"), [2]);
}

/** @param {Browser} browser */
export async function test_a_link_to_nowhere_says_so_and_shows_a_game(browser) {
	publish("--standings", corpus("tournament"));
	await browser.viewport(360, 640, { mobile: true });
	for (const [hash, words] of [
		["#g999", /no such game/],
		["#g0p1", /no such game/],
		["#g1p999", /no such move/],
		["#%", /^$/],
	]) {
		await browser.open(`page.html${hash}`);
		await assertSays(browser, "[role=alert]", words);
		assert.ok(hash === "#%" || (await inSight(browser, "[role=alert]")), hash);
		assert.equal((await shown(browser, "article")).length, 1, hash);
		assert.notEqual(await browser.evaluate(drawnPieces), "", hash);
	}
}

/** @param {Browser} browser */
export async function test_the_letters_work_on_any_keyboard(browser) {
	publish(corpus("tournament"));
	await browser.open("page.html");
	/* Russian, Greek, and Dvorak, on which N lies elsewhere. */
	for (const [key, code, hash] of [
		["т", "KeyN", "#g2"],
		["ν", "KeyN", "#g3"],
		["з", "KeyP", "#g2"],
		["b", "KeyN", "#g2"],
		["n", "KeyL", "#g3"],
	]) {
		await browser.press(key, { code });
		assert.equal(await browser.evaluate("location.hash"), hash, key);
	}
}
