#include "api/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

static const char annotated[] =
	"[White \"Otter\"]\n[GameType \"20\"]\n"
	"{Before} 1. 32-28! {Centre} (1. 33-28 $2) 19-23 2. 37-32 *\n\n"
	"[Wit \"Heron\"]\n1. 32-28 19-23 /FEN \"W:W28:B23\"/ 2. 28x19 2-0\n\n"
	"[GameType \"20,W,10,10,A0,0\"]\n1. d4-e5 *\n\n"
	"[GameType \"20\"]\n[FEN \"W:WK43:B17,28,38,40\"]\n1. 43x45 *\n";

static const char xml[] =
	"<?xml version=\"1.0\"?>\n<games version=\"1\"><game variant=\"international\">"
	"<tag name=\"White\">Otter &amp; Heron</tag>"
	"<move number=\"1\" side=\"white\" from=\"32\" to=\"28\"/><comment>Centre</comment>"
	"<move number=\"1\" side=\"white\" from=\"19\" to=\"23\"/></game></games>\n";

/* "Ivanov Aleksandr" and "Chempionat goroda po shashkam", in Windows-1251. */
static const char cyrillic[] =
	"[White \"\xC8\xE2\xE0\xED\xEE\xE2 \xC0\xEB\xE5\xEA\xF1\xE0\xED\xE4\xF0\"]\n"
	"[Event \"\xD7\xE5\xEC\xEF\xE8\xEE\xED\xE0\xF2 \xE3\xEE\xF0\xEE\xE4\xE0 \xEF\xEE "
	"\xF8\xE0\xF8\xEA\xE0\xEC\"]\n1. c3-d4 f6-g5 *\n";

const struct sample samples[] = {
	{.name = "trials",
	 .bytes = "game=La Chascona.lud\nSTART GAME OPTIONS\nBoard/Plain\nEND GAME OPTIONS\n"
		  "Move=[Move:mover=1,from=24,to=4,actions=[Move:from=24,to=4]]\n"
		  "Move=[Move:mover=2,actions=[Pass:decision=true]]\nwinner=1\nrankings=0,1,2\n"
		  "game=Unknown.lud\nMove=[Move:mover=1,actions=[Pass:decision=true]]\n"},
	{.name = "PDN", .bytes = annotated},
	{.name = "XML", .bytes = xml},
	{.name = "gzip", .bytes = annotated, .gzip = 1},
	{.name = "an archive", .file = "tests/golden/brazilian.pdn.pdz"},
	{.name = "a guessed code page", .bytes = cyrillic},
	{.name = "a named code page", .bytes = cyrillic, .option = "encoding", .value = "CP1251"},
	{.name = "a rule file",
	 .bytes = annotated,
	 .option = "rules",
	 .value = "formats/variants/international.rules"},
	{0},
};

static void mix(uint64_t *hash, uint64_t number)
{
	*hash = (*hash ^ number) * 0x100000001B3U + 1;
}

/* Null stands for a lack of memory. */
static void mix_text(struct digest *digest, uint64_t *hash, const char *text)
{
	if (text == NULL && digest->status == PDNKIT_OK)
		digest->status = PDNKIT_NO_MEMORY;
	for (; text != NULL && *text != '\0'; text++)
		mix(hash, (unsigned char)*text);
	mix(hash, 0);
}

static void note(struct digest *digest, int status)
{
	if (digest->status == PDNKIT_OK)
		digest->status = status;
}

static void mix_diagnostic(struct digest *digest, uint64_t *hash, const pdnkit_diagnostic *item)
{
	mix_text(digest, hash, pdnkit_diagnostic_code(item));
	mix_text(digest, hash, pdnkit_diagnostic_message(item));
	mix(hash, (uint64_t)pdnkit_diagnostic_line(item));
}

/* Frees the text. */
static void mix_answer(struct digest *digest, uint64_t *hash, int status, char **text)
{
	note(digest, status);
	mix_text(digest, hash, *text);
	pdnkit_free(*text);
}

static void digest_rows(struct digest *digest, uint64_t *hash, const pdnkit_game *game)
{
	char *text;

	mix_answer(digest, hash, pdnkit_game_rows(game, NULL, NULL, "json", &text), &text);
	mix_answer(digest, hash, pdnkit_game_rows(game, "move,legal", "ply < 2", "csv", &text),
		   &text);
	mix_answer(digest, hash, pdnkit_game_walk(game, "tsv", &text), &text);
}

static void digest_game(struct digest *digest, pdnkit_game *game)
{
	static const char *const formats[] = {"pdn", "xml", "json"};
	uint64_t hash = (uint64_t)pdnkit_game_valid(game);
	const char *text;

	mix(&hash, (uint64_t)pdnkit_game_complete(game));
	mix_text(digest, &hash, pdnkit_game_variant(game));
	mix_text(digest, &hash, pdnkit_game_tag(game, "White"));
	for (int i = 0; pdnkit_game_diagnostic(game, i) != NULL; i++)
		mix_diagnostic(digest, &hash, pdnkit_game_diagnostic(game, i));
	for (int ply = 0; ply <= pdnkit_game_plies(game); ply++) {
		mix_text(digest, &hash, pdnkit_game_move(game, ply));
		mix_text(digest, &hash, pdnkit_game_fen(game, ply));
		mix_text(digest, &hash, pdnkit_game_comment(game, ply));
	}
	for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
		note(digest, pdnkit_game_write(game, formats[i], &text, NULL));
		mix_text(digest, &hash, text);
	}
	digest_rows(digest, &hash, game);
	if (digest->status == PDNKIT_OK)
		digest->game[digest->games++] = hash;
}

