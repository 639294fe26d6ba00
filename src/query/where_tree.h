/* A compiled query, as its parser leaves it for its evaluator. */
#ifndef PDN_QUERY_WHERE_TREE_H
#define PDN_QUERY_WHERE_TREE_H

#include "base/arena.h"
#include "query/where.h"
#include "query/where_compare.h"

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
};

enum pdn_counted {
	PDN_COUNT_WHITE = PDN_WHITE,
	PDN_COUNT_BLACK = PDN_BLACK,
	PDN_COUNT_KINGS,
	PDN_COUNT_EMPTY
};

/* In a term's needs, for White or Black: the variant, unless the game has tags of those names. */
enum { PDN_NEEDS_SIDES = 1 << 15 };

/* In a term's needs: it may change at a ply that leaves the numbers of men and kings alone. */
enum { PDN_NEEDS_EACH_PLY = 1 << 14 };

/* The operands of a chain are a list, so that only nesting makes the tree deep. */
struct pdn_term {
	enum pdn_term_kind kind;
	unsigned needs; /* its operands' too */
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
			enum pdn_counted what;
			struct pdn_text squares; /* a byte for each name */
		} count;
		enum pdn_relation relation;
		struct pdn_regex *regex;
	};
};

/* What stands between two "then"s. */
struct pdn_where_stage {
	const struct pdn_term *condition;
	uint32_t plies; /* for which it must hold */
};

struct pdn_where {
	struct pdn_arena arena;	   /* holds the terms */
	struct pdn_buffer stages;  /* of struct pdn_where_stage */
	struct pdn_buffer fields;  /* of pointers to the fields in the terms */
	struct pdn_buffer regexes; /* of pointers, which it owns */
	struct pdn_error warning;
	unsigned regex_flags; /* they hold for comparisons of text too */
	size_t term_count;
	bool counts_material;
	unsigned needs;
};

#endif
