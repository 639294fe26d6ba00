/* The viewer: its buttons and keys, and which move of which game is shown. */
/* global make, makeSvg, copyText, Bulletin, Game, moveOf, lineEnd, stepOn, stepDown, stepUp */
/* global Board, Player, Pane, GameList, titleOf, startTable, Address, locate */
"use strict";

/* In milliseconds. */
const PLAY_PAUSE = 1000;
const PAUSE_PER_JUMP = 200;

const PLAY_ICON = "M8 5v14l11-7z";
const PAUSE_ICON = "M6 5h4v14H6zM14 5h4v14h-4z";

/** The action, the label and the icon of each button below the board. */
const CONTROLS = [
	["start", "To the start", "M5 5h2.4v14H5zM17 5l1.7 1.7-5.3 5.3 5.3 5.3L17 19l-7-7z"],
	["back", "Previous move", "M15 5l1.7 1.7-5.3 5.3 5.3 5.3L15 19l-7-7z"],
	["play", "Play through", PLAY_ICON],
	["next", "Next move", "M9 5L7.3 6.7l5.3 5.3-5.3 5.3L9 19l7-7z"],
	["end", "To the end", "M16.6 5H19v14h-2.4zM7 5L5.3 6.7l5.3 5.3-5.3 5.3L7 19l7-7z"],
	["turn", "Flip the board", "M8 3l4.5 5H9v9H7V8H3.5zM16 21l-4.5-5H15V7h2v9h3.5z"],
];

const ACTIONS = [
	["previous-game", "Previous game"],
	["next-game", "Next game"],
	["link", "Copy link"],
	["fen", "Copy FEN"],
	["pdn", "Copy PDN"],
];

/** @type {Record<string, string>} */
const KEYS = {
	arrowleft: "back",
	arrowright: "next",
	arrowdown: "down",
	arrowup: "up",
	home: "start",
	end: "end",
	" ": "play",
	f: "turn",
	n: "next-game",
	p: "previous-game",
};

const HINTS = [
	["← →", "moves"],
	["↓ ↑", "variations"],
	["P N", "games"],
	["F", "flip"],
];

