// Drives the Chromium on PATH through the DevTools protocol, over a pipe. There is one tab.
//
//	const browser = await Browser.start();
//	await browser.open("games.html#g3p20");
//	await browser.press("ArrowRight");
//	await browser.screenshot("games.png");
//	await browser.close();

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const FLAGS = [
	"--headless",
	"--remote-debugging-pipe",
	"--disable-gpu",
	"--disable-quic",
	"--no-first-run",
	"--disable-background-networking",
	"--disable-component-update",
	"--disable-sync",
	"--disable-smooth-scrolling",
	// A test presses keys far faster than Chromium lets a page change its address.
	"--disable-ipc-flooding-protection",
];

/** Only a browser that hangs takes this long to answer. */
const PATIENCE_MS = 120_000;

/** @type {Record<string, number>} */
const KEY_CODES = {
	Backspace: 8,
	Tab: 9,
	Enter: 13,
	Escape: 27,
	" ": 32,
	PageUp: 33,
	PageDown: 34,
	End: 35,
	Home: 36,
	ArrowLeft: 37,
	ArrowUp: 38,
	ArrowRight: 39,
	ArrowDown: 40,
};

export class Browser {
	/** @type {string[]} Every address asked for, but for those given to open(). */
	requests = [];
	/** @type {string[]} Exceptions, dialogs, and the console's errors and warnings. */
	errors = [];

	#profile = mkdtempSync(join(tmpdir(), "pdn-browser-"));
	#child;
	#ended;
	#log = "";
	#lastId = 0;
	/** @type {string | undefined} */
	#session;
	/** @type {Map<number | string, (message: any) => void>} By a call's id or an event's name. */
	#waiting = new Map();

