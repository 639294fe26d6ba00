#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY_MIN = 256, DIGITS_MAX = 20 };

bool pdn_buffer_grow(struct pdn_buffer *buffer, size_t extra)
{
	size_t capacity = buffer->capacity + buffer->capacity / 2;
	char *data = NULL;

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

void pdn_buffer_shrink(struct pdn_buffer *buffer)
{
	char *const data = realloc(buffer->data, buffer->length + 1);

	if (data != NULL) {
		buffer->data = data;
		buffer->capacity = buffer->length + 1;
	}
}

void pdn_buffer_free(struct pdn_buffer *buffer)
{
	if (buffer == NULL)
		return;
	free(buffer->data);
	*buffer = (struct pdn_buffer){0};
}

void pdn_buffer_consume(struct pdn_buffer *buffer, size_t count)
{
	buffer->length -= count;
	if (count > 0)
		memmove(buffer->data, buffer->data + count, buffer->length);
}

const char *pdn_buffer_string(struct pdn_buffer *buffer)
{
	if (!pdn_buffer_reserve(buffer, 1))
		return "";
	buffer->data[buffer->length] = '\0';
	return buffer->data;
}

void pdn_vputf(struct pdn_buffer *buffer, const char *format, va_list arguments)
{
	for (size_t room = CAPACITY_MIN; pdn_buffer_reserve(buffer, room);) {
		va_list copy;

		va_copy(copy, arguments);
		const int length = vsnprintf(buffer->data + buffer->length, room, format, copy);
		va_end(copy);
		if (length < 0) {
			buffer->failed = true;
			return;
		}
		if ((size_t)length < room) {
			buffer->length += (size_t)length;
			return;
		}
		room = (size_t)length + 1;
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
	if (pdn_buffer_reserve(buffer, count)) {
		memset(buffer->data + buffer->length, c, count);
		buffer->length += count;
	}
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
	if (pdn_buffer_reserve(buffer, DIGITS_MAX)) {
		const char *end = pdn_spell_number(buffer->data + buffer->length, number);

		buffer->length = (size_t)(end - buffer->data);
	}
}
