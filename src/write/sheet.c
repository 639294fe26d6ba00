#include "write/sheet.h"

#include "draw/scene.h"
#include "draw/svg.h"
#include "draw/svg_text.h"

#include <inttypes.h>

enum { DIAGRAMS_A_PAGE = 12 };

/*
 * A page is as wide as A4 and as high as Letter allow within their margins, whatever it holds. A
 * long caption takes room from its own board, and is cut after nine lines.
 */
static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
	"style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<title>Diagrams</title>\n<style>\n"
	"@page { size: portrait; margin: 12mm; }\n"
	"body { margin: 0; color: #1a1a1a; background: #fff; font: 8pt/1.2 Helvetica, Arial, "
	"sans-serif; }\n"
	"section { display: grid; margin: auto; }\n"
	"figure { display: flex; flex-direction: column; margin: 0; min-width: 0; text-align: "
	"center; }\n"
	"svg { width: 100%; height: auto; }\n"
	"figcaption { flex: none; overflow-wrap: anywhere; }\n"
	"p { margin: 0; }\n"
	"b { margin-right: .3em; font-size: 1.2em; }\n"
	"@media screen {\n"
	"  body { font-size: 10pt; }\n"
	"  section { grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr));\n"
	"    gap: 1.5rem 1rem; max-width: 60rem; padding: 1.5rem 1rem; }\n"
	"  section + section { border-top: 1px solid #ccc; }\n"
	"}\n"
	"@media print {\n"
	"  section { grid-template: repeat(4, minmax(0, 1fr)) / repeat(3, minmax(0, 1fr));\n"
	"    gap: 1mm 3mm; max-width: 184mm; height: 253mm; break-inside: avoid; }\n"
	"  section + section { break-before: page; }\n"
	"  figure { overflow: hidden; }\n"
	"  svg { flex: 0 1 51mm; min-height: 0; }\n"
	"  .caption { display: -webkit-box; -webkit-box-orient: vertical;\n"
	"    -webkit-line-clamp: 9; overflow: hidden; }\n"
	"}\n"
	"</style>\n</head>\n<body>\n<section>\n";

static void put_paragraph(struct pdn_buffer *out, const char *kind, struct pdn_text text)
{
	pdn_putf(out, "<p class=\"%s\">", kind);
	pdn_svg_escape(out, text);
	pdn_put_string(out, "</p>");
}

static void put_words(struct pdn_buffer *out, const struct pdn_diagram *diagram, uint64_t number)
{
	const struct pdn_scene scene = pdn_scene_of(diagram);
	struct pdn_buffer turn = {0};

	if (!diagram->over)
		pdn_put_turn(&turn, &scene);
	pdn_putf(out, "<p><b>%" PRIu64 "</b> <i>", number);
	pdn_svg_escape(out, pdn_buffer_text(&turn));
	pdn_put_string(out, "</i></p>");
	if (diagram->caption.length > 0)
		put_paragraph(out, "caption", diagram->caption);
	if (diagram->guessed)
		put_paragraph(out, "guess", pdn_text_of("The board is a guess."));
	out->failed |= turn.failed;
	pdn_buffer_free(&turn);
}

void pdn_put_sheet_diagram(struct pdn_buffer *out, const struct pdn_diagram *diagram,
			   uint64_t number)
{
	if (number == 1)
		pdn_put_string(out, head);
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