	constructor() {
		const flags = [...FLAGS, `--user-data-dir=${this.#profile}`];
		if (process.getuid?.() === 0) flags.push("--no-sandbox");
		this.#child = spawn("chromium", [...flags, "about:blank"], {
			stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
		});
		this.#child.stderr?.on("data", (text) => (this.#log += text));
		this.#child.on("error", (error) => (this.#log += error.message));
		this.#child.stdio[3]?.on("error", (error) => (this.#log += error.message));
		this.#ended = new Promise((resolve) => this.#child.on("close", resolve)).then(() => {
			for (const wake of this.#waiting.values())
				wake({ error: { message: `Chromium ended: ${this.#log}` } });
		});

		let rest = "";
		const input = /** @type {import("node:stream").Readable} */ (this.#child.stdio[4]);
		input.setEncoding("utf8").on("data", (text) => {
			const messages = (rest + text).split("\0");
			rest = messages.pop() ?? "";
			for (const message of messages) this.#receive(JSON.parse(message));
		});
	}

	static async start() {
		const browser = new Browser();
		const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
		const tab = await browser.send("Target.attachToTarget", { targetId, flatten: true });
		browser.#session = tab.sessionId;
		for (const domain of ["Page", "Runtime", "Network", "Log"])
			await browser.send(`${domain}.enable`);
		await browser.send("Emulation.setFocusEmulationEnabled", { enabled: true });
		await browser.viewport(1280, 800);
		return browser;
	}

	async close() {
		this.#session = undefined;
		await this.send("Browser.close").catch(() => this.#child.kill());
		await this.#ended;
		rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
	}

	/** @param {any} message */
	#receive(message) {
		const { id, method, params } = message;
		if (method === "Network.requestWillBeSent") {
			this.requests.push(params.request.url);
		} else if (method === "Runtime.exceptionThrown") {
			this.errors.push(describe(params.exceptionDetails));
		} else if (method === "Runtime.consoleAPICalled" && /error|warn|assert/.test(params.type)) {
			this.errors.push(JSON.stringify(params.args));
		} else if (method === "Log.entryAdded" && /error|warn/.test(params.entry.level)) {
			this.errors.push(params.entry.text);
		} else if (method === "Page.javascriptDialogOpening") {
			this.errors.push(`dialog: ${params.message}`);
			this.send("Page.handleJavaScriptDialog", { accept: false });
		}
		this.#waiting.get(id ?? method)?.(message);
	}

	/**
	 * @param {number | string} key a call's id or an event's name
	 * @param {string} what
	 * @returns {Promise<any>}
	 */
	#await(key, what) {
		return new Promise((resolve, reject) => {
			const timer = setTimeout(() => reject(new Error(`${what}: no answer`)), PATIENCE_MS);
			timer.unref();
			this.#waiting.set(key, ({ result, error }) => {
				clearTimeout(timer);
				this.#waiting.delete(key);
				if (error) reject(new Error(`${what}: ${error.message}`));
				else resolve(result);
			});
		});
	}

	/**
	 * Makes any call of the protocol.
	 * @param {string} method
	 */
	send(method, params = {}) {
		const id = ++this.#lastId;
		const output = /** @type {import("node:stream").Writable} */ (this.#child.stdio[3]);
		output.write(JSON.stringify({ id, method, params, sessionId: this.#session }) + "\0");
		return this.#await(id, method);
	}

	/** @param {string} url */
	async #load(url) {
		const loaded = this.#await("Page.loadEventFired", url);
		const { errorText } = await this.send("Page.navigate", { url });
		await loaded;
		if (errorText) throw new Error(`${url}: ${errorText}`);
	}

	/**
	 * Loads a file afresh.
	 * @param {string} address a path, perhaps with a #fragment
	 */
	async open(address) {
		const [path, fragment] = address.split("#");
		await this.#load("about:blank");
		const url = pathToFileURL(path).href;
		const earlier = this.requests.length;
		await this.#load(fragment ? `${url}#${fragment}` : url);
		if (this.requests[earlier] === url) this.requests.splice(earlier, 1);
	}

	/**
	 * Runs an expression, or a function with arguments, in the page. Values pass as JSON.
	 * @param {string | ((...values: any[]) => unknown)} code
	 * @param {unknown[]} values
	 * @returns {Promise<any>}
	 */
	async evaluate(code, ...values) {
		const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
			expression: typeof code === "string" ? code : `(${code})(...${JSON.stringify(values)})`,
			returnByValue: true,
			awaitPromise: true,
		});
		if (exceptionDetails) throw new Error(describe(exceptionDetails));
		return result.value;
	}

	/** @param {string} key a character, or a name such as "ArrowRight" */
	async press(key, { shift = false, code = "" } = {}) {
		const event = {
			key,
			code,
			windowsVirtualKeyCode: KEY_CODES[key] ?? (/\w/.test(key) ? key.toUpperCase().charCodeAt(0) : 0),
			modifiers: shift ? 8 : 0,
		};
		const text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
		await Promise.all([
			this.send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text }),
			this.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" }),
		]);
	}

	/** @param {string} text */
	async type(text) {
		for (const character of text) await this.press(character);
	}

	/**
	 * Scrolls to an element and clicks it, and returns where. It is an error if something covers it.
	 * @param {string} selector
	 */
	async click(selector, index = 0) {
		// A click is lost if it comes before the page has been drawn, and a screenshot waits for that.
		await this.send("Page.captureScreenshot", { format: "jpeg", quality: 0 });
		const at = await this.evaluate(findOnScreen, selector, index);
		await this.clickAt(at);
		return at;
	}

	/** @param {{x: number, y: number}} at */
	async clickAt(at) {
		const event = { ...at, button: "left", clickCount: 1 };
		await this.send("Input.dispatchMouseEvent", { ...event, type: "mousePressed" });
		await this.send("Input.dispatchMouseEvent", { ...event, type: "mouseReleased" });
	}

	/** The browser's Back button, between places in one page. */
	async back() {
		const { currentIndex, entries } = await this.send("Page.getNavigationHistory");
		const arrived = this.#await("Page.navigatedWithinDocument", "Back");
		const { id, url } = entries[currentIndex - 1];
		if (url === "about:blank") throw new Error("Back leaves the page");
		await this.send("Page.navigateToHistoryEntry", { entryId: id });
		await arrived;
		await this.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
	}

	/** @returns {Promise<string>} */
	async clipboard() {
		const permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
		await this.send("Browser.grantPermissions", { permissions });
		return this.evaluate(() => navigator.clipboard.readText());
	}

	/**
	 * @param {number} width
	 * @param {number} height
	 */
	viewport(width, height, { mobile = false, scale = 1 } = {}) {
		const metrics = { width, height, mobile, deviceScaleFactor: scale };
		return this.send("Emulation.setDeviceMetricsOverride", metrics);
	}

	/** Sets the reader's preferences; what is left out returns to its default. */
	media({ scheme = "light", reducedMotion = false, print = false } = {}) {
		return this.send("Emulation.setEmulatedMedia", {
			media: print ? "print" : "",
			features: [
				{ name: "prefers-color-scheme", value: scheme },
				{
					name: "prefers-reduced-motion",
					value: reducedMotion ? "reduce" : "no-preference",
				},
			],
		});
	}

	/**
	 * Call it before open(). evaluate() works either way.
	 * @param {boolean} on
	 */
	scripts(on) {
		return this.send("Emulation.setScriptExecutionDisabled", { value: !on });
	}

	/** @param {string} path */
	async screenshot(path, { wholePage = false } = {}) {
		const { cssContentSize } = await this.send("Page.getLayoutMetrics");
		const whole = { captureBeyondViewport: true, clip: { ...cssContentSize, scale: 1 } };
		const { data } = await this.send("Page.captureScreenshot", wholePage ? whole : {});
		writeFileSync(path, data, "base64");
	}

	/**
	 * Prints on A4, unless the page asks for another size.
	 * @param {string} path
	 */
	async pdf(path) {
		const paper = { paperWidth: 8.27, paperHeight: 11.69, preferCSSPageSize: true };
		const { data } = await this.send("Page.printToPDF", paper);
		writeFileSync(path, data, "base64");
	}
}

/** @param {any} details */
function describe(details) {
	return details.exception?.description ?? details.text;
}

/**
 * Runs in the page.
 * @param {string} selector
 * @param {number} index
 */
function findOnScreen(selector, index) {
	const element = document.querySelectorAll(selector)[index];
	if (!element?.getClientRects().length) throw new Error(`${selector} is not shown`);
	for (const block of /** @type {const} */ (["nearest", "center", "end"])) {
		element.scrollIntoView({ block, behavior: "instant" });
		const box = element.getClientRects()[0];
		const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
		if (element.contains(document.elementFromPoint(at.x, at.y))) return at;
	}
	throw new Error(`${selector} is covered`);
}
