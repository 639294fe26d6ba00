/* What may be asked of a writer. Zeroed options with a catalogue give PDN as it was read. */
#ifndef PDN_WRITE_OPTIONS_H
#define PDN_WRITE_OPTIONS_H

#include "record/date.h"
#include "replay/replay.h"

/*
 * The table of output formats. A row names a format, and the struct pdn_writer that the format's
 * own file defines. The options, the help, the completion and the library all read this table.
 */
#define PDN_WRITERS(ROW)                                                                           \
	ROW(PDN_TO_PDN, pdn_writer_of_pdn)                                                         \
	ROW(PDN_TO_XML, pdn_writer_of_xml)                                                         \
	ROW(PDN_TO_JSON, pdn_writer_of_json)                                                       \
	ROW(PDN_TO_HTML, pdn_writer_of_html)

#define PDN_FORMAT_OF_ROW(format, writer) format,
enum pdn_format { PDN_WRITERS(PDN_FORMAT_OF_ROW) PDN_FORMATS };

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
