/*
 * Writing games in any format. It takes two steps, so that most of the work can be done on any
 * thread. First pdn_put_game makes a piece of each game, which may be kept, sorted or dropped. Then
 * a document joins the pieces in their order, with a beginning before them and an end after them.
 */
#ifndef PDN_WRITE_WRITERS_H
#define PDN_WRITE_WRITERS_H

#include "base/map.h"
#include "record/name.h"
#include "write/caption.h"
#include "write/export.h"

/* One file of games on its way out. The caller zeroes it and sets the first two members. */
struct pdn_document {
	const struct pdn_writer *writer;
	const char *title; /* for a format that has one; null lets the writer choose */

	/* For the writer's own use. */

	uint64_t added;
	struct pdn_common_event event; /* of the games that were previewed */
	struct pdn_roster players;
	struct pdn_map shared; /* parts that are written once for several games */
};

/* Each function appends to out, where a lack of memory shows. */
struct pdn_writer {
	const char *name;	/* as --to gives it */
	const char *endings[3]; /* of the names of its files, with the dot; a null ends them */
	bool has_positions;	/* it can give the position after every move */

	/* Makes the piece of one game, and uses up the export. */
	void (*put)(struct pdn_buffer *out, struct pdn_export *exporter);

	/* Most formats are a fixed head, the pieces as they are, and a fixed foot. */
	const char *head;
	const char *foot;

	/* Any other format has these four instead, and sees every piece before it begins. */
	void (*preview)(struct pdn_document *document, struct pdn_text piece);
	void (*begin)(struct pdn_buffer *out, struct pdn_document *document);
	void (*add)(struct pdn_buffer *out, struct pdn_document *document, struct pdn_text piece);
	void (*end)(struct pdn_buffer *out, struct pdn_document *document);
};

#define PDN_DECLARE_WRITER(format, writer) extern const struct pdn_writer writer;
PDN_WRITERS(PDN_DECLARE_WRITER)

/* Indexed by enum pdn_format. */
extern const struct pdn_writer *const pdn_writers[PDN_FORMATS];

/* The format of that name, or PDN_FORMATS. */
enum pdn_format pdn_format_named(const char *name);

/*
 * Appends the piece of a replayed game, which must have been read whole. Warnings go to the replay.
 * A lack of memory shows in out or in the referee's arena.
 */
void pdn_put_game(struct pdn_buffer *out, struct pdn_replay *replay,
		  const struct pdn_write_options *options, struct pdn_referee *referee);

void pdn_document_begin(struct pdn_buffer *out, struct pdn_document *document);
void pdn_document_add(struct pdn_buffer *out, struct pdn_document *document, struct pdn_text piece);
void pdn_document_end(struct pdn_buffer *out, struct pdn_document *document);
void pdn_document_free(struct pdn_document *document);

/* In options.c. */

/* An option of the writers, as pdn-convert and the library both offer it. */
struct pdn_write_setting {
	const char *name;
	const char *argument; /* its choices; or null if they are no and yes; or PDN_WRITE_LIST */
	const char *help;
};

#define PDN_WRITE_LIST "LIST"

enum { PDN_WRITE_SETTINGS = 7 };

extern const struct pdn_write_setting pdn_write_settings[PDN_WRITE_SETTINGS];

/*
 * A value at null restores the default, and a wrong one sets the error. A list adds to what is set.
 * False if there is no option of that name.
 */
bool pdn_set_write_option(struct pdn_write_options *options, const char *name,
			  struct pdn_text value, struct pdn_error *error);

/* Fails if the options ask for what their format lacks. */
bool pdn_check_write_options(const struct pdn_write_options *options, struct pdn_error *error);

#endif
