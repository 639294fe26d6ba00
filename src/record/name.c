/*
 * Takes players' names apart, and compares them. name.h shows the levels of strictness.
 *
 * The parser cuts a name into tokens at spaces and punctuation, and folds each to lower case
 * without accents. A token is a generation ("Jr"), a run of initials ("GR") or a word.
 *
 * Two names are the same if they share one of two hashes, so that a roster can look a player up
 * without comparing. No single hash can overlook both spacing and order without joining "Amir" to
 * "Mira". The first is of the letters in the order in which they are spoken, so that "DeWitt, Jan"
 * is "Jan de Witt". The second is a sum over the tokens, so that "Heron Grey" is "Grey Heron".
 * Initials keep their order in both ("G.R. Heron" is not "R.G. Heron"), and are never the end of a
 * surname ("Ivanov A." is not "Ivanova").
 *
 * Whether two names are alike is found by pairing their words.
 */
#include "record/name.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "record/tag.h"

enum { SPELLING_MAX = 200, FOLDED_MAX = 4 * SPELLING_MAX, FIRST_IDEOGRAPH = 0x2E80 };
/* Lengths in letters. */
enum { SHORTEST_SLIPPED = 3, LONG_WORD = 3, MISSPELT_FROM = 5, GENERATION_LENGTH_MAX = 6 };
enum { CYRILLIC_A = 0x430, CYRILLIC_V = 0x432 };

/* Takes the rating off "heron (1456)" or "heron [1456?]", and returns it; or else zero. */
static uint32_t take_rating(struct pdn_text *name)
{
	const char *const open = pdn_text_ends_like(*name, ")")	  ? pdn_text_last(*name, '(')
				 : pdn_text_ends_like(*name, "]") ? pdn_text_last(*name, '[')
								  : NULL;
	uint64_t rating;

	if (open == NULL || open == name->at)
		return 0;

	struct pdn_text digits = pdn_text_trim(pdn_text_span(open + 1, pdn_text_end(*name) - 1));

	digits.length -= pdn_text_ends_like(digits, "?");
	if (!pdn_text_number(digits, 9999, &rating) || rating < 100)
		return 0;
	*name = pdn_text_trim(pdn_text_span(name->at, open));
	return (uint32_t)rating;
}

struct pdn_text pdn_name_without_rating(struct pdn_text spelling)
{
	take_rating(&spelling);
	return spelling;
}

uint32_t pdn_rating_in_name(struct pdn_text spelling)
{
	return take_rating(&spelling);
}

static bool is_unknown_or(struct pdn_text name, const char *choices)
{
	char bytes[16];
	struct pdn_buffer folded = pdn_buffer_fixed(bytes, sizeof bytes);

	take_rating(&name);
	pdn_put_folded(&folded, name, '\0');
	return pdn_is_unknown(name) ||
	       (!folded.failed && pdn_text_choice(pdn_buffer_text(&folded), choices) >= 0);
}

bool pdn_is_nobody(struct pdn_text name)
{
	return is_unknown_or(name, "bye");
}

bool pdn_is_somebody(struct pdn_text name)
{
	return !is_unknown_or(name, "bye|nn|anonymous|unknown");
}

/* Storage for the words of one name. */
struct room {
	struct pdn_name_word word[PDN_NAME_WORDS_MAX];
	uint32_t letters[PDN_NAME_WORDS_MAX][PDN_NAME_LETTERS_MAX];
};

struct parser {
	struct pdn_name_words name;
	struct room *room;
	bool has_lower_case;
	bool has_comma;
	bool after_comma;
	bool in_brackets;
	bool too_long;
	struct pdn_buffer letters[2];	/* before the comma, and after it */
	struct pdn_buffer lone_letters; /* the initials that stand alone, in their order */
};

static bool is_particle(struct pdn_text folded)
{
	return folded.length <= 3 &&
	       pdn_text_choice(folded,
			       "van|von|vd|de|den|der|des|du|da|di|del|dos|la|le|ten|ter|el|al") >=
		       0;
}

/* One letter is an initial, but one Chinese character is a whole word. */
static bool is_lone_letter(struct pdn_text folded)
{
	uint32_t letter;

	return pdn_utf8_next(folded, &letter) == folded.length && letter < FIRST_IDEOGRAPH;
}

