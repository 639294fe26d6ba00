# shellcheck shell=bash
# Sourced by every command test. A test is a function whose name starts with test_. It runs in an
# empty directory of its own, with the commands on PATH, and fails at the first command that does.
# A script ends by calling run_tests, and its arguments name the tests to run if not all.

PDN_SOURCE=${PDN_SOURCE:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)}
PDN_BUILD=${PDN_BUILD:-$PDN_SOURCE/build}
export PATH=$PDN_BUILD:$PATH LC_ALL=C
unset PDNKIT_RULES
export corpus=$PDN_SOURCE/corpus
export shared=${PDN_SHARED:-$PDN_SOURCE/../shared}
export games=$shared/games

fail() {
	echo "$*" >&2
	exit 1
}

skip() {
	echo "$*"
	exit 77
}

needs_shared() {
	[[ -d $games ]] || skip "the reference games are absent"
}

# Address limits and memory figures mean nothing under a sanitizer.
needs_plain_build() {
	! grep -q '^CFLAGS.*fsanitize' "$PDN_BUILD/Makefile" || skip "built with a sanitizer"
}

# The variants that pdn-kin(7) describes, one a line. An archive packs their moves as text.
kindred_variants() {
	sed -n 's/^\.Ss \([a-z-]*\)$/\1/p' "$PDN_SOURCE/man/pdn-kin.7"
}

modelled_variants() {
	pdn-rules --no-header --format tsv | cut -f 1 | grep -vxFf <(kindred_variants)
}

# run STATUS COMMAND...: runs it into the files out and err, and demands that exit status.
run() {
	local expected=$1 status=0
	shift
	"$@" >out 2>err || status=$?
	[[ $status == "$expected" ]] ||
		fail "status $status, not $expected: $*"$'\n'"$(head -c 2000 out err)"
}

# same ACTUAL EXPECTED. Two commands that print nothing would agree, so EXPECTED must not be empty.
same() {
	[[ -n $2 ]] || fail "nothing to compare with; got: $1"
	[[ $1 == "$2" ]] || fail "expected: $2"$'\n'"     got: $1"
}

# empty ACTUAL: for a result that is meant to be empty.
empty() {
	[[ -z $1 ]] || fail "expected nothing, got: $1"
}

# same_bytes FILE FILE: like cmp, but two empty files do not agree. Either may be - or a pipe.
same_bytes() {
	local copy
	copy=$(mktemp "$scratch/compared.XXXXXX")
	cat -- "$1" >"$copy" && cmp "$copy" "$2" >&2 || return
	[[ -s $copy ]] || fail "nothing to compare: $1 and $2 are empty"
	rm "$copy"
}

# has FILE TEXT, lacks FILE TEXT
has() {
	grep -qaF -- "$2" "$1" || fail "$1 lacks: $2"$'\n'"$(head -c 2000 "$1")"
}

lacks() {
	[[ -f $1 ]] || fail "no file $1"
	! grep -qaF -- "$2" "$1" || fail "$1 has: $2"$'\n'"$(head -c 2000 "$1")"
}

# at_most NUMBER LIMIT
at_most() {
	(($1 <= $2)) || fail "$1 is more than $2"
}

# verdict TEXT [OPTION...]: a line for each game, with its status, plies, position and codes.
verdict() {
	local text=$1
	shift
	{ printf '%b' "$text" | pdn-check --format json "$@" 2>err || [[ $? == 1 ]]; } |
		jq -r '[.status, .plies, .fen, .diagnostics[].code] | map(tostring) | join(" ")'
}

# codes TEXT [OPTION...]: the same without the position.
codes() {
	verdict "$@" | cut -d ' ' -f 1,2,4-
}

# written TEXT [OPTION...]: what pdn-convert makes of it, on one line.
written() {
	local text=$1
	shift
	{ printf '%b' "$text" | pdn-convert "$@" 2>err || [[ $? == 1 ]]; } | tr -s '\n' ' ' | sed 's/ $//'
}

# lines COUNT TEXT
lines() {
	awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) print text }'
}

# repeat COUNT FILE
repeat() {
	lines "$1" "$2" | tr '\n' '\0' | xargs -0 cat
}

# round_trip FILE [OPTION...]: by way of XML or JSON it gives the same PDN, which then never changes.
round_trip() {
	pdn-convert "$@" >direct.pdn 2>err || [[ $? == 1 ]]
	pdn-convert --to xml "$@" >game.xml 2>err || [[ $? == 1 ]]
	xmllint --noout --stream --schema "$PDN_SOURCE/formats/games.xsd" game.xml 2>err ||
		fail "$1: $(head -n 3 err)"
	{ pdn-convert game.xml 2>err || [[ $? == 1 ]]; } | same_bytes - direct.pdn || fail "$1 differs through XML"
	pdn-convert --to json "$@" >game.json 2>err || [[ $? == 1 ]]
	{ pdn-convert game.json 2>err || [[ $? == 1 ]]; } | same_bytes - direct.pdn || fail "$1 differs through JSON"
	{ pdn-convert direct.pdn 2>err || [[ $? == 1 ]]; } | same_bytes - direct.pdn || fail "$1 changes again"
}

run_tests() {
	local names=("$@") name number=0 scratch status

	((${#names[@]} > 0)) || mapfile -t names < <(compgen -A function test_)
	echo "1..${#names[@]}"
	for name in "${names[@]}"; do
		scratch=$(mktemp -d)
		mkdir "$scratch/work"
		export PDNKIT_CACHE=$scratch/cache
		(
			set -eEuo pipefail
			shopt -s inherit_errexit
			trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
			cd "$scratch/work"
			"$name"
		) >"$scratch/log" 2>&1 </dev/null
		status=$?
		number=$((number + 1))
		case $status in
		0) echo "ok $number - ${name#test_}" ;;
		77) echo "ok $number - ${name#test_} # SKIP $(tail -n 1 "$scratch/log")" ;;
		*)
			echo "not ok $number - ${name#test_}"
			sed 's/^/# /' "$scratch/log"
			;;
		esac
		chmod -R u+rwX "$scratch"
		rm -rf "$scratch"
	done
}
