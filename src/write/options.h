/* What may be asked of a writer. Zeroed options with a catalogue give PDN as it was read. */
#ifndef PDN_WRITE_OPTIONS_H
#define PDN_WRITE_OPTIONS_H

#include "record/date.h"
#include "replay/replay.h"

enum pdn_format { PDN_TO_PDN, PDN_TO_XML, PDN_TO_JSON, PDN_TO_HTML };
enum { PDN_FORMATS = PDN_TO_HTML + 1 };

enum pdn_strip { PDN_STRIP_COMMENTS = 1, PDN_STRIP_VARIATIONS = 2, PDN_STRIP_NAGS = 4 };

struct pdn_write_options {
	const struct pdn_catalogue *catalogue;
	enum pdn_format format;
	enum pdn_notation notation;
	unsigned strip;			/* enum pdn_strip */
	enum pdn_date_order date_order; /* for tidying */
	uint32_t match_ply;
	bool sets_notation;
	char capture_sign; /* or NUL for the variant's own */
	bool full_captures;
	bool ends_with_result;
	bool with_fen;
	bool tidy;
	bool marks_match; /* the comment {match} follows a ply of the main line; 0 is the start */
};

#endif
