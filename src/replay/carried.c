/* Writes and reads the tags PdnkitError and PdnkitDoubt, which carried.h explains. */
#include "replay/carried.h"

#include "base/utf8.h"

enum { VALUE_SHOWN = 400 };

static const struct {
	enum pdn_doubt doubt;
	enum pdn_code code;
	const char *message;
} known_doubts[] = {
	{PDN_HAS_UNCHECKED_MOVES, PDN_UNCHECKED_MOVES,
	 "the record had moves that were not checked"},
	{PDN_MAY_BE_CUT, PDN_MISSING_TERMINATOR, "the record may have been cut short"},
};

unsigned pdn_carried_doubts(const struct pdn_game *game)
{
	unsigned doubts = 0;

	/* Any other code, as a later version may write, errs on the side of caution. */
	for (struct pdn_text rest = pdn_game_value(game, PDN_TAG_DOUBT); rest.length > 0;) {
		struct pdn_text part = pdn_text_trim(pdn_text_cut(&rest, ';'));

		doubts |= pdn_code_named(pdn_text_cut(&part, ':')) == PDN_MISSING_TERMINATOR
				  ? PDN_MAY_BE_CUT
				  : PDN_HAS_UNCHECKED_MOVES;
	}
	return doubts;
}

void pdn_put_doubts(struct pdn_buffer *out, unsigned doubts)
{
	for (size_t i = 0; i < PDN_COUNT(known_doubts); i++)
		if (doubts & known_doubts[i].doubt)
			pdn_putf(out, "%s%s: %s", out->length > 0 ? "; " : "",
				 pdn_code_name(known_doubts[i].code), known_doubts[i].message);
}

void pdn_report_carried_doubts(struct pdn_game *game, struct pdn_arena *arena)
{
	const struct pdn_tag *const tag = pdn_game_tag(game, PDN_TAG_DOUBT);
	const unsigned doubts = pdn_carried_doubts(game);

	for (size_t i = 0; i < PDN_COUNT(known_doubts); i++)
		if (doubts & known_doubts[i].doubt)
			pdn_diagnose(
				&game->diagnostics, arena, PDN_WARNING, known_doubts[i].code,
				tag->place,
				"before it was rewritten, %s; settle that, then remove the %s tag",
				known_doubts[i].message, pdn_tag_name(PDN_TAG_DOUBT));
}

/* After such an error, moves that could not be read are comments. */
static bool is_about_reading(enum pdn_code code)
{
	return code == PDN_SYNTAX || code == PDN_UNKNOWN_VARIANT;
}

/* PDN cannot repeat a false claim, so the message gives the ply at which to stop again. */
static void flag_claim(struct pdn_game *game, struct pdn_text message)
{
	uint64_t ply;

	if (!pdn_text_is(pdn_text_word(&message), "ply") ||
	    !pdn_text_number(pdn_text_trim(pdn_text_cut(&message, ',')), UINT32_MAX, &ply))
		return;
	for (uint32_t i = 0; i < game->node_count && ply > 0; i = pdn_node_after(game, i))
		if (game->nodes[i].kind == PDN_NODE_MOVE && --ply == 0)
			game->nodes[i].flags |= PDN_HAD_FALSE_CLAIM;
}

void pdn_report_carried_error(struct pdn_game *game, struct pdn_arena *arena)
{
	const struct pdn_tag *const tag = pdn_game_tag(game, PDN_TAG_ERROR);
	struct pdn_text message = tag->value;
	enum pdn_code code = pdn_code_named(pdn_text_cut(&message, ':'));

	if (code == PDN_CODES) {
		code = PDN_SYNTAX;
		message = tag->value;
	}
	game->hides_moves |= is_about_reading(code);
	if (pdn_is_about_claim(code))
		flag_claim(game, message);
	pdn_diagnose(&game->diagnostics, arena, PDN_ERROR, code, tag->place,
		     "before it was rewritten: %.*s; mend that, then remove the %s tag",
		     PDN_SHOW(pdn_text_clip(pdn_text_trim(message), VALUE_SHOWN)),
		     pdn_tag_name(PDN_TAG_ERROR));
}

/*
 * Rewriting hides an error of reading, a false claim, and an unknown GameType that gives way to the
 * variant of XML. An error in a variation that the user strips is not hidden, but gone.
 */
static const struct pdn_diagnostic *find_hidden_error(const struct pdn_replay *replay,
						      bool keeps_variations)
{
	for (const struct pdn_diagnostic *item = replay->diagnostics.first; item != NULL;
	     item = item->next)
		if (item->severity == PDN_ERROR && (keeps_variations || !item->in_variation) &&
		    (is_about_reading(item->code) || pdn_is_about_claim(item->code) ||
		     (item->code == PDN_UNKNOWN_GAME_TYPE && replay->origin == PDN_STATED)))
			return item;
	return NULL;
}

bool pdn_put_hidden_error(struct pdn_buffer *out, const struct pdn_replay *replay,
			  bool keeps_variations)
{
	const struct pdn_tag *const old = pdn_game_tag(replay->game, PDN_TAG_ERROR);
	const struct pdn_diagnostic *claim = replay->diagnostics.first;

	if (!pdn_is_invalid(replay))
		return false;
	/* A claim that stopped the main line comes first, even before what the tag says already. */
	while (claim != NULL &&
	       (!pdn_is_about_claim(claim->code) || claim->in_variation || claim->ply == 0))
		claim = claim->next;
	if (claim == NULL && old != NULL)
		return false;

	const struct pdn_diagnostic *const error =
		claim != NULL ? claim : find_hidden_error(replay, keeps_variations);

	if (error == NULL)
		return false;
	pdn_putf(out, "%s: ", pdn_code_name(error->code));
	if (claim != NULL)
		pdn_putf(out, "ply %u, ", claim->ply);
	if (error->move != NULL) {
		pdn_put_string(out, error->in_variation ? "variation " : "");
		pdn_put_printable(out, pdn_text_of(error->move), "");
		pdn_put_string(out, ": ");
	}
	pdn_put_printable(out, pdn_text_of(error->message), "");
	if (old != NULL)
		pdn_putf(out, "; %.*s", PDN_SHOW(old->value));
	return true;
}
