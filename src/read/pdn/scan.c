/* Moves through the text of PDN, counts its lines and columns, and reports what is irregular. */
#include "read/pdn/scan.h"

struct pdn_text pdn_padded_copy(struct pdn_arena *arena, struct pdn_text text)
{
	char *const copy = pdn_arena_alloc(arena, text.length + PDN_READ_PADDING);

	if (copy == NULL)
		return pdn_text_of("");
	memcpy(copy, text.at, text.length);
	memset(copy + text.length, 0, PDN_READ_PADDING);
	return (struct pdn_text){copy, text.length};
}

void pdn_scan_to(struct pdn_scanner *scanner, const char *to)
{
	for (const char *at = scanner->at; at < to; at++) {
		if ((signed char)*at > '\r')
			continue;
		if (pdn_ends_line(at))
			pdn_scan_new_line(scanner, at + 1);
		else
			scanner->to_column -= (*at & 0xC0) == 0x80;
	}
	scanner->at = to;
}

/* Besides the usual: Ctrl-Z, a byte-order mark, Unicode's spaces and separators, a literal \r. */
size_t pdn_space_length(const char *at)
{
	const unsigned char *const bytes = (const unsigned char *)at;

	switch (bytes[0]) {
	case ' ':
	case '\t':
	case '\n':
	case '\r':
	case '\f':
	case '\v':
	case 0x1A:
		return 1;
	case '\\':
		return at[1] == 'r' && (pdn_is_space(at[2]) || at[2] == '\0') ? 2 : 0;
	case 0xC2:
		return bytes[1] == 0xA0 || bytes[1] == 0x85 ? 2 : 0;
	case 0xE2:
		return bytes[1] == 0x80 && (bytes[2] <= 0x8B || bytes[2] == 0xAF ||
					    (bytes[2] | 1) == 0xA9)
			       ? 3
			       : 0;
	case 0xEF:
		return bytes[1] == 0xBB && bytes[2] == 0xBF ? 3 : 0;
	default:
		return 0;
	}
}

/* As pdn_space_length, but quicker for the commonest characters. */
static inline size_t quick_space_length(const char *at)
{
	if ((signed char)*at > ' ' && *at != '\\')
		return 0;
	return *at == '\n' || *at == ' ' ? 1 : pdn_space_length(at);
}

const char *pdn_skip_blanks(const char *at)
{
	for (size_t length; !pdn_is_newline(*at) && (length = quick_space_length(at)) > 0;)
		at += length;
	return at;
}

const char *pdn_skip_space(const char *at, uint32_t *breaks)
{
	*breaks = 0;
	for (size_t length; (length = quick_space_length(at)) > 0; at += length)
		*breaks += *at == '\n' ||
			   (*at == '\r' && !pdn_text_starts((struct pdn_text){at, 3}, "\r\r\n") &&
			    at[1] != '\n');
	return at;
}

const char *pdn_after_space(const char *at)
{
	uint32_t breaks;

	return pdn_skip_space(at, &breaks);
}

const char *pdn_line_end(const char *at, const char *end)
{
	while (at < end && !pdn_is_newline(*at))
		at++;
	return at;
}

void pdn_scan_tolerate(struct pdn_scanner *scanner, enum pdn_code code, struct pdn_place place,
		       const char *format, ...)
{
	struct pdn_builder *const builder = scanner->builder;
	va_list arguments;

	if (builder->game.partial)
		return;
	va_start(arguments, format);
	pdn_vdiagnose(&builder->game.diagnostics, builder->arena,
		      scanner->strict ? PDN_ERROR : PDN_WARNING,
		      scanner->strict ? PDN_SYNTAX : code, place, format, arguments);
	va_end(arguments);
}

void pdn_scan_forbid(struct pdn_scanner *scanner, struct pdn_place place, const char *what)
{
	if (scanner->strict)
		pdn_scan_tolerate(scanner, PDN_SYNTAX, place, "PDN 3.0 does not allow %s", what);
}

void pdn_scan_drop_number(struct pdn_scanner *scanner)
{
	if (scanner->numbered)
		pdn_scan_tolerate(scanner, PDN_MISSING_MOVE, scanner->number_place,
				  "the move number %u has no move", scanner->number);
	scanner->numbered = false;
}

struct pdn_node *pdn_scan_node(struct pdn_scanner *scanner, enum pdn_node_kind kind, size_t length)
{
	struct pdn_node *const node =
		pdn_build_node(scanner->builder, kind, (struct pdn_text){scanner->at, length},
			       pdn_scan_place(scanner));

	pdn_scan_to(scanner, scanner->at + length);
	if (!pdn_kind_is_ply(kind))
		return node;
	if (scanner->numbered) {
		node->number = scanner->number;
		node->flags = scanner->ellipsis && node->number != 0 ? PDN_ELLIPSIS : 0;
	}
	scanner->numbered = false;
	scanner->has_play = true;
	return node;
}
