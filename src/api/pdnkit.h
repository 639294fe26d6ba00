/*
 * libpdnkit reads, checks and writes records of draughts and morris games: see libpdnkit(3).
 *
 * Text is UTF-8 with a NUL behind it. Text and diagnostics that a function returns belong to the
 * handle that it was given, and last as long as the handle unless a comment says otherwise.
 * Threads may share a handle only as const; different handles need no locking between them.
 */
#ifndef PDNKIT_H
#define PDNKIT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdnkit_options pdnkit_options;
typedef struct pdnkit_reader pdnkit_reader;
typedef struct pdnkit_game pdnkit_game;
typedef struct pdnkit_diagnostic pdnkit_diagnostic;
typedef struct pdnkit_position pdnkit_position;

/* A status. Later versions may add kinds of failure. */
enum {
	PDNKIT_OK = 0,
	PDNKIT_MALFORMED = 1,	/* the input is wrong or damaged */
	PDNKIT_UNSUPPORTED = 2, /* it, or a name that was given, is of no kind that is known */
	PDNKIT_OVER_LIMIT = 3,	/* it is beyond a limit that the manual states */
	PDNKIT_IO_ERROR = 4,	/* a file could not be opened or read */
	PDNKIT_NO_MEMORY = 5
};

/* A severity. */
enum { PDNKIT_ERROR = 0, PDNKIT_WARNING = 1, PDNKIT_NOTE = 2 };

/* An outcome. */
enum { PDNKIT_GOING_ON = 0, PDNKIT_WHITE_WINS = 1, PDNKIT_BLACK_WINS = 2, PDNKIT_DRAWN = 3 };

const char *pdnkit_version(void);

/*
 * A function that takes "char **text" returns a status, and stores there its answer or the reason
 * for its failure. That text is the caller's to free. It is null only if memory has run out.
 */
void pdnkit_free(char *text);

/* The names of the variants, one on each line. */
int pdnkit_variants(char **text);

/* Options: pdnkit_open(3) lists their names, such as "variant" and "encoding". */

/* Null without memory. */
pdnkit_options *pdnkit_options_new(void);
/* Returns a status. After a failure, whatever is made with the options fails in the same way. */
int pdnkit_options_set(pdnkit_options *options, const char *name, const char *value);
void pdnkit_options_free(pdnkit_options *options);

/* Reading: pdnkit_open(3). A null reader acts as one that has run out of memory. */

/* A failure shows in the reader's status. The options may be null, and may be freed at once. */
pdnkit_reader *pdnkit_open(const char *file, const pdnkit_options *options);
/* The bytes must stay until the reader is closed. The name, or "-" if null, is only a label. */
pdnkit_reader *pdnkit_open_memory(const void *bytes, size_t size, const char *name,
				  const pdnkit_options *options);
/* The function stores up to size bytes and their count: 0 at the end, and none if it fails. */
pdnkit_reader *pdnkit_open_stream(void (*read)(void *context, char *bytes, size_t size,
					       size_t *count),
				  void *context, const char *name, const pdnkit_options *options);
/* The next game, which is the caller's; or null if the input has ended or failed. */
pdnkit_game *pdnkit_next(pdnkit_reader *reader);
int pdnkit_reader_status(const pdnkit_reader *reader);
const char *pdnkit_reader_message(const pdnkit_reader *reader);
/* What has been found so far that concerns no one game, from 0; null after the last. */
const pdnkit_diagnostic *pdnkit_reader_diagnostic(const pdnkit_reader *reader, int index);
void pdnkit_close(pdnkit_reader *reader);

/* Games: pdnkit_game(3). A game outlives its reader. */

void pdnkit_game_free(pdnkit_game *game);
const char *pdnkit_game_file(const pdnkit_game *game);
int64_t pdnkit_game_number(const pdnkit_game *game);
int64_t pdnkit_game_line(const pdnkit_game *game);
/* Empty if the game is of no variant that is known. */
const char *pdnkit_game_variant(const pdnkit_game *game);

/* Finds a tag by its meaning. Never null: a missing tag is empty. */
const char *pdnkit_game_tag(const pdnkit_game *game, const char *name);
/* The tags as they were written, from 0; null after the last. */
const char *pdnkit_game_tag_name(const pdnkit_game *game, int index);
const char *pdnkit_game_tag_value(const pdnkit_game *game, int index);

/* "valid", "incomplete" or "invalid". */
const char *pdnkit_game_status(const pdnkit_game *game);
int pdnkit_game_valid(const pdnkit_game *game);
int pdnkit_game_complete(const pdnkit_game *game);
int pdnkit_game_outcome(const pdnkit_game *game);
/* From 0; null after the last. */
const pdnkit_diagnostic *pdnkit_game_diagnostic(const pdnkit_game *game, int index);

