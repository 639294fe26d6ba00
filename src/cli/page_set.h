/* A set of files of which each is a web page. */
#ifndef PDN_CLI_PAGE_SET_H
#define PDN_CLI_PAGE_SET_H

#include "cli/file_set.h"
#include "cli/page_facts.h"
#include "write/html/page.h"

/* A zeroed one may be freed. */
struct cli_page_set {
	struct pdn_map facts;	   /* by the name of the file */
	struct pdn_html_page html; /* of the file that is being written */
};

/* Sets the hooks by which the files are written. Neither may be moved afterwards. */
void cli_page_set_start(struct cli_page_set *pages, struct cli_file_set *set);

/* Must be told of each piece that is added to a file. False without memory. */
bool cli_page_set_see(struct cli_page_set *pages, const char *name, struct pdn_text piece);

/* Warns of each page that is too long. */
void cli_page_set_warn(const struct cli_tool *tool, const struct cli_page_set *pages,
		       const struct cli_file_set *set);
void cli_page_set_free(struct cli_page_set *pages);

#endif
