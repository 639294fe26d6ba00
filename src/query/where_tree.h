/* A compiled query, which where_parse.c or where_options.c builds and where.c evaluates. */
#ifndef PDN_QUERY_WHERE_TREE_H
#define PDN_QUERY_WHERE_TREE_H

#include "query/where.h"

/* A relation is the set of orders under which it holds. */
enum pdn_relation {
	PDN_LESS = 1,
	PDN_EQUAL = 2,
	PDN_GREATER = 4,
	PDN_AT_MOST = PDN_LESS | PDN_EQUAL,
	PDN_UNEQUAL = PDN_LESS | PDN_GREATER,
	PDN_AT_LEAST = PDN_EQUAL | PDN_GREATER,
};

/* A date, and the same date in the last year that it may mean, as 1979 is for "197?". */
struct pdn_days {
	struct pdn_date first;
	struct pdn_date last;
};

enum pdn_term_kind {
	/* Values. */
	PDN_TERM_CONSTANT,
	PDN_TERM_FIELD,
	PDN_TERM_COUNT,
	PDN_TERM_SUM,
	/* Conditions. */
	PDN_TERM_COMPARE,
	PDN_TERM_COMPARE_DATES, /* the first operand is a tag that holds a date */
	PDN_TERM_MATCH,
	PDN_TERM_NOT,
	PDN_TERM_AND,
	PDN_TERM_OR,
	/* Conditions on the whole game, which only the options of pdn-grep make. */
	PDN_TERM_WITHIN, /* the operand is a number in one of the spans */
	PDN_TERM_PLAYER, /* the regex matches either player */
	PDN_TERM_WINNER,
	PDN_TERM_LOSER,
	PDN_TERM_COMMENT,  /* the regex matches any comment, even in a variation */
	PDN_TERM_OPENING,  /* the game starts with the moves */
	PDN_TERM_POSITION, /* the main line reaches the position */
};

/* What a count such as white(31..50) counts. */
enum pdn_count_kind {
	PDN_COUNT_WHITE = PDN_WHITE,
	PDN_COUNT_BLACK = PDN_BLACK,
	PDN_COUNT_KINGS,
	PDN_COUNT_EMPTY
};

/* In a term's needs, for White or Black: the variant, unless the game has tags of those names. */
enum { PDN_NEEDS_SIDES = 1 << 15 };

/* In a term's needs: it may change at a ply that leaves the numbers of men and kings alone. */
enum { PDN_NEEDS_EACH_PLY = 1 << 14 };

struct pdn_span {
	uint64_t least;
	uint64_t most;
};

/* The operands of a chain are a list, so that only nesting makes the tree deep. */
struct pdn_term {
	enum pdn_term_kind kind;
	unsigned needs; /* of enum pdn_field_need, with those of its operands */
	size_t index;	/* among all the terms of the query */
	const char *at; /* where it starts in the query */
	struct pdn_term *operands;
	struct pdn_term *next;
	bool compares_count; /* with a constant that stands after it */
	bool subtracted;     /* as an operand of a sum */
	union {
		struct {
			struct pdn_value value; /* a number has its text too */
			bool is_number;		/* even if it is in quotes */
			struct pdn_days days;	/* if it is compared with a date */
		} constant;
		struct pdn_field field;
		struct {
			enum pdn_count_kind what;
			struct pdn_text squares; /* a byte for each name */
		} count;
		enum pdn_relation relation;
		struct pdn_regex *regex;
		struct {
			struct pdn_span *at;
			size_t count;
		} spans;
		struct pdn_opening_moves opening;
		struct pdn_position_query position;
	};
};

/* What stands between two "then"s. */
struct pdn_where_stage {
	const struct pdn_term *condition;
	uint32_t plies; /* for which it must hold */
};

/* An empty query, to be filled and then passed to pdn_where_finish. Null without memory. */
struct pdn_where *pdn_where_new(unsigned regex_flags);

/* Copies a term into the query, and gives the copy its index. Null without memory. */
struct pdn_term *pdn_term_add(struct pdn_where *where, struct pdn_term term);

/* As pdn_regex_compile, but the query owns the result. */
struct pdn_regex *pdn_where_regex(struct pdn_where *where, struct pdn_text pattern,
				  struct pdn_error *error);

/* Returns the query. If that is null, lacked memory or has an error, frees it and returns null. */
struct pdn_where *pdn_where_finish(struct pdn_where *where, struct pdn_error *error);

/* Appends a text without its case or accents, as the flags of enum pdn_regex_flag ask. */
void pdn_put_comparable(struct pdn_buffer *out, struct pdn_text text, unsigned flags);

/* False if the text gives no year. */
bool pdn_read_days(struct pdn_text text, struct pdn_days *days);

/*
 * Whether the relation holds for each day that the date may mean. Within the period is equal.
 * If the answer depends on whether day or month comes first, the game notes that.
 */
bool pdn_days_relate(struct pdn_game *game, struct pdn_days date, enum pdn_relation relation,
		     struct pdn_days period);

#endif
