/* Turns text of unknown 8-bit encoding into UTF-8. */
#ifndef PDN_IO_CODE_PAGE_H
#define PDN_IO_CODE_PAGE_H

#include "base/buffer.h"

enum pdn_code_page {
	PDN_WINDOWS_1252,
	PDN_WINDOWS_1250,
	PDN_WINDOWS_1251,
	PDN_CP866,
	PDN_CODE_PAGES
};

/* What a stream has shown so far. A zeroed one is ready. */
struct pdn_guesser {
	bool loaded;
	uint16_t upper_half[PDN_CODE_PAGES][128];
	int64_t fit[PDN_CODE_PAGES];  /* older text counts for less */
	enum pdn_code_page page;      /* the likeliest for the latest text */
	enum pdn_code_page line_page; /* of the latest line that was not UTF-8 */
};

const char *pdn_code_page_name(enum pdn_code_page page);

/*
 * Appends text as UTF-8. Lines that are UTF-8 already stay as they are, and each other line is
 * read in the code page of the whole text, unless it plainly belongs to another, so that joined
 * files may differ. Fails if iconv lacks one of the code pages.
 */
bool pdn_put_guessed(struct pdn_buffer *out, struct pdn_guesser *guesser, struct pdn_text text);

#endif
