/*
 * Makes a variant from a rule file. The text is split into settings, and the variant starts as a
 * copy of the one that it is like, or as its family's defaults. The settings are applied to that,
 * the family builds the board and its tables, and the starts are read last, because a FEN needs the
 * board. So the order of the settings in a file does not matter. Nothing here allocates memory,
 * which the catalogue relies on.
 */
#include "rules/rulefile/read.h"

#include "rules/fen.h"
#include "rules/path.h"
#include "rules/piece.h"
#include "rules/rulefile/ending.h"
#include "rules/rulefile/key.h"
#include "rules/rulefile/points.h"

/*
 * Fits the parent's starts to a prepared variant, and fails if their pieces or points are gone.
 * On a board of lines, pieces keep the names of their points. On another board of squares it drops
 * the starts, for the start that the family implies.
 */
static bool inherit_starts(struct pdn_variant *variant, struct pdn_error *error)
{
	const struct pdn_variant *const parent = variant->parent;
	struct pdn_error warning = {0};

	if (variant->start_implied)
		return true;
	if (!variant->family->on_lines &&
	    memcmp(variant->board.grid, parent->board.grid, sizeof variant->board.grid) != 0) {
		variant->start_implied = true;
		variant->start_count = 1;
		return variant->family->prepare(variant, error);
	}
	for (size_t i = 0; i < variant->start_count; i++) {
		struct pdn_position *const position = &variant->start[i].position;
		const unsigned lost = variant->board.described
					      ? pdn_board_carry(&parent->board, &variant->board,
								PDN_ALGEBRAIC, position)
					      : PDN_NO_POINT;

		if (lost != PDN_NO_POINT)
			return pdn_fail(error,
					"the start of %s has a piece on %s, which is not on this "
					"board; give a start",
					parent->name,
					pdn_point_name(parent, PDN_ALGEBRAIC, lost).text);
		position->turn = (uint8_t)variant->first;
		for (unsigned point = 0; point < PDN_POINTS_MAX; point++)
			if (!pdn_has_piece(variant, pdn_piece_at(position, point)))
				return pdn_fail(error,
						"the start of %s has pieces that this game lacks",
						parent->name);
		if (!variant->family->check(variant, position, error, &warning))
			return false;
	}
	return true;
}

/* Besides the lines of the board. No family has so many keys. */
enum { SETTINGS_MAX = 96 };

struct setting {
	struct pdn_text key;
	struct pdn_text value;
	size_t line;
};

struct parser {
	struct pdn_variant *variant;
	pdn_variant_finder *find_parent;
	const struct pdn_catalogue *catalogue;
	struct pdn_error *error;
	struct setting setting[SETTINGS_MAX];
	size_t count;
	bool own_endings;
	struct pdn_board_plan *plan;
};

static bool is_start(const struct setting *setting)
{
	return pdn_text_is(setting->key, "start") || pdn_text_is(setting->key, "arrangement");
}

static const struct setting *find(const struct parser *parser, const char *key)
{
	for (size_t i = 0; i < parser->count; i++)
		if (pdn_text_is(parser->setting[i].key, key))
			return &parser->setting[i];
	return NULL;
}

static bool add_setting(struct parser *parser, struct pdn_text line)
{
	struct setting setting = {.line = parser->error->where};

	setting.key = pdn_text_clip(pdn_text_word(&line), 40);
	setting.value = line;
	if (setting.key.length == 0)
		return true;
	if (line.length == 0)
		return pdn_fail(parser->error, "'%.*s' has no value", PDN_SHOW(setting.key));
	if (pdn_text_is(setting.key, "line"))
		return pdn_plan_add_line(parser->plan, line, parser->error);
	for (size_t i = 0; i < parser->count; i++)
		if (pdn_text_equal(parser->setting[i].key, setting.key) &&
		    pdn_text_choice(setting.key, "arrangement|draw-ending") < 0)
			return pdn_fail(parser->error, "%.*s is already set on line %zu",
					PDN_SHOW(setting.key), parser->setting[i].line);
	if (parser->count == SETTINGS_MAX)
		return pdn_fail_as(parser->error, PDN_OVER_LIMIT,
				   "there may be at most %d settings besides the lines",
				   SETTINGS_MAX);
	parser->setting[parser->count++] = setting;
	return true;
}

