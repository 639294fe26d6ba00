/*
 * Compares two names by pairing their words. Equal words pair in any order. What is left must pair
 * in order as initials and given names, or be on one side only: "G. Heron" and "Heron" fit "Grey
 * Heron", and "Blue Heron" does not. If that fails, one pair of words may be a slip, that is, a
 * misspelling. This is stricter than pdn_words_alike, since no equal moves bear a match out.
 */
#include "names/spellings.h"

enum { SHORTEST_SLIPPED_SURNAME = 4 };

struct pairing {
	const struct pdn_name_words *name[2];
	bool used[2][PDN_NAME_WORDS_MAX];
	unsigned whole_pairs;
	bool surname_paired;
	bool slipped;
	struct pdn_name_fit fit;
};

/*
 * Whether one word may be a misspelling of the other. Alone is true if no other whole words have
 * paired. Only a word that may be a surname can have two wrong letters.
 */
static bool is_slip(const struct pdn_name_word *a, const struct pdn_name_word *b, bool alone)
{
	const unsigned letters = pdn_word_slip(a, b);

	if (letters == 2)
		return a->may_be_surname && b->may_be_surname;
	/* "Ann Parker" fits "Ann Barker", but "A. Parker" does not fit "A. Barker". */
	if (a->letters[0] != b->letters[0] && a->length < PDN_LONG_SURNAME &&
	    b->length < PDN_LONG_SURNAME)
		return letters == 1 && !alone && a->length > SHORTEST_SLIPPED_SURNAME &&
		       b->length > SHORTEST_SLIPPED_SURNAME;
	/* "Jan Heron" fits "Jon Heron", but "Lee, Ann" does not fit "Lea, Ann". */
	if (a->length < SHORTEST_SLIPPED_SURNAME && b->length < SHORTEST_SLIPPED_SURNAME)
		return letters == 1 && !alone && !a->before_comma && !b->before_comma;
	return letters == 1;
}

/* A comma or capitals mark the surname. Otherwise it is taken to be the last whole word. */
static bool is_surname(const struct pdn_name_words *name, const struct pdn_name_word *word)
{
	const struct pdn_name_word *last = NULL;

	if (word->before_comma || word->in_capitals)
		return true;
	for (const struct pdn_name_word *each = name->word; each < name->word + name->count;
	     each++) {
		if (each->kind != PDN_WHOLE_WORD)
			continue;
		if (each->before_comma || each->in_capitals)
			return false;
		last = each;
	}
	return word == last;
}

static void note_pair(struct pairing *pairing, const struct pdn_name_word *a,
		      const struct pdn_name_word *b)
{
	struct pdn_name_fit *const fit = &pairing->fit;
	const bool surnames[] = {is_surname(pairing->name[0], a), is_surname(pairing->name[1], b)};

	pairing->whole_pairs++;
	pairing->surname_paired |= a->may_be_surname && b->may_be_surname;
	fit->surname_is_shared |= surnames[0] && surnames[1];
	fit->given_name_paired |= !surnames[0] && !surnames[1] && !pairing->slipped;
	if (!pairing->slipped)
		return;
	fit->slip_in_given_name = !surnames[0] || !surnames[1];
	fit->keeps_first_letter = a->letters[0] == b->letters[0];
	fit->shorter_slipped = a->length < b->length ? a->length : b->length;
	fit->longer_slipped = a->length < b->length ? b->length : a->length;
}

/* Pairs words in any order: all that are equal, or else one that has a slip. */
static void pair_words(struct pairing *pairing, bool slips)
{
	for (unsigned i = 0; i < pairing->name[0]->count; i++) {
		for (unsigned j = 0; j < pairing->name[1]->count && !pairing->slipped; j++) {
			const struct pdn_name_word *const a = &pairing->name[0]->word[i];
			const struct pdn_name_word *const b = &pairing->name[1]->word[j];

			if (pairing->used[0][i] || pairing->used[1][j] || a->kind == PDN_INITIAL ||
			    a->kind != b->kind)
				continue;
			if (slips ? !is_slip(a, b, pairing->whole_pairs == 0) : a->hash != b->hash)
				continue;
			pairing->used[0][i] = pairing->used[1][j] = true;
			pairing->slipped = slips;
			if (a->kind == PDN_WHOLE_WORD)
				note_pair(pairing, a, b);
		}
	}
}

