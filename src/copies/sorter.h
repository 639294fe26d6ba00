/* Takes more games than memory holds, and yields them in order, with or without their copies. */
#ifndef PDN_COPIES_SORTER_H
#define PDN_COPIES_SORTER_H

#include "base/error.h"
#include "copies/known.h"
#include "query/field.h"
#include "replay/referee.h"
#include "write/writers.h"

enum pdn_sort_mode {
	PDN_SORT_ALL,	    /* yields every game */
	PDN_SORT_UNIQUE,    /* yields one game, merged, for each set of copies */
	PDN_SORT_DUPLICATES /* yields no games, but the copies that PDN_SORT_UNIQUE would drop */
};

/* Whatever the options point to must outlive the sorter. */
struct pdn_sort_options {
	enum pdn_sort_mode mode;
	unsigned similar; /* a bit for each pdn_likeness of near copies that counts too */
	const struct pdn_field *keys; /* games with equal keys stay in the order of arrival */
	size_t key_count;
	const struct pdn_opening_names *openings;    /* null unless a key needs them */
	const struct pdn_known *known;		     /* likewise */
	const struct pdn_known_copies *known_copies; /* with known */
	bool reverse; /* the keys; or if there are none, the order of arrival */
	enum pdn_date_order date_order;
	struct pdn_write_options write_options;
	const struct pdn_variant *variant; /* that the user names, or null */
	size_t budget;			   /* bytes of memory, past which it spills to disk */
	const char *directory;		   /* where it spills */
};

struct pdn_duplicate {
	struct pdn_game_location copy;
	struct pdn_game_location kept; /* which may in turn be a near copy of a third */
	enum pdn_likeness reason;
};

struct pdn_game_sorter;
struct pdn_prepared_game;

/* The error must outlive the sorter, and tells why this or any later call has failed. */
struct pdn_game_sorter *pdn_game_sorter_new(const struct pdn_sort_options *options,
					    struct pdn_error *error);
void pdn_game_sorter_free(struct pdn_game_sorter *sorter);

/*
 * Does the work on a complete game that needs no other, and may run on several threads at once.
 * It appends the game's text to out, and returns the rest in the referee's arena. A lack of memory
 * shows in that arena or in out. The file's name must outlive the sorter.
 */
struct pdn_prepared_game *pdn_game_sorter_prepare(const struct pdn_game_sorter *sorter,
						  const char *file, struct pdn_replay *replay,
						  struct pdn_referee *referee,
						  struct pdn_buffer *out);

/* Copies a prepared game, with the text that was appended for it. One thread at a time. */
bool pdn_game_sorter_add(struct pdn_game_sorter *sorter, const struct pdn_prepared_game *game,
			 struct pdn_text text);

/*
 * Each yields the next item, and is false at the end or on failure. Nothing may be added after the
 * first call. A text lasts until the next call. Duplicates come in the order of arrival.
 */
bool pdn_game_sorter_next(struct pdn_game_sorter *sorter, struct pdn_text *text);
bool pdn_game_sorter_next_duplicate(struct pdn_game_sorter *sorter,
				    struct pdn_duplicate *duplicate);

/* What is unsure in the search for copies, which runs when the first item is asked for. */
const struct pdn_copy_doubts *pdn_game_sorter_doubts(const struct pdn_game_sorter *sorter);

#endif
