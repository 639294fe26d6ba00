/*
 * A move knows only its ends and what it takes. A path is the list of points that it is written
 * with, such as 26x17x10 or 26x10. This file makes the path of a move, spells it, and picks the
 * legal moves that a path may mean. A written path may leave out landing points, so a move whose
 * whole route is written beats one that only passes through those points.
 */
#include "rules/path.h"

enum { ALTERNATIVES_SHOWN = 6 };

bool pdn_path_read(const struct pdn_variant *variant, const struct pdn_written *written,
		   struct pdn_path *path)
{
	path->captures = written->captures;
	path->notation = (uint8_t)pdn_square_notation(written->square[0]);
	path->count = 0;
	if (pdn_square_is_file(written->square[0]) && pdn_has_short_form(variant))
		path->point[path->count++] =
			(uint8_t)(PDN_POINTS_MAX + written->square[0] - PDN_SQUARE_FILE_A);
	for (; path->count < written->count; path->count++) {
		path->point[path->count] = variant->board.point[written->square[path->count]];
		if (path->point[path->count] == PDN_NO_POINT)
			return false;
	}
	return true;
}

void pdn_path_short(const struct pdn_move *move, struct pdn_path *path)
{
	struct pdn_bits taken = move->taken;

	path->count = 0;
	path->captures = 0;
	if (move->from != PDN_NO_POINT)
		pdn_path_add(path, move->from, false);
	if (move->via != PDN_NO_POINT) {
		pdn_path_add(path, move->via, pdn_bits_has(taken, move->via));
		pdn_bits_remove(&taken, move->via);
	}
	if ((move->flags & PDN_MOVE_REMOVES) && !pdn_move_only_removes(move)) {
		pdn_path_add(path, move->to, false);
		pdn_path_add(path, pdn_bits_first(taken), true);
	} else {
		pdn_path_add(path, move->to, pdn_bits_any(taken));
	}
}

void pdn_path_full(const struct pdn_variant *variant, const struct pdn_position *position,
		   const struct pdn_move *move, struct pdn_path *path)
{
	pdn_path_short(move, path);
	if (variant->family->route != NULL && pdn_bits_count(move->taken) > 1)
		variant->family->route(variant, position, move, path);
}

void pdn_path_standard(const struct pdn_variant *variant, const struct pdn_position *position,
		       const struct pdn_move *move, const struct pdn_moves *legal,
		       struct pdn_path *path)
{
	size_t alike = 0;

	for (size_t i = 0; variant->family->route != NULL && i < legal->count; i++)
		alike += legal->move[i].from == move->from && legal->move[i].to == move->to;
	if (alike > 1)
		pdn_path_full(variant, position, move, path);
	else
		pdn_path_short(move, path);
}

enum pdn_fit pdn_path_fit(const struct pdn_path *written, const struct pdn_path *route)
{
	unsigned found = 1;

	if (written->count < 2 || written->count > route->count ||
	    written->point[0] != route->point[0] || pdn_path_end(written) != pdn_path_end(route))
		return PDN_FITS_NOT;
	for (unsigned i = 1; i + 1 < route->count && found + 1 < written->count; i++)
		found += written->point[found] == route->point[i];
	if (found + 1 < written->count)
		return PDN_FITS_NOT;
	return written->count == route->count ? PDN_FITS_EXACTLY : PDN_FITS_PARTLY;
}

void pdn_moves_select(const struct pdn_variant *variant, const struct pdn_position *position,
		      const struct pdn_path *path, struct pdn_moves *moves,
		      enum pdn_fit (*fit)(const struct pdn_variant *, const struct pdn_position *,
					  const struct pdn_move *, const struct pdn_path *))
{
	enum pdn_fit best = PDN_FITS_PARTLY;

	if (path->count < 2)
		moves->count = 0;
	pdn_moves_keep_between(moves, path->point[0], pdn_path_end(path));

	const size_t count = moves->count;

	if (count == 1 && path->count == 2)
		return;
	moves->count = 0;
	for (size_t i = 0; i < count; i++) {
		const struct pdn_move move = moves->move[i];
		enum pdn_fit found =
			pdn_bits_count(move.taken) > 1 ? PDN_FITS_PARTLY : PDN_FITS_EXACTLY;

		if (path->count > 2)
			found = fit(variant, position, &move, path);
		if (found > best)
			moves->count = 0;
		if (found >= best) {
			best = found;
			moves->move[moves->count++] = move;
		}
	}
}

