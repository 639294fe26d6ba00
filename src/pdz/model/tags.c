/*
 * Codes a tag's value by offering likely ones before spelling it: for example the value in the
 * previous game, or that value with its last number raised by one, as a round often is. Section 6
 * of formats/pdz.txt defines this.
 */
#include "pdz/model/tags.h"

/* Where a value came from. The values are part of the format. */
enum source {
	SAME,
	SUCCESSOR,
	OTHER_SIDE,
	ASSOCIATED,
	RECENT = ASSOCIATED + PDZ_RECENT_SIZE,
	SPELLED = RECENT + PDZ_RECENT_SIZE,
};

enum { NEITHER_SIDE = 2, SUCCESSOR_MAX = 128 };

/* What the name of a tag says. WhiteElo and BlackElo are the two sides of one group. */
struct name {
	struct pdn_text text;
	uint32_t own;
	uint32_t group;
	unsigned side;
	bool player;
};

/* The search for one value. */
struct search {
	struct pdz_tag_model *tags;
	struct pdz_lexicon *lexicon;
	struct name name;
	struct pdn_text wanted;
	uint32_t hash[SPELLED];
	struct pdz_word word[SPELLED];
	char successor[SUCCESSOR_MAX + 1];
};

static struct name read_name(struct pdn_text opener)
{
	struct name name = {.text = {opener.at + (opener.length > 0), 0}, .side = NEITHER_SIDE};

	while (name.text.length + 1 < opener.length &&
	       !pdn_is_among(name.text.at[name.text.length], " \""))
		name.text.length++;
	name.own = name.group = pdz_word_hash(name.text);
	if (pdn_text_starts(name.text, "White") || pdn_text_starts(name.text, "Black")) {
		const struct pdn_text rest = pdn_text_after(name.text, strlen("White"));

		name.side = name.text.at[0] == 'B';
		name.group = pdz_hash(pdz_word_hash(rest), 0);
		name.player = rest.length == 0;
	}
	return name;
}

static bool is_named(const struct name *name, const char *text)
{
	return name->own == pdz_word_hash(pdn_text_of(text));
}

/* Spells text with its last number one higher, and returns the length: zero if there is none. */
static size_t spell_successor(char *out, struct pdn_text text)
{
	size_t at = text.length;

	while (at > 0 && !pdn_is_digit(text.at[at - 1]))
		at--;
	if (at == 0 || text.length > SUCCESSOR_MAX)
		return 0;
	memcpy(out, text.at, text.length);
	for (; at > 0 && out[at - 1] == '9'; at--)
		out[at - 1] = '0';
	if (at > 0 && pdn_is_digit(out[at - 1])) {
		out[at - 1]++;
		return text.length;
	}
	memmove(out + at + 1, out + at, text.length - at);
	out[at] = '1';
	return text.length + 1;
}

static uint32_t side_key(const struct name *name, unsigned side)
{
	return pdz_hash2(name->group, PDZ_ASK_VALUE, side);
}

/* A player's rating goes with the player, and any other value with the one before it. */
static uint32_t association_key(const struct pdz_tag_model *tags, const struct name *name)
{
	const bool personal = name->side != NEITHER_SIDE && !name->player;

	return pdz_hash(name->group, personal ? tags->player[name->side] : tags->value.hash);
}

static bool offer(struct search *search, unsigned source, uint32_t hash, bool wanted)
{
	const struct pdz_tag_model *const tags = search->tags;
	uint32_t backers = 0;

	for (unsigned i = 0; i < SPELLED; i++)
		backers |= (uint32_t)(search->hash[i] == hash) << i;
	if (hash == 0 || (backers & ((1U << source) - 1)) != 0)
		return false;

	const uint32_t own = pdz_hash(search->name.own, source);
	const struct pdz_question question = {
		PDZ_ASK_VALUE,
		source,
		7,
		{pdz_hash(source, hash == tags->value.hash),
		 pdz_hash2(own, backers, tags->sources & 0xF),
		 pdz_hash2(own, tags->sources & 0xFFF, hash == tags->value.hash),
		 pdz_hash2(own, tags->pairing & 0xFFFF, tags->sources & 0xF),
		 pdz_hash2(own, tags->event.hash, tags->pairing & 0xFF), pdz_hash(own, hash),
		 pdz_hash2(own, tags->pairing, tags->sources & 0xF)}};

	return pdz_ask_bit(search->lexicon->mixer, &question, wanted);
}

