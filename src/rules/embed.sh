#!/bin/sh
# Prints the C source that holds the given rule files.
set -eu

echo '#include "rules/catalogue.h"'
echo 'const char *const pdn_builtin_rules[] = {'
for file in "$@"; do
	echo '('
	LC_ALL=C sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e 's/$/\\n"/' "$file"
	echo '),'
done
echo 'NULL};'
