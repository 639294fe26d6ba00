/*
 * Writes the moves of a game as HTML, with its comments, glyphs and variations. Each move that can
 * be clicked is an <a> element and also gets an entry in the JSON of play.c. The script pairs the
 * two by their order, so the elements need no ids. Diagnostics are sorted by place, and are walked
 * in step with the moves, so that an error stands beside its move.
 */
#include "write/html/html.h"

#include "replay/eval.h"

#include <stdlib.h>

/* The sign that print has for a numbered glyph, such as $14. */
struct glyph {
	uint8_t number;
	const char *sign;
	const char *meaning; /* null for a mark such as !?, which is written against its move */
};

static const struct glyph glyphs[] = {
	{1, "!", NULL},
	{2, "?", NULL},
	{3, "!!", NULL},
	{4, "??", NULL},
	{5, "!?", NULL},
	{6, "?!", NULL},
	{7, "\u25A1", "A forced move"},
	{8, "\u25A1", "The only move"},
	{10, "=", "A drawish position"},
	{11, "=", "Equal chances in a quiet position"},
	{12, "=", "Equal chances in an active position"},
	{13, "\u221E", "An unclear position"},
	{14, "+=", "White is slightly better"},
	{15, "=+", "Black is slightly better"},
	{16, "\u00B1", "White is better"},
	{17, "\u2213", "Black is better"},
	{18, "+\u2212", "White is winning"},
	{19, "\u2212+", "Black is winning"},
	{20, "+\u2212", "White has a crushing advantage"},
	{21, "\u2212+", "Black has a crushing advantage"},
	{22, "\u2A00", "White is in zugzwang"},
	{23, "\u2A00", "Black is in zugzwang"},
	{36, "\u2191", "White has the initiative"},
	{37, "\u2191", "Black has the initiative"},
	{40, "\u2192", "White has the attack"},
	{41, "\u2192", "Black has the attack"},
	{44, "=\u221E", "White has compensation"},
	{45, "=\u221E", "Black has compensation"},
	{132, "\u21C6", "White has counterplay"},
	{133, "\u21C6", "Black has counterplay"},
	{138, "\u2295", "White is short of time"},
	{139, "\u2295", "Black is short of time"},
	{140, "\u2206", "With the idea"},
	{146, "N", "A novelty"},
};

/* The glyph with these digits, or null if it has no sign. */
static const struct glyph *glyph_of(struct pdn_text digits)
{
	uint64_t number;

	if (!pdn_text_number(digits, UINT8_MAX, &number))
		return NULL;
	for (size_t i = 0; i < PDN_COUNT(glyphs); i++)
		if (glyphs[i].number == number)
			return &glyphs[i];
	return NULL;
}

/* The main line or a variation. */
struct line {
	int64_t before;		     /* the entry in play of the position before the latest move */
	int64_t position;	     /* and of the position after it */
	const struct pdn_step *last; /* the latest move played, or null */
	bool stopped;		     /* nothing more of it is played */
};

struct writer {
	struct pdn_buffer *out;
	struct pdn_buffer *notes;
	struct pdn_export *exporter;
	const struct pdn_walk *walk;
	struct pdn_html_play *play;
	const struct pdn_diagnostic *unseen; /* the first that has not been passed yet */
	struct pdn_buffer scratch;
	bool needs_number;
	size_t line_start; /* in out: no blank is needed here */
	size_t move_end;   /* in out: just after the end tag of a move without a mark */
	struct line lines[PDN_DEPTH_MAX + 1];
};

static struct line *line_of(struct writer *writer)
{
	return &writer->lines[writer->walk->depth];
}

static void put_space(const struct writer *writer)
{
	if (writer->out->length != writer->line_start)
		pdn_put_char(writer->out, ' ');
}

/* Appends a message as a sentence, with a capital and a full stop. */
static void put_sentence(struct pdn_buffer *out, const char *message)
{
	const size_t start = out->length;

	pdn_put_html_text(out, pdn_text_of(message));
	if (out->failed || out->length == start)
		return;
	/* A square such as a1 keeps its case. */
	if (!pdn_is_digit(message[1]))
		out->data[start] = pdn_upper(out->data[start]);
	if (!pdn_is_among(out->data[out->length - 1], ".?!"))
		pdn_put_char(out, '.');
}