static void add_word(struct parser *parser, struct pdn_text folded, enum pdn_word_kind kind,
		     bool in_capitals)
{
	struct pdn_name_words *const name = &parser->name;

	parser->too_long |= name->count == PDN_NAME_WORDS_MAX;
	if (parser->too_long)
		return;

	uint32_t *const letters = parser->room->letters[name->count];
	struct pdn_name_word word = {.letters = letters,
				     .hash = pdn_hash_text(0, folded),
				     .kind = (uint8_t)kind,
				     .before_comma = parser->has_comma && !parser->after_comma,
				     .in_capitals = in_capitals,
				     .may_be_surname =
					     kind == PDN_WHOLE_WORD && !parser->after_comma};

	while (folded.length > 0 && word.length < PDN_NAME_LETTERS_MAX)
		folded = pdn_text_after(folded, pdn_utf8_next(folded, &letters[word.length++]));
	parser->too_long = folded.length > 0;
	if (kind == PDN_WHOLE_WORD)
		name->whole++;
	if (kind == PDN_INITIAL)
		name->initials++;
	parser->room->word[name->count++] = word;
}

/* Capitals are initials in "GR Heron" and "GRT Heron", but not in "LEE Grey" or "JAN DE WITT". */
static bool is_initials(const struct parser *parser, struct pdn_text token, struct pdn_text folded)
{
	for (size_t i = 0; i < token.length; i++)
		if (!pdn_is_upper(token.at[i]))
			return false;
	if (token.length == 3)
		return parser->has_lower_case && !pdn_is_among(token.at[1], "AEIOU");
	return token.length == 2 && (parser->has_lower_case || !is_particle(folded));
}

/*
 * A number for each generation, so that "Heron Jr" is "Heron junior" and not "Heron Sr". Zero for
 * any other token, such as the initials of "JR Heron" and the given name "Jun".
 */
static uint8_t generation_of(const struct parser *parser, struct pdn_text token,
			     struct pdn_text folded, bool has_dot)
{
	static const char *const generations[] = {"jr|jnr|jun|junior", "sr|snr|senior", "ii",
						  "iii"};
	const unsigned words = parser->name.whole;

	if (folded.length > GENERATION_LENGTH_MAX || (pdn_text_is(folded, "jun") && !has_dot) ||
	    ((pdn_text_is(token, "JR") || pdn_text_is(token, "SR")) &&
	     (words == 0 || (words == 1 && (parser->after_comma || parser->has_lower_case)))))
		return 0;
	for (size_t i = 0; i < PDN_COUNT(generations); i++)
		if (pdn_text_choice(folded, generations[i]) >= 0)
			return (uint8_t)(i + 1);
	return 0;
}

static bool is_in_capitals(struct pdn_text token)
{
	size_t capitals = 0;

	for (size_t i = 0; i < token.length; i++) {
		if (pdn_is_letter(token.at[i]) && !pdn_is_upper(token.at[i]))
			return false;
		capitals += pdn_is_upper(token.at[i]);
	}
	return capitals > 1;
}

static enum pdn_word_kind kind_of(const struct parser *parser, struct pdn_text folded)
{
	bool is_label = parser->in_brackets;

	for (size_t i = 0; i < folded.length; i++)
		is_label |= pdn_is_digit(folded.at[i]);
	if (is_label)
		return PDN_LABEL;
	if (is_lone_letter(folded))
		return PDN_INITIAL;
	return is_particle(folded) ? PDN_PARTICLE : PDN_WHOLE_WORD;
}

static void add_token(struct parser *parser, struct pdn_text token, bool has_dot)
{
	struct pdn_name_words *const name = &parser->name;
	struct pdn_buffer *const letters = &parser->letters[parser->after_comma];
	const size_t start = letters->length;

	pdn_put_folded(letters, token, '\0');
	if (letters->length == start)
		return;

	const struct pdn_text folded = pdn_text_after(pdn_buffer_text(letters), start);
	const uint8_t generation = generation_of(parser, token, folded, has_dot);
	const enum pdn_word_kind kind = kind_of(parser, folded);

	if (generation != 0) {
		name->generation = generation;
		letters->length = start;
		return;
	}
	if (kind == PDN_LABEL) {
		name->labels = pdn_hash_text(name->labels, folded);
	} else if (kind == PDN_INITIAL) {
		pdn_put_text(&parser->lone_letters, folded);
	} else {
		const uint64_t hash = pdn_hash_text(0, folded);

		name->hash[PDN_BY_WORDS] += hash;
		if (kind == PDN_WHOLE_WORD)
			name->half[parser->after_comma] += hash;
	}
	if (kind == PDN_LABEL || !is_initials(parser, token, folded))
		add_word(parser, folded, kind, parser->has_lower_case && is_in_capitals(token));
	else
		for (size_t i = 0; i < folded.length; i++)
			add_word(parser, (struct pdn_text){folded.at + i, 1}, PDN_INITIAL, false);
}

