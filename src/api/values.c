/* Turns errors and outcomes into the constants of pdnkit.h, and keeps lists of strings. */
#include "api/values.h"

const char *pdnkit_version(void)
{
	return PACKAGE_VERSION;
}

int pdn_api_status(const struct pdn_error *error)
{
	static const int statuses[] = {
		[PDN_MALFORMED_INPUT] = PDNKIT_MALFORMED,
		[PDN_UNSUPPORTED_INPUT] = PDNKIT_UNSUPPORTED,
		[PDN_OVER_LIMIT] = PDNKIT_OVER_LIMIT,
		[PDN_IO_FAILURE] = PDNKIT_IO_ERROR,
		[PDN_NO_MEMORY] = PDNKIT_NO_MEMORY,
	};

	if (error == NULL)
		return PDNKIT_NO_MEMORY;
	return pdn_failed(error) ? statuses[error->kind] : PDNKIT_OK;
}

const char *pdn_api_message(const struct pdn_error *error)
{
	return error != NULL ? error->message : "out of memory";
}

int pdn_api_outcome(struct pdn_outcome outcome)
{
	if (outcome.state == PDN_WON)
		return outcome.winner == PDN_WHITE ? PDNKIT_WHITE_WINS : PDNKIT_BLACK_WINS;
	return outcome.state == PDN_DRAWN ? PDNKIT_DRAWN : PDNKIT_GOING_ON;
}

void pdn_api_strings_end(struct pdn_api_strings *strings)
{
	pdn_put_char(&strings->text, '\0');
	PDN_PUSH(&strings->ends, strings->text.length);
}

const char *pdn_api_string(const struct pdn_api_strings *strings, size_t index)
{
	if (index >= strings->ends.count)
		return NULL;
	return strings->text.data + (index > 0 ? strings->ends.at[index - 1] : 0);
}

void pdn_api_strings_free(struct pdn_api_strings *strings)
{
	pdn_buffer_free(&strings->text);
	PDN_VECTOR_FREE(&strings->ends);
}
