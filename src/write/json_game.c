/* Writes a game as one line of JSON. */
#include "replay/players.h"
#include "rules/fen.h"
#include "write/json.h"
#include "write/writers.h"

static void put_point(struct pdn_buffer *out, const struct pdn_export *exporter, const char *key,
		      unsigned point)
{
	if (point != PDN_NO_POINT)
		pdn_put_json_string(
			out, key,
			pdn_point_name(exporter->replay->form, exporter->notation, point).text);
}

static void put_move(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const struct pdn_variant *const form = exporter->replay->form;
	const struct pdn_step *const step = exporter->walk.step;
	struct pdn_move_parts parts;

	pdn_move_parts_of(exporter, &parts);
	pdn_put_json_number(out, "number", step->turn / 2 + 1);
	pdn_put_json_string(out, "side", pdn_side_word(step->side));
	pdn_put_string(out, ",\"move\":\"");
	pdn_export_put_path(out, exporter, &parts.path);
	pdn_put_char(out, '"');
	if (pdn_path_is_pass(&parts.path))
		pdn_put_json_flag(out, "pass", true);
	put_point(out, exporter, "from", parts.from);
	for (unsigned i = 1; i <= parts.via_count; i++)
		pdn_putf(out, "%s\"%s\"%s", i == 1 ? ",\"via\":[" : ",",
			 pdn_point_name(form, exporter->notation, parts.path.point[i]).text,
			 i == parts.via_count ? "]" : "");
	put_point(out, exporter, "to", parts.to);
	put_point(out, exporter, "removes", parts.removes);
	if (pdn_bits_any(parts.takes)) {
		pdn_put_string(out, ",\"takes\":[\"");
		pdn_put_points(out, form, exporter->notation, parts.takes, "\",\"");
		pdn_put_string(out, "\"]");
	}
	if (exporter->options->with_fen && !step->leaves_doubt) {
		pdn_put_string(out, ",\"fen\":\"");
		pdn_put_fen(out, form, exporter->notation,
			    &pdn_walk_level(&exporter->walk)->position);
		pdn_put_char(out, '"');
	}
}

static void put_play(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const struct pdn_walk *const walk = &exporter->walk;

	if (pdn_was_played(walk->step) && !pdn_stays_short(walk->step)) {
		put_move(out, exporter);
	} else {
		if (walk->node->number != 0)
			pdn_put_json_number(out, "number", walk->node->number);
		if (walk->node->number != 0 && pdn_has_ellipsis(exporter))
			pdn_put_json_flag(out, "ellipsis", true);
		pdn_put_json_member(out, walk->kind == PDN_NODE_GAP ? "gap" : "written",
				    pdn_node_text(walk->node));
	}
	if (walk->mark.length > 0)
		pdn_put_json_member(out, "mark", walk->mark);
}

static void put_item(struct pdn_buffer *out, const struct pdn_export *exporter)
{
	const enum pdn_node_kind kind = exporter->walk.kind;
	const struct pdn_text text = exporter->text;
	uint64_t glyph = 0;

	if (kind == PDN_NODE_END) {
		pdn_put_string(out, "]}");
		return;
	}
	pdn_put_json_comma(out);
	pdn_put_char(out, '{');
	if (kind == PDN_NODE_BEGIN) {
		pdn_put_string(out, "\"variation\":[");
		return;
	}
	if (pdn_kind_is_ply(kind)) {
		put_play(out, exporter);
	} else if (kind == PDN_NODE_NAG && pdn_text_number(text, UINT32_MAX, &glyph)) {
		pdn_put_json_number(out, "nag", glyph);
		if (text.length > 1 && text.at[0] == '0')
			pdn_put_json_member(out, "written", text);
	} else {
		pdn_put_json_member(out, kind == PDN_NODE_SETUP ? "setup" : "comment", text);
	}
	pdn_put_char(out, '}');
}

static void put_game(struct pdn_buffer *out, struct pdn_export *exporter)
{
	const struct pdn_variant *const variant = exporter->replay->variant;

	pdn_put_char(out, '{');
	pdn_put_json_string(out, "variant", variant != NULL ? variant->name : NULL);
	pdn_put_json_flag(out, "detected", exporter->variant_in_doubt);
	if (exporter->variant_in_doubt)
		pdn_put_json_flag(out, "guessed", true);
	pdn_put_string(out, ",\"tags\":[");
	for (size_t i = 0; i < exporter->tags.count; i++) {
		pdn_put_json_comma(out);
		pdn_put_char(out, '{');
		pdn_put_json_member(out, "name", exporter->tags.items[i].name);
		pdn_put_json_member(out, "value", exporter->tags.items[i].value);
		pdn_put_char(out, '}');
	}
	pdn_put_string(out, "],\"moves\":[");
	while (pdn_export_next(exporter))
		put_item(out, exporter);
	pdn_put_string(out, "]}\n");
}

const struct pdn_writer pdn_writer_of_json = {
	.name = "json",
	.endings = {".json", ".jsonl"},
	.put = put_game,
	.has_positions = true,
	.head = "",
	.foot = "",
};
