/* The lines of one trial, as they are gathered for making a game of them. */
#ifndef PDN_READ_LUDII_TRIAL_H
#define PDN_READ_LUDII_TRIAL_H

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "read/ludii/line.h"

struct pdn_ludii_line {
	uint32_t offset; /* in the trial's text */
	uint32_t length;
	uint32_t number; /* from 1 */
	enum pdn_ludii_kind kind;
};

/* It owns its buffers. The first line names the game, and no line is filler. */
struct pdn_ludii_trial {
	struct pdn_buffer text;
	struct pdn_buffer lines; /* of struct pdn_ludii_line */
	uint32_t last_number;	 /* of its last line, filler included */
	bool too_large;
};

static inline const struct pdn_ludii_line *pdn_ludii_first(const struct pdn_ludii_trial *trial)
{
	return (const void *)trial->lines.data;
}

static inline const struct pdn_ludii_line *pdn_ludii_end(const struct pdn_ludii_trial *trial)
{
	return (const void *)(trial->lines.data + trial->lines.length);
}

static inline struct pdn_text pdn_ludii_text(const struct pdn_ludii_trial *trial,
					     const struct pdn_ludii_line *line)
{
	return (struct pdn_text){trial->text.data + line->offset, line->length};
}

static inline struct pdn_place pdn_ludii_place(const struct pdn_ludii_line *line)
{
	return (struct pdn_place){line->number, 1};
}

#endif
