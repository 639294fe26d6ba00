#include "pdz/model/rules.h"

#include "rules/piece.h"
#include "rules/play.h"
#include "rules/rulefile/read.h"

enum { HAND_MAX = 24 };

_Static_assert((int)PDN_POINTS_MAX >= (int)PDZ_POINTS_MAX && (int)PDN_PIECES >= (int)PDZ_PIECES &&
		       (int)PDN_SIZE_MAX >= (int)PDZ_FILES &&
		       (int)PDN_MOVES_MAX >= (int)PDZ_CHOICES_MAX,
	       "stored archives must stay readable");

/* Add a row only together with its definition in formats/pdz.txt and a golden archive. */
static const struct {
	const char *family_name; /* empty for any */
	const char *key;
	const char *values; /* null for a number, a size or a position */
} frozen[] = {
	{"", "family", "draughts|morris|hunt|vucuna"},
	{"", "board", NULL},
	{"", "first", "white|black"},
	{"", "notation", "numeric|algebraic"},
	{"", "arrangement", NULL},
	{"draughts", "squares", "dark|all"},
	{"draughts", "lower-left", "used|unused"},
	{"draughts", "numbers-from", "lower-left|lower-right|upper-left|upper-right"},
	{"draughts", "letters-from", "lower-left|lower-right|upper-left|upper-right"},
	{"draughts", "empty-rows", NULL},
	{"draughts", "men-rows", NULL},
	{"draughts", "moves", "diagonal|orthogonal"},
	{"draughts", "captures", "diagonal|orthogonal|both"},
	{"draughts", "men-capture-backwards", "no|yes"},
	{"draughts", "men-take-kings", "no|yes"},
	{"draughts", "kings-fly", "no|yes"},
	{"draughts", "king-lands", "anywhere|directly-behind|directly-behind-last-king"},
	{"draughts", "taken-leave", "at-end|at-once"},
	{"draughts", "turn-back", "no|yes"},
	{"draughts", "crowning", "at-end|ends-move|at-once"},
	{"draughts", "crowning-wins", "no|yes"},
	{"draughts", "king-move-limit", NULL},
	{"draughts", "precedence",
	 "none|most-pieces|king-captures|most-kings|earliest-king|highest-value"},
	{"morris", "men", NULL},
	{"morris", "diagonals", "no|yes"},
	{"morris", "fly-with", NULL},
	{"morris", "slide-while-placing", "no|yes"},
	{"morris", "take-from-mill", "never|when-all-in-mills|always"},
	{"morris", "lose-with", NULL},
	{"hunt", "chained-jumps", "no|yes"},
	{"hunt", "must-jump", "no|yes"},
	{"hunt", "hunters-retreat", "no|yes"},
	{"hunt", "hare-wins-at", NULL},
	{"vucuna", "capture", "jump|displace"},
	{"vucuna", "centre-double-step", "no|yes"},
	{"vucuna", "kings", "no|yes"},
	{"vucuna", "king-lands", "anywhere|directly-behind"},
	{"vucuna", "loose-crowns", "no|yes"},
	{"vucuna", "needs-king", "no|yes"},
	{"vucuna", "rim", "no|yes"},
	{"vucuna", "riders", "no|yes"},
	{"vucuna", "double-move", "no|yes"},
};

static bool are_among(struct pdn_text words, const char *values)
{
	while (values != NULL && words.length > 0)
		if (pdn_text_choice(pdn_text_word(&words), values) < 0)
			return false;
	return true;
}

bool pdz_rule_is_frozen(struct pdn_text family, struct pdn_text line)
{
	const struct pdn_text key = pdn_text_word(&line);

	for (size_t i = 0; i < PDN_COUNT(frozen); i++)
		if (pdn_text_is(key, frozen[i].key) && (frozen[i].family_name[0] == '\0' ||
							pdn_text_is(family, frozen[i].family_name)))
			return are_among(line, frozen[i].values);
	return key.length == 0;
}

bool pdz_read_rules(struct pdn_variant *variant, struct pdn_text rules)
{
	char text[PDZ_RULES_TEXT_MAX + 8];
	char *const end = pdn_spell_string(text, "name x\n");
	struct pdn_error error = {0};

	if (rules.length > PDZ_RULES_TEXT_MAX)
		return false;
	memcpy(end, rules.at, rules.length);
	if (!pdn_rules_read(variant, pdn_text_span(text, end + rules.length), NULL, &error))
		return false;
	while (rules.length > 0)
		if (!pdz_rule_is_frozen(pdn_text_of(pdn_family_name(variant)),
					pdn_text_cut(&rules, '\n')))
			return false;
	return true;
}

bool pdz_setup_allows(const struct pdn_variant *variant, const struct pdn_position *position)
{
	struct pdn_error error = {0};
	struct pdn_error warning = {0};

	for (struct pdn_bits rest = pdn_occupied(position); pdn_bits_any(rest);)
		if (!pdn_has_piece(variant, pdn_piece_at(position, pdn_bits_pop(&rest))))
			return false;
	return position->hand[PDN_WHITE] <= HAND_MAX && position->hand[PDN_BLACK] <= HAND_MAX &&
	       pdn_position_check(variant, position, &error, &warning);
}

bool pdz_list_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_moves *moves)
{
	pdn_legal_moves(variant, position, moves);
	return !moves->overflow && moves->count <= PDZ_CHOICES_MAX;
}

void pdz_play(const struct pdn_variant *variant, struct pdn_position *position,
	      const struct pdn_move *move)
{
	pdn_play(variant, position, move);
}

uint32_t pdz_count_routes(const struct pdn_variant *variant, const struct pdn_position *position,
			  uint32_t enough)
{
	return pdn_count_routes(variant, position, enough);
}
