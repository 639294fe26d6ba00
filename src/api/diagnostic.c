#include "api/diagnostic.h"

pdnkit_diagnostic pdn_api_diagnostic(const struct pdn_diagnostic *item, const char *file,
				     uint64_t line_base)
{
	return (pdnkit_diagnostic){.severity = item->severity,
				   .code = item->code,
				   .message = item->message,
				   .move = item->move,
				   .file = file,
				   .line = line_base + item->place.line,
				   .column = item->place.column};
}

int pdnkit_diagnostic_severity(const pdnkit_diagnostic *diagnostic)
{
	if (diagnostic->severity == PDN_ERROR)
		return PDNKIT_ERROR;
	return diagnostic->severity == PDN_WARNING ? PDNKIT_WARNING : PDNKIT_NOTE;
}

const char *pdnkit_diagnostic_code(const pdnkit_diagnostic *diagnostic)
{
	return pdn_code_name(diagnostic->code);
}

const char *pdnkit_diagnostic_message(const pdnkit_diagnostic *diagnostic)
{
	return diagnostic->message;
}

const char *pdnkit_diagnostic_move(const pdnkit_diagnostic *diagnostic)
{
	return diagnostic->move != NULL ? diagnostic->move : "";
}

const char *pdnkit_diagnostic_file(const pdnkit_diagnostic *diagnostic)
{
	return diagnostic->file;
}

int64_t pdnkit_diagnostic_line(const pdnkit_diagnostic *diagnostic)
{
	return (int64_t)diagnostic->line;
}

int pdnkit_diagnostic_column(const pdnkit_diagnostic *diagnostic)
{
	return (int)diagnostic->column;
}