/* Lists and counts the unpaired given names and initials. An unpaired surname sets more_surname. */
static unsigned list_rest(const struct pairing *pairing, unsigned side,
			  const struct pdn_name_word **rest, bool *more_surname)
{
	unsigned count = 0;

	for (unsigned i = 0; i < pairing->name[side]->count; i++) {
		const struct pdn_name_word *const word = &pairing->name[side]->word[i];

		if (pairing->used[side][i] || !pdn_word_is_name(word))
			continue;
		if (word->before_comma && word->kind == PDN_WHOLE_WORD)
			*more_surname = true;
		else
			rest[count++] = word;
	}
	return count;
}

/* Initials keep their order: "J. Heron" fits "J.W. Heron", but "W. Heron" does not. */
static bool pair_initials(struct pairing *pairing)
{
	const struct pdn_name_word *rest[2][PDN_NAME_WORDS_MAX];
	bool *const more = pairing->fit.says_more;
	const unsigned counts[] = {list_rest(pairing, 0, rest[0], &more[0]),
				   list_rest(pairing, 1, rest[1], &more[1])};

	more[0] |= counts[0] > counts[1];
	more[1] |= counts[1] > counts[0];
	if (more[0] && more[1])
		return false;
	for (unsigned i = 0; i < counts[0] && i < counts[1]; i++) {
		const struct pdn_name_word *const a = rest[0][i];
		const struct pdn_name_word *const b = rest[1][i];

		if (a->letters[0] != b->letters[0] ||
		    (a->kind != PDN_INITIAL && b->kind != PDN_INITIAL))
			return false;
		more[0] |= a->kind != PDN_INITIAL;
		more[1] |= b->kind != PDN_INITIAL;
	}
	return true;
}

static bool pair_all(struct pairing *pairing)
{
	if (!pair_initials(pairing))
		return false;

	const bool same = !pairing->fit.says_more[0] && !pairing->fit.says_more[1];

	pairing->fit.kind = pairing->slipped ? PDN_SLIPPED : same ? PDN_SAME_WORDS : PDN_SHORTENED;
	/* "Grey" does not fit "Heron, Grey", but "Grey, Heron" with its stray comma does. */
	return pairing->surname_paired || (same && pairing->whole_pairs > 1);
}

/* Whether a name is too short to have a slip: "Wran" fits "Wren", but not "Ann Wren". */
static bool is_too_short(const struct pdn_name_words *name, const struct pdn_name_words *other)
{
	unsigned length = 0;

	if (name->whole + name->initials > 1)
		return false;
	for (unsigned i = 0; i < name->count; i++)
		if (pdn_word_is_name(&name->word[i]))
			length = name->word[i].length;
	return length <= SHORTEST_SLIPPED_SURNAME && other->whole + other->initials > 1;
}

struct pdn_name_fit pdn_names_fit(const struct pdn_name_words *a, const struct pdn_name_words *b)
{
	struct pairing exact = {.name = {a, b}};

	if (pdn_words_same(a, b))
		return (struct pdn_name_fit){.kind = PDN_SAME_WORDS};
	if (a->labels != b->labels || a->is_team || b->is_team)
		return (struct pdn_name_fit){.kind = PDN_NO_FIT};
	pair_words(&exact, false);

	struct pairing loose = exact;

	if (pair_all(&exact))
		return exact.fit;
	if (!is_too_short(a, b) && !is_too_short(b, a))
		pair_words(&loose, true);
	return loose.slipped && pair_all(&loose) ? loose.fit
						 : (struct pdn_name_fit){.kind = PDN_NO_FIT};
}
