/* The cross-table as one stop for the Tab key. The arrow keys move among its names and results. */
/* global make */
/* exported startTable */
"use strict";

/** @type {Record<string, [boolean, number]>} Whether a key keeps to the column, and its direction. */
const TABLE_KEYS = {
	ArrowLeft: [false, -1],
	ArrowRight: [false, 1],
	ArrowUp: [true, -1],
	ArrowDown: [true, 1],
};

/** @param {Element} element */
function columnOf(element) {
	return element.closest("td")?.cellIndex;
}

/**
 * @param {HTMLElement} table The element that scrolls.
 * @param {(name: string) => void} seek Lists the games of a player or a team.
 */
function startTable(table, seek) {
	for (const cell of table.querySelectorAll("tbody .name")) {
		const name = cell.textContent ?? "";
		const button = make("button", {type: "button", class: "person"}, name);

		button.addEventListener("click", () => seek(name));
		cell.replaceChildren(button);
	}
	const stops = /** @type {HTMLElement[]} */ ([...table.querySelectorAll("a, button")]);

	for (const stop of stops)
		stop.tabIndex = -1;
	table.addEventListener("keydown", (event) => {
		const [keepsColumn, direction] = TABLE_KEYS[event.key] ?? [];
		const from = stops.findIndex((stop) => stop === event.target);
		let to = from < 0 ? 0 : from + direction;

		if (!direction)
			return;
		while (from >= 0 && keepsColumn && stops[to] && columnOf(stops[to]) !== columnOf(stops[from]))
			to += direction;
		stops[to]?.focus();
		event.preventDefault();
	});
}
