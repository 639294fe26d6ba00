/*
 * The hot path of the reader, without which checking takes several times as long. It reads runs of
 * moves in the commonest spellings straight into the builder's nodes, and stops at anything else,
 * which moves.c then reads. Three readers are tried, the quickest first.
 *
 * scan_turn reads a whole turn such as "12. 32-28 19x23 " at once, since that fits one vector of 16
 * bytes. The places of its digits pick its shape from a table, and the shape says where the rest
 * stands and what it must be. Every x86-64 processor has the instructions; elsewhere no turn is
 * found. short_move reads "32-28" from one 64-bit word, and plain_move reads "c3-d4" or "26x17x10"
 * a character at a time.
 */
#include "read/pdn/read.h"

#include "base/word.h"

#include <pthread.h>

/*
 * A form picks one shape of a turn. It has a bit for each of the five numbers, set for two digits,
 * and one for a gap behind the dot. In this file a gap is a space or a line feed.
 */
enum { FORMS = 1 << 6 };

struct turn {
	const struct pdn_turn_shape *shape;
	uint8_t value[PDN_TURN_SIZE]; /* at the last digit of each number */
	unsigned size;		      /* with its last gap */
	bool wraps;		      /* false only if none of its gaps is a line feed */
};

/* The factor gives each shape a slot of its own. */
static inline unsigned turn_slot(uint32_t stops)
{
	return stops * UINT32_C(0x6447B60F) >> 25;
}

#ifdef __SSE2__
#include <emmintrin.h>

static inline __m128i bytes_at(const char *at)
{
	return _mm_loadu_si128((const void *)at);
}

static inline uint32_t bit_each(__m128i marks)
{
	return (uint32_t)_mm_movemask_epi8(marks);
}

/* Looks at PDN_TURN_SIZE bytes. */
static inline bool scan_turn(const struct pdn_turn_shape *shapes, const char *at, struct turn *turn)
{
	const __m128i bytes = bytes_at(at);
	const __m128i values = _mm_sub_epi8(bytes, _mm_set1_epi8('0'));
	const __m128i digits = _mm_cmpeq_epi8(_mm_min_epu8(values, _mm_set1_epi8(9)), values);
	/* The turn ends with the second gap, not counting one just behind its number. */
	const uint32_t gaps = bit_each(_mm_cmplt_epi8(bytes, _mm_set1_epi8('!'))) & ~0xFU;
	const uint32_t later = gaps & (gaps - 1);
	const uint32_t stops = ~bit_each(digits) & (later ^ (later - 1));
	const struct pdn_turn_shape *const shape = &shapes[turn_slot(stops)];
	const __m128i found = _mm_or_si128(_mm_cmpeq_epi8(bytes, bytes_at(shape->either[0])),
					   _mm_cmpeq_epi8(bytes, bytes_at(shape->either[1])));
	const __m128i units = _mm_and_si128(values, digits);
	/* Ten times a digit stays within its byte. */
	const __m128i tens = _mm_mullo_epi16(_mm_slli_si128(units, 1), _mm_set1_epi16(10));

	_mm_storeu_si128((void *)turn->value, _mm_add_epi8(units, tens));
	turn->shape = shape;
	turn->size = (unsigned)__builtin_ctz(later | 1U << PDN_TURN_SIZE) + 1;
	turn->wraps = bit_each(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n'))) != 0;
	return stops == shape->stops && (bit_each(found) & shape->tested) == stops;
}
#else
static inline bool scan_turn(const struct pdn_turn_shape *shapes, const char *at, struct turn *turn)
{
	(void)shapes;
	(void)at;
	(void)turn;
	return false;
}
#endif

static struct pdn_turn_shape shape_table[PDN_TURN_SLOTS];

/* A shape that is being made, byte by byte. */
struct draft {
	struct pdn_turn_shape shape;
	unsigned form; /* the bits that are yet to be used */
	uint8_t size;
};

static bool take_choice(struct draft *draft)
{
	const bool choice = draft->form & 1;

	draft->form >>= 1;
	return choice;
}

static uint8_t add_tested(struct draft *draft, const char either[static 2])
{
	draft->shape.either[0][draft->size] = either[0];
	draft->shape.either[1][draft->size] = either[1];
	draft->shape.tested |= 1U << draft->size;
	return draft->size++;
}

static uint8_t add_stop(struct draft *draft, const char either[static 2])
{
	draft->shape.stops |= 1U << draft->size;
	return add_tested(draft, either);
}

/* Adds a number, which must not start with 0, and its stop. Returns the offset of the stop. */
static uint8_t add_number(struct draft *draft, bool may_be_one, const char stop[static 2])
{
	const bool two_digits = take_choice(draft);

	add_tested(draft, two_digits || may_be_one ? "00" : "01");
	draft->size += two_digits;
	return add_stop(draft, stop);
}

static void make_shapes(void)
{
	for (unsigned form = 0; form < FORMS; form++) {
		struct draft draft = {.form = form};

		/* Another game may start at move 1. */
		draft.shape.dot = add_number(&draft, false, "..");
		if (take_choice(&draft))
			add_stop(&draft, " \n");
		for (unsigned i = 0; i < 2; i++) {
			struct pdn_move_shape *const move = &draft.shape.move[i];

			move->start = draft.size;
			move->sign = add_number(&draft, true, "-x");
			/* 1-1 is a result. */
			move->end = add_number(&draft, move->sign - move->start == 2, " \n");
			move->length = (uint8_t)(move->end - move->start);
		}
		shape_table[turn_slot(draft.shape.stops)] = draft.shape;
	}
}

const struct pdn_turn_shape *pdn_turn_shapes(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, make_shapes);
	return shape_table;
}