/* How many plies of the main line could be played. */
int pdnkit_game_plies(const pdnkit_game *game);
/* Ply 0 is the start. Empty if there is none; null if out of range, or without memory. */
const char *pdnkit_game_move(pdnkit_game *game, int ply);
const char *pdnkit_game_fen(pdnkit_game *game, int ply);
const char *pdnkit_game_comment(pdnkit_game *game, int ply);

/*
 * The fields of pdn-fields(7), as rows of "tsv", "csv" or "json": one for each ply that meets the
 * query, or one for the game if that is null. Null fields are those of pdn-replay or pdn-check.
 */
int pdnkit_game_rows(const pdnkit_game *game, const char *fields, const char *query,
		     const char *format, char **text);
/* A row for each move, glyph, comment and bracket, variations included. */
int pdnkit_game_walk(const pdnkit_game *game, const char *format, char **text);

/* Each stores a new game, or null. A move in braces is a comment. A null value deletes the tag. */
int pdnkit_game_new(const pdnkit_position *start, const char *const *moves, size_t count,
		    pdnkit_game **made, char **text);
int pdnkit_game_with_tag(const pdnkit_game *game, const char *name, const char *value,
			 pdnkit_game **made, char **text);

/* A whole file of "pdn", "xml", "json" or "html". The options and the size may be null. */
int pdnkit_write(const pdnkit_game *const *games, size_t count, const char *format,
		 const pdnkit_options *options, char **text, size_t *size);

/*
 * Returns a status, and points *text at the game as "pdn", "xml" or "json", or at the reason for
 * a failure. The text lasts until the game is next written. Its size goes to *size, unless that
 * is null; PDN keeps any NUL that the record has.
 */
int pdnkit_game_write(pdnkit_game *game, const char *format, const char **text, size_t *size);
/* What stands before the first game of a file and after the last; null for an unknown format. */
const char *pdnkit_format_head(const char *format);
const char *pdnkit_format_foot(const char *format);

/* Diagnostics: pdnkit_game(3). A number is 0 where it does not apply. */

int pdnkit_diagnostic_severity(const pdnkit_diagnostic *diagnostic);
const char *pdnkit_diagnostic_code(const pdnkit_diagnostic *diagnostic);
const char *pdnkit_diagnostic_message(const pdnkit_diagnostic *diagnostic);
/* The move concerned, with its number; empty if there is none. */
const char *pdnkit_diagnostic_move(const pdnkit_diagnostic *diagnostic);
const char *pdnkit_diagnostic_file(const pdnkit_diagnostic *diagnostic);
int64_t pdnkit_diagnostic_line(const pdnkit_diagnostic *diagnostic);
int pdnkit_diagnostic_column(const pdnkit_diagnostic *diagnostic);

/* Positions: pdnkit_position(3). A null position acts as one that has run out of memory. */

/* A null variant is the one in the options, and a null FEN is the start. Ask for the status. */
pdnkit_position *pdnkit_position_new(const char *variant, const char *fen,
				     const pdnkit_options *options);
pdnkit_position *pdnkit_game_position(const pdnkit_game *game, int ply);
pdnkit_position *pdnkit_position_copy(const pdnkit_position *position);
void pdnkit_position_free(pdnkit_position *position);
/* Of making the position, or of the latest attempt to play in it. */
int pdnkit_position_status(const pdnkit_position *position);
const char *pdnkit_position_message(const pdnkit_position *position);
/* Null unless the latest attempt to play was a wrong move. */
const pdnkit_diagnostic *pdnkit_position_diagnostic(const pdnkit_position *position);

/* Returns a status. A failure leaves the position as it was; success ends the life of its text. */
int pdnkit_position_play(pdnkit_position *position, const char *move);
const char *pdnkit_position_fen(const pdnkit_position *position);
/* The legal moves, from 0; null after the last. */
const char *pdnkit_position_move(const pdnkit_position *position, int index);
int pdnkit_position_outcome(const pdnkit_position *position);
/* Empty while the game is going on. */
const char *pdnkit_position_reason(const pdnkit_position *position);
/* 1 if both have the same rules, board and FEN, else 0; or -1 without memory. */
int pdnkit_position_equal(const pdnkit_position *one, const pdnkit_position *other);
const char *pdnkit_position_variant(const pdnkit_position *position);
/* "white" or "black". */
const char *pdnkit_position_turn(const pdnkit_position *position);
/* As "man" or "king", with its side; empty for an empty square, and null if there is none such. */
const char *pdnkit_position_piece(const pdnkit_position *position, const char *square,
				  const char **side);
int pdnkit_position_svg(const pdnkit_position *position, int flipped, char **text);

/* Each gives one row of "tsv", "csv" or "json". A limit of 0 means the usual one. */
int pdnkit_position_solve(const pdnkit_position *position, size_t memory, const char *format,
			  char **text);
int pdnkit_position_search(const pdnkit_position *position, size_t nodes, const char *format,
			   char **text);

#ifdef __cplusplus
}
#endif

#endif