static void gather(struct search *search)
{
	struct pdz_lexicon *const lexicon = search->lexicon;
	const struct name *const name = &search->name;

	memcpy(&search->word[RECENT], pdz_recent_find(lexicon, side_key(name, name->side))->word,
	       PDZ_RECENT_SIZE * sizeof *search->word);
	memcpy(&search->word[ASSOCIATED],
	       pdz_recent_find(lexicon, association_key(search->tags, name))->word,
	       PDZ_RECENT_SIZE * sizeof *search->word);
	search->word[SAME] = search->word[RECENT];
	if (name->side != NEITHER_SIDE)
		search->word[OTHER_SIDE] =
			name->player && search->tags->group == name->group
				? search->tags->displaced
				: pdz_recent_find(lexicon, side_key(name, !name->side))->word[0];
	for (unsigned i = 0; i < SPELLED; i++)
		search->hash[i] = search->word[i].hash;
}

static unsigned find_value(struct search *search, struct pdz_word *value)
{
	struct pdz_lexicon *const lexicon = search->lexicon;
	const struct pdn_text successor = {
		search->successor,
		spell_successor(search->successor, pdz_word_text(lexicon, search->word[SAME]))};
	const struct pdz_hints hints = {search->name.group, search->tags->event.hash,
					search->word[SAME]};

	if (successor.length > 0)
		search->hash[SUCCESSOR] = pdz_word_hash(successor);
	for (unsigned source = 0; source < SPELLED; source++) {
		const struct pdn_text text = source == SUCCESSOR
						     ? successor
						     : pdz_word_text(lexicon, search->word[source]);

		if (offer(search, source, search->hash[source],
			  pdn_text_equal(text, search->wanted))) {
			*value = source == SUCCESSOR ? pdz_word_enter(lexicon, successor)
						     : search->word[source];
			return source;
		}
	}
	*value = pdz_spell_word(lexicon, PDZ_ASK_VALUE, &hints, search->wanted);
	return SPELLED;
}

static void remember(struct search *search, struct pdz_word value, unsigned source)
{
	struct pdz_tag_model *const tags = search->tags;
	struct pdz_lexicon *const lexicon = search->lexicon;
	const struct name *const name = &search->name;

	pdz_recent_put(pdz_recent_find(lexicon, side_key(name, name->side)), value);
	pdz_recent_put(pdz_recent_find(lexicon, association_key(tags, name)), value);
	if (name->player && tags->group == name->group)
		pdz_recent_put(pdz_recent_find(lexicon, pdz_hash(name->group, value.hash)),
			       tags->value);
	if (name->player) {
		tags->player[name->side] = value.hash;
		tags->pairing = tags->pairing << 4 | source;
	} else if (is_named(name, "Event")) {
		tags->event = value;
	} else if (is_named(name, "Result")) {
		tags->result = value;
	} else if (is_named(name, "FEN")) {
		tags->fen = value;
	}
	tags->value = value;
	tags->displaced = search->word[SAME];
	tags->group = name->group;
	tags->sources = tags->sources << 4 | source;
}

void pdz_code_tag(struct pdz_tag_model *tags, struct pdz_lexicon *lexicon, struct pdn_text opener,
		  struct pdn_text value)
{
	const uint32_t before = tags->opener.hash;
	const struct pdz_question question = {PDZ_ASK_OPENER,
					      0,
					      3,
					      {before, pdz_hash(before, tags->sources & 0xFFFF),
					       pdz_hash(before, tags->event.hash)}};
	struct search search = {.tags = tags, .lexicon = lexicon, .wanted = value};
	struct pdz_word word;

	tags->opener = pdz_code_word(lexicon, before, &question, opener);
	search.name = read_name(pdz_word_text(lexicon, tags->opener));
	gather(&search);

	const unsigned source = find_value(&search, &word);

	remember(&search, word, source);
}
