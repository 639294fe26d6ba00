#include "analysis/edit_verdict.h"

#include "replay/detect.h"
#include "replay/identify.h"

bool pdn_bears_on_verdict(enum pdn_tag_id tag_id)
{
	return (tag_id >= PDN_TAG_RESULT && tag_id <= PDN_TAG_RESULT_FORMAT) ||
	       pdn_is_own_tag(tag_id);
}

static bool is_at_tag(const struct pdn_diagnostic *item, const struct pdn_tag *tag)
{
	return tag != NULL && item->place.line == tag->place.line &&
	       item->place.column == tag->place.column;
}

/* Whether pdn_identify made it, and so will again if it still holds. */
static bool is_from_tags(const struct pdn_diagnostic *item, const struct pdn_game *game)
{
	return item->code == PDN_UNKNOWN_GAME_TYPE || item->code == PDN_BAD_GAME_TYPE ||
	       item->code == PDN_UNKNOWN_VARIANT || item->code == PDN_VARIANT_CONFLICT ||
	       item->code == PDN_LUDII_OPTIONS ||
	       (item->severity == PDN_ERROR &&
		is_at_tag(item, pdn_game_tag(game, PDN_TAG_ERROR))) ||
	       (item->severity == PDN_WARNING &&
		is_at_tag(item, pdn_game_tag(game, PDN_TAG_DOUBT)));
}

void pdn_judge_edited(struct pdn_replay *replay, const struct pdn_replay *original,
		      struct pdn_referee *referee)
{
	struct pdn_game *const game = replay->game;

	game->diagnostics = (struct pdn_diagnostics){0};
	for (const struct pdn_diagnostic *item = original->game->diagnostics.first; item != NULL;
	     item = item->next)
		if (!is_from_tags(item, original->game))
			pdn_diagnose(&game->diagnostics, pdn_referee_arena(referee), item->severity,
				     item->code, item->place, "%s", item->message);

	struct pdn_replay *const fresh = pdn_identify(referee, game);
	struct pdn_detector detector = {0};

	if (fresh == NULL)
		return;
	fresh->number = original->number;
	fresh->wanted = true;
	fresh->other_layout = original->other_layout;
	fresh->as_typed = original->as_typed;
	if (fresh->origin == PDN_UNTAGGED && original->origin >= PDN_DETECTED &&
	    original->game->tag_index[PDN_TAG_GUESS] == 0) {
		/* Its neighbours had a say in that, and are not at hand. */
		fresh->variant = original->variant;
		fresh->origin = original->origin;
	} else if (fresh->origin == PDN_UNTAGGED) {
		pdn_detect(&detector, referee, fresh, false);
	}
	if (!fresh->done)
		pdn_replay(referee, fresh);
	if (fresh->done)
		*replay = *fresh;
}
