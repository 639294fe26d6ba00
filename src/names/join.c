/*
 * Makes the proposal of pdn-stat --names.
 *
 * 1. spellings.c has collected the spellings, and ranks them by fullness, then by frequency.
 *
 * 2. An index is built, which finds the few spellings that one may fit without a look at the rest.
 * It lists each spelling under its two hashes, and under each whole word together with each other
 * word or initial. A search for slips tries the near words that vocabulary.c finds.
 *
 * 3. The spellings take turns by rank. Each is compared (fit.c) with the earlier ones that the
 * index finds, and with those of an earlier table, for the same words or a fuller form. Of the
 * players that the games do not rule out (evidence.c) it takes the closest, and joins that player
 * if this is sure. Otherwise it starts a new player, and is that player's name. So "G. Heron" joins
 * "Grey Heron" of the same years, but stays alone if there was a "Gus Heron" too.
 *
 * 4. The players take turns, the commonest first, and each may join a commoner one whose name is a
 * slip away. That is a step of its own so that the commoner spelling of a surname wins, even where
 * the other stands in a fuller name.
 *
 * 5. The rows are sorted by name.
 *
 * Ranks and not arrival decide, so the order of the games has no effect.
 */
#include "names/spellings.h"

#include "base/hash.h"
#include "names/vocabulary.h"

enum {
	MATCHES_MAX = 200, /* a search that would find more tells nothing, and is given up */
	FOUND_MAX = (PDN_NAME_WORDS_MAX * PDN_NAME_WORDS_MAX + PDN_NAME_HASHES) * MATCHES_MAX,
};

/*
 * What a key of the index joins to a whole word. For its "Heron", "Grey Heron" is listed with
 * ANYTHING, with the WORD "grey" and with a WORD_STARTING "g"; "G. Heron" with the INITIAL "g".
 */
enum beside { ANYTHING, WORD, WORD_STARTING, INITIAL };

struct link {
	uint32_t check; /* the high half of the key */
	uint32_t value;
	uint32_t next; /* counted from one, as the heads are */
};

/*
 * Lists of numbers under hashes. All are added, then chained, then searched. A name has many
 * keys, so a pdn_map would take too much memory; a link takes twelve bytes.
 */
struct lists {
	PDN_VECTOR(struct link) links;
	uint32_t *heads;
	size_t mask;
};

struct index {
	struct pdn_vocabulary vocabulary;
	struct lists lists; /* of the ranks of spellings */
	uint32_t *seen;	    /* for each name, the number of the last search that found it */
	uint32_t searches;
	uint32_t found[FOUND_MAX]; /* by the latest search */
	size_t count;
};

/* The numbers that one search has met. */
struct matches {
	uint32_t values[MATCHES_MAX];
	size_t count;
	bool too_many;
};

static void add(struct lists *lists, uint64_t key, size_t value)
{
	const struct link link = {(uint32_t)(key >> 32), (uint32_t)value, (uint32_t)key};

	PDN_PUSH(&lists->links, link);
}

/* Until now, each link's next has held the low half of its key. */
static bool chain(struct lists *lists)
{
	struct link *const links = lists->links.at;
	const size_t count = lists->links.count;

	while (lists->mask < count)
		lists->mask = 2 * lists->mask + 1;
	if (lists->links.failed || count >= UINT32_MAX)
		return false;
	lists->heads = calloc(lists->mask + 1, sizeof *lists->heads);
	for (size_t i = count; lists->heads != NULL && i > 0; i--) {
		uint32_t *const head = &lists->heads[links[i - 1].next & lists->mask];

		links[i - 1].next = *head;
		*head = (uint32_t)i;
	}
	return lists->heads != NULL;
}

static void gather(const struct lists *lists, uint64_t key, struct matches *matches)
{
	const struct link *const links = lists->links.at;

	for (uint32_t at = lists->heads[key & lists->mask]; at != 0 && !matches->too_many;
	     at = links[at - 1].next) {
		if (links[at - 1].check != key >> 32)
			continue;
		matches->too_many = matches->count == MATCHES_MAX;
		if (!matches->too_many)
			matches->values[matches->count++] = links[at - 1].value;
	}
}

static void free_lists(struct lists *lists)
{
	PDN_VECTOR_FREE(&lists->links);
	free(lists->heads);
}

static uint64_t key_of(const struct pdn_name_words *name, uint64_t word, enum beside beside,
		       uint64_t other)
{
	return pdn_hash(pdn_hash(pdn_hash(name->labels, word), beside), other);
}

