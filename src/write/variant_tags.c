/* Keeps the GameType, Variant and FEN tags true of the game as it is written. */
#include "base/utf8.h"
#include "write/export.h"

struct statement {
	struct pdn_edition *edition;
	const struct pdn_variant *variant;
	bool overrules; /* the tags were not what decided the variant */
	bool respells;
	bool keeps_name; /* the Variant tag is an unknown one, and the user has not overruled it */
	bool spellable;	 /* a GameType can tell the notation */
	struct pdn_text tail;
	const struct pdn_variant *typed; /* what the two tags name, as they now stand */
	const struct pdn_variant *named;
};

static void set_type(struct statement *statement, const struct pdn_variant *typed)
{
	struct pdn_buffer text = {0};

	pdn_put_number(&text, typed->game_type[0]);
	pdn_put_text(&text, statement->tail);
	pdn_edition_set(statement->edition, PDN_TAG_GAME_TYPE,
			pdn_edition_keep(statement->edition, &text));
	statement->typed = typed;
}

static void remove_type(struct statement *statement)
{
	/* The GameType is then all that names the variant. */
	if (statement->keeps_name && pdn_variant_same(statement->typed, statement->variant))
		return;
	pdn_edition_remove(statement->edition, PDN_TAG_GAME_TYPE);
	statement->typed = NULL;
}

static bool has_own_type(const struct statement *statement)
{
	const struct pdn_variant *const variant = statement->variant;

	return statement->spellable && variant->game_type_count > 0 &&
	       pdn_variant_same(pdn_catalogue_find_type(statement->edition->style->catalogue,
							variant->game_type[0]),
				variant);
}

static void restate_type(struct statement *statement)
{
	const struct pdn_style *const style = statement->edition->style;
	const struct pdn_replay *const replay = statement->edition->replay;
	const struct pdn_variant *const typed = statement->typed;

	if (replay->game->known[PDN_TAG_GAME_TYPE] == 0) {
		if (has_own_type(statement) &&
		    (!pdn_variant_same(statement->named, statement->variant) || style->tidy ||
		     (statement->respells && replay->form->family->reform != NULL)))
			set_type(statement, statement->variant);
	} else if (typed == NULL || !pdn_variant_agrees(statement->variant, typed)) {
		if (replay->origin == PDN_TAGGED && !style->tidy && !statement->respells)
			return;
		if (has_own_type(statement))
			set_type(statement, statement->variant);
		else
			remove_type(statement);
	} else if (!statement->spellable || typed->game_type_count == 0) {
		if (style->sets_notation || style->tidy)
			remove_type(statement);
	} else if (statement->overrules && !pdn_variant_same(typed, statement->variant) &&
		   !pdn_variant_same(statement->named, statement->variant) &&
		   has_own_type(statement)) {
		set_type(statement, statement->variant);
	} else if (statement->respells ||
		   (style->tidy && pdn_diagnostics_have(&replay->diagnostics, PDN_BAD_GAME_TYPE))) {
		set_type(statement, typed);
	}
}

static void restate_name(const struct statement *statement)
{
	struct pdn_edition *const edition = statement->edition;
	const struct pdn_variant *const variant = statement->variant;
	const struct pdn_text old = pdn_game_value(edition->replay->game, PDN_TAG_VARIANT);
	const bool is_false =
		!pdn_is_unknown(old) &&
		(statement->named == NULL || !pdn_variant_agrees(variant, statement->named));

	if (pdn_variant_same(statement->named, variant) || pdn_text_is(old, variant->name) ||
	    (pdn_variant_same(statement->typed, variant) &&
	     (statement->keeps_name || !is_false || !statement->overrules)))
		return;
	if ((!statement->overrules || statement->keeps_name) && !pdn_is_unknown(old)) {
		struct pdn_buffer text = {0};

		pdn_put_string(&text, "Variant: ");
		pdn_put_printable(&text, old, "");
		pdn_edition_add_afterword(edition, pdn_edition_keep(edition, &text));
	}

	const struct pdn_text title = pdn_text_of(variant->title);

	pdn_edition_set(
		edition, PDN_TAG_VARIANT,
		pdn_variant_same(pdn_catalogue_find(edition->style->catalogue, title), variant)
			? title
			: pdn_text_of(variant->name));
}

