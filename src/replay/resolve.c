/* From a move as it is written to the legal move that it means, or the reason why there is none. */
#include "replay/pass.h"
#include "rules/explain.h"

/* Reads the squares of a takes node. False if one is not on the board. */
static bool read_takes(const struct pdn_variant *form, const struct pdn_node *node,
		       struct pdn_bits *taken)
{
	struct pdn_text rest = pdn_node_text(node);

	*taken = (struct pdn_bits){0, 0};
	for (struct pdn_text word; (word = pdn_text_word(&rest)).length > 0;) {
		uint8_t square;

		if (pdn_scan_square(word, &square) != word.length ||
		    form->board.point[square] == PDN_NO_POINT)
			return false;
		pdn_bits_add(taken, form->board.point[square]);
	}
	return true;
}

bool pdn_takes_agree(const struct pdn_variant *form, const struct pdn_node *takes,
		     const struct pdn_move *move)
{
	struct pdn_bits taken;

	return takes == NULL ||
	       (read_takes(form, takes, &taken) && pdn_bits_equal(move->taken, taken));
}

static void keep_those_taking(const struct pdn_variant *form, const struct pdn_node *takes,
			      struct pdn_moves *moves)
{
	size_t count = 0;

	for (size_t i = 0; i < moves->count; i++)
		if (pdn_takes_agree(form, takes, &moves->move[i]))
			moves->move[count++] = moves->move[i];
	moves->count = count;
}

bool pdn_read_path(const struct pdn_variant *form, const struct pdn_node *node,
		   struct pdn_path *path)
{
	struct pdn_written written;

	if (node->count == 0)
		return false;
	pdn_node_squares(node, &written);
	return pdn_path_read(form, &written, path);
}

/* Squares that are one move's whole path mean that move, unless XML says that it takes more. */
static void match_by_ends(const struct pdn_pass *pass, const struct pdn_position *position,
			  const struct pdn_path *path)
{
	struct pdn_moves *const moves = &pass->referee->moves;

	pdn_legal_moves(pass->form, position, moves);

	const size_t count = moves->count;

	moves->count = 0;
	for (size_t i = 0; i < count; i++)
		if (moves->move[i].from == path->point[0] && moves->move[i].to == path->point[1])
			moves->move[moves->count++] = moves->move[i];
}

void pdn_match_node(const struct pdn_pass *pass, const struct pdn_position *position,
		    uint32_t index)
{
	const struct pdn_variant *const form = pass->form;
	const struct pdn_node *const takes = pdn_move_part(pass->game, index, PDN_NODE_TAKES);
	struct pdn_moves *const moves = &pass->referee->moves;
	struct pdn_path path;

	pdn_moves_clear(moves);
	if (!pdn_read_path(form, &pass->game->nodes[index], &path))
		return;
	pdn_match_moves(form, position, &path, moves);
	if (takes == NULL || moves->count == 0)
		return;
	keep_those_taking(form, takes, moves);
	if (moves->count == 0 && path.count == 2 && pdn_has_routes(form)) {
		match_by_ends(pass, position, &path);
		keep_those_taking(form, takes, moves);
	}
	if (moves->count == 0 && pass->replay->forgives_claims)
		pdn_match_moves(form, position, &path, moves);
}

/* "327" is 32-7 or 3-27, whichever is legal. */
static bool match_digits(const struct pdn_pass *pass, const struct pdn_node *node)
{
	struct pdn_moves *const moves = &pass->referee->moves;
	struct pdn_move found = {0};
	size_t count = 0;

	if (node->count != 1 || node->length > 3 || !pdn_is_digit(node->at[0]))
		return false;
	for (size_t cut = 1; cut < node->length; cut++) {
		struct pdn_written written = {.count = 2};
		struct pdn_path path;

		pdn_scan_square((struct pdn_text){node->at, cut}, &written.square[0]);
		pdn_scan_square(pdn_text_after(pdn_node_text(node), cut), &written.square[1]);
		if (!pdn_path_read(pass->form, &written, &path))
			continue;
		pdn_match_moves(pass->form, &pass->line->position, &path, moves);
		count += moves->count;
		if (moves->count > 0)
			found = moves->move[0];
	}
	pdn_moves_clear(moves);
	if (count == 1)
		pdn_moves_add(moves, found);
	return count == 1;
}

bool pdn_extend_path(const struct pdn_variant *form, const struct pdn_node *node,
		     struct pdn_path *path)
{
	struct pdn_path more;

	if (node->kind != PDN_NODE_MOVE || !pdn_read_path(form, node, &more) ||
	    path->count + more.count > PDN_PATH_MAX)
		return false;

