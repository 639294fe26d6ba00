/*
 * Finds rules and a start position for a game by playing its first moves under each candidate, and
 * keeping the candidate that gets furthest. Rules that the block has used already are tried first,
 * since they cost nothing to state, and the search stops as soon as all the moves replay. New rules
 * go into the archive as the text of a rule file, so that unpacking needs no catalogue.
 */
#include "pdz/encode/rules_guesser.h"

#include "pdz/model/effort.h"
#include "rules/catalogue.h"
#include "rules/fen.h"
#include "rules/play.h"
#include "rules/rulefile/read.h"

enum { PLIES_TRIED = 160, PIECES_TRIED = 4 * PLIES_TRIED };

/* The first moves of a main line, and the best replay of them so far. */
struct search {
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
	PDN_VECTOR_FREE(&guesser->fitness);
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

static void gather_moves(struct search *search, struct pdz_lexer lexer)
{
	unsigned depth = 0;

	search->count = 0;
	for (unsigned i = 0; i < PIECES_TRIED && search->count < PLIES_TRIED; i++) {
		struct pdz_piece_of_text *const piece = &search->move[search->count];

		pdz_next_piece(&lexer, piece);
		depth += piece->kind == PDZ_TOKEN_OPEN;
		depth -= piece->kind == PDZ_TOKEN_CLOSE && depth > 0;
		search->count += piece->kind == PDZ_TOKEN_MOVE && depth == 0;
		if (piece->kind == PDZ_TOKEN_END || piece->kind == PDZ_TOKEN_TAG ||
		    (piece->kind == PDZ_TOKEN_RESULT && depth == 0))
			break;
	}
}

static bool play(struct search *search, const struct pdn_variant *variant,
		 struct pdn_position *position, const struct pdz_piece_of_text *piece)
{
	struct pdn_moves *const moves = &search->guesser->moves;
	struct pdz_stops stops;
	struct pdn_move move;

	if (!pdz_piece_stops(&variant->board, piece, &stops))
		return false;
	if (stops.count == 2 && pdn_play_quickly(variant, position, stops.point[0], stops.point[1],
						 piece->captures, &move, moves))
		return true;
	if (!pdz_guesser_moves(search->guesser, variant, position))
		return false;
	for (size_t i = 0; i < moves->count; i++) {
		if (pdz_stops_fit(&stops, &moves->move[i])) {
			pdn_play(variant, position, &moves->move[i]);
			return true;
		}
	}
	return false;
}

static bool all_moves_replay(const struct search *search)
{
	return search->merit > search->count;
}

static bool try_start(struct search *search, const struct pdn_variant *variant,
		      const struct pdn_position *start)
{
	struct pdn_position position = *start;
	unsigned plies = 0;

	while (plies < search->count && play(search, variant, &position, &search->move[plies]))
		plies++;
	/* A position whose moves cannot be listed would cost the whole block its model. */
	if (plies < search->merit || !pdz_guesser_moves(search->guesser, variant, &position))
		return false;
	search->merit = plies + 1;
	search->start = *start;
	return true;
}

/* Whether the variant does better than any before it. */
static bool try_variant(struct search *search, const struct pdn_variant *variant)
{
	struct pdn_position position;
	bool better = false;

	if (search->clues->fen.length > 0 &&
	    pdz_guess_position(variant, search->clues->fen, &variant->start[0].position,
			       &position)) {
		better = try_start(search, variant, &position);
		position.turn = (uint8_t)pdn_opponent(position.turn);
		if (search->merit == 1 && pdz_setup_allows(variant, &position))
			better |= try_start(search, variant, &position);
		return better;
	}
	for (size_t i = 0; i < variant->start_count && !all_moves_replay(search); i++)
		better |= try_start(search, variant, &variant->start[i].position);
	return better;
}

/* Tries a variant as it is, and laid out as the game suggests. Keeps a copy if it does better. */
static bool try_forms(struct search *search, const struct pdn_variant *variant)
{
	struct pdz_rules_guesser *const guesser = search->guesser;
	struct pdn_form_clues clues = {search->clues->game_type, search->move[0].square[0],
				       search->clues->fen.length == 0, false};
	struct pdn_error warning = {0};
	const unsigned before = search->merit;

	pdn_text_cut(&clues.tail, ',');
	if (!all_moves_replay(search) && try_variant(search, variant))
		guesser->best = *variant;
	if (!all_moves_replay(search) &&
	    pdn_lay_out_form(variant, &clues, &guesser->form, &warning) &&
	    try_variant(search, &guesser->form))
		guesser->best = guesser->form;
	return search->merit > before;
}

/* Whether the text rules, when read and written out again, gives the text full. */
static bool reads_as(struct pdn_variant *scratch, struct pdn_text rules, struct pdn_text full)
{
	struct pdn_buffer text = {0};
	const bool read = pdz_read_rules(scratch, rules);

	if (read)
		pdn_put_move_rules(&text, scratch);

	const bool same = read && pdn_text_equal(pdn_buffer_text(&text), full);

	pdn_buffer_free(&text);
	return same;
}

/* Appends all the rules of variant to full, and the lines that the format defines to frozen. */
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
			 reads_as(&guesser->form, pdn_buffer_text(&frozen), pdn_buffer_text(&full));

