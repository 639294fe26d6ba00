/* A game as it was written: tags, and a tree of moves and annotations laid out flat. */
#ifndef PDN_RECORD_GAME_H
#define PDN_RECORD_GAME_H

#include "base/diagnostic.h"
#include "base/written.h"
#include "record/date.h"
#include "record/tag.h"

/* The order means nothing: ask the predicates below. */
enum pdn_node_kind {
	PDN_NODE_MOVE,
	PDN_NODE_GAP,	/* a move left out: "..." or "-" */
	PDN_NODE_TAKES, /* the squares that XML says the move before it takes */
	PDN_NODE_MARK,
	PDN_NODE_COMMENT,
	PDN_NODE_NAG, /* its text is the number */
	PDN_NODE_SETUP,
	PDN_NODE_BEGIN, /* of a variation; every one has its end */
	PDN_NODE_END,
};

/* A move or a gap: what passes the turn, and may have a number. */
static inline bool pdn_kind_is_ply(enum pdn_node_kind kind)
{
	return kind == PDN_NODE_MOVE || kind == PDN_NODE_GAP;
}

/* A ply or a set-up: what changes the position. */
static inline bool pdn_kind_is_play(enum pdn_node_kind kind)
{
	return pdn_kind_is_ply(kind) || kind == PDN_NODE_SETUP;
}

/* Takes or a mark. They follow their move directly, the takes first. */
static inline bool pdn_kind_is_move_part(enum pdn_node_kind kind)
{
	return kind == PDN_NODE_TAKES || kind == PDN_NODE_MARK;
}

/* A mark, a comment or a NAG: what is said about the play. */
static inline bool pdn_kind_is_annotation(enum pdn_node_kind kind)
{
	return kind == PDN_NODE_MARK || kind == PDN_NODE_COMMENT || kind == PDN_NODE_NAG;
}

/* The begin or the end of a variation. */
static inline bool pdn_kind_is_bracket(enum pdn_node_kind kind)
{
	return kind == PDN_NODE_BEGIN || kind == PDN_NODE_END;
}

enum pdn_node_flag {
	PDN_CAPTURE_SIGN = 1,
	PDN_NO_SIGN = 2,	   /* the spelling cannot show whether it captures */
	PDN_ELLIPSIS = 4,	   /* the number is written "12..." */
	PDN_SAYS_WHITE = 8,	   /* XML names the side */
	PDN_SAYS_BLACK = 16,	   /* XML names the side */
	PDN_STRAY = 32,		   /* a comment that was made of text which is not PDN */
	PDN_IS_PASS = 64,	   /* a move with no squares that is not garbled */
	PDN_HAD_FALSE_CLAIM = 128, /* the game's PdnkitError says that the replay stopped here */
	/* What a move's own text says, wherever it stands. */
	PDN_SPELLING_FLAGS = PDN_CAPTURE_SIGN | PDN_NO_SIGN | PDN_IS_PASS,
};

struct pdn_node {
	const char *at;
	uint32_t length;
	/* As written before a move or a gap, or zero. For a begin, the index of its end. */
	uint32_t number;
	struct pdn_place place;
	uint8_t kind;
	uint8_t flags;
	/* A move's number of squares, zero if garbled or a pass, and the first and last of them. */
	uint8_t count;
	uint8_t from;
	uint8_t to;
};

/* What may be wrong with a game that has no error. */
enum pdn_doubt {
	PDN_HAS_UNCHECKED_MOVES = 1,
	PDN_MAY_BE_CUT = 2,
};

/* The part of a game's PDN that lies between its tags, and the nodes that were read from it. */
struct pdn_body {
	struct pdn_text text;
	uint32_t first_node;
	uint32_t end_node;
	bool terminated;
};

/* It borrows its text from the reader's input and everything else from the reader's arena. */
struct pdn_game {
	struct pdn_game *next;
	struct pdn_tag *tags;
	struct pdn_node *nodes;
	uint32_t tag_count;
	uint32_t node_count;
	uint32_t tag_index[PDN_TAG_IDS]; /* the first tag with each meaning, counted from 1 */

