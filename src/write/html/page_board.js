/*
 * The board and the players beside it. A position is drawn whole and at once. Movement is only
 * laid over it and goes with the next drawing, so no pace of stepping can leave a wrong picture.
 */
/* global make, makeSvg, setAttributes, textOf, EMPTY */
/* exported Board, Player */
"use strict";

/* In the units of the drawing, where a square is 100 wide. */
const MARK_RADIUS = 46;
const TAKEN_RADIUS = 18;
const ARROW_HEAD = 44;
const PIECE_BOX = "-42 -42 84 84";

/* In milliseconds. */
const GLIDE_TIME = 200;
const FADE_TIME = 160;

/**
 * The position in words: "White man: 31, 32. Black king: 4."
 * @param {Layout} layout
 * @param {Position} position
 */
function describePieces({kinds, points}, {board}) {
	return kinds
		.map(({name}, kind) => ({name, on: points.filter((_, point) => board[point] === kind)}))
		.filter(({on}) => on.length > 0)
		.map(({name, on}) => `${name}: ${on.map((point) => point.name).join(", ")}.`)
		.join(" ");
}

class Board {
	constructor() {
		this.ground = makeSvg("use", {});
		this.marks = makeSvg("g", {class: "marks"});
		this.ghosts = makeSvg("g", {class: "ghosts"});
		this.pieces = makeSvg("g", {class: "pieces"});
		this.drawings = makeSvg("g", {class: "drawings"});
		this.element = makeSvg("svg", {class: "board", role: "img", tabindex: 0});
		this.element.append(this.ground, this.marks, this.ghosts, this.pieces, this.drawings);
		this.turned = false;
		this.shapes = "";
		/** @type {Place[]} By point. */
		this.places = [];
		/** @type {Map<number, SVGElement>} By point. */
		this.standing = new Map();
	}

	/**
	 * @param {Game} game
	 * @param {Step} step
	 */
	draw({layout, shapes, isCovered}, step) {
		this.standing.clear();
		for (const group of [this.marks, this.ghosts, this.pieces, this.drawings])
			group.replaceChildren();
		/* An empty mat keeps the buttons in their place. */
		if (!layout) {
			this.ground.removeAttribute("href");
			this.element.ariaLabel = "No board";
			return;
		}
		const ground = this.turned ? `${shapes}f` : shapes;

		this.shapes = shapes;
		this.places = layout.points.map((point) => (this.turned ? point.turned : point.at));
		if (this.ground.getAttribute("href") !== ground)
			this.ground.setAttribute("href", ground);
		setAttributes(this.element, {
			viewBox: layout.viewBox.join(" "),
			"aria-label": `Board. ${describePieces(layout, step.position) || "It is empty."}`,
		});
		step.position.board.forEach((kind, point) => {
			if (kind !== EMPTY)
				this.standing.set(point, this.addPiece(this.pieces, kind, point));
		});
		this.markMove(step);
		if (!isCovered)
			this.drawings.append(...step.drawings.map((drawing) => this.shapeOf(drawing)));
	}

	/** @param {Drawing} drawing */
	shapeOf([colour, from, to]) {
		const [[x, y], [endX, endY]] = [this.places[from], this.places[to]];
		const neck = Math.hypot(endX - x, endY - y) - ARROW_HEAD;
		const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;

		if (from === to)
			return makeSvg("circle", {class: colour, cx: x, cy: y, r: MARK_RADIUS});
		return makeSvg("path", {
			class: colour,
			d: `M0-8H${neck}v-16l${ARROW_HEAD} 24l-${ARROW_HEAD} 24v-16H0z`,
			transform: `translate(${x} ${y}) rotate(${degrees})`,
		});
	}

	/**
	 * @param {SVGElement} group
	 * @param {number} kind
	 * @param {number} point
	 */
	addPiece(group, kind, point) {
		const [x, y] = this.places[point];

		return group.appendChild(makeSvg("use", {href: `${this.shapes}k${kind}`, x, y}));
	}

	/** @param {Step} step */
	markMove({route, taken}) {
		/** @type {(name: string, point: number, r: number) => void} */
		const mark = (name, point, r) => {
			const [cx, cy] = this.places[point];

			this.marks.append(makeSvg("circle", {class: name, cx, cy, r}));
		};

		if (route.length > 1) {
			const points = route.map((point) => this.places[point].join(",")).join(" ");

			this.marks.append(makeSvg("polyline", {class: "route", points}));
			mark("from", route[0], MARK_RADIUS);
		}
		if (route.length > 0)
			mark("to", route[route.length - 1], MARK_RADIUS);
		for (const point of taken)
			mark("taken", point, TAKEN_RADIUS);
	}

