#include "cmd/ply_choice.h"

#include "cli/messages.h"

static const char expected[] = "expected a number, a range such as 10..40, or 'last'";

/* Reads the digits at *offset, if there are any, and steps over them. */
static void read_bound(const struct cli_tool *tool, const char *text, size_t *offset,
		       uint32_t *bound)
{
	const struct pdn_text digits = {text + *offset, strspn(text + *offset, "0123456789")};
	uint64_t number = 0;

	if (digits.length == 0)
		return;
	if (!pdn_text_number(digits, UINT32_MAX, &number))
		cli_fatal_at(tool, "--ply", text, *offset, "the number is too large");
	*bound = (uint32_t)number;
	*offset += digits.length;
}

void cli_read_ply_range(const struct cli_tool *tool, const char *text,
			struct cli_ply_choice *choice)
{
	size_t offset = 0;

	choice->first = 0;
	choice->last = UINT32_MAX;
	choice->only_end = strcmp(text, "last") == 0;
	if (choice->only_end)
		return;
	read_bound(tool, text, &offset, &choice->first);
	if (strncmp(text + offset, "..", 2) == 0) {
		offset += 2;
		read_bound(tool, text, &offset, &choice->last);
	} else {
		choice->last = choice->first;
	}
	if (text[offset] != '\0' || strspn(text, ".") == offset)
		cli_fatal_at(tool, "--ply", text, offset, expected);
	if (choice->first > choice->last)
		cli_fatal_at(tool, "--ply", text, 0, "the range ends before it begins");
}

void cli_chooser_start(struct cli_chooser *chooser, const struct cli_ply_choice *choice,
		       struct pdn_plies *plies, bool tracks_draws)
{
	struct pdn_subject *const subject = &chooser->subject;

	chooser->matcher.error_number = 0;
	chooser->plies = plies;
	chooser->at_start = true;
	subject->plies = NULL;
	chooser->ended =
		choice->first > subject->replay->plies ||
		(choice->where != NULL &&
		 !pdn_where_begin(choice->where, subject, &chooser->scratch, &chooser->matcher));
	pdn_plies_start(plies, subject->replay, PDN_EVERY_PLY, tracks_draws, subject->moves);
	subject->plies = plies;
}

bool cli_chooser_next(struct cli_chooser *chooser, const struct cli_ply_choice *choice)
{
	struct pdn_plies *const plies = chooser->plies;

	while (!chooser->ended && (chooser->at_start || pdn_plies_next(plies))) {
		const bool is_last = plies->ply == plies->replay->plies;
		const bool in_range = choice->only_end ? is_last : plies->ply >= choice->first;

		chooser->at_start = false;
		chooser->ended = is_last || plies->ply == choice->last;
		if (choice->only_end && is_last)
			pdn_plies_take_end(plies);
		/* "for" and "then" must see the plies before the range too. */
		const bool met = choice->where == NULL ||
				 pdn_where_step(choice->where, &chooser->subject, &chooser->scratch,
						&chooser->matcher);

		if (chooser->matcher.error_number != 0)
			return false;
		if (met && in_range)
			return true;
	}
	return false;
}

void cli_chooser_free(struct cli_chooser *chooser)
{
	pdn_buffer_free(&chooser->subject.scratch);
	pdn_where_scratch_free(&chooser->scratch);
	pdn_matcher_free(&chooser->matcher);
}
