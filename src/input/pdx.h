/* FILE.pdx: an index that tells which batches of a file may hold a position. */
#ifndef PDN_INPUT_PDX_H
#define PDN_INPUT_PDX_H

#include "base/vector.h"
#include "input/options.h"
#include "read/readers.h"

#include <sys/stat.h>

#define PDX_ENDING ".pdx"
#define PDX_MAGIC "\x89PDX\r\n\x1A\n"

/* With more positions than this to look for, an index would save little, and is not asked. */
enum { PDX_KEYS_MAX = 256 };

/* A batch's place in its file. */
struct pdx_place {
	struct pdn_bookmark bookmark;
	uint64_t length; /* of its text */
	uint64_t games;	 /* before it */
	uint64_t lines;	 /* before it */
};

/* What detection found in a batch, as far as it has yet to be recalled. */
struct pdx_detections {
	struct pdn_text rest;
	uint32_t recalled; /* of the games that the first of the rest is for */
};

static inline bool pdx_is_index(struct pdn_source *source)
{
	return source->seek != NULL &&
	       pdn_text_is(pdn_source_peek(source, sizeof PDX_MAGIC - 1), PDX_MAGIC);
}

/* Whether nothing can have been written to the file between two looks at it. */
bool pdx_is_unchanged(const struct stat *before, const struct stat *after);

/* Making an index. The caller zeroes this, sets options and file, and takes what comes to out. */
struct pdx_maker {
	const struct pdn_input_options *options;
	struct stat file; /* before it was read */
	struct pdn_buffer out;

	/* Private. */
	uint64_t written;
	uint32_t seed;
	struct pdn_restart restart, next_restart;
	struct pdn_map known_boards;
	bool met_overruled;

	/* Of the group of batches that is being filled. */
	PDN_VECTOR(struct pdx_entry) entries;
	PDN_VECTOR(struct pdx_detection) detections;
	struct pdn_buffer boards;
	struct pdn_buffer keys;
};

/* The encoding is empty if the reading guesses it. */
void pdx_begin(struct pdx_maker *maker, const char *encoding);
void pdx_add_batch(struct pdx_maker *maker, const struct pdx_place *place, bool has_notices);

/* On any thread: appends the keys of a game's positions, eight bytes for each. */
void pdx_put_keys(struct pdn_buffer *out, const struct pdn_replay *replay);
void pdx_add_game(struct pdx_maker *maker, const struct pdn_replay *replay, struct pdn_text keys);
void pdx_end(struct pdx_maker *maker);
void pdx_maker_free(struct pdx_maker *maker);

/* Using one. A zeroed selection is not in use. */
struct pdx_selection {
	bool is_used;
	struct pdn_error refusal; /* why an index that exists is not */
	char encoding[PDN_ENCODING_MAX];
	struct pdn_buffer batches;
	size_t taken; /* of those bytes */
};

/* Asks the file's index, if it has one, for the batches that the options' goal or keys call for. */
void pdx_select(struct pdx_selection *selection, const char *file,
		const struct pdn_input_options *options, struct pdn_input_findings *findings);

/* Takes the next batch, and lends its detections. False after the last. */
bool pdx_next(struct pdx_selection *selection, struct pdx_place *place,
	      struct pdn_text *detections);

/* For each game of that batch in turn: gives an untagged one its variant, as detection did. */
void pdx_recall(struct pdx_detections *detections, const struct pdn_catalogue *catalogue,
		struct pdn_replay *replay);

#endif
