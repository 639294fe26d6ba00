#!/bin/sh
# Usage: embed.sh NAME FILE...
# Prints the C source of a struct pdn_asset that holds the files, joined into one script or style
# sheet. They go in line by line, since C limits a string's length.
set -eu
export LC_ALL=C

sha256() {
	if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi
}

# Three hexadecimal digits are two of base 64. Fails unless it reads a SHA-256.
to_base64() {
	awk 'length($1) == 64 {
		digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
		for (i = 1; i <= 66; i++) {
			n = n * 16 + index("123456789abcdef", substr($1 "00", i, 1))
			if (i % 3 == 0) {
				text = text substr(digits, int(n / 64) + 1, 1) substr(digits, n % 64 + 1, 1)
				n = 0
			}
		}
		print substr(text, 1, 43) "="
	}
	END { exit text == "" }'
}

name=$1
shift
if grep -inE "</(script|style)|<!--|$(printf '\r')" "$@" >&2; then
	echo "$0: a browser would not read that line as it stands" >&2
	exit 1
fi
hash=$(awk 1 "$@" | sha256 | to_base64)

echo '#include "write/html/html.h"'
echo "static const char *const ${name}_lines[] = {"
awk 1 "$@" | sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e 's/$/\\n",/'
echo 'NULL};'
echo "const struct pdn_asset $name = {${name}_lines, \"$hash\"};"
