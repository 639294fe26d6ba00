// The page on a phone, without scripts and in print, and a record's text staying text.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import {
	afterEachKey,
	corpus,
	games,
	inSight,
	piecesOf,
	publish,
	publishText,
	run,
	shown,
} from "./support.mjs";

/** @typedef {import("./browser.mjs").Browser} Browser */

// No longer than a name in a rule file may be.
const MARKUP = "</script></noscript><u id='x'>&amp;<img src=x>";

/**
 * @param {Browser} browser
 * @param {string[]} selectors
 */
async function assertMarkupIsText(browser, ...selectors) {
	for (const selector of selectors) {
		const text = (await shown(browser, selector)).join();
		assert.ok(text.includes(MARKUP), `${selector}: ${text}`);
	}
	assert.equal(await browser.evaluate(() => document.querySelectorAll("u, img, #x").length), 0);
}

/** @param {Browser} browser */
export async function test_markup_in_tags_comments_and_the_title_is_text(browser) {
	const tags = ["Event", "Site", "White", "Annotator"].map((name) => `[${name} "${MARKUP}"]\n`);
	const moves = `1. 32-28 {${MARKUP}} (1. 31-27 {${MARKUP}}) 2-0`;
	const game = `${tags.join("")}[Black "B"]\n[Result "2-0"]\n[GameType "20"]\n${moves}\n`;
	publishText(game + game, "--title", `</title>${MARKUP}`, "--standings");
	await browser.open("page.html#g1p1");
	assert.equal(await browser.evaluate("document.title"), `</title>${MARKUP}`);
	await browser.click(".current .tags summary");
	const places = ["h1", ".standings", ".about", ".moves > q", ".line q"];
	await assertMarkupIsText(browser, ...places, ".tags", "nav.games", ".player");
	await browser.click("[data-do=pdn]");
	assert.ok((await browser.clipboard()).includes(`[Annotator "${MARKUP}"]`));

	await browser.scripts(false);
	await browser.open("page.html");
	await assertMarkupIsText(browser, ...places, "article h2");
}

/** @param {Browser} browser */
export async function test_markup_in_a_rule_files_names_is_text(browser) {
	const rules = run("pdn-rules", "international")
		.replace(/^(title|white-name|black-name) .*/gm, `$1 ${MARKUP}`)
		.replace(/^name .*/m, "name mine");
	writeFileSync("mine.rules", rules);
	const texts = ["1. 32-28 19-23 2. 37-32 *", '[FEN "W:W32:B27"] 1. 32x21 *'];
	publishText(texts.join("\n\n"), "--rules", "mine.rules");
	await browser.open("page.html#g1p2");
	await assertMarkupIsText(browser, ".why", ".player");
	await browser.open("page.html#g2p1");
	await assertMarkupIsText(browser, ".status");
}

/** Runs in the page. A phone widens its window to fit what is too wide. */
function pageWidth() {
	return Math.max(document.documentElement.scrollWidth, innerWidth);
}

/** Runs in the page. */
function inView() {
	/** @param {DOMRect} box */
	const fits = (box) =>
		box.top > -1 && box.left > -1 && box.bottom < innerHeight + 1 && box.right < innerWidth + 1;
	const board = document.querySelector("svg.board").getBoundingClientRect();
	const move = document.querySelector("[aria-current=step]");
	const box = move.getClientRects()[0];
	const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
	return { board: fits(board) && board.width >= 240, move: move.contains(onTop) };
}

/** @param {Browser} browser */
export async function test_nothing_scrolls_sideways_on_a_phone(browser) {
	const word = "Llanfair".repeat(12);
	const nested = "(1. 31-27 ".repeat(12) + ")".repeat(12);
	writeFileSync(
		"long.pdn",
		`[Event "${word}"] [White "${word}"] [Black "${word}s"] [Result "2-0"] [GameType "20"]
		1. 32-28 {${word}} ${nested} 2-0`,
	);
	const others = ["canadian", "spantsiretti", "chascona", "tournament"].map(corpus);
	publish("--standings", "long.pdn", ...others);
	await browser.viewport(360, 640, { mobile: true });
	for (const game of [1, 2, 3, 4]) {
		await browser.open(`page.html#g${game}p1`);
		await browser.click(".current .tags summary");
		assert.equal(await browser.evaluate(pageWidth), 360, `game ${game}`);
	}
	await browser.scripts(false);
	await browser.open("page.html");
	assert.equal(await browser.evaluate(pageWidth), 360);
}

/** @param {Browser} browser */
export async function test_the_board_of_a_single_game_is_as_large_as_any(browser) {
	const widthOf = async (...files) => {
		publish(...files);
		await browser.open("page.html");
		return browser.evaluate("document.querySelector('.board').getBoundingClientRect().width");
	};
	await browser.viewport(1280, 800);
	assert.equal(await widthOf(corpus("chascona")), await widthOf(corpus("chascona"), corpus("pool")));
}

/** @param {Browser} browser */
export async function test_the_board_and_the_move_stay_in_view(browser) {
	publish("--standings", corpus("international"), corpus("tournament"));
	const keys = [...Array(70).fill("ArrowRight"), "End", ...Array(70).fill("ArrowLeft")];
	for (const [width, height] of [
		[360, 640],
		[1280, 800],
	]) {
		await browser.viewport(width, height, { mobile: width === 360 });
		await browser.open("page.html");
		for (const [index, seen] of (await afterEachKey(browser, keys, inView)).entries())
			assert.deepEqual({ width, index, ...seen }, { width, index, board: true, move: true });
	}
}

