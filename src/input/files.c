/*
 * Lists the files that the operands stand for, one at a time: an operand itself, the files in a
 * folder, or the members of an archive. An operand is always read. A file that was only found is
 * read if its name promises games or its first 128 KiB show some, and is otherwise counted as
 * passed over. No file is read that the output would destroy.
 */
#include "input/files.h"

#include "input/filters.h"
#include "io/transcode.h"
#include "pdz/container.h"
#include "pdz/filters.h"

#include <errno.h>
#include <sys/stat.h>

/* How much of a text is searched for a game. */
enum { SIFTED = 128 << 10 };

/* The length of the '|'-separated ending that the name has, in any case; or zero. */
static size_t ending_length(struct pdn_text name, const char *endings)
{
	for (struct pdn_text rest = pdn_text_of(endings); rest.length > 0;) {
		const struct pdn_text ending = pdn_text_cut(&rest, '|');

		if (name.length >= ending.length &&
		    pdn_text_alike(pdn_text_after(name, name.length - ending.length), ending))
			return ending.length;
	}
	return 0;
}

/* Whether the name has one of the endings, perhaps with that of a compression behind. */
static bool has_ending(const char *name, const char *endings)
{
	struct pdn_text rest = pdn_text_of(name);

	rest.length -= ending_length(rest, ".gz|.xz|.bz2|.zst");
	return ending_length(rest, endings) > 0;
}

static bool names_archive(const char *name)
{
	return has_ending(name, ".zip|.tar|.tgz|.7z");
}

/* Whether the name promises games, so that the file is read whatever it holds. */
static bool names_games(const char *name)
{
	for (size_t i = 0; pdn_readers[i] != NULL; i++)
		if (pdn_readers[i]->endings != NULL && has_ending(name, pdn_readers[i]->endings))
			return true;
	return has_ending(name, ".pdz") || names_archive(name);
}

/* Whether any name in the path starts with a dot. */
static bool is_hidden(const char *path)
{
	for (struct pdn_text rest = pdn_text_of(path); rest.length > 0;) {
		const struct pdn_text name = pdn_text_cut(&rest, '/');

		if (pdn_text_starts(name, ".") && !pdn_text_is(name, ".") &&
		    !pdn_text_is(name, ".."))
			return true;
	}
	return false;
}

/*
 * Whether the file is passed over whatever it holds: it is hidden, a backup, a web page or an
 * office document. The path must not include the folder or the archive that the user named.
 */
static bool is_ignored(const char *path)
{
	return is_hidden(path) || has_ending(path, "~|#|.bak|.old|.orig") ||
	       has_ending(path, ".html|.htm|.xhtml") ||
	       has_ending(path, ".docx|.xlsx|.pptx|.odt|.ods|.odp|.epub");
}

/* Whether this UTF-8 is no web page, and some reader finds a sign of its games there. */
static bool shows_games(struct pdn_text text)
{
	while (text.length > 0 && pdn_is_among(text.at[0], "\xEF\xBB\xBF \t\r\n"))
		text = pdn_text_after(text, 1);
	if (pdn_text_is_like(pdn_text_clip(text, 14), "<!doctype html") ||
	    pdn_text_is_like(pdn_text_clip(text, 5), "<html"))
		return false;
	for (size_t i = 0; pdn_readers[i] != NULL; i++)
		if (pdn_readers[i]->shows_games != NULL && pdn_readers[i]->shows_games(text))
			return true;
	return false;
}

/* Each step below returns whether it has a file to hand out, if only for its error. */

static bool pass_over(struct pdn_files *files)
{
	struct pdn_input_findings *const findings = files->findings;

	if (findings->passed_over < PDN_NAMED_PASSED_OVER) {
		const char *const name =
			pdn_arena_copy(&findings->names, pdn_buffer_text(&files->path)).at;

		if (!findings->names.failed)
			findings->first_passed_over[findings->passed_over] = name;
	}
	findings->passed_over++;
	return false;
}

/* Makes the path the name of the file, in memory that lasts as long as the findings. */
static bool keep_name(struct pdn_files *files)
{
	struct pdn_arena *const names = &files->findings->names;
	const char *const name = pdn_arena_copy(names, pdn_buffer_text(&files->path)).at;

	if (!names->failed && !files->path.failed) {
		files->name = name;
		return true;
	}
	pdn_source_close(files->text);
	files->text = NULL;
	pdn_fail_errno(files->error, ENOMEM);
	return true;
}

/* The other file may be null. */
static bool is_same_file(const struct stat *status, const struct stat *other)
{
	return other != NULL && status->st_dev == other->st_dev && status->st_ino == other->st_ino;
}

