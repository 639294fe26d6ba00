/* What was found wrong with one game. */
#ifndef PDN_BASE_DIAGNOSTIC_H
#define PDN_BASE_DIAGNOSTIC_H

#include "base/arena.h"
#include "base/code.h"

#include <stdarg.h>

enum pdn_severity { PDN_ERROR, PDN_WARNING, PDN_NOTE, PDN_SEVERITIES };

/* The line counts from the game's line_base; the column counts characters, from 1. */
struct pdn_place {
	uint32_t line;
	uint32_t column;
};

struct pdn_diagnostic {
	struct pdn_diagnostic *next;
	enum pdn_severity severity;
	enum pdn_code code;
	struct pdn_place place;
	const char *message;
	uint32_t ply; /* of the move concerned, or zero */
	bool in_variation;
	const char *move;     /* that move with its number, or null */
	const void *position; /* the struct pdn_position before that move, or null */
};

/* In order of place. A zeroed list is empty; its items live in an arena. */
struct pdn_diagnostics {
	struct pdn_diagnostic *first;
	uint32_t count[PDN_SEVERITIES]; /* those past PDN_DIAGNOSTICS_MAX included */
};

const char *pdn_severity_name(enum pdn_severity severity);

/* Returns the new item for the caller to add to, or null if it was only counted. */
struct pdn_diagnostic *pdn_diagnose(struct pdn_diagnostics *list, struct pdn_arena *arena,
				    enum pdn_severity severity, enum pdn_code code,
				    struct pdn_place place, const char *format, ...)
	PDN_PRINTF(6, 7);
struct pdn_diagnostic *pdn_vdiagnose(struct pdn_diagnostics *list, struct pdn_arena *arena,
				     enum pdn_severity severity, enum pdn_code code,
				     struct pdn_place place, const char *format, va_list arguments)
	PDN_PRINTF(6, 0);

/* Makes list a copy of original, which shares its messages. */
void pdn_diagnostics_copy(struct pdn_diagnostics *list, const struct pdn_diagnostics *original,
			  struct pdn_arena *arena);

bool pdn_diagnostics_have(const struct pdn_diagnostics *list, enum pdn_code code);

#endif