static void add_name(struct index *index, const struct pdn_name_words *name, size_t number)
{
	for (unsigned i = 0; i < PDN_NAME_HASHES; i++)
		add(&index->lists, name->hash[i], number);
	for (unsigned i = 0; i < name->count && !name->is_team; i++) {
		const struct pdn_name_word *const word = &name->word[i];

		if (word->kind != PDN_WHOLE_WORD)
			continue;
		pdn_vocabulary_add(&index->vocabulary, word);
		if (word->may_be_surname)
			add(&index->lists, key_of(name, word->hash, ANYTHING, 0), number);
		for (unsigned j = 0; j < name->count; j++) {
			const struct pdn_name_word *const other = &name->word[j];
			const enum beside start =
				other->kind == PDN_INITIAL ? INITIAL : WORD_STARTING;

			if (j == i || !pdn_word_is_name(other))
				continue;
			add(&index->lists, key_of(name, word->hash, start, other->letters[0]),
			    number);
			if (other->kind == PDN_WHOLE_WORD)
				add(&index->lists, key_of(name, word->hash, WORD, other->hash),
				    number);
		}
	}
}

/* The index must be zeroed. False without memory. */
static bool build_index(struct index *index, const struct pdn_spellings *all)
{
	index->seen = calloc(all->map.count + 1, sizeof *index->seen);
	for (size_t i = 0; i < all->map.count; i++)
		add_name(index, &pdn_spelling_at(all, i)->words, i);
	pdn_vocabulary_finish(&index->vocabulary);
	return index->seen != NULL && !index->vocabulary.words.arena.failed && chain(&index->lists);
}

static void keep(struct index *index, const struct matches *matches)
{
	for (size_t i = 0; i < matches->count && !matches->too_many; i++) {
		if (index->seen[matches->values[i]] != index->searches)
			index->found[index->count++] = matches->values[i];
		index->seen[matches->values[i]] = index->searches;
	}
}

/* Gathers the names that have a word with this hash, and the other word, if any, in some form. */
static void gather_beside(const struct index *index, const struct pdn_name_words *name,
			  uint64_t hash, const struct pdn_name_word *other, struct matches *matches)
{
	const struct lists *const lists = &index->lists;

	if (other == NULL) {
		gather(lists, key_of(name, hash, ANYTHING, 0), matches);
		return;
	}
	gather(lists, key_of(name, hash, INITIAL, other->letters[0]), matches);
	if (other->kind == PDN_INITIAL)
		gather(lists, key_of(name, hash, WORD_STARTING, other->letters[0]), matches);
	else
		gather(lists, key_of(name, hash, WORD, other->hash), matches);
}

/*
 * Gathers those with a slip in the first word. The more names there are, the more given names are a
 * slip apart. So it is quicker to look at all who share the surname, as long as those are few.
 */
static void gather_slipped(const struct index *index, const struct pdn_name_words *name,
			   const struct pdn_name_word *word, const struct pdn_name_word *other,
			   struct matches *matches)
{
	uint64_t near[PDN_NEAR_WORDS_MAX];

	if (!word->may_be_surname && other != NULL && other->may_be_surname) {
		gather_beside(index, name, other->hash, NULL, matches);
		if (matches->count <= PDN_NEAR_WORDS_MAX)
			return;
		*matches = (struct matches){.count = 0};
	}
	for (size_t i = pdn_near_words(&index->vocabulary, word, near); i-- > 0;)
		gather_beside(index, name, near[i], other, matches);
}

/* Finds the names that have both words, in some form. */
static void search_pair(struct index *index, const struct pdn_name_words *name,
			const struct pdn_name_word *word, const struct pdn_name_word *other,
			bool with_slip)
{
	struct matches matches = {.count = 0};

	if (with_slip)
		gather_slipped(index, name, word, other, &matches);
	else
		gather_beside(index, name, word->hash, other, &matches);
	keep(index, &matches);
}

/*
 * Leaves the ranks of other spellings in index->found. Unless there are too many, they include all
 * that fit this spelling, with a slip or without, and say no less.
 */
static void search(struct index *index, const struct pdn_spelling *spelling, bool with_slip)
{
	const struct pdn_name_words *const words = &spelling->words;

	index->count = 0;
	index->seen[spelling->rank] = ++index->searches;
	for (unsigned i = 0; i < PDN_NAME_HASHES && !with_slip; i++) {
		struct matches matches = {.count = 0};

		gather(&index->lists, words->hash[i], &matches);
		keep(index, &matches);
	}
	for (unsigned i = 0; i < words->count && !words->is_team; i++) {
		if (words->word[i].kind != PDN_WHOLE_WORD)
			continue;
		if (words->whole + words->initials == 1)
			search_pair(index, words, &words->word[i], NULL, with_slip);
		for (unsigned j = 0; j < words->count; j++)
			if (j != i && pdn_word_is_name(&words->word[j]))
				search_pair(index, words, &words->word[i], &words->word[j],
					    with_slip);
	}
}

