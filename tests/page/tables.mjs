// The cross-table, above the games and alone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { assertSays, corpus, inSight, publish, publishText, record, run, shown } from "./support.mjs";

/** @typedef {import("./browser.mjs").Browser} Browser */

/**
 * Sixteen players and five rounds. The player with the lower number has Black, and wins.
 * @param {string} Result
 */
function swiss(Result, GameType = 20, moves = "1. 32-28") {
	const name = (number) => `Kingfisher, Bartholomew ${number}`;
	let text = "";
	for (let Round = 1; Round <= 5; Round++)
		for (let one = 0; one < 16; one++)
			if (one > (one ^ Round))
				text += record({ White: name(one), Black: name(one ^ Round), Round, Result, GameType }, moves);
	return text;
}

/** @param {Browser} browser */
export async function test_the_table_says_which_games_it_leaves_out(browser) {
	const game = (White, Result) => record({ White, Black: "Bob", Result, Round: 1 });
	const text = game("Ann", "2-0") + game("Cy", "*") + game("Dan", "*") + game("Eve", "6-4");
	publishText(text + game("Ann", "2-0"), "--standings");
	await browser.open("page.html");
	assert.deepEqual((await shown(browser, ".standings .note")).slice(0, 3), [
		"2 games are left out for lack of a result.",
		"1 game is left out for lack of a result on the usual scale.",
		"1 record is left out for repeating another.",
	]);
	publishText(record({ Event: "Cup", White: "Kingfisher", Black: "Bob", Result: "2-0" }) + record({ Event: "Open", White: "Kingfischer", Black: "Cy", Result: "2-0" }, "1. 31-27"), "--standings");
	await browser.open("page.html");
	await assertSays(browser, ".standings", /2 different events.*one player under several names/);
	publish("--standings", corpus("tournament"));
	await browser.open("page.html");
	assert.deepEqual(await shown(browser, ".standings .note"), []);
}

/** @param {Browser} browser */
export async function test_the_key_is_true_of_its_table(browser) {
	/* Black's score stands first in English draughts, and a win is one point. */
	publishText(swiss("1-0", 21, "1. 11-15"), "--standings");
	await browser.open("page.html");
	await assertSays(browser, ".key", /^(\d+)b1: against No\. \1, with Black, 1 point for a win\. SB/);

	/* Green begins Vucuna, and is the side of the Black tag. */
	publishText(swiss("1-0").replaceAll(/GameType "20"(.*)32-28/g, 'Variant "Vucuna"$1c3-d4'), "--standings");
	await browser.open("page.html");
	await assertSays(browser, ".key", /^\d+b1: .*with Green, 1 point/);

	const game = (White, Black, Result) => record({ White, Black, Result });
	publishText(game("Ann", "Bob", "2-0R") + game("Bob", "Cy", "1-1") + game("Ann", "Cy", "1-1"), "--standings");
	await browser.open("page.html");
	/* Ann has 3 points, Cy 2 and Bob 1. */
	await assertSays(browser, ".key", /^1 in row 1, column 2: against No\. 2, 1 point\. 2F in row 1, column 3: against No\. 3, 2 points, by forfeit/);
}

/** @param {Browser} browser */
export async function test_on_a_phone_names_and_points_stay_in_sight(browser) {
	publishText(swiss("0-2"), "--standings", "--tiebreak", "wins,sb,solkoff");
	await browser.viewport(360, 640, { mobile: true });
	await browser.open("page.html");
	for (const round of [1, 2, 3])
		assert.ok(await inSight(browser, `tbody td:nth-child(${3 + round})`), `round ${round}`);
	for (const left of [0, 1000]) {
		await browser.evaluate(`document.querySelector(".scroll").scrollLeft = ${left}`);
		assert.ok(await inSight(browser, "tbody td:nth-child(2)"));
		assert.ok(await inSight(browser, "tbody .person"));
		assert.ok(await inSight(browser, "tbody .total"));
	}
	await browser.click(".skip");
	assert.ok(await inSight(browser, ".filter"));
}

/** @param {Browser} browser */
export async function test_the_keyboard_passes_the_table_or_walks_it(browser) {
	const focused = () => browser.evaluate("document.activeElement.className || document.activeElement.hash");
	publishText(swiss("0-2"), "--standings");
	await browser.open("page.html");
	for (const stop of ["skip", "scroll", "filter"]) {
		await browser.press("Tab");
		assert.equal(await focused(), stop);
	}
	await browser.press("Tab", { shift: true });
	for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown"]) await browser.press(key);
	const cell = await browser.evaluate("document.querySelector('tbody tr:nth-child(2) td:nth-child(5) a').hash");
	await browser.press("Enter");
	assert.equal(await browser.evaluate("location.hash"), cell);

	await browser.scripts(false);
	await browser.open("page.html");
	await browser.press("Tab");
	await browser.press("Enter");
	assert.ok(await inSight(browser, "article h2"));
}

/** @param {Browser} browser */
export async function test_the_table_stands_alone_for_players_and_teams(browser) {
	const teams = { Event: "League", Round: 1, WhiteTeam: "Hill", BlackTeam: "Dale" };
	const game = (White, Black, Result) => record({ ...teams, White, Black, Result });
	writeFileSync("games.pdn", game("Ann", "Bob", "2-0") + game("Cy", "Dan", "1-1"));
	run("pdn-stat", "--teams", "-o", "table.html", "games.pdn");
	await browser.open("table.html");
	await assertSays(browser, "h1", /^League$/);
	assert.deepEqual(await shown(browser, "tbody tr"), ["1 1 Hill 3 2 3", "2 2 Dale 1 0 1"]);
	await assertSays(browser, ".key", /3 board points/);

	run("pdn-stat", "--standings", "--title", "<b>Final", "-o", "table.html", "games.pdn");
	await browser.open("table.html");
	await assertSays(browser, "h1", /^<b>Final$/);
	assert.deepEqual(await shown(browser, "tbody .name"), ["Ann", "Cy", "Dan", "Bob"]);
	assert.equal(await browser.evaluate("document.querySelectorAll('a, script').length"), 0);

	publish("--standings", "--teams", "games.pdn", corpus("pool"));
	await browser.open("page.html");
	await browser.click(".standings .person");
	await assertSays(browser, ".count", /^2 of/);
	await assertSays(browser, ".current .about", /Hill – Dale$/);
}
