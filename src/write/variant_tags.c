/*
 * Rewrites the tags GameType, Variant and PdnkitGuess. The tags of a record may be absent, wrong or
 * overruled by the user, and a GameType also tells the notation, which the writer may change. Each
 * tag is touched only if the next reader would otherwise get another variant or notation, or if we
 * tidy.
 */
#include "write/export.h"

#include "base/utf8.h"
#include "replay/identify.h"

/* How the tags of one game state its variant. */
struct statement {
	struct pdn_export *exporter;
	const struct pdn_variant *variant;
	bool overrules;	 /* the tags were not what decided the variant */
	bool respells;	 /* the moves are written in another notation than their own */
	bool keeps_name; /* the Variant tag is an unknown one, and the user has not overruled it */
	bool spellable;	 /* a GameType can tell the notation */
	struct pdn_text tail;		 /* what follows the number in such a GameType */
	const struct pdn_variant *typed; /* what the two tags name, as they now stand */
	const struct pdn_variant *named;
};

static void set_type(struct statement *statement, const struct pdn_variant *typed)
{
	struct pdn_buffer text = {0};

	pdn_put_number(&text, typed->game_type[0]);
	pdn_put_text(&text, statement->tail);
	pdn_export_set(statement->exporter, PDN_TAG_GAME_TYPE,
		       pdn_arena_keep(statement->exporter->arena, &text));
	statement->typed = typed;
}

static void remove_type(struct statement *statement)
{
	/* The GameType is then all that names the variant. */
	if (statement->keeps_name && pdn_variant_same(statement->typed, statement->variant))
		return;
	pdn_tag_list_remove(&statement->exporter->tags, pdn_tag_key_of(PDN_TAG_GAME_TYPE));
	statement->typed = NULL;
}

/* Whether some GameType means exactly this variant, in this notation. */
static bool has_own_type(const struct statement *statement)
{
	const struct pdn_variant *const variant = statement->variant;

	return statement->spellable && variant->game_type_count > 0 &&
	       pdn_variant_same(pdn_catalogue_find_type(statement->exporter->options->catalogue,
							variant->game_type[0]),
				variant);
}

/* Whether a GameType that names only a relative of the variant gives way to the variant's own. */
static bool replaces_relative(const struct statement *statement)
{
	if (pdn_variant_same(statement->typed, statement->variant) || !has_own_type(statement))
		return false;
	return statement->exporter->options->tidy ||
	       (statement->overrules && !pdn_variant_same(statement->named, statement->variant));
}

/*
 * A GameType must not mislead the next reader, and is otherwise touched as little as can be. The
 * first case that fits decides:
 *
 * 1. There is none. The variant's own is added if the Variant tag does not name the variant, if we
 *    tidy, or if the notation changes and the next reader needs the GameType to know it.
 * 2. It is unknown, or contradicts the variant. It becomes the variant's own, or goes if there is
 *    none; but it stays if the tags decided the variant and we neither tidy nor respell.
 * 3. It agrees, but no GameType can tell the notation. It goes if we tidy or set a notation.
 * 4. It names only a relative of the variant. It becomes the variant's own if we tidy, as other
 *    programs ignore the Variant tag; or if the user or the XML gave a variant that neither names.
 * 5. It is right. It is spelled anew if the notation changes, or if we tidy and it is malformed.
 */
static void restate_type(struct statement *statement)
{
	const struct pdn_write_options *const options = statement->exporter->options;
	const struct pdn_replay *const replay = statement->exporter->replay;
	const struct pdn_variant *const typed = statement->typed;

	if (replay->game->tag_index[PDN_TAG_GAME_TYPE] == 0) {
		if (has_own_type(statement) &&
		    (!pdn_variant_same(statement->named, statement->variant) || options->tidy ||
		     (statement->respells && pdn_has_forms(replay->form))))
			set_type(statement, statement->variant);
	} else if (typed == NULL || !pdn_variant_agrees(statement->variant, typed)) {
		if (replay->origin == PDN_TAGGED && !options->tidy && !statement->respells)
			return;
		if (has_own_type(statement))
			set_type(statement, statement->variant);
		else
			remove_type(statement);
	} else if (!statement->spellable || typed->game_type_count == 0) {
		if (options->sets_notation || options->tidy)
			remove_type(statement);
	} else if (replaces_relative(statement)) {
		set_type(statement, statement->variant);
	} else if (statement->respells ||
		   (options->tidy &&
		    pdn_diagnostics_have(&replay->diagnostics, PDN_BAD_GAME_TYPE))) {
		set_type(statement, typed);
	}
}

