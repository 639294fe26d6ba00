/*
 * Reads the XML of pdn-xml(5) as it arrives. The pieces that shape.c cuts go to libxml2's push
 * parser, whose callbacks hand each element to read/element.c. libxml2 cannot go on after an error,
 * so damage costs the game in hand, and a new parser is started at the next <game>.
 */
#include "read/element.h"
#include "read/readers.h"
#include "read/xml/shape.h"

#include <errno.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

/* XML takes about five times the room of the same PDN. */
enum { XML_BATCH_SIZE = 5 * PDN_BATCH_SIZE };

#if LIBXML_VERSION >= 21200
typedef const xmlError *xml_error;
#else
typedef xmlError *xml_error;
#endif

enum { XML_VERSION = 1, CDATA_MAX = 1 << 20, ELEMENT_DEPTH_MAX = PDN_DEPTH_MAX + 40 };

/* The fields of each attribute that libxml2 passes. */
enum { LOCAL_NAME, PREFIX, URI, VALUE_START, VALUE_END, ATTRIBUTE_FIELDS };

enum state { PARSING, SEEKING_GAME, ENDED };

struct reader {
	xmlParserCtxt *parser;
	enum state state;
	struct pdn_batch *batch; /* changes only between games */
	struct pdn_error *error; /* the stream's */
	uint64_t lines;		 /* line ends before the text in hand */
	uint64_t line_base;	 /* and before what this parser was first given */
	struct pdn_xml_cutter cutter;
	bool owes_game; /* the parser has had the start of a game, and not yet reported it */
	bool has_prefixes;
	bool has_root;
	bool told_text; /* since the last game */
	uint32_t depth;
	uint32_t game_depth; /* zero between games */
	uint32_t game_line;
	/* The parser keeps one copy of each name, so they compare as pointers. */
	const xmlChar *element_names[PDN_ELEMENTS];
	const xmlChar *attribute_names[PDN_ATTRIBUTES];
	struct pdn_element_reader game;
};

static uint64_t current_line(const struct reader *reader)
{
	return reader->line_base + (uint32_t)xmlSAX2GetLineNumber(reader->parser);
}

/* Inside a game, a place counts its lines from the game's first. */
static struct pdn_place place_at(const struct reader *reader, uint64_t line, uint32_t column)
{
	if (reader->game_depth > 0)
		line -= reader->line_base + reader->game_line - 1;
	return (struct pdn_place){(uint32_t)line, column};
}

static struct pdn_place current_place(const struct reader *reader)
{
	return place_at(reader, current_line(reader),
			(uint32_t)xmlSAX2GetColumnNumber(reader->parser));
}

/* Reports why nothing more of the file can be read. */
static void give_up(struct reader *reader, const char *why)
{
	pdn_diagnose(&reader->batch->notices, &reader->batch->arena, PDN_ERROR, PDN_SYNTAX,
		     (struct pdn_place){(uint32_t)current_line(reader), 1}, "%s", why);
	reader->batch->last = true;
	reader->state = ENDED;
	xmlStopParser(reader->parser);
}

static void run_out_of_memory(struct reader *reader)
{
	pdn_fail_errno(reader->error, ENOMEM);
	reader->batch->last = true;
	reader->state = ENDED;
}

static void finish_game(struct reader *reader)
{
	reader->game.builder->game.line_base = reader->line_base + reader->game_line - 1;
	pdn_batch_add(reader->batch, reader->game.builder);
	reader->game_depth = 0;
}

static void report_damage(struct reader *reader, const char *what, struct pdn_text detail)
{
	struct pdn_builder *const builder = reader->game.builder;

	if (reader->game_depth == 0) {
		pdn_diagnose(&reader->batch->notices, builder->arena, PDN_ERROR, PDN_SYNTAX,
			     current_place(reader), "%s%.*s", what, PDN_SHOW(detail));
		return;
	}
	builder->game.damaged = !builder->game.partial;
	pdn_build_report(builder, PDN_ERROR, PDN_SYNTAX, current_place(reader), "%s%.*s", what,
			 PDN_SHOW(detail));
	builder->game.partial = true;
	finish_game(reader);
}

