/* The record that ends a zip file, which tells whether members have gone missing. */
#ifndef PDN_IO_ZIP_END_H
#define PDN_IO_ZIP_END_H

#include "base/error.h"

/* The record with the longest comment, and the zip64 locator before it. */
enum { PDN_ZIP_TAIL = 20 + 22 + 0xFFFF };

/* The tail is the end of a file of this size, in which so many members were found. */
bool pdn_check_zip_end(struct pdn_text tail, uint64_t size, uint64_t members,
		       struct pdn_error *error);

#endif