static size_t compress_text(const char *text, unsigned char *out, unsigned room)
{
	z_stream stream = {.next_in = (const unsigned char *)text,
			   .avail_in = (unsigned)strlen(text),
			   .avail_out = room};

	stream.next_out = out;
	deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, 1, Z_DEFAULT_STRATEGY);
	deflate(&stream, Z_FINISH);
	deflateEnd(&stream);
	return stream.total_out;
}

static const char *source_path(char *path, size_t room, const char *file)
{
	const char *const source = getenv("PDN_SOURCE");

	snprintf(path, room, "%s/%s", source != NULL ? source : ".", file);
	return path;
}

static pdnkit_reader *open_sample(const struct sample *sample, struct digest *digest,
				  unsigned char *room, unsigned size)
{
	pdnkit_options *const options = pdnkit_options_new();
	const char *value = sample->value;
	pdnkit_reader *reader;
	char path[4096];

	if (sample->option != NULL && strcmp(sample->option, "rules") == 0)
		value = source_path(path, sizeof path, value);
	if (sample->option != NULL)
		note(digest, pdnkit_options_set(options, sample->option, value));
	if (sample->file != NULL)
		reader = pdnkit_open(source_path(path, sizeof path, sample->file), options);
	else if (sample->gzip)
		reader = pdnkit_open_memory(room, compress_text(sample->bytes, room, size), NULL,
					    options);
	else
		reader = pdnkit_open_memory(sample->bytes, strlen(sample->bytes), NULL, options);
	pdnkit_options_free(options);
	return reader;
}

void digest_sample(const struct sample *sample, struct digest *digest)
{
	pdnkit_game *games[SAMPLE_GAMES_MAX];
	unsigned char room[1024];
	size_t count = 0;

	*digest = (struct digest){0};

	pdnkit_reader *const reader = open_sample(sample, digest, room, sizeof room);

	while (count < SAMPLE_GAMES_MAX && (games[count] = pdnkit_next(reader)) != NULL)
		count++;

	const int status = pdnkit_reader_status(reader);

	for (int i = 0; pdnkit_reader_diagnostic(reader, i) != NULL; i++)
		mix_diagnostic(digest, &digest->rest, pdnkit_reader_diagnostic(reader, i));
	pdnkit_close(reader);
	for (size_t i = 0; i < count; i++) {
		digest_game(digest, games[i]);
		pdnkit_game_free(games[i]);
	}
	note(digest, status);
}

static void digest_made_game(struct digest *digest, const pdnkit_position *start)
{
	static const char *const moves[] = {"18x9", "{Forced.}"};
	uint64_t *const hash = &digest->rest;
	pdnkit_game *plain;
	pdnkit_game *named = NULL;
	char *text;

	mix_answer(digest, hash, pdnkit_game_new(start, moves, 2, &plain, &text), &text);
	if (plain != NULL)
		mix_answer(digest, hash,
			   pdnkit_game_with_tag(plain, "White", "Otter", &named, &text), &text);
	pdnkit_game_free(plain);
	if (named == NULL)
		return;

	const pdnkit_game *const games[] = {named};
	pdnkit_position *const end = pdnkit_game_position(named, pdnkit_game_plies(named));

	mix_answer(digest, hash, pdnkit_write(games, 1, "html", NULL, &text, NULL), &text);
	pdnkit_game_free(named);
	mix_answer(digest, hash, pdnkit_position_svg(end, 0, &text), &text);
	mix_answer(digest, hash, pdnkit_position_search(end, 100, "json", &text), &text);
	pdnkit_position_free(end);
}

void digest_position(struct digest *digest)
{
	pdnkit_position *const start = pdnkit_position_new("english", "B:W18,27:B9,10", NULL);
	pdnkit_position *const position = pdnkit_position_copy(start);

	*digest = (struct digest){0};
	pdnkit_position_free(start);
	note(digest, pdnkit_position_play(position, "9-14"));
	if (pdnkit_position_play(position, "27-23") != PDNKIT_MALFORMED)
		note(digest, pdnkit_position_status(position));
	mix_text(digest, &digest->rest, pdnkit_position_message(position));
	mix_text(digest, &digest->rest, pdnkit_position_fen(position));
	for (int i = 0; pdnkit_position_move(position, i) != NULL; i++)
		mix_text(digest, &digest->rest, pdnkit_position_move(position, i));
	if (digest->status == PDNKIT_OK)
		digest_made_game(digest, position);
	pdnkit_position_free(position);
}

int digest_agrees(const struct digest *digest, const struct digest *whole)
{
	if (digest->status == PDNKIT_OK &&
	    (digest->games != whole->games || digest->rest != whole->rest))
		return 0;
	return digest->games <= whole->games &&
	       memcmp(digest->game, whole->game, digest->games * sizeof *digest->game) == 0;
}
