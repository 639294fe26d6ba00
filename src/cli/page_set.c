#include "cli/page_set.h"

static const struct cli_page_facts *facts_of(const struct cli_page_set *pages,
					     const struct cli_set_file *file)
{
	return pdn_map_find(&pages->facts, pdn_text_of(file->name));
}

static void put_head(void *context, struct pdn_buffer *out, const struct cli_set_file *file)
{
	struct cli_page_set *const pages = context;

	pdn_html_page_free(&pages->html);
	cli_put_page_head(out, facts_of(pages, file), NULL);
}

static void put_piece(void *context, struct pdn_buffer *out, struct pdn_text piece)
{
	pdn_html_page_add(&((struct cli_page_set *)context)->html, out, piece);
}

static void put_foot(void *context, struct pdn_buffer *out, const struct cli_set_file *file)
{
	(void)file;
	pdn_put_html_foot(out, &((struct cli_page_set *)context)->html);
}

void cli_page_set_start(struct cli_page_set *pages, struct cli_file_set *set)
{
	pages->facts.value_size = sizeof(struct cli_page_facts);
	set->put_head = put_head;
	set->put_piece = put_piece;
	set->put_foot = put_foot;
	set->context = pages;
}

bool cli_page_set_see(struct cli_page_set *pages, const char *name, struct pdn_text piece)
{
	struct cli_page_facts *const facts = pdn_map_get_or_add(&pages->facts, pdn_text_of(name));

	if (facts != NULL)
		cli_page_facts_add(facts, &pages->facts.arena, piece);
	return facts != NULL && !pages->facts.arena.failed;
}

void cli_page_set_warn(const struct cli_tool *tool, const struct cli_page_set *pages,
		       const struct cli_file_set *set)
{
	for (size_t i = 0; i < pages->facts.count; i++) {
		const struct cli_set_file *const file = cli_file_set_at(set, i);

		cli_warn_of_long_page(tool, facts_of(pages, file), file->name);
	}
}

void cli_page_set_free(struct cli_page_set *pages)
{
	pdn_map_free(&pages->facts);
	pdn_html_page_free(&pages->html);
}
