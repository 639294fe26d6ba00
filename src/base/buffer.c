/* The parts of a buffer that are too slow or too long to be inline: growing, and formatting. */
#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY_MIN = 256, DIGITS_MAX = 20 };

/* Drops a character whose end did not fit, and leaves room only for the NUL. */
static void overflow(struct pdn_buffer *buffer)
{
	for (size_t back = 1; back <= 3 && back <= buffer->length; back++) {
		const unsigned char lead = (unsigned char)buffer->data[buffer->length - back];

		if ((lead & 0xC0) == 0x80)
			continue;
		if (back < 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0) && !buffer->failed)
			buffer->length -= back;
		break;
	}
	buffer->capacity = buffer->length + 1;
	buffer->failed = true;
}

bool pdn_buffer_grow(struct pdn_buffer *buffer, size_t extra)
{
	size_t capacity = buffer->capacity + buffer->capacity / 2;
	char *data = NULL;

	if (buffer->fixed) {
		overflow(buffer);
		return false;
	}
	if (extra < SIZE_MAX / 4 && buffer->capacity < SIZE_MAX / 4) {
		if (capacity < buffer->length + extra + CAPACITY_MIN)
			capacity = buffer->length + extra + CAPACITY_MIN;
		data = realloc(buffer->data, capacity);
	}
	if (data == NULL) {
		buffer->failed = true;
		return false;
	}
	buffer->data = data;
	buffer->capacity = capacity;
	return true;
}

/* How many of count bytes can be appended, after growing if the buffer can. */
static size_t make_room(struct pdn_buffer *buffer, size_t count)
{
	if (!buffer->fixed)
		return pdn_buffer_reserve(buffer, count) ? count : 0;

	const size_t room = buffer->capacity - buffer->length - 1;

	return count < room ? count : room;
}

/* Adds the bytes just written to the length. A fixed buffer overflows if more were wanted. */
static void advance(struct pdn_buffer *buffer, size_t written, size_t wanted)
{
	buffer->length += written;
	if (written < wanted && buffer->fixed)
		overflow(buffer);
}

void pdn_put_beyond(struct pdn_buffer *buffer, const void *bytes, size_t count)
{
	const size_t room = make_room(buffer, count);

	if (room > 0)
		memcpy(buffer->data + buffer->length, bytes, room);
	advance(buffer, room, count);
}

void pdn_buffer_free(struct pdn_buffer *buffer)
{
	if (buffer == NULL)
		return;
	if (!buffer->fixed)
		free(buffer->data);
	*buffer = (struct pdn_buffer){0};
}

void pdn_buffer_free_scratch(struct pdn_buffer *scratch, struct pdn_buffer *out)
{
	out->failed |= scratch->failed;
	pdn_buffer_free(scratch);
}

void pdn_buffer_consume(struct pdn_buffer *buffer, size_t count)
{
	buffer->length -= count;
	if (count > 0)
		memmove(buffer->data, buffer->data + count, buffer->length);
}

const char *pdn_buffer_string(struct pdn_buffer *buffer)
{
	if (!pdn_buffer_reserve(buffer, 0))
		return "";
	buffer->data[buffer->length] = '\0';
	return buffer->data;
}

void pdn_vputf(struct pdn_buffer *buffer, const char *format, va_list arguments)
{
	for (size_t wanted = CAPACITY_MIN; buffer->fixed || pdn_buffer_reserve(buffer, wanted);) {
		const size_t room = make_room(buffer, wanted);
		va_list copy;

		va_copy(copy, arguments);
		const int length = vsnprintf(buffer->data + buffer->length, room + 1, format, copy);
		va_end(copy);
		if (length < 0) {
			buffer->failed = true;
			return;
		}
		if ((size_t)length <= wanted) {
			advance(buffer, (size_t)length < room ? (size_t)length : room,
				(size_t)length);
			return;
		}
		wanted = (size_t)length;
	}
}

void pdn_putf(struct pdn_buffer *buffer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	pdn_vputf(buffer, format, arguments);
	va_end(arguments);
}

void pdn_put_repeated(struct pdn_buffer *buffer, char c, size_t count)
{
	const size_t room = make_room(buffer, count);

	if (room > 0)
		memset(buffer->data + buffer->length, c, room);
	advance(buffer, room, count);
}

char *pdn_spell_long_number(char *out, uint64_t number)
{
	char digits[DIGITS_MAX];
	size_t count = 0;

	do {
		digits[count++] = (char)('0' + number % 10);
		number /= 10;
	} while (number > 0);
	while (count > 0)
		*out++ = digits[--count];
	return out;
}

void pdn_put_number(struct pdn_buffer *buffer, uint64_t number)
{
	if (DIGITS_MAX < buffer->capacity - buffer->length) {
		const char *end = pdn_spell_number(buffer->data + buffer->length, number);

		buffer->length = (size_t)(end - buffer->data);
	} else {
		char digits[DIGITS_MAX];

		pdn_put_text(buffer, pdn_text_span(digits, pdn_spell_number(digits, number)));
	}
}
