/*
 * client check|plies|pdn|xml|json FILE: uses nothing but the public header. It counts the games, or
 * lists their plies, or writes them. The status is 1 for an invalid game, and 2 for a failure.
 */
#include "api/pdnkit.h"

#include <stdio.h>
#include <string.h>

static int put_plies(pdnkit_game *game)
{
	for (int ply = 1; ply <= pdnkit_game_plies(game); ply++) {
		const char *const move = pdnkit_game_move(game, ply);

		if (move == NULL)
			return PDNKIT_NO_MEMORY;
		printf("%lld\t%d\t%s\t%s\n", (long long)pdnkit_game_number(game), ply, move,
		       pdnkit_game_fen(game, ply));
	}
	return PDNKIT_OK;
}

static int put_game(pdnkit_game *game, const char *format)
{
	const char *text;
	size_t size;
	const int status = pdnkit_game_write(game, format, &text, &size);

	fwrite(text, 1, size, status == PDNKIT_OK ? stdout : stderr);
	return status;
}

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;

	const char *const head = pdnkit_format_head(argv[1]);
	const int lists = strcmp(argv[1], "plies") == 0;
	pdnkit_reader *const reader = pdnkit_open(argv[2], NULL);
	pdnkit_game *game;
	long games = 0;
	long invalid = 0;
	int failed = 0;

	if (head != NULL)
		fputs(head, stdout);
	for (; (game = pdnkit_next(reader)) != NULL; games++) {
		invalid += !pdnkit_game_valid(game);
		if (head != NULL)
			failed |= put_game(game, argv[1]);
		else if (lists)
			failed |= put_plies(game);
		pdnkit_game_free(game);
	}
	if (head != NULL)
		fputs(pdnkit_format_foot(argv[1]), stdout);
	else if (!lists)
		printf("%ld games, %ld invalid\n", games, invalid);
	failed |= pdnkit_reader_status(reader);
	fputs(pdnkit_reader_message(reader), stderr);
	pdnkit_close(reader);
	return failed ? 2 : invalid > 0;
}
