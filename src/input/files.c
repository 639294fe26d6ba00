#include "input/files.h"

#include "base/text.h"
#include "base/utf8.h"
#include "input/filters.h"
#include "read/ludii/line.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

/* Tells the game files of a folder or an archive from the rest. In doubt a file is read. */

/* How much of a text is searched for a game. */
enum { PDN_SIFTED = 128 << 10 };

static bool cut_ending(struct pdn_text *name, const char *const *endings)
{
	for (; *endings != NULL; endings++) {
		const size_t length = strlen(*endings);

		if (name->length >= length &&
		    strncasecmp(pdn_text_end(*name) - length, *endings, length) == 0) {
			name->length -= length;
			return true;
		}
	}
	return false;
}

static struct pdn_text without_compression(const char *name)
{
	static const char *const compressed[] = {".gz", ".xz", ".bz2", ".zst", NULL};
	struct pdn_text rest = pdn_text_of(name);

	cut_ending(&rest, compressed);
	return rest;
}

static bool names_archive(const char *name)
{
	static const char *const archives[] = {".zip", ".tar", ".tgz", ".7z", NULL};
	struct pdn_text rest = without_compression(name);

	return cut_ending(&rest, archives);
}

/* Whether the name promises games, so that the file is read whatever it holds. */
static bool names_games(const char *name)
{
	static const char *const games[] = {".pdn", ".pgn", ".pdz", ".fen", ".trl", NULL};
	struct pdn_text rest = without_compression(name);

	return cut_ending(&rest, games) || names_archive(name);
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
static bool is_bystander(const char *path)
{
	static const char *const backups[] = {"~", "#", ".bak", ".old", ".orig", NULL};
	static const char *const pages[] = {".html", ".htm", ".xhtml", NULL};
	static const char *const office[] = {".docx", ".xlsx", ".pptx", ".odt",
					     ".ods",  ".odp",  ".epub", NULL};
	struct pdn_text rest = without_compression(path);

	return is_hidden(path) || cut_ending(&rest, backups) || cut_ending(&rest, pages) ||
	       cut_ending(&rest, office);
}

static bool holds(struct pdn_text text, const char *part)
{
	return memmem(text.at, text.length, part, strlen(part)) != NULL;
}

/* Cuts off a run of these characters, and returns its length. */
static size_t cut_run(struct pdn_text *text, const char *characters)
{
	size_t length = 0;

	while (length < text->length && text->at[length] != '\0' &&
	       pdn_is_among(text->at[length], characters))
		length++;
	*text = pdn_text_after(*text, length);
	return length;
}

/* Squares joined by signs, or one that has a letter. Years and dates are neither. */
static bool cut_move(struct pdn_text *text)
{
	size_t squares = 0;
	size_t letters = 0;
	size_t digits = 0;

	do {
		letters = cut_run(text, "abcdefghijklABCDEFGHIJKL");
		digits = cut_run(text, "0123456789");
		if (letters > 2 || digits > 3 || letters + digits == 0)
			return false;
		squares++;
	} while (cut_run(text, "-x:") == 1);
	cut_run(text, "!?*,; \t\r");
	return digits > 0 && (squares > 1 || letters > 0);
}

static bool cut_move_number(struct pdn_text *text)
{
	struct pdn_text rest = *text;

	if (cut_run(&rest, "0123456789") == 0 || cut_run(&rest, ". \t") == 0)
		return false;
	*text = rest;
	return true;
}

/* Squares of one or two digits, with gaps or nothing between. Counts until it has four. */
static size_t cut_bare_squares(struct pdn_text *text)
{
	size_t squares = 0;

	while (squares < 4) {
		const size_t digits = cut_run(text, "0123456789");

		if (digits == 0 || pdn_text_starts(*text, "."))
			break;
		if (digits > 4)
			return 0;
		squares += (digits + 1) / 2;
		cut_run(text, "!?* \t");
	}
	return squares;
}

/* A numbered move and its reply with no signs, as in "1. 3228 1923" and "1. 11 15 23 19". */
static bool starts_bare_moves(struct pdn_text line)
{
	if (cut_run(&line, "0123456789") == 0 || cut_run(&line, ".") == 0)
		return false;
	cut_run(&line, " \t");
	return cut_bare_squares(&line) >= 4;
}

/* A numbered move, two moves, or a move that has the line to itself. */
static bool starts_moves(struct pdn_text line)
{
	if (starts_bare_moves(line))
		return true;

	const bool numbered = cut_move_number(&line);

	return cut_move(&line) && (numbered || line.length == 0 || cut_move(&line));
}

static bool starts_tag(struct pdn_text line)
{
	const struct pdn_text name = pdn_text_trim(pdn_text_cut(&line, '"'));

	return name.length > 1 && name.at[0] == '[' && pdn_text_has(line, '"') &&
	       !pdn_text_has(name, ']') && !pdn_text_has(name, '{') &&
	       pdn_utf8_prefix(name) == name.length && name.length < 40 &&
	       !pdn_text_has(name, '\0') && holds(line, "\"]");
}

static bool starts_position(struct pdn_text line)
{
	cut_move_number(&line);
	cut_run(&line, "\"");
	return cut_run(&line, "WB") == 1 && cut_run(&line, ": ") > 0 && cut_run(&line, "WB") == 1 &&
	       (holds(line, ":B") || holds(line, ":W"));
}

/* A first move and its reply after other words, but not in a cell of a table. */
static bool has_opening(struct pdn_text line)
{
	const char *const number = memmem(line.at, line.length, " 1.", 3);

	if (number == NULL || pdn_text_has(line, '\t'))
		return false;
	line = pdn_text_span(number + 1, pdn_text_end(line));
	if (starts_bare_moves(line))
		return true;
	if (!cut_move_number(&line) || !cut_move(&line))
		return false;
	return cut_move(&line);
}

/* Whether this UTF-8 is no web page, and has a tag, moves, a position or a trial. */
static bool shows_games(struct pdn_text text)
{
	const bool binary = pdn_text_has(text, 0);

	cut_run(&text, "\xEF\xBB\xBF \t\r\n");
	if (pdn_text_is_like(pdn_text_clip(text, 14), "<!doctype html") ||
	    pdn_text_is_like(pdn_text_clip(text, 5), "<html"))
		return false;
	if (pdn_text_starts(text, "<") && holds(text, "<game"))
		return true;
	if (holds(text, "START GAME OPTIONS") && holds(text, "Move=["))
		return true;
	if (holds(text, "\"tags\"") && holds(text, "\"moves\""))
		return true;
	while (text.length > 0) {
		size_t length = 0;

		while (length < text.length && text.at[length] != '\n' && text.at[length] != '\r')
			length++;

		const struct pdn_text line = pdn_text_trim((struct pdn_text){text.at, length});

		/* Among the bytes of a picture, a short line may look like anything. */
		if (!pdn_text_has(line, '\0') &&
		    (starts_tag(line) || pdn_ludii_starts(text) || starts_position(line) ||
		     has_opening(line) || (!binary && starts_moves(line))))
			return true;
		text = pdn_text_after(text, length);
		cut_run(&text, "\r\n");
	}
	return false;
}

/* Each step below returns whether it has a file to hand out, if only for its error. */

static bool pass_over(struct pdn_files *files, struct pdn_source *source)
{
	struct pdn_input_findings *const findings = files->findings;

	pdn_source_close(source);
	files->text = NULL;
	if (findings->passed_over < PDN_NAMED_PASSED_OVER) {
		const char *const name =
			pdn_arena_copy(&findings->names, pdn_buffer_text(&files->path)).at;

		if (!findings->names.failed)
			findings->first_passed_over[findings->passed_over] = name;
	}
	findings->passed_over++;
	return false;
}

/* The name in the path, for as long as the findings last. */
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

static bool is_output(const struct pdn_files *files, const struct stat *status)
{
	const struct stat *const output = files->options->output;

	return output != NULL && status->st_dev == output->st_dev &&
	       status->st_ino == output->st_ino;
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

/* The source is unwrapped, or null. A name is given if the file may be passed over. */
static bool open_text(struct pdn_files *files, struct pdn_source *source, const char *name)
{
	files->decoding = (struct pdn_decoding){0};
	if (source != NULL)
		files->text = pdn_source_text(source, files->options->encoding, &files->decoding);
	if (files->text == NULL || name == NULL || names_games(name) ||
	    shows_games(pdn_source_peek(files->text, PDN_SIFTED)) || pdn_failed(files->error))
		return true;
	return pass_over(files, files->text);
}

/* An archive that has lost its start would be read as text, with only some of its games. */
static bool is_lost_archive(struct pdn_source *source, const char *name)
{
	if (!names_archive(name) ||
	    !pdn_text_has(pdn_source_peek_some(source, 0, PDN_SIFTED), '\0'))
		return false;
	pdn_fail(source->error,
		 "no archive starts here: it is empty, damaged, or one part of several");
	return true;
}

/* The name is null for an operand, which is never passed over. */
static bool open_file(struct pdn_files *files, struct pdn_source *source, const char *name,
		      bool is_written)
{
	enum pdn_packing packing = PDN_NOT_PACKED;

	/* A regular file has all arrived, so no remark in it comes too late for its game. */
	if (source != NULL)
		source->live = files->options->live && source->seek == NULL;
	source = pdn_source_unwrap(source, files->options->threads, false, &packing);
	if (source == NULL || !pdn_has_members(packing)) {
		if (source != NULL && is_lost_archive(source, name != NULL ? name : files->name)) {
			pdn_source_close(source);
			return true;
		}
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

	if (!files->path.failed && is_bystander(name + strlen(files->archive_name)))
		return pass_over(files, NULL);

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
		return pass_over(files, NULL);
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
static bool is_new_output(const struct pdn_files *files, const struct stat *status)
{
	const struct stat *const draft = files->options->draft;

	return (is_output(files, status) && files->options->output->st_size == 0) ||
	       (draft != NULL && status->st_dev == draft->st_dev &&
		status->st_ino == draft->st_ino);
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

	if (S_ISDIR(status.st_mode) ? is_hidden(name) : is_bystander(name))
		return !is_new_output(files, &status) && pass_over(files, NULL);
	if (S_ISDIR(status.st_mode))
		return !pdn_folder_enter(&files->walk, path, files->error) && keep_name(files);
	if (S_ISLNK(status.st_mode) && stat(path, &status) != 0 && names_games(path))
		return !pdn_fail_errno(files->error, errno) && keep_name(files);
	if (!S_ISREG(status.st_mode))
		return pass_over(files, NULL);
	return !is_new_output(files, &status) &&
	       open_file(files, pdn_source_open(path, files->error), path,
			 is_output(files, &status)) &&
	       keep_name(files);
}

static bool start_operand(struct pdn_files *files)
{
	const struct pdn_input_options *const options = files->options;
	const char *const name = files->name = options->files[files->operands++];
	struct stat status;

	files->owes_file = true;
	if (options->content != NULL)
		return open_file(files, pdn_source_of_text(*options->content, files->error), NULL,
				 false);

	const bool found = (strcmp(name, "-") == 0 ? fstat(0, &status) : stat(name, &status)) == 0;

	if (!found || !S_ISDIR(status.st_mode) || strcmp(name, "-") == 0)
		return open_file(files, pdn_source_open(name, files->error), NULL,
				 found && is_output(files, &status));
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
	files->barren = true;
	return true;
}

bool pdn_files_next(struct pdn_files *files, const struct pdn_input_options *options)
{
	files->options = options;
	files->findings = options->findings != NULL ? options->findings : &files->own_findings;
	files->text = NULL;
	files->barren = false;
	while (files->archive != NULL || files->walk.pending.length > 0 || files->owes_file ||
	       files->operands < options->file_count) {
		files->path.length = 0;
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
	pdn_arena_free(&files->own_findings.names);
}
