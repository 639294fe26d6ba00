#include "read/ludii/line.h"

#include "base/written.h"

/* A trial shows within this many bytes of its start. */
enum { TRIAL_SHOWS = 2048 };

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static const struct {
	const char *key;
	enum pdn_ludii_kind kind;
} keys[] = {
	{"Move", PDN_LUDII_MOVE},
	{"LEGAL MOVES LIST SIZE", PDN_LUDII_FILLER},
	{"game", PDN_LUDII_GAME},
	{"RNG internal state", PDN_LUDII_ASIDE},
	{"numInitialPlacementMoves", PDN_LUDII_SET_UP_COUNT},
	{"winner", PDN_LUDII_WINNER},
	{"endtype", PDN_LUDII_END_TYPE},
	{"rankings", PDN_LUDII_CLOSING},
	{"SANDBOX", PDN_LUDII_CLOSING},
	{"LUDII_VERSION", PDN_LUDII_VERSION},
};

struct pdn_text pdn_ludii_trim(struct pdn_text line)
{
	if (pdn_text_starts(line, byte_order_mark))
		line = pdn_text_after(line, strlen(byte_order_mark));
	/* DOS ends a file so. */
	while (line.length > 0 && pdn_text_end(line)[-1] == 0x1A)
		line.length--;
	return pdn_text_trim(line);
}

struct pdn_text pdn_ludii_value(struct pdn_text line)
{
	pdn_text_cut(&line, '=');
	return pdn_text_trim(line);
}

static bool names_description(struct pdn_text line)
{
	return pdn_text_ends_like(pdn_text_trim(line), ".lud");
}

bool pdn_ludii_starts(struct pdn_text text)
{
	size_t length = 0;

	if (!pdn_text_starts(text, PDN_LUDII_GAME_KEY))
		return false;
	text = pdn_text_clip(text, TRIAL_SHOWS);
	while (length < text.length && !pdn_is_newline(text.at[length]))
		length++;

	const struct pdn_text next = pdn_text_trim(pdn_text_after(text, length));

	return names_description((struct pdn_text){text.at, length}) ||
	       pdn_text_starts(next, "START GAME OPTIONS") ||
	       pdn_text_starts(next, "RNG internal state=") || pdn_text_starts(next, "Move=[");
}

bool pdn_ludii_starts_line(struct pdn_text line, bool after_damage)
{
	(void)after_damage;
	return pdn_ludii_starts(line);
}

/* A trial shows by its second line at the latest. */
enum pdn_answer pdn_ludii_starts_live(struct pdn_text text, bool follows_own)
{
	const struct pdn_text key = pdn_text_clip(pdn_text_of(PDN_LUDII_GAME_KEY), text.length);

	(void)follows_own;
	if (pdn_ludii_starts(text))
		return PDN_YES;
	return memcmp(text.at, key.at, key.length) == 0 && text.length < TRIAL_SHOWS &&
			       pdn_text_count(text, '\n') < 2
		       ? PDN_NEEDS_MORE_TEXT
		       : PDN_NO;
}

bool pdn_ludii_shows_games(struct pdn_text text)
{
	const char *const end = pdn_text_end(text);

	for (const char *at = text.at;
	     (at = pdn_find(pdn_text_span(at, end), PDN_LUDII_GAME_KEY)) != NULL; at++)
		if ((at == text.at || pdn_is_newline(at[-1])) &&
		    pdn_ludii_starts(pdn_text_span(at, end)))
			return true;
	return pdn_find(text, "START GAME OPTIONS") != NULL && pdn_find(text, "Move=[") != NULL;
}

/* PDN_LUDII_STRAY if the line has none of Ludii's keys. */
static enum pdn_ludii_kind kind_by_key(struct pdn_text line)
{
	if (!pdn_text_has(line, '='))
		return PDN_LUDII_STRAY;

	const struct pdn_text key = pdn_text_trim(pdn_text_cut(&line, '='));

	for (size_t i = 0; i < PDN_COUNT(keys); i++)
		if (pdn_text_is_like(key, keys[i].key))
			return keys[i].kind;
	return PDN_LUDII_STRAY;
}

/* The values of the last lines are numbers or words, with no space in them. */
static size_t closing_length(struct pdn_text line)
{
	const struct pdn_text value = pdn_ludii_value(line);

	for (const char *at = value.at; at < pdn_text_end(value); at++)
		if (pdn_is_among(*at, "[<{ \t") ||
		    pdn_text_starts(pdn_text_span(at, pdn_text_end(value)), byte_order_mark))
			return at[-1] == ',' ? line.length : (size_t)(at - line.at);
	return line.length;
}

