/*
 * What is the same in every family about a written move: reading it from text, passes, and the
 * short form. A move in the short form, such as cd4, names only the file that the piece starts on.
 * It is matched by trying each of the mover's pieces on that file, and a failure is explained for
 * the piece that was most likely meant.
 */
#include "rules/play.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

enum { TEXT_SHOWN = 40 };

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

bool pdn_match_digits(const struct pdn_variant *variant, const struct pdn_position *position,
		      struct pdn_text text, struct pdn_moves *moves)
{
	struct pdn_move found = {0};
	size_t count = 0;
	uint64_t number;

	if (text.length > 3 || !pdn_text_number(text, 999, &number))
		return false;
	for (size_t cut = 1; cut < text.length; cut++) {
		struct pdn_written written = {.count = 2};
		struct pdn_path path;

		pdn_scan_square((struct pdn_text){text.at, cut}, &written.square[0]);
		pdn_scan_square(pdn_text_after(text, cut), &written.square[1]);
		if (!pdn_path_read(variant, &written, &path))
			continue;
		pdn_match_moves(variant, position, &path, moves);
		count += moves->count;
		if (moves->count > 0)
			found = moves->move[0];
	}
	pdn_moves_clear(moves);
	if (count == 1)
		pdn_moves_add(moves, found);
	return count == 1;
}

/*
 * How unlikely it is that the piece on point was meant. Being in line with the next square counts
 * most, then being near it, then standing behind it.
 */
static unsigned remoteness(const struct pdn_move_check *check, unsigned point)
{
	const struct pdn_board *const board = &check->variant->board;
	const unsigned next = check->path->point[1];
	const int rise = board->y[next] - board->y[point];
	const bool in_line = point != next && abs(rise) == abs(board->x[next] - board->x[point]);
	const bool forward = (rise > 0) == (check->position->turn == PDN_WHITE);

	return 2 * ((in_line ? 0U : PDN_SIZE_MAX) + (unsigned)abs(rise)) + !forward;
}

/* As pdn_explain, for the piece on the file that was most likely meant. */
static enum pdn_code explain_short(const struct pdn_move_check *check, struct pdn_moves *scratch)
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

char *pdn_spell_move(char *out, const struct pdn_variant *variant, enum pdn_notation notation,
		     const struct pdn_position *position, const struct pdn_move *move,
		     const struct pdn_moves *legal)
{
	struct pdn_path path;

	pdn_path_standard(variant, position, move, legal, &path);
	return pdn_spell_path(out, variant, notation, &path);
}

void pdn_put_legal_move(struct pdn_buffer *out, const struct pdn_variant *variant,
			const struct pdn_position *position, const struct pdn_move *move,
			const struct pdn_moves *legal)
{
	char text[PDN_PATH_TEXT_MAX];
	const char *const end =
		pdn_spell_move(text, variant, variant->notation, position, move, legal);

	pdn_put_text(out, pdn_text_span(text, end));
}

enum pdn_code pdn_explain_move(const struct pdn_variant *variant,
			       const struct pdn_position *position, const struct pdn_path *path,
			       struct pdn_buffer *why, struct pdn_moves *scratch)
{
	const struct pdn_move_check check = {variant, position, path, why};

	/* A family explains only the moves of pieces, and only where some piece can move. */
	pdn_legal_moves(variant, position, scratch);
	if (scratch->count > 0 && pdn_path_is_pass(path)) {
		pdn_putf(why, "only a side with no move may pass, and %s can play ",
			 pdn_check_side_name(&check));
		pdn_put_alternatives(why, variant, position, variant->notation, scratch);
		return PDN_MUST_MOVE;
	}
	if (scratch->count > 0 && pdn_move_is_pass(&scratch->move[0]))
		return pdn_reject_move(&check, PDN_MUST_PASS, "%s has no move, and must write '%s'",
				       pdn_check_side_name(&check), PDN_PASS_WORD);
	return pdn_path_is_short(path) ? explain_short(&check, scratch)
				       : pdn_explain(&check, scratch);
}

static bool read_path(const struct pdn_variant *variant, struct pdn_text text,
		      struct pdn_path *path, struct pdn_error *error)
{
	const struct pdn_text shown = pdn_text_clip(text, TEXT_SHOWN);
	struct pdn_written written;

	if (variant->has_passes && pdn_is_pass_word(text)) {
		*path = pdn_pass_path();
		return true;
	}
	if (text.length == 0 || pdn_scan_move(text, &written) != text.length ||
	    (pdn_square_is_file(written.square[0]) && !pdn_has_short_form(variant)))
		return pdn_fail(error, "'%.*s' is not a move", PDN_SHOW(shown));
	if (!pdn_path_read(variant, &written, path))
		return pdn_fail(error, "%.*s names a square that the board of %s lacks",
				PDN_SHOW(shown), variant->name);
	return true;
}

/* Says why the path did not match exactly one move. */
static bool fail_to_match(const struct pdn_variant *variant, const struct pdn_position *position,
			  const struct pdn_path *path, struct pdn_moves *matches,
			  struct pdn_error *error)
{
	struct pdn_buffer why = {0};

	if (matches->overflow)
		return pdn_fail_overflow(matches, error);
	pdn_put_path(&why, variant, path->notation, path);
	if (matches->count == 0) {
		pdn_put_string(&why, " is illegal: ");
		error->where = pdn_explain_move(variant, position, path, &why, matches);
	} else {
		error->where = PDN_AMBIGUOUS_CAPTURE;
		pdn_put_string(&why, " is ambiguous: it may be ");
		pdn_put_alternatives(&why, variant, position, path->notation, matches);
	}
	if (why.failed)
		pdn_fail_errno(error, ENOMEM);
	else
		pdn_fail(error, "%.*s", PDN_SHOW(pdn_buffer_text(&why)));
	pdn_buffer_free(&why);
	return false;
}

static bool match_text(const struct pdn_variant *variant, const struct pdn_position *position,
		       struct pdn_text text, struct pdn_moves *matches, struct pdn_error *error)
{
	struct pdn_error why = {.where = PDN_NOT_A_MOVE};
	struct pdn_path path = {0};

	if (read_path(variant, text, &path, &why)) {
		pdn_match_moves(variant, position, &path, matches);
		if (matches->count == 1 && !matches->overflow)
			return true;
		fail_to_match(variant, position, &path, matches, &why);
	}
	return pdn_match_digits(variant, position, text, matches) || pdn_fail_with(error, &why);
}

bool pdn_play_text(const struct pdn_variant *variant, struct pdn_position *position,
		   struct pdn_text text, struct pdn_move *move, struct pdn_error *error)
{
	/* Too large for the stack of a caller that we know nothing about. */
	struct pdn_moves *const matches = malloc(sizeof *matches);

	if (matches == NULL)
		return pdn_fail_errno(error, ENOMEM);

	const bool found = match_text(variant, position, text, matches, error);

	if (found) {
		*move = matches->move[0];
		pdn_play(variant, position, move);
	}
	free(matches);
	return found;
}
