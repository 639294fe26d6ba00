/* Diagnostics in the compilers' format, and the summary of a file. */
#ifndef PDN_CLI_REPORT_H
#define PDN_CLI_REPORT_H

#include "pipeline/pipeline.h"

enum { PDN_VARIANTS_LISTED = 64 };

struct pdn_variant_count {
	const struct pdn_variant *variant;
	uint64_t games[PDN_ORIGINS];
};

/* Of one file. */
struct pdn_tally {
	uint64_t games;
	uint64_t invalid;
	uint64_t incomplete; /* valid, but with moves that could not be checked */
	uint64_t warnings;
	uint64_t of_code[PDN_CODES]; /* warnings, and the pointer to pdn-repair */
	struct pdn_variant_count variants[PDN_VARIANTS_LISTED];
};

/* Zero it and set the flags. Lines gather in text until the caller takes them. */
struct pdn_reporter {
	bool colour;
	bool errors_only;
	bool draws_boards;
	bool points_to_repair;
	struct pdn_tally tally;
	struct pdn_buffer text;
};

/* Counts the game, and words what is wrong with it. */
void pdn_report_game(struct pdn_reporter *reporter, const struct pdn_entry *entry);
void pdn_report_notice(struct pdn_reporter *reporter, const char *file,
		       const struct pdn_diagnostic *notice);

/* Words how many warnings were only counted, then if asked the summary; and starts afresh. */
void pdn_report_end(struct pdn_reporter *reporter, const char *file, bool summary);

static inline const char *pdn_plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

#endif