enum { PLAIN_RUN = 256 };

/* Reads a square such as 7, 32 or c3; or returns null. */
static inline const char *plain_square(const char *at, uint8_t *square)
{
	const unsigned first = (unsigned char)(at[0] - '0');
	const unsigned second = (unsigned char)(at[1] - '0');
	const unsigned file = (unsigned char)(at[0] - 'a');

	if (first - 1 < 9) {
		const bool two = second < 10;

		*square = (uint8_t)(first + (-(unsigned)two & (first * 9 + second)));
		return at + 1 + two;
	}
	if (file >= PDN_SIZE_MAX || second - 1 >= 9)
		return NULL;
	*square = pdn_square_algebraic(file, second - 1);
	return at + 2;
}

/* Reads a move spelled as the standard writes it, with a space or a line end behind. */
static inline const char *plain_move(const char *at, struct pdn_node *node)
{
	uint8_t from;
	uint8_t to;
	uint8_t count = 2;

	if ((at = plain_square(at, &from)) == NULL)
		return NULL;

	const char sign = *at;

	if (((sign == '-') | (sign == 'x') | (sign == ':')) == 0 ||
	    (at = plain_square(at + 1, &to)) == NULL)
		return NULL;
	for (; (unsigned char)(*at - 1) >= ' '; count++)
		if (*at != sign || count == PDN_PATH_MAX ||
		    (at = plain_square(at + 1, &to)) == NULL)
			return NULL;
	node->flags = sign != '-';
	node->count = count;
	node->from = from;
	node->to = to;
	/* 1-1 is a result. */
	return (from | to) != 1 ? at : NULL;
}

/* Whether a character is a space or a line feed, with no branch on which. */
static inline bool is_gap(char c)
{
	static const bool gaps[UINT8_MAX + 1] = {[' '] = true, ['\n'] = true};

	return gaps[(unsigned char)c];
}

/*
 * Reads a move of two numbered squares with a gap behind, or returns null. No branch can foresee
 * the lengths of squares, so those of one digit are shifted as if a zero stood before them.
 */
static inline const char *short_move(const char *at, struct pdn_node *node)
{
	static const uint8_t signs[UINT8_MAX + 1] = {['-' ^ '0'] = 1, ['x' ^ '0'] = 2};
	const uint64_t word = pdn_word_at(at);
	const size_t length = pdn_first_mark(pdn_mark_outside(word, '!', 0x7F) | UINT64_C(1) << 63);

	if (length > strlen("32-28") || !is_gap(at[length]))
		return NULL;

	const uint64_t values = word ^ PDN_EACH_BYTE('0');
	/* A sign has a high half here, and a digit has none. */
	const unsigned short_from = (values & 0xF000) != 0;
	const unsigned short_to = 5 - short_from - (unsigned)length;
	const uint64_t move = values << 8 * short_from;
	const uint32_t to = (uint32_t)(move >> 24);

	/* A square does not start with a zero. */
	if (short_to > 1 || (uint8_t)values == 0 || (uint8_t)to == 0)
		return NULL;

	const uint32_t digits = (uint32_t)(move & 0xFFFF) | to << (16 + 8 * short_to);
	const uint32_t squares = (digits * 10 + (digits >> 8)) & 0x00FF00FF;
	const unsigned sign = signs[(uint8_t)(move >> 16)];

	/* Adding six carries from what is no digit. 1-1 is a result. */
	if ((((digits + 0x06060606) | digits) & 0xF0F0F0F0) != 0 || sign == 0 ||
	    squares == 0x00010001)
		return NULL;
	node->flags = (uint8_t)(sign - 1);
	node->count = 2;
	node->from = (uint8_t)squares;
	node->to = (uint8_t)(squares >> 16);
	return at + length;
}

/* Reads "12.", if that is what stands there. */
static inline const char *plain_number(const char *at, uint32_t *number)
{
	const unsigned first = (unsigned char)(at[0] - '0');
	const unsigned second = (unsigned char)(at[1] - '0');

	/* Branches do better than arithmetic here, since the lengths come in long runs. */
	*number = 0;
	if (at[2] == '.' && first - 1 < 9 && second < 10) {
		*number = first * 10 + second;
		at += 3;
	} else if (at[1] == '.' && first - 1 < 9) {
		*number = first;
		at += 2;
	}
	return at;
}

/* The line that the hot path is on. A byte's column is its address less origin. */
struct line {
	uint32_t number;
	uint32_t origin;
};

static inline uint32_t address(const char *at)
{
	return (uint32_t)(uintptr_t)at;
}