size_t pdn_ludii_own_length(struct pdn_text line)
{
	const struct pdn_text trimmed = pdn_ludii_trim(line);
	const enum pdn_ludii_kind kind = kind_by_key(trimmed);

	if (kind != PDN_LUDII_GAME && names_description(trimmed)) {
		const char *const game = pdn_find(pdn_text_after(trimmed, 1), PDN_LUDII_GAME_KEY);

		if (game != NULL)
			line = pdn_text_span(line.at, game);
	}
	return kind == PDN_LUDII_CLOSING || kind == PDN_LUDII_VERSION ? closing_length(line)
								      : line.length;
}

static bool has_parts_of_move(struct pdn_text line)
{
	static const char *const parts[] = {
		"mover=", "actions=", "from=", "to=", "decision=", "Move:", "Move="};

	for (size_t i = 0; i < PDN_COUNT(parts); i++)
		if (pdn_find(line, parts[i]) != NULL)
			return true;
	/* A line may be cut within its first word. */
	return pdn_text_alike(pdn_text_clip(line, strlen("Move")),
			      pdn_text_clip(pdn_text_of("Move"), line.length));
}

/* Such as "agent=UCT". */
static bool is_setting(struct pdn_text line)
{
	size_t at = 0;

	while (at < line.length && (pdn_is_letter(line.at[at]) ||
				    (at > 0 && (pdn_is_digit(line.at[at]) || line.at[at] == '_'))))
		at++;
	return at > 0 && pdn_text_starts(pdn_text_after(line, at), "=");
}

static enum pdn_ludii_kind kind_of_unknown(const struct pdn_stream *stream,
					   const struct pdn_ludii_section *section,
					   struct pdn_text line)
{
	struct pdn_written written;

	if (section->in_legal_moves && pdn_text_starts(line, "[Move:"))
		return PDN_LUDII_FILLER;
	if (pdn_starts_other_format(stream, "ludii", line, false))
		return PDN_LUDII_FOREIGN;
	if (section->closed)
		return is_setting(line) ? PDN_LUDII_ASIDE : PDN_LUDII_FOREIGN;
	if (has_parts_of_move(line))
		return PDN_LUDII_SUSPECT;
	if (section->in_options)
		return PDN_LUDII_OPTION;
	if (is_setting(line))
		return PDN_LUDII_ASIDE;
	return pdn_is_digit(line.at[0]) || pdn_scan_move(line, &written) > 0 ? PDN_LUDII_SUSPECT
									     : PDN_LUDII_STRAY;
}

enum pdn_ludii_kind pdn_ludii_kind_of(const struct pdn_stream *stream,
				      struct pdn_ludii_section *section, struct pdn_text line)
{
	if (line.length == 0)
		return PDN_LUDII_FILLER;

	const enum pdn_ludii_kind kind = kind_by_key(line);

	if (kind != PDN_LUDII_STRAY) {
		section->in_options = section->in_legal_moves = false;
		section->closed |= kind == PDN_LUDII_CLOSING || kind == PDN_LUDII_VERSION;
		return kind;
	}

	const int options = pdn_text_choice(line, "END GAME OPTIONS|START GAME OPTIONS");
	const int list = pdn_text_choice(line, "END LEGAL MOVES LIST|NEW LEGAL MOVES LIST");

	if (options < 0 && list < 0)
		return kind_of_unknown(stream, section, line);
	section->in_options = options > 0;
	section->in_legal_moves = list > 0;
	return options >= 0 ? PDN_LUDII_ASIDE : PDN_LUDII_FILLER;
}

size_t pdn_ludii_find_end(void *state, const struct pdn_stream *stream, struct pdn_text text)
{
	struct pdn_ludii_end_search *const search = state;

	while (search->at < text.length) {
		if (text.at[search->at++] != '\n')
			continue;

		const struct pdn_text line =
			pdn_text_span(text.at + search->line, text.at + search->at - 1);
		const size_t own = pdn_ludii_own_length(line);
		const enum pdn_ludii_kind kind = pdn_ludii_kind_of(
			stream, &search->section, pdn_ludii_trim((struct pdn_text){line.at, own}));

		if (search->begun && (kind == PDN_LUDII_GAME || kind == PDN_LUDII_FOREIGN))
			return search->line;
		if (own < line.length)
			return search->line + own;
		if (kind == PDN_LUDII_VERSION)
			return search->at;
		search->begun |= kind == PDN_LUDII_GAME;
		search->line = search->at;
	}
	return 0;
}
