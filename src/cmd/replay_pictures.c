#include "cmd/replay_pictures.h"

#include "base/utf8.h"
#include "cli/tool.h"
#include "draw/svg.h"
#include "draw/terminal.h"
#include "write/caption.h"
#include "write/html/sheet.h"

#include <inttypes.h>

void replay_pictures_start(struct replay_pictures *pictures, struct cli_tool *tool,
			   const struct replay_request *request)
{
	pictures->tool = tool;
	pictures->request = request;
	if (request->output == REPLAY_FILES)
		replay_files_start(&pictures->files, tool, request);
}

/* Under the user's own caption, says once what the picture will not. */
static void warn_of_guesses(struct replay_pictures *pictures, const struct pdn_subject *subject)
{
	const struct pdn_replay *const replay = subject->replay;
	const uint64_t line = pdn_line_of(replay->game, replay->game->place);

	if (replay->origin == PDN_GUESSED && pictures->request->output == REPLAY_BOARDS &&
	    !pictures->warned_of_guess) {
		pictures->warned_of_guess = true;
		cli_warn(pictures->tool, "%s:%" PRIu64 ": the board is a guess; --variant names it",
			 subject->file, line);
	}
	if (pdn_ply_in_doubt(subject->plies) && !pictures->warned_of_doubt) {
		pictures->warned_of_doubt = true;
		cli_warn(pictures->tool,
			 "%s:%" PRIu64
			 ": ply %u is drawn under one reading of an ambiguous capture",
			 subject->file, line, subject->plies->ply);
	}
}

static struct pdn_text caption_of(struct replay_pictures *pictures, struct pdn_subject *subject)
{
	pictures->caption.length = 0;
	if (pictures->request->caption_text == NULL) {
		pdn_put_caption(&pictures->caption, subject->plies);
	} else {
		pdn_put_template(&pictures->caption, &pictures->request->caption, subject, NULL);
		warn_of_guesses(pictures, subject);
	}
	return pdn_buffer_text(&pictures->caption);
}

static struct pdn_diagram diagram_of(const struct replay_request *request,
				     const struct pdn_plies *plies, struct pdn_text caption)
{
	const struct pdn_position *const before = pdn_ply_before(plies);

	return (struct pdn_diagram){.variant = plies->replay->form,
				    .position = pdn_ply_position(plies),
				    .notation = plies->replay->form->notation,
				    .before = before,
				    .move = before != NULL ? &pdn_ply_step(plies)->move : NULL,
				    .caption = caption,
				    .over = pdn_is_finished(pdn_ply_outcome(plies)),
				    .guessed = request->caption_text != NULL &&
					       plies->replay->origin == PDN_GUESSED,
				    .flipped = request->flip,
				    .plain = request->plain,
				    .mono = request->mono};
}

static void put_board(struct pdn_buffer *out, const struct replay_pictures *pictures,
		      const struct pdn_subject *subject, const struct pdn_diagram *diagram)
{
	pdn_put_string(out, pictures->drawn > 1 ? "\n" : "");
	pdn_put_printable(out, pdn_text_of(subject->file), "");
	pdn_putf(out, ": game %" PRIu64 ", ply %u\n", subject->replay->number, subject->plies->ply);
	pdn_put_board(out, diagram, pictures->tool->colour);
}

bool replay_draw(struct replay_pictures *pictures, struct pdn_buffer *out,
		 struct pdn_subject *subject)
{
	const enum replay_output output = pictures->request->output;

	if (pdn_ply_position(subject->plies) == NULL)
		return false;
	if (output == REPLAY_SVG && pictures->drawn > 0) {
		cli_warn(pictures->tool, "only the first game is drawn; pdn-grep --games picks "
					 "another, and --files draws them all");
		pictures->is_done = true;
		return false;
	}

	const struct pdn_diagram diagram =
		diagram_of(pictures->request, subject->plies, caption_of(pictures, subject));

	if (pictures->caption.failed)
		cli_fatal(pictures->tool, "out of memory");
	pictures->drawn++;
	if (output == REPLAY_BOARDS)
		put_board(out, pictures, subject, &diagram);
	else if (output == REPLAY_SHEET)
		pdn_put_sheet_diagram(out, &diagram, pictures->drawn);
	else if (output == REPLAY_FILES)
		pictures->is_done = !replay_files_add(&pictures->files, subject, &diagram);
	else
		pdn_put_svg(out, &diagram);
	return output != REPLAY_SVG && !pictures->is_done;
}

void replay_pictures_finish(struct replay_pictures *pictures)
{
	struct cli_tool *const tool = pictures->tool;

	if (pictures->drawn == 0 && tool->status != CLI_TROUBLE) {
		cli_warn(tool, "no game has that position to draw%s",
			 pictures->request->choice.first == 1 ? "; the start is --ply 0" : "");
		cli_raise(tool, CLI_FINDING);
		tool->keeps_old_output = true;
	}
	if (pictures->request->output == REPLAY_SHEET && pictures->drawn > 0)
		cli_write(tool, pdn_text_of(pdn_sheet_foot()));
	if (pictures->request->output == REPLAY_FILES)
		replay_files_finish(&pictures->files);
	pdn_buffer_free(&pictures->caption);
}
