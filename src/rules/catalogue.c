/*
 * Most runs need one variant, and parsing all of them would take longer than checking a short file.
 * So a built-in rule file is parsed when its variant is first asked for, and is found until then by
 * the names and numbers that the build has copied out of it.
 *
 * All memory is allocated when the catalogue is made. The parser allocates none, and the tests
 * parse every built-in file, so asking for a variant cannot fail. Each variant has a lock of its
 * own, because parsing one asks for the variant that it is like.
 */
#include "rules/catalogue.h"

#include "rules/rulefile/read.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct pdn_catalogue_entry {
	atomic_bool parsed;
	pthread_mutex_t parsing;
};

static bool add_name(struct pdn_catalogue *catalogue, struct pdn_text name, bool replaces)
{
	struct pdn_folded_name folded;
	const size_t known = catalogue->names.count;
	size_t *const index = pdn_map_get_or_add(&catalogue->names, pdn_fold_name(&folded, name));

	if (index != NULL && (replaces || catalogue->names.count > known))
		*index = catalogue->count - 1;
	return index != NULL;
}

/* Gives names to the variant that was counted last. */
static bool add_names(struct pdn_catalogue *catalogue, const char *name, const char *title,
		      const char *aliases)
{
	for (struct pdn_text rest = pdn_text_of(aliases); rest.length > 0;)
		if (!add_name(catalogue, pdn_text_cut(&rest, ','), false))
			return false;
	return add_name(catalogue, pdn_text_of(name), true) &&
	       add_name(catalogue, pdn_text_of(title), false);
}

static void add_detectable(struct pdn_catalogue *catalogue, size_t index)
{
	const unsigned rank = pdn_builtin_rules[index].detect_rank;
	size_t at = catalogue->detectable_count++;

	for (; at > 0 && pdn_builtin_rules[catalogue->detectable[at - 1]].detect_rank > rank; at--)
		catalogue->detectable[at] = catalogue->detectable[at - 1];
	catalogue->detectable[at] = index;
}

static bool fill(struct pdn_catalogue *catalogue, size_t room)
{
	catalogue->names.value_size = sizeof(size_t);
	catalogue->storage = malloc((pdn_builtin_count + room) * sizeof *catalogue->storage);
	catalogue->entry = calloc(pdn_builtin_count, sizeof *catalogue->entry);
	catalogue->detectable = calloc(pdn_builtin_count, sizeof *catalogue->detectable);
	if (catalogue->storage == NULL || catalogue->entry == NULL || catalogue->detectable == NULL)
		return false;
	for (size_t i = 0; i < pdn_builtin_count; i++) {
		const struct pdn_builtin_rules *const rules = &pdn_builtin_rules[i];

		if (pthread_mutex_init(&catalogue->entry[i].parsing, NULL) != 0)
			return false;
		catalogue->count++;
		if (!add_names(catalogue, rules->name, rules->title, rules->aliases))
			return false;
		if (rules->detect_rank != 0)
			add_detectable(catalogue, i);
	}
	return true;
}

struct pdn_catalogue *pdn_catalogue_with_room(size_t room, struct pdn_error *error)
{
	struct pdn_catalogue *const catalogue = calloc(1, sizeof *catalogue);

	if (catalogue != NULL && fill(catalogue, room))
		return catalogue;
	pdn_fail_as(error, PDN_NO_MEMORY, "out of memory");
	pdn_catalogue_free(catalogue);
	return NULL;
}

bool pdn_catalogue_add_own(struct pdn_catalogue *catalogue)
{
	const struct pdn_variant *const variant = &catalogue->storage[catalogue->count++];

	return add_names(catalogue, variant->name, variant->title, variant->aliases);
}

void pdn_catalogue_free(struct pdn_catalogue *catalogue)
{
	if (catalogue == NULL)
		return;
	for (size_t i = 0; i < catalogue->count && i < pdn_builtin_count; i++)
		pthread_mutex_destroy(&catalogue->entry[i].parsing);
	pdn_map_free(&catalogue->names);
	free(catalogue->detectable);
	free(catalogue->entry);
	free(catalogue->storage);
	free(catalogue);
}

static void parse(const struct pdn_catalogue *catalogue, size_t index)
{
	struct pdn_catalogue_entry *const entry = &catalogue->entry[index];
	struct pdn_error error = {0};

	pthread_mutex_lock(&entry->parsing);
	if (!atomic_load(&entry->parsed))
		pdn_rules_read(&catalogue->storage[index],
			       pdn_text_of(pdn_builtin_rules[index].text), catalogue, &error);
	atomic_store(&entry->parsed, true);
	pthread_mutex_unlock(&entry->parsing);
}

const struct pdn_variant *pdn_catalogue_at(const struct pdn_catalogue *catalogue, size_t index)
{
	if (index < pdn_builtin_count && !atomic_load(&catalogue->entry[index].parsed))
		parse(catalogue, index);
	return &catalogue->storage[index];
}

const struct pdn_variant *pdn_catalogue_find(const struct pdn_catalogue *catalogue,
					     struct pdn_text name)
{
	struct pdn_folded_name folded;
	const size_t *const index = pdn_map_find(&catalogue->names, pdn_fold_name(&folded, name));

	return index != NULL ? pdn_catalogue_at(catalogue, *index) : NULL;
}

const struct pdn_variant *pdn_catalogue_find_type(const struct pdn_catalogue *catalogue,
						  uint64_t game_type)
{
	for (size_t i = 0; i < pdn_builtin_count; i++)
		for (size_t j = 0; j < PDN_GAME_TYPES_MAX && pdn_builtin_rules[i].game_type[j] != 0;
		     j++)
			if (pdn_builtin_rules[i].game_type[j] == game_type)
				return pdn_catalogue_at(catalogue, i);
	for (size_t i = pdn_builtin_count; i < catalogue->count; i++)
		for (size_t j = 0; j < catalogue->storage[i].game_type_count; j++)
			if (catalogue->storage[i].game_type[j] == game_type)
				return &catalogue->storage[i];
	return NULL;
}

static bool is_near(struct pdn_text name, struct pdn_text known)
{
	for (size_t at = 0; name.length >= 3 && at + name.length <= known.length; at++)
		if (memcmp(known.at + at, name.at, name.length) == 0)
			return true;
	return pdn_text_distance(name, known) <= 1 + name.length / 4;
}

void pdn_put_near_names(struct pdn_buffer *out, const struct pdn_catalogue *catalogue,
			struct pdn_text name)
{
	struct pdn_folded_name room;
	const struct pdn_text folded = pdn_fold_name(&room, name);
	size_t last = SIZE_MAX;

	for (size_t i = 0; i < catalogue->names.count; i++) {
		const struct pdn_map_item *const item = &catalogue->names.items[i];
		const size_t index = *(const size_t *)item->value;

		if (index == last || !is_near(folded, item->key))
			continue;
		pdn_putf(out, "%s%s", last == SIZE_MAX ? "" : ", ",
			 pdn_catalogue_at(catalogue, index)->name);
		last = index;
	}
}