	const bool removal = more.captures & 1;

	if (!removal && (more.count < 2 || more.point[0] != pdn_path_end(path)))
		return false;
	for (unsigned i = !removal; i < more.count; i++)
		pdn_path_add(path, more.point[i], more.captures >> i & 1);
	return true;
}

static bool match_joined(const struct pdn_pass *pass, uint32_t index)
{
	const struct pdn_node *const nodes = pass->game->nodes;
	struct pdn_moves *const moves = &pass->referee->moves;
	struct pdn_path path;
	uint32_t last = index;

	if (!pdn_read_path(pass->form, &nodes[index], &path))
		return false;
	for (moves->count = 0; moves->count != 1;) {
		do
			last++;
		while (last < pass->line->end && nodes[last].kind >= PDN_NODE_TAKES &&
		       nodes[last].kind <= PDN_NODE_NAG);
		if (last == pass->line->end || !pdn_extend_path(pass->form, &nodes[last], &path))
			return false;
		pdn_match_moves(pass->form, &pass->line->position, &path, moves);
	}
	for (uint32_t i = index + 1; i <= last; i++)
		if (nodes[i].kind == PDN_NODE_MOVE)
			pass->steps[i].state = PDN_JOINED;
	if (!(moves->move[0].flags & PDN_MOVE_REMOVES)) {
		pdn_report_move(pass, PDN_WARNING, PDN_SPLIT_MOVE, &nodes[index],
				"each jump of this capture is written as a move of its own");
		pass->line->numbers_off = true;
	}
	return true;
}

static bool is_bare_number(const struct pdn_pass *pass, uint32_t index)
{
	const struct pdn_node *const node = &pass->game->nodes[index];
	const struct pdn_node *const next = pdn_move_from(pass->game, index + 1);
	uint64_t number;

	return node->number == 0 && next == node + 1 && next->number == 0 &&
	       pdn_text_number(pdn_node_text(node), PDN_MOVE_NUMBER_MAX, &number) &&
	       number == pass->line->turn / 2 + 1 && (pass->line->turn % 2 == 0 || next->count > 1);
}

static void report_takes(const struct pdn_pass *pass, uint32_t index, const struct pdn_move *move)
{
	const struct pdn_node *const node = &pass->game->nodes[index];
	struct pdn_buffer *const why = pdn_fresh_text(pass);

	pdn_put_points(why, pass->form, pdn_square_notation(node->from), move->taken, " ");
	pdn_report_move(pass, PDN_ERROR, PDN_WRONG_TAKES, node,
			"the move takes %s, but is said to take '%.*s'",
			why->length > 0 ? pdn_buffer_string(why) : "nothing",
			PDN_SHOW(pdn_text_clip(pdn_node_text(node + 1), PDN_PATH_TEXT_MAX)));
}

/* A piece's move in the notation of chess, such as Nf3 or Qxd8+. */
static bool is_chess_move(const struct pdn_node *node)
{
	struct pdn_text word = pdn_node_text(node);

	if (node->kind != PDN_NODE_MOVE || node->count != 0 || !pdn_is_among(word.at[0], "KQRBN"))
		return false;
	while (pdn_is_among(pdn_text_end(word)[-1], "+#!?"))
		word.length--;
	return word.length >= 3 && word.length <= 6 &&
	       pdn_is_among(pdn_text_end(word)[-2], "abcdefgh") &&
	       pdn_is_among(pdn_text_end(word)[-1], "12345678");
}

/* The first moves of a game of chess may pass for morris, so the error need not show it. */
static void mention_chess(const struct pdn_pass *pass, uint32_t index)
{
	const struct pdn_game *const game = pass->game;

	while (index < game->node_count && !is_chess_move(&game->nodes[index]))
		index = pdn_node_after(game, index);
	if (index < game->node_count)
		pdn_report(pass, PDN_NOTE, PDN_OTHER_VARIANT, game->nodes[index].place,
			   "'%.*s' looks like chess, which pdnkit does not know",
			   PDN_SHOW(pdn_text_clip(pdn_node_text(&game->nodes[index]), 20)));
}