/* Moves on to the next diagnostic. An error that is passed goes to the notes above the game. */
static void pass_diagnostic(struct writer *writer)
{
	const struct pdn_diagnostic *const item = writer->unseen;

	writer->unseen = item->next;
	if (item->severity != PDN_ERROR)
		return;
	pdn_put_string(writer->notes, "<p class=\"note error\">");
	if (item->move != NULL) {
		pdn_put_string(writer->notes, "At ");
		pdn_put_html_text(writer->notes, pdn_text_of(item->move));
		pdn_put_string(writer->notes, ": ");
	}
	put_sentence(writer->notes, item->message);
	pdn_put_string(writer->notes, "</p>");
}

/* The message of the current item's error, or else of its open capture; or null. */
static const char *take_message(struct writer *writer, bool error)
{
	const struct pdn_place here = writer->walk->node->place;

	for (const struct pdn_diagnostic *item; (item = writer->unseen) != NULL;) {
		const struct pdn_place at = item->place;

		if (at.line > here.line || (at.line == here.line && at.column > here.column))
			break;
		if (at.line == here.line && at.column == here.column &&
		    (error ? item->severity == PDN_ERROR : item->code == PDN_AMBIGUOUS_CAPTURE)) {
			writer->unseen = item->next;
			return item->message;
		}
		pass_diagnostic(writer);
	}
	return NULL;
}

static void put_why(struct writer *writer, const char *message, const char *more)
{
	put_space(writer);
	pdn_put_string(writer->out, "<em class=\"why\">");
	put_sentence(writer->out, message);
	pdn_putf(writer->out, "%s</em>", more);
	writer->needs_number = true;
}

static void put_number(const struct writer *writer, uint32_t number, bool second)
{
	pdn_put_string(writer->out, second ? "<i class=\"late\">" : "<i>");
	pdn_put_number(writer->out, number);
	pdn_put_string(writer->out, second ? "\u2026</i>" : ".</i>");
}

/* Adds the current move, or a set-up if move is null, to the play, and takes the line on to it. */
static void add_entry(struct writer *writer, const struct pdn_position *before,
		      const struct pdn_move *move)
{
	const struct pdn_walk *const walk = writer->walk;
	const struct pdn_replay *const replay = walk->replay;
	const bool ends =
		walk->depth == 0 && pdn_next_play(replay->game, walk->next) >= replay->stop;
	struct pdn_html_entry entry = {.parent = line_of(writer)->position,
				       .before = before,
				       .after = &pdn_walk_level(walk)->position,
				       .move = move,
				       .in_doubt = walk->step->leaves_doubt,
				       .ended = ends ? replay : NULL};

	if (walk->depth > 0 && !entry.in_doubt)
		entry.outcome =
			pdn_position_outcome(replay->form, entry.after, writer->exporter->moves);
	line_of(writer)->position = pdn_html_play_add(writer->play, &entry);
}

static void put_played(struct writer *writer)
{
	const struct pdn_walk *const walk = writer->walk;
	const struct pdn_step *const step = walk->step;
	const int64_t before = line_of(writer)->position;
	const char *const open = step->state == PDN_UNSETTLED ? take_message(writer, false) : NULL;
	struct pdn_path path;

	*line_of(writer) = (struct line){.before = before, .position = before, .last = step};
	add_entry(writer, &pdn_walk_level(walk)->before, &step->move);
	put_space(writer);
	if (step->turn % 2 == 0 || writer->needs_number)
		put_number(writer, step->turn / 2 + 1, step->turn % 2 != 0);
	writer->needs_number = false;
	pdn_put_string(writer->out, open != NULL ? "<a class=\"open\">" : "<a>");
	pdn_walk_path(walk, writer->exporter->options->full_captures, writer->exporter->moves,
		      &path);
	pdn_export_put_path(writer->out, writer->exporter, &path);
	pdn_put_html_text(writer->out, walk->mark);
	pdn_put_string(writer->out, "</a>");
	if (walk->mark.length == 0)
		writer->move_end = writer->out->length;
	if (open != NULL)
		put_why(writer, open, " The board shows one reading.");
}

