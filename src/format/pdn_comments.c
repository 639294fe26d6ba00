/* Comments, and text that can only be kept as one. */
#include "format/pdn_scan.h"

/* How far a comment may go on past a line that looks like the next game's first tag. */
enum { LOOK_AHEAD = 64 << 10, STRAY_SHOWN = 40 };

/* Adds a comment, with a line feed for every kind of line end. */
static void add_comment(struct pdn_scanner *scanner, struct pdn_text text, struct pdn_place place)
{
	char *const copy = pdn_text_has(text, '\r') && !scanner->builder->game.incomplete
				   ? pdn_arena_take(scanner->builder->arena, text.length)
				   : NULL;
	size_t length = 0;

	for (size_t i = 0; copy != NULL && i < text.length; i++)
		if (text.at[i] != '\r' || text.at[i + 1] != '\n')
			copy[length++] = (char)(text.at[i] == '\r' ? '\n' : text.at[i]);
	pdn_build_node(scanner->builder, PDN_NODE_COMMENT,
		       copy != NULL ? (struct pdn_text){copy, length} : text, place);
}

/* The next brace; or the end of the last line before a tag; or the end of the text. */
static const char *next_stop(struct pdn_scanner *scanner, const char *at)
{
	for (;; at++) {
		at += strcspn(at, "{}\n\r");
		if (at >= scanner->end) {
			scanner->starved = true;
			return scanner->end;
		}
		if (*at == '{' || *at == '}' ||
		    (*at != '\0' && pdn_starts_tag(pdn_skip_blanks(at + 1))))
			return at;
	}
}

/* The brace that closes a comment which quotes tags, or null if those are the next game's. */
static const char *close_past_tags(struct pdn_scanner *scanner, const char *at)
{
	const char *const limit = scanner->end - at > LOOK_AHEAD ? at + LOOK_AHEAD : scanner->end;

	while (at < limit && *at != '{' && *at != '}')
		at++;
	scanner->starved |= at == scanner->end;
	return at < limit && *at == '}' ? at : NULL;
}

/* From an inner opening brace: the one that closes the outer comment, if the braces pair up. */
static const char *close_nested(struct pdn_scanner *scanner, const char *at)
{
	if (at < scanner->unpaired_until)
		return NULL;
	for (size_t depth = 1; *at == '{' || *at == '}'; at = next_stop(scanner, at + 1)) {
		depth = *at == '{' ? depth + 1 : depth - 1;
		if (depth == 0)
			return at;
	}
	scanner->unpaired_until = at;
	return NULL;
}

void pdn_scan_comment(struct pdn_scanner *scanner)
{
	const struct pdn_place place = pdn_scan_place(scanner);
	const char *const start = scanner->at + 1;
	const char *stop = next_stop(scanner, start);
	const char *close = *stop == '{' ? close_nested(scanner, stop) : NULL;
	const bool has_brace = *stop == '{';

	if (close != NULL)
		pdn_scan_tolerate(scanner, PDN_NESTED_COMMENT, place, "a comment inside a comment");
	while (close == NULL && *stop == '{')
		stop = next_stop(scanner, stop + 1);
	if (close == NULL && has_brace && *stop == '}')
		pdn_build_report(scanner->builder, PDN_WARNING, PDN_NESTED_COMMENT, place,
				 "this comment holds a '{'; if a '}' is missing, it hides moves");
	if (close == NULL)
		close = *stop == '}' ? stop : close_past_tags(scanner, stop);
	if (close != NULL) {
		add_comment(scanner, pdn_text_span(start, close), place);
		pdn_scan_to(scanner, close + 1);
		return;
	}
	pdn_build_report(scanner->builder, PDN_ERROR, PDN_SYNTAX, place,
			 "this comment is never closed: a '}' is missing");
	add_comment(scanner, pdn_text_trim(pdn_text_span(start, stop)), place);
	pdn_scan_to(scanner, stop);
	scanner->ended |= scanner->has_tags || scanner->has_play;
}

void pdn_scan_line_comment(struct pdn_scanner *scanner)
{
	const char *const end = pdn_line_end(scanner->at, scanner->end);

	if (*scanner->at != '%')
		pdn_scan_tolerate(scanner, PDN_STRAY_TEXT, pdn_scan_place(scanner),
				  "the rest of the line after ';' is taken for a comment");
	add_comment(scanner, pdn_text_trim(pdn_text_span(scanner->at + 1, end)),
		    pdn_scan_place(scanner));
	pdn_scan_to(scanner, end);
}

/* The start of XML, of gzip, or of UTF-16, as after joining unlike files. */
static bool is_other_format(struct pdn_text text)
{
	return pdn_text_starts(text, "<?xml ") ||
	       (text.at[0] == 0x1F && text.length > 2 && !pdn_is_ascii(text.at[1])) ||
	       (text.length > 4 && memmem(text.at, text.length, "\0\"\0", 3) != NULL);
}

void pdn_scan_stray(struct pdn_scanner *scanner, const char *to)
{
	struct pdn_node *const last = pdn_build_last(scanner->builder);
	const struct pdn_text text = pdn_text_trim(pdn_text_span(scanner->at, to));

	if (text.length > 0 && !scanner->told_format && is_other_format(text)) {
		pdn_build_report(
			scanner->builder, PDN_ERROR, PDN_SYNTAX, pdn_scan_place(scanner),
			"another format or encoding starts here; name such files one by one");
		scanner->told_format = true;
	}
	/* Stray words that follow each other on a line make one comment. */
	if (last != NULL && last->kind == PDN_NODE_COMMENT && (last->flags & PDN_STRAY) &&
	    pdn_skip_blanks(last->at + last->length) == scanner->at) {
		last->length = (uint32_t)(pdn_text_end(text) - last->at);
	} else {
		pdn_scan_tolerate(scanner, PDN_STRAY_TEXT, pdn_scan_place(scanner),
				  "'%.*s' is not PDN, and is kept as a comment",
				  PDN_SHOW(pdn_text_clip(text, STRAY_SHOWN)));
		pdn_build_node(scanner->builder, PDN_NODE_COMMENT, text, pdn_scan_place(scanner))
			->flags = PDN_STRAY;
	}
	pdn_scan_to(scanner, to);
}
