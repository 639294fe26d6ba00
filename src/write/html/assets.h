/* The scripts and style sheets that embed.sh compiles in. */
#ifndef PDN_WRITE_HTML_ASSETS_H
#define PDN_WRITE_HTML_ASSETS_H

#include "base/buffer.h"

struct pdn_asset {
	const char *const *lines; /* a null follows the last */
	const char *sha256;	  /* in base 64, as a Content-Security-Policy has it */
};

extern const struct pdn_asset pdn_page_js;
extern const struct pdn_asset pdn_page_css;
extern const struct pdn_asset pdn_sheet_css;

static inline void pdn_put_asset(struct pdn_buffer *out, const struct pdn_asset *asset)
{
	for (const char *const *line = asset->lines; *line != NULL; line++)
		pdn_put_string(out, *line);
}

#endif
