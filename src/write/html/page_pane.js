/* What stands beside the board: the open game's text, the choice of lines, and the graph. */
/* global make, Graph, branchOf, moveOf */
/* exported Pane */
"use strict";

class Pane {
	/**
	 * @param {Game} game
	 * @param {(step: Step | null) => void} go
	 * @param {() => void} uncover Is called when the reader asks for a solution.
	 */
	constructor(game, go, uncover) {
		this.game = game;
		this.go = go;
		this.graph = new Graph(go);
		this.choices = make("div", {class: "choices", role: "group", "aria-label": "Lines"});
		this.choices.hidden = !game.hasVariations;
		this.ask = make("button", {type: "button", class: "ask"}, "Show the solution");
		this.ask.addEventListener("click", uncover);
		this.text = make("div", {class: "text"}, game.article);
		this.element = make("div", {class: "pane"}, this.choices, this.text, this.graph.element);
		game.article.classList.add("current");
		game.article.querySelector(".moves")?.after(this.ask);
		this.graph.draw(game.plies);
	}

	/** @param {Step} step */
	draw(step) {
		const branch = branchOf(step);
		const lines = step.children.length > 1 ? step.children : [];

		this.element.classList.toggle("covered", this.game.isCovered);
		this.graph.follow(step);
		this.choices.replaceChildren(...lines.map((line) => this.choice(moveOf(line), line)));
		this.choices.append(this.choice("Leave the variation", branch));
	}

	/**
	 * @param {string} label
	 * @param {Step | null} step
	 */
	choice(label, step) {
		const button = make("button", {type: "button", "aria-disabled": String(!step)}, label);

		button.addEventListener("click", () => this.go(step));
		return button;
	}

	/** @param {string} text What is wrong with the address. */
	warn(text) {
		this.text.prepend(make("p", {class: "note error", role: "alert"}, text));
		this.text.scrollTop = 0;
	}

	/**
	 * Scrolls the text to a move, but never the page, which would take the buttons with it.
	 * @param {Step} step
	 */
	reveal({link}) {
		const {text} = this;
		const move = link?.getClientRects()[0];
		const box = text.getBoundingClientRect();
		const margin = box.height / 5;

		if (!link)
			text.scrollTop = 0;
		else if (move && move.top < box.top + margin)
			text.scrollTop += move.top - box.top - margin;
		else if (move && move.bottom > box.bottom - margin)
			text.scrollTop += move.bottom - box.bottom + margin;
	}
}
