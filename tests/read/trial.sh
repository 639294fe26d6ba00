# shellcheck shell=bash
# Writes trials as Ludii does, for the tests and for the fuzzer's seeds.

# trial GAME WORD...: each word is a line, in Ludii's numbers.
#   +5=1  piece 1 is set up on site 5      +24=1*9   nine of them in the hand 24
#   1:6-11  player 1 moves from 6 to 11    1:6-16/11 and takes 11 on the way
#   1:x3    removes 3                      1:pass    passes
#   won=2   ends the trial                 A + after a move lets the player go on.
# Any other word is written as it is.
trial() {
	local word again
	printf '%s\n' "game=../lud/board/$1.lud" "START GAME OPTIONS" "END GAME OPTIONS" \
		"RNG internal state=1,-2,3,4,5,6,7,8"
	shift
	for word; do
		again=
		[[ $word != [0-9]:*+ ]] || again=",[SetNextPlayer:player=${word%%:*}]" word=${word%+}
		trial_line "$word" "$again"
	done
}

trial_line() {
	local head='Move=[Move:mover=%s,from=%s,to=%s,actions='
	local step='[Move:typeFrom=Vertex,from=%s,typeTo=Vertex,to=%s,decision=true]%s]\n'
	local a b c d
	IFS=':+=*/x-' read -r a b c d <<<"$1"
	# shellcheck disable=SC2059
	case $1 in
	+*\**) printf "${head}[Add:type=Cell,to=%s,what=%s,count=%s]]\n" 0 "$b" "$b" "$b" "$c" "$d" ;;
	+*) printf "${head}[Add:type=Vertex,to=%s,what=%s]]\n" 0 "$b" "$b" "$b" "$c" ;;
	?:pass) echo "Move=[Move:mover=$a,actions=[Pass:decision=true,forced=true]]" ;;
	?:x*) printf "${head}[Remove:type=Vertex,to=%s,decision=true]]\n" "$a" "$c" "$c" "$c" ;;
	?:*/*) printf "${head}[Remove:type=Vertex,to=%s],$step" "$a" "$b" "$c" "$d" "$b" "$c" "$2" ;;
	?:*) printf "$head$step" "$a" "$b" "$c" "$b" "$c" "$2" ;;
	won=*) printf '%s\n' "winner=$b" endtype=NaturalEnd rankings=0.0,1.0,2.0 SANDBOX=false LUDII_VERSION=1.3.13 ;;
	*) printf '%s\n' "$1" ;;
	esac
}

# 1. a1 b2 2. d1 d2 3. g1xb2, with the moves on lines 7 to 12.
mill_trial() {
	trial "La Chascona" '+24=1*9' '+25=2*9' 1:24-0 2:25-3 1:24-1 2:25-4 1:24-2+ 1:x3 "$@"
}

# The hunters begin, and the hare is on c3. The moves start on line 18.
hare_trial() {
	trial "Cercar La Liebre" +{0,1,2,3,4,5,6,7,8,9,10,14}=1 +12=2 "$@"
}
