/*
 * Keeps a game's diagnostics in a linked list, sorted by place. Only the first hundred of a
 * severity are kept, so a linear insertion is fast enough.
 */
#include "base/diagnostic.h"

#include "base/bounds.h"

#include <stdio.h>

enum { MESSAGE_MAX = 640 };

const char *pdn_severity_name(enum pdn_severity severity)
{
	static const char *const names[] = {"error", "warning", "note"};

	return names[severity];
}

static bool precedes(struct pdn_place a, struct pdn_place b)
{
	return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static struct pdn_diagnostic *insert(struct pdn_diagnostics *list, struct pdn_arena *arena,
				     const struct pdn_diagnostic *model)
{
	struct pdn_diagnostic *const item = pdn_arena_alloc(arena, sizeof *item);
	struct pdn_diagnostic **link = &list->first;

	if (item == NULL)
		return NULL;
	while (*link != NULL && !precedes(model->place, (*link)->place))
		link = &(*link)->next;
	*item = *model;
	item->next = *link;
	*link = item;
	return item;
}

struct pdn_diagnostic *pdn_vdiagnose(struct pdn_diagnostics *list, struct pdn_arena *arena,
				     enum pdn_severity severity, enum pdn_code code,
				     struct pdn_place place, const char *format, va_list arguments)
{
	struct pdn_diagnostic item = {.severity = severity, .code = code, .place = place};
	char message[MESSAGE_MAX];

	/* An input is replaced only if it has no not-kept warning, so one must always be listed. */
	if (++list->count[severity] > PDN_DIAGNOSTICS_MAX && code != PDN_LIMIT &&
	    (code != PDN_NOT_KEPT || pdn_diagnostics_have(list, code)))
		return NULL;
	vsnprintf(message, sizeof message, format, arguments);
	item.message = pdn_arena_copy(arena, pdn_text_of(message)).at;
	return insert(list, arena, &item);
}

struct pdn_diagnostic *pdn_diagnose(struct pdn_diagnostics *list, struct pdn_arena *arena,
				    enum pdn_severity severity, enum pdn_code code,
				    struct pdn_place place, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	struct pdn_diagnostic *const item =
		pdn_vdiagnose(list, arena, severity, code, place, format, arguments);
	va_end(arguments);
	return item;
}

void pdn_diagnostics_copy(struct pdn_diagnostics *list, const struct pdn_diagnostics *original,
			  struct pdn_arena *arena)
{
	*list = *original;
	list->first = NULL;
	for (const struct pdn_diagnostic *item = original->first; item != NULL; item = item->next)
		insert(list, arena, item);
}

bool pdn_diagnostics_have(const struct pdn_diagnostics *list, enum pdn_code code)
{
	for (const struct pdn_diagnostic *item = list->first; item != NULL; item = item->next)
		if (item->code == code)
			return true;
	return false;
}
