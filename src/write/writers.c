#include "write/writers.h"

#include "write/html/game.h"
#include "write/json_game.h"
#include "write/pdn.h"
#include "write/xml.h"

const struct pdn_writer pdn_writers[PDN_FORMATS] = {
	[PDN_TO_PDN] =
		{.name = "pdn", .endings = {".pdn"}, .head = "", .foot = "", .put = pdn_put_pdn},
	[PDN_TO_XML] =
		{.name = "xml",
		 .endings = {".xml"},
		 .head = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<games version=\"1\">\n",
		 .foot = "</games>\n",
		 .put = pdn_put_xml},
	[PDN_TO_JSON] = {.name = "json",
			 .endings = {".json", ".jsonl"},
			 .head = "",
			 .foot = "",
			 .put = pdn_put_json},
	/* It makes drafts, and write/html/page.h makes a page of them. */
	[PDN_TO_HTML] = {.name = "html",
			 .endings = {".html", ".htm"},
			 .head = "",
			 .foot = "",
			 .put = pdn_put_html},
};

/* Writing a game in the format that the options name. */

void pdn_put_game(struct pdn_buffer *out, struct pdn_replay *replay,
		  const struct pdn_write_options *options, struct pdn_referee *referee)
{
	struct pdn_export exporter;

	pdn_export_start(&exporter, replay, options, referee);
	pdn_writers[options->format].put(out, &exporter);
}