static void report_illegal(const struct pdn_pass *pass, uint32_t index)
{
	const struct pdn_node *const node = &pass->game->nodes[index];
	const struct pdn_variant *const form = pass->form;
	struct pdn_moves *const moves = &pass->referee->moves;
	struct pdn_path path;

	if (pdn_in_main_line(pass) && !is_chess_move(node))
		mention_chess(pass, index);
	if (node->count == 0) {
		pdn_report_move(pass, PDN_ERROR, PDN_NOT_A_MOVE, node, "this is not a move%s",
				is_chess_move(node) ? " here; it looks like chess" : "");
		return;
	}
	if (!pdn_read_path(form, node, &path)) {
		struct pdn_written written;
		char name[4] = "";

		pdn_node_squares(node, &written);
		if (written.square[path.count] != PDN_SQUARE_UNHEARD_OF)
			*pdn_spell_square(name, written.square[path.count]) = '\0';
		pdn_report_move(pass, PDN_ERROR, PDN_NO_SUCH_SQUARE, node, "%s has no %s%s",
				form->name, name[0] != '\0' ? "square " : "such square", name);
		return;
	}
	pdn_match_moves(form, &pass->line->position, &path, moves);
	if (moves->overflow) {
		struct pdn_error error = {0};

		pdn_fail_overflow(moves, &error);
		pdn_report_move(pass, PDN_ERROR, PDN_LIMIT, node, "%s", error.message);
	} else if (moves->count > 0) {
		report_takes(pass, index, &moves->move[0]);
	} else {
		const struct pdn_move_check check = {form, &pass->line->position, &path,
						     pdn_fresh_text(pass)};
		const enum pdn_code code = pdn_explain(&check, moves);

		pdn_report_move(pass, PDN_ERROR, code, node, "%s", pdn_buffer_string(check.why));
	}
}

static void report_ambiguous(const struct pdn_pass *pass, uint32_t index)
{
	const struct pdn_node *const node = &pass->game->nodes[index];
	const struct pdn_line *const line = pass->line;
	const enum pdn_notation notation = pdn_square_notation(node->from);
	struct pdn_buffer *const why = pdn_fresh_text(pass);
	struct pdn_path path;

	pdn_put_alternatives(why, pass->form, &line->position, notation, &pass->referee->moves);
	if (index > line->guessed_from) {
		pdn_put_string(why, ", and follows a capture that is itself left open");
	} else if (index == line->guessed_from) {
		pdn_put_string(why, ", and no later move shows which");
	} else {
		pdn_put_string(why, "; the moves that follow show that it was ");
		pdn_path_full(pass->form, &line->position, &pass->steps[index].move, &path);
		pdn_put_path(why, pass->form, notation, &path);
	}
	pdn_report_move(pass, PDN_WARNING, PDN_AMBIGUOUS_CAPTURE, node, "this may be %s",
			pdn_buffer_string(why));
}

static bool settle(const struct pdn_pass *pass, uint32_t index)
{
	if (index >= pass->line->guided_until && !pdn_choose_reading(pass, index)) {
		pdn_report_move(pass, PDN_ERROR, PDN_LIMIT, &pass->game->nodes[index],
				"ambiguous captures leave more readings than the limit of %d",
				PDN_READINGS_MAX);
		return false;
	}
	if (!pass->trial) {
		pdn_match_node(pass, &pass->line->position, index);
		report_ambiguous(pass, index);
	}
	return true;
}

static void check_sign(const struct pdn_pass *pass, const struct pdn_node *node,
		       const struct pdn_move *move)
{
	const bool takes = pdn_bits_any(move->taken);

	if (takes == ((node->flags & PDN_CAPTURE_SIGN) != 0) || (node->flags & PDN_NO_SIGN) ||
	    node->count < 2 || (takes && pdn_capture_sign(pass->form) == '-'))
		return;
	pdn_report_move(pass, PDN_WARNING, PDN_WRONG_SIGN, node, "%s",
			takes ? "a capture is written as a plain move"
			      : "a plain move is written as a capture");
}

bool pdn_resolve(struct pdn_pass *pass, uint32_t index)
{
	const struct pdn_node *const node = &pass->game->nodes[index];
	const struct pdn_moves *const moves = &pass->referee->moves;
	struct pdn_step *const step = &pass->steps[index];
	bool plain = node->count == 2 && !pass->game->numbers_every_move;

	pdn_match_node(pass, &pass->line->position, index);
	if (moves->count == 0 || moves->overflow) {
		if (is_bare_number(pass, index)) {
			step->state = PDN_SKIPPED;
			return true;
		}
		if (moves->overflow || (!match_digits(pass, node) && !match_joined(pass, index))) {
			if (!pass->trial)
				report_illegal(pass, index);
			return false;
		}
		plain = false;
	}
	if (moves->count == 1)
		step->move = moves->move[0];
	else if (!settle(pass, index))
		return false;
	check_sign(pass, node, &step->move);
	step->state = PDN_PLAYED;
	step->may_need_route = (!plain || moves->count > 1 || step->move.from == step->move.to) &&
			       pdn_bits_count(step->move.taken) > 1;
	pass->replay->needs_positions |= step->may_need_route;
	return true;
}
