/* Drives libxml2's push parser, and starts it afresh at the next game after damage. */
#include "format/xml_read.h"

#include "format/xml_game.h"

#include <errno.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdlib.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError *xml_error;
#else
typedef xmlError *xml_error;
#endif

enum { XML_VERSION = 1, PIECE_MAX = 1 << 20, ELEMENT_DEPTH_MAX = PDN_DEPTH_MAX + 40 };

/* The fields of each attribute that libxml2 passes. */
enum { LOCAL_NAME, PREFIX, URI, VALUE_START, VALUE_END, ATTRIBUTE_FIELDS };

enum state { PARSING, SEEKING_GAME, ENDED };

struct pdn_xml_reader {
	xmlParserCtxt *parser;
	enum state state;
	struct pdn_xml_yield *yield;
	uint64_t lines;	    /* line ends before the text in hand */
	uint64_t line_base; /* and before what this parser was first given */
	uint64_t fed;
	uint64_t stopped_at;
	bool has_root;
	bool told_text;
	uint32_t depth;
	uint32_t game_depth; /* zero between games */
	uint32_t game_line;
	/* The parser keeps one copy of each name, so they compare as pointers. */
	const xmlChar *element_names[PDN_XML_ELEMENTS];
	const xmlChar *attribute_names[PDN_XML_ATTRIBUTES];
	struct pdn_xml_game game;
};

static uint64_t current_line(const struct pdn_xml_reader *reader)
{
	return reader->line_base + (uint32_t)xmlSAX2GetLineNumber(reader->parser);
}

static struct pdn_place current_place(const struct pdn_xml_reader *reader)
{
	const uint32_t column = (uint32_t)xmlSAX2GetColumnNumber(reader->parser);

	if (reader->game_depth == 0)
		return (struct pdn_place){(uint32_t)current_line(reader), column};
	return (struct pdn_place){
		(uint32_t)xmlSAX2GetLineNumber(reader->parser) - reader->game_line + 1, column};
}

static void stop(struct pdn_xml_reader *reader, enum state state)
{
	const long at = xmlByteConsumed(reader->parser);

	reader->stopped_at = at > 0 ? (uint64_t)at : 0;
	reader->state = state;
}

static void give_up(struct pdn_xml_reader *reader, const char *why)
{
	if (!pdn_failed(reader->yield->fault))
		reader->yield->fault->where = (size_t)current_line(reader);
	pdn_fail(reader->yield->fault, "%s", why);
	stop(reader, ENDED);
	xmlStopParser(reader->parser);
}

static void finish_game(struct pdn_xml_reader *reader)
{
	struct pdn_game *const game = pdn_build_finish(reader->yield->builder);

	if (game != NULL) {
		game->line_base = reader->line_base + reader->game_line - 1;
		*reader->yield->tail = game;
		reader->yield->tail = &game->next;
	}
	reader->game_depth = 0;
}

static void report_damage(struct pdn_xml_reader *reader, const char *what, struct pdn_text detail)
{
	struct pdn_builder *const builder = reader->yield->builder;

	if (reader->game_depth == 0) {
		pdn_diagnose(reader->yield->notices, builder->arena, PDN_ERROR, PDN_SYNTAX,
			     current_place(reader), "%s%.*s", what, PDN_SHOW(detail));
		return;
	}
	builder->game.damaged = !builder->game.incomplete;
	pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, current_place(reader), "%s%.*s", what,
			 PDN_SHOW(detail));
	builder->game.incomplete = true;
	finish_game(reader);
}

static void report_ampersand(struct pdn_xml_reader *reader)
{
	report_damage(reader, "the XML is not well formed: an '&' must be written &amp;",
		      pdn_text_of(""));
}

static void on_error(void *context, xml_error error)
{
	struct pdn_xml_reader *const reader = context;
	struct pdn_text message = pdn_text_of(error->message != NULL ? error->message : "");

	if (error->level < XML_ERR_FATAL || reader->state != PARSING)
		return;
	if (error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
	    pdn_text_starts(message, "xmlParseEntityRef"))
		report_ampersand(reader);
	else
		report_damage(reader, "the XML is not well formed: ",
			      pdn_text_clip(pdn_text_cut(&message, '\n'), 200));
	stop(reader, SEEKING_GAME);
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
		       const xmlChar *system_id)
{
	(void)name;
	(void)public_id;
	(void)system_id;
	give_up(context, "a DOCTYPE is refused, since it could define entities");
}

static unsigned find_name(const xmlChar *const *known, unsigned count, const xmlChar *name)
{
	unsigned i = 0;

	while (i < count && known[i] != name)
		i++;
	return i;
}

