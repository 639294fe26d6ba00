/*
 * Finds the symmetries of a board by backtracking. The points are given images one after another,
 * and an image fits if it stands to each earlier image as the point stands to that earlier point.
 * On squares, two points stand to each other by their distance, which finds the turns and mirrors.
 * On lines it is by their number of steps along one line, which also finds what no turn or mirror
 * shows, such as exchanging the inner and the outer square of a morris board.
 *
 * The family then says which of the board's symmetries its rules respect.
 */
#include "rules/symmetry.h"

#include "rules/family.h"

/* Images tried in one search, which could otherwise take exponential time. */
enum { TRIES_MAX = 1000000 };

struct search {
	const struct pdn_variant *variant;
	struct pdn_symmetries *found;
	struct pdn_symmetry trying;
	int32_t tries_left;			       /* negative once the search has given up */
	uint8_t apart[PDN_POINTS_MAX][PDN_POINTS_MAX]; /* how two points stand to each other */
	uint32_t profile[PDN_POINTS_MAX];	       /* equal for a point and any image of it */
};

static void set_image(struct pdn_symmetry *symmetry, unsigned point, unsigned image)
{
	symmetry->image[point] = (uint8_t)image;
	symmetry->bit[point] = pdn_bit(image);
}

static void measure(struct search *search)
{
	const struct pdn_board *const board = &search->variant->board;

	for (struct pdn_bits firsts = board->points; pdn_bits_any(firsts);) {
		const unsigned a = pdn_bits_pop(&firsts);

		for (struct pdn_bits seconds = board->points; pdn_bits_any(seconds);) {
			const unsigned b = pdn_bits_pop(&seconds);
			const int x = board->x[a] - board->x[b];
			const int y = board->y[a] - board->y[b];

			search->apart[a][b] = board->line_count > 0
						      ? (uint8_t)pdn_board_steps(board, a, b, NULL)
						      : (uint8_t)(x * x + y * y);
			search->profile[a] += (uint32_t)pdn_hash(0, search->apart[a][b]);
		}
	}
}

_Static_assert(2 * (PDN_SIZE_MAX - 1) * (PDN_SIZE_MAX - 1) <= UINT8_MAX, "a distance fits a byte");

/* Steps alone do not show which of two points lies on the line between two others. */
static bool keeps_lines(const struct pdn_board *board, const uint8_t *image)
{
	for (unsigned point = 0; board->line_count > 0 && point < board->point_count; point++) {
		for (unsigned i = 0; i < board->link_count[point]; i++) {
			const struct pdn_link link = board->link[point][i];

			if (link.beyond != PDN_NO_POINT &&
			    pdn_board_link_to(board, image[point], image[link.next])->beyond !=
				    image[link.beyond])
				return false;
		}
	}
	return true;
}

static bool is_respected(struct search *search, bool swaps_colours)
{
	const struct pdn_variant *const variant = search->variant;

	search->trying.swaps_colours = swaps_colours;
	return keeps_lines(&variant->board, search->trying.image) &&
	       (variant->family->respects == NULL ||
		variant->family->respects(variant, &search->trying));
}

static void note(struct search *search)
{
	struct pdn_symmetries *const found = search->found;

	if (!found->reversal.swaps_colours && is_respected(search, true))
		found->reversal = search->trying;
	if (!is_respected(search, false))
		return;
	if (found->count < PDN_SYMMETRIES_MAX)
		found->at[found->count++] = search->trying;
	else
		search->tries_left = -1;
}

static bool fits(const struct search *search, struct pdn_bits earlier, unsigned point,
		 unsigned image)
{
	bool same = search->profile[point] == search->profile[image];

	while (same && pdn_bits_any(earlier)) {
		const unsigned other = pdn_bits_pop(&earlier);

		same = search->apart[point][other] ==
		       search->apart[image][search->trying.image[other]];
	}
	return same;
}

/* Gives the remaining points the unused images in every way. Recurses once for each point. */
static void extend(struct search *search, struct pdn_bits remaining, struct pdn_bits unused)
{
	if (!pdn_bits_any(remaining)) {
		note(search);
		return;
	}

	const struct pdn_bits earlier = pdn_bits_minus(search->variant->board.points, remaining);
	const unsigned point = pdn_bits_pop(&remaining);

	for (struct pdn_bits rest = unused; pdn_bits_any(rest) && --search->tries_left >= 0;) {
		const uint8_t image = pdn_bits_pop(&rest);

		set_image(&search->trying, point, image);
		if (fits(search, earlier, point, image))
			extend(search, remaining, pdn_bits_minus(unused, pdn_bit(image)));
	}
}

void pdn_no_symmetries(struct pdn_symmetries *symmetries)
{
	*symmetries = (struct pdn_symmetries){.count = 1};
	for (unsigned point = 0; point < PDN_POINTS_MAX; point++)
		set_image(&symmetries->at[0], point, point);
}

/* Low images are tried first, so the first symmetry found is the one that moves no point. */
void pdn_find_symmetries(const struct pdn_variant *variant, struct pdn_symmetries *symmetries)
{
	struct search search = {.variant = variant, .found = symmetries, .tries_left = TRIES_MAX};

	*symmetries = (struct pdn_symmetries){0};
	measure(&search);
	extend(&search, variant->board.points, variant->board.points);
	if (search.tries_left < 0)
		pdn_no_symmetries(symmetries);
}

void pdn_apply_symmetry(const struct pdn_symmetry *symmetry, struct pdn_position *position)
{
	position->side[PDN_WHITE] = pdn_image_of(symmetry, position->side[PDN_WHITE]);
	position->side[PDN_BLACK] = pdn_image_of(symmetry, position->side[PDN_BLACK]);
	position->kings = pdn_image_of(symmetry, position->kings);
	position->special = pdn_image_of(symmetry, position->special);
	if (symmetry->swaps_colours)
		pdn_swap_colours(position);
}