static void split(struct parser *parser, struct pdn_text spelling)
{
	for (size_t i = 0; i < spelling.length; i++) {
		const char c = spelling.at[i];

		parser->has_lower_case |= pdn_is_letter(c) && !pdn_is_upper(c);
		parser->has_comma |= c == ',';
		parser->name.is_team |=
			c == '&' || c == '/' || c == '+' ||
			(c == ' ' && pdn_text_starts(pdn_text_after(spelling, i), " and "));
	}
	for (size_t start = 0, i = 0; i <= spelling.length; i++) {
		const char c = (char)(i < spelling.length ? spelling.at[i] : ' ');

		if (pdn_is_letter(c) || !pdn_is_among(c, " \t\r\n.,-_()[]"))
			continue;
		add_token(parser, (struct pdn_text){spelling.at + start, i - start}, c == '.');
		start = i + 1;
		parser->after_comma |= c == ',' && parser->name.whole > 0;
		if (pdn_is_among(c, "()[]"))
			parser->in_brackets = pdn_is_among(c, "([");
	}
}

/* Rest is the text that was not taken apart. Two names are the same only if their rests are. */
static void finish_hashes(struct parser *parser, struct pdn_text rest)
{
	struct pdn_name_words *const name = &parser->name;
	struct pdn_buffer *const spoken = &parser->letters[1];
	const struct pdn_text lone = pdn_buffer_text(&parser->lone_letters);
	const uint64_t seed = pdn_hash_text(pdn_hash(name->generation, lone.length), rest);

	/* What follows a comma is spoken first. */
	pdn_put_text(spoken, pdn_buffer_text(&parser->letters[0]));
	name->labels = pdn_hash(name->labels, name->generation);
	name->hash[PDN_BY_LETTERS] = pdn_hash_text(seed, pdn_buffer_text(spoken));
	if (lone.length > 0)
		name->hash[PDN_BY_WORDS] += pdn_hash_text(0, lone);
	name->hash[PDN_BY_WORDS] = name->is_team || rest.length > 0
					   ? name->hash[PDN_BY_LETTERS]
					   : pdn_hash(name->labels, name->hash[PDN_BY_WORDS]);
}

static struct pdn_name_words parse(struct pdn_text spelling, struct room *room)
{
	char bytes[3][FOLDED_MAX];
	struct parser parser = {.name.word = room->word,
				.room = room,
				.letters = {pdn_buffer_fixed(bytes[0], FOLDED_MAX),
					    pdn_buffer_fixed(bytes[1], FOLDED_MAX)},
				.lone_letters = pdn_buffer_fixed(bytes[2], FOLDED_MAX)};

	take_rating(&spelling);

	const struct pdn_text head = pdn_text_clip(spelling, SPELLING_MAX);

	split(&parser, head);
	finish_hashes(&parser,
		      parser.name.count > 0 ? pdn_text_after(spelling, head.length) : spelling);
	if (parser.too_long || head.length < spelling.length)
		parser.name.count = parser.name.whole = parser.name.initials = 0;
	return parser.name;
}

static const void *keep(struct pdn_arena *arena, const void *bytes, size_t size)
{
	return pdn_arena_copy(arena, (struct pdn_text){bytes, size}).at;
}

struct pdn_name_words pdn_name_words_of(struct pdn_text spelling, struct pdn_arena *arena)
{
	struct room room;
	struct pdn_name_words name = parse(spelling, &room);

	for (unsigned i = 0; i < name.count; i++)
		room.word[i].letters =
			keep(arena, room.letters[i], room.word[i].length * sizeof(uint32_t));
	name.word = keep(arena, room.word, name.count * sizeof *room.word);
	if (arena->failed)
		name.count = 0;
	return name;
}

/* As "Heron, Grey" and "Grey, Heron" are, who have the same words but other surnames. */
static bool are_swapped(const uint64_t a[2], const uint64_t b[2])
{
	return a[0] != a[1] && a[0] == b[1] && a[1] == b[0];
}

bool pdn_words_same(const struct pdn_name_words *a, const struct pdn_name_words *b)
{
	return (a->hash[PDN_BY_LETTERS] == b->hash[PDN_BY_LETTERS] ||
		a->hash[PDN_BY_WORDS] == b->hash[PDN_BY_WORDS]) &&
	       !are_swapped(a->half, b->half);
}