/** @param {string} text */
function sentence(text) {
	return text[0].toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/**
 * What is said of a step. The comments are in sight already, and are added for screen readers.
 * @param {Game} game
 * @param {Step} step
 */
function describeStep({layout, isCovered}, step) {
	if (!layout)
		return ["No position is known."];
	const {position, evaluation, remarks} = step;
	const move = moveOf(step) + (evaluation && !isCovered ? ` (${evaluation.text})` : "");
	const turn = position.anyone ? "The side to move is not given" : `${layout.sides[position.turn]} to move`;
	const doubt = position.doubt ? " This is one of several possible positions." : "";
	const said = step.illegal ? `${move} cannot be played.` : `${move} · ${sentence(position.say || turn)}${doubt}`;

	return [said, make("span", {class: "unseen"}, ` ${remarks.join(" ")}`)];
}

/**
 * A key that gives no Latin letter counts as the letter in its place on an English keyboard.
 * @param {KeyboardEvent} event
 */
function actionOf({key, code}) {
	return KEYS[(/\P{ASCII}/u.test(key) ? code.replace("Key", "") : key).toLowerCase()];
}

function keyHint() {
	const hint = make("p", {class: "hint"});

	for (const [keys, meaning] of HINTS) {
		const caps = keys.split(" ").map((key) => make("kbd", {}, key));

		hint.append(make("span", {}, ...caps, ` ${meaning}`), " ");
	}
	return hint;
}

class Viewer {
	/** @param {Bulletin} bulletin Of at least one game. */
	constructor(bulletin) {
		const isAlone = bulletin.games.length === 1;
		const seek = isAlone ? null : (/** @type {string} */ name) => this.seek(name);

		this.bulletin = bulletin;
		this.list = new GameList(bulletin.games);
		this.address = new Address();
		this.board = new Board();
		this.top = new Player("top", seek);
		this.bottom = new Player("bottom", seek);
		/** @type {Record<string, HTMLButtonElement>} By action. */
		this.buttons = {};
		this.status = make("p", {class: "status", "aria-live": "polite", "aria-atomic": "true"});
		const stage = make("div", {class: "stage"}, this.top.element, this.board.element, this.bottom.element);

		stage.append(make("div", {class: "controls"}, ...CONTROLS.map((row) => this.button(row))));
		stage.append(make("div", {class: "actions"}, ...ACTIONS.map((row) => this.button(row))));
		stage.append(this.status, keyHint());
		this.buttons["previous-game"].hidden = this.buttons["next-game"].hidden = isAlone;
		this.pane = this.paneOf(bulletin.games[0]);
		this.step = this.game.start;
		this.element = make("section", {class: "viewer", "aria-label": "Board"}, stage, this.pane.element);
		/** The timer of the next move while the game plays through, and otherwise 0. */
		this.playing = 0;
	}

	get game() {
		return this.pane.game;
	}

	/**
	 * @param {Listed} listed
	 * @returns {Pane}
	 */
	paneOf(listed) {
		/** @param {Step | null} step */
		const choose = (step) => {
			this.pause();
			this.go(step);
			this.focus();
		};
		const uncover = () => {
			this.game.isCovered = false;
			this.show(this.step);
			this.focus();
		};

		return new Pane(new Game(listed, this.bulletin.build(listed)), choose, uncover);
	}

	/** @param {string[]} row */
	button([action, label, icon]) {
		const button = make("button", {type: "button", "data-do": action}, label);

		if (icon) {
			const frame = {viewBox: "0 0 24 24", "aria-hidden": "true"};

			button.title = button.ariaLabel = label;
			button.replaceChildren(makeSvg("svg", frame, makeSvg("path", {d: icon})));
		}
		button.addEventListener("click", () => this.act(action));
		this.buttons[action] = button;
		return button;
	}

	/** @param {Element} main The bulletin, whose place the viewer takes on a screen. */
	start(main) {
		const table = document.querySelector(".standings .scroll");

		main.removeAttribute("id");
		main.after(make("main", {id: "games", class: "desk"}, this.list.element, this.element));
		if (table instanceof HTMLElement)
			startTable(table, (name) => this.seek(name));
		document.addEventListener("keydown", (event) => this.onKey(event));
		document.addEventListener("click", (event) => this.onClick(event));
		window.addEventListener("hashchange", () => this.followAddress());
		this.list.input.addEventListener("input", () => this.drawButtons());
		this.followAddress();
	}

	followAddress() {
		const {games} = this.bulletin;
		const place = locate(location.hash);
		const listed = place && games[place.number - 1];

		this.address.forget();
		this.open(listed ?? games[0], listed ? place.address : "");
		if (!place)
			return;
		if (!listed)
			this.pane.warn(`There is no such game: the last on this page is game ${games.length}. This is game 1.`);
		else if (!this.game.has(place.address))
			this.pane.warn("There is no such move in this game. The board shows its last.");
		this.reveal();
	}

	/**
	 * @param {Listed} listed
	 * @param {string} address
	 */
	open(listed, address) {
		const old = this.pane;
		const losesFocus = old.element.contains(document.activeElement);

		this.pause();
		this.pane = this.paneOf(listed);
		old.element.replaceWith(this.pane.element);
		this.list.select(listed);
		this.show(this.game.find(address));
		if (listed !== old.game.listed)
			this.status.prepend(make("span", {class: "unseen"}, `${titleOf(listed).join(" – ")}. `));
		if (losesFocus)
			this.focus();
	}

	/**
	 * Opens a game as a new entry of the history.
	 * @param {Listed | undefined} listed
	 */
	visit(listed) {
		if (!listed)
			return;
		this.address.push(`#g${listed.number}`);
		this.open(listed, "");
	}

	/**
	 * Lists the games of a player or a team, and opens the first unless one of them is open.
	 * @param {string} name
	 */
	seek(name) {
		this.list.seek(name);
		if (!this.list.shown.includes(this.game.listed))
			this.visit(this.list.shown[0]);
	}

	/**
	 * Goes to a step of the open game, if there is one.
	 * @param {Step | null | undefined} step
	 */
	go(step) {
		const from = this.step;

		if (!step || !this.game.layout)
			return;
		this.show(step);
		this.board.animate(from, step);
		this.address.replace(this.hash());
	}

	hash() {
		return `#${this.game.article.id}${this.step.address}`;
	}

	/** @param {Step} step */
	show(step) {
		const old = this.step.link;
		const hadFocus = old === document.activeElement;

		this.step = step;
		this.game.isCovered &&= stepOn(step) !== undefined;
		old?.removeAttribute("aria-current");
		old?.setAttribute("tabindex", "-1");
		step.link?.setAttribute("aria-current", "step");
		step.link?.setAttribute("tabindex", "0");
		this.status.replaceChildren(...describeStep(this.game, step));
		this.draw();
		this.pane.draw(step);
		this.pane.reveal(step);
		/* A focus ring must not stay behind on an earlier move. */
		if (hadFocus && step.link !== old)
			this.focus();
	}

	focus() {
		this.board.element.focus({preventScroll: true});
	}

	draw() {
		const near = (this.game.layout?.near ?? 0) ^ Number(this.board.turned);

		this.board.draw(this.game, this.step);
		this.top.draw(this.game, this.step, 1 - near);
		this.bottom.draw(this.game, this.step, near);
		this.drawButtons();
	}

	/** A button with nothing to do is not disabled outright, for it would lose the focus. */
	drawButtons() {
		const {buttons, step} = this;
		const usable = {
			start: step.parent,
			back: step.parent,
			play: stepOn(this.game.start),
			next: stepOn(step),
			end: lineEnd(step) !== step,
			fen: this.game.layout,
			"previous-game": this.list.neighbour(-1),
			"next-game": this.list.neighbour(1),
		};

		for (const [action, use] of Object.entries(usable))
			buttons[action].setAttribute("aria-disabled", String(!use));
		buttons.turn.setAttribute("aria-pressed", String(this.board.turned));
		buttons.play.setAttribute("aria-pressed", String(this.playing !== 0));
		buttons.play.querySelector("path")?.setAttribute("d", this.playing ? PAUSE_ICON : PLAY_ICON);
	}

	/** Scrolls the page to the viewer. Its own buttons never do, so they stay under the finger. */
	reveal() {
		this.element.scrollIntoView({block: "nearest"});
	}

	/** Plays to the end of the line; from the start, if it is at the end already. */
	play() {
		this.go(stepOn(this.step) ?? this.game.start);
		if (lineEnd(this.step) === this.step) {
			this.pause();
			return;
		}
		const jumps = Math.max(this.step.route.length - 2, 0);

		this.playing = window.setTimeout(() => this.play(), PLAY_PAUSE + jumps * PAUSE_PER_JUMP);
		this.drawButtons();
	}

	pause() {
		clearTimeout(this.playing);
		this.playing = 0;
		this.drawButtons();
	}

	turn() {
		this.board.turned = !this.board.turned;
		this.draw();
	}

	/**
	 * @param {string} name
	 * @param {string} text
	 */
	async copy(name, text) {
		const copied = await copyText(text);

		this.status.textContent = copied ? `The ${name} is copied.` : `The browser would not copy the ${name}.`;
	}

	/** @param {string} action */
	act(action) {
		const {game, step, playing} = this;
		/** @type {Record<string, () => unknown>} */
		const actions = {
			start: () => this.go(game.start),
			back: () => this.go(step.parent),
			next: () => this.go(stepOn(step)),
			end: () => this.go(lineEnd(step)),
			down: () => this.go(stepDown(step)),
			up: () => this.go(stepUp(step)),
			play: () => playing || this.play(),
			turn: () => this.turn(),
			link: () => this.copy("link", new URL(this.hash(), location.href).href),
			fen: () => game.layout && this.copy("FEN", game.fen(step.position)),
			pdn: () => this.copy("PDN", game.pdn()),
			"previous-game": () => this.visit(this.list.neighbour(-1)),
			"next-game": () => this.visit(this.list.neighbour(1)),
		};

		if (action !== "turn")
			this.pause();
		actions[action]();
	}

	/** @param {KeyboardEvent} event */
	onKey(event) {
		const action = actionOf(event);
		const owners = action === "play" ? "input, .scroll, button, summary" : "input, .scroll";

		if (!action || event.defaultPrevented || isModified(event))
			return;
		if (event.target instanceof Element && event.target.closest(owners))
			return;
		/* Where there is no variation at all, Up and Down scroll as they always do. */
		if (["up", "down"].includes(action) && !this.game.hasVariations)
			return;
		event.preventDefault();
		this.act(action);
		this.reveal();
	}

	/** @param {MouseEvent} event */
	onClick(event) {
		const link = event.target instanceof Element ? event.target.closest("a") : null;
		const place = link && locate(link.hash);

		if (!link || isModified(event))
			return;
		event.preventDefault();
		this.pause();
		if (place && this.game.article.contains(link)) {
			this.go(this.game.find(place.address));
		} else if (place) {
			this.visit(this.bulletin.games[place.number - 1]);
			this.reveal();
		} else {
			document.getElementById("games")?.scrollIntoView();
		}
		this.focus();
	}
}

/** @param {KeyboardEvent | MouseEvent} event */
function isModified(event) {
	return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}

document.documentElement.classList.add("live");
document.addEventListener("DOMContentLoaded", () => {
	const main = document.querySelector(".bulletin");

	if (main)
		new Viewer(new Bulletin(main)).start(main);
});
