/*
 * Writes the XML of pdn-xml(5). It is spelled out here because xmlTextWriter passes on control
 * characters that no parser will read back.
 */
#include "base/utf8.h"
#include "rules/fen.h"
#include "write/writers.h"

enum { MOVE_ROOM = 2 * PDN_PATH_TEXT_MAX + 2 * PDN_DEPTH_MAX + 128 };

/* Whether XML 1.0 cannot hold c even as a reference. Text with one is marked escaped="true". */
static bool is_forbidden(uint32_t c)
{
	return (c < ' ' && !pdn_is_space((char)c)) || c == 0xFFFE || c == 0xFFFF;
}

static bool needs_escapes(struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		uint32_t c = (unsigned char)text.at[i];

		if (c == 0xEF)
			pdn_utf8_next(pdn_text_after(text, i), &c);
		if (is_forbidden(c))
			return true;
	}
	return false;
}

static inline bool is_plain(char c)
{
	return (signed char)c >= ' ' && c != '<' && c != '>' && c != '&' && c != '"' && c != '\\';
}

static void put_special(struct pdn_buffer *out, uint32_t c, bool escaped, bool in_attribute)
{
	if (is_forbidden(c) || (c == '\\' && escaped))
		pdn_putf(out, "\\u%04X", c);
	else if (pdn_is_control(c) && (in_attribute || (c != '\n' && c != '\t')))
		pdn_putf(out, "&#%u;", c);
	else
		pdn_put_markup_character(out, c, in_attribute);
}

static void put_text(struct pdn_buffer *out, struct pdn_text text, bool escaped, bool in_attribute)
{
	while (text.length > 0) {
		size_t plain = 0;
		uint32_t c;

		while (plain < text.length && is_plain(text.at[plain]))
			plain++;
		pdn_put(out, text.at, plain);
		text = pdn_text_after(text, plain);
		if (text.length > 0) {
			text = pdn_text_after(text, pdn_utf8_next(text, &c));
			put_special(out, c, escaped, in_attribute);
		}
	}
}

static inline void put_attribute(struct pdn_buffer *out, const char *opening, struct pdn_text value,
				 bool escaped)
{
	pdn_put_string(out, opening);
	put_text(out, value, escaped, true);
	pdn_put_char(out, '"');
}

/* Ends a start tag, and appends the content and the end tag. */
static inline void put_content(struct pdn_buffer *out, struct pdn_text text, bool escaped,
			       const char *end_tag)
{
	if (escaped)
		pdn_put_string(out, " escaped=\"true\"");
	pdn_put_char(out, '>');
	put_text(out, text, escaped, false);
	pdn_put_string(out, end_tag);
}

static inline char *spell_point(char *at, const char *opening, uint8_t square)
{
	at = pdn_spell_square(pdn_spell_string(at, opening), square);
	*at = '"';
	return at + 1;
}

static inline char *spell_turn(char *at, uint32_t number, unsigned side)
{
	at = pdn_spell_number(pdn_spell_string(at, " number=\""), number);
	memcpy(at, side == PDN_WHITE ? "\" side=\"white\"" : "\" side=\"black\"", 15);
	return at + 14;
}

/* Here and below, at is the end of what has been spelled into the room reserved in out. */
static void put_parts(struct pdn_buffer *out, const struct pdn_export *exporter, char *at)
{
	const struct pdn_variant *const form = exporter->replay->form;
	const uint8_t *const square = form->board.square[exporter->notation];
	struct pdn_move_parts parts;

	pdn_move_parts_of(exporter, &parts);
	if (pdn_path_is_pass(&parts.path))
		at = pdn_spell_string(at, " pass=\"true\"");
	if (parts.from != PDN_NO_POINT)
		at = spell_point(at, " from=\"", square[parts.from]);
	for (unsigned i = 1; i <= parts.via_count; i++)
		at = spell_point(at - (i > 1), i > 1 ? " " : " via=\"",
				 square[parts.path.point[i]]);
	if (parts.to != PDN_NO_POINT)
		at = spell_point(at, " to=\"", square[parts.to]);
	if (parts.removes != PDN_NO_POINT)
		at = spell_point(at, " removes=\"", square[parts.removes]);
	out->length = (size_t)(at - out->data);
	if (pdn_bits_any(parts.takes)) {
		pdn_put_string(out, " takes=\"");
		pdn_put_points(out, form, exporter->notation, parts.takes, " ");
		pdn_put_char(out, '"');
	}
}

