/* Positions as text. */
#ifndef PDN_RULES_FEN_H
#define PDN_RULES_FEN_H

#include "rules/variant.h"

struct pdn_fen {
	struct pdn_position position;
	bool turn_unknown;  /* the FEN says '?', and position has the first mover */
	bool turn_only;	    /* "B::", which as a set-up keeps the pieces */
	uint8_t unnamed;    /* a bit for the side whose pieces are in a list that starts with '?' */
	bool foreign;	    /* of a shape that only the family knows */
	unsigned notations; /* a bit for each enum pdn_notation used */
	uint32_t move_number;	/* or zero */
	struct pdn_text fields; /* what follows the lists, from the colon on */
};

/* On failure, error->where is the offset of the mistake in text. Does not check the position. */
bool pdn_fen_scan(const struct pdn_variant *variant, struct pdn_text text, struct pdn_fen *fen,
		  struct pdn_error *error);

/* Scans and checks a position that is to be played from; sets warning if it is an odd one. */
bool pdn_fen_read(const struct pdn_variant *variant, struct pdn_text text, struct pdn_fen *fen,
		  struct pdn_error *error, struct pdn_error *warning);

void pdn_put_fen(struct pdn_buffer *out, const struct pdn_variant *variant,
		 enum pdn_notation notation, const struct pdn_position *position);

/* Appends all that a scanned FEN says, with no ranges and no final dot. */
void pdn_put_scanned_fen(struct pdn_buffer *out, const struct pdn_variant *variant,
			 enum pdn_notation notation, const struct pdn_fen *fen);

/* Appends text with its squares in notation; or nothing, and is false, if it needs no change. */
bool pdn_put_fen_respelled(struct pdn_buffer *out, const struct pdn_variant *variant,
			   enum pdn_notation notation, struct pdn_text text);

/* For a family's read_field: reads both hands, as in H20,0, from a field that is not empty. */
bool pdn_fen_read_hands(struct pdn_text field, unsigned most, struct pdn_position *position);

#endif
