/* A game of the library as rows: its fields, those of its plies, or all that its record holds. */
#include "api/game.h"

#include "query/columns.h"
#include "rules/fen.h"

static void put_plies(struct pdn_buffer *out, const struct pdn_columns *columns,
		      const struct pdn_where *where, struct pdn_subject *subject,
		      struct pdn_error *error)
{
	struct pdn_where_scratch scratch = {0};
	struct pdn_plies plies;

	if (pdn_where_begin(where, subject, &scratch)) {
		pdn_plies_start(&plies, subject->replay, PDN_EVERY_PLY,
				columns->put_members != NULL, subject->moves);
		subject->plies = &plies;
		do
			if (pdn_where_step(where, &scratch))
				pdn_put_columns_row(out, columns, subject);
		while (scratch.matcher.error_number == 0 && pdn_plies_next(&plies));
		subject->plies = NULL;
	}
	if (scratch.matcher.error_number != 0)
		pdn_regex_explain(scratch.matcher.error_number, error);
	pdn_where_scratch_free(&scratch);
}

/* The query is null for the one row of the game. */
static void put_rows(struct pdn_buffer *out, const pdnkit_game *game,
		     const struct pdn_columns *columns, const struct pdn_where *where,
		     struct pdn_error *error)
{
	struct pdn_api_scratch *const scratch = pdn_api_scratch_take(game->context, error);
	/* A query may note a doubt in the record, which other threads may be reading. */
	struct pdn_game record = game->record;
	struct pdn_replay replay = game->replay;
	struct pdn_subject subject = {.file = game->file, .replay = &replay};

	replay.game = &record;
	if (scratch != NULL &&
	    pdn_api_meet_needs(game->context, columns->needs | (where != NULL ? where->needs : 0),
			       &subject, error)) {
		subject.moves = pdn_referee_moves(scratch->referee);
		if (where != NULL)
			put_plies(out, columns, where, &subject, error);
		else
			pdn_put_columns_row(out, columns, &subject);
	}
	pdn_buffer_free_scratch(&subject.scratch, out);
	pdn_api_scratch_give_back(game->context, scratch, error);
}

int pdnkit_game_rows(const pdnkit_game *game, const char *fields, const char *query,
		     const char *format, char **text)
{
	struct pdn_error error = {0};
	struct pdn_buffer out = {0};
	struct pdn_columns columns = {.format = pdn_api_table_format(format, &error)};
	struct pdn_where *const where = query != NULL ? pdn_api_query(query, &error) : NULL;

	if (fields != NULL)
		pdn_columns_read(&columns, pdn_text_of(fields), NULL, &error);
	else
		pdn_columns_default(&columns, query != NULL ? &pdn_ply_row : &pdn_check_row,
				    &error);
	if (!pdn_failed(&error))
		put_rows(&out, game, &columns, where, &error);
	pdn_where_free(where);
	pdn_columns_free(&columns);
	return pdn_api_answer(&out, &error, text, NULL);
}

/* A variation's brackets have its own depth. The FEN may be empty. */
static void put_item(struct pdn_table *table, const char *kind, uint32_t depth,
		     struct pdn_text text, struct pdn_buffer *fen)
{
	pdn_cell_string(table, kind);
	pdn_cell_number(table, depth);
	pdn_cell_text(table, text);
	pdn_cell_string(table, fen->length > 0 ? pdn_buffer_string(fen) : NULL);
	pdn_row_end(table);
	fen->length = 0;
}

/* A move that was played is spelled in the standard way, and all else as the record has it. */
static void spell_item(struct pdn_buffer *out, const struct pdn_walk *walk, struct pdn_moves *moves)
{
	const struct pdn_variant *const form = walk->replay->form;
	struct pdn_path path;

	if (walk->kind == PDN_NODE_MOVE && pdn_was_played(walk->step)) {
		pdn_walk_path(walk, false, moves, &path);
		pdn_put_path(out, form, form->notation, &path);
	} else if (pdn_kind_is_ply(walk->kind)) {
		pdn_put_written(out, walk->node);
	} else if (walk->kind != PDN_NODE_BEGIN && walk->kind != PDN_NODE_END) {
		pdn_put_string(out, walk->kind == PDN_NODE_NAG ? "$" : "");
		pdn_put_text(out, pdn_text_trim(pdn_node_text(walk->node)));
	}
}

static void put_items(struct pdn_table *table, const struct pdn_replay *replay,
		      struct pdn_moves *moves)
{
	static const char *const kinds[] = {
		[PDN_NODE_MOVE] = "move",	[PDN_NODE_GAP] = "gap",
		[PDN_NODE_COMMENT] = "comment", [PDN_NODE_NAG] = "glyph",
		[PDN_NODE_MARK] = "glyph",	[PDN_NODE_SETUP] = "setup",
		[PDN_NODE_BEGIN] = "begin",	[PDN_NODE_END] = "end",
	};
	struct pdn_buffer text = {0};
	struct pdn_buffer fen = {0};
	struct pdn_walk walk;

	for (pdn_walk_start(&walk, replay, PDN_WALK_POSITIONS); pdn_walk_next(&walk);
	     text.length = 0) {
		spell_item(&text, &walk, moves);
		if (pdn_kind_is_play(walk.kind) && pdn_was_played(walk.step) &&
		    !walk.step->leaves_doubt)
			pdn_put_fen(&fen, replay->form, replay->form->notation,
				    &pdn_walk_level(&walk)->position);
		put_item(table, kinds[walk.kind], walk.depth + (walk.kind == PDN_NODE_END),
			 pdn_buffer_text(&text), &fen);
		if (pdn_kind_is_ply(walk.kind) && walk.mark.length > 0)
			put_item(table, kinds[PDN_NODE_MARK], walk.depth, walk.mark, &fen);
	}
	pdn_buffer_free_scratch(&text, table->out);
	pdn_buffer_free_scratch(&fen, table->out);
}

int pdnkit_game_walk(const pdnkit_game *game, const char *format, char **text)
{
	static const char *const columns[] = {"kind", "depth", "text", "fen", NULL};
	struct pdn_error error = {0};
	struct pdn_buffer out = {0};
	struct pdn_table table = {
		.out = &out, .format = pdn_api_table_format(format, &error), .columns = columns};
	struct pdn_api_scratch *const scratch = pdn_api_scratch_take(game->context, &error);

	if (scratch != NULL)
		put_items(&table, &game->replay, pdn_referee_moves(scratch->referee));
	pdn_api_scratch_give_back(game->context, scratch, &error);
	return pdn_api_answer(&out, &error, text, NULL);
}