static bool split(struct parser *parser, struct pdn_text text)
{
	const char line_end = pdn_text_has(text, '\n') ? '\n' : '\r';

	if (pdn_text_starts(text, "\xEF\xBB\xBF"))
		text = pdn_text_after(text, 3);
	parser->count = 0;
	for (parser->error->where = 1; text.length > 0; parser->error->where++) {
		struct pdn_text line = pdn_text_cut(&text, line_end);

		if (!add_setting(parser, pdn_text_cut(&line, '#')))
			return false;
	}
	parser->error->where = 1;
	return true;
}

static bool read_name(struct parser *parser, struct pdn_text value)
{
	for (size_t i = 0; i < value.length; i++)
		if (pdn_is_among(value.at[i], " \t\"'<>&,"))
			return pdn_fail(parser->error, "a name is one word, such as my-variant");
	return pdn_read_string(value, parser->variant->name, PDN_NAME_MAX, parser->error);
}

static bool has_usual_board(const struct parser *parser, const char *key)
{
	return !parser->variant->board.described ||
	       pdn_fail(parser->error, "%s cannot be set for a board that is given by 'line'", key);
}

static bool read_board(struct parser *parser, struct pdn_text value)
{
	uint64_t width;
	uint64_t height;

	if (!has_usual_board(parser, "board"))
		return false;
	if (!pdn_text_number(pdn_text_cut(&value, 'x'), PDN_SIZE_MAX, &width) ||
	    !pdn_text_number(value, PDN_SIZE_MAX, &height) || width < 4 || height < 4)
		return pdn_fail(parser->error, "board takes WIDTHxHEIGHT, from 4x4 to 12x12");
	parser->variant->board.width = (uint8_t)width;
	parser->variant->board.height = (uint8_t)height;
	return true;
}

static bool read_game_types(struct parser *parser, struct pdn_text value)
{
	struct pdn_variant *const variant = parser->variant;
	uint64_t number;

	while (value.length > 0) {
		if (variant->game_type_count == PDN_GAME_TYPES_MAX ||
		    !pdn_text_number(pdn_text_word(&value), 9999, &number))
			return pdn_fail(parser->error, "game-type takes up to four numbers");
		variant->game_type[variant->game_type_count++] = (uint16_t)number;
	}
	return true;
}

static bool read_ending(struct parser *parser, struct pdn_text value)
{
	struct pdn_variant *const variant = parser->variant;

	if (!parser->own_endings)
		variant->ending_count = 0;
	parser->own_endings = true;
	if (pdn_text_is(value, "none"))
		return true;
	if (variant->ending_count == PDN_ENDINGS_MAX)
		return pdn_fail_as(parser->error, PDN_OVER_LIMIT, "there may be at most %d endings",
				   PDN_ENDINGS_MAX);
	return pdn_ending_read(value, &variant->ending[variant->ending_count++], parser->error);
}

static bool apply(struct parser *parser, const struct setting *setting)
{
	static const struct {
		const char *key;
		bool (*read)(struct parser *parser, struct pdn_text value);
	} special[] = {{"name", read_name},
		       {"board", read_board},
		       {"game-type", read_game_types},
		       {"draw-ending", read_ending}};
	const struct pdn_family *const family = parser->variant->family;
	const struct pdn_key *key = pdn_key_find(pdn_common_keys, setting->key);

	if (key == NULL)
		key = pdn_key_find(family->keys, setting->key);
	if (key != NULL)
		return (!key->usual_board_only || has_usual_board(parser, key->name)) &&
		       pdn_key_read(key, setting->value, parser->variant, parser->error);
	for (size_t i = 0; i < PDN_COUNT(special); i++)
		if (pdn_text_is(setting->key, special[i].key))
			return special[i].read(parser, setting->value);
	return is_start(setting) || pdn_text_choice(setting->key, "like|family") >= 0 ||
	       pdn_fail(parser->error, "the %s family has no setting '%.*s'; see pdn-rules(5)",
			family->name, PDN_SHOW(setting->key));
}

static bool apply_all(struct parser *parser)
{
	for (size_t i = 0; i < parser->count; i++) {
		parser->error->where = parser->setting[i].line;
		if (!apply(parser, &parser->setting[i]))
			return false;
	}
	return true;
}

