# shellcheck shell=bash
# Bash completion for every pdnkit command. Options, their choices and the variants come from the
# commands themselves.

# A test holds these two lists to the table of fields.
_pdnkit_game_fields() {
	echo file game line variant status complete plies state winner reason errors warnings code \
		message year white_score opening ballot
	echo Event Site Date Round White Black Result Variant WhiteRating BlackRating
}

_pdnkit_ply_fields() {
	echo ply side move taken fen comment clock eval loss proof judgement from to captures crowns \
		turn white_men white_kings black_men black_kings pieces balance legal choices known
}

_pdnkit_choices() {
	local command=$1
	case $2 in
	--variant) "${command%pdn-*}pdn-rules" --no-header --format tsv | cut -f 1 ;;
	--similar) echo truncated transposed names ;;
	--strip) echo comments variations nags ;;
	--tiebreak) echo wins direct sb solkoff solkoff-truncated solkoff-median rating performance ;;
	--block-size) echo 64K 256K 1M 2M ;;
	--ply) echo last ;;
	--encoding) echo UTF-8 UTF-16 CP1252 CP1251 CP866 ISO-8859-1 ISO-8859-2 KOI8-R ;;
	--layout) echo replies columns pairs lines ;;
	--require) echo Event Site Date Round White Black Result GameType ;;
	--by) _pdnkit_game_fields && echo player opponent rating opponent_rating team colour ;;
	--key | -k) _pdnkit_game_fields ;;
	--columns)
		_pdnkit_game_fields && _pdnkit_ply_fields
		[[ $command != *pdn-solve ]] || echo value distance best claim memory tag_agrees
		[[ $command != *pdn-analyse ]] || echo best reply
		;;
	--*) "$command" --help | sed -n "s/^  .\{4\}$2 \([a-z:]*|[a-z:|]*\).*/\1/p" | tr '|' ' ' ;;
	esac 2>/dev/null
}

_pdnkit() {
	local command=$1 word=$2 option=$3 choices listed=

	# Bash makes a word of its own of the sign in --to=xml.
	if [[ $word == = ]]; then
		word=
	elif [[ $option == = ]]; then
		option=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	choices=$(_pdnkit_choices "$command" "$option")
	if [[ -z $choices && $word == -* ]]; then
		choices=$("$command" --help 2>/dev/null | sed -n 's/^  .\{4\}\(--[a-z-]*\).*/\1/p')
	elif [[ -z $choices && $command == *pdn-rules && $option != -* ]]; then
		choices=$(_pdnkit_choices "$command" --variant)
	fi
	if [[ $word == *,* && $option =~ ^(--by|--columns|--require|--key|-k)$ ]]; then
		listed=${word%,*},
	fi
	if [[ $option =~ ^(--key|-k)$ && ${word#"$listed"} == -* ]]; then
		listed+=-
	fi
	mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${word#"$listed"}")
}

complete -o default -F _pdnkit pdn-analyse pdn-check pdn-convert pdn-edit pdn-grep pdn-moves pdn-pack \
	pdn-play pdn-repair pdn-replay pdn-rules pdn-solve pdn-sort pdn-split pdn-stat
