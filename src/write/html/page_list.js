/* The list of the games and its filter. It reads only the articles' headings. */
/* global make, textOf */
/* exported GameList */
"use strict";

/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const PLAIN_LETTERS = {ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ", "’": "'", "–": "-"};

/**
 * A text without its case and accents.
 * @param {string} text
 */
function fold(text) {
	const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");

	return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** @param {HTMLElement} article */
function listRow(article) {
	const header = article.querySelector("header") ?? article;
	const heading = textOf(header, "h2");
	const result = textOf(header, ".result");
	const players = heading.slice(0, heading.length - result.length).trim();
	const link = make("a", {href: `#${article.id}`, tabindex: -1});

	link.append(make("span", {class: "players"}, players || `Game ${article.id.slice(1)}`), " ");
	link.append(make("span", {class: "result"}, result), " ");
	link.append(make("span", {class: "about"}, textOf(header, ".about")));
	return {article, link, item: make("li", {}, link), words: ""};
}

/** The whole list is one stop for the Tab key; Up and Down move within it. */
class GameList {
	/** @param {HTMLElement[]} articles At least one. */
	constructor(articles) {
		const label = "Filter the games";

		this.rows = articles.map(listRow);
		this.shown = this.rows;
		this.current = this.rows[0];
		this.tabStop = this.current.link;
		this.filter = make("input", {class: "filter", type: "search", placeholder: label, "aria-label": label});
		this.count = make("p", {class: "count", "aria-live": "polite"});
		this.list = make("ol", {});
		for (const {item} of this.rows)
			this.list.append(item);
		this.element = make("nav", {class: "games", "aria-label": "Games"}, this.filter, this.count, this.list);
		this.element.hidden = articles.length === 1;
		this.element.addEventListener("keydown", (event) => this.onKey(event));
		this.filter.addEventListener("input", () => this.applyFilter());
		this.showCount();
	}

	/** A game stays if it has every word that was typed. */
	applyFilter() {
		const words = fold(this.filter.value).split(/\s+/);

		for (const row of this.rows) {
			row.words ||= fold(row.link.textContent ?? "");
			row.item.hidden = !words.every((word) => row.words.includes(word));
		}
		this.shown = this.rows.filter(({item}) => !item.hidden);
		this.showCount();
		this.placeTabStop();
	}

	showCount() {
		const [shown, all] = [this.shown, this.rows].map(({length}) => length.toLocaleString("en"));

		this.count.textContent = shown === all ? `${all} games` : `${shown} of ${all} games`;
	}

	placeTabStop() {
		const row = this.current.item.hidden ? this.shown[0] : this.current;

		this.tabStop.tabIndex = -1;
		this.tabStop = (row ?? this.current).link;
		this.tabStop.tabIndex = 0;
	}

	/** @param {HTMLElement} article */
	select(article) {
		this.current.link.removeAttribute("aria-current");
		this.current = this.rows.find((row) => row.article === article) ?? this.current;
		this.current.link.setAttribute("aria-current", "true");
		this.placeTabStop();
	}

	/** Scrolls the list, and never the page. */
	reveal() {
		const row = this.current.item.getBoundingClientRect();
		const box = this.list.getBoundingClientRect();

		if (!this.current.item.hidden && (row.top < box.top || row.bottom > box.bottom))
			this.list.scrollTop += (row.top + row.bottom - box.top - box.bottom) / 2;
	}

	/**
	 * The nearest game that the filter lets through.
	 * @param {1 | -1} direction
	 */
	neighbour(direction) {
		let index = this.rows.indexOf(this.current) + direction;

		while (this.rows[index]?.item.hidden)
			index += direction;
		return index in this.rows ? this.rows[index].article : undefined;
	}

	/** @param {KeyboardEvent} event */
	onKey(event) {
		const stops = [this.filter, ...this.shown.map(({link}) => link)];
		const index = stops.findIndex((stop) => stop === event.target);

		if (event.isComposing)
			return;
		if (event.key === "ArrowDown")
			stops[index + 1]?.focus();
		else if (event.key === "ArrowUp")
			stops[index - 1]?.focus();
		else if (event.key === "Enter" && index === 0)
			stops[1]?.click();
		else
			return;
		event.preventDefault();
	}
}