/* The player that a spelling fits best so far. */
struct choice {
	struct pdn_spelling *name; /* or null */
	struct pdn_verdict verdict;
};

static bool is_commoner(const struct pdn_spelling *a, const struct pdn_spelling *b)
{
	return a->player.games != b->player.games ? a->player.games > b->player.games
						  : a->rank < b->rank;
}

/* Of several players that are equally close, the one with most evidence and games is kept. */
static void consider(struct choice *choice, const struct pdn_spelling *spelling,
		     struct pdn_spelling *name, struct pdn_name_fit fit)
{
	const bool is_level = choice->name != NULL && fit.kind == choice->verdict.kind;

	if (name == spelling || (choice->name != NULL && fit.kind > choice->verdict.kind) ||
	    name->members >= MATCHES_MAX)
		return;

	struct pdn_verdict verdict = pdn_weigh_spelling(spelling, name, fit);

	if (verdict.belief == PDN_STRANGERS)
		return;
	verdict.has_rivals = choice->verdict.has_rivals =
		is_level && (choice->verdict.has_rivals || name != choice->name);
	if (!is_level || (name == choice->name ? verdict.belief > choice->verdict.belief
			  : verdict.evidence != choice->verdict.evidence
				  ? verdict.evidence > choice->verdict.evidence
				  : is_commoner(name, choice->name)))
		*choice = (struct choice){name, verdict};
}

/* Gives the name all the spellings of another player. */
static void join(struct pdn_spelling *name, struct pdn_spelling *other)
{
	struct pdn_spelling *last = other;

	for (struct pdn_spelling *each = other; each != NULL; each = each->next) {
		each->name = name;
		last = each;
	}
	last->next = name->next;
	name->next = other;
	name->members += other->members;
	pdn_career_add(&name->player, &other->player);
}

/* Joins the player that was chosen if that is sure, and otherwise notes it as likely. */
static void decide(struct pdn_spelling *spelling, struct choice choice)
{
	const bool is_sure = choice.verdict.belief == PDN_SURE && !choice.verdict.has_rivals &&
			     !choice.name->vague;

	if (!is_sure && spelling->maybe != NULL)
		return;
	for (struct pdn_spelling *each = spelling; each != NULL && (is_sure || each == spelling);
	     each = each->next)
		each->verdict = choice.verdict;
	spelling->maybe = is_sure ? NULL : choice.name;
	if (is_sure)
		join(choice.name, spelling);
}

static void seek_fuller_form(const struct pdn_spellings *all, struct index *index,
			     struct pdn_spelling *spelling)
{
	struct choice choice = {0};

	search(index, spelling, false);
	for (size_t i = 0; i < index->count; i++) {
		const struct pdn_spelling *const other = pdn_spelling_at(all, index->found[i]);
		const struct pdn_name_fit fit =
			other->rank < spelling->rank || other->is_final
				? pdn_names_fit(&spelling->words, &other->words)
				: (struct pdn_name_fit){.kind = PDN_NO_FIT};

		if (fit.kind < PDN_SLIPPED)
			consider(&choice, spelling, other->name, fit);
	}
	if (choice.name == NULL)
		return;
	decide(spelling, choice);
	spelling->vague |= choice.verdict.has_rivals && choice.verdict.kind == PDN_SHORTENED &&
			   !choice.verdict.says_more;
}

/* Slips do not add up: "Harron" does not reach "Heron" by way of "Herron". */
static void seek_right_spelling(const struct pdn_spellings *all, struct index *index,
				struct pdn_spelling *spelling)
{
	struct choice choice = {0};

	search(index, spelling, true);
	for (size_t i = 0; i < index->count; i++) {
		const struct pdn_spelling *const other = pdn_spelling_at(all, index->found[i]);
		const struct pdn_name_fit fit = pdn_names_fit(&spelling->words, &other->words);

		if (fit.kind == PDN_SLIPPED &&
		    (other->is_final ||
		     (is_commoner(other->name, spelling) &&
		      pdn_names_fit(&spelling->words, &other->name->words).kind == PDN_SLIPPED)))
			consider(&choice, spelling, other->name, fit);
	}
	if (choice.name == NULL)
		return;
	/* A player with the same surname is likelier. */
	if (spelling->maybe != NULL)
		choice.verdict.belief = PDN_LIKELY;
	decide(spelling, choice);
}

/* Finds "Grey Heron" for "Grey Heron - round 2" and "Grey Heron (NED)". That is never sure. */
static void seek_name_before_remark(const struct pdn_spellings *all, const struct index *index,
				    struct pdn_spelling *spelling)
{
	const struct pdn_text text = spelling->text;
	const char *const dash = memmem(text.at, text.length, " - ", 3);
	const char *const end = dash != NULL ? dash : memmem(text.at, text.length, " (", 2);

