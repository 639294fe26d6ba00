#include "read/live.h"

#include "base/bounds.h"
#include "read/json/end.h"
#include "read/ludii/end.h"
#include "read/pdn/end.h"
#include "read/stream.h"
#include "read/xml/end.h"

#include <errno.h>
#include <stdlib.h>

/* A format shows within this many bytes of its first sign. */
enum { SHOWS = 256 };

/* Those after PDN take many times its room. */
enum format { UNKNOWN, PDN, JSON, XML, LUDII };

/* The search for the next end. Each byte is looked at once, however the text is split. */
struct search {
	enum format format;
	size_t blank; /* bytes before the first sign */
	struct pdn_end_search pdn;
	struct pdn_json_end_search json;
	struct pdn_xml_end_search xml;
	struct pdn_ludii_end_search ludii;
};

struct pdn_live {
	struct pdn_source *source;
	struct pdn_buffer held;
	size_t given; /* of what is held */
	size_t ready; /* likewise; what follows is being searched */
	bool whole;   /* what is ready ends with a game */
	bool ended;
	bool in_json; /* so a brace opens an object, even a damaged one */
	struct search search;
	struct pdn_end_judge judge;
};

struct pdn_live *pdn_live_new(struct pdn_source *source, unsigned layout)
{
	struct pdn_live *const live = calloc(1, sizeof *live);

	if (live != NULL) {
		live->source = source;
		live->judge.layout = layout;
	}
	return live;
}

void pdn_live_free(struct pdn_live *live)
{
	if (live == NULL)
		return;
	pdn_buffer_free(&live->held);
	pdn_end_judge_free(&live->judge);
	free(live);
}

/* A trial shows by its second line at the latest. */
static enum format trial_or_pdn(struct pdn_text text)
{
	const struct pdn_text key = pdn_text_clip(pdn_text_of(PDN_LUDII_GAME_KEY), text.length);

	if (pdn_ludii_starts(text))
		return LUDII;
	return memcmp(text.at, key.at, key.length) == 0 && text.length < PDN_LUDII_SHOWS &&
			       pdn_text_count(text, '\n') < 2
		       ? UNKNOWN
		       : PDN;
}

/* Of a padded text that starts with a sign. JSON has a key, where PDN has a tag or a comment. */
static enum format format_of(struct pdn_text text)
{
	static const char space[] = " \t\r\n";
	const char *at = text.at;

	if (*at == '<')
		return text.length < 2 ? UNKNOWN : pdn_is_among(at[1], "g!?/") ? XML : PDN;
	if (*at == PDN_LUDII_GAME_KEY[0])
		return trial_or_pdn(text);
	at += *at == '[';
	for (const char *sign = "{\"\":"; *sign != '\0'; sign++, at++) {
		if (sign[0] == '"' && sign[1] == ':')
			at += strcspn(at, "\"}\r\n");
		else
			at += strspn(at, space);
		if (at == pdn_text_end(text) && text.length < SHOWS)
			return UNKNOWN;
		if (*at != *sign)
			return PDN;
	}
	return JSON;
}

/* The length of the whole games with which a padded text starts, or zero. */
static size_t find_end(struct pdn_live *live, struct pdn_text text)
{
	struct search *const search = &live->search;

	if (search->format == UNKNOWN) {
		/* With space go a byte-order mark and the signs between the games of a list. */
		search->blank += strspn(text.at + search->blank, " \t\r\n\xEF\xBB\xBF,]");
		search->format = format_of(pdn_text_after(text, search->blank));
		if (live->in_json && text.at[search->blank] == '{')
			search->format = JSON;
		if (search->format != UNKNOWN)
			live->in_json = search->format == JSON;
	}
	switch (search->format) {
	case PDN:
		return pdn_find_end(&search->pdn, &live->judge, text);
	case JSON:
		return pdn_json_find_end(&search->json, text);
	case XML:
		return pdn_xml_find_end(&search->xml, text);
	case LUDII:
		return pdn_ludii_find_end(&search->ludii, text);
	case UNKNOWN:
		break;
	}
	return 0;
}

static bool pad(struct pdn_live *live)
{
	struct pdn_buffer *const held = &live->held;

	if (!pdn_buffer_reserve(held, PDN_STREAM_PADDING))
		return pdn_fail_errno(live->source->error, ENOMEM);
	memset(held->data + held->length, 0, PDN_STREAM_PADDING);
	return true;
}

/* Waits for more to give. A text too large for a game is let through, for its reader to refuse. */
static void make_ready(struct pdn_live *live)
{
	struct pdn_buffer *const held = &live->held;

	if (live->given >= held->length / 2) {
		pdn_buffer_consume(held, live->given);
		live->given = 0;
	}
	live->search = (struct search){0};
	live->whole = false;
	while (!live->ended && pad(live)) {
		const struct pdn_text text = pdn_text_after(pdn_buffer_text(held), live->given);
		const size_t length = find_end(live, text);
		const size_t most = live->search.format > PDN ? 8 * (size_t)PDN_GAME_BYTES_MAX
							      : PDN_GAME_BYTES_MAX + PDN_BATCH_SIZE;

		live->whole = length > 0;
		if (live->whole || text.length > most) {
			live->ready = live->whole ? live->given + length : held->length;
			return;
		}
		live->ended = pdn_source_append_some(live->source, held, PDN_BATCH_SIZE) == 0;
	}
	live->ready = held->length;
}

bool pdn_live_append(struct pdn_live *live, struct pdn_buffer *buffer, size_t size)
{
	while (size > 0) {
		if (live->given == live->ready)
			make_ready(live);

		const size_t waiting = live->ready - live->given;
		const size_t count = size < waiting ? size : waiting;

		if (count == 0)
			break;
		pdn_put(buffer, live->held.data + live->given, count);
		live->given += count;
		size -= count;
		if (live->whole && live->given == live->ready)
			return true;
	}
	return false;
}
