#include "pdz/encode/rules_guesser.h"

#include "pdz/model/effort.h"
#include "rules/catalogue.h"
#include "rules/fen.h"
#include "rules/play.h"
#include "rules/rulefile/write.h"

enum { PLIES_TRIED = 160, PIECES_TRIED = 4 * PLIES_TRIED };

/* The first moves of a main line, and the best replay of them so far. */
struct trial {
	struct pdz_rules_guesser *guesser;
	const struct pdz_header_clues *clues;
	unsigned count;
	struct pdz_piece_of_text move[PLIES_TRIED + 1];
	unsigned merit; /* one more than the plies that replay */
	struct pdn_position start;
};

void pdz_guesser_free(struct pdz_rules_guesser *guesser)
{
	for (size_t i = 0; i < PDN_COUNT(guesser->rules); i++)
		pdn_buffer_free(&guesser->rules[i]);
	pdn_buffer_free(&guesser->fitness);
}

bool pdz_piece_stops(const struct pdn_board *board, const struct pdz_piece_of_text *piece,
		     struct pdz_stops *stops)
{
	for (stops->count = 0; stops->count < piece->count; stops->count++) {
		stops->point[stops->count] = board->point[piece->square[stops->count]];
		if (stops->point[stops->count] == PDN_NO_POINT)
			return false;
	}
	return stops->count > 0;
}

bool pdz_stops_fit(const struct pdz_stops *stops, const struct pdn_move *move)
{
	struct pdz_stops own;

	if (stops->point[0] != (move->from != PDN_NO_POINT ? move->from : move->to))
		return false;
	pdz_stops_of(move, &own);
	if (stops->count == own.count)
		return memcmp(stops->point, own.point, own.count) == 0;
	return stops->count > own.count && stops->count <= pdn_bits_count(move->taken) + 1 &&
	       stops->point[stops->count - 1] == move->to;
}

bool pdz_guess_position(const struct pdn_variant *variant, struct pdn_text text,
			const struct pdn_position *now, struct pdn_position *position)
{
	struct pdn_error error = {0};
	struct pdn_fen fen;

	if (!pdn_fen_scan(variant, text, &fen, &error))
		return false;
	*position = fen.turn_only ? *now : fen.position;
	position->turn = fen.position.turn;
	pdn_forget_streaks(position);
	return pdz_setup_allows(variant, position);
}

bool pdz_guesser_moves(struct pdz_rules_guesser *guesser, const struct pdn_variant *variant,
		       const struct pdn_position *position)
{
	pdn_legal_moves(variant, position, &guesser->moves);
	guesser->effort += pdz_effort_of_search(variant, position, &guesser->moves);
	return !guesser->moves.overflow;
}

static void gather_moves(struct trial *trial, struct pdz_lexer lexer)
{
	unsigned depth = 0;

	trial->count = 0;
	for (unsigned i = 0; i < PIECES_TRIED && trial->count < PLIES_TRIED; i++) {
		struct pdz_piece_of_text *const piece = &trial->move[trial->count];

		pdz_next_piece(&lexer, piece);
		depth += piece->kind == PDZ_TOKEN_OPEN;
		depth -= piece->kind == PDZ_TOKEN_CLOSE && depth > 0;
		trial->count += piece->kind == PDZ_TOKEN_MOVE && depth == 0;
		if (piece->kind == PDZ_TOKEN_END || piece->kind == PDZ_TOKEN_TAG ||
		    (piece->kind == PDZ_TOKEN_RESULT && depth == 0))
			break;
	}
}

static bool play(struct trial *trial, const struct pdn_variant *variant,
		 struct pdn_position *position, const struct pdz_piece_of_text *piece)
{
	struct pdn_moves *const moves = &trial->guesser->moves;
	struct pdz_stops stops;

	if (!pdz_piece_stops(&variant->board, piece, &stops))
		return false;
	if (stops.count == 2 && pdn_play_quickly(variant, position, stops.point[0], stops.point[1],
						 piece->captures, moves->move))
		return true;
	if (!pdz_guesser_moves(trial->guesser, variant, position))
		return false;
	for (size_t i = 0; i < moves->count; i++) {
		if (pdz_stops_fit(&stops, &moves->move[i])) {
			pdn_play(variant, position, &moves->move[i]);
			return true;
		}
	}
	return false;
}

