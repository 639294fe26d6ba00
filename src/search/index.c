/*
 * Ranks positions by combinations. Number the points from zero. If k like pieces stand on the
 * points n1 < n2 < ... < nk, then C(n1,1) + C(n2,2) + ... + C(nk,k) counts the placements that come
 * before theirs, with no gaps. A position has one such rank for each group of like pieces, and its
 * slot has those ranks as its digits.
 *
 * The group with the fewest placements leads. Its placements are listed, and those that are images
 * of each other get one section of the table between them. To find a slot, the board is turned so
 * that the leading pieces stand as they do in their section, and the other groups are ranked on the
 * points that are left. If several symmetries do that, the lowest slot counts.
 *
 * Some slots stay unused: the higher ones of such a choice, and those in which two later groups
 * collide. Games with crowded boards have only two groups, and so no collisions.
 */
#include "search/index.h"

#include <stdlib.h>

/* Exact for as long as a double can be. */
static double combinations(unsigned n, unsigned k)
{
	double ways = k <= n;

	for (unsigned i = 0; i < k && i < n; i++)
		ways = ways * (n - i) / (i + 1);
	return ways;
}

static double placements_of(const struct pdn_piece_group *group)
{
	return combinations(group->room, group->count);
}

/* The placements that a symmetry leaves as they are. Each is made of whole cycles of points. */
static double count_fixed(const struct pdn_piece_group *group, const struct pdn_symmetry *symmetry)
{
	double ways[UINT8_MAX + 1] = {1};

	for (struct pdn_bits rest = group->points; pdn_bits_any(rest);) {
		unsigned length = 0;

		for (unsigned point = pdn_bits_first(rest); pdn_bits_has(rest, point); length++) {
			pdn_bits_remove(&rest, point);
			point = symmetry->image[point];
		}
		for (unsigned count = group->count; count >= length && count > 0; count--)
			ways[count] += ways[count - length];
	}
	return ways[group->count];
}

static void add_group(struct pdn_index *index, struct pdn_piece_group group)
{
	struct pdn_piece_group *const lead = &index->group[0];

	group.room = (uint8_t)pdn_bits_count(group.points);
	index->group[index->group_count] = group;
	if (placements_of(&group) < placements_of(lead)) {
		index->group[index->group_count] = *lead;
		*lead = group;
	}
	index->group_count++;
}

static void choose_groups(struct pdn_index *index, const struct pdn_variant *variant)
{
	for (unsigned side = 0; side < 2; side++)
		for (enum pdn_piece piece = PDN_MAN; piece < PDN_PIECES; piece++)
			if (index->balance.count[side][piece] > 0)
				add_group(index,
					  (struct pdn_piece_group){
						  .points = pdn_points_for(variant, side, piece),
						  .count = index->balance.count[side][piece],
						  .side = (uint8_t)side,
						  .piece = (uint8_t)piece});
	/* The list of a lone group's placements would be larger than its table. */
	if (index->group_count < 2) {
		index->group[index->group_count++] = index->group[0];
		index->group[0] = (struct pdn_piece_group){0};
	}
}

/* Of any one group. */
static unsigned most_pieces(const struct pdn_index *index)
{
	unsigned most = 0;

	for (unsigned i = 0; i < index->group_count; i++)
		most = index->group[i].count > most ? index->group[i].count : most;
	return most;
}

void pdn_index_plan(struct pdn_index *index, const struct pdn_variant *variant,
		    const struct pdn_symmetries *symmetries, const struct pdn_balance *balance)
{
	const struct pdn_piece_group *const lead = &index->group[0];

	*index = (struct pdn_index){.symmetries = symmetries, .balance = *balance};
	choose_groups(index, variant);

	/* By Burnside's lemma, the mean number of placements that a symmetry fixes. */
	for (unsigned i = 0; i < symmetries->count; i++)
		index->planned_sections += count_fixed(lead, &symmetries->at[i]);
	index->planned_sections /= symmetries->count;
	index->planned_slots = index->planned_sections;
	for (uint8_t i = 1; i < index->group_count; i++) {
		struct pdn_piece_group *const group = &index->group[i];
		const unsigned elsewhere =
			pdn_bits_count(pdn_bits_minus(lead->points, group->points));

		if (lead->count > elsewhere && lead->count <= lead->room)
			group->room = (uint8_t)(group->room - (lead->count - elsewhere));
		index->group_of[group->side][group->piece] = i;
		index->planned_slots *= placements_of(group);
	}
	index->planned_bytes =
		sizeof *index + (most_pieces(index) + 1.0) * sizeof *index->choose +
		placements_of(lead) * sizeof *index->leads +
		index->planned_sections * (double)(index->group_count * sizeof *index->numberings);
}

static void number_points(struct pdn_numbering *numbering, struct pdn_bits points)
{
	memset(numbering, PDN_NO_POINT, sizeof *numbering);
	for (uint8_t number = 0; pdn_bits_any(points); number++) {
		numbering->point[number] = pdn_bits_pop(&points);
		numbering->number[numbering->point[number]] = number;
	}
}