static bool begin_in_family(struct parser *parser, struct pdn_text name)
{
	static const struct pdn_family *const families[] = {&pdn_draughts, &pdn_morris, &pdn_leap,
							    &pdn_hunt, &pdn_vucuna};
	struct pdn_error unused = {0};
	struct parser defaults = {
		.variant = parser->variant, .error = &unused, .plan = parser->plan};

	for (size_t i = 0; i < PDN_COUNT(families); i++) {
		if (!pdn_text_is(name, families[i]->name))
			continue;
		*parser->variant = (struct pdn_variant){.family = families[i],
							.side_name = {"White", "Black"},
							.start = {{.name = "Standard"}},
							.start_count = 1,
							.start_implied = true};
		return split(&defaults, pdn_text_of(families[i]->defaults)) && apply_all(&defaults);
	}
	return pdn_fail(parser->error, "family takes draughts, morris, leap, hunt or vucuna");
}

static bool begin_from_model(struct parser *parser)
{
	const struct setting *const like = find(parser, "like");
	const struct setting *const family = find(parser, "family");
	struct pdn_variant *const variant = parser->variant;

	if ((like == NULL) == (family == NULL)) {
		parser->error->where = like != NULL ? like->line : 1;
		return pdn_fail(parser->error, "a rule file needs either 'like' or 'family'");
	}
	parser->error->where = like != NULL ? like->line : family->line;
	if (like == NULL)
		return begin_in_family(parser, family->value);

	const struct pdn_variant *const parent =
		parser->catalogue != NULL ? parser->find_parent(parser->catalogue, like->value)
					  : NULL;

	if (parent == NULL)
		return pdn_fail_as(parser->error, PDN_UNSUPPORTED_INPUT,
				   "there is no variant '%.*s' to be like",
				   PDN_SHOW(pdn_text_clip(like->value, 40)));
	*variant = *parent;
	variant->parent = parent;
	variant->name[0] = variant->title[0] = variant->aliases[0] = '\0';
	variant->game_type_count = 0;
	variant->detect_rank = 0;
	variant->ludii_game[0] = '\0';
	variant->ludii_sites.count = 0;
	/* A file that names no game of Ludii's may still be asked to check its parent's trials. */
	if (find(parser, "ludii-game") != NULL)
		variant->ludii_defaults[0] = '\0';
	return true;
}

/* Makes what the settings are applied to. A file's own lines replace the whole board. */
static bool begin(struct parser *parser)
{
	if (!begin_from_model(parser))
		return false;
	if (parser->plan->line_count == 0)
		return true;
	if (parser->variant->family->on_lines)
		return pdn_plan_lay(parser->plan, &parser->variant->board, parser->error);
	parser->error->where = parser->plan->line[0].where;
	return pdn_fail(parser->error, "the %s family is played on squares, and takes no 'line'",
			parser->variant->family->name);
}

static struct pdn_text start_fen(const struct setting *setting)
{
	struct pdn_text value = setting->value;

	if (pdn_text_is(setting->key, "arrangement"))
		pdn_text_cut(&value, '=');
	return pdn_text_trim(value);
}

static bool read_start(struct parser *parser, const struct setting *setting)
{
	struct pdn_variant *const variant = parser->variant;
	struct pdn_text name = pdn_text_of("Standard");
	struct pdn_text value = setting->value;
	struct pdn_error warning = {0};
	struct pdn_fen fen;

	if (variant->start_count == PDN_STARTS_MAX)
		return pdn_fail_as(parser->error, PDN_OVER_LIMIT, "there may be at most %d starts",
				   PDN_STARTS_MAX);
	if (pdn_text_is(setting->key, "arrangement"))
		name = pdn_text_trim(pdn_text_cut(&value, '='));
	if (name.length == 0 || value.length == 0)
		return pdn_fail(parser->error, "arrangement takes NAME = FEN");
	if (pdn_variant_start(variant, name) != NULL)
		return pdn_fail(parser->error, "there is already a start called %.*s",
				PDN_SHOW(pdn_text_clip(name, 40)));
	if (!pdn_fen_scan(variant, start_fen(setting), &fen, parser->error) ||
	    !variant->family->check(variant, &fen.position, parser->error, &warning))
		return false;
	if (pdn_has_streak(&fen.position))
		return pdn_fail(parser->error, "no king has moved yet at the start");
	if (fen.position.turn != variant->first)
		return pdn_fail(parser->error,
				"the side to move is not the one that 'first' names");

	struct pdn_start *const start = &variant->start[variant->start_count++];

	start->position = fen.position;
	return pdn_read_string(name, start->name, sizeof start->name, parser->error);
}

static bool read_starts(struct parser *parser)
{
	parser->variant->start_count = 0;
	for (size_t i = 0; i < parser->count; i++) {
		if (is_start(&parser->setting[i]) && !read_start(parser, &parser->setting[i])) {
			parser->error->where = parser->setting[i].line;
			return false;
		}
	}
	return true;
}

