/* Writes random games for the benchmark: generate VARIANT BYTES. */
#include "common/memory.h"
#include "common/player.h"

#include <stdio.h>

int main(int argc, char **argv)
{
	static struct test_game game;
	uint64_t seed = 1;
	uint64_t bytes;

	if (argc != 3 || !pdn_text_number(pdn_text_of(argv[2]), UINT64_MAX / 16, &bytes) ||
	    (game.variant = pdn_catalogue_find(test_catalogue(), pdn_text_of(argv[1]))) == NULL) {
		fputs("usage: generate VARIANT BYTES\n", stderr);
		return 2;
	}
	for (uint64_t written = 0, number = 0; written < bytes;
	     written += game.text.length, number++) {
		const unsigned open = (unsigned)(number / 60);

		game.text.length = 0;
		game.plies_max = 40 + test_random(&seed, 80);
		pdn_putf(&game.text,
			 "[Event \"Open %u\"]\n[Date \"%u.%02u.%02u\"]\n[Round \"%u\"]\n", open,
			 1900 + open % 120, 1 + open % 12, 1 + open % 28,
			 (unsigned)(1 + number % 60 / 6));
		for (unsigned side = 0; side < 2; side++)
			pdn_putf(&game.text, "[%s \"Player %u\"]\n", side == 0 ? "White" : "Black",
				 test_random(&seed, 500));
		pdn_put_char(&game.text, '\n');
		test_play_game(&game, &seed);
		fwrite(game.text.data, 1, game.text.length, stdout);
	}
	return fflush(stdout) == 0 && !game.text.failed ? 0 : 2;
}
