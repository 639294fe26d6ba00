/*
 * Writes PDN 3.0. Each word is appended behind a space, and if the line has then grown too long,
 * that space becomes a line end, so that no word has to be measured first. The reader forgives
 * much, and so some harmless-looking output would read back as something else: a star at the end of
 * a line, or an unknown word right after a move. Each such case is guarded where it is written.
 */
#include "base/utf8.h"
#include "read/pdn/scan.h"
#include "record/result.h"
#include "write/writers.h"

enum { LINE_WIDTH = 79, MOVE_ROOM = PDN_PATH_TEXT_MAX + 32 };

struct writer {
	struct pdn_buffer *out;
	size_t line_start;
	size_t gap; /* the space before the word being written, which may become a line end; or 0 */
	bool glued; /* the next item belongs to the same word */
	bool needs_number;
	size_t body_start;
	const struct pdn_node *bare_move; /* the item before, if it is a move with no mark */
	bool after_placement;
	bool has_ply;
};

/* Appends text with from[0] changed to to[0], and from[1] to to[1]. */
static void put_mapped(struct pdn_buffer *out, struct pdn_text text, const char from[2],
		       const char to[2])
{
	if (!pdn_buffer_reserve(out, text.length))
		return;

	char *const at = out->data + out->length;

	for (size_t i = 0; i < text.length; i++) {
		const char c = text.at[i];

		at[i] = (char)(c == from[0] ? to[0] : c == from[1] ? to[1] : c);
	}
	out->length += text.length;
}

static void put_tag(struct pdn_buffer *out, const struct pdn_tag *tag)
{
	if (!pdn_buffer_reserve(out, tag->name.length + 2 * tag->value.length + 8))
		return;

	char *at = out->data + out->length;

	*at++ = '[';
	memcpy(at, tag->name.at, tag->name.length);
	at = pdn_spell_string(at + tag->name.length, " \"");
	for (size_t i = 0; i < tag->value.length; i++) {
		const char c = tag->value.at[i];

		if (c == '"' || (c == '\'' && at[-1] == '\\'))
			*at++ = '\\';
		*at++ = (char)(pdn_is_newline(c) ? ' ' : c);
	}
	if ((at[-1] == '\\' || at[-1] == ' ') &&
	    pdn_ends_in_backslash(pdn_text_span(out->data + out->length, at)))
		*at++ = ' ';
	out->length = (size_t)(pdn_spell_string(at, "\"]\n") - out->data);
}

/* Breaks the line before the current word if that reaches too far. */
static inline void wrap(struct writer *writer, size_t end)
{
	if (end - writer->line_start > LINE_WIDTH && writer->gap != 0) {
		writer->out->data[writer->gap] = '\n';
		writer->line_start = writer->gap + 1;
		writer->gap = 0;
	}
}

/* Appends the space before a word, for which out must have room, and returns the end. */
static inline char *start_word(struct writer *writer)
{
	struct pdn_buffer *const out = writer->out;

	if (!writer->glued) {
		writer->gap = out->length;
		out->data[out->length++] = ' ';
	}
	writer->glued = false;
	return out->data + out->length;
}

static void put_mark(struct writer *writer, struct pdn_text mark)
{
	pdn_put_text(writer->out, mark);
	wrap(writer, writer->out->length);
	/* A star at the end of a line could be taken for the end of the game. */
	if (mark.at[0] == '*') {
		pdn_put_char(writer->out, ' ');
		writer->glued = true;
	}
}

/* A move that its two ends describe is spelled at once, without working out its path. */
static inline char *spell_move(char *at, const struct pdn_export *exporter)
{
	const struct pdn_walk *const walk = &exporter->walk;
	const struct pdn_variant *const form = exporter->replay->form;
	const struct pdn_move *const move = &walk->step->move;
	const uint8_t *const square = form->board.square[exporter->notation];
	struct pdn_path path;

	if (!walk->tracks && walk->step->state == PDN_PLAYED && move->from != PDN_NO_POINT &&
	    move->via == PDN_NO_POINT && move->from != move->to &&
	    !(move->flags & PDN_MOVE_REMOVES)) {
		at = pdn_spell_square(at, square[move->from]);
		*at = (char)(pdn_bits_any(move->taken) ? exporter->capture_sign : '-');
		return pdn_spell_square(at + 1, square[move->to]);
	}
	pdn_walk_path(walk, exporter->options->full_captures, exporter->moves, &path);
	return pdn_export_spell_path(at, exporter, &path);
}

static inline void put_move(struct writer *writer, const struct pdn_export *exporter)
{
	struct pdn_buffer *const out = writer->out;
	const uint32_t turn = exporter->walk.step->turn;
	char *at = start_word(writer);

	if (turn % 2 == 0 || writer->needs_number)
		at = pdn_spell_turn(at, turn);
	out->length = (size_t)(spell_move(at, exporter) - out->data);
	writer->needs_number = false;
}