static void put_setup(struct writer *writer, const struct pdn_position *before)
{
	add_entry(writer, before, NULL);
	line_of(writer)->last = NULL;
	put_space(writer);
	pdn_put_string(writer->out, "<a class=\"setup\">Set-up <code>");
	pdn_put_html_text(writer->out, writer->exporter->text);
	pdn_put_string(writer->out, "</code></a>");
	writer->needs_number = true;
}

static void put_as_written(struct writer *writer, const char *start_tag, const char *end_tag)
{
	const struct pdn_walk *const walk = writer->walk;

	put_space(writer);
	if (pdn_kind_is_ply(walk->kind) && walk->node->number != 0)
		put_number(writer, walk->node->number, pdn_has_ellipsis(writer->exporter));
	pdn_put_string(writer->out, start_tag);
	if (walk->kind == PDN_NODE_SETUP) {
		pdn_put_string(writer->out, "Set-up ");
		pdn_put_html_text(writer->out, writer->exporter->text);
	} else {
		writer->scratch.length = 0;
		pdn_put_written(&writer->scratch, walk->node);
		pdn_put_text(&writer->scratch, walk->mark);
		pdn_put_html_text(writer->out, pdn_buffer_text(&writer->scratch));
	}
	pdn_put_string(writer->out, end_tag);
}

static void put_illegal(struct writer *writer)
{
	const struct pdn_position *const position = &pdn_walk_level(writer->walk)->position;
	const struct pdn_html_entry entry = {
		.parent = line_of(writer)->position, .before = position, .after = position};
	const char *const message = take_message(writer, true);

	pdn_html_play_add(writer->play, &entry);
	put_as_written(writer, "<a class=\"illegal\">", "</a>");
	put_why(writer, message != NULL ? message : "this cannot be played", "");
}

/* Only the first unplayed item of a line gets an explanation. The rest are struck through. */
static void put_unplayed(struct writer *writer)
{
	const struct pdn_walk *const walk = writer->walk;
	const struct pdn_replay *const replay = walk->replay;
	struct line *const line = line_of(writer);
	/* Dots that only hold the number of the illegal move. */
	const bool leads_in = walk->depth == 0 && walk->node < &replay->game->nodes[replay->stop];

	if (line->stopped || leads_in) {
		put_as_written(writer, "<s>", "</s>");
		return;
	}
	line->stopped = true;
	if (walk->kind != PDN_NODE_GAP) {
		put_illegal(writer);
		return;
	}
	put_as_written(writer, "<s>", "</s>");
	put_why(writer, "this move is unknown, so the board stops here", "");
}

/* The value is in thousandths of a man, for White. It stays on the line of its move. */
static void put_eval(struct pdn_buffer *out, struct pdn_eval eval)
{
	const int32_t hundredths = (abs(eval.thousandths) + 5) / 10;

	pdn_putf(out, "<data value=\"%d\">\u00A0", eval.thousandths);
	if (eval.kind == PDN_PROVED)
		pdn_put_proof(out, eval);
	else
		pdn_putf(out, "%s%d.%02d",
			 hundredths == 0	? ""
			 : eval.thousandths < 0 ? "\u2212"
						: "+",
			 hundredths / 100, hundredths % 100);
	pdn_put_string(out, "</data>");
}

/* Shows the commands that mean something to a reader. */
static void put_commands(struct writer *writer, struct pdn_text comment)
{
	const struct line *const line = line_of(writer);
	const struct pdn_text clock =
		line->last != NULL ? pdn_clock_in(comment, line->last->side) : pdn_text_of("");
	const struct pdn_eval eval = pdn_eval_in(comment, writer->walk->replay->outcome);

	if (eval.kind != PDN_UNKNOWN)
		put_eval(writer->out, eval);
	if (clock.length > 0) {
		pdn_put_string(writer->out, " <time>");
		pdn_put_html_text(writer->out, clock);
		pdn_put_string(writer->out, "</time>");
	}
	pdn_html_play_draw(writer->play, line->position, comment);
}

