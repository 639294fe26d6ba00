/* The viewer: its buttons and keys, and which move of which game is shown. */
/* global make, makeSvg, copyText, Game, lineEnd, stepOn, stepDown, stepUp */
/* global Board, Player, GameList, Address, locate */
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
	["turn", "Turn the board", "M8 3l4.5 5H9v9H7V8H3.5zM16 21l-4.5-5H15V7h2v9h3.5z"],
];

const ACTIONS = [
	["previous-game", "Previous game"],
	["next-game", "Next game"],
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
	["F", "turn"],
];

/** @param {string} text */
function sentence(text) {
	return /[.!?]$/.test(text) ? text : `${text}.`;
}

/**
 * What is said of a step. The comments are in sight already, and are added for screen readers.
 * @param {Layout} layout
 * @param {Step} step
 */
function describeStep(layout, {link, number, position, remarks, illegal}) {
	const written = link?.matches(".setup") ? "Set-up" : link?.textContent;
	const move = link ? `${number} ${written}`.trim() : "Start";
	const turn = position.anyone ? "The side to move is not given" : `${layout.sides[position.turn]} to move`;
	const state = position.say || turn;
	const doubt = position.doubt ? " This is one of several possible positions." : "";
	const said = illegal ? `${move} cannot be played.` : `${move} · ${sentence(state)}${doubt}`;

	return [said, make("span", {class: "unseen"}, ` ${remarks.join(" ")}`)];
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
	/** @param {HTMLElement[]} articles At least one. */
	constructor(articles) {
		this.first = articles[0];
		this.list = new GameList(articles);
		this.address = new Address();
		this.board = new Board();
		this.top = new Player("top");
		this.bottom = new Player("bottom");
		/** @type {Record<string, HTMLButtonElement>} By action. */
		this.buttons = {};
		this.controls = make("div", {class: "controls"}, ...CONTROLS.map((row) => this.button(row)));
		this.status = make("p", {class: "status", "aria-live": "polite", "aria-atomic": "true"});
		this.hint = keyHint();
		this.stage = make("div", {class: "stage"}, this.top.element, this.board.element, this.bottom.element);
		this.stage.append(this.controls, make("div", {class: "actions"}, ...ACTIONS.map((row) => this.button(row))));
		this.stage.append(this.status, this.hint);
		this.element = make("section", {class: "viewer", "aria-label": "Board", tabindex: -1}, this.stage);
		this.buttons["previous-game"].hidden = this.buttons["next-game"].hidden = articles.length === 1;
		this.game = new Game(this.first);
		this.step = this.game.start;
		/** The timer of the next move while the game plays through, and otherwise 0. */
		this.playing = 0;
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

	/** @param {Element} main */
	start(main) {
		main.prepend(this.list.element, this.element);
		document.addEventListener("keydown", (event) => this.onKey(event));
		document.addEventListener("click", (event) => this.onClick(event));
		window.addEventListener("hashchange", () => this.followAddress());
		this.list.filter.addEventListener("input", () => this.drawButtons());
		this.followAddress();
	}

	followAddress() {
		const place = locate(location.hash);

		this.address.forget();
		this.open(place?.article ?? this.first, place?.address ?? "");
		if (place)
			this.reveal();
	}

	/**
	 * @param {HTMLElement} article
	 * @param {string} address
	 */
	open(article, address) {
		const old = this.game.article;
		const losesFocus = article !== old && old.contains(document.activeElement);

		this.pause();
		if (article !== old)
			this.game = new Game(article);
		old.classList.remove("current");
		article.classList.add("current");
		this.list.select(article);
		this.show(this.game.find(address));
		if (article !== old)
			this.status.prepend(make("span", {class: "unseen"}, `${this.list.current.link.textContent}. `));
		if (losesFocus)
			this.focus();
		this.list.reveal();
	}

	/**
	 * Opens a game as a new entry of the history.
	 * @param {HTMLElement | undefined} article
	 * @param {string} [address]
	 */
	visit(article, address = "") {
		if (!article)
			return;
		this.address.push(`#${article.id}${address}`);
		this.open(article, address);
		this.reveal();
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
		this.address.replace(`#${this.game.article.id}${step.address}`);
		this.reveal();
	}

	/** @param {Step} step */
	show(step) {
		const {layout} = this.game;
		const old = this.step.link;
		const hadFocus = old === document.activeElement;

		this.step = step;
		old?.removeAttribute("aria-current");
		old?.setAttribute("tabindex", "-1");
		step.link?.setAttribute("aria-current", "step");
		step.link?.setAttribute("tabindex", "0");
		this.status.replaceChildren(...(layout ? describeStep(layout, step) : ["No position is known."]));
		this.draw();
		/* A focus ring must not stay behind on an earlier move. */
		if (hadFocus && step.link !== old)
			this.focus();
	}

	focus() {
		(this.game.layout ? this.board.element : this.element).focus({preventScroll: true});
	}

	draw() {
		const near = (this.game.layout?.near ?? 0) ^ Number(this.board.turned);

		this.board.draw(this.game, this.step);
		this.top.draw(this.game, this.step, 1 - near);
		this.bottom.draw(this.game, this.step, near);
		this.controls.hidden = this.hint.hidden = this.buttons.fen.hidden = !this.game.layout;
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
			"previous-game": this.list.neighbour(-1),
			"next-game": this.list.neighbour(1),
		};

		for (const [action, use] of Object.entries(usable))
			buttons[action].setAttribute("aria-disabled", String(!use));
		buttons.turn.setAttribute("aria-pressed", String(this.board.turned));
		buttons.play.setAttribute("aria-pressed", String(this.playing !== 0));
		buttons.play.querySelector("path")?.setAttribute("d", this.playing ? PAUSE_ICON : PLAY_ICON);
	}

	/** Brings the board and the move into view. On a narrow screen the text slides under the board. */
	reveal() {
		const target = this.step.link ?? this.game.article.querySelector("header") ?? this.game.article;

		this.stage.scrollIntoView({block: "nearest"});
		target.scrollIntoView({block: "nearest"});
		const text = target.getBoundingClientRect();
		const cover = this.element.getBoundingClientRect();

		if (text.left < cover.right && text.right > cover.left && text.top < cover.bottom)
			window.scrollBy(0, text.top - cover.bottom);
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

		this.status.textContent = copied ? `${name} copied.` : `The browser would not copy the ${name}.`;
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
			fen: () => this.copy("FEN", game.fen(step.position)),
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
		const action = KEYS[event.key.toLowerCase()];
		const owners = action === "play" ? "input, .standings, button, summary" : "input, .standings";

		if (!action || event.defaultPrevented || isModified(event))
			return;
		if (event.target instanceof Element && event.target.closest(owners))
			return;
		/* Where there is no variation at all, Up and Down scroll as they always do. */
		if (["up", "down"].includes(action) && !this.game.article.querySelector(".line a[href]"))
			return;
		event.preventDefault();
		this.act(action);
	}

	/** @param {MouseEvent} event */
	onClick(event) {
		const link = event.target instanceof Element ? event.target.closest("a") : null;
		const place = link && locate(link.hash);

		if (!place || isModified(event))
			return;
		event.preventDefault();
		this.pause();
		if (this.game.article.contains(link))
			this.go(this.game.find(place.address));
		else
			this.visit(place.article, place.address);
		this.focus();
	}
}

/** @param {KeyboardEvent | MouseEvent} event */
function isModified(event) {
	return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}

document.documentElement.classList.add("live");
document.addEventListener("DOMContentLoaded", () => {
	const main = document.querySelector("main");
	const articles = [...document.querySelectorAll("article")];

	if (main && articles.length > 0)
		new Viewer(articles).start(main);
});
