#include "rules/short_form.h"

#include "rules/path.h"

#include <limits.h>
#include <stdlib.h>

static struct pdn_bits pieces_on_file(const struct pdn_variant *variant,
				      const struct pdn_position *position, unsigned file)
{
	struct pdn_bits found = {0, 0};

	for (struct pdn_bits own = position->side[position->turn]; pdn_bits_any(own);) {
		const unsigned point = pdn_bits_pop(&own);

		if (pdn_point_file(variant, point) == file)
			pdn_bits_add(&found, point);
	}
	return found;
}

void pdn_match_short(const struct pdn_variant *variant, const struct pdn_position *position,
		     const struct pdn_path *path, struct pdn_moves *moves)
{
	struct pdn_bits pieces = pieces_on_file(variant, position, pdn_path_file(path));
	struct pdn_path full = *path;
	struct pdn_moves some;

	pdn_moves_clear(moves);
	while (pdn_bits_any(pieces) && !moves->overflow) {
		full.point[0] = (uint8_t)pdn_bits_pop(&pieces);
		variant->family->match(variant, position, &full, &some);
		for (size_t i = 0; i < some.count; i++)
			pdn_moves_add(moves, some.move[i]);
		moves->overflow |= some.overflow;
		moves->jumps += some.jumps;
	}
}

/* Least for a piece in line with the next square; then for a near one; then for one behind it. */
static unsigned remoteness(const struct pdn_move_check *check, unsigned point)
{
	const struct pdn_board *const board = &check->variant->board;
	const unsigned next = check->path->point[1];
	const int rise = board->y[next] - board->y[point];
	const bool in_line = point != next && abs(rise) == abs(board->x[next] - board->x[point]);
	const bool forward = (rise > 0) == (check->position->turn == PDN_WHITE);

	return 2 * ((in_line ? 0U : PDN_SIZE_MAX) + (unsigned)abs(rise)) + !forward;
}

enum pdn_code pdn_explain_short(const struct pdn_move_check *check, struct pdn_moves *scratch)
{
	const unsigned file = pdn_path_file(check->path);
	struct pdn_bits pieces = pieces_on_file(check->variant, check->position, file);
	struct pdn_path full = *check->path;
	struct pdn_move_check likeliest = *check;
	unsigned least = UINT_MAX;

	if (!pdn_bits_any(pieces))
		return pdn_reject_move(check, PDN_EMPTY_SQUARE, "%s has no piece on file %c",
				       pdn_check_side_name(check), (char)('a' + file));
	while (pdn_bits_any(pieces)) {
		const unsigned point = pdn_bits_pop(&pieces);

		if (remoteness(check, point) < least) {
			least = remoteness(check, point);
			full.point[0] = (uint8_t)point;
		}
	}
	likeliest.path = &full;
	pdn_putf(check->why, "no move from file %c fits; from %s, ", (char)('a' + file),
		 pdn_check_point_name(check, full.point[0]).text);
	return pdn_explain(&likeliest, scratch);
}
