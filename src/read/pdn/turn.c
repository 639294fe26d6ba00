#include "read/pdn/turn.h"

#include <pthread.h>

/* A form has a bit for each of the five numbers, if it has two digits, and one for a first gap. */
enum { FORMS = 1 << 6 };

static struct pdn_turn_shape shapes[PDN_TURN_SLOTS];

struct draft {
	struct pdn_turn_shape shape;
	unsigned form; /* what is left of it */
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

/* Adds a number and its stop, and returns where that is. */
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
		shapes[pdn_turn_slot(draft.shape.stops)] = draft.shape;
	}
}

const struct pdn_turn_shape *pdn_turn_shapes(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, make_shapes);
	return shapes;
}
