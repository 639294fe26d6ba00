// Runs the page's tests and prints TAP; tests/write/page.test starts it. A test is an exported
// function whose name starts with test_. It is given the browser, with a desktop's screen and no
// animation, and fails if the page logs an error or asks for anything but itself. Arguments name
// the tests to run, if not all.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Browser } from "./browser.mjs";
import * as annotations from "./annotations.mjs";
import * as finding from "./finding.mjs";
import * as reading from "./reading.mjs";
import * as records from "./records.mjs";
import * as stepping from "./stepping.mjs";
import * as tables from "./tables.mjs";

const tests = { ...stepping, ...reading, ...records, ...finding, ...tables, ...annotations };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(tests);
const scratch = mkdtempSync(join(tmpdir(), "pdn-page-"));
process.chdir(scratch);

console.log(`1..${names.length}`);
const browser = await Browser.start();
for (const [index, name] of names.entries()) {
	const line = `${index + 1} - ${name.replace(/^test_/, "")}`;
	try {
		await browser.viewport(1280, 800);
		await browser.media({ reducedMotion: true });
		await browser.scripts(true);
		browser.errors = [];
		browser.requests = [];
		await tests[name](browser);
		assert.deepEqual(browser.errors, []);
		assert.deepEqual(browser.requests, []);
		console.log(`ok ${line}`);
	} catch (error) {
		console.log(`not ok ${line}`);
		console.log([error.stack, ...browser.errors].join("\n").replace(/^/gm, "# "));
	}
}
await browser.close();
rmSync(scratch, { recursive: true });