	pdn_buffer_free(&full);
	pdn_buffer_free(&frozen);
	return fit;
}

/* Finding out whether a variant is fit takes longer than trying it, so the answer is kept. */
static bool try_if_fit(struct search *search, const struct pdn_variant *variant, size_t number)
{
	struct pdz_rules_guesser *const guesser = search->guesser;

	if (all_moves_replay(search))
		return false;
	while (guesser->fitness.count <= number && !guesser->fitness.failed)
		PDN_PUSH(&guesser->fitness, PDZ_FITNESS_UNKNOWN);
	if (guesser->fitness.failed)
		return false;
	if (guesser->fitness.at[number] == PDZ_FITNESS_UNKNOWN)
		guesser->fitness.at[number] = is_fit(guesser, variant) ? PDZ_FIT : PDZ_UNFIT;
	return guesser->fitness.at[number] == PDZ_FIT && try_forms(search, variant);
}

static bool try_candidates(struct search *search)
{
	const struct pdz_candidate_variants *const candidates = search->guesser->candidates;
	const struct pdn_catalogue *const catalogue = candidates->catalogue;
	bool better = candidates->named != NULL && try_if_fit(search, candidates->named, 0);

	for (size_t i = 0; catalogue != NULL && i < catalogue->count; i++)
		better |= try_if_fit(search, pdn_catalogue_at(catalogue, i), i + 1);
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
			!reads_as(&guesser->form, pdn_buffer_text(out), pdn_buffer_text(&full));

		out->length = kept;
		if (needed)
			pdn_putf(out, "%.*s\n", PDN_SHOW(line));
	}

	const bool sound = reads_as(&guesser->form, pdn_buffer_text(out), pdn_buffer_text(&full));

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
	struct search search;

	search.guesser = guesser;
	search.clues = clues;
	search.merit = 0;
	search.move[0].square[0] = 0;
	gather_moves(&search, lexer);
	*setup = (struct pdz_setup){0};
	for (unsigned i = 0; i < book->count && !all_moves_replay(&search); i++) {
		const unsigned grid = (book->current + i) % book->count;

		if (try_variant(&search, &book->grid[grid]->variant))
			*setup = (struct pdz_setup){.grid = grid, .position = search.start};
	}

	const bool placed = search.merit > 0;
	struct pdz_setup other = {0};

	search.merit += search.merit == 0;
	if (!all_moves_replay(&search) && try_candidates(&search) &&
	    choose_grid(guesser, book, &other)) {
		other.position = search.start;
		*setup = other;
		return true;
	}
	return placed;
}