static void put_comment(struct writer *writer)
{
	if (!line_of(writer)->stopped)
		put_commands(writer, writer->exporter->text);
	writer->scratch.length = 0;
	pdn_put_without_commands(&writer->scratch, writer->exporter->text, NULL);

	const struct pdn_text words = pdn_text_trim(pdn_buffer_text(&writer->scratch));

	if (words.length == 0)
		return;
	put_space(writer);
	pdn_put_string(writer->out, "<q>");
	pdn_put_html_prose(writer->out, words);
	pdn_put_string(writer->out, "</q>");
	writer->needs_number = true;
}

static void put_glyph(struct writer *writer)
{
	const struct glyph *const glyph = glyph_of(writer->exporter->text);
	struct pdn_buffer *const out = writer->out;

	if (glyph != NULL && glyph->meaning == NULL && out->length == writer->move_end &&
	    !out->failed) {
		out->length -= strlen("</a>");
		pdn_putf(out, "%s</a>", glyph->sign);
		return;
	}
	put_space(writer);
	pdn_put_string(out, "<b class=\"glyph\"");
	if (glyph != NULL && glyph->meaning != NULL)
		pdn_putf(out, " title=\"%s\"", glyph->meaning);
	pdn_putf(out, ">%s", glyph != NULL ? glyph->sign : "$");
	if (glyph == NULL)
		pdn_put_html_text(out, writer->exporter->text);
	pdn_put_string(out, "</b>");
}

static void begin_variation(struct writer *writer)
{
	const struct pdn_step *const step = writer->walk->step;
	struct line *const line = line_of(writer);
	const struct line *const outer = line - 1;
	const int64_t parent = step->continues ? outer->position : outer->before;

	*line = (struct line){
		.before = parent, .position = parent, .stopped = step->state != PDN_PLAYED};
	put_space(writer);
	pdn_put_string(writer->out, "<span class=\"line\">");
	writer->line_start = writer->out->length;
	writer->needs_number = true;
	if (line->stopped && !outer->stopped)
		put_why(writer, "the board cannot follow this line, since a capture is left open",
			"");
}

static void put_item(struct writer *writer, const struct pdn_position *before)
{
	const struct pdn_walk *const walk = writer->walk;

	if (walk->kind == PDN_NODE_COMMENT) {
		put_comment(writer);
	} else if (walk->kind == PDN_NODE_NAG) {
		put_glyph(writer);
	} else if (walk->kind == PDN_NODE_BEGIN) {
		begin_variation(writer);
	} else if (walk->kind == PDN_NODE_END) {
		pdn_put_string(writer->out, "</span>");
		writer->needs_number = true;
	} else if (!pdn_was_played(walk->step)) {
		put_unplayed(writer);
	} else if (walk->kind == PDN_NODE_SETUP) {
		put_setup(writer, before);
	} else {
		put_played(writer);
	}
}

void pdn_put_html_moves(struct pdn_buffer *out, struct pdn_export *exporter,
			struct pdn_html_play *play, struct pdn_buffer *notes)
{
	struct pdn_walk *const walk = &exporter->walk;
	struct writer writer = {.out = out,
				.notes = notes,
				.exporter = exporter,
				.walk = walk,
				.play = play,
				.unseen = exporter->diagnostics->first,
				.needs_number = true,
				.line_start = out->length,
				.move_end = SIZE_MAX,
				.lines = {{.before = PDN_HTML_START,
					   .position = PDN_HTML_START,
					   .stopped = !exporter->replay->started}}};

	pdn_walk_start(walk, exporter->replay,
		       PDN_WALK_POSITIONS | (walk->main_only ? PDN_WALK_MAIN_LINE : 0U));
	/* The walk does not keep the position that a set-up replaces. */
	for (struct pdn_position before = exporter->replay->start; pdn_export_next(exporter);
	     before = pdn_walk_level(walk)->position)
		put_item(&writer, &before);
	while (writer.unseen != NULL)
		pass_diagnostic(&writer);
	pdn_buffer_free_scratch(&writer.scratch, out);
}
