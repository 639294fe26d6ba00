/* The writers of games. */
#ifndef PDN_WRITE_WRITE_H
#define PDN_WRITE_WRITE_H

#include "write/export.h"

/* Each appends one game, and uses up the edition's walk. PDN ends with an empty line. */
void pdn_put_pdn(struct pdn_buffer *out, struct pdn_export *exporter);
void pdn_put_xml(struct pdn_buffer *out, struct pdn_export *exporter);
void pdn_put_json(struct pdn_buffer *out, struct pdn_export *exporter);

/* Edits a game and appends it in the style's format, as pdn_export_start and the writers do. */
void pdn_put_game(struct pdn_buffer *out, struct pdn_replay *replay,
		  const struct pdn_write_options *options, struct pdn_referee *referee);

/* What stands before the first game of a file, and after the last. */
const char *pdn_format_head(enum pdn_format format);
const char *pdn_format_foot(enum pdn_format format);

/* A move that was played, in the parts that XML and JSON name. Absent points are PDN_NO_POINT. */
struct pdn_move_parts {
	struct pdn_path path;
	uint8_t from;
	uint8_t to;
	uint8_t via_count; /* from path.point[1] on */
	uint8_t removes;
	struct pdn_bits takes; /* empty if the record leaves them open */
};

void pdn_move_parts_of(const struct pdn_export *exporter, struct pdn_move_parts *parts);

/* Whether the number of a move that stays as written is followed by three dots. */
static inline bool pdn_has_ellipsis(const struct pdn_export *exporter)
{
	const struct pdn_variant *const form = exporter->replay->form;
	const bool black_first = form != NULL && form->first == PDN_BLACK;

	return exporter->walk.node->flags &
	       (PDN_ELLIPSIS | (black_first ? PDN_SAYS_WHITE : PDN_SAYS_BLACK));
}

/* Whether the variant is known from detection alone. */
static inline bool pdn_is_only_detected(const struct pdn_export *exporter)
{
	return exporter->replay->origin >= PDN_DETECTED && !exporter->names_variant;
}

#endif