static void read_attributes(const struct pdn_xml_reader *reader, struct pdn_xml_start *start,
			    int count, const xmlChar **fields)
{
	start->present = 0;
	start->unknown_attribute = NULL;
	for (; count > 0; count--, fields += ATTRIBUTE_FIELDS) {
		const unsigned i =
			find_name(reader->attribute_names, PDN_XML_ATTRIBUTES, fields[LOCAL_NAME]);

		/* One in a namespace, such as xml:lang, is not ours to judge. */
		if (fields[PREFIX] != NULL)
			continue;
		if (i == PDN_XML_ATTRIBUTES) {
			start->unknown_attribute = (const char *)fields[LOCAL_NAME];
			continue;
		}
		start->present |= UINT32_C(1) << i;
		start->value[i] = pdn_text_span((const char *)fields[VALUE_START],
						(const char *)fields[VALUE_END]);
	}
}

static void start_root(struct pdn_xml_reader *reader, const struct pdn_xml_start *start)
{
	uint64_t version = XML_VERSION;

	if (start->element != PDN_XML_GAMES)
		give_up(reader, "this XML holds no games: its root is not <games>");
	else if (pdn_xml_has(start, PDN_XML_VERSION) &&
		 (!pdn_text_number(start->value[PDN_XML_VERSION], UINT32_MAX, &version) ||
		  version != XML_VERSION))
		give_up(reader, version > XML_VERSION
					? "this XML was made by a newer version of pdnkit"
					: "this XML has an unknown version");
}

static void start_outside(struct pdn_xml_reader *reader, struct pdn_xml_start *start)
{
	reader->has_root = true;
	if (start->element == PDN_XML_GAME) {
		reader->game_depth = reader->depth;
		reader->game_line = (uint32_t)xmlSAX2GetLineNumber(reader->parser);
		reader->game.builder = reader->yield->builder;
		start->place.line = 1;
		pdn_xml_start_game(&reader->game, start);
	} else if (reader->depth == 1) {
		start_root(reader, start);
	} else if (reader->depth == 2) {
		report_damage(reader, "this element has no meaning between games: ",
			      pdn_text_clip(pdn_text_of(start->name), 40));
	}
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
		     int namespace_count, const xmlChar **namespaces, int attribute_count,
		     int defaulted_count, const xmlChar **attributes)
{
	struct pdn_xml_reader *const reader = context;
	struct pdn_xml_start start;

	(void)prefix;
	(void)uri;
	(void)namespace_count;
	(void)namespaces;
	(void)defaulted_count;
	if (reader->state != PARSING)
		return;
	start.element = find_name(reader->element_names, PDN_XML_ELEMENTS, name);
	start.name = (const char *)name;
	if (start.element == PDN_XML_GAME && reader->game_depth > 0)
		report_damage(reader, "a </game> is missing before this <game>", pdn_text_of(""));
	start.place = current_place(reader);
	read_attributes(reader, &start, attribute_count, attributes);
	if (++reader->depth > ELEMENT_DEPTH_MAX) {
		/* The parser's memory would grow with the depth. */
		report_damage(reader, "elements are nested too deeply", pdn_text_of(""));
		stop(reader, SEEKING_GAME);
		xmlStopParser(reader->parser);
	} else if (reader->game_depth > 0) {
		pdn_xml_start_element(&reader->game, &start);
	} else {
		start_outside(reader, &start);
	}
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
	struct pdn_xml_reader *const reader = context;

	(void)name;
	(void)prefix;
	(void)uri;
	if (reader->state != PARSING)
		return;
	if (reader->game_depth > 0)
		pdn_xml_end_element(&reader->game);
	if (reader->depth == reader->game_depth)
		finish_game(reader);
	if (--reader->depth == 0) {
		stop(reader, ENDED);
		xmlStopParser(reader->parser);
	}
}

static void on_text(void *context, const xmlChar *characters, int length)
{
	struct pdn_xml_reader *const reader = context;
	const struct pdn_text text = {(const char *)characters, (size_t)length};
	size_t blank = 0;

	while (blank < text.length && (unsigned char)text.at[blank] <= ' ')
		blank++;
	if (reader->state != PARSING ||
	    (blank == text.length && reader->game.leaf == PDN_XML_GAME &&
	     reader->game.text.length == 0))
		return;
	if (reader->game_depth > 0) {
		pdn_xml_add_text(&reader->game, text, current_place(reader));
	} else if (blank < text.length && !reader->told_text) {
		report_damage(reader, "text between games has no meaning: ",
			      pdn_text_clip(pdn_text_trim(text), 40));
		reader->told_text = true;
	}
}