static bool refuse_output(struct pdn_files *files, struct pdn_source *source)
{
	pdn_source_close(source);
	files->text = NULL;
	files->findings->met_output = true;
	pdn_fail_as(files->error, PDN_UNSUPPORTED_INPUT,
		    "this input is also the output; remove it first, or write to another place");
	return true;
}

/* The source is unwrapped, or null. With a null name, the file is never passed over. */
static bool open_text(struct pdn_files *files, struct pdn_source *source, const char *name)
{
	files->decoding = (struct pdn_decoding){0};
	if (source != NULL)
		files->text = pdn_source_text(source, files->options->encoding, &files->decoding);
	if (files->text == NULL || name == NULL || names_games(name) ||
	    shows_games(pdn_source_peek(files->text, SIFTED)) || pdn_failed(files->error))
		return true;
	pdn_source_close(files->text);
	files->text = NULL;
	return pass_over(files);
}

/* An archive that has lost its start would be read as text, with only some of its games. */
static bool is_lost_archive(struct pdn_source *source, const char *name)
{
	if (!names_archive(name) || !pdn_text_has(pdn_source_peek_some(source, 0, SIFTED), '\0'))
		return false;
	pdn_fail(source->error,
		 "no archive starts here: it is empty, damaged, or one part of several");
	return true;
}

/*
 * Opens the text if the file has an index for what is sought. The index says how, which saves
 * unpacking the first block to see.
 */
static bool open_indexed(struct pdn_files *files, struct pdn_source *source, const char *name)
{
	const struct pdn_input_options *const options = files->options;
	const char *const encoding = files->index.encoding;

	if ((options->goal == NULL && options->keys.length == 0) || source->leap == NULL ||
	    strcmp(name, "-") == 0)
		return false;
	pdx_select(&files->index, name, options, files->findings);
	if (!files->index.is_used)
		return false;
	files->decoding = (struct pdn_decoding){0};
	if (pdz_is_archive(pdn_source_peek(source, PDN_PACKING_SHOWS)))
		source = pdz_source_unpack(source, options->threads);
	if (source != NULL)
		files->text = encoding[0] != '\0'
				      ? pdn_source_iconv(source, encoding, &files->decoding)
				      : pdn_source_guess(source, &files->decoding);
	return true;
}

/* An index is no file of games, even if a pattern of the shell has made it an operand. */
static bool pass_index(struct pdn_files *files, struct pdn_source *source, bool is_operand)
{
	pdn_source_close(source);
	files->owes_file &= !is_operand || files->options->file_count == 1;
	return false;
}

/* The name is null for an operand, which is never passed over. */
static bool open_file(struct pdn_files *files, struct pdn_source *source, const char *name,
		      bool is_written)
{
	enum pdn_packing packing = PDN_NOT_PACKED;

	if (source != NULL && pdx_is_index(source))
		return pass_index(files, source, name == NULL);
	if (source != NULL && !is_written &&
	    open_indexed(files, source, name != NULL ? name : files->name))
		return true;
	/* A regular file has all arrived, so no remark in it comes too late for its game. */
	if (source != NULL)
		source->live = files->options->live && source->seek == NULL;
	source = pdn_source_unwrap(source, files->options->threads, false, &packing);
	if (source == NULL || !pdn_has_members(packing)) {
		if (source != NULL && is_lost_archive(source, name != NULL ? name : files->name)) {
			pdn_source_close(source);
			return true;
		}
		files->can_skip = source != NULL && source->leap != NULL;
		if (!open_text(files, source, name))
			return false;
		return is_written && name != NULL ? refuse_output(files, files->text) : true;
	}
	if (is_written)
		return refuse_output(files, source);
	if (name != NULL)
		keep_name(files);
	files->archive_name = files->name;
	files->archive = pdn_archive_open(source, packing);
	return files->archive == NULL;
}

static bool open_member(struct pdn_files *files)
{
	const char *const name = pdn_buffer_string(&files->path);
	enum pdn_packing packing = PDN_NOT_PACKED;

	if (!files->path.failed && is_ignored(name + strlen(files->archive_name)))
		return pass_over(files);

	struct pdn_source *const source =
		pdn_source_unwrap(pdn_archive_member(files->archive, files->error),
				  files->options->threads, true, &packing);

	return open_text(files, source, name) && keep_name(files);
}

