#include "cmd/pack_list.h"

#include "cli/format.h"
#include "pdz/reader.h"

struct summary {
	uint64_t blocks;
	uint64_t packed;
	uint64_t plain;
	unsigned methods; /* a bit for each, and one for all that are newer */
};

static bool summarise(struct pdn_source *source, struct summary *summary)
{
	struct pdz_reader reader = {.source = source};
	struct pdz_block block = {0};
	struct pdn_error damage = {0};

	while (pdz_next(&reader, &block, &damage) == PDZ_BLOCK) {
		const unsigned method = block.header.method;

		summary->blocks++;
		summary->plain += block.header.plain_size;
		summary->methods |= 1U << (method < PDZ_METHODS ? method : PDZ_METHODS);
	}
	summary->packed = reader.at;
	pdn_buffer_free(&block.payload);
	if (pdn_failed(&damage))
		pdn_fail_with(source->error, &damage);
	return !pdn_failed(source->error);
}

static const char *method_name(unsigned methods)
{
	static const char *const names[PDZ_METHODS] = {[PDZ_STORED] = "stored",
						       [PDZ_DEFLATE] = "deflate",
						       [PDZ_MODEL] = "model",
						       [PDZ_FAST] = "fast"};

	if (methods >> PDZ_METHODS != 0)
		return "newer";
	for (unsigned method = PDZ_STORED; method < PDZ_METHODS; method++)
		if (methods == 1U << method)
			return names[method];
	return methods == 0 ? "none" : "mixed";
}

static void list_archive(struct cli_tool *tool, struct pdn_table *table, const char *name)
{
	struct pdn_error error = {0};
	struct pdn_source *const source = pdn_source_open(name, &error);
	struct summary summary = {0};

	if (source != NULL && summarise(source, &summary) && summary.packed > 0) {
		pdn_cell_number(table, summary.blocks);
		pdn_cell_number(table, summary.packed);
		pdn_cell_number(table, summary.plain);
		pdn_cell_hundredths(table, 100 * summary.plain / summary.packed);
		pdn_cell_string(table, method_name(summary.methods));
		pdn_cell_string(table, name);
		pdn_row_end(table);
	} else {
		cli_error(tool, "%s: %s", cli_pack_label(name), error.message);
	}
	pdn_source_close(source);
}

void cli_list_archives(struct cli_tool *tool, enum pdn_table_format format)
{
	static const char *const columns[] = {"blocks", "packed", "unpacked", "ratio",
					      "method", "file",	  NULL};
	struct pdn_buffer rows = {0};
	struct pdn_table table = {.out = &rows, .format = format, .columns = columns};

	cli_open(tool);
	cli_protect_inputs(tool, "the list");
	pdn_table_header(&table);
	for (size_t i = 0; i < tool->file_count; i++)
		list_archive(tool, &table, tool->files[i]);
	cli_write_table(tool, &table);
	pdn_buffer_free(&rows);
}
