/*
 * Arrays that grow. PDN_VECTOR(type) declares one, which is empty when zeroed and owns its items:
 *
 *	PDN_VECTOR(int) squares = {0};
 *
 *	PDN_PUSH(&squares, 32);
 *	for (size_t i = 0; i < squares.count; i++)
 *		use(squares.at[i]);
 *	PDN_VECTOR_FREE(&squares);
 *
 * To pass a vector to a function, give it a name: struct squares { PDN_VECTOR(int); }. As with a
 * buffer, an item that finds no memory is dropped and failed stays set. The macros evaluate the
 * vector more than once.
 */
#ifndef PDN_BASE_VECTOR_H
#define PDN_BASE_VECTOR_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define PDN_VECTOR(type)                                                                           \
	struct {                                                                                   \
		type *at;                                                                          \
		size_t count;                                                                      \
		size_t room;                                                                       \
		bool failed;                                                                       \
	}

/* The slow half of PDN_PUSH. It takes the address of the vector's pointer to its items. */
bool pdn_vector_grow(void *at, size_t item_size, size_t *room, bool *failed);

/* Appends an item. Pointers into the vector do not survive it. An item may itself be a pointer. */
#define PDN_PUSH(vector, ...)                                                                      \
	((vector)->count < (vector)->room ||                                                       \
			 pdn_vector_grow(&(vector)->at, sizeof(__typeof__(*(vector)->at)),         \
					 &(vector)->room, &(vector)->failed)                       \
		 ? (void)((vector)->at[(vector)->count] = (__VA_ARGS__), (vector)->count++)        \
		 : (void)0)

/* Leaves the vector empty and ready. */
#define PDN_VECTOR_FREE(vector) (free((vector)->at), memset((vector), 0, sizeof *(vector)))

#endif