static void restate(struct statement *statement)
{
	struct pdn_edition *const edition = statement->edition;
	const struct pdn_catalogue *const catalogue = edition->style->catalogue;
	const struct pdn_game *const game = edition->replay->game;
	const struct pdn_variant *const form = edition->replay->form;
	struct pdn_buffer tail = {0};

	if (game->known[PDN_TAG_GAME_TYPE] != 0)
		statement->typed = pdn_variant_of_type(
			catalogue, pdn_game_value(game, PDN_TAG_GAME_TYPE), &statement->tail);
	if (game->known[PDN_TAG_VARIANT] != 0)
		statement->named =
			pdn_catalogue_find(catalogue, pdn_game_value(game, PDN_TAG_VARIANT));
	statement->keeps_name = edition->replay->origin != PDN_NAMED && statement->named == NULL &&
				!pdn_is_unknown(pdn_game_value(game, PDN_TAG_VARIANT));
	statement->spellable = form->family->spell_form != NULL &&
			       form->family->spell_form(form, edition->notation, &tail);
	statement->tail = pdn_edition_keep(edition, &tail);
	restate_type(statement);
	restate_name(statement);
	edition->names_variant = true;
}

/* A variant that XML states counts as a tag, even if it is not a known one. */
static void keep_statement(struct pdn_edition *edition)
{
	const struct pdn_replay *const replay = edition->replay;
	const struct pdn_game *const game = replay->game;

	if (game->variant.length > 0 && !game->variant_detected && replay->origin != PDN_NAMED &&
	    pdn_edition_find(edition, PDN_TAG_VARIANT) == NULL &&
	    pdn_catalogue_find(edition->style->catalogue, game->variant) == NULL)
		pdn_edition_set(edition, PDN_TAG_VARIANT, game->variant);
}

static bool names_unknown_variant(const struct pdn_game *game,
				  const struct pdn_catalogue *catalogue)
{
	const struct pdn_text tag = pdn_game_value(game, PDN_TAG_VARIANT);
	const struct pdn_text name = pdn_is_unknown(tag) ? game->variant : tag;

	return !pdn_is_unknown(name) && pdn_catalogue_find(catalogue, name) == NULL;
}

bool pdn_variant_in_doubt(const struct pdn_replay *replay, const struct pdn_catalogue *catalogue)
{
	return replay->origin == PDN_GUESSED ||
	       (replay->origin == PDN_DETECTED &&
		(!pdn_is_valid(replay) || names_unknown_variant(replay->game, catalogue)));
}

void pdn_restate_variant(struct pdn_edition *edition)
{
	const struct pdn_style *const style = edition->style;
	const struct pdn_replay *const replay = edition->replay;
	const struct pdn_tag *const fen = pdn_game_tag(replay->game, PDN_TAG_FEN);

	if (replay->form != NULL && !edition->variant_in_doubt) {
		struct statement statement = {
			edition, replay->variant,
			.overrules = replay->origin == PDN_NAMED || replay->origin == PDN_STATED,
			.respells = edition->notation != replay->form->notation};

		if (statement.overrules || statement.respells ||
		    (replay->origin == PDN_TAGGED && (style->tidy || style->sets_notation)) ||
		    (replay->origin == PDN_DETECTED && (style->tidy || style->names_variant)))
			restate(&statement);
	}
	keep_statement(edition);
	if (fen != NULL && (style->sets_notation || style->tidy))
		pdn_edition_set(edition, PDN_TAG_FEN, pdn_edition_fen(edition, fen->value));
}
