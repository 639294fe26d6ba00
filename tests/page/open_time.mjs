// node open_time.mjs PAGE RUNS: prints the medians of the seconds until the page is drawn, and of
// those that the slowest letter takes when the first player's name is typed into the filter.

import { Browser } from "./browser.mjs";

/** Runs in the page. Each time ends after a frame, and the first begins with the request. */
async function measure() {
	const drawn = () =>
		new Promise((resolve) => {
			requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
		});
	const opening = await drawn();
	const filter = document.querySelector(".filter");
	let letter = 0;
	filter.focus();
	for (const character of document.querySelector(".players").textContent.slice(0, 6)) {
		const start = await drawn();
		filter.value += character;
		filter.dispatchEvent(new Event("input"));
		letter = Math.max(letter, (await drawn()) - start);
	}
	return [opening, letter];
}

const [page = "", runs = "1"] = process.argv.slice(2);
const times = [];
for (let run = 0; run < Number(runs); run++) {
	const browser = await Browser.start();
	try {
		await browser.open(page);
		times.push(await browser.evaluate(measure));
		if (browser.errors.length > 0) throw new Error(browser.errors.join("\n"));
	} finally {
		await browser.close();
	}
}
const median = (column) => times.map((row) => row[column]).sort((a, b) => a - b)[(times.length - 1) >> 1];
console.log([0, 1].map((column) => (median(column) / 1000).toFixed(3)).join(" "));