/*
 * The Variant tag is set only if neither tag names the variant, or if it contradicts a variant that
 * the user or the XML gave. A value that was not overruled is kept as a comment after the moves.
 */
static void restate_name(const struct statement *statement)
{
	struct pdn_export *const exporter = statement->exporter;
	const struct pdn_variant *const variant = statement->variant;
	const struct pdn_text old = pdn_game_value(exporter->replay->game, PDN_TAG_VARIANT);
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
		pdn_export_add_trailing_comment(exporter, pdn_arena_keep(exporter->arena, &text));
	}

	const struct pdn_text title = pdn_text_of(variant->title);

	pdn_export_set(
		exporter, PDN_TAG_VARIANT,
		pdn_variant_same(pdn_catalogue_find(exporter->options->catalogue, title), variant)
			? title
			: pdn_text_of(variant->name));
}

static void restate(struct pdn_export *exporter)
{
	const struct pdn_catalogue *const catalogue = exporter->options->catalogue;
	const struct pdn_replay *const replay = exporter->replay;
	const struct pdn_game *const game = replay->game;
	struct pdn_buffer tail = {0};
	struct statement statement = {.exporter = exporter,
				      .variant = replay->variant,
				      .overrules = replay->origin == PDN_NAMED ||
						   replay->origin == PDN_STATED,
				      .respells = exporter->notation != replay->form->notation};

	if (game->tag_index[PDN_TAG_GAME_TYPE] != 0)
		statement.typed = pdn_variant_of_type(
			catalogue, pdn_game_value(game, PDN_TAG_GAME_TYPE), &statement.tail);
	if (game->tag_index[PDN_TAG_VARIANT] != 0)
		statement.named =
			pdn_catalogue_find(catalogue, pdn_game_value(game, PDN_TAG_VARIANT));
	statement.keeps_name = replay->origin != PDN_NAMED && statement.named == NULL &&
			       !pdn_is_unknown(pdn_game_value(game, PDN_TAG_VARIANT));
	statement.spellable = pdn_put_game_type_tail(&tail, replay->form, exporter->notation);
	statement.tail = pdn_arena_keep(exporter->arena, &tail);
	restate_type(&statement);
	restate_name(&statement);
}

/* A variant that XML states counts as a tag, even if it is not a known one. */
static void keep_statement(struct pdn_export *exporter)
{
	const struct pdn_replay *const replay = exporter->replay;
	const struct pdn_game *const game = replay->game;
	const struct pdn_tag *const tag = pdn_export_find(exporter, PDN_TAG_VARIANT);

	if (game->variant.length > 0 && (!game->variant_detected || exporter->variant_in_doubt) &&
	    replay->origin != PDN_NAMED &&
	    (tag == NULL || pdn_is_unknown(pdn_text_trim(tag->value))) &&
	    pdn_catalogue_find(exporter->options->catalogue, game->variant) == NULL)
		pdn_export_set(exporter, PDN_TAG_VARIANT, game->variant);
}

bool pdn_variant_in_doubt(const struct pdn_replay *replay, const struct pdn_catalogue *catalogue)
{
	return replay->origin == PDN_GUESSED ||
	       (replay->origin == PDN_DETECTED &&
		(pdn_is_invalid(replay) || replay->as_typed ||
		 pdn_names_unknown_variant(replay->game, catalogue)));
}

void pdn_restate_variant(struct pdn_export *exporter)
{
	const struct pdn_write_options *const options = exporter->options;
	const struct pdn_replay *const replay = exporter->replay;

	if (exporter->variant_in_doubt)
		pdn_export_set(exporter, PDN_TAG_GUESS, pdn_text_of(replay->variant->name));
	else if (replay->game->tag_index[PDN_TAG_GUESS] != 0)
		pdn_tag_list_remove(&exporter->tags, pdn_tag_key_of(PDN_TAG_GUESS));
	if (replay->form != NULL && !exporter->variant_in_doubt &&
	    (replay->origin != PDN_TAGGED || options->tidy || options->sets_notation))
		restate(exporter);
	keep_statement(exporter);
}