static inline size_t rank(const struct pdn_index *index, const struct pdn_numbering *numbering,
			  struct pdn_bits pieces)
{
	uint64_t(*row)[PDN_POINTS_MAX] = index->choose;
	uint64_t sum = 0;

	for (uint64_t rest = pieces.low; rest != 0; rest &= rest - 1)
		sum += (*++row)[numbering->number[__builtin_ctzll(rest)]];
	for (uint64_t rest = pieces.high; rest != 0; rest &= rest - 1)
		sum += (*++row)[numbering->number[64 + __builtin_ctzll(rest)]];
	return (size_t)sum;
}

/* Undoes rank, from the highest piece down. Empty if the rank needs more points than are free. */
static inline struct pdn_bits unrank(const struct pdn_index *index,
				     const struct pdn_piece_group *group,
				     const struct pdn_numbering *numbering, uint64_t rank)
{
	struct pdn_bits pieces = {0, 0};
	unsigned number = group->room;

	for (unsigned k = group->count; k > 0; k--) {
		if (k == 1)
			number = (unsigned)rank;
		else
			while (index->choose[k][--number] > rank)
				continue;
		if (numbering->point[number] == PDN_NO_POINT)
			return (struct pdn_bits){0, 0};
		rank -= index->choose[k][number];
		pdn_bits_add(&pieces, numbering->point[number]);
	}
	return pieces;
}

/* Pascal's triangle. Entries that are too large are never read, since the table fits in memory. */
static bool count_placements(struct pdn_index *index)
{
	const unsigned most = most_pieces(index);

	index->choose = calloc(most + 1, sizeof *index->choose);
	if (index->choose == NULL)
		return false;
	for (unsigned n = 0; n < PDN_POINTS_MAX; n++) {
		index->choose[0][n] = 1;
		for (unsigned k = 1; k <= most && n > 0; k++)
			index->choose[k][n] = index->choose[k][n - 1] + index->choose[k - 1][n - 1];
	}
	index->section_slots = 1;
	for (unsigned i = 0; i < index->group_count; i++) {
		struct pdn_piece_group *const group = &index->group[i];

		group->placements = index->choose[group->count][group->room];
		index->section_slots *= i > 0 ? (size_t)group->placements : 1;
	}
	return true;
}

static struct pdn_numbering *numberings_of(const struct pdn_index *index, size_t section)
{
	return &index->numberings[section * (index->group_count - 1U)];
}

/* A placement belongs to the section of its lowest image, and starts one if that is itself. */
static void list_lead(struct pdn_index *index, size_t own_rank, uint32_t *sections)
{
	const struct pdn_bits pieces =
		unrank(index, &index->group[0], &index->lead_numbering, own_rank);
	struct pdn_lead *const lead = &index->leads[own_rank];
	size_t lowest = own_rank;

	for (unsigned i = 0; i < index->symmetries->count; i++) {
		const size_t image = rank(index, &index->lead_numbering,
					  pdn_image_of(&index->symmetries->at[i], pieces));

		if (image > lowest)
			continue;
		lead->symmetries = (image == lowest ? lead->symmetries : 0) | UINT32_C(1) << i;
		lowest = image;
	}
	if (lowest < own_rank) {
		lead->section = index->leads[lowest].section;
		return;
	}
	lead->section = (*sections)++;
	index->section_lead[lead->section] = pieces;
	for (unsigned i = 1; i < index->group_count; i++)
		number_points(&numberings_of(index, lead->section)[i - 1],
			      pdn_bits_minus(index->group[i].points, pieces));
}

bool pdn_index_build(struct pdn_index *index)
{
	const size_t room = (size_t)index->planned_sections + 1;
	uint32_t sections = 0;

	if (!count_placements(index))
		return false;
	index->leads = calloc((size_t)index->group[0].placements + 1, sizeof *index->leads);
	index->section_lead = calloc(room, sizeof *index->section_lead);
	index->numberings = calloc(room * index->group_count, sizeof *index->numberings);
	if (index->leads == NULL || index->section_lead == NULL || index->numberings == NULL) {
		pdn_index_free(index);
		return false;
	}
	number_points(&index->lead_numbering, index->group[0].points);
	for (size_t i = 0; i < index->group[0].placements; i++)
		list_lead(index, i, &sections);
	index->slots = sections * index->section_slots;
	return true;
}

void pdn_index_free(struct pdn_index *index)
{
	free(index->choose);
	free(index->leads);
	free(index->section_lead);
	free(index->numberings);
	index->choose = NULL;
	index->leads = NULL;
	index->section_lead = NULL;
	index->numberings = NULL;
}

static inline struct pdn_lead lead_of(const struct pdn_index *index, struct pdn_bits pieces)
{
	return index->leads[rank(index, &index->lead_numbering, pieces)];
}

void pdn_locator_start(struct pdn_locator *locator, const struct pdn_index *index,
		       const struct pdn_position *position)
{
	locator->index = index;
	locator->known = 1;
	locator->image[0][0] = (struct pdn_bits){0, 0};
	for (unsigned i = index->group[0].count == 0; i < index->group_count; i++)
		locator->image[0][i] =
			pdn_pieces_of_kind(position, index->group[i].side, index->group[i].piece);
	locator->lead = lead_of(index, locator->image[0][0]);
}

