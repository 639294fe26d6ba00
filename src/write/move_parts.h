/* A move in the parts that XML and JSON name. */
#ifndef PDN_WRITE_MOVE_PARTS_H
#define PDN_WRITE_MOVE_PARTS_H

#include "write/export.h"

/* A move that was played. Absent points are PDN_NO_POINT. */
struct pdn_move_parts {
	struct pdn_path path;
	uint8_t from;
	uint8_t to;
	uint8_t via_count; /* from path.point[1] on */
	uint8_t removes;
	struct pdn_bits takes; /* empty if the record leaves them open */
};

/* Of the move at which the export stands. */
void pdn_move_parts_of(const struct pdn_export *exporter, struct pdn_move_parts *parts);

#endif