/* Whether so many edits turn a, of m letters, into b, of n. A swap of neighbours counts one. */
static bool is_within(const uint32_t *a, size_t m, const uint32_t *b, size_t n, unsigned edits)
{
	for (; m > 0 && n > 0 && *a == *b; m--, n--) {
		a++;
		b++;
	}
	if (m == 0 || n == 0)
		return m + n <= edits;
	if (edits-- == 0)
		return false;
	return is_within(a + 1, m - 1, b + 1, n - 1, edits) ||
	       is_within(a + 1, m - 1, b, n, edits) || is_within(a, m, b + 1, n - 1, edits) ||
	       (m > 1 && n > 1 && a[0] == b[1] && a[1] == b[0] &&
		is_within(a + 2, m - 2, b + 2, n - 2, edits));
}

/* "Ivanova" is another person than "Ivanov", and no misspelling. */
static bool is_feminine(const struct pdn_name_word *word)
{
	const uint32_t *const end = word->letters + word->length;

	return (end[-2] == 'v' && end[-1] == 'a') ||
	       (end[-2] == CYRILLIC_V && end[-1] == CYRILLIC_A);
}

unsigned pdn_word_slip(const struct pdn_name_word *a, const struct pdn_name_word *b)
{
	const struct pdn_name_word *const longer = a->length > b->length ? a : b;
	const struct pdn_name_word *const shorter = longer == a ? b : a;

	if (a->hash == b->hash || shorter->length < SHORTEST_SLIPPED)
		return 0;
	if (is_feminine(longer) && longer->length == shorter->length + 1 &&
	    is_within(longer->letters, shorter->length, shorter->letters, shorter->length, 0))
		return 0;
	if (is_within(a->letters, a->length, b->letters, b->length, 1))
		return 1;
	/*
	 * A long word may have two wrong letters: "Schwarzman" and "Shwartzman". But "Anderson"
	 * is not "Henderson", and "Roberts" is not "Robertson".
	 */
	if (longer->length < PDN_LONG_SURNAME || a->letters[0] != b->letters[0] ||
	    is_within(longer->letters, shorter->length, shorter->letters, shorter->length, 0))
		return 0;
	return is_within(a->letters, a->length, b->letters, b->length, 2) ? 2 : 0;
}

static bool is_long(const struct pdn_name_word *word)
{
	return word->length >= LONG_WORD || word->letters[0] >= FIRST_IDEOGRAPH;
}

/* The same long word, perhaps misspelt: "Heron" and "Herron", but not "Wren" and "Wran". */
static bool are_one_long_word(const struct pdn_name_word *a, const struct pdn_name_word *b)
{
	if (a->length < MISSPELT_FROM || b->length < MISSPELT_FROM || a->kind == PDN_LABEL ||
	    b->kind == PDN_LABEL || a->hash == b->hash)
		return is_long(a) && a->hash == b->hash;
	return pdn_word_slip(a, b) == 1;
}

/* Whether either word starts the other, as "Gr" does "Grey". "Heron 1" is not "Heron 12". */
static bool abbreviates(const struct pdn_name_word *a, const struct pdn_name_word *b)
{
	const size_t length = a->length < b->length ? a->length : b->length;

	if (a->kind == PDN_LABEL || b->kind == PDN_LABEL)
		return a->hash == b->hash;
	return memcmp(a->letters, b->letters, length * sizeof *a->letters) == 0;
}

/*
 * Pairs the words that the function accepts, and returns whether there were any. For each name,
 * left has a bit for each word that has no partner yet.
 */
static bool pair_up(const struct pdn_name_words *a, const struct pdn_name_words *b,
		    unsigned left[2],
		    bool (*pair)(const struct pdn_name_word *, const struct pdn_name_word *))
{
	const unsigned before = left[0];

	for (unsigned i = a->count; i-- > 0;) {
		for (unsigned j = 0; j < b->count && (left[0] >> i & 1); j++) {
			if (!(left[1] >> j & 1) || !pair(&a->word[i], &b->word[j]))
				continue;
			left[0] ^= 1U << i;
			left[1] ^= 1U << j;
		}
	}
	return left[0] != before;
}

/*
 * The names share a long word, and each other word of one name abbreviates a word of the other, or
 * is abbreviated by it. "Heron" and "Gr Heron" are alike to "Grey Heron", and "Blue Heron" is not.
 */
bool pdn_words_alike(const struct pdn_name_words *a, const struct pdn_name_words *b)
{
	unsigned left[] = {(1U << a->count) - 1, (1U << b->count) - 1};

	if (pdn_words_same(a, b))
		return true;
	if (a->generation != b->generation || !pair_up(a, b, left, are_one_long_word))
		return false;
	pair_up(a, b, left, abbreviates);
	return left[0] == 0 || left[1] == 0;
}