static const struct setting *first_start(const struct parser *parser)
{
	for (size_t i = 0; i < parser->count; i++)
		if (is_start(&parser->setting[i]))
			return &parser->setting[i];
	return NULL;
}

/* Builds the board, and the starts unless the file has its own. */
static bool build(struct parser *parser)
{
	struct pdn_variant *const variant = parser->variant;
	const struct setting *const start = first_start(parser);

	if (start != NULL && find(parser, "first") == NULL && start_fen(start).length > 0 &&
	    pdn_is_among(start_fen(start).at[0], "WB"))
		variant->first = start_fen(start).at[0] == 'W' ? PDN_WHITE : PDN_BLACK;
	variant->start_implied &= start == NULL;
	variant->has_passes = variant->no_move == PDN_NO_MOVE_PASSES;
	memset(variant->when_stuck, variant->no_move, sizeof variant->when_stuck);
	return variant->family->prepare(variant, parser->error) &&
	       (start != NULL || inherit_starts(variant, parser->error));
}

/*
 * The settings are each valid but do not go together. To find the line to report, this drops
 * settings from the end until the fault is gone, and names the last one dropped.
 */
static bool blame(struct parser *parser)
{
	struct pdn_error *const error = parser->error;
	const struct pdn_error found = *error;

	for (size_t count = parser->count; count-- > 0;) {
		*error = (struct pdn_error){0};
		parser->own_endings = false;
		begin(parser);

		const size_t first_line = error->where;

		for (size_t i = 0; i < count; i++)
			apply(parser, &parser->setting[i]);

		const bool gone = build(parser) || strcmp(error->message, found.message) != 0;

		*error = found;
		error->where = gone ? parser->setting[count].line : first_line;
		if (gone)
			break;
	}
	return false;
}

/* Ludii numbers the hands after the last site, so a list that is short would be misread. */
static bool check_sites(const struct parser *parser)
{
	const struct pdn_variant *const variant = parser->variant;
	const bool has_game = variant->ludii_game[0] != '\0';
	const bool has_sites = variant->ludii_sites.count > 0;
	struct pdn_bits points;

	if (!has_game && !has_sites)
		return true;
	parser->error->where = find(parser, has_sites ? "ludii-sites" : "ludii-game")->line;
	if (!variant->family->on_lines)
		return pdn_fail(parser->error, "Ludii's records are not read for the %s family",
				variant->family->name);
	if (has_game != has_sites)
		return pdn_fail(parser->error, "ludii-game and ludii-sites need each other");
	if (!pdn_find_points(&variant->board, &variant->ludii_sites, "ludii-sites", &points,
			     parser->error))
		return false;
	points = pdn_bits_minus(variant->board.points, points);
	return !pdn_bits_any(points) ||
	       pdn_fail(parser->error, "ludii-sites must name every point, and lacks %s",
			pdn_point_name(variant, PDN_ALGEBRAIC, pdn_bits_first(points)).text);
}

static bool finish(struct parser *parser)
{
	struct pdn_variant *const variant = parser->variant;

	if (variant->name[0] == '\0') {
		parser->error->where = 1;
		return pdn_fail(parser->error, "a rule file needs a 'name'");
	}
	if (variant->title[0] == '\0')
		memcpy(variant->title, variant->name, sizeof variant->title);
	if (variant->draw_repetition == 1) {
		parser->error->where = find(parser, "draw-repetition")->line;
		return pdn_fail(parser->error, "draw-repetition must be at least 2");
	}
	if (variant->no_move == PDN_NO_MOVE_PASSES && !variant->family->on_lines) {
		parser->error->where = find(parser, "no-move")->line;
		return pdn_fail(parser->error,
				"the %s family has no pass; no-move takes loses or wins",
				variant->family->name);
	}
	if (!build(parser))
		return blame(parser);
	return (first_start(parser) == NULL || read_starts(parser)) && check_sites(parser);
}

bool pdn_rules_parse(struct pdn_variant *variant, struct pdn_text text,
		     pdn_variant_finder *find_parent, const struct pdn_catalogue *catalogue,
		     struct pdn_error *error)
{
	struct pdn_board_plan plan = {0};
	struct parser parser = {.variant = variant,
				.find_parent = find_parent,
				.catalogue = catalogue,
				.error = error,
				.plan = &plan};

	return split(&parser, text) && begin(&parser) && apply_all(&parser) && finish(&parser);
}
