/* Makes games for the library's callers: from moves, or from another game with one tag changed. */
#include "api/position.h"

#include "base/bounds.h"
#include "base/utf8.h"
#include "edit/edit.h"
#include "replay/draft.h"

#include <errno.h>

/* Half of what a game may take, so that it can be read again with all its tags. */
enum { TEXT_MAX = PDN_GAME_BYTES_MAX / 2, NUMBER_BYTES = 8 };

/* Adds the string's length to the total. */
static bool check_text(const char *string, size_t *total, struct pdn_error *error)
{
	const struct pdn_text text = pdn_text_of(string);

	*total += text.length + NUMBER_BYTES;
	if (*total > TEXT_MAX)
		return pdn_fail_as(error, PDN_OVER_LIMIT, "there is too much text for one game");
	return pdn_utf8_prefix(text) == text.length || pdn_fail(error, "the text is not UTF-8");
}

/* Takes a replay that may be null, and gives the scratch back. */
static int hand_over(struct pdn_api_context *context, struct pdn_api_scratch *scratch,
		     const char *file, const struct pdn_replay *replay, struct pdn_error *error,
		     pdnkit_game **made, char **text)
{
	*made = replay != NULL && !scratch->arena.failed && !pdn_failed(error)
			? pdn_api_game_new(context, file, replay)
			: NULL;
	pdn_api_scratch_give_back(context, scratch, error);
	if (*made == NULL)
		pdn_fail_errno(error, ENOMEM);

	const int status = pdn_api_answer(&(struct pdn_buffer){0}, error, text, NULL);

	if (status != PDNKIT_OK) {
		pdnkit_game_free(*made);
		*made = NULL;
	}
	return status;
}

static void add_item(struct pdn_draft *draft, struct pdn_text item)
{
	if (item.length >= 2 && item.at[0] == '{' && item.at[item.length - 1] == '}')
		pdn_draft_add(draft, PDN_NODE_COMMENT,
			      (struct pdn_text){item.at + 1, item.length - 2});
	else
		pdn_draft_add(draft, PDN_NODE_MOVE, item);
}

/* The game is replayed twice, since only the first replay tells its result. */
static struct pdn_replay *play_moves(const pdnkit_position *start, const char *const *moves,
				     size_t count, struct pdn_referee *referee,
				     struct pdn_error *error)
{
	const struct pdn_variant *const form = start->context->variant;
	struct pdn_draft draft = pdn_draft_new(form, referee);
	size_t total = 0;

	if (!pdn_position_equal(&start->state.position, &form->start[0].position))
		pdn_draft_set_fen(&draft, &start->state.position);
	for (size_t i = 0; i < count && check_text(moves[i], &total, error); i++)
		add_item(&draft, pdn_text_trim(pdn_text_of(moves[i])));

	const struct pdn_replay *const first = pdn_draft_replay(&draft);

	if (first != NULL && pdn_is_finished(first->outcome))
		pdn_draft_set_result(&draft, first->outcome);
	return pdn_draft_finish(&draft);
}

int pdnkit_game_new(const pdnkit_position *start, const char *const *moves, size_t count,
		    pdnkit_game **made, char **text)
{
	struct pdn_error error = {0};
	struct pdn_api_context *const context =
		pdn_api_is_made(start, &error) ? start->context : NULL;
	struct pdn_api_scratch *const scratch =
		context != NULL ? pdn_api_scratch_take(context, &error) : NULL;

	return hand_over(context, scratch, "-",
			 scratch != NULL ? play_moves(start, moves, count, scratch->referee, &error)
					 : NULL,
			 &error, made, text);
}

int pdnkit_game_with_tag(const pdnkit_game *game, const char *name, const char *value,
			 pdnkit_game **made, char **text)
{
	struct pdn_error error = {0};
	struct pdn_api_scratch *const scratch = pdn_api_scratch_take(game->context, &error);
	struct pdn_edit edit = {0};
	struct pdn_edit_scratch room = {0};
	struct pdn_buffer argument = {0};
	struct pdn_subject subject = {.file = game->file};
	struct pdn_edited edited = {0};
	struct pdn_replay old;
	size_t total = 0;

	if (scratch != NULL && pdn_api_is_whole(game, &error) && check_text(name, &total, &error) &&
	    (value == NULL || check_text(value, &total, &error)) &&
	    pdn_edit_of_tag(&edit, name, value, &argument, &error)) {
		old = pdn_api_replay_in(game, &scratch->arena);
		edited = pdn_edit_game(&old, &edit, 1, &subject, scratch->referee, &room);
	}
	if (edited.failure != NULL)
		pdn_fail(&error, "%s", edited.failure);

	const int status =
		hand_over(game->context, scratch, game->file, edited.replay, &error, made, text);

	pdn_edit_free(&edit);
	pdn_edit_scratch_free(&room);
	pdn_buffer_free(&argument);
	pdn_buffer_free(&subject.scratch);
	return status;
}