	/**
	 * Shows how the position just drawn came about, if it is one move on or back.
	 * @param {Step} from
	 * @param {Step} to
	 */
	animate(from, to) {
		if (from.illegal || to.illegal || matchMedia("(prefers-reduced-motion: reduce)").matches)
			return;
		if (to.parent === from)
			this.showChange(from.position.board, to.position.board, to.route);
		else if (from.parent === to)
			this.showChange(from.position.board, to.position.board, [...from.route].reverse());
	}

	/**
	 * The victims stay until the piece has arrived.
	 * @param {number[]} before
	 * @param {number[]} after
	 * @param {number[]} route
	 */
	showChange(before, after, route) {
		const moves = route.length > 1 && before[route[0]] !== EMPTY;
		const [first, last] = moves ? [route[0], route[route.length - 1]] : [];
		const delay = moves ? this.glide(route, before[route[0]], after) : 0;

		before.forEach((kind, point) => {
			if (kind === after[point])
				return;
			if (kind !== EMPTY && point !== first)
				this.haunt(kind, point, {opacity: [1, 0]}, {delay, duration: FADE_TIME});
			if (point !== last)
				this.standing.get(point)?.animate({opacity: [0, 1]}, FADE_TIME);
		});
	}

	/**
	 * Returns the time that it takes.
	 * @param {number[]} route
	 * @param {number} kind What the piece is as it sets out.
	 * @param {number[]} after
	 */
	glide(route, kind, after) {
		const last = route[route.length - 1];
		const piece = this.standing.get(last);
		const [endX, endY] = this.places[last];
		const duration = GLIDE_TIME * (route.length - 1);
		const frames = route.map((point) => {
			const [x, y] = this.places[point];

			return {transform: `translate(${x - endX}px, ${y - endY}px)`, easing: "ease-in-out"};
		});

		if (piece && after[last] === kind) {
			this.pieces.append(piece); /* above those that it jumps */
			piece.animate(frames, duration);
		} else {
			piece?.animate({opacity: [0, 0]}, duration);
			this.haunt(kind, last, frames, {duration});
		}
		return duration;
	}

	/**
	 * Shows a piece that is no longer there, for as long as its animation lasts.
	 * @param {number} kind
	 * @param {number} point
	 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
	 * @param {KeyframeAnimationOptions} timing
	 */
	haunt(kind, point, frames, timing) {
		const ghost = this.addPiece(this.ghosts, kind, point);

		ghost.animate(frames, {...timing, fill: "both"}).onfinish = () => ghost.remove();
	}
}

class Player {
	/**
	 * @param {"top" | "bottom"} edge
	 * @param {((name: string) => void) | null} seek Lists a player's games, if there is a list.
	 */
	constructor(edge, seek) {
		this.seek = seek;
		this.piece = makeSvg("use", {});
		this.icon = makeSvg("svg", {viewBox: PIECE_BOX, role: "img"}, this.piece);
		this.name = make("button", {type: "button", class: "name person"});
		this.name.addEventListener("click", () => seek?.(this.name.value));
		this.details = make("span", {class: "details"});
		this.count = make("span", {class: "men"});
		this.clock = make("span", {class: "clock"});
		this.element = make("div", {class: `player ${edge}`}, this.icon, this.name, this.details);
		this.element.append(this.count, this.clock);
	}

	/**
	 * @param {Game} game
	 * @param {Step} step
	 * @param {number} side
	 */
	draw({listed, article, layout, shapes}, {position, clocks}, side) {
		this.element.classList.toggle("absent", !layout);
		if (!layout)
			return;
		const name = side === listed.opener ? listed.first : listed.second;
		const sideName = layout.sides[side];
		const isTold = !name || sideName === ["White", "Black"][side];
		const rating = textOf(article, `[data-side="${side}"] .rating`);
		const men = position.board.filter((kind) => layout.kinds[kind]?.side === side).length;
		const hand = position.hand[side];

		this.element.classList.toggle("to-move", position.turn === side && !position.say && !position.anyone);
		this.piece.setAttribute("href", `${shapes}k${layout.reserve[side]}`);
		this.icon.ariaLabel = sideName;
		this.name.textContent = name ?? sideName;
		this.name.value = name ?? "";
		this.name.disabled = !name || !this.seek;
		this.details.textContent = `${rating} ${isTold ? "" : sideName}`.trim();
		this.count.textContent = hand > 0 ? `${men} + ${hand} in hand` : `${men} ${men === 1 ? "piece" : "pieces"}`;
		this.clock.textContent = clocks[side];
	}
}