static size_t width_of(struct pdn_text text)
{
	return pdn_ascii_prefix(text) == text.length ? text.length : pdn_utf8_width(text);
}

/* Joins the lines at which the comment, from start on, would seem to run into another game. */
static void keep_closed(struct pdn_buffer *out, size_t start)
{
	if (!pdn_buffer_reserve(out, PDN_READ_PADDING))
		return;
	memset(out->data + out->length, 0, PDN_READ_PADDING);
	for (const char *at; (at = pdn_find_game_in_comment(
				      pdn_text_after(pdn_buffer_text(out), start))) != NULL;) {
		while (pdn_is_space(at[-1]))
			at--;
		for (start = (size_t)(at - out->data); pdn_is_space(out->data[start]); start++)
			out->data[start] = ' ';
	}
}

/* A comment is never broken, so that its text stays as it was. */
static void put_comment(struct writer *writer, struct pdn_text text)
{
	struct pdn_buffer *const out = writer->out;

	start_word(writer);
	pdn_put_char(out, '{');

	const size_t start = out->length;

	put_mapped(out, text, "{}", "()");
	pdn_put_char(out, '}');
	if (pdn_text_has(text, '['))
		keep_closed(out, start);
	if (out->failed)
		return;
	text.at = out->data + start;

	const char *const first = memchr(text.at, '\n', text.length);
	const char *const last = first != NULL ? pdn_text_last(text, '\n') + 1 : text.at;

	wrap(writer, start + width_of(first != NULL ? pdn_text_span(text.at, first) : text) +
			     (first == NULL));
	if (first != NULL) {
		writer->line_start = start + (size_t)(last - text.at);
		writer->gap = 0;
	}
	/* From here on, bytes are counted as columns again. */
	text = pdn_text_span(last, pdn_text_end(text));
	writer->line_start += text.length - width_of(text);
}

/* Whether a word that stays as written would be read as one with the move before it. */
static bool would_join(const struct writer *writer, const struct pdn_node *node)
{
	const struct pdn_node *const before = writer->bare_move;
	uint8_t square;

	if (before == NULL || pdn_node_is_pass(before) || pdn_node_is_pass(node))
		return false;
	if (before->count == 0)
		return !pdn_is_digit(before->at[before->length - 1]) ||
		       pdn_lower(node->at[0]) == 'x';
	if (node->kind == PDN_NODE_GAP)
		return writer->after_placement && pdn_scan_dash(pdn_node_text(node)) > 0;
	if (pdn_node_is_short(node))
		return false;
	return pdn_lower(node->at[0]) == 'x' ||
	       ((node->count > 0 || !pdn_is_letter(node->at[0])) &&
		pdn_scan_square(pdn_node_text(node), &square) == 0);
}

static void note_item(struct writer *writer, const struct pdn_walk *walk)
{
	writer->has_ply |= pdn_kind_is_ply(walk->kind);
	writer->bare_move =
		walk->kind == PDN_NODE_MOVE && walk->mark.length == 0 ? walk->node : NULL;
	if (writer->bare_move != NULL)
		writer->after_placement = pdn_was_played(walk->step)
						  ? walk->step->move.from == PDN_NO_POINT
						  : walk->node->count == 1;
}

/* A first word that is not plainly a move needs a number, or it could pass for a title. */
static uint32_t number_for(const struct writer *writer, const struct pdn_walk *walk)
{
	const struct pdn_node *const node = walk->node;
	const bool is_odd =
		node->kind == PDN_NODE_MOVE && (node->count < 2 || pdn_node_is_short(node));

	return node->number == 0 && is_odd && !writer->has_ply && walk->depth == 0 ? 1
										   : node->number;
}

/* After an empty line, a first move that has no number could be taken for prose. */
static void close_up(struct writer *writer, const struct pdn_export *exporter)
{
	if (exporter->tags.count > 0 && writer->out->length == writer->body_start) {
		writer->line_start = --writer->out->length;
		writer->body_start = 0;
	}
}

static void put_unread(struct writer *writer, const struct pdn_export *exporter)
{
	const struct pdn_node *const node = exporter->walk.node;
	struct pdn_buffer *const out = writer->out;
	const uint32_t number = number_for(writer, &exporter->walk);

	if (number == 0 && would_join(writer, node)) {
		put_comment(writer, pdn_text_of(""));
		wrap(writer, out->length);
	}
	if (number == 0)
		close_up(writer, exporter);

	char *at = start_word(writer);

	/* At the start of a line, another move 1 could start another game. */
	if (number == 1)
		writer->gap = 0;
	if (number != 0)
		at = pdn_spell_turn(at, 2 * number - 2 +
						(node->number != 0 && pdn_has_ellipsis(exporter)));
	writer->out->length = (size_t)(at - writer->out->data);
	pdn_put_written(writer->out, node);
}

