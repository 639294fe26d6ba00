/* Writes a sheet of diagrams. Each section is a printed page, which sheet.css lays out. */
#include "write/html/html.h"

#include "draw/svg.h"

#include <inttypes.h>

enum { DIAGRAMS_A_PAGE = 12 };

static void put_head(struct pdn_buffer *out)
{
	pdn_putf(out,
		 "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
		 "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
		 "style-src 'sha256-%s'; base-uri 'none'; form-action 'none'\">\n"
		 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
		 "<title>Diagrams</title>\n<style>",
		 pdn_sheet_css.sha256);
	pdn_put_asset(out, &pdn_sheet_css);
	pdn_put_string(out, "</style>\n</head>\n<body>\n<section>\n");
}

static void put_words(struct pdn_buffer *out, const struct pdn_diagram *diagram, uint64_t number)
{
	const struct pdn_scene scene = pdn_scene_of(diagram);
	struct pdn_buffer turn = {0};

	if (!diagram->over)
		pdn_put_turn(&turn, &scene);
	pdn_putf(out, "<p><b>%" PRIu64 "</b> <i>", number);
	pdn_put_markup(out, pdn_buffer_text(&turn), false);
	pdn_put_string(out, "</i></p>");
	if (diagram->caption.length > 0) {
		pdn_put_string(out, "<p class=\"caption\">");
		pdn_put_markup(out, diagram->caption, false);
		pdn_put_string(out, "</p>");
	}
	if (diagram->guessed)
		pdn_put_string(out, "<p class=\"guess\">The board is a guess.</p>");
	pdn_buffer_free_scratch(&turn, out);
}

void pdn_put_sheet_diagram(struct pdn_buffer *out, const struct pdn_diagram *diagram,
			   uint64_t number)
{
	if (number == 1)
		put_head(out);
	else if (number % DIAGRAMS_A_PAGE == 1)
		pdn_put_string(out, "</section>\n<section>\n");
	pdn_put_string(out, "<figure>\n");
	pdn_put_svg_bare(out, diagram);
	pdn_put_string(out, "<figcaption>");
	put_words(out, diagram, number);
	pdn_put_string(out, "</figcaption>\n</figure>\n");
}

const char *pdn_sheet_foot(void)
{
	return "</section>\n</body>\n</html>\n";
}
