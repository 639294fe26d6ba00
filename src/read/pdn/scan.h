/* What the parts of the PDN reader share. All text here is padded with NULs. */
#ifndef PDN_READ_PDN_SCAN_H
#define PDN_READ_PDN_SCAN_H

#include "read/pdn/read.h"

/* Enough text to see a tag's name and quote. */
enum { PDN_TAG_ROOM = 2 * PDN_TAG_NAME_MAX };

struct pdn_scanner {
	struct pdn_builder *builder;
	const char *at;
	const char *end;
	uint32_t line;
	ptrdiff_t to_column; /* what is added to an offset from end to give a column on this line */
	bool strict;
	bool starved; /* a search met the end of the text */

	/* The line ends in the space before this token. */
	uint32_t breaks;
	/* No comment before this point has braces that pair up. */
	const char *unpaired_until;

	/* Of the game being read. */
	bool has_tags;
	bool has_values; /* some tag is more than a bare name, as [Empty] is */
	bool has_play;
	bool ended;
	bool terminated; /* by a terminator */
	bool told_punctuation;
	/* A move number that waits for its move. */
	bool numbered;
	bool ellipsis;
	uint32_t number;
	struct pdn_place number_place;
};

static inline struct pdn_place pdn_scan_place(const struct pdn_scanner *scanner)
{
	return (struct pdn_place){scanner->line,
				  (uint32_t)(scanner->at - scanner->end + scanner->to_column)};
}

/* Notes that a new line starts at the given point. */
static inline void pdn_scan_new_line(struct pdn_scanner *scanner, const char *start)
{
	scanner->line++;
	scanner->to_column = 1 - (start - scanner->end);
}

static inline bool pdn_ends_line(const char *at)
{
	return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

/* pdn_scan.c: moving on, looking ahead and reporting. */
void pdn_scan_to(struct pdn_scanner *scanner, const char *to);
size_t pdn_space_length(const char *at);
const char *pdn_skip_blanks(const char *at);
const char *pdn_skip_space(const char *at, uint32_t *breaks);
const char *pdn_line_end(const char *at, const char *end);

/* Reports what the standard's grammar rejects: an error if strict, else a warning or nothing. */
void pdn_scan_tolerate(struct pdn_scanner *scanner, enum pdn_code code, struct pdn_place place,
		       const char *format, ...) PDN_PRINTF(4, 5);
void pdn_scan_forbid(struct pdn_scanner *scanner, struct pdn_place place, const char *what);

/* pdn_tags.c */
bool pdn_starts_tag(const char *at);

/* Reads the tag at the scanner, or ends the game if it is the next one's. False if there is none.
 */
bool pdn_scan_tag(struct pdn_scanner *scanner);

/* Reads the tags, if any, that stand right under the game's last line and apart from the next. */
void pdn_scan_trailing_tags(struct pdn_scanner *scanner);

/* Whether the tags at this point might be such, as far as the text up to end shows. */
bool pdn_tags_may_trail(const char *at, const char *end);
void pdn_scan_setup(struct pdn_scanner *scanner);
bool pdn_starts_setup(const char *at);

/* pdn_comments.c */
void pdn_scan_comment(struct pdn_scanner *scanner);
void pdn_scan_line_comment(struct pdn_scanner *scanner);

/* Keeps all up to the given point as a comment, and says so. */
void pdn_scan_stray(struct pdn_scanner *scanner, const char *to);

/* pdn_due.c */

/* Whether the word at the scanner, which cannot be read, stands for a move and is not prose. */
bool pdn_stands_for_move(const struct pdn_scanner *scanner, struct pdn_text word);

/* Whether a padded word that is no move, number or result would do so where a move is due. */
bool pdn_may_stand_for_move(struct pdn_text word, bool numbered);

/* Whether text that is passed over has a run of moves; or even one word that this game might play.
 */
bool pdn_holds_moves(struct pdn_text text);
bool pdn_may_hold_move(const struct pdn_scanner *scanner, struct pdn_text text);

/* Whether a sign that starts a comment has a digit glued to it, as in %-10. */
bool pdn_is_mistyped_move(const char *at, const char *end);

/* pdn_boundary.c: where a game ends that does not say so. */

/* The end of the line, or where a tag or moves start on it. */
const char *pdn_prose_end(const char *at, const char *end);

/* Whether move 1 stands here, or after a title of a few lines. */
bool pdn_leads_to_first_move(const char *at, const char *end);

/* Whether the scanner, at the start of a line, is at the moves of another game or their title. */
bool pdn_starts_next_game(const struct pdn_scanner *scanner);

/* Whether the text at next, so many line ends after the game, is a remark on it. */
bool pdn_is_afterthought(const struct pdn_scanner *scanner, const char *next, uint32_t breaks);

/* pdn_moves.c */
void pdn_scan_plain_moves(struct pdn_scanner *scanner);
void pdn_scan_word(struct pdn_scanner *scanner);
void pdn_scan_drop_number(struct pdn_scanner *scanner);

/* pdn_words.c: what a word looks like. Each length is zero if the word is not of that kind. */
const char *pdn_word_end(const char *at, const char *end);
size_t pdn_dots_length(const char *at, unsigned *dots);
size_t pdn_number_length(const char *at, uint32_t *number, unsigned *dots);
size_t pdn_mark_length(const char *at);
size_t pdn_glyph_length(const char *at);
size_t pdn_time_length(const char *at);
size_t pdn_result_length(const char *at);
size_t pdn_move_length(const char *at, const char *end, struct pdn_written *written);

/* Of a move that is no result, date or year. A lone square counts only if placing is set. */
size_t pdn_sure_move_length(const char *at, const char *end, bool placing);
bool pdn_starts_first_move(const char *at);

/* Whether a move stands here with its number, or with more of the game behind it. */
bool pdn_starts_moves(const char *at, const char *end);
bool pdn_is_garbled_move(struct pdn_text word);

/* Whether the rest of a line is moves, and not a title that happens to have numbers. */
bool pdn_is_movetext(const char *at, const char *end);

#endif