	if (end == NULL)
		return;

	const struct pdn_name_words start = pdn_name_hashes_of(pdn_text_span(text.at, end));
	struct matches matches = {.count = 0};

	gather(&index->lists, start.hash[PDN_BY_LETTERS], &matches);
	for (size_t i = 0; i < matches.count && spelling->maybe == NULL; i++) {
		const struct pdn_spelling *const other = pdn_spelling_at(all, matches.values[i]);

		if (other->name == spelling || !pdn_words_same(&start, &other->words))
			continue;

		const struct pdn_verdict verdict = pdn_weigh_spelling(
			spelling, other->name,
			(struct pdn_name_fit){.kind = PDN_NO_FIT, .says_more[0] = true});

		if (verdict.belief != PDN_STRANGERS)
			decide(spelling, (struct choice){other->name, verdict});
	}
}

/* Each spelling starts as a player, or as a part of the one that an earlier table gives it. */
static void start_players(const struct pdn_spellings *all)
{
	for (size_t i = 0; i < all->map.count; i++) {
		struct pdn_spelling *const spelling = pdn_spelling_at(all, i);

		spelling->player = spelling->own;
		spelling->members = 1;
		if (spelling->name == NULL || spelling->vague)
			spelling->name = spelling;
	}
	/* A table may respell a name that another row gives. Nothing is joined across that. */
	for (size_t i = 0; i < all->map.count; i++) {
		struct pdn_spelling *const spelling = pdn_spelling_at(all, i);

		if (spelling->name->name != spelling->name)
			spelling->name = spelling;
	}
	for (size_t i = 0; i < all->map.count; i++) {
		struct pdn_spelling *const spelling = pdn_spelling_at(all, i);

		if (spelling->name != spelling)
			join(spelling->name, spelling);
	}
}

static int commonest_first(const void *a, const void *b)
{
	return is_commoner(*(struct pdn_spelling *const *)a, *(struct pdn_spelling *const *)b) ? -1
											       : 1;
}

static bool join_players(const struct pdn_spellings *all, struct index *index)
{
	PDN_VECTOR(struct pdn_spelling *) players = {0};

	start_players(all);
	for (size_t i = 0; i < all->map.count; i++) {
		struct pdn_spelling *const spelling = pdn_spelling_at(all, i);

		if (!spelling->is_final)
			seek_fuller_form(all, index, spelling);
		if (!spelling->is_final && spelling->name == spelling)
			PDN_PUSH(&players, spelling);
	}
	if (players.count > 1)
		qsort((void *)players.at, players.count, sizeof(void *), commonest_first);
	for (size_t i = 0; i < players.count; i++)
		seek_right_spelling(all, index, players.at[i]);
	for (size_t i = 0; i < players.count; i++)
		if (players.at[i]->name == players.at[i])
			seek_name_before_remark(all, index, players.at[i]);
	free((void *)players.at);
	return !players.failed;
}

/* New rows come first, by name. Final ones keep their order. */
static int compare_rows(const void *one, const void *other)
{
	const struct pdn_map_item *const items[] = {one, other};
	const struct pdn_spelling_row *const rows[] = {items[0]->value, items[1]->value};
	const size_t lines[] = {rows[0]->final != NULL ? rows[0]->final->line : 0,
				rows[1]->final != NULL ? rows[1]->final->line : 0};
	const struct pdn_spelling *const a = rows[0]->spelling;
	const struct pdn_spelling *const b = rows[1]->spelling;

	if (lines[0] != lines[1])
		return lines[0] < lines[1] ? -1 : 1;
	if (a->name != b->name)
		return pdn_text_compare(a->name->text, b->name->text);
	if (a == b)
		return pdn_text_compare(items[0]->key, items[1]->key);
	if (a == a->name || b == b->name)
		return a == a->name ? -1 : 1;
	return (a->rank > b->rank) - (a->rank < b->rank);
}

bool pdn_spellings_join(struct pdn_spellings *spellings)
{
	struct pdn_map *const rows = &spellings->rows;
	struct index *const index = calloc(1, sizeof *index);

	if (index == NULL)
		return false;
	pdn_spellings_rank(spellings);

	const bool joined = build_index(index, spellings) && join_players(spellings, index);

	if (joined && rows->count > 1)
		qsort(rows->items, rows->count, sizeof *rows->items, compare_rows);
	pdn_vocabulary_free(&index->vocabulary);
	free_lists(&index->lists);
	free(index->seen);
	free(index);
	return joined;
}