/* Passes one space or line feed. Where lines are wrapped is as hard to foresee as a square. */
static inline const char *pass_gap(struct line *line, const char *at)
{
	const uint32_t ends = *at == '\n';

	line->number += ends;
	line->origin ^= (line->origin ^ address(at)) & -ends;
	return at + 1;
}

/* Passes spaces and one line end. */
static inline const char *plain_space(struct line *line, const char *at)
{
	while (*at == ' ')
		at++;
	at += at[0] == '\r' && at[1] == '\n';
	if (*at == '\n') {
		at = pass_gap(line, at);
		while (*at == ' ')
			at++;
	}
	return at;
}

static inline void place_move(struct pdn_node *node, struct line line, const char *at,
			      uint32_t length)
{
	node->kind = PDN_NODE_MOVE;
	node->at = at;
	node->length = length;
	node->place = (struct pdn_place){line.number, address(at) - line.origin};
}

static inline void add_turn_move(struct pdn_node *node, struct line line, const char *at,
				 const struct turn *turn, const struct pdn_move_shape *shape)
{
	const size_t sign = shape->sign;
	const size_t end = shape->end;

	place_move(node, line, at + shape->start, shape->length);
	node->flags = at[sign] == 'x';
	node->count = 2;
	node->from = turn->value[sign - 1];
	node->to = turn->value[end - 1];
}

static inline __attribute__((always_inline)) void add_turn(struct pdn_node *nodes,
							   struct line *line, const char *at,
							   const struct turn *turn, bool wraps)
{
	const struct pdn_turn_shape *const shape = turn->shape;

	nodes[0].number = turn->value[(size_t)shape->dot - 1];
	nodes[1].number = 0;
	if (wraps)
		pass_gap(line, at + shape->move[0].start - 1);
	add_turn_move(&nodes[0], *line, at, turn, &shape->move[0]);
	if (wraps)
		pass_gap(line, at + shape->move[0].end);
	add_turn_move(&nodes[1], *line, at, turn, &shape->move[1]);
	if (wraps)
		pass_gap(line, at + shape->move[1].end);
}

/* Reads whole turns, behind a move, for as long as they are plain. Returns where they end. */
static inline const char *scan_turns(const struct pdn_turn_shape *shapes, const char *at,
				     struct line *line, struct pdn_node **next,
				     const struct pdn_node *end)
{
	struct turn turn;

	for (; *next < end - 2 && scan_turn(shapes, at, &turn); *next += 2, at += turn.size) {
		if (turn.wraps)
			add_turn(*next, line, at, &turn, true);
		else
			add_turn(*next, line, at, &turn, false);
	}
	return (unsigned char)*at <= ' ' && at[-1] == ' ' ? plain_space(line, at) : at;
}

/* Reads on for as long as moves are spelled in the commonest ways. */
static size_t scan_run(const struct pdn_scanner *scanner, struct pdn_node *nodes)
{
	const char *at = scanner->at;
	struct line line = {scanner->line, address(at) - pdn_scan_place(scanner).column};
	const struct pdn_turn_shape *const shapes = pdn_turn_shapes();
	struct pdn_node *node = nodes;

	while (node < nodes + PLAIN_RUN) {
		if (node > nodes && (at[1] == '.' || at[2] == '.'))
			at = scan_turns(shapes, at, &line, &node, nodes + PLAIN_RUN);

		const char *const start = at;

		at = plain_number(at, &node->number);
		if (at != start) {
			/* Another game may start here. */
			if (node->number == 1 && node > nodes)
				break;
			at = is_gap(*at) && (unsigned char)at[1] > ' ' ? pass_gap(&line, at)
								       : plain_space(&line, at);
		}

		const char *end = *at <= '9' ? short_move(at, node) : NULL;
		const bool has_gap = end != NULL;

		if (end == NULL && (end = plain_move(at, node)) == NULL)
			break;
		place_move(node++, line, at, (uint32_t)(end - at));
		if ((has_gap || is_gap(*end)) && (unsigned char)end[1] > ' ')
			at = pass_gap(&line, end);
		else if ((unsigned char)*(at = plain_space(&line, end)) <= ' ')
			break;
	}
	return (size_t)(node - nodes);
}

void pdn_scan_plain_moves(struct pdn_scanner *scanner)
{
	if (scanner->numbered || scanner->builder->game.partial ||
	    !pdn_build_reserve(scanner->builder, PLAIN_RUN))
		return;

	struct pdn_node *const nodes = scanner->builder->nodes.at + scanner->builder->nodes.count;
	size_t count = scan_run(scanner, nodes);

	while ((scanner->layout & PDN_LAYOUT_LINES) && count > 0 &&
	       nodes[count - 1].place.line != scanner->line)
		count--;
	if (count == 0)
		return;

	const struct pdn_node *const last = &nodes[count - 1];

	scanner->builder->nodes.count += count;
	scanner->has_play = true;
	scanner->at = last->at + last->length;
	scanner->line = last->place.line;
	scanner->to_column = (ptrdiff_t)last->place.column - (last->at - scanner->end);
}