/** @param {Browser} browser */
export async function test_the_buttons_stay_under_the_finger(browser) {
	publish(corpus("tournament"), corpus("spantsiretti"), corpus("vucuna"));
	const tap = async (button, times) => {
		const at = await browser.click(`[data-do=${button}]`);
		for (let taps = 1; taps < times; taps++) await browser.clickAt(at);
		return browser.evaluate("location.hash");
	};
	for (const [width, height] of [
		[360, 640],
		[640, 360],
	]) {
		await browser.viewport(width, height, { mobile: true });
		await browser.open("page.html");
		assert.equal(await tap("next", 8), "#g1p8");
		await browser.click("nav.games a", 2);
		assert.equal(await tap("next", 25), "#g3p25");
		assert.ok(await inSight(browser, "[aria-current=step]"));
		await browser.open("page.html#g14");
		assert.equal(await tap("next-game", 4), "#g18");
	}
}

/** @param {Browser} browser */
export async function test_a_link_opens_at_the_heading_and_the_first_moves(browser) {
	publish("--standings", corpus("tournament"));
	await browser.viewport(360, 640, { mobile: true });
	await browser.open("page.html#g12");
	for (const selector of ["[data-do=next]", ".player.top", "#g12 h2", "#g12 .moves a"])
		assert.ok(await inSight(browser, selector), selector);
}

/**
 * Runs in the page, and gives what piecesOf() does for each game's last diagram.
 */
function diagrams() {
	const figures = [...document.querySelectorAll("article figure:last-of-type svg")];
	return figures
		.filter((svg) => svg.checkVisibility())
		.map((svg) => {
			const [ground, ...uses] = svg.querySelectorAll("use");
			const [, id, turned] = /^#(b\d+)(f?)$/.exec(ground.getAttribute("href"));
			const { kinds, points } = JSON.parse(document.getElementById(`${id}-data`).textContent);
			const pieces = uses.map((use) => {
				const kind = kinds[Number(use.getAttribute("href").replace(`#${id}k`, ""))];
				const at = `${use.x.baseVal.value},${use.y.baseVal.value}`;
				const point = points.find((point) => `${turned ? point.turned : point.at}` === at);
				return "WB"[kind.side] + kind.letter + point?.name;
			});
			return pieces.sort().join(" ");
		});
}

/**
 * Every move and comment of a line and its variations, in order.
 * @param {any[]} items
 * @returns {string[]}
 */
function wordsOf(items) {
	return items.flatMap((item) =>
		item.variation ? wordsOf(item.variation) : (item.move ?? item.comment ?? []),
	);
}

/**
 * @param {Browser} browser
 * @param {any[]} expected
 */
async function assertBulletin(browser, expected) {
	const articles = await shown(browser, "article");
	assert.equal(articles.length, expected.length);
	for (const [index, game] of expected.entries()) {
		let rest = articles[index];
		for (const word of wordsOf(game.moves)) {
			const at = rest.indexOf(word.replace(/\s+/g, " "));
			assert.ok(at >= 0, `game ${index + 1} lacks ${word}`);
			rest = rest.slice(at + word.length);
		}
	}
	const ends = expected.map((game) => piecesOf(game.moves.findLast((item) => item.fen).fen));
	assert.deepEqual(await browser.evaluate(diagrams), ends);
	assert.deepEqual(await shown(browser, "button, input"), []);
}

const MIXED = ["tournament", "english", "chascona", "liebre", "buxuna"].map(corpus);

/** @param {Browser} browser */
export async function test_without_scripts_every_game_can_be_read(browser) {
	publish(...MIXED);
	await browser.scripts(false);
	await browser.open("page.html");
	await assertBulletin(browser, games(...MIXED));
}

/** @param {Browser} browser */
export async function test_in_print_every_game_can_be_read(browser) {
	publish(...MIXED);
	await browser.open("page.html#g3p20");
	await browser.pdf("page.pdf");
	await browser.media({ print: true });
	await assertBulletin(browser, games(...MIXED));
}

/** Runs in the page: how many moves there are in prose, and those that a line's end cuts in two. */
function movesInProse() {
	const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	const lines = [];
	while (walker.nextNode()) {
		for (const { 0: move, index } of walker.currentNode.data.matchAll(/[\d.…]+\d-\d+/g)) {
			const range = new Range();
			range.setStart(walker.currentNode, index);
			range.setEnd(walker.currentNode, index + move.length);
			lines.push(range.getClientRects().length);
		}
	}
	return { whole: lines.filter((count) => count === 1).length, cut: lines.filter((count) => count > 1).length };
}

/** @param {Browser} browser */
export async function test_a_sheet_has_a_title_page_numbers_whole_moves_and_answers(browser) {
	const caption = [1, 2, 3, 4, 5, 6, 7].map((length) => `${"w".repeat(length)} 1…19-23`).join(" ");
	const puzzle = '[Event "Club night"] [GameType "20"] [FEN "B:W32:B19"] 7... 19-23 8. 32-27! *\n';
	writeFileSync("puzzles.pdn", puzzle.repeat(13));
	run("pdn-replay", "--solutions", "--caption", caption, "-o", "sheet.html", "puzzles.pdn");
	await browser.open("sheet.html");
	await browser.pdf("sheet.pdf");
	const pages = run("pdftotext", "-layout", "sheet.pdf", "-").split("\f").slice(0, -1);
	const ends = pages.map((page) => page.trim().split(/\s*\n\s*/)).map((lines) => [lines[0], lines.at(-1)]);
	assert.deepEqual(ends, [
		["Club night", "1"],
		["Club night", "2"],
		["Solutions", "3"],
	]);
	assert.match(pages[2], /13\s+7…\s+19-23\s+8\.\s+32-27!/);
	await browser.media({ print: true });
	assert.deepEqual(await browser.evaluate(movesInProse), { whole: 13 * (7 + 2), cut: 0 });
}
