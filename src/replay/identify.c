/*
 * Weighs all that can name a game's variant. The user's choice comes first, then the variant
 * attribute of XML, then the tags Variant and GameType, and last a guess that an earlier run wrote
 * down. Sources that contradict each other get a warning. A game with none is left to detect.c.
 */
#include "replay/identify.h"

#include "read/ludii/ludii.h"
#include "replay/carried.h"
#include "replay/driver.h"
#include "replay/run.h"

enum { VALUE_SHOWN = 40, NEAR_NAMES_MAX = 200, GAME_TYPE_MAX = 999999 };

const struct pdn_variant *pdn_variant_of_type(const struct pdn_catalogue *catalogue,
					      struct pdn_text value, struct pdn_text *tail)
{
	const struct pdn_text head = pdn_text_trim(pdn_text_cut(&value, ','));
	uint64_t number;

	*tail = pdn_text_trim(value);
	return pdn_text_number(head, GAME_TYPE_MAX, &number)
		       ? pdn_catalogue_find_type(catalogue, number)
		       : pdn_catalogue_find(catalogue, head);
}

bool pdn_variant_agrees(const struct pdn_variant *variant, const struct pdn_variant *general)
{
	return pdn_variant_same(variant, general) ||
	       (pdn_variant_descends(variant, general) && variant->first == general->first &&
		variant->notation == general->notation &&
		memcmp(variant->board.grid, general->board.grid, sizeof variant->board.grid) == 0 &&
		memcmp(variant->board.point, general->board.point, sizeof variant->board.point) ==
			0);
}

static void report_unknown_variant(const struct pdn_referee *referee, struct pdn_game *game,
				   struct pdn_text name, struct pdn_place place)
{
	char bytes[NEAR_NAMES_MAX];
	struct pdn_buffer near = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put_near_names(&near, referee->catalogue, name);
	pdn_diagnose(&game->diagnostics, referee->arena, PDN_WARNING, PDN_UNKNOWN_VARIANT, place,
		     "unknown variant '%.*s'; %s%s%s", PDN_SHOW(pdn_text_clip(name, VALUE_SHOWN)),
		     near.length > 0 ? "did you mean " : "", pdn_buffer_string(&near),
		     near.length > 0 ? "?" : "a rule file in PDNKIT_RULES can define it");
}

static const struct pdn_variant *read_variant_tag(const struct pdn_referee *referee,
						  struct pdn_game *game, enum pdn_tag_id tag_id)
{
	const struct pdn_text name = pdn_game_value(game, tag_id);

	if (pdn_is_unknown(name))
		return NULL;

	const struct pdn_variant *const variant = pdn_catalogue_find(referee->catalogue, name);

	if (variant == NULL)
		report_unknown_variant(referee, game, name, pdn_game_tag(game, tag_id)->place);
	return variant;
}

/*
 * The GameType decides if there is no Variant tag, or if it names a more exact form of that
 * variant. Otherwise the Variant tag counts, with a warning if the two conflict. Returns false for
 * a GameType that is the number of some other game.
 */
static bool weigh_game_type(const struct pdn_referee *referee, struct pdn_replay *replay,
			    const struct pdn_variant *typed)
{
	struct pdn_game *const game = replay->game;
	const struct pdn_text value =
		pdn_text_clip(pdn_game_value(game, PDN_TAG_GAME_TYPE), VALUE_SHOWN);
	const struct pdn_variant *const named = replay->variant;

	if (pdn_is_unknown(value))
		return true;

	const struct pdn_place place = pdn_game_tag(game, PDN_TAG_GAME_TYPE)->place;
	const bool numbered = pdn_is_digit(value.at[0]);

	if (typed == NULL && named == NULL && numbered) {
		pdn_diagnose(&game->diagnostics, referee->arena, PDN_ERROR, PDN_UNKNOWN_GAME_TYPE,
			     place, "GameType %.*s is no game that pdnkit knows", PDN_SHOW(value));
		return false;
	}
	if (!numbered)
		pdn_diagnose(&game->diagnostics, referee->arena, PDN_WARNING, PDN_BAD_GAME_TYPE,
			     place, "the GameType should be a number, not '%.*s'", PDN_SHOW(value));
	if (typed != NULL && (named == NULL || pdn_variant_descends(typed, named)) &&
	    (named == NULL || named->parent == NULL || pdn_variant_agrees(typed, named)))
		replay->variant = typed;
	else if (numbered && (typed == NULL || !pdn_variant_agrees(named, typed)))
		pdn_diagnose(&game->diagnostics, referee->arena, PDN_WARNING, PDN_VARIANT_CONFLICT,
			     place, "GameType %.*s is not %s; the Variant tag counts",
			     PDN_SHOW(value), named->name);
	return true;
}

/*
 * The variant attribute of XML overrides the tags, unless it only records a detection. What the
 * moves claim holds under that variant, so it is not checked where the writer had a rule file and
 * we lack it, or the other way round.
 */