static bool step_in_archive(struct pdn_files *files)
{
	files->member_error = (struct pdn_error){0};
	files->error = &files->member_error;
	files->name = files->archive_name;
	pdn_putf(&files->path, "%s/", files->archive_name);
	switch (pdn_archive_next(files->archive, &files->path, files->error)) {
	case PDN_MEMBER_FILE:
		return open_member(files);
	case PDN_MEMBER_SPECIAL:
		return pass_over(files);
	case PDN_MEMBER_DAMAGE:
		return true;
	case PDN_MEMBER_END:
		break;
	}
	pdn_archive_close(files->archive);
	files->archive = NULL;
	return false;
}

/* Whether the output is being made in this file, which had nothing before. */
static bool is_new_output(const struct pdn_input_options *options, const struct stat *status)
{
	return (is_same_file(status, options->output) && options->output->st_size == 0) ||
	       is_same_file(status, options->draft);
}

static bool step_in_folder(struct pdn_files *files)
{
	const char *const path = pdn_buffer_string(&files->path);
	struct stat status;

	if (files->path.failed)
		return keep_name(files);
	if (lstat(path, &status) != 0)
		return !pdn_fail_errno(files->error, errno) && keep_name(files);

	const char *const name = strrchr(path, '/');

	if (S_ISDIR(status.st_mode) ? is_hidden(name) : is_ignored(name))
		return !is_new_output(files->options, &status) && pass_over(files);
	if (S_ISDIR(status.st_mode))
		return !pdn_folder_enter(&files->walk, path, files->error) && keep_name(files);
	if (S_ISLNK(status.st_mode) && stat(path, &status) != 0 && names_games(path))
		return !pdn_fail_errno(files->error, errno) && keep_name(files);
	if (!S_ISREG(status.st_mode))
		return pass_over(files);
	return !is_new_output(files->options, &status) &&
	       open_file(files, pdn_source_open(path, files->error), path,
			 is_same_file(&status, files->options->output)) &&
	       keep_name(files);
}

static bool start_operand(struct pdn_files *files)
{
	const struct pdn_input_options *const options = files->options;
	const char *const name = files->name = options->files[files->operands++];
	const bool is_copied =
		options->copies != NULL && options->copies[files->operands - 1].directory != NULL;
	struct stat status;

	files->owes_file = true;
	files->may_be_empty =
		options->content != NULL || options->supplier.read != NULL || is_copied;
	if (is_copied)
		return open_file(
			files,
			pdn_spool_source(&options->copies[files->operands - 1], files->error), NULL,
			false);
	if (options->content != NULL)
		return open_file(files, pdn_source_of_text(*options->content, files->error), NULL,
				 false);
	if (options->supplier.read != NULL)
		return open_file(files, pdn_source_of_supplier(options->supplier, files->error),
				 NULL, false);

	const bool found = (strcmp(name, "-") == 0 ? fstat(0, &status) : stat(name, &status)) == 0;

	files->may_be_empty = strcmp(name, "-") == 0 || (found && !S_ISREG(status.st_mode));
	if (!found || !S_ISDIR(status.st_mode) || strcmp(name, "-") == 0)
		return open_file(files, pdn_source_open(name, files->error), NULL,
				 found && is_same_file(&status, options->output));
	if (options->recursive)
		return !pdn_folder_enter(&files->walk, name, files->error);
	pdn_fail_as(files->error, PDN_IO_FAILURE, "Is a directory; --recursive reads its files");
	return true;
}

static bool step_outside_archive(struct pdn_files *files)
{
	files->file_error = (struct pdn_error){0};
	files->error = &files->file_error;
	if (pdn_folder_next(&files->walk, &files->path))
		return step_in_folder(files);
	if (!files->owes_file)
		return start_operand(files);
	files->name = files->options->files[files->operands - 1];
	files->has_no_games = true;
	return true;
}

bool pdn_files_next(struct pdn_files *files, const struct pdn_input_options *options)
{
	files->options = options;
	files->findings = options->findings != NULL ? options->findings : &files->own_findings;
	files->text = NULL;
	files->has_no_games = false;
	while (files->archive != NULL || files->walk.pending.length > 0 || files->owes_file ||
	       files->operands < options->file_count) {
		files->path.length = 0;
		files->may_be_empty = files->can_skip = false;
		pdn_buffer_free(&files->index.batches);
		files->index = (struct pdx_selection){0};
		if (files->archive != NULL ? step_in_archive(files) : step_outside_archive(files)) {
			files->owes_file = false;
			return true;
		}
	}
	return false;
}

void pdn_files_free(struct pdn_files *files)
{
	pdn_archive_close(files->archive);
	pdn_folder_free(&files->walk);
	pdn_buffer_free(&files->path);
	pdn_buffer_free(&files->index.batches);
	pdn_arena_free(&files->own_findings.names);
}
