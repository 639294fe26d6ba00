// CommonJS, so that NODE_PATH finds the packages that .ci/run installs outside the source tree.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
	js.configs.recommended,
	{
		rules: {
			eqeqeq: "error",
			"no-eval": "error",
			"no-implied-eval": "error",
			"no-var": "error",
			"prefer-const": "error",
			// A record's text must never be parsed as markup.
			"no-restricted-properties": [
				"error",
				{ property: "innerHTML" },
				{ property: "outerHTML" },
				{ property: "insertAdjacentHTML" },
				{ object: "document", property: "write" },
			],
		},
	},
	{ files: ["src/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
	// The tests hold functions that they send to the page.
	{ files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
