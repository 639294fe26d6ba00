#include "write/write.h"

void pdn_put_game(struct pdn_buffer *out, struct pdn_replay *replay,
		  const struct pdn_write_options *options, struct pdn_referee *referee)
{
	struct pdn_export exporter;

	pdn_export_start(&exporter, replay, options, referee);
	pdn_writers[options->format].put(out, &exporter);
}
