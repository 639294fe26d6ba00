/* Diagnostics in the compilers' format, and the summary of a file. */
#ifndef PDN_CLI_REPORT_H
#define PDN_CLI_REPORT_H

#include "base/map.h"
#include "pipeline/pipeline.h"

enum { CLI_VARIANTS_LISTED = 64 };

struct cli_variant_count {
	const struct pdn_variant *variant;
	uint64_t games[PDN_ORIGINS];
};

/* Of one file. */
struct cli_tally {
	uint64_t games;
	uint64_t invalid;
	uint64_t incomplete;
	uint64_t warnings;
	uint64_t of_code[PDN_CODES]; /* warnings, and the pointer to pdn-repair */
	struct pdn_map missing_tags; /* a count under each message */
	struct cli_variant_count variants[CLI_VARIANTS_LISTED];
};

/* Zero it and set the flags. Lines gather in text until the caller takes them. */
struct cli_reporter {
	bool colour;
	bool errors_only;
	bool draws_boards;
	bool points_to_repair;
	bool counts_missing_tags;
	struct cli_tally tally;
	struct pdn_buffer text;
};

/* Counts the game, and puts in text what is wrong with it. */
void cli_report_game(struct cli_reporter *reporter, const struct pdn_entry *entry);

/* For something about a file. If it is urgent, a warning is put in spite of errors_only. */
void cli_report_notice(struct cli_reporter *reporter, const char *file,
		       const struct pdn_diagnostic *notice, bool urgent);

/* Ends a file: says how many warnings were only counted, and gives the summary if asked. */
void cli_report_end(struct cli_reporter *reporter, const char *file, bool summary);

static inline const char *cli_plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

#endif
