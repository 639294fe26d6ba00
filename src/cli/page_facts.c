#include "cli/page_facts.h"

#include "cli/messages.h"
#include "cli/report.h"
#include "write/html/page.h"

#include <inttypes.h>

enum { GAMES_ADVISED = 10000, COUNT_SIZE = 32 };

void cli_page_facts_add(struct cli_page_facts *facts, struct pdn_arena *arena,
			struct pdn_text piece)
{
	const struct pdn_text event = pdn_html_draft_event(piece);

	if (facts->games++ == 0)
		facts->event = pdn_arena_copy(arena, event);
	else if (!pdn_text_equal(facts->event, event))
		facts->event.length = 0;
}

void cli_put_page_head(struct pdn_buffer *out, const struct cli_page_facts *facts,
		       const char *title)
{
	char bytes[COUNT_SIZE];
	struct pdn_buffer count = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_putf(&count, "%" PRIu64 " game%s", facts->games, cli_plural(facts->games));
	if (title != NULL)
		pdn_put_html_head(out, pdn_text_of(title));
	else
		pdn_put_html_head(out,
				  facts->event.length > 0 ? facts->event : pdn_buffer_text(&count));
}

void cli_warn_of_long_page(const struct cli_tool *tool, const struct cli_page_facts *facts,
			   const char *name)
{
	if (facts->games > GAMES_ADVISED)
		cli_warn(tool,
			 "%s: warning: a page of %" PRIu64
			 " games is slow to open; pdn-split makes "
			 "several, as in pdn-split --games 1000 'site/{Event}-{part}.html'",
			 name, facts->games);
}
