/*
 * The list of the games. Only the rows in and near sight exist. All rows are equally high, so two
 * blank spaces can stand for those above and below.
 */
/* global make, Filter, roundOf */
/* exported GameList, titleOf */
"use strict";

/* The list moves on by a block of rows at a time. A block fills the tallest screen. */
const BLOCK_ROWS = 32;
const DRAWN_ROWS = 3 * BLOCK_ROWS;

/**
 * The two players, or else the game's number.
 * @param {Listed} game
 */
function titleOf({first, second, puzzle, number}) {
	return first || second ? [first ?? "?", second ?? "?"] : [`${puzzle ? "Puzzle" : "Game"} ${number}`];
}

/** The whole list is one stop for the Tab key; Up and Down move within it. */
class GameList {
	/** @param {Listed[]} games At least one. */
	constructor(games) {
		const label = "Filter the games";

		this.filter = new Filter(games);
		this.shown = games;
		this.current = games[0];
		/** The index in shown of the first row that exists. */
		this.first = 0;
		this.input = make("input", {class: "filter", type: "search", placeholder: label, "aria-label": label});
		this.count = make("p", {class: "count", "aria-live": "polite"});
		this.list = make("ol", {tabindex: -1});
		this.element = make("nav", {class: "games", "aria-label": "Games"}, this.input, this.count, this.list);
		this.element.hidden = games.length === 1;
		this.element.addEventListener("keydown", (event) => this.onKey(event));
		this.input.addEventListener("focus", () => this.filter.prepare());
		this.input.addEventListener("input", () => this.show(this.filter.apply(this.input.value)));
		this.list.addEventListener("scroll", () => this.followScroll());
		this.show(games);
	}

	/** @param {Listed[]} games */
	show(games) {
		const [shown, all] = [games, this.filter.games].map(({length}) => length.toLocaleString("en"));

		this.count.textContent = shown === all ? `${all} games` : `${shown} of ${all} games`;
		this.shown = games;
		this.list.scrollTop = 0;
		this.drawRows(0);
	}

	/**
	 * Lists the games of a player or a team, as if the reader had typed the name in quotes.
	 * @param {string} name
	 */
	seek(name) {
		this.input.value = `"${name.replace(/["“”„]/g, "")}"`;
		this.input.dispatchEvent(new Event("input"));
		this.element.scrollIntoView({block: "nearest"});
		this.links()[0]?.focus({preventScroll: true});
	}

	/**
	 * @param {Listed} game
	 * @param {number} index In shown.
	 */
	row(game, index) {
		const [first, second] = titleOf(game).map((name) => make("span", {}, name));
		const occasion = [second && game.puzzle && "Puzzle", roundOf(game), this.filter.isMixed && game.variant, game.event ?? game.site];
		const about = make("span", {class: "about"}, occasion.filter(Boolean).join(", "));
		const link = make("a", {href: `#g${game.number}`});

		if (game.invalid)
			about.prepend(make("strong", {}, "Invalid"), " ");
		link.append(make("span", {class: "players"}, first, ...(second ? [make("i", {}, " – "), second] : [])), " ");
		link.append(make("span", {class: "result"}, game.result ?? ""), " ", about, " ");
		link.append(make("span", {class: "year"}, /\d{4}/.exec(game.date ?? "")?.[0] ?? ""));
		return make("li", {"aria-posinset": index + 1, "aria-setsize": this.shown.length}, link);
	}

	links() {
		return [...this.list.querySelectorAll("a")];
	}

	/** @param {number} first */
	drawRows(first) {
		const games = this.shown.slice(first, first + DRAWN_ROWS);
		const focused = this.links().find((link) => link === document.activeElement);

		this.first = first;
		this.list.style.setProperty("--above", String(first));
		this.list.style.setProperty("--below", String(this.shown.length - first - games.length));
		this.list.replaceChildren(...games.map((game, index) => this.row(game, first + index)));
		this.markCurrent();
		if (focused)
			(this.links().find(({hash}) => hash === focused.hash) ?? this.list).focus({preventScroll: true});
	}

	followScroll() {
		const top = (this.shown.length * this.list.scrollTop) / (this.list.scrollHeight || 1);
		const wanted = (Math.floor(top / BLOCK_ROWS) - 1) * BLOCK_ROWS;
		const first = Math.max(Math.min(wanted, this.shown.length - DRAWN_ROWS), 0);

		if (first !== this.first)
			this.drawRows(first);
	}

	markCurrent() {
		const links = this.links();
		const current = links.find(({hash}) => hash === `#g${this.current.number}`);

		for (const link of links) {
			link.tabIndex = link === (current ?? links[0]) ? 0 : -1;
			link.ariaCurrent = link === current ? "true" : null;
		}
	}

	/**
	 * Marks a game, and scrolls the list to it, but never the page.
	 * @param {Listed} game
	 */
	select(game) {
		const {list} = this;
		const index = this.shown.indexOf(game);
		const height = list.firstElementChild?.getBoundingClientRect().height ?? 0;
		const offset = index * height - list.scrollTop;

		this.current = game;
		if (index >= 0 && (offset < 0 || offset + height > list.clientHeight))
			list.scrollTop += offset - (list.clientHeight - height) / 2;
		this.followScroll();
		this.markCurrent();
	}

	/**
	 * The nearest game that the filter lets through.
	 * @param {1 | -1} direction
	 */
	neighbour(direction) {
		const {shown, current} = this;

		if (direction > 0)
			return shown.find(({number}) => number > current.number);
		const next = shown.findIndex(({number}) => number >= current.number);

		return shown[(next < 0 ? shown.length : next) - 1];
	}

	/** @param {KeyboardEvent} event */
	onKey(event) {
		if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key))
			return;
		if (event.target === this.input)
			this.list.scrollTop = 0;
		this.followScroll();
		const stops = [this.input, ...this.links()];
		const index = stops.findIndex((stop) => stop === document.activeElement);

		if (event.key !== "Enter")
			stops[index + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
		else
			stops[index || 1]?.click();
		event.preventDefault();
	}
}