/* Most moves have two squares and take at most one piece, and are spelled without put_parts. */
static inline void put_move(struct pdn_buffer *out, const struct pdn_export *exporter, char *at)
{
	const struct pdn_variant *const form = exporter->replay->form;
	const uint8_t *const square = form->board.square[exporter->notation];
	const struct pdn_step *const step = exporter->walk.step;
	const struct pdn_move *const move = &step->move;

	at = spell_turn(pdn_spell_string(at, "<move"), step->turn / 2 + 1, step->side);
	if (step->state != PDN_PLAYED || move->from == PDN_NO_POINT || move->via != PDN_NO_POINT ||
	    (move->flags & PDN_MOVE_REMOVES) || move->taken.high != 0 ||
	    (move->taken.low & (move->taken.low - 1)) != 0) {
		put_parts(out, exporter, at);
		return;
	}
	at = spell_point(at, " from=\"", square[move->from]);
	at = spell_point(at, " to=\"", square[move->to]);
	if (move->taken.low != 0)
		at = spell_point(at, " takes=\"", square[pdn_bits_first(move->taken)]);
	out->length = (size_t)(at - out->data);
}

static void put_unread(struct pdn_buffer *out, const struct pdn_export *exporter, char *at)
{
	const struct pdn_node *const node = exporter->walk.node;
	struct pdn_buffer written = {0};

	at = pdn_spell_string(at, node->kind == PDN_NODE_GAP ? "<gap" : "<move");
	if (node->number != 0) {
		at = pdn_spell_number(pdn_spell_string(at, " number=\""), node->number);
		at = pdn_spell_string(at,
				      pdn_has_ellipsis(exporter) ? "\" ellipsis=\"true\"" : "\"");
	}
	out->length = (size_t)(at - out->data);
	pdn_put_written(&written, node);

	const bool escaped = needs_escapes(pdn_buffer_text(&written));

	put_attribute(out, " written=\"", pdn_buffer_text(&written), escaped);
	if (escaped)
		pdn_put_string(out, " escaped=\"true\"");
	pdn_buffer_free_scratch(&written, out);
}

static inline void put_play(struct pdn_buffer *out, const struct pdn_export *exporter, char *at)
{
	const struct pdn_walk *const walk = &exporter->walk;
	const bool played = pdn_was_played(walk->step) && !pdn_stays_short(walk->step);

	if (played)
		put_move(out, exporter, at);
	else
		put_unread(out, exporter, at);
	if (walk->mark.length > 0)
		put_attribute(out, " mark=\"", walk->mark, false);
	if (exporter->options->with_fen && played && !walk->step->leaves_doubt) {
		pdn_put_string(out, " fen=\"");
		pdn_put_fen(out, exporter->replay->form, exporter->notation,
			    &pdn_walk_level(walk)->position);
		pdn_put_char(out, '"');
	}
	pdn_put_string(out, "/>\n");
}

static void put_annotation(struct pdn_buffer *out, enum pdn_node_kind kind, struct pdn_text text)
{
	if (kind == PDN_NODE_NAG) {
		put_attribute(out, "<nag value=\"", text, false);
		pdn_put_string(out, "/>\n");
	} else if (pdn_kind_is_bracket(kind)) {
		pdn_put_string(out, kind == PDN_NODE_BEGIN ? "<variation>\n" : "</variation>\n");
	} else {
		pdn_put_string(out, kind == PDN_NODE_SETUP ? "<setup" : "<comment");
		put_content(out, text, needs_escapes(text),
			    kind == PDN_NODE_SETUP ? "</setup>\n" : "</comment>\n");
	}
}

static void put_heading(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const struct pdn_variant *const variant = exporter->replay->variant;

	pdn_put_string(out, "  <game");
	if (variant != NULL)
		put_attribute(out, " variant=\"", pdn_text_of(variant->name), false);
	if (exporter->variant_in_doubt)
		pdn_put_string(out, " detected=\"true\" guessed=\"true\"");
	pdn_put_string(out, ">\n");
	for (size_t i = 0; i < exporter->tags.count; i++) {
		const struct pdn_tag *const tag = &exporter->tags.items[i];
		const bool escaped = needs_escapes(tag->name) || needs_escapes(tag->value);

		put_attribute(out, "    <tag name=\"", tag->name, escaped);
		put_content(out, tag->value, escaped, "</tag>\n");
	}
}

static void put_game(struct pdn_buffer *out, struct pdn_export *exporter)
{
	const struct pdn_walk *const walk = &exporter->walk;

	put_heading(out, exporter);
	while (pdn_buffer_reserve(out, MOVE_ROOM) && pdn_export_next(exporter)) {
		char *at = pdn_spell_string(out->data + out->length, "    ");

		for (uint32_t depth = walk->kind == PDN_NODE_BEGIN; depth < walk->depth; depth++)
			at = pdn_spell_string(at, "  ");
		if (pdn_kind_is_ply(walk->kind)) {
			put_play(out, exporter, at);
		} else {
			out->length = (size_t)(at - out->data);
			put_annotation(out, walk->kind, exporter->text);
		}
	}
	pdn_put_string(out, "  </game>\n");
}

const struct pdn_writer pdn_writer_of_xml = {
	.name = "xml",
	.endings = {".xml"},
	.put = put_game,
	.has_positions = true,
	.head = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<games version=\"1\">\n",
	.foot = "</games>\n",
};
