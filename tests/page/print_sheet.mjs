// Prints each FILE to FILE.a4.pdf and FILE.letter.pdf. A request or an error on the page fails it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { Browser } from "./browser.mjs";

/** In inches. */
const PAPERS = {
	a4: { paperWidth: 8.27, paperHeight: 11.69 },
	letter: { paperWidth: 8.5, paperHeight: 11 },
};

const browser = await Browser.start();
try {
	for (const file of process.argv.slice(2)) {
		await browser.open(file);
		for (const [name, paper] of Object.entries(PAPERS)) {
			const { data } = await browser.send("Page.printToPDF", paper);
			writeFileSync(`${file}.${name}.pdf`, Buffer.from(data, "base64"));
		}
		assert.deepEqual(browser.requests.slice(1), []);
		assert.deepEqual(browser.errors, []);
	}
} finally {
	await browser.close();
}
