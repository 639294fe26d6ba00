/*
 * Reads a user's rule files. All files in the folders of PDNKIT_RULES are read into memory first,
 * because one may be like another that comes later. Each round then parses the first file whose
 * parent is known, until none is left or none can be parsed. A file whose name is taken is left out
 * with a warning, so that it cannot change what a built-in name means.
 */
#include "rules/user_rules.h"

#include "base/arena.h"
#include "io/folder.h"
#include "io/source.h"
#include "rules/rulefile/read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { RULE_FILE_MAX = 1 << 20, RULE_FILES_MAX = 1000 };

struct rule_file {
	struct rule_file *next;
	const char *path;
	struct pdn_text text;
};

struct search {
	struct rule_file *first; /* of the files that are not in the catalogue yet */
	size_t count;
	struct pdn_arena arena;
	const struct pdn_rules_watcher *watcher;
	struct pdn_error *error;
};

static bool read_text(const char *file, struct pdn_arena *arena, struct pdn_text *text,
		      struct pdn_error *error)
{
	struct pdn_error cause = {0};
	struct pdn_source *const source = pdn_source_open(file, &cause);

	*text = pdn_arena_copy(arena, source != NULL ? pdn_source_peek(source, RULE_FILE_MAX)
						     : pdn_text_of(""));
	pdn_source_close(source);
	if (arena->failed)
		pdn_fail_errno(&cause, ENOMEM);
	if (text->length == RULE_FILE_MAX)
		pdn_fail_as(&cause, PDN_OVER_LIMIT, "too large for a rule file");
	if (pdn_text_has(*text, '\0'))
		pdn_fail(&cause, "a rule file must be plain text in UTF-8");
	return !pdn_failed(&cause) || pdn_fail_as(error, cause.kind, "%s: %s", file, cause.message);
}

static bool parse(struct pdn_variant *variant, const struct rule_file *file,
		  const struct pdn_catalogue *catalogue, struct pdn_error *error)
{
	struct pdn_error cause = {0};

	return pdn_rules_read(variant, file->text, catalogue, &cause) ||
	       pdn_fail_as(error, cause.kind, "%s:%zu: %s", file->path, cause.where, cause.message);
}

bool pdn_user_rules_read(struct pdn_variant *variant, const char *file,
			 const struct pdn_catalogue *catalogue, struct pdn_error *error)
{
	struct pdn_arena arena = {0};
	struct rule_file own = {.path = file};
	const bool read =
		read_text(file, &arena, &own.text, error) && parse(variant, &own, catalogue, error);

	pdn_arena_free(&arena);
	return read;
}

static void tell(const struct search *search, const char *path, const char *warning)
{
	if (search->watcher != NULL)
		search->watcher->notice(search->watcher->context, path, warning);
}

