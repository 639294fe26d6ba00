/*
 * Applies edits to a copy of a game's tags, one after another, and lists each change. A tag such as
 * FEN, GameType or Result decides how the moves are replayed or judged. After a change to one, the
 * game is replayed before a template reads its fields, and at the end, so that the verdict is the
 * one that a reader of the edited game will reach.
 */
#include "edit/edit.h"

#include "record/name.h"
#include "record/tag_list.h"
#include "replay/detect.h"
#include "replay/driver.h"
#include "replay/identify.h"
#include "replay/replay.h"
#include "write/export.h"

/* The most bytes to which an edit may make a value grow. */
enum { VALUE_MAX = 1 << 20 };

/* Whether a tag can change how a game is replayed or judged. */
static bool bears_on_verdict(enum pdn_tag_id tag_id)
{
	return (tag_id >= PDN_TAG_RESULT && tag_id <= PDN_TAG_RESULT_FORMAT) ||
	       pdn_is_own_tag(tag_id);
}

static bool is_at_tag(const struct pdn_diagnostic *item, const struct pdn_tag *tag)
{
	return tag != NULL && item->place.line == tag->place.line &&
	       item->place.column == tag->place.column;
}

/* Whether pdn_identify made the diagnostic, and so will make it again if it still holds. */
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

/*
 * Replays an edited copy of the original's game as a reader of its tags would. What was wrong with
 * the text that it was read from stays wrong. A lack of memory shows in the referee's arena.
 */