static void read_statement(const struct pdn_referee *referee, struct pdn_replay *replay)
{
	struct pdn_game *const game = replay->game;
	const struct pdn_variant *const stated =
		pdn_catalogue_find(referee->catalogue, game->variant);

	if (stated == NULL) {
		if (game->tag_index[PDN_TAG_VARIANT] == 0)
			report_unknown_variant(referee, game, game->variant, game->place);
		else if (replay->origin == PDN_TAGGED && replay->variant != NULL &&
			 !game->variant_detected)
			pdn_diagnose(
				&game->diagnostics, referee->arena, PDN_WARNING, PDN_NOT_KEPT,
				game->place,
				"the unknown variant '%.*s' gives way to the tags, and is not kept",
				PDN_SHOW(pdn_text_clip(game->variant, VALUE_SHOWN)));
		replay->forgives_claims = replay->variant == NULL || replay->origin == PDN_GUESSED;
		return;
	}
	if (stated == replay->variant && (game->variant_detected || replay->origin == PDN_TAGGED))
		return;
	if (game->variant_detected && replay->origin != PDN_UNTAGGED) {
		replay->forgives_claims = true;
		return;
	}
	if (replay->origin == PDN_TAGGED && replay->variant != NULL &&
	    !pdn_variant_agrees(stated, replay->variant))
		pdn_diagnose(&game->diagnostics, referee->arena, PDN_WARNING, PDN_VARIANT_CONFLICT,
			     game->place, "the tags say %s; the variant attribute counts",
			     replay->variant->name);
	replay->variant = stated;
	if (game->variant_detected)
		replay->origin = game->variant_guessed ? PDN_GUESSED : PDN_DETECTED;
	else
		replay->origin = PDN_STATED;
}

/*
 * Whether this is Ludii's trial of an unknown game, or was written from one. Detection is futile.
 */
static bool is_of_unknown_game(const struct pdn_game *game)
{
	for (const struct pdn_diagnostic *item = game->diagnostics.first; item != NULL;
	     item = item->next)
		if (item->severity == PDN_ERROR && item->code == PDN_UNKNOWN_VARIANT)
			return true;
	return false;
}

/* A guess may date from a reading without the game's layout, so with one it must still fit. */
static const struct pdn_variant *read_guess(struct pdn_referee *referee, struct pdn_replay *replay)
{
	const struct pdn_variant *const guess =
		read_variant_tag(referee, replay->game, PDN_TAG_GUESS);

	return guess != NULL && replay->game->has_layout &&
			       pdn_try(referee, replay, guess, UINT32_MAX).failed
		       ? NULL
		       : guess;
}

/* A GameType or a known Variant comes before a guess, and the statement of XML before them all. */
static void read_tags(struct pdn_referee *referee, struct pdn_replay *replay,
		      const struct pdn_variant *typed)
{
	struct pdn_game *const game = replay->game;

	if (game->tag_index[PDN_TAG_VARIANT] != 0)
		replay->variant = read_variant_tag(referee, game, PDN_TAG_VARIANT);
	replay->origin = PDN_TAGGED;
	if (weigh_game_type(referee, replay, typed) && replay->variant == NULL &&
	    !is_of_unknown_game(game)) {
		if (game->tag_index[PDN_TAG_GUESS] != 0)
			replay->variant = read_guess(referee, replay);
		replay->origin = replay->variant != NULL ? PDN_GUESSED : PDN_UNTAGGED;
	}
	if (game->variant.length > 0)
		read_statement(referee, replay);
}

const struct pdn_variant *pdn_overruled_variant(const struct pdn_replay *replay,
						const struct pdn_catalogue *catalogue)
{
	const struct pdn_game *const game = replay->game;
	struct pdn_text tail;
	const struct pdn_variant *own =
		pdn_catalogue_find(catalogue, pdn_game_value(game, PDN_TAG_VARIANT));

	if (own == NULL && game->tag_index[PDN_TAG_GAME_TYPE] != 0)
		own = pdn_variant_of_type(catalogue, pdn_game_value(game, PDN_TAG_GAME_TYPE),
					  &tail);
	return replay->origin == PDN_NAMED && own != NULL && !pdn_variant_same(own, replay->variant)
		       ? own
		       : NULL;
}

struct pdn_replay *pdn_identify(struct pdn_referee *referee, struct pdn_game *game)
{
	struct pdn_replay *const replay = pdn_arena_alloc(referee->arena, sizeof *replay);
	const struct pdn_variant *typed = NULL;
	struct pdn_text tail = {"", 0};

	if (replay == NULL)
		return NULL;
	*replay = (struct pdn_replay){.game = game, .variant = referee->named, .origin = PDN_NAMED};
	if (game->tag_index[PDN_TAG_DOUBT] != 0)
		pdn_report_carried_doubts(game, referee->arena);
	if (game->tag_index[PDN_TAG_ERROR] != 0)
		pdn_report_carried_error(game, referee->arena);
	if (game->tag_index[PDN_TAG_GAME_TYPE] != 0)
		typed = pdn_variant_of_type(referee->catalogue,
					    pdn_game_value(game, PDN_TAG_GAME_TYPE), &tail);
	if (referee->named == NULL)
		read_tags(referee, replay, typed);
	if (typed != NULL && replay->variant != NULL && pdn_variant_agrees(replay->variant, typed))
		replay->tail = tail;
	if (game->tag_index[PDN_TAG_OTHER] != 0)
		pdn_ludii_report_options(game, replay->variant, referee->arena);
	return replay;
}
