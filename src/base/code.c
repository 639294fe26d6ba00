/* The names of the kinds of diagnostic. */
#include "base/code.h"

static const char *const names[PDN_CODES] = {
	[PDN_SYNTAX] = "syntax",
	[PDN_LIMIT] = "limit",
	[PDN_ENCODING] = "encoding",
	[PDN_STRAY_TEXT] = "stray-text",
	[PDN_NOT_KEPT] = "not-kept",
	[PDN_DAMAGED_TAG] = "damaged-tag",
	[PDN_DUPLICATE_TAG] = "duplicate-tag",
	[PDN_NESTED_COMMENT] = "nested-comment",
	[PDN_MISSING_MOVE] = "missing-move",
	[PDN_MISSING_TERMINATOR] = "missing-terminator",
	[PDN_NO_GAMES] = "no-games",
	[PDN_LAYOUT] = "layout",
	[PDN_INDEX] = "index",
	[PDN_UNKNOWN_GAME_TYPE] = "unknown-game-type",
	[PDN_BAD_GAME_TYPE] = "bad-game-type",
	[PDN_UNKNOWN_VARIANT] = "unknown-variant",
	[PDN_VARIANT_CONFLICT] = "variant-conflict",
	[PDN_OTHER_VARIANT] = "other-variant",
	[PDN_LUDII_OPTIONS] = "ludii-options",
	[PDN_UNKNOWN_ARRANGEMENT] = "unknown-arrangement",
	[PDN_BAD_FEN] = "bad-fen",
	[PDN_ODD_POSITION] = "odd-position",
	[PDN_NOT_A_MOVE] = "not-a-move",
	[PDN_NO_SUCH_SQUARE] = "no-such-square",
	[PDN_GAME_OVER] = "game-over",
	[PDN_EMPTY_SQUARE] = "empty-square",
	[PDN_OPPONENT_PIECE] = "opponent-piece",
	[PDN_OCCUPIED_TARGET] = "occupied-target",
	[PDN_WRONG_DIRECTION] = "wrong-direction",
	[PDN_OUT_OF_REACH] = "out-of-reach",
	[PDN_PATH_BLOCKED] = "path-blocked",
	[PDN_NO_SUCH_CAPTURE] = "no-such-capture",
	[PDN_WRONG_SIDE] = "wrong-side",
	[PDN_WRONG_TAKES] = "wrong-takes",
	[PDN_AMBIGUOUS_CAPTURE] = "ambiguous-capture",
	[PDN_WRONG_SIGN] = "wrong-sign",
	[PDN_SPLIT_MOVE] = "split-move",
	[PDN_UNCHECKED_MOVES] = "unchecked-moves",
	[PDN_UNKNOWN_MOVE] = "unknown-move",
	[PDN_MOVE_NUMBER] = "move-number",
	[PDN_MISPLACED_VARIATION] = "misplaced-variation",
	[PDN_MUST_CAPTURE] = "must-capture",
	[PDN_CAPTURE_PRECEDENCE] = "capture-precedence",
	[PDN_CAPTURE_INCOMPLETE] = "capture-incomplete",
	[PDN_KING_MOVE_LIMIT] = "king-move-limit",
	[PDN_NO_LINE] = "no-line",
	[PDN_MUST_PASS] = "must-pass",
	[PDN_MUST_MOVE] = "must-move",
	[PDN_MUST_PLACE] = "must-place",
	[PDN_EMPTY_HAND] = "empty-hand",
	[PDN_MUST_REMOVE] = "must-remove",
	[PDN_NO_MILL] = "no-mill",
	[PDN_BAD_REMOVAL] = "bad-removal",
	[PDN_PROTECTED_BY_MILL] = "protected-by-mill",
	[PDN_HUNTER_JUMP] = "hunter-jump",
	[PDN_ONE_CAPTURE] = "one-capture",
	[PDN_LOOSE_CROWN] = "loose-crown",
	[PDN_RIM] = "rim",
	[PDN_RIDDEN_LEADER] = "ridden-leader",
	[PDN_SECOND_LEG] = "second-leg",
	[PDN_WRONG_RESULT] = "wrong-result",
	[PDN_MISSING_RESULT] = "missing-result",
	[PDN_RESULT_MISMATCH] = "result-mismatch",
	[PDN_PLY_COUNT] = "ply-count",
	[PDN_DRAW_CLAIM] = "draw-claim",
	[PDN_WIN_CLAIM] = "win-claim",
	[PDN_MISSING_TAG] = "missing-tag",
	[PDN_BAD_TAG] = "bad-tag",
	[PDN_BAD_DATE] = "bad-date",
	[PDN_AMBIGUOUS_DATE] = "ambiguous-date",
	[PDN_DUPLICATE_GAME] = "duplicate-game",
	[PDN_REPEATED_GAME] = "repeated-game",
	[PDN_SAME_PLAYER] = "same-player",
	[PDN_TWO_OPPONENTS] = "two-opponents",
	[PDN_MISSING_ROUND] = "missing-round",
	[PDN_MISSING_GAME] = "missing-game",
	[PDN_REPAIR] = "repair",
};

const char *pdn_code_name(enum pdn_code code)
{
	return names[code];
}

enum pdn_code pdn_code_named(struct pdn_text name)
{
	enum pdn_code code = 0;

	while (code < PDN_CODES && !pdn_text_is(name, names[code]))
		code++;
	return code;
}
