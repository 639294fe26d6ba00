/* The kinds of piece, and the words and articles that messages and legends use for them. */
#include "rules/piece.h"

const struct pdn_piece_kind pdn_piece_kinds[PDN_PIECES] = {
	[PDN_MAN] = {.name = "man", .description = "a man", .shape = PDN_DISC},
	[PDN_KING] = {.name = "king",
		      .description = "a king",
		      .letter = 'K',
		      .shape = PDN_CROWNED_DISC},
	[PDN_LOOSE_CROWN_PIECE] = {.name = "crown",
				   .description = "a loose crown",
				   .letter = 'C',
				   .shape = PDN_BARE_CROWN},
	[PDN_RIDDEN_KING] = {.name = "ridden",
			     .description = "a leader and its rider",
			     .letter = 'R',
			     .shape = PDN_CROWNED_DISC,
			     .carries_enemy = true},
};

static const struct pdn_piece_kind hare = {
	.name = "hare", .description = "the hare", .shape = PDN_HARE};

static bool is_hare(const char *word)
{
	const struct pdn_text text = pdn_text_of(word);

	return pdn_text_is_like(text, "hare") || pdn_text_ends_like(text, " hare");
}

struct pdn_figure pdn_figure_of(const struct pdn_variant *variant, enum pdn_side side,
				enum pdn_piece piece)
{
	const bool drawn_as_hare = piece == PDN_MAN && is_hare(variant->piece_name[side]);

	return (struct pdn_figure){.kind = drawn_as_hare ? &hare : pdn_kind_of(piece),
				   .side = side};
}

size_t pdn_variant_figures(const struct pdn_variant *variant,
			   struct pdn_figure figures[PDN_FIGURES_MAX])
{
	size_t count = 0;

	for (unsigned side = 0; side < 2; side++)
		for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
			if (pdn_has_piece(variant, piece))
				figures[count++] = pdn_figure_of(variant, side, piece);
	return count;
}

struct pdn_figure pdn_figure_at(const struct pdn_variant *variant,
				const struct pdn_position *position, unsigned point)
{
	return pdn_figure_of(variant,
			     pdn_bits_has(position->side[PDN_WHITE], point) ? PDN_WHITE : PDN_BLACK,
			     pdn_piece_at(position, point));
}

/* What follows the article, if the words start with one. */
static const char *after_article(const char *words)
{
	struct pdn_text rest = pdn_text_of(words);
	const struct pdn_text first = pdn_text_word(&rest);
	const bool is_article = pdn_text_is_like(first, "a") || pdn_text_is_like(first, "an") ||
				pdn_text_is_like(first, "the");

	return is_article && rest.length > 0 ? rest.at : words;
}

static bool has_article(const char *words)
{
	return after_article(words) != words;
}

const char *pdn_piece_word(const struct pdn_variant *variant, unsigned side)
{
	const char *const given = variant->piece_name[side];

	return given[0] != '\0' ? after_article(given) : pdn_kind_of(PDN_MAN)->name;
}

bool pdn_words_differ(const struct pdn_variant *variant)
{
	return strcmp(pdn_piece_word(variant, PDN_WHITE), pdn_piece_word(variant, PDN_BLACK)) != 0;
}

static const char *article_for(const struct pdn_variant *variant, unsigned side)
{
	if (pdn_men_of(&variant->start[0].position, side) == 1)
		return "the";
	return pdn_is_among(pdn_lower(pdn_piece_word(variant, side)[0]), "aeiou") ? "an" : "a";
}

struct pdn_phrase pdn_a_piece(const struct pdn_variant *variant, unsigned side)
{
	struct pdn_phrase phrase;
	char *at = phrase.text;

	if (has_article(variant->piece_name[side])) {
		at = pdn_spell_string(at, variant->piece_name[side]);
	} else {
		at = pdn_spell_string(pdn_spell_string(at, article_for(variant, side)), " ");
		at = pdn_spell_string(at, pdn_piece_word(variant, side));
	}
	*at = '\0';
	return phrase;
}

void pdn_put_side_and_piece(struct pdn_buffer *out, const struct pdn_variant *variant,
			    unsigned side)
{
	pdn_put_string(out, variant->side_name[side]);
	if (variant->piece_name[side][0] != '\0' && !has_article(variant->side_name[side]))
		pdn_putf(out, " (%s)", pdn_a_piece(variant, side).text);
}

void pdn_put_piece_count(struct pdn_buffer *out, const struct pdn_variant *variant, unsigned side,
			 unsigned count)
{
	const char *const name = variant->side_name[side];

	if (count < 10)
		pdn_put_text(out, pdn_choice_text("no|one|two|three|four|five|six|seven|eight|nine",
						  count));
	else
		pdn_put_number(out, count);
	if (has_article(name))
		pdn_putf(out, " %s", after_article(name));
	else
		pdn_putf(out, " of %s's pieces", name);
}

void pdn_put_figure_name(struct pdn_buffer *out, const struct pdn_variant *variant,
			 struct pdn_figure figure)
{
	const char *const side = variant->side_name[figure.side];

	pdn_put_string(out, side);
	if (figure.kind != pdn_figure_of(variant, figure.side, PDN_MAN).kind)
		pdn_putf(out, " %s", figure.kind->name);
	else if (!has_article(side))
		pdn_putf(out, " %s", pdn_piece_word(variant, figure.side));
}
