/* A byte buffer. A zeroed one is empty and ready, grows, and owns its data. */
#ifndef PDN_BASE_BUFFER_H
#define PDN_BASE_BUFFER_H

#include "base/text.h"

#include <stdarg.h>

/*
 * When memory runs out, further bytes are dropped and failed stays set, so that a writer
 * checks once, before it uses the contents.
 */
struct pdn_buffer {
	char *data;
	size_t length;
	size_t capacity;
	bool failed;
	bool fixed;
};

/*
 * A buffer over the caller's array, which holds size - 1 bytes and a NUL. It never allocates and
 * need not be freed. What does not fit is cut off between UTF-8 characters; failed is then set,
 * and the buffer takes nothing more.
 */
static inline struct pdn_buffer pdn_buffer_fixed(char *bytes, size_t size)
{
	return (struct pdn_buffer){.data = bytes, .capacity = size, .fixed = true};
}

/* The slow halves of pdn_buffer_reserve and pdn_put. */
bool pdn_buffer_grow(struct pdn_buffer *buffer, size_t extra);
void pdn_put_beyond(struct pdn_buffer *buffer, const void *bytes, size_t count);

void pdn_buffer_free(struct pdn_buffer *buffer);

/* Frees a buffer that helped to make out, and passes its lack of memory on to out. */
void pdn_buffer_free_scratch(struct pdn_buffer *scratch, struct pdn_buffer *out);

/* Drops the first count bytes. */
void pdn_buffer_consume(struct pdn_buffer *buffer, size_t count);

/* The contents with a NUL behind them, valid until the buffer changes. */
const char *pdn_buffer_string(struct pdn_buffer *buffer);

void pdn_putf(struct pdn_buffer *buffer, const char *format, ...) PDN_PRINTF(2, 3);
void pdn_vputf(struct pdn_buffer *buffer, const char *format, va_list arguments) PDN_PRINTF(2, 0);
void pdn_put_repeated(struct pdn_buffer *buffer, char c, size_t count);
void pdn_put_number(struct pdn_buffer *buffer, uint64_t number);

/* Makes room for extra bytes at data + length, or sets failed. */
static inline bool pdn_buffer_reserve(struct pdn_buffer *buffer, size_t extra)
{
	return extra < buffer->capacity - buffer->length || pdn_buffer_grow(buffer, extra);
}

static inline struct pdn_text pdn_buffer_text(const struct pdn_buffer *buffer)
{
	return (struct pdn_text){buffer->data != NULL ? buffer->data : "", buffer->length};
}

static inline void pdn_put(struct pdn_buffer *buffer, const void *bytes, size_t count)
{
	if (count == 0)
		return;
	if (count < buffer->capacity - buffer->length) {
		memcpy(buffer->data + buffer->length, bytes, count);
		buffer->length += count;
	} else {
		pdn_put_beyond(buffer, bytes, count);
	}
}

static inline void pdn_put_char(struct pdn_buffer *buffer, char c)
{
	if (pdn_buffer_reserve(buffer, 1))
		buffer->data[buffer->length++] = c;
}

static inline void pdn_put_text(struct pdn_buffer *buffer, struct pdn_text text)
{
	pdn_put(buffer, text.at, text.length);
}

static inline void pdn_put_string(struct pdn_buffer *buffer, const char *string)
{
	pdn_put(buffer, string, strlen(string));
}

/* The spell functions write into room already reserved and return the new end. */
static inline char *pdn_spell_string(char *out, const char *string)
{
	const struct pdn_text text = pdn_text_of(string);

	memcpy(out, text.at, text.length);
	return out + text.length;
}

/* Needs room for 20 bytes. */
char *pdn_spell_long_number(char *out, uint64_t number);

static inline char *pdn_spell_number(char *out, uint64_t number)
{
	if (number >= 100)
		return pdn_spell_long_number(out, number);
	*out = (char)('0' + (unsigned)number / 10);
	out += number >= 10;
	*out = (char)('0' + (unsigned)number % 10);
	return out + 1;
}

#endif