static void put_annotation(struct writer *writer, const struct pdn_export *exporter)
{
	struct pdn_buffer *const out = writer->out;
	const enum pdn_node_kind kind = exporter->walk.kind;

	writer->needs_number |= kind != PDN_NODE_NAG;
	if (kind == PDN_NODE_COMMENT) {
		put_comment(writer, exporter->text);
	} else if (kind == PDN_NODE_END) {
		pdn_put_char(out, ')');
		writer->glued = false;
	} else {
		start_word(writer);
		pdn_put_string(out, kind == PDN_NODE_BEGIN ? "("
				    : kind == PDN_NODE_NAG ? "$"
							   : "/FEN \"");
		writer->glued = kind == PDN_NODE_BEGIN;
		if (kind != PDN_NODE_BEGIN)
			put_mapped(out, exporter->text, "\"\n", "' ");
		if (kind == PDN_NODE_SETUP)
			pdn_put_string(out, "\"/");
	}
}

static struct pdn_text terminator(const struct pdn_export *exporter)
{
	const struct pdn_tag *const tag = exporter->options->ends_with_result
						  ? pdn_export_find(exporter, PDN_TAG_RESULT)
						  : NULL;

	if (tag == NULL)
		return pdn_text_of("*");

	const struct pdn_text value = pdn_text_trim(tag->value);
	const struct pdn_variant *const form = exporter->replay->form;
	const char *const spelling =
		pdn_result_spelling(pdn_result_of(value), form != NULL && form->two_point_scale);

	return pdn_is_standard_result(value) ? value
					     : pdn_text_of(spelling != NULL ? spelling : "*");
}

/*
 * A game that may have a layout keeps its body as it was typed, since its lines and
 * spaces are its meaning. The comments that stood outside the body come before it.
 */
static void put_as_typed(struct writer *writer, const struct pdn_export *exporter)
{
	const struct pdn_game *const game = exporter->replay->game;
	struct pdn_buffer *const out = writer->out;
	const char *start = game->body.text.at;
	const struct pdn_text body = pdn_text_trim(game->body.text);

	for (uint32_t i = 0; i < game->node_count && pdn_buffer_reserve(out, MOVE_ROOM); i++)
		if (i < game->body.first_node || i >= game->body.end_node)
			put_comment(writer, pdn_node_text(&game->nodes[i]));
	if (out->length > writer->body_start)
		pdn_put_char(out, '\n');
	else if (pdn_kind_is_ply(game->nodes->kind) && game->nodes->number == 0 &&
		 exporter->replay->steps->state == PDN_UNREAD)
		close_up(writer, exporter);
	/* The first line keeps its indent, which the source lacks if that line is its first. */
	if (start == game->source.at && pdn_kind_is_ply(game->nodes->kind))
		pdn_put_repeated(out, ' ', game->place.column - 1);
	for (const char *at = start; at < body.at; at++)
		if (pdn_is_newline(*at))
			start = at + 1;
	for (const char *at = start; at < pdn_text_end(body); at++)
		if (*at != '\r' || at[1] != '\n')
			pdn_put_char(out, (char)(*at == '\r' ? '\n' : *at));
	pdn_put_string(out, game->body.terminated ? "\n\n" : "\n*\n\n");
}

static void put_game(struct pdn_buffer *out, struct pdn_export *exporter)
{
	const struct pdn_walk *const walk = &exporter->walk;

	for (size_t i = 0; i < exporter->tags.count; i++)
		put_tag(out, &exporter->tags.items[i]);
	if (exporter->tags.count > 0)
		pdn_put_char(out, '\n');

	struct writer writer = {out, out->length, 0, true, true, .body_start = out->length};

	if (exporter->replay->as_typed) {
		put_as_typed(&writer, exporter);
		return;
	}
	while (pdn_buffer_reserve(out, MOVE_ROOM) && pdn_export_next(exporter)) {
		if (!pdn_kind_is_ply(walk->kind))
			put_annotation(&writer, exporter);
		else if (pdn_was_played(walk->step))
			put_move(&writer, exporter);
		else
			put_unread(&writer, exporter);
		if (pdn_kind_is_ply(walk->kind) && walk->mark.length > 0)
			put_mark(&writer, walk->mark);
		else
			wrap(&writer, out->length);
		note_item(&writer, walk);
	}
	if (out->failed)
		return;
	start_word(&writer);
	pdn_put_text(out, terminator(exporter));
	wrap(&writer, out->length);
	pdn_put_string(out, "\n\n");
}

const struct pdn_writer pdn_writer_of_pdn = {
	.name = "pdn",
	.endings = {".pdn"},
	.put = put_game,
	.head = "",
	.foot = "",
};
