#!/bin/sh
# Prints the C source that holds a file of openings, line by line, since C limits a string's length.
set -eu

echo '#include "pipeline/opening_file.h"'
echo 'const char *const pdn_builtin_openings[] = {'
LC_ALL=C sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e 's/$/\\n",/' "$1"
echo 'NULL};'