static void report_not_kept(const struct reader *reader, struct pdn_place place,
			    struct pdn_text markup)
{
	struct pdn_builder *const builder = reader->game.builder;

	pdn_xml_report_not_kept(reader->game_depth > 0 ? &builder->game.diagnostics
						       : &reader->batch->notices,
				builder->arena, place, markup);
}

static void report_open_game(struct reader *reader)
{
	report_damage(reader, "a </game> is missing before the next <game>", pdn_text_of(""));
}

static void on_error(void *context, xml_error xml_problem)
{
	struct reader *const reader = context;
	struct pdn_text message =
		pdn_text_of(xml_problem->message != NULL ? xml_problem->message : "");

	/* While there is no parser yet, start_parser reports the failure. */
	if (reader->parser == NULL || reader->state != PARSING)
		return;
	if (xml_problem->code == XML_ERR_NO_MEMORY) {
		run_out_of_memory(reader);
		return;
	}
	if (xml_problem->level < XML_ERR_FATAL)
		return;
	if (xml_problem->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
	    pdn_text_starts(message, "xmlParseEntityRef"))
		report_damage(reader, "the XML is not well formed: an '&' must be written &amp;",
			      pdn_text_of(""));
	else if (reader->game_depth > 0 && (xml_problem->code == XML_ERR_DOCUMENT_END ||
					    xml_problem->code == XML_ERR_TAG_NOT_FINISHED))
		report_open_game(reader);
	else
		report_damage(reader, "the XML is not well formed: ",
			      pdn_text_clip(pdn_text_cut(&message, '\n'), 200));
	reader->state = SEEKING_GAME;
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

/* True if an attribute is in a namespace, as xml:lang is. Such attributes are not judged. */
static bool read_attributes(const struct reader *reader, struct pdn_element *start, int count,
			    const xmlChar **fields)
{
	bool has_foreign = false;

	start->present = 0;
	start->unknown_attribute = NULL;
	for (; count > 0; count--, fields += ATTRIBUTE_FIELDS) {
		const unsigned i =
			find_name(reader->attribute_names, PDN_ATTRIBUTES, fields[LOCAL_NAME]);

		if (fields[PREFIX] != NULL) {
			has_foreign = true;
			continue;
		}
		if (i == PDN_ATTRIBUTES) {
			start->unknown_attribute = (const char *)fields[LOCAL_NAME];
			continue;
		}
		start->present |= UINT32_C(1) << i;
		start->value[i] = pdn_text_span((const char *)fields[VALUE_START],
						(const char *)fields[VALUE_END]);
	}
	return has_foreign;
}

static void start_root(struct reader *reader, const struct pdn_element *start)
{
	uint64_t version = XML_VERSION;

	if (start->element != PDN_EL_GAMES)
		give_up(reader,
			"this XML holds no games: its root is not <games>, so it is of another "
			"schema");
	else if (pdn_has_attribute(start, PDN_ATTR_VERSION) &&
		 (!pdn_text_number(start->value[PDN_ATTR_VERSION], UINT32_MAX, &version) ||
		  version != XML_VERSION))
		give_up(reader, version > XML_VERSION
					? "this XML was made by a newer version of pdnkit"
					: "this XML has an unknown version");
}

static void start_outside(struct reader *reader, struct pdn_element *start)
{
	reader->has_root = true;
	if (start->element == PDN_EL_GAME) {
		reader->told_text = false;
		reader->game_depth = reader->depth;
		reader->game_line = (uint32_t)xmlSAX2GetLineNumber(reader->parser);
		start->place.line = 1;
		pdn_element_start_game(&reader->game, start);
	} else if (reader->depth == 1) {
		start_root(reader, start);
	} else if (reader->depth == 2) {
		report_damage(reader, "this element has no meaning between games: ",
			      pdn_text_clip(pdn_text_of(start->name), 40));
	}
}

/* Either part of the name may be null. */
static void drop_name(const struct reader *reader, const xmlChar *prefix, const xmlChar *name)
{
	char bytes[2 * PDN_VALUE_SHOWN];
	struct pdn_buffer text = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_putf(&text, "%.30s%s%.40s", prefix != NULL ? (const char *)prefix : "",
		 prefix != NULL && name != NULL ? ":" : "", name != NULL ? (const char *)name : "");
	report_not_kept(reader, current_place(reader), pdn_buffer_text(&text));
}

/* Inside a game, an unknown attribute with no prefix may be a misspelt one, and is an error. */
static void drop_attributes(const struct reader *reader, int count, const xmlChar **fields)
{
	for (; count > 0; count--, fields += ATTRIBUTE_FIELDS)
		if (fields[PREFIX] != NULL ||
		    (reader->depth == 1 && reader->game_depth == 0 &&
		     fields[LOCAL_NAME] != reader->attribute_names[PDN_ATTR_VERSION]))
			drop_name(reader, fields[PREFIX], fields[LOCAL_NAME]);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
		     int namespace_count, const xmlChar **namespaces, int attribute_count,
		     int defaulted_count, const xmlChar **attributes)
{
	struct reader *const reader = context;
	struct pdn_element start;

	(void)defaulted_count;
	if (reader->state != PARSING)
		return;
	reader->owes_game = false;
	reader->has_prefixes |= prefix != NULL;
	start.element = find_name(reader->element_names, PDN_ELEMENTS, name);
	start.name = (const char *)name;
	if (start.element == PDN_EL_GAME && reader->game_depth > 0)
		report_open_game(reader);
	start.place = current_place(reader);

	const bool has_foreign = read_attributes(reader, &start, attribute_count, attributes);

	if (++reader->depth > ELEMENT_DEPTH_MAX) {
		/* The parser's memory would grow with the depth. */
		report_damage(reader, "elements are nested too deeply", pdn_text_of(""));
		reader->state = SEEKING_GAME;
		xmlStopParser(reader->parser);
	} else if (reader->game_depth > 0) {
		pdn_element_start(&reader->game, &start);
	} else {
		start_outside(reader, &start);
	}
	if (reader->state != PARSING)
		return;
	/* A prefix that has a URI was reported where it was declared. */
	if (prefix != NULL && uri == NULL)
		drop_name(reader, prefix, NULL);
	/* Each declaration is a prefix and a URI. */
	for (; namespace_count > 0; namespace_count--, namespaces += 2)
		drop_name(reader, (const xmlChar *)"xmlns", namespaces[0]);
	if (has_foreign || reader->depth == 1)
		drop_attributes(reader, attribute_count, attributes);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
	struct reader *const reader = context;

	(void)name;
	(void)prefix;
	(void)uri;
	if (reader->state != PARSING)
		return;
	if (reader->game_depth > 0)
		pdn_element_end(&reader->game);
	if (reader->depth == reader->game_depth)
		finish_game(reader);
	if (--reader->depth == 0) {
		reader->state = ENDED;
		xmlStopParser(reader->parser);
	}
}

static void on_text(void *context, const xmlChar *characters, int length)
{
	struct reader *const reader = context;
	const struct pdn_text text = {(const char *)characters, (size_t)length};
	size_t blank = 0;

	while (blank < text.length && (unsigned char)text.at[blank] <= ' ')
		blank++;
	if (reader->state != PARSING || (blank == text.length && reader->game.leaf == PDN_EL_GAME &&
					 reader->game.text.length == 0))
		return;
	if (reader->game_depth > 0) {
		pdn_element_add_text(&reader->game, text, current_place(reader));
	} else if (blank < text.length && !reader->told_text) {
		report_damage(reader, "text between games has no meaning: ",
			      pdn_text_clip(pdn_text_trim(text), 40));
		reader->told_text = true;
	}
}

/* Not every libxml2 makes each line end in CDATA a line feed, as XML demands. */
static void on_cdata(void *context, const xmlChar *characters, int length)
{
	struct pdn_text rest = {(const char *)characters, (size_t)length};

	while (rest.length > 0) {
		const char *const end = pdn_text_end(rest);
		const struct pdn_text line = pdn_text_cut(&rest, '\r');

		on_text(context, (const xmlChar *)line.at, (int)line.length);
		if (pdn_text_end(line) < end && !pdn_text_starts(rest, "\n"))
			on_text(context, (const xmlChar *)"\n", 1);
	}
}

/* Finds the parser's own copy of each name. False without memory. */
static bool intern(const struct reader *reader, const xmlChar **copies, const char *const *names,
		   size_t count)
{
	for (size_t i = 0; i < count; i++) {
		copies[i] = xmlDictLookup(reader->parser->dict, (const xmlChar *)names[i], -1);
		if (copies[i] == NULL)
			return false;
	}
	return true;
}

static void start_parser(struct reader *reader)
{
	xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
				 .internalSubset = on_doctype,
				 .startElementNs = on_start,
				 .endElementNs = on_end,
				 .characters = on_text,
				 .ignorableWhitespace = on_text,
				 .cdataBlock = on_cdata,
				 .serror = on_error};

	xmlFreeParserCtxt(reader->parser);
	reader->parser = NULL;
	reader->parser = xmlCreatePushParserCtxt(&handler, reader, NULL, 0, NULL);
	if (reader->parser == NULL ||
	    !intern(reader, reader->element_names, pdn_element_names, PDN_ELEMENTS) ||
	    !intern(reader, reader->attribute_names, pdn_attribute_names, PDN_ATTRIBUTES)) {
		run_out_of_memory(reader);
		return;
	}
	xmlCtxtUseOptions(reader->parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
	reader->state = PARSING;
	reader->line_base = reader->lines;
	reader->depth = 0;
	reader->owes_game = false;
}

static void release(void *state)
{
	struct reader *const reader = state;

	xmlFreeParserCtxt(reader->parser);
	pdn_buffer_free(&reader->game.text);
}

/* If last, the parser may wait for nothing more. */
static void parse(struct reader *reader, struct pdn_text text, bool last)
{
	if (reader->state != PARSING)
		return;

	const bool failed = xmlParseChunk(reader->parser, text.at, (int)text.length, last) != 0;

	/* It does not report every lack of memory to on_error. */
	if (reader->state == PARSING && reader->parser->errNo == XML_ERR_NO_MEMORY)
		run_out_of_memory(reader);
	if (reader->state == PARSING && (last || (failed && !reader->parser->wellFormed))) {
		report_damage(reader, "the XML is not well formed", pdn_text_of(""));
		reader->state = SEEKING_GAME;
	}
}

/* The parser refuses a long section of CDATA, so it gets several short ones. */
static void parse_cdata(struct reader *reader, struct pdn_text text)
{
	while (text.length > CDATA_MAX + strlen(PDN_CDATA_CLOSE)) {
		struct pdn_text part = pdn_text_clip(text, CDATA_MAX);

		part.length -= part.at[part.length - 1] == '\r';
		parse(reader, part, false);
		parse(reader, pdn_text_of(PDN_CDATA_CLOSE PDN_CDATA_OPEN), false);
		text = pdn_text_after(text, part.length);
	}
	parse(reader, text, false);
}

static void report_unclosed(struct reader *reader, const struct pdn_xml_piece *piece)
{
	report_damage(reader,
		      piece->kind == PDN_PIECE_COMMENT
			      ? "the XML is not well formed: this is never closed, or holds '--': "
			      : "the XML is not well formed: this is never closed: ",
		      piece->text);
	reader->state = SEEKING_GAME;
}

/* Before a game starts, the one before it must have come out of the parser. */
static void flush_open_game(struct reader *reader)
{
	if (reader->game_depth > 0 || reader->owes_game)
		parse(reader, pdn_text_of(""), true);
}

static void take(struct reader *reader, const struct pdn_xml_piece *piece)
{
	if (piece->kind == PDN_PIECE_GAME && reader->state == SEEKING_GAME) {
		start_parser(reader);
		parse(reader, pdn_text_of("<games>"), false);
	}
	reader->owes_game |= piece->kind == PDN_PIECE_GAME;
	if (reader->state == PARSING && pdn_xml_is_aside(piece))
		report_not_kept(reader, place_at(reader, reader->lines + 1, 1), piece->text);
	if (piece->unclosed && reader->state == PARSING)
		report_unclosed(reader, piece);
	else if (piece->kind == PDN_PIECE_CDATA)
		parse_cdata(reader, piece->text);
	else
		parse(reader, piece->text, false);
	reader->lines += pdn_text_count(piece->text, '\n');
	reader->cutter.offset += piece->text.length;
}

/* Returns how much of the text was used. If none was, only more text can tell what comes next. */
static size_t read_pieces(struct reader *reader, struct pdn_text text, bool open_ended)
{
	/* Past this it stops between two games, where the batch may end. */
	const size_t enough = reader->game_depth > 0 ? 0 : text.length / 2;
	size_t used = 0;

	while (reader->state != ENDED) {
		/* The document must end exactly where a piece does. */
		const bool by_tag = reader->depth <= 1 || reader->has_prefixes;
		const struct pdn_xml_piece piece = pdn_xml_cut(
			&reader->cutter, pdn_text_after(text, used), open_ended, by_tag);

		if (piece.kind == PDN_PIECE_GAME)
			flush_open_game(reader);
		if (piece.text.length == 0 || (piece.kind == PDN_PIECE_GAME && used > enough))
			break;
		take(reader, &piece);
		used += piece.text.length;
	}
	return used;
}

static void end_input(struct reader *reader)
{
	if (reader->state == PARSING && reader->has_root)
		report_damage(reader, "the XML ends too soon, or what starts here is never closed",
			      pdn_text_of(""));
	else if (reader->state == PARSING)
		xmlParseChunk(reader->parser, "", 0, 1);
	reader->state = ENDED;
}

/* Reads until the batch is full or the last, or the document has ended. */
static void read_games(struct reader *reader, struct pdn_stream *stream, struct pdn_batch *batch)
{
	size_t size = PDN_BATCH_SIZE;

	while (reader->state != ENDED &&
	       (batch->streamed < XML_BATCH_SIZE || reader->game_depth > 0)) {
		if (stream->paused && stream->carry.length == 0) {
			if (reader->game_depth == 0)
				return;
			/* A damaged game may go on past what looked like its end. */
			stream->paused = stream->drained = false;
		}
		batch->last = batch->arena.failed ||
			      !pdn_stream_fill(stream, &stream->carry, size) ||
			      stream->carry.length == 0;
		if (batch->last) {
			end_input(reader);
			return;
		}

		const size_t used =
			read_pieces(reader, pdn_buffer_text(&stream->carry), !stream->drained);

		size = used > 0 ? PDN_BATCH_SIZE : 2 * stream->carry.length + PDN_BATCH_SIZE;
		pdn_stream_consume(stream, batch, used);
		batch->streamed += used;
	}
}

static bool feed_xml(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		     struct pdn_builder *builder)
{
	struct reader *const reader = state;

	reader->batch = batch;
	reader->game.builder = builder;
	if (reader->parser == NULL) {
		xmlInitParser();
		reader->error = stream->source->error;
		reader->lines = stream->lines;
		start_parser(reader);
	}
	read_games(reader, stream, batch);
	return reader->state == ENDED && !batch->last;
}

const struct pdn_format_reader pdn_reader_of_xml = {
	.name = "xml",
	.title = "XML",
	.is_bulky = true,
	.shows_games = pdn_xml_shows_games,
	.declares_encoding = pdn_xml_declares_encoding,
	.starts = pdn_xml_starts,
	.starts_line = pdn_xml_starts_line,
	.starts_amid_prose = pdn_xml_starts_amid_prose,
	.signature = "<",
	.counts_in_line_comment = true,
	.starts_live = pdn_xml_starts_live,
	.find_end = pdn_xml_find_end,
	.search_size = sizeof(struct pdn_xml_end_search),
	.state_size = sizeof(struct reader),
	.release = release,
	.feed = feed_xml,
};
