#!/bin/sh
# Prints the C source that holds the given rule files, as rows of struct pdn_builtin_rules.
set -eu
export LC_ALL=C

# Makes a C string of each line, and ends it with $1.
quote() {
	sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e "s/\$/$1\"/"
}

# The value of the setting $1 in $file, or nothing.
value() {
	sed -n -e 's/ *#.*//' -e "s/^$1  *//p" "$file"
}

echo '#include "rules/catalogue.h"'
echo 'const struct pdn_builtin_rules pdn_builtin_rules[] = {'
for file in "$@"; do
	echo '{'
	for key in name title aliases; do
		printf '%s\n' "$(value $key)" | quote ''
		echo ','
	done
	types=$(value game-type | tr -s ' ' ',')
	rank=$(value detect-rank)
	echo "{${types:-0}}, ${rank:-0},"
	quote '\\n' <"$file"
	echo '},'
done
echo '};'
echo "const size_t pdn_builtin_count = $#;"