static bool start_parser(struct pdn_xml_reader *reader)
{
	xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
				 .internalSubset = on_doctype,
				 .startElementNs = on_start,
				 .endElementNs = on_end,
				 .characters = on_text,
				 .ignorableWhitespace = on_text,
				 .cdataBlock = on_text,
				 .serror = on_error};

	xmlFreeParserCtxt(reader->parser);
	reader->parser = xmlCreatePushParserCtxt(&handler, reader, NULL, 0, NULL);
	if (reader->parser == NULL)
		return false;
	xmlCtxtUseOptions(reader->parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
	for (size_t i = 0; i < PDN_XML_ELEMENTS; i++)
		reader->element_names[i] = xmlDictLookup(
			reader->parser->dict, (const xmlChar *)pdn_xml_element_names[i], -1);
	for (size_t i = 0; i < PDN_XML_ATTRIBUTES; i++)
		reader->attribute_names[i] = xmlDictLookup(
			reader->parser->dict, (const xmlChar *)pdn_xml_attribute_names[i], -1);
	reader->state = PARSING;
	reader->line_base = reader->lines;
	reader->fed = reader->depth = 0;
	return true;
}

struct pdn_xml_reader *pdn_xml_reader_new(uint64_t lines_before)
{
	struct pdn_xml_reader *const reader = calloc(1, sizeof *reader);

	if (reader == NULL)
		return NULL;
	xmlInitParser();
	reader->lines = lines_before;
	if (start_parser(reader))
		return reader;
	free(reader);
	return NULL;
}

void pdn_xml_reader_free(struct pdn_xml_reader *reader)
{
	if (reader == NULL)
		return;
	xmlFreeParserCtxt(reader->parser);
	pdn_buffer_free(&reader->game.text);
	free(reader);
}

/* After a bare ampersand the parser would wait for a semicolon, however many games later. */
static void break_stall(struct pdn_xml_reader *reader, struct pdn_text text)
{
	const uint64_t waiting = reader->fed - (uint64_t)xmlByteConsumed(reader->parser);

	if (waiting == 0 || waiting > text.length)
		return;
	text = pdn_text_after(text, text.length - (size_t)waiting);
	if (text.at[0] == '&' && pdn_text_has(text, '<') &&
	    reader->parser->instate == XML_PARSER_CONTENT) {
		report_ampersand(reader);
		stop(reader, SEEKING_GAME);
	}
}

/* Returns how much of the text the parser took before it stopped: a byte at least. */
static size_t parse(struct pdn_xml_reader *reader, struct pdn_text text)
{
	const uint64_t before = reader->fed;

	if (text.length > PIECE_MAX)
		text.length = PIECE_MAX;
	reader->fed += text.length;
	if (xmlParseChunk(reader->parser, text.at, (int)text.length, 0) != 0 &&
	    reader->state == PARSING && !reader->parser->wellFormed) {
		report_damage(reader, "the XML is not well formed", pdn_text_of(""));
		stop(reader, SEEKING_GAME);
	}
	if (reader->state == PARSING)
		break_stall(reader, text);
	if (reader->state == PARSING || reader->stopped_at > reader->fed)
		return text.length;
	return reader->stopped_at > before ? (size_t)(reader->stopped_at - before) : 1;
}

/* Returns how much of the text comes before the next game. */
static size_t seek_game(struct pdn_text text, bool *found)
{
	const char *at = text.at;

	for (; (at = memmem(at, (size_t)(pdn_text_end(text) - at), "<game", 5)) != NULL; at++) {
		*found = pdn_text_end(text) - at > 5 && pdn_is_among(at[5], " \t\r\n>/");
		if (*found)
			return (size_t)(at - text.at);
	}
	return text.length;
}

size_t pdn_xml_read(struct pdn_xml_reader *reader, struct pdn_text piece,
		    struct pdn_xml_yield *yield)
{
	struct pdn_text rest = piece;

	reader->yield = yield;
	while (rest.length > 0 && reader->state != ENDED) {
		bool found = false;
		const size_t used =
			reader->state == PARSING ? parse(reader, rest) : seek_game(rest, &found);

		reader->lines += pdn_text_count((struct pdn_text){rest.at, used}, '\n');
		rest = pdn_text_after(rest, used);
		if (found && start_parser(reader)) {
			parse(reader, pdn_text_of("<games>"));
		} else if (found) {
			pdn_fail_errno(yield->fault, ENOMEM);
			reader->state = ENDED;
		}
	}
	return piece.length - rest.length;
}

void pdn_xml_finish(struct pdn_xml_reader *reader, struct pdn_xml_yield *yield)
{
	reader->yield = yield;
	if (reader->state == PARSING && reader->has_root)
		report_damage(reader, "the XML ends too soon, or what starts here is never closed",
			      pdn_text_of(""));
	else if (reader->state == PARSING)
		xmlParseChunk(reader->parser, "", 0, 1);
	reader->state = ENDED;
}

bool pdn_xml_in_game(const struct pdn_xml_reader *reader)
{
	return reader->game_depth > 0;
}

bool pdn_xml_has_ended(const struct pdn_xml_reader *reader)
{
	return reader->state == ENDED;
}