/* Editors leave hidden files beside the one that they have open. */
static bool is_rule_file(const char *path)
{
	struct stat status;

	return strrchr(path, '/')[1] != '.' && pdn_text_ends_like(pdn_text_of(path), ".rules") &&
	       (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

static bool add_file(struct search *search, const char *path)
{
	struct rule_file **end = &search->first;

	for (; *end != NULL; end = &(*end)->next)
		if (strcmp((*end)->path, path) == 0)
			return true;

	struct rule_file *const file = pdn_arena_alloc(&search->arena, sizeof *file);

	if (file == NULL)
		return pdn_fail_errno(search->error, ENOMEM);
	*file = (struct rule_file){.path = pdn_arena_copy(&search->arena, pdn_text_of(path)).at};
	if (!read_text(path, &search->arena, &file->text, search->error))
		return false;
	/* The shell has just made it, for "pdn-rules liebre > folder/mine.rules". */
	if (file->text.length == 0)
		return true;
	*end = file;
	return ++search->count <= RULE_FILES_MAX ||
	       pdn_fail_as(search->error, PDN_OVER_LIMIT,
			   "PDNKIT_RULES has more rule files than the limit of %d", RULE_FILES_MAX);
}

static bool add_folder(struct search *search, struct pdn_text name)
{
	const char *const folder = pdn_arena_copy(&search->arena, name).at;
	struct pdn_error cause = {0};
	struct pdn_folder walk = {0};
	struct pdn_buffer path = {0};

	if (search->arena.failed)
		return pdn_fail_errno(search->error, ENOMEM);
	if (!pdn_folder_enter(&walk, folder, &cause) && cause.kind == PDN_NO_MEMORY)
		return pdn_fail_with(search->error, &cause);
	if (pdn_failed(&cause))
		tell(search, folder, cause.message);
	for (; !pdn_failed(search->error) && pdn_folder_next(&walk, &path); path.length = 0) {
		const char *const file = pdn_buffer_string(&path);

		if (path.failed)
			pdn_fail_errno(search->error, ENOMEM);
		else if (is_rule_file(file))
			add_file(search, file);
	}
	pdn_buffer_free(&path);
	pdn_folder_free(&walk);
	return !pdn_failed(search->error);
}

/* Parses and unlinks the first file that does not have to wait for the one that it is like. */
static const struct rule_file *take_next(struct search *search, struct pdn_catalogue *catalogue)
{
	struct pdn_error waiting = {0};

	for (struct rule_file **link = &search->first; *link != NULL; link = &(*link)->next) {
		const struct rule_file *const file = *link;
		struct pdn_error cause = {0};

		if (parse(&catalogue->storage[catalogue->count], file, catalogue, &cause)) {
			*link = file->next;
			return file;
		}
		if (cause.kind != PDN_UNSUPPORTED_INPUT) {
			pdn_fail_with(search->error, &cause);
			return NULL;
		}
		pdn_fail_with(&waiting, &cause);
	}
	pdn_fail_with(search->error, &waiting);
	return NULL;
}

static bool join_next(struct search *search, struct pdn_catalogue *catalogue)
{
	const struct rule_file *const file = take_next(search, catalogue);

	if (file == NULL)
		return false;

	const char *const name = catalogue->storage[catalogue->count].name;
	const struct pdn_variant *const owner = pdn_catalogue_find(catalogue, pdn_text_of(name));
	const bool built_in = owner != NULL && owner < catalogue->storage + pdn_builtin_count;
	char warning[2 * PDN_NAME_MAX + 64];

	/* A name counts for more than the title or alias of another of the user's files. */
	if (!built_in &&
	    (owner == NULL || !pdn_names_agree(pdn_text_of(name), pdn_text_of(owner->name)))) {
		tell(search, file->path, NULL);
		return pdn_catalogue_add_own(catalogue) || pdn_fail_errno(search->error, ENOMEM);
	}
	if (built_in)
		snprintf(warning, sizeof warning, "the name %s belongs to the built-in %s", name,
			 owner->name);
	else
		snprintf(warning, sizeof warning, "an earlier file has the name %s", name);
	tell(search, file->path, warning);
	return true;
}

struct pdn_catalogue *pdn_user_catalogue_new(const struct pdn_rules_watcher *watcher,
					     struct pdn_error *error)
{
	const char *const folders = getenv("PDNKIT_RULES");
	struct search search = {.watcher = watcher, .error = error};
	bool sound = true;

	for (struct pdn_text rest = pdn_text_of(folders != NULL ? folders : "");
	     sound && rest.length > 0;) {
		const struct pdn_text folder = pdn_text_cut(&rest, ':');

		sound = folder.length == 0 || add_folder(&search, folder);
	}

	struct pdn_catalogue *catalogue =
		sound ? pdn_catalogue_with_room(search.count, error) : NULL;

	while (catalogue != NULL && search.first != NULL) {
		if (!join_next(&search, catalogue)) {
			pdn_catalogue_free(catalogue);
			catalogue = NULL;
		}
	}
	pdn_arena_free(&search.arena);
	return catalogue;
}
