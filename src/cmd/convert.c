/* pdn-convert: the same games in another form. */
#include "cli/loop.h"

static const struct pdn_command command = {"pdn-convert", "[FILE...]",
					   "Checks games and writes them as PDN, XML or JSON.",
					   "pdn-convert --tidy -o games.xml.gz old.pdn", true};

static void work(void *context, const struct pdn_entry *entry, const struct pdn_desk *desk)
{
	pdn_put_game(desk->out, entry->replay, context, desk->referee);
}

static unsigned read_strip(const struct pdn_tool *tool, const struct pdn_buffer *arguments)
{
	unsigned strip = 0;

	for (size_t i = 0; i < pdn_argument_count(arguments); i++) {
		const char *const argument = pdn_argument(arguments, i);
		struct pdn_text rest = pdn_text_of(argument);

		do {
			const struct pdn_text word = pdn_text_cut(&rest, ',');
			const int choice = pdn_text_choice(word, "comments|variations|nags");

			if (choice < 0)
				pdn_tool_refuse_at(tool, "--strip", argument,
						   (size_t)(word.at - argument),
						   "expected comments, variations or nags");
			strip |= 1U << choice;
		} while (rest.length > 0);
	}
	return strip;
}

int main(int argc, char **argv)
{
	struct pdn_tool tool;
	struct pdn_style style = {0};
	struct pdn_loop loop = {&tool, {&style, .work = work}, PDN_TELL_ALL, .writes_games = true};
	struct pdn_buffer strip = {0};
	const char *to = NULL;
	const char *notation = NULL;
	const char *captures = NULL;
	const char *terminator = NULL;
	const struct pdn_option options[] = {
		{0, "to", "FORMAT", "pdn, xml or json (default: by -o, else pdn)", .value = &to},
		{0, "notation", "KIND", "numeric or algebraic (default: the variant's)",
		 .value = &notation},
		{0, "captures", "KIND", "short, or full with every landing square",
		 .value = &captures},
		{0, "strip", "LIST", "leave out any of comments,variations,nags", .list = &strip},
		{0, "terminator", "KIND", "end each game with a star or its result",
		 .value = &terminator},
		{0, "with-fen", NULL, "give the position after every move (xml, json)",
		 .flag = &style.with_fen},
		{0, "tidy", NULL, "make the tags standard", .flag = &style.tidy},
		{0},
	};

	pdn_tool_start(&tool, &command, options, argc, argv);
	style.catalogue = tool.catalogue;
	style.format = pdn_tool_format(&tool, to);
	style.sets_notation = notation != NULL;
	style.notation = pdn_tool_choice(&tool, "--notation", notation, "numeric|algebraic");
	style.full_captures = pdn_tool_choice(&tool, "--captures", captures, "short|full");
	style.ends_with_result = pdn_tool_choice(&tool, "--terminator", terminator, "star|result");
	style.strip = read_strip(&tool, &strip);
	pdn_buffer_free(&strip);
	if (style.with_fen && style.format == PDN_TO_PDN)
		pdn_tool_refuse(&tool, "--with-fen needs --to xml or --to json");
	pdn_tool_open(&tool);
	pdn_tool_write(&tool, pdn_text_of(pdn_format_head(style.format)));
	pdn_loop_run(&loop);
	pdn_tool_write(&tool, pdn_text_of(pdn_format_foot(style.format)));
	return pdn_tool_finish(&tool);
}
