/* The course of a game: its evaluations as a graph, with White's lead upwards. */
/* global make, makeSvg, setAttributes */
/* exported Graph */
"use strict";

/* A lead of so many men fills three quarters of its half of the graph. */
const GRAPH_SCALE = 2;

/* In pixels. A click this near to a blunder means that blunder. */
const BLUNDER_REACH = 12;

/**
 * How far down the graph a step lies, in per cent.
 * @param {Step} step
 */
function depthOf({evaluation}) {
	return 50 - 45 * Math.tanh((evaluation?.men ?? 0) / GRAPH_SCALE);
}

class Graph {
	/** @param {(step: Step) => void} go */
	constructor(go) {
		/** @type {Step[]} The main line. */
		this.plies = [];
		this.cursor = makeSvg("line", {class: "cursor", y1: 0, y2: "100%"});
		this.picture = makeSvg("svg", {role: "img"});
		this.element = make("div", {class: "graph"}, this.picture);
		this.element.addEventListener("click", (event) => go(this.stepAt(event.clientX)));
	}

	/** @param {number} ply */
	across(ply) {
		return (100 * ply) / (this.plies.length - 1);
	}

	/** @param {Step[]} plies */
	draw(plies) {
		const judged = [...plies.keys()].filter((ply) => plies[ply].evaluation);

		this.plies = plies;
		this.element.hidden = judged.length < 2;
		if (this.element.hidden)
			return;
		const points = judged.map((ply) => `${this.across(ply)},${depthOf(plies[ply])}`).join(" ");
		const area = `${this.across(judged[0])},50 ${points} ${this.across(judged[judged.length - 1])},50`;
		const dots = this.blunders().map((ply) => {
			return makeSvg("circle", {class: "blunder", cx: `${this.across(ply)}%`, cy: `${depthOf(plies[ply])}%`, r: 4});
		});
		/** @type {(name: string, top: number) => SVGElement} Shows the area where one side leads. */
		const half = (name, top) => {
			const frame = {y: `${top}%`, height: "50%", viewBox: `0 ${top} 100 50`, preserveAspectRatio: "none"};

			return makeSvg("svg", frame, makeSvg("polygon", {class: name, points: area}));
		};

		this.picture.replaceChildren(half("white", 0), half("black", 50), this.cursor, ...dots);
		this.picture.ariaLabel = `The course of the game. Blunders: ${dots.length}.`;
	}

	blunders() {
		return [...this.plies.keys()].filter((ply) => this.plies[ply].blunder);
	}

	/**
	 * Within a variation, the cursor stands where that leaves the main line.
	 * @param {Step} step
	 */
	follow(step) {
		while (step.parent && !this.plies.includes(step))
			step = step.parent;
		const x = `${this.across(this.plies.indexOf(step)) || 0}%`;

		setAttributes(this.cursor, {x1: x, x2: x});
	}

	/** @param {number} x In the window. */
	stepAt(x) {
		const {left, width} = this.picture.getBoundingClientRect();
		/** @param {number} ply */
		const distance = (ply) => Math.abs(left + (width * this.across(ply)) / 100 - x);
		const near = this.blunders().filter((ply) => distance(ply) < BLUNDER_REACH);
		const choices = near.length > 0 ? near : [...this.plies.keys()];

		return this.plies[choices.reduce((best, ply) => (distance(ply) < distance(best) ? ply : best))];
	}
}
