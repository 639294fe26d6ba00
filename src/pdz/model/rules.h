/*
 * The model's only way into the rules.
 *
 * All of this folder is frozen: stored archives are decoded by it, so what it computes must never
 * change. It shares the move generators with the rest of the program, but only for the families,
 * keys and values that section 10 of formats/pdz.txt defines. Others are free to change, because
 * games that need them are packed as text.
 */
#ifndef PDN_PDZ_MODEL_RULES_H
#define PDN_PDZ_MODEL_RULES_H

#include "base/buffer.h"
#include "rules/variant.h"

/* Part of the format. The rules may come to allow more of each. */
enum {
	PDZ_POINTS_MAX = 128,
	PDZ_PIECES = 4,
	PDZ_FILES = 12,
	PDZ_CHOICES_MAX = 4096,
	PDZ_RULES_TEXT_MAX = 2048,
};

/* Whether the format defines a line of a rule file, in a family of that name. */
bool pdz_rule_is_frozen(struct pdn_text family, struct pdn_text line);

/* Reads rules as a block states them: a rule file without a name, and with frozen lines only. */
bool pdz_read_rules(struct pdn_variant *variant, struct pdn_text rules);

/* Whether a set-up can hold a position. */
bool pdz_setup_allows(const struct pdn_variant *variant, const struct pdn_position *position);

/* In any order. Fails if the moves are too many, or too hard to list. */
bool pdz_list_moves(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_moves *moves);
void pdz_play(const struct pdn_variant *variant, struct pdn_position *position,
	      const struct pdn_move *move);

/* The routes of all captures, giving up soon after enough; zero in a family that has none. */
uint32_t pdz_count_routes(const struct pdn_variant *variant, const struct pdn_position *position,
			  uint32_t enough);

#endif
