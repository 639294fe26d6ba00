/* Hands each step of writing to the writer of the format. */
#include "write/writers.h"

#define ADDRESS_OF_WRITER(format, writer) &(writer),
const struct pdn_writer *const pdn_writers[PDN_FORMATS] = {PDN_WRITERS(ADDRESS_OF_WRITER)};

enum pdn_format pdn_format_named(const char *name)
{
	enum pdn_format format = 0;

	while (format < PDN_FORMATS && strcmp(pdn_writers[format]->name, name) != 0)
		format++;
	return format;
}

void pdn_put_game(struct pdn_buffer *out, struct pdn_replay *replay,
		  const struct pdn_write_options *options, struct pdn_referee *referee)
{
	struct pdn_export exporter;

	pdn_export_start(&exporter, replay, options, referee);
	pdn_writers[options->format]->put(out, &exporter);
}

void pdn_document_begin(struct pdn_buffer *out, struct pdn_document *document)
{
	if (document->writer->begin != NULL)
		document->writer->begin(out, document);
	else
		pdn_put_string(out, document->writer->head);
}

void pdn_document_add(struct pdn_buffer *out, struct pdn_document *document, struct pdn_text piece)
{
	if (document->writer->add != NULL)
		document->writer->add(out, document, piece);
	else
		pdn_put_text(out, piece);
}

void pdn_document_end(struct pdn_buffer *out, struct pdn_document *document)
{
	if (document->writer->end != NULL)
		document->writer->end(out, document);
	else
		pdn_put_string(out, document->writer->foot);
}

void pdn_document_free(struct pdn_document *document)
{
	pdn_buffer_free(&document->event.name);
	pdn_roster_free(&document->players);
	pdn_map_free(&document->shared);
}
