// node open_time.mjs PAGE RUNS: prints the median of the seconds until the page is drawn.

import { Browser } from "./browser.mjs";

/** @returns {Promise<number>} The milliseconds since the page was asked for, after a frame. */
function drawn() {
	return new Promise((resolve) => {
		requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
	});
}

const [page = "", runs = "1"] = process.argv.slice(2);
const times = [];
for (let run = 0; run < Number(runs); run++) {
	const browser = await Browser.start();
	try {
		await browser.open(page);
		times.push(await browser.evaluate(drawn));
		if (browser.errors.length > 0) throw new Error(browser.errors.join("\n"));
	} finally {
		await browser.close();
	}
}
times.sort((a, b) => a - b);
console.log((times[(times.length - 1) >> 1] / 1000).toFixed(3));