static bool is_settled(const struct trial *trial)
{
	return trial->merit > trial->count;
}

static bool try_start(struct trial *trial, const struct pdn_variant *variant,
		      const struct pdn_position *start)
{
	struct pdn_position position = *start;
	unsigned plies = 0;

	while (plies < trial->count && play(trial, variant, &position, &trial->move[plies]))
		plies++;
	/* A position whose moves cannot be listed would cost the whole block its model. */
	if (plies < trial->merit || !pdz_guesser_moves(trial->guesser, variant, &position))
		return false;
	trial->merit = plies + 1;
	trial->start = *start;
	return true;
}

/* Whether the variant does better than any before it. */
static bool try_variant(struct trial *trial, const struct pdn_variant *variant)
{
	struct pdn_position position;
	bool better = false;

	if (trial->clues->fen.length > 0 &&
	    pdz_guess_position(variant, trial->clues->fen, &variant->start[0].position,
			       &position)) {
		better = try_start(trial, variant, &position);
		position.turn = (uint8_t)pdn_opponent(position.turn);
		if (trial->merit == 1 && pdz_setup_allows(variant, &position))
			better |= try_start(trial, variant, &position);
		return better;
	}
	for (size_t i = 0; i < variant->start_count && !is_settled(trial); i++)
		better |= try_start(trial, variant, &variant->start[i].position);
	return better;
}

/* Tries a variant as it is, and laid out as the game suggests. Keeps a copy if it does better. */
static bool try_forms(struct trial *trial, const struct pdn_variant *variant)
{
	struct pdz_rules_guesser *const guesser = trial->guesser;
	struct pdn_form_clues clues = {trial->clues->game_type, trial->move[0].square[0],
				       trial->clues->fen.length == 0, false};
	struct pdn_error warning = {0};
	const unsigned before = trial->merit;

	pdn_text_cut(&clues.tail, ',');
	if (!is_settled(trial) && try_variant(trial, variant))
		guesser->best = *variant;
	if (!is_settled(trial) && pdn_lay_out_form(variant, &clues, &guesser->form, &warning) &&
	    try_variant(trial, &guesser->form))
		guesser->best = guesser->form;
	return trial->merit > before;
}

/* Whether two texts are the same rules. */
static bool means(struct pdn_variant *scratch, struct pdn_text rules, struct pdn_text full)
{
	struct pdn_buffer text = {0};
	const bool read = pdz_read_rules(scratch, rules);

	if (read)
		pdn_put_move_rules(&text, scratch);

	const bool same = read && pdn_text_equal(pdn_buffer_text(&text), full);

	pdn_buffer_free(&text);
	return same;
}

/* Appends the variant's rules in full, and apart from that the lines which the format defines. */
static void put_rules(struct pdn_buffer *full, struct pdn_buffer *frozen,
		      struct pdn_variant *variant)
{
	variant->start_count = 1;
	*pdn_spell_string(variant->name, "x") = '\0';
	*pdn_spell_string(variant->start[0].name, "x") = '\0';
	pdn_put_move_rules(full, variant);
	for (struct pdn_text rest = pdn_buffer_text(full); rest.length > 0;) {
		const struct pdn_text line = pdn_text_cut(&rest, '\n');

		if (pdz_rule_is_frozen(pdn_text_of(pdn_family_name(variant)), line))
			pdn_putf(frozen, "%.*s\n", PDN_SHOW(line));
	}
}

/* A variant is modelled only if every setting that the format does not define is at its default. */
static bool is_fit(struct pdz_rules_guesser *guesser, const struct pdn_variant *variant)
{
	struct pdn_buffer full = {0};
	struct pdn_buffer frozen = {0};

	guesser->form = *variant;
	put_rules(&full, &frozen, &guesser->form);

	const bool fit = full.length == frozen.length + strlen("name x\n") ||
			 means(&guesser->form, pdn_buffer_text(&frozen), pdn_buffer_text(&full));

	pdn_buffer_free(&full);
	pdn_buffer_free(&frozen);
	return fit;
}

