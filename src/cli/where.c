#include "cli/where.h"

#include "cli/messages.h"

struct pdn_where *cli_where(const struct cli_tool *tool, const char *text, unsigned regex_flags)
{
	struct pdn_error error = {0};
	struct pdn_where *const where = pdn_where_compile(pdn_text_of(text), regex_flags, &error);

	if (where != NULL && pdn_where_warning(where) != NULL)
		cli_warn(tool, "warning: --where: %s", pdn_where_warning(where));
	if (where != NULL)
		return where;
	if (error.kind == PDN_NO_MEMORY)
		cli_fatal(tool, "out of memory");
	cli_fatal_at(tool, "--where", text, error.where, error.message);
}
