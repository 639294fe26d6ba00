/* Turns errors and outcomes into the constants of pdnkit.h, and keeps lists of strings. */
#include "api/values.h"

#include <errno.h>
#include <stdlib.h>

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

void pdnkit_free(char *text)
{
	free(text);
}

int pdn_api_answer(struct pdn_buffer *out, struct pdn_error *error, char **text, size_t *size)
{
	pdn_put_char(out, '\0');
	if (out->failed)
		pdn_fail_errno(error, ENOMEM);
	if (pdn_failed(error)) {
		pdn_buffer_free(out);
		pdn_put(out, error->message, strlen(error->message) + 1);
	}
	*text = out->data;
	if (size != NULL)
		*size = out->length > 0 ? out->length - 1 : 0;
	return out->failed ? PDNKIT_NO_MEMORY : pdn_api_status(error);
}

enum pdn_table_format pdn_api_table_format(const char *name, struct pdn_error *error)
{
	const int index = pdn_text_choice(pdn_text_of(name), PDN_TABLE_FORMATS);

	if (index <= PDN_TEXT)
		pdn_fail_as(error, PDN_UNSUPPORTED_INPUT, "rows are tsv, csv or json, not '%s'",
			    name);
	return index <= PDN_TEXT ? PDN_TSV : (enum pdn_table_format)index;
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

struct pdn_text pdn_api_text(const struct pdn_api_strings *strings, size_t index)
{
	return pdn_text_span(pdn_api_string(strings, index),
			     strings->text.data + strings->ends.at[index] - 1);
}

void pdn_api_strings_free(struct pdn_api_strings *strings)
{
	pdn_buffer_free(&strings->text);
	PDN_VECTOR_FREE(&strings->ends);
}