/* Finding out whether a variant is fit takes longer than trying it, so the answer is kept. */
static bool try_if_fit(struct trial *trial, const struct pdn_variant *variant, size_t number)
{
	enum { NOT_KNOWN, FIT, UNFIT };
	struct pdn_buffer *const fitness = &trial->guesser->fitness;

	if (is_settled(trial))
		return false;
	if (number >= fitness->length)
		pdn_put_repeated(fitness, NOT_KNOWN, number + 1 - fitness->length);
	if (fitness->failed)
		return false;
	if (fitness->data[number] == NOT_KNOWN)
		fitness->data[number] = is_fit(trial->guesser, variant) ? FIT : UNFIT;
	return fitness->data[number] == FIT && try_forms(trial, variant);
}

static bool try_candidates(struct trial *trial)
{
	const struct pdz_candidate_variants *const candidates = trial->guesser->candidates;
	const struct pdn_catalogue *const catalogue = candidates->catalogue;
	bool better = candidates->named != NULL && try_if_fit(trial, candidates->named, 0);

	for (size_t i = 0; catalogue != NULL && i < catalogue->count; i++)
		better |= try_if_fit(trial, &catalogue->variant[i], i + 1);
	return better;
}

/* States the best variant, with one start and without the lines that go without saying. */
static bool state_rules(struct pdz_rules_guesser *guesser, struct pdn_buffer *out)
{
	struct pdn_buffer full = {0};
	struct pdn_buffer frozen = {0};

	put_rules(&full, &frozen, &guesser->best);
	out->length = 0;
	for (struct pdn_text rest = pdn_buffer_text(&frozen); rest.length > 0;) {
		const struct pdn_text line = pdn_text_cut(&rest, '\n');
		const size_t kept = out->length;

		pdn_put_text(out, rest);

		const bool needed =
			!means(&guesser->form, pdn_buffer_text(out), pdn_buffer_text(&full));

		out->length = kept;
		if (needed)
			pdn_putf(out, "%.*s\n", PDN_SHOW(line));
	}

	const bool sound = means(&guesser->form, pdn_buffer_text(out), pdn_buffer_text(&full));

	pdn_buffer_free(&full);
	pdn_buffer_free(&frozen);
	return sound;
}

/* Finds the best variant in the book, or prepares it as the next entry. */
static bool choose_grid(struct pdz_rules_guesser *guesser, const struct pdz_rule_book *book,
			struct pdz_setup *setup)
{
	struct pdn_buffer *const rules = &guesser->rules[book->count];

	if (!state_rules(guesser, rules))
		return false;
	setup->rules = pdn_buffer_text(rules);
	setup->grid = 0;
	while (!pdn_text_equal(pdn_buffer_text(&guesser->rules[setup->grid]), setup->rules))
		setup->grid++;
	return setup->grid < PDZ_GRIDS_MAX;
}

bool pdz_guess_setup(struct pdz_rules_guesser *guesser, const struct pdz_rule_book *book,
		     struct pdz_lexer lexer, const struct pdz_header_clues *clues,
		     struct pdz_setup *setup)
{
	struct trial trial;

	trial.guesser = guesser;
	trial.clues = clues;
	trial.merit = 0;
	trial.move[0].square[0] = 0;
	gather_moves(&trial, lexer);
	*setup = (struct pdz_setup){0};
	for (unsigned i = 0; i < book->count && !is_settled(&trial); i++) {
		const unsigned grid = (book->current + i) % book->count;

		if (try_variant(&trial, &book->grid[grid]->variant))
			*setup = (struct pdz_setup){.grid = grid, .position = trial.start};
	}

	const bool placed = trial.merit > 0;
	struct pdz_setup other = {0};

	trial.merit += trial.merit == 0;
	if (!is_settled(&trial) && try_candidates(&trial) && choose_grid(guesser, book, &other)) {
		other.position = trial.start;
		*setup = other;
		return true;
	}
	return placed;
}
