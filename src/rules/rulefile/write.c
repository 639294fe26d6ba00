/* Writes the settings from the same tables of keys by which they are read. */
#include "rules/rulefile/read.h"

#include "rules/board.h"
#include "rules/fen.h"
#include "rules/path.h"
#include "rules/rulefile/ending.h"
#include "rules/rulefile/key.h"

/* A file for people has every setting, in columns. An archive has only what decides the moves. */
enum style { FOR_PEOPLE, FOR_ARCHIVE };

static void put_key(struct pdn_buffer *out, enum style style, const char *key)
{
	pdn_putf(out, "%-*s ", style == FOR_PEOPLE ? 22 : 0, key);
}

static void put_settings(struct pdn_buffer *out, enum style style, const struct pdn_key *keys,
			 const struct pdn_variant *variant)
{
	for (; keys->name != NULL; keys++) {
		const size_t line = out->length;

		if ((style == FOR_ARCHIVE && !pdn_key_decides_moves(keys, variant)) ||
		    (keys->usual_board_only && variant->board.described))
			continue;
		put_key(out, style, keys->name);

		const size_t value = out->length;

		pdn_key_put_value(out, keys, variant);
		if (out->length == value)
			out->length = line;
		else
			pdn_put_char(out, '\n');
	}
}

static void put_board(struct pdn_buffer *out, enum style style, const struct pdn_variant *variant)
{
	const struct pdn_board *const board = &variant->board;

	if (!board->described) {
		put_key(out, style, "board");
		pdn_putf(out, "%ux%u\n", board->width, board->height);
		return;
	}
	for (size_t i = 0; i < board->line_count; i++) {
		uint8_t points[PDN_SIZE_MAX];
		const size_t count = pdn_board_line_points(board, i, points);

		put_key(out, style, "line");
		for (size_t j = 0; j < count; j++)
			pdn_putf(out, "%s%c",
				 pdn_point_name(variant, PDN_ALGEBRAIC, points[j]).text,
				 j + 1 < count ? ' ' : '\n');
	}
}

static void put_rules(struct pdn_buffer *out, enum style style, const struct pdn_variant *variant)
{
	put_key(out, style, "name");
	pdn_putf(out, "%s\n", variant->name);
	put_key(out, style, "family");
	pdn_putf(out, "%s\n", variant->family->name);
	put_board(out, style, variant);
	put_settings(out, style, pdn_common_keys, variant);
	put_settings(out, style, variant->family->keys, variant);
	for (size_t i = 0; i < variant->start_count && !variant->start_implied; i++) {
		put_key(out, style, "arrangement");
		pdn_putf(out, "%s = ", variant->start[i].name);

		const size_t turn = out->length;

		pdn_put_fen(out, variant, variant->notation, &variant->start[i].position);
		/* The side to move is left open, so that it follows the setting 'first'. */
		if (!out->failed)
			out->data[turn] = '?';
		pdn_put_char(out, '\n');
	}
}

void pdn_put_rules(struct pdn_buffer *out, const struct pdn_variant *variant)
{
	put_rules(out, FOR_PEOPLE, variant);
	for (size_t i = 0; i < variant->ending_count; i++) {
		put_key(out, FOR_PEOPLE, "draw-ending");
		pdn_ending_put(out, &variant->ending[i]);
		pdn_put_char(out, '\n');
	}
	if (variant->game_type_count > 0)
		put_key(out, FOR_PEOPLE, "game-type");
	for (size_t i = 0; i < variant->game_type_count; i++)
		pdn_putf(out, "%u%c", variant->game_type[i],
			 i + 1 < variant->game_type_count ? ' ' : '\n');
}

void pdn_put_move_rules(struct pdn_buffer *out, const struct pdn_variant *variant)
{
	struct pdn_variant fixed = *variant;

	if (variant->family->fix_names != NULL)
		variant->family->fix_names(&fixed);
	put_rules(out, FOR_ARCHIVE, &fixed);
}

/* Of the common keys, only no-move changes the play. The others give names, starts and claims. */
void pdn_put_rules_key(struct pdn_buffer *out, const struct pdn_variant *variant)
{
	pdn_putf(out, "%s %u\n", variant->family->name, variant->no_move);
	put_board(out, FOR_PEOPLE, variant);
	put_settings(out, FOR_PEOPLE, variant->family->keys, variant);
}
