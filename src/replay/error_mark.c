#include "replay/error_mark.h"

#include "base/utf8.h"

enum { VALUE_SHOWN = 400 };

/* After such an error, moves that could not be read are comments. */
static bool is_about_reading(enum pdn_code code)
{
	return code == PDN_SYNTAX || code == PDN_UNKNOWN_VARIANT;
}

void pdn_report_error_mark(struct pdn_game *game, struct pdn_arena *arena)
{
	const struct pdn_tag *const tag = pdn_game_tag(game, PDN_TAG_ERROR);

	if (tag == NULL)
		return;

	struct pdn_text message = tag->value;
	enum pdn_code code = pdn_code_named(pdn_text_cut(&message, ':'));

	if (code == PDN_CODES) {
		code = PDN_SYNTAX;
		message = tag->value;
	}
	game->hides_moves |= is_about_reading(code);
	pdn_diagnose(&game->diagnostics, arena, PDN_ERROR, code, tag->place,
		     "before it was rewritten: %.*s; mend that, then remove the %s tag",
		     PDN_SHOW(pdn_text_clip(pdn_text_trim(message), VALUE_SHOWN)),
		     pdn_tag_name(PDN_TAG_ERROR));
}

static bool is_about_claim(enum pdn_code code)
{
	return code == PDN_WRONG_SIDE || code == PDN_WRONG_TAKES;
}

struct pdn_replay *pdn_without_claims(struct pdn_referee *referee, struct pdn_replay *replay)
{
	const struct pdn_diagnostic *item =
		!pdn_is_invalid(replay) ? NULL : replay->diagnostics.first;

	while (item != NULL && !is_about_claim(item->code))
		item = item->next;

	struct pdn_replay *const copy =
		item != NULL ? pdn_arena_alloc(pdn_referee_arena(referee), sizeof *copy) : NULL;

	if (copy == NULL)
		return replay;
	*copy = *replay;
	copy->steps = NULL;
	copy->forgives_claims = true;
	pdn_replay(referee, copy);
	return copy->steps != NULL ? copy : replay;
}

static bool has_error(const struct pdn_replay *replay, bool keeps_variations)
{
	for (const struct pdn_diagnostic *item = replay->diagnostics.first; item != NULL;
	     item = item->next)
		if (item->severity == PDN_ERROR && (keeps_variations || !item->in_variation))
			return true;
	return false;
}

/* Among other games, or alone, an untagged game may be taken for another variant. */
static bool passes_as_another(struct pdn_referee *referee, const struct pdn_replay *replay,
			      bool keeps_variations)
{
	const struct pdn_catalogue *const catalogue = pdn_referee_catalogue(referee);
	struct pdn_replay other = {.game = replay->game, .forgives_claims = true};

	if (replay->origin != PDN_DETECTED && replay->origin != PDN_GUESSED)
		return false;
	for (size_t i = 0; i < catalogue->detectable_count; i++) {
		other.variant = catalogue->detectable[i];
		if (pdn_try(referee, &other, other.variant, UINT32_MAX).failed)
			continue;
		pdn_replay(referee, &other);
		if (!has_error(&other, keeps_variations))
			return true;
	}
	return false;
}

/*
 * Rewriting always hides an error of reading, a false claim, and an unknown GameType that gives way
 * to the variant of XML. It hides any other error if that is in a variation which is dropped, or if
 * the game could then be detected as a variant that it is valid in.
 */
static const struct pdn_diagnostic *find_hidden_error(struct pdn_referee *referee,
						      const struct pdn_replay *replay,
						      bool keeps_variations)
{
	const struct pdn_diagnostic *first = NULL;

	for (const struct pdn_diagnostic *item = replay->diagnostics.first; item != NULL;
	     item = item->next) {
		if (item->severity != PDN_ERROR)
			continue;
		if (is_about_reading(item->code) || is_about_claim(item->code) ||
		    (item->code == PDN_UNKNOWN_GAME_TYPE && replay->origin == PDN_STATED))
			return item;
		if (first == NULL)
			first = item;
	}
	return !has_error(replay, keeps_variations) ||
			       passes_as_another(referee, replay, keeps_variations)
		       ? first
		       : NULL;
}

bool pdn_put_error_mark(struct pdn_buffer *out, struct pdn_referee *referee,
			const struct pdn_replay *replay, bool keeps_variations)
{
	if (!pdn_is_invalid(replay) || pdn_game_tag(replay->game, PDN_TAG_ERROR) != NULL)
		return false;

	const struct pdn_diagnostic *const error =
		find_hidden_error(referee, replay, keeps_variations);

	if (error == NULL)
		return false;
	pdn_putf(out, "%s: ", pdn_code_name(error->code));
	if (error->code != PDN_SYNTAX && replay->origin == PDN_DETECTED)
		pdn_putf(out, "as %s, ", replay->variant->name);
	if (error->move != NULL) {
		pdn_put_string(out, error->in_variation ? "variation " : "");
		pdn_put_printable(out, pdn_text_of(error->move), "");
		pdn_put_string(out, ": ");
	}
	pdn_put_printable(out, pdn_text_of(error->message), "");
	return true;
}