	struct pdn_text terminator; /* empty if it is a star or absent */
	struct pdn_place terminator_place;
	struct pdn_text variant; /* as XML states it */
	bool variant_detected;
	bool variant_guessed;
	bool numbers_every_move; /* as XML does */
	bool has_positions;	 /* its moves carry the positions of --with-fen */
	bool has_layout;	 /* it was read in a layout that the user named */
	bool is_trial;		 /* it was read from Ludii's record, which no writer can make */

	enum pdn_date_order date_order; /* as the user gives it */
	struct pdn_date date_doubt; /* of year 0, unless an answer has depended on an open order */

	struct pdn_text source; /* all of its PDN */
	struct pdn_body body;
	uint64_t line_base;
	struct pdn_place place;
	struct pdn_diagnostics diagnostics;
	uint8_t doubts;	  /* a set of pdn_doubt that reading has raised */
	bool hides_moves; /* an error of reading may have swallowed some */
	bool partial;	  /* not all of it could be kept, so it must not be written */
	bool damaged;	  /* that is the fault of the file, and not of a limit */
};

static inline struct pdn_text pdn_node_text(const struct pdn_node *node)
{
	return (struct pdn_text){node->at, node->length};
}

static inline bool pdn_node_is_pass(const struct pdn_node *node)
{
	return node->flags & PDN_IS_PASS;
}

/* Whether it is a move in the short form, such as cd4, so that its from is only a file. */
static inline bool pdn_node_is_short(const struct pdn_node *node)
{
	return node->count > 0 && pdn_square_is_file(node->from);
}

/* The line of the file on which a place in the game lies. */
static inline uint64_t pdn_line_of(const struct pdn_game *game, struct pdn_place place)
{
	return game->line_base + place.line;
}

/* The tag with a meaning, or null. */
static inline const struct pdn_tag *pdn_game_tag(const struct pdn_game *game,
						 enum pdn_tag_id tag_id)
{
	return game->tag_index[tag_id] != 0 ? &game->tags[game->tag_index[tag_id] - 1] : NULL;
}

/* The value of the tag with a meaning, trimmed; empty if there is none. */
static inline struct pdn_text pdn_game_value(const struct pdn_game *game, enum pdn_tag_id tag_id)
{
	const struct pdn_tag *const tag = pdn_game_tag(game, tag_id);

	return tag != NULL ? pdn_text_trim(tag->value) : pdn_text_of("");
}

/* The node after this one in the same line. */
static inline uint32_t pdn_node_after(const struct pdn_game *game, uint32_t index)
{
	return game->nodes[index].kind == PDN_NODE_BEGIN ? game->nodes[index].number + 1
							 : index + 1;
}

/* The first move, gap or set-up of a line from index on; or the line's end, or node_count. */
uint32_t pdn_next_play(const struct pdn_game *game, uint32_t index);

/* The node of a kind, mark or takes, that belongs to the move at index; or null. */
static inline const struct pdn_node *pdn_move_part(const struct pdn_game *game, uint32_t index,
						   enum pdn_node_kind kind)
{
	for (index++; index < game->node_count && pdn_kind_is_move_part(game->nodes[index].kind);
	     index++)
		if (game->nodes[index].kind == kind)
			return &game->nodes[index];
	return NULL;
}

/* The first move of the main line that has squares. Null if there is none before a pass. */
const struct pdn_node *pdn_first_move(const struct pdn_game *game);

/*
 * Whether the main line is numbered as in ordinary PDN: a number, two plies, the next number. No
 * layout of a book applies to such a game.
 */
bool pdn_is_plainly_numbered(const struct pdn_game *game);

/* Fills in a move node from its text. False if that is not exactly one move or a pass. */
bool pdn_node_scan(struct pdn_node *node);
void pdn_node_set_squares(struct pdn_node *node, const struct pdn_written *written);

/* A node that borrows the text. A move is scanned, and needs a NUL behind it. */
struct pdn_node pdn_node_of(enum pdn_node_kind kind, struct pdn_text text, struct pdn_place place);

/* All the squares of a move node that has some. */
void pdn_node_squares(const struct pdn_node *node, struct pdn_written *written);

/* Appends a move or a gap as it was written, but for any spaces in it. */
void pdn_put_written(struct pdn_buffer *out, const struct pdn_node *node);

#endif