/* Finds where the later groups stand under a symmetry, unless that is known. */
static inline void make_images(struct pdn_locator *locator, unsigned symmetry)
{
	const struct pdn_index *const index = locator->index;

	if (locator->known >> symmetry & 1)
		return;
	for (unsigned i = 1; i < index->group_count; i++)
		locator->image[symmetry][i] =
			pdn_image_of(&index->symmetries->at[symmetry], locator->image[0][i]);
	locator->known |= UINT32_C(1) << symmetry;
}

/* A piece that is moved. One of the leading group changes only the section. */
struct shift {
	unsigned group;
	unsigned from;
	unsigned to;
};

static inline struct pdn_bits group_under(const struct pdn_locator *locator, unsigned symmetry,
					  unsigned group, struct shift shift)
{
	const struct pdn_bits *const bit = locator->index->symmetries->at[symmetry].bit;
	const struct pdn_bits pieces = locator->image[symmetry][group];

	return group == shift.group
		       ? pdn_bits_or(pdn_bits_minus(pieces, bit[shift.from]), bit[shift.to])
		       : pieces;
}

/* Compares the slots under two symmetries. Sets, read as numbers, are in the order of rank. */
static inline int compare_under(struct pdn_locator *locator, unsigned first, unsigned second,
				struct shift shift)
{
	make_images(locator, first);
	make_images(locator, second);
	for (unsigned i = 1; i < locator->index->group_count; i++) {
		const struct pdn_bits a = group_under(locator, first, i, shift);
		const struct pdn_bits b = group_under(locator, second, i, shift);

		if (a.high != b.high)
			return a.high < b.high ? -1 : 1;
		if (a.low != b.low)
			return a.low < b.low ? -1 : 1;
	}
	return 0;
}

static inline __attribute__((always_inline)) size_t
lowest_slot(struct pdn_locator *locator, struct pdn_lead lead, struct shift shift)
{
	const struct pdn_index *const index = locator->index;
	const struct pdn_numbering *const numberings = numberings_of(index, lead.section);
	unsigned lowest = (unsigned)__builtin_ctz(lead.symmetries);
	size_t slot = lead.section;

	make_images(locator, lowest);
	for (uint32_t rest = lead.symmetries & (lead.symmetries - 1); rest != 0; rest &= rest - 1) {
		const unsigned other = (unsigned)__builtin_ctz(rest);

		lowest = compare_under(locator, other, lowest, shift) < 0 ? other : lowest;
	}
	for (unsigned i = 1; i < index->group_count; i++)
		slot = slot * (size_t)index->group[i].placements +
		       rank(index, &numberings[i - 1], group_under(locator, lowest, i, shift));
	return slot;
}

size_t pdn_locate(struct pdn_locator *locator)
{
	return lowest_slot(locator, locator->lead, (struct shift){0});
}

size_t pdn_locate_shifted(struct pdn_locator *locator, unsigned group, unsigned from, unsigned to)
{
	const struct shift shift = {group, from, to};
	const struct pdn_lead lead =
		group == 0 ? lead_of(locator->index, group_under(locator, 0, 0, shift))
			   : locator->lead;

	return lowest_slot(locator, lead, shift);
}

bool pdn_position_in_slot(const struct pdn_index *index, size_t slot, struct pdn_position *position)
{
	const struct pdn_balance *const balance = &index->balance;
	const size_t section = slot / index->section_slots;

	*position = (struct pdn_position){.turn = balance->turn,
					  .hand = {balance->hand[0], balance->hand[1]}};
	pdn_position_put_all(position, index->section_lead[section], index->group[0].side,
			     index->group[0].piece);
	for (unsigned i = index->group_count - 1U; i > 0; i--) {
		const struct pdn_piece_group *const group = &index->group[i];
		const struct pdn_bits pieces =
			unrank(index, group, &numberings_of(index, section)[i - 1],
			       slot % group->placements);

		if (!pdn_bits_any(pieces) ||
		    pdn_bits_any(pdn_bits_and(pieces, pdn_occupied(position))))
			return false;
		pdn_position_put_all(position, pieces, group->side, group->piece);
		slot /= (size_t)group->placements;
	}
	return true;
}

/* The more symmetries leave a position as it is, the fewer different images it has. */
unsigned pdn_slot_weight(const struct pdn_index *index, const struct pdn_position *position)
{
	struct pdn_locator locator;
	unsigned fixing = 1;

	if (index->symmetries->count == 1)
		return 1;
	pdn_locator_start(&locator, index, position);
	for (uint32_t rest = locator.lead.symmetries & ~UINT32_C(1); rest != 0; rest &= rest - 1) {
		const int order = compare_under(&locator, (unsigned)__builtin_ctz(rest), 0,
						(struct shift){0});

		if (order < 0)
			return 0;
		fixing += order == 0;
	}
	return index->symmetries->count / fixing;
}
