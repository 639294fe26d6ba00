/* Reads the Round tag. */
#include "record/round.h"

#include "record/tag.h"

enum { ROUND_DIGITS_MAX = 9 };

uint32_t pdn_round_number(const struct pdn_game *game)
{
	const struct pdn_text text = pdn_game_value(game, PDN_TAG_ROUND);
	uint32_t round = 0;
	unsigned digits = 0;

	for (size_t i = 0; i < text.length && digits <= ROUND_DIGITS_MAX; i++) {
		if (pdn_is_digit(text.at[i])) {
			round = 10 * round + (uint32_t)(text.at[i] - '0');
			digits++;
		} else if (digits > 0) {
			break;
		}
	}
	return digits > 0 && digits <= ROUND_DIGITS_MAX ? round : PDN_NO_ROUND;
}
