/*
 * What the readers of all formats have in common. A stream is the text of one file, a batch is some
 * whole games that were read from a stream, and a pdn_format_reader turns the one into the other.
 */
#ifndef PDN_READ_STREAM_H
#define PDN_READ_STREAM_H

#include "io/source.h"
#include "record/builder.h"
#include "rules/catalogue.h"

enum {
	PDN_BATCH_SIZE = 64 << 10, /* about as much PDN as makes a batch */
	PDN_STREAM_PADDING = 16,
};

/* Some whole games of one file, with all the memory that they borrow. Ready when zeroed. */
struct pdn_batch {
	struct pdn_buffer text;
	struct pdn_arena arena; /* a lack of memory shows here */

	/* A reader that can cut between games without parsing leaves the parsing to any thread. */
	struct {
		void (*parse)(struct pdn_batch *batch, struct pdn_builder *builder); /* or null */
		size_t length;	 /* of the part of the text that is to be parsed */
		uint32_t column; /* characters before that part on its first line */
		unsigned layout;
		bool strict;
	} pending;

	/* Games, only_text and lines are complete only when nothing is pending. */
	struct pdn_game *games;
	bool only_text;		/* the one game has nothing but comments and stray text */
	struct pdn_game *added; /* the latest game of pdn_batch_add, or null */
	size_t streamed;	/* bytes that were parsed as they came, and are not in text */
	uint64_t lines;		/* line ends that were read for this batch */
	uint64_t lines_before;	/* the part of lines that comes before text */

	struct pdn_diagnostics notices; /* about no game; a line, if not zero, is the file's */
	bool last;
	const char *other_data; /* names the unread data that follows the last batch, or null */
};

/* Empties a batch, and keeps some memory. In the end its owner frees text and arena. */
void pdn_batch_clear(struct pdn_batch *batch);

/* Finishes the builder's game, whose line_base must be set, and appends it to the batch. */
void pdn_batch_add(struct pdn_batch *batch, struct pdn_builder *builder);

/* The caller sets the members up to variant; the rest starts as zero. */
struct pdn_stream {
	struct pdn_source *source; /* of UTF-8; every failure goes to its error */
	struct pdn_decoding *decoding;
	const struct pdn_format_reader *const *readers; /* the table of read/readers.h */
	unsigned layout;
	bool strict;
	/* For a format that numbers the points its own way. The variant is the user's, or null. */
	const struct pdn_catalogue *catalogue;
	const struct pdn_variant *variant;

	struct pdn_buffer carry; /* read, but in no batch yet */
	bool drained;		 /* nothing follows the carry */
	bool paused;		 /* drained only for now, at the end of a game on a live pipe */
	uint32_t column;	 /* characters before the carry on its line, for a reader to keep */
	uint64_t lines;		 /* line ends before the carry */

	/* The text of a live pipe, which is held back until a game is whole. */
	struct pdn_live {
		struct pdn_buffer held;
		size_t given; /* bytes of held that have gone to a reader */
		size_t ready; /* bytes of held that may go */
		bool whole;   /* a game ends at ready */
		bool ended;
		const struct pdn_format_reader *reader; /* of the latest game, or null */
	} live;
};

/* Reads until the buffer holds size bytes or all, and pads them with NULs. False without memory. */
bool pdn_stream_fill(struct pdn_stream *stream, struct pdn_buffer *buffer, size_t size);

/* Drops the first count bytes of the carry, and counts their lines for the batch. */
void pdn_stream_consume(struct pdn_stream *stream, struct pdn_batch *batch, size_t count);

/* Ends the input early, at other data that cannot be read. The name is for the message. */
void pdn_stream_stop(struct pdn_stream *stream, const char *other_data);

/* The first place in text at which the part stands, or null. */
static inline const char *pdn_find(struct pdn_text text, const char *part)
{
	return memmem(text.at, text.length, part, strlen(part));
}

enum pdn_answer { PDN_NO, PDN_YES, PDN_NEEDS_MORE_TEXT };

/*
 * All that is known of one format. A file is one or more documents, each in any format. The last
 * reader of the table takes whatever text the others refuse, so it needs no starts and no
 * starts_live. Any member that is called optional may be null.
 */
struct pdn_format_reader {
	const char *name;    /* as --to has it */
	const char *title;   /* for messages */
	const char *endings; /* optional: of file names that promise games, as in ".pdn|.pgn" */
	bool is_bulky;	     /* a game takes many times the bytes of its PDN */

	/* Optional: whether a file of a folder or an archive has games anywhere in text. */
	bool (*shows_games)(struct pdn_text text);

	/*
	 * Optional: whether the text starts with a declaration of its encoding. If so, encoding
	 * gets the name of an 8-bit encoding, or else is made empty.
	 */
	bool (*declares_encoding)(struct pdn_text text, char encoding[PDN_ENCODING_MAX]);

	/* Whether a document starts so, leading space aside. */
	bool (*starts)(struct pdn_text text);
	bool keeps_indentation; /* feed is given the space before the document, to count columns */

	/*
	 * Optional: whether a line within another format, which is not empty, is the first of this
	 * one. After damage there, a slight likeness is enough.
	 */
	bool (*starts_line)(struct pdn_text line, bool after_damage);

	/*
	 * Optional: whether games surely start here, amid prose that might only mention the format.
	 * It is asked only of a text in which it is true at some signature, such as "<".
	 */
	bool (*starts_amid_prose)(struct pdn_text text);
	const char *signature;
	bool counts_in_line_comment; /* the games count even in a line comment of PDN */

	/* Like starts, for a live pipe's padded text. If follows_own, it read the last game. */
	enum pdn_answer (*starts_live)(struct pdn_text text, bool follows_own);

	/*
	 * For a live pipe: the length of the whole games with which a padded text starts. After
	 * zero it is called again with a longer text. Search has search_size bytes, which are zero
	 * at first.
	 */
	size_t (*find_end)(void *search, const struct pdn_stream *stream, struct pdn_text text);
	size_t search_size;

	/* Each document gets state_size zeroed bytes. Optional: release frees what they point to.
	 */
	size_t state_size;
	void (*release)(void *state);

	/*
	 * Adds whole games to the batch, and sets its last if no more can be read. Returns true if
	 * instead the document has ended; if the next has the same format, it gets the same batch.
	 * The builder's arena is the batch's.
	 */
	bool (*feed)(void *state, struct pdn_stream *stream, struct pdn_batch *batch,
		     struct pdn_builder *builder);
};

/* Asks starts_line of each of the stream's readers, except the one with the given name. */
bool pdn_starts_other_format(const struct pdn_stream *stream, const char *own_name,
			     struct pdn_text line, bool after_damage);

#endif
