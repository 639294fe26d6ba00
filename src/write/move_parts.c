#include "write/move_parts.h"

void pdn_move_parts_of(const struct pdn_export *exporter, struct pdn_move_parts *parts)
{
	const struct pdn_step *const step = exporter->walk.step;
	const struct pdn_move *const move = &step->move;

	pdn_walk_path(&exporter->walk, exporter->options->full_captures, exporter->moves,
		      &parts->path);
	parts->from = move->from;
	parts->to = pdn_move_only_removes(move) ? PDN_NO_POINT : move->to;
	parts->via_count = 0;
	parts->removes = PDN_NO_POINT;
	parts->takes = (struct pdn_bits){0, 0};
	if (move->flags & PDN_MOVE_REMOVES) {
		parts->removes = pdn_bits_first(move->taken);
		return;
	}
	if (parts->path.count > 2)
		parts->via_count = (uint8_t)(parts->path.count - 2);
	if (step->state == PDN_PLAYED)
		parts->takes = move->taken;
}
