/*
 * What the files of PDN's reader share; read.c has a map of them. Their text is padded with NULs,
 * so that they can look ahead without a test. No part of the reader fails: damage is reported on
 * the game, and a lack of memory shows in the builder's arena. Stray text is text that is not PDN,
 * and is kept as a comment. A gap is an unknown move, as in "1. ... 19-23".
 */
#ifndef PDN_READ_PDN_SCAN_H
#define PDN_READ_PDN_SCAN_H

#include "record/builder.h"

/* The reader may look this far past its text, where the caller must put NULs. */
enum { PDN_READ_PADDING = 16 };

struct pdn_scanner {
	struct pdn_builder *builder;
	const char *at;
	const char *end;
	uint32_t line;
	ptrdiff_t to_column; /* at - end + to_column is the column */
	unsigned layout;     /* a set of pdn_layout_part */
	bool strict;
	bool live;	 /* what follows the end of a game is not waited for */
	bool needs_more; /* a search met the end of the text, so more text may change the game */

	/* The line ends in the space before this token. */
	uint32_t breaks;
	/* A search for nested braces has failed up to here. Not repeating it keeps time linear. */
	const char *unpaired_until;

	/* The state of the game that is being read. */
	bool has_tags;
	bool has_values; /* some tag is more than a bare name, as [Empty] is */
	bool has_play;	 /* a move, a gap or a set-up */
	bool ended;
	bool terminated;       /* it ended with a terminator, such as 2-0 or a star */
	bool listed;	       /* it is a line in a list of positions */
	bool told_punctuation; /* a stray comma or dot is reported only once */
	/* A move number that waits for its move. */
	bool numbered;
	bool ellipsis; /* as in 12... */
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

/* Notes that the body has not begun before this point: all so far was tags or a title. */
static inline void pdn_scan_start_body(struct pdn_scanner *scanner)
{
	struct pdn_builder *const builder = scanner->builder;

	builder->game.body = (struct pdn_body){.text.at = scanner->at,
					       .first_node = (uint32_t)builder->nodes.count};
}

/* A copy of text with the padding behind it. Empty without memory. */
struct pdn_text pdn_padded_copy(struct pdn_arena *arena, struct pdn_text text);

/* Moves the scanner forward, counting lines and columns. */
void pdn_scan_to(struct pdn_scanner *scanner, const char *to);

/* The length of the white-space character here, or zero. */
size_t pdn_space_length(const char *at);

/* Passes white space within the line. */
const char *pdn_skip_blanks(const char *at);

/* Both pass any white space, and the first counts the line ends in it. */
const char *pdn_skip_space(const char *at, uint32_t *breaks);
const char *pdn_after_space(const char *at);

const char *pdn_line_end(const char *at, const char *end);

/* Adds a node of the next length bytes, and passes them. A move takes the number that waits. */
struct pdn_node *pdn_scan_node(struct pdn_scanner *scanner, enum pdn_node_kind kind, size_t length);

/* Reports what the standard's grammar rejects: an error if strict, else a warning. */
void pdn_scan_tolerate(struct pdn_scanner *scanner, enum pdn_code code, struct pdn_place place,
		       const char *format, ...) PDN_PRINTF(4, 5);

/* Reports an error if strict, and else nothing. */
void pdn_scan_forbid(struct pdn_scanner *scanner, struct pdn_place place, const char *what);

/* Reports a move number that has waited for its move in vain, if there is one. */
void pdn_scan_drop_number(struct pdn_scanner *scanner);

/* In words.c. */

const char *pdn_word_end(const char *at, const char *end);

/* Whether what stands here may follow a move directly. */
bool pdn_ends_word(const char *at, const char *end);

size_t pdn_dots_length(const char *at, unsigned *dots);
size_t pdn_number_length(const char *at, uint32_t *number, unsigned *dots); /* 12. or 12... */
size_t pdn_mark_length(const char *at);					    /* !? or (!) */
size_t pdn_glyph_length(const char *at);				    /* $7 */
size_t pdn_time_length(const char *at);	  /* (0:01) or (1.59/1.45) */
size_t pdn_result_length(const char *at); /* 2-0, 1:0 or ½-½ */
size_t pdn_move_length(const char *at, const char *end, struct pdn_written *written);

/*
 * The length of a move that is no result, date or year. A lone square counts only if placing, that
 * is, if it may be a move of morris.
 */
size_t pdn_sure_move_length(const char *at, const char *end, bool placing);

/* Whether "1." stands here, and not "1...". */
bool pdn_starts_first_move(const char *at);

/* Whether a move stands here with its number, or with more of the game behind it. */
bool pdn_starts_moves(const char *at, const char *end);

/* Whether a word is meant as a move wherever it stands, as 32-2B and 32/28 are. */
bool pdn_is_garbled_move(struct pdn_text word);

/* Whether the rest of a line is moves, and not a title that happens to have numbers. */
bool pdn_is_movetext(const char *at, const char *end);

/* At a slash: the opening quote of a set-up such as /FEN "W:W31:B20"/, or null. */
const char *pdn_setup_quote(const char *at);

static inline bool pdn_starts_setup(const char *at)
{
	return *at == '/' && pdn_setup_quote(at) != NULL;
}

/* In tags.c. */

/* Enough text to see a tag's name and quote. */
enum { PDN_TAG_ROOM = 2 * PDN_TAG_NAME_MAX };

/* Whether a bracket, a name and a quote stand here. */
bool pdn_starts_tag(const char *at);

/* Reads a tag, or ends the game if the tag is the next game's. False if there is no tag. */
bool pdn_scan_tag(struct pdn_scanner *scanner);

/* Reads the tags, if any, that stand right under the game's last line and apart from the next. */
void pdn_scan_trailing_tags(struct pdn_scanner *scanner);

/* Whether the tags at this point might belong to the game above, as far as the text shows. */
bool pdn_tags_may_trail(const char *at, const char *end);

/* In prose.c. */

/* The end of the line, or the place on it where a tag or moves start. */
const char *pdn_prose_end(const char *at, const char *end);

/* Whether move 1 stands here, or after a title of a few lines. */
bool pdn_leads_to_first_move(const char *at, const char *end);

/* Whether the scanner, at the start of a line, is at the moves of another game or their title. */
bool pdn_starts_next_game(const struct pdn_scanner *scanner);

/*
 * Whether the text at next, so many line ends behind the terminator, is a remark on that game, as
 * in "2-0 White won on time".
 */
bool pdn_is_closing_remark(const struct pdn_scanner *scanner, const char *next, uint32_t breaks);

/* Whether the word at the scanner, which cannot be read, is a misprinted move such as 32-2B. */
bool pdn_stands_for_move(const struct pdn_scanner *scanner, struct pdn_text word);

/* Whether the word at the scanner is "pass", and is a move and not prose. */
bool pdn_is_pass(const struct pdn_scanner *scanner);

/* Whether the rest of a line is moves of this game, which may start with a pass. */
bool pdn_are_moves(const struct pdn_scanner *scanner, const char *at);

/* Whether a padded word that is no move, number or result would stand for a move that is due. */
bool pdn_may_stand_for_move(struct pdn_text word, bool numbered);

/* Whether text that is kept as a comment has a run of moves, as in "or 12. 32-28". */
bool pdn_holds_moves(struct pdn_text text);

/* Whether text has a run of moves, or even one word that this game might play. */
bool pdn_may_hold_move(const struct pdn_scanner *scanner, struct pdn_text text);

/* Whether the word that starts here has a digit in it. */
bool pdn_word_has_digit(const char *at, const char *end);

/* In comments.c. */

/* Reads the comment in braces at the scanner. */
void pdn_scan_comment(struct pdn_scanner *scanner);

/* Reads from the '%' or ';' at the scanner to the end of the line. */
void pdn_scan_line_comment(struct pdn_scanner *scanner);

/* Keeps the text up to the given point as a comment, with a warning. */
void pdn_scan_stray(struct pdn_scanner *scanner, const char *to);

/*
 * In the padded text of a comment, the line end before the first tag if a game seems to end right
 * there; or null. The reader takes such a comment for one that was never closed.
 */
const char *pdn_find_game_in_comment(struct pdn_text text);

/* In positions.c. */

/* Whether the padded text starts as a FEN does. The rest of it may be wrong. */
bool pdn_starts_position(const char *at);

/* Whether this line and the next both start as a FEN does. */
bool pdn_starts_positions(const char *at, const char *end);

/*
 * At the start of a line, in a game with no tag or move so far: reads a position and its remark,
 * and ends the game. False if there is none, or if it is the title of moves that follow.
 */
bool pdn_scan_position(struct pdn_scanner *scanner);

/* In moves.c. */

/* Reads one word of any kind, and always moves on. */
void pdn_scan_word(struct pdn_scanner *scanner);

/* Reads the set-up that pdn_starts_setup has seen. */
void pdn_scan_setup(struct pdn_scanner *scanner);

/* In plain_moves.c. */

enum { PDN_TURN_SIZE = 16, PDN_TURN_SLOTS = 128 };

/* Offsets in a turn, which is a number and two moves. A space or a line feed stands at end. */
struct pdn_move_shape {
	uint8_t start;
	uint8_t sign;
	uint8_t end;
	uint8_t length;
};

struct pdn_turn_shape {
	/* A stop must be one of two characters, and the first digit of a number must be neither. */
	_Alignas(PDN_TURN_SIZE) char either[2][PDN_TURN_SIZE];
	uint32_t stops;	 /* a bit for each byte that is no digit */
	uint32_t tested; /* a bit for each stop and each first digit */
	uint8_t dot;
	struct pdn_move_shape move[2];
};

/* The shapes of all turns, each in the slot for its stops. A test checks that none share one. */
const struct pdn_turn_shape *pdn_turn_shapes(void);

/* Reads a run of plain moves. The scanner stays if there is none. */
void pdn_scan_plain_moves(struct pdn_scanner *scanner);

#endif