static bool compare_texts(struct pdn_text a, struct pdn_text b,
			  bool (*level)(const struct pdn_name_words *,
					const struct pdn_name_words *))
{
	if (pdn_text_equal(a, b))
		return true;

	struct room rooms[2];
	const struct pdn_name_words names[] = {parse(a, &rooms[0]), parse(b, &rooms[1])};

	return level(&names[0], &names[1]);
}

struct pdn_name_words pdn_name_hashes_of(struct pdn_text spelling)
{
	struct room room;
	struct pdn_name_words words = parse(spelling, &room);

	words.word = NULL;
	words.count = 0;
	return words;
}

bool pdn_names_same(struct pdn_text a, struct pdn_text b)
{
	return compare_texts(a, b, pdn_words_same);
}

bool pdn_names_alike(struct pdn_text a, struct pdn_text b)
{
	return !pdn_is_unknown(a) && !pdn_is_unknown(b) && compare_texts(a, b, pdn_words_alike);
}

size_t pdn_name_keys(struct pdn_text name, uint64_t keys[PDN_NAME_KEYS_MAX])
{
	struct room room;
	const struct pdn_name_words words =
		parse(pdn_is_unknown(name) ? pdn_text_of("") : name, &room);
	size_t count = 0;

	for (unsigned i = 0; i < words.count && count < PDN_NAME_KEYS_MAX; i++)
		if (is_long(&words.word[i]))
			keys[count++] = pdn_hash(words.generation, words.word[i].hash);
	if (count == 0)
		keys[count++] = words.hash[PDN_BY_WORDS];
	return count;
}

static struct pdn_person *new_person(struct pdn_arena *arena, struct pdn_text name)
{
	struct pdn_person *const person = pdn_arena_alloc(arena, sizeof *person);
	char bytes[FOLDED_MAX + SPELLING_MAX + 2];
	struct pdn_buffer key = pdn_buffer_fixed(bytes, sizeof bytes);

	pdn_put_folded(&key, name, '\0');
	pdn_put_char(&key, '\0');
	pdn_put_text(&key, name);

	const struct pdn_text kept = pdn_arena_copy(arena, pdn_buffer_text(&key));

	if (person == NULL || arena->failed)
		return NULL;
	*person = (struct pdn_person){.name = pdn_text_after(kept, kept.length - name.length),
				      .key = kept};
	return person;
}

/* "Grey, Heron" shares a hash with "Heron, Grey", so is found through that player. Added if new. */
static struct pdn_person *swapped_with(struct pdn_person *person, struct pdn_arena *arena,
				       struct pdn_text name)
{
	if (person->swapped == NULL)
		person->swapped = new_person(arena, name);
	if (person->swapped != NULL)
		person->swapped->swapped = person;
	return person->swapped;
}

/*
 * A new spelling joins the player who has either of its hashes, and gives that player the other. So
 * "Jan de Witt" joins "DeWitt, Jan" by its letters, and "Witt Jan de" can then join by its words.
 */
static const struct pdn_person *enrol(struct pdn_map *by_hash, struct pdn_text name)
{
	struct room room;
	const struct pdn_name_words words = parse(name, &room);
	struct pdn_person **known[PDN_NAME_HASHES];
	struct pdn_person *person = NULL;

	by_hash->value_size = sizeof(struct pdn_person *);
	for (size_t i = 0; i < PDN_NAME_HASHES; i++) {
		known[i] =
			pdn_map_get_or_add(by_hash, pdn_bytes_of(&words.hash[i], sizeof(uint64_t)));
		if (known[i] == NULL)
			return NULL;
		if (person == NULL)
			person = *known[i];
	}
	if (person == NULL)
		person = new_person(&by_hash->arena, name);
	else if (are_swapped(person->half, words.half))
		person = swapped_with(person, &by_hash->arena, name);
	if (person != NULL && person->half[1] == 0)
		memcpy(person->half, words.half, sizeof person->half);
	for (size_t i = 0; i < PDN_NAME_HASHES; i++)
		if (*known[i] == NULL)
			*known[i] = person;
	return person;
}

const struct pdn_person *pdn_roster_get_or_add(struct pdn_roster *roster, struct pdn_text spelling)
{
	take_rating(&spelling);
	spelling = pdn_text_clip(spelling, SPELLING_MAX);
	roster->by_spelling.value_size = sizeof(const struct pdn_person *);

	const struct pdn_person **const known = pdn_map_get_or_add(&roster->by_spelling, spelling);

	if (known != NULL && *known == NULL)
		*known = enrol(&roster->by_hash, spelling);
	return known != NULL ? *known : NULL;
}

void pdn_roster_free(struct pdn_roster *roster)
{
	pdn_map_free(&roster->by_spelling);
	pdn_map_free(&roster->by_hash);
}