/* Signs count only where they tell a removal from a move. */
static bool spells(const struct pdn_path *path, const struct pdn_move *move)
{
	struct pdn_path own;

	pdn_path_short(move, &own);
	if (own.count != path->count || memcmp(own.point, path->point, own.count) != 0)
		return false;
	return move->flags & PDN_MOVE_REMOVES ? (path->captures & own.captures) != 0
					      : !(path->captures & 1);
}

void pdn_match_by_listing(const struct pdn_variant *variant, const struct pdn_position *position,
			  const struct pdn_path *path, struct pdn_moves *moves)
{
	size_t count = 0;

	variant->family->moves(variant, position, moves);
	for (size_t i = 0; i < moves->count; i++) {
		const struct pdn_move move = moves->move[i];

		if ((move.from == path->point[0] || move.from == PDN_NO_POINT) &&
		    spells(path, &move))
			moves->move[count++] = move;
	}
	moves->count = count;
}

void pdn_match_pass(const struct pdn_variant *variant, const struct pdn_position *position,
		    struct pdn_moves *moves)
{
	variant->family->moves(variant, position, moves);
	if (moves->count != 1 || !pdn_move_is_pass(&moves->move[0]))
		pdn_moves_clear(moves);
}

char *pdn_spell_path(char *out, const struct pdn_variant *variant, enum pdn_notation notation,
		     const struct pdn_path *path)
{
	unsigned i = 0;

	if (pdn_path_is_pass(path))
		return pdn_spell_string(out, PDN_PASS_WORD);
	if (path->count > 1 && pdn_path_is_short(path)) {
		notation = PDN_ALGEBRAIC;
		*out++ = (char)('a' + pdn_path_file(path));
		if (path->captures & 2 && pdn_capture_sign(variant) != '-')
			*out++ = pdn_capture_sign(variant);
		out = pdn_spell_square(out, variant->board.square[notation][path->point[1]]);
		i = 2;
	}
	for (; i < path->count; i++) {
		if (i > 0 || path->captures & 1)
			*out++ = (char)(path->captures >> i & 1 ? pdn_capture_sign(variant) : '-');
		out = pdn_spell_square(out, variant->board.square[notation][path->point[i]]);
	}
	return out;
}

void pdn_put_path(struct pdn_buffer *out, const struct pdn_variant *variant,
		  enum pdn_notation notation, const struct pdn_path *path)
{
	char text[PDN_PATH_TEXT_MAX];

	pdn_put_text(out, pdn_text_span(text, pdn_spell_path(text, variant, notation, path)));
}

struct pdn_name pdn_point_name(const struct pdn_variant *variant, unsigned notation, unsigned point)
{
	struct pdn_name name;

	*pdn_spell_square(name.text, variant->board.square[notation][point]) = '\0';
	return name;
}

void pdn_put_points(struct pdn_buffer *out, const struct pdn_variant *variant,
		    enum pdn_notation notation, struct pdn_bits points, const char *separator)
{
	uint8_t squares[PDN_POINTS_MAX];
	size_t count = 0;

	while (pdn_bits_any(points)) {
		const uint8_t square = variant->board.square[notation][pdn_bits_pop(&points)];
		size_t at = count++;

		for (; at > 0 && squares[at - 1] > square; at--)
			squares[at] = squares[at - 1];
		squares[at] = square;
	}
	for (size_t i = 0; i < count; i++) {
		char text[4];

		if (i > 0)
			pdn_put_string(out, separator);
		pdn_put_text(out, pdn_text_span(text, pdn_spell_square(text, squares[i])));
	}
}

void pdn_put_alternatives(struct pdn_buffer *out, const struct pdn_variant *variant,
			  const struct pdn_position *position, enum pdn_notation notation,
			  const struct pdn_moves *moves)
{
	for (size_t i = 0; i < moves->count; i++) {
		struct pdn_path path;

		if (i > 0)
			pdn_put_string(out, i + 1 == moves->count || i == ALTERNATIVES_SHOWN
						    ? " or "
						    : ", ");
		if (i == ALTERNATIVES_SHOWN) {
			pdn_putf(out, "%zu more", moves->count - i);
			break;
		}
		pdn_path_standard(variant, position, &moves->move[i], moves, &path);
		pdn_put_path(out, variant, notation, &path);
	}
}