static void judge_edited(struct pdn_replay *replay, const struct pdn_replay *original,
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
		/* The variant was detected with the help of the games around this one. */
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

struct editor {
	struct pdn_replay *original;
	struct pdn_replay *replay; /* of game */
	struct pdn_game *game;	   /* a copy, whose tags are those of the list */
	struct pdn_tag_list tags;
	struct pdn_subject *subject;
	struct pdn_referee *referee;
	struct pdn_arena *arena;
	struct pdn_edit_scratch *scratch;
	struct pdn_change *changes, *last_change;
	struct pdn_diagnostics warnings;
	const char *failure;
	uint64_t deleted_tags; /* a bit for each tag_id that was to be deleted */
	bool verdict_is_stale;
	bool is_indexed;
};

static const struct pdn_text absent = {NULL, 0};

static void index_tags(struct editor *editor)
{
	struct pdn_game *const game = editor->game;

	if (editor->is_indexed)
		return;
	editor->is_indexed = true;
	pdn_game_use_tags(game, &editor->tags);
}

static void renew_verdict(struct editor *editor)
{
	if (editor->verdict_is_stale)
		judge_edited(editor->replay, editor->original, editor->referee);
	editor->verdict_is_stale = false;
}

static void note_change(struct editor *editor, const struct pdn_tag *tag, struct pdn_text before,
			struct pdn_text after)
{
	struct pdn_change *const change = pdn_arena_alloc(editor->arena, sizeof *change);

	if (change == NULL)
		return;
	*change = (struct pdn_change){.tag = tag->name, .before = before, .after = after};
	*(editor->changes == NULL ? &editor->changes : &editor->last_change->next) = change;
	editor->last_change = change;
	editor->is_indexed &= before.at != NULL && after.at != NULL;
	editor->verdict_is_stale |= bears_on_verdict(tag->tag_id);
	/* The result behind the moves, or the variant that XML states, would undo the edit. */
	if (tag->tag_id == PDN_TAG_RESULT && !pdn_results_differ(editor->original->game))
		editor->game->terminator.length = 0;
	if (tag->tag_id == PDN_TAG_VARIANT || tag->tag_id == PDN_TAG_GAME_TYPE ||
	    tag->tag_id == PDN_TAG_GUESS)
		editor->game->variant.length = 0;
}

static bool fits_pattern(struct pdn_text name, struct pdn_text pattern)
{
	size_t at = 0;
	size_t after_star = 0;
	size_t covered = 0;

	for (size_t i = 0; i < name.length;) {
		if (at < pattern.length && pattern.at[at] == '*') {
			after_star = ++at;
			covered = i;
		} else if (at < pattern.length &&
			   pdn_lower(pattern.at[at]) == pdn_lower(name.at[i])) {
			at++;
			i++;
		} else if (after_star > 0) {
			at = after_star;
			i = ++covered;
		} else {
			return false;
		}
	}
	while (at < pattern.length && pattern.at[at] == '*')
		at++;
	return at == pattern.length;
}

/* White and Black also stand for a tag such as Red, where that names the side's player. */
static struct pdn_tag_query as_in_game(const struct editor *editor, struct pdn_tag_query query)
{
	if (query.tag_id == PDN_TAG_WHITE || query.tag_id == PDN_TAG_BLACK) {
		const struct pdn_tag *const tag =
			pdn_player_tag(editor->replay, pdn_side_of_tag(NULL, query.tag_id));

		if (tag != NULL)
			query.tag_id = tag->tag_id;
	}
	return query;
}

static bool matches(const struct pdn_tag *tag, struct pdn_tag_query query)
{
	return query.tag_id != PDN_TAG_OTHER ? tag->tag_id == query.tag_id
					     : pdn_text_alike(tag->name, query.name);
}

static struct pdn_tag *find(const struct editor *editor, struct pdn_tag_query query)
{
	for (size_t i = 0; i < editor->tags.count; i++)
		if (matches(&editor->tags.items[i], query))
			return &editor->tags.items[i];
	return NULL;
}

/* No pattern reaches our own tags: only its name can remove one. */
static bool is_meant(const struct pdn_edit *edit, struct pdn_tag_query query,
		     const struct pdn_tag *tag)
{
	if (edit->has_stars)
		return !pdn_is_own_tag(tag->tag_id) && fits_pattern(tag->name, query.name);
	return edit->means_players ? pdn_names_player(tag->tag_id) : matches(tag, query);
}

static void give_value(struct editor *editor, struct pdn_tag *tag, struct pdn_text value)
{
	if (pdn_text_equal(tag->value, value))
		return;
	note_change(editor, tag, tag->value.at != NULL ? tag->value : pdn_text_of(""), value);
	tag->value = value;
}

static struct pdn_text keep_value(struct editor *editor)
{
	const struct pdn_buffer *const value = &editor->scratch->value;

	editor->arena->failed |= value->failed;
	if (value->length > VALUE_MAX)
		editor->failure = "a value would be longer than 1 MiB";
	return pdn_arena_copy(editor->arena, pdn_buffer_text(value));
}

static void add_tag(struct editor *editor, struct pdn_tag_key key, struct pdn_text value,
		    struct pdn_place place)
{
	if (pdn_tag_list_add(&editor->tags, key, value, place))
		note_change(editor, &editor->tags.items[editor->tags.count - 1], absent, value);
}

static void set_tag(struct editor *editor, const struct pdn_edit *edit)
{
	const struct pdn_tag_query query = as_in_game(editor, edit->tag);
	const struct pdn_tag *const first = find(editor, query);

	if (edit->kind == PDN_EDIT_DEFAULT && first != NULL && !pdn_is_unknown(first->value))
		return;
	renew_verdict(editor);
	editor->scratch->value.length = 0;
	pdn_put_template(&editor->scratch->value, &edit->template, editor->subject, NULL);

	const struct pdn_text value = keep_value(editor);

	/* With --set Site={Place}, a game that has no Place keeps its Site. */
	if (value.length == 0 && edit->template.count > 0 &&
	    edit->template.parts[0].kind == PDN_PART_FIELD)
		return;
	if (first == NULL) {
		const struct pdn_tag_key key = {pdn_tag_id_given(query.name, value), query.name};

		add_tag(editor, key, value, editor->game->place);
		return;
	}
	for (struct pdn_tag *tag = editor->tags.items;
	     tag < editor->tags.items + editor->tags.count; tag++)
		if (matches(tag, query) && (edit->kind == PDN_EDIT_SET || tag == first))
			give_value(editor, tag, value);
}

static void delete_tags(struct editor *editor, const struct pdn_edit *edit)
{
	const struct pdn_tag_query query = as_in_game(editor, edit->tag);
	size_t kept = 0;

	for (size_t i = 0; i < editor->tags.count; i++) {
		const struct pdn_tag tag = editor->tags.items[i];

		if (is_meant(edit, query, &tag))
			note_change(editor, &tag, tag.value, absent);
		else
			editor->tags.items[kept++] = tag;
	}
	editor->tags.count = kept;
	if (!edit->has_stars && query.tag_id != PDN_TAG_OTHER)
		editor->deleted_tags |= UINT64_C(1) << query.tag_id;
}

/* A tag that has the new name already gives way only if that loses nothing. */
static bool make_way(struct editor *editor, const struct pdn_tag *moved, struct pdn_tag_query name)
{
	struct pdn_tag *const other = find(editor, name);

	if (other == NULL || other == moved)
		return true;
	if (!pdn_is_unknown(other->value) && !pdn_text_equal(other->value, moved->value)) {
		pdn_diagnose(&editor->warnings, editor->arena, PDN_WARNING, PDN_DUPLICATE_TAG,
			     moved->place, "%.*s is not renamed, since %.*s has another value",
			     PDN_SHOW(moved->name), PDN_SHOW(other->name));
		return false;
	}
	note_change(editor, other, other->value, absent);
	editor->tags.count--;
	memmove(other, other + 1,
		(size_t)(editor->tags.items + editor->tags.count - other) * sizeof *other);
	return true;
}

static void rename_tags(struct editor *editor, const struct pdn_edit *edit)
{
	const struct pdn_tag_query query = as_in_game(editor, edit->tag);
	const struct pdn_tag *const first = find(editor, query);

	if (first == NULL || !make_way(editor, first, edit->new_tag))
		return;
	for (struct pdn_tag *tag = editor->tags.items;
	     tag < editor->tags.items + editor->tags.count; tag++) {
		if (!matches(tag, query) || pdn_text_equal(tag->name, edit->new_tag.name))
			continue;
		note_change(editor, tag, tag->value, absent);
		tag->name = edit->new_tag.name;
		tag->tag_id = pdn_tag_id_given(tag->name, tag->value);
		note_change(editor, tag, absent, tag->value);
	}
}

static struct pdn_text replaced(struct editor *editor, const struct pdn_edit *edit,
				struct pdn_text value)
{
	struct pdn_edit_scratch *const scratch = editor->scratch;

	if (pdn_regex_replace(&scratch->matcher, edit->regex, value, edit->replacement, VALUE_MAX,
			      &scratch->value))
		return keep_value(editor);
	if (scratch->matcher.error_number != 0) {
		struct pdn_error error = {0};

		pdn_regex_explain(scratch->matcher.error_number, &error);
		scratch->value.length = 0;
		pdn_putf(&scratch->value, "a replacement gave up: %s",
			 scratch->matcher.error_number == PCRE2_ERROR_NOMEMORY
				 ? "a value would be longer than 1 MiB, or memory ran out"
				 : error.message);
		scratch->matcher.error_number = 0;
		editor->failure = keep_value(editor).at;
	}
	return value;
}

static void set_value(struct editor *editor, struct pdn_tag_query name, struct pdn_text value,
		      struct pdn_place place)
{
	struct pdn_tag *const tag = find(editor, name);

	if (tag != NULL)
		give_value(editor, tag, value);
	else
		add_tag(editor, (struct pdn_tag_key){name.tag_id, name.name}, value, place);
}

/*
 * Gives a player's tag the table's name, and that side the table's team and rating. A table may
 * take the rating out of "heron (1456)". Failing any other, that one is then kept.
 */
static void use_names(struct editor *editor, const struct pdn_names_table *table,
		      struct pdn_tag *tag)
{
	const struct pdn_tag old = *tag;
	const bool is_white = pdn_side_of_tag(editor->replay->form, old.tag_id) == PDN_WHITE;
	const struct pdn_tag_key key =
		pdn_tag_key_of(is_white ? PDN_TAG_WHITE_RATING : PDN_TAG_BLACK_RATING);
	const struct pdn_tag_query rating_tag = {key.name, key.tag_id};
	const uint32_t rating = pdn_rating_in_name(pdn_text_trim(old.value));
	struct pdn_names_answer answer =
		pdn_names_table_find(table, old.value, &editor->scratch->value);

	editor->arena->failed |= editor->scratch->value.failed;
	give_value(editor, tag, answer.name);
	if (answer.team.length > 0)
		set_value(editor, pdn_team_tag(is_white ? PDN_WHITE : PDN_BLACK), answer.team,
			  old.place);

	const struct pdn_tag *const rated = find(editor, rating_tag);

	if (pdn_is_unknown(answer.rating) && rating != 0 && pdn_rating_in_name(answer.name) == 0 &&
	    (rated == NULL || pdn_is_unknown(rated->value))) {
		editor->scratch->value.length = 0;
		pdn_put_number(&editor->scratch->value, rating);
		answer.rating = keep_value(editor);
	}
	if (!pdn_is_unknown(answer.rating))
		set_value(editor, rating_tag, answer.rating, old.place);
}

static void change_values(struct editor *editor, const struct pdn_edit *edit)
{
	const struct pdn_tag_query query = as_in_game(editor, edit->tag);

	for (size_t i = 0; i < editor->tags.count && editor->failure == NULL; i++) {
		struct pdn_tag *const tag = &editor->tags.items[i];

		if (!is_meant(edit, query, tag))
			continue;
		if (edit->kind == PDN_EDIT_NAMES)
			use_names(editor, &edit->names, tag);
		else if (edit->kind == PDN_EDIT_REPLACE)
			give_value(editor, tag, replaced(editor, edit, tag->value));
		else
			give_value(editor, tag,
				   pdn_tidy_date(tag, edit->date_order, &editor->warnings,
						 editor->arena));
	}
}

static void apply(struct editor *editor, const struct pdn_edit *edit)
{
	if (edit->kind == PDN_EDIT_SET || edit->kind == PDN_EDIT_DEFAULT)
		set_tag(editor, edit);
	else if (edit->kind == PDN_EDIT_DELETE)
		delete_tags(editor, edit);
	else if (edit->kind == PDN_EDIT_RENAME)
		rename_tags(editor, edit);
	else
		change_values(editor, edit);
	index_tags(editor);
}

/* A result that only ends the moves is written as a tag, and so is edited as one. */
static bool copy_game(struct editor *editor)
{
	const struct pdn_game *const game = editor->original->game;

	editor->game = pdn_arena_alloc(editor->arena, sizeof *editor->game);
	editor->replay = pdn_arena_alloc(editor->arena, sizeof *editor->replay);
	editor->tags = pdn_tag_list_of(game, editor->arena);
	if (editor->game == NULL || editor->replay == NULL || !pdn_tag_list_own(&editor->tags))
		return false;
	*editor->game = *game;
	*editor->replay = *editor->original;
	editor->replay->game = editor->game;
	if (game->terminator.length > 0 &&
	    pdn_result_of(pdn_game_value(game, PDN_TAG_RESULT)) == PDN_NO_RESULT)
		pdn_tag_list_set(&editor->tags, pdn_tag_key_of(PDN_TAG_RESULT), game->terminator,
				 game->terminator_place);
	index_tags(editor);
	return true;
}

struct pdn_edited pdn_edit_game(struct pdn_replay *original, const struct pdn_edit *edits,
				size_t count, struct pdn_subject *subject,
				struct pdn_referee *referee, struct pdn_edit_scratch *scratch)
{
	struct editor editor = {.original = original,
				.subject = subject,
				.referee = referee,
				.arena = pdn_referee_arena(referee),
				.scratch = scratch};
	struct pdn_edited edited = {.replay = original};

	if (!copy_game(&editor))
		return edited;
	subject->replay = editor.replay;
	for (size_t i = 0; i < count && editor.failure == NULL && !editor.arena->failed; i++)
		apply(&editor, &edits[i]);
	renew_verdict(&editor);
	edited.failure = editor.failure;
	if (editor.failure != NULL || editor.arena->failed)
		return edited;
	if (editor.changes != NULL)
		edited = (struct pdn_edited){.replay = editor.replay, .changes = editor.changes};
	edited.replay->deleted_tags = editor.deleted_tags;
	for (const struct pdn_diagnostic *item = editor.warnings.first; item != NULL;
	     item = item->next)
		pdn_diagnose(&edited.replay->diagnostics, editor.arena, item->severity, item->code,
			     item->place, "%s", item->message);
	return edited;
}

void pdn_edit_scratch_free(struct pdn_edit_scratch *scratch)
{
	pdn_matcher_free(&scratch->matcher);
	pdn_buffer_free(&scratch->value);
}
