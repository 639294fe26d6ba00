/* The spellings take turns, the fullest first: each joins one player, or starts another. */
#include "analysis/names_join.h"

#include "analysis/names_index.h"

#include <stdlib.h>

enum { GUESSES_MAX = 16 };

/* A slip is a guess, and so is "Marion" for "M.F.", since each has what the other lacks. */
static bool is_guess(struct pdn_name_fit fit)
{
	return fit.kind == PDN_SLIPPED || (fit.says_more[0] && fit.says_more[1]);
}

struct guess {
	const struct pdn_spelling *spelling;
	bool says_more;
};

static bool are_two_players(struct guess a, struct guess b)
{
	return pdn_spellings_clash(a.spelling, b.spelling) ||
	       (a.says_more && b.says_more &&
		pdn_names_fit(&a.spelling->words, &b.spelling->words).kind == PDN_NO_FIT);
}

/* Asked before its turn ends, so that the first of two players to come does not get it. */
static bool is_between(const struct pdn_spellings *all, const struct pdn_spelling *spelling,
		       const uint32_t *found, size_t count)
{
	struct guess guesses[GUESSES_MAX];
	size_t guessed = 0;

	for (size_t i = 0; i < count; i++) {
		const struct pdn_spelling *const other = pdn_spelling_at(all, found[i]);
		const struct pdn_name_fit fit = pdn_names_fit(&spelling->words, &other->words);

		if (!is_guess(fit) || (fit.says_more[0] && !fit.says_more[1]) ||
		    pdn_spellings_clash(spelling, other))
			continue;
		if (guessed == GUESSES_MAX)
			return true;
		guesses[guessed] = (struct guess){other, fit.says_more[1]};
		for (size_t j = 0; j < guessed; j++)
			if (are_two_players(guesses[j], guesses[guessed]))
				return true;
		guessed++;
	}
	return false;
}

static bool may_join(const struct pdn_spelling *spelling, const struct pdn_spelling *name,
		     enum pdn_fit_kind closest)
{
	const struct pdn_name_fit fit = pdn_names_fit(&spelling->words, &name->words);

	if (name->vague || name->members == PDN_NAMES_CROWD)
		return false;
	/* Slips do not add up along a chain. */
	if (closest != PDN_SAME_WORDS && fit.kind == PDN_NO_FIT)
		return false;
	if (is_guess(fit) && (spelling->between || name->between))
		return false;
	for (const struct pdn_spelling *member = name; member != NULL; member = member->next)
		if (pdn_spellings_clash(spelling, member))
			return false;
	return true;
}

/* The one player so far whom it fits best, or null. */
static struct pdn_spelling *find_player(const struct pdn_spellings *all,
					struct pdn_spelling *spelling, const uint32_t *found,
					size_t count)
{
	enum pdn_fit_kind closest = PDN_NO_FIT;
	struct pdn_spelling *name = NULL;
	bool two = false;
	bool shortened = false;

	for (size_t i = 0; i < count; i++) {
		const struct pdn_spelling *const other = pdn_spelling_at(all, found[i]);

		if (other->rank > spelling->rank)
			continue;

		const struct pdn_name_fit fit = pdn_names_fit(&spelling->words, &other->words);

		if (fit.kind == PDN_NO_FIT || fit.kind > closest)
			continue;
		two = fit.kind == closest && (two || other->name != name);
		shortened = fit.kind == PDN_SHORTENED && (shortened || !is_guess(fit));
		closest = fit.kind;
		name = other->name;
	}
	spelling->vague = two && shortened;
	spelling->between |= two;
	return name != NULL && !two && may_join(spelling, name, closest) ? name : NULL;
}

static int compare_rows(const void *one, const void *other)
{
	const struct pdn_map_item *const items[] = {one, other};
	const struct pdn_spelling_row *const rows[] = {items[0]->value, items[1]->value};
	const struct pdn_spelling *const a = rows[0]->spelling;
	const struct pdn_spelling *const b = rows[1]->spelling;

	if (a->name != b->name)
		return pdn_text_compare(a->name->text, b->name->text);
	if (a == b)
		return pdn_text_compare(items[0]->key, items[1]->key);
	return (a->rank > b->rank) - (a->rank < b->rank);
}

static void take_turn(const struct pdn_spellings *all, struct pdn_names_index *index, uint32_t rank)
{
	struct pdn_spelling *const spelling = pdn_spelling_at(all, rank);
	const uint32_t *found;
	const size_t count = pdn_names_index_search(index, rank, &found);

	spelling->between = is_between(all, spelling, found, count);

	struct pdn_spelling *const name = find_player(all, spelling, found, count);

	spelling->name = name != NULL ? name : spelling;
	spelling->name->members++;
	if (name != NULL) {
		spelling->next = name->next;
		name->next = spelling;
	}
}

bool pdn_spellings_join(struct pdn_spellings *spellings)
{
	struct pdn_map *const map = &spellings->map;
	struct pdn_name_words *const words = calloc(map->count + 1, sizeof *words);

	if (words == NULL)
		return false;
	pdn_spellings_rank(spellings);
	for (size_t i = 0; i < map->count; i++)
		words[i] = pdn_spelling_at(spellings, i)->words;

	struct pdn_names_index *const index = pdn_names_index_new(words, map->count);
	const bool indexed = index != NULL;

	for (uint32_t i = 0; indexed && i < map->count; i++)
		take_turn(spellings, index, i);
	if (indexed && spellings->rows.count > 1)
		qsort(spellings->rows.items, spellings->rows.count, sizeof *map->items,
		      compare_rows);
	pdn_names_index_free(index);
	free(words);
	return indexed;
}
