/* The kinds of piece that a variant has, described for those who write or draw them. */
#ifndef PDN_RULES_PIECE_H
#define PDN_RULES_PIECE_H

#include "rules/variant.h"

enum pdn_shape { PDN_DISC, PDN_CROWNED_DISC, PDN_BARE_CROWN, PDN_HARE, PDN_SHAPES };

struct pdn_piece_kind {
	const char *name;	 /* one word, which is also its class in SVG */
	const char *description; /* for a legend */
	enum pdn_shape shape;
	char letter;	    /* before its square in a FEN; NUL for none */
	bool carries_enemy; /* a disc of the other side sits on it */
};

extern const struct pdn_piece_kind pdn_piece_kinds[PDN_PIECES];

/* Describes any kind, even one that the game being played lacks. */
static inline const struct pdn_piece_kind *pdn_kind_of(enum pdn_piece piece)
{
	return &pdn_piece_kinds[piece];
}

static inline bool pdn_has_piece(const struct pdn_variant *variant, enum pdn_piece piece)
{
	return variant->piece_kinds >> piece & 1;
}

/* A kind of piece in the colour of one side. */
struct pdn_figure {
	const struct pdn_piece_kind *kind;
	enum pdn_side side;
};

enum { PDN_FIGURES_MAX = 2 * PDN_PIECES };

/* Fills figures with all that the variant has, White's first, and returns how many. */
size_t pdn_variant_figures(const struct pdn_variant *variant,
			   struct pdn_figure figures[PDN_FIGURES_MAX]);

/* A side's man has a kind of its own if the variant calls it a hare. */
struct pdn_figure pdn_figure_of(const struct pdn_variant *variant, enum pdn_side side,
				enum pdn_piece piece);

/* The piece on an occupied point. */
struct pdn_figure pdn_figure_at(const struct pdn_variant *variant,
				const struct pdn_position *position, unsigned point);

/* What a side's man is called, without an article. It lives as long as the variant. */
const char *pdn_piece_word(const struct pdn_variant *variant, unsigned side);

/* Whether the two sides have different words for their men. */
bool pdn_words_differ(const struct pdn_variant *variant);

struct pdn_phrase {
	char text[PDN_NAME_MAX + 4];
};

/* The word with its article, for what holds of every such piece: "a goat", "an ox", "the fox". */
struct pdn_phrase pdn_a_piece(const struct pdn_variant *variant, unsigned side);

/* Appends a side's name for a legend, with its piece unless the name is that of its pieces. */
void pdn_put_side_and_piece(struct pdn_buffer *out, const struct pdn_variant *variant,
			    unsigned side);

/* Appends a number of a side's pieces, other than one: "five goats", "15 of White's pieces". */
void pdn_put_piece_count(struct pdn_buffer *out, const struct pdn_variant *variant, unsigned side,
			 unsigned count);

/* Appends a label for the pieces of one kind and side: "White king", "Black cow", "the goats". */
void pdn_put_figure_name(struct pdn_buffer *out, const struct pdn_variant *variant,
			 struct pdn_figure figure);

#endif
