/*
 * Turns a template into a safe path in two steps. Any thread fills the template to make a pattern.
 * Then, in order, each pattern gets a path: the values are made harmless and cut to length, and a
 * number is added if another pattern already has that path.
 *
 * In a pattern each value stands between two NULs, which an argument cannot hold. A value has no
 * NUL or slash of its own, and is empty only while it waits for a number.
 */
#include "cli/file_set.h"

#include "base/utf8.h"

enum {
	SPARE_BYTES = 12, /* for a mark before a device's name, and a number after a tilde */
	VALUE_BYTES_MIN = 8,
	ESCAPE = 1,
};

static size_t value_room(size_t fixed, size_t values)
{
	const size_t all = CLI_NAME_BYTES_MAX - SPARE_BYTES;
	const size_t room = fixed < all && values > 0 ? (all - fixed) / values : 0;

	return room < CLI_VALUE_BYTES_MAX ? room : CLI_VALUE_BYTES_MAX;
}

const char *cli_template_fault(const struct pdn_template *template)
{
	size_t fixed = 0;
	size_t dots = 0;
	size_t values = 0;
	bool has_field = false;

	for (size_t i = 0; i < template->count; i++) {
		const struct pdn_template_part *const part = &template->parts[i];

		for (size_t k = 0; k < part->text.length; k++) {
			if (part->text.at[k] != '/') {
				fixed++;
				dots += part->text.at[k] == '.';
			} else if (has_field && values == 0 && fixed == 2 && dots == 2) {
				return "the template cannot have .. after a field";
			} else if (values > 0 && value_room(fixed, values) < VALUE_BYTES_MIN) {
				return "a folder's name in the template is too long";
			} else {
				fixed = dots = values = 0;
			}
		}
		values += part->kind != PDN_PART_TEXT;
		has_field |= values > 0;
	}
	if (!has_field)
		return "the template needs a field, as in '{Event}.pdn'";
	if (values == 0)
		return fixed == dots ? "the template must end with a file's name" : NULL;
	return value_room(fixed, values) < VALUE_BYTES_MIN ? "the template is too long" : NULL;
}

static void put_escaped(struct pdn_buffer *out, struct pdn_text text)
{
	for (size_t i = 0; i < text.length; i++) {
		const char c = text.at[i];

		if (c == '\0' || c == '/' || c == ESCAPE) {
			pdn_put_char(out, ESCAPE);
			pdn_put_char(out, (char)(c + 'A'));
		} else {
			pdn_put_char(out, c);
		}
	}
}

void cli_put_pattern_value(struct pdn_buffer *out, const struct pdn_value *value)
{
	const struct pdn_text text = value != NULL ? pdn_text_trim(value->text) : pdn_text_of("");

	pdn_put_char(out, '\0');
	if (text.length > 0 && !pdn_text_is(text, "?"))
		put_escaped(out, text);
	else if (value != NULL &&
		 (value->kind == PDN_VALUE_NUMBER || value->kind == PDN_VALUE_FLAG))
		pdn_put_value(out, *value);
	else if (value != NULL)
		pdn_put_string(out, "unknown");
	pdn_put_char(out, '\0');
}

void cli_put_numbered_pattern(struct pdn_buffer *out, struct pdn_text pattern, uint64_t number)
{
	while (pdn_text_has(pattern, '\0')) {
		pdn_put_text(out, pdn_text_cut(&pattern, '\0'));

		const struct pdn_text value = pdn_text_cut(&pattern, '\0');

		pdn_put_char(out, '\0');
		pdn_put_text(out, value);
		if (value.length == 0)
			pdn_put_number(out, number);
		pdn_put_char(out, '\0');
	}
	pdn_put_text(out, pattern);
}

static bool is_harmful(uint32_t c)
{
	if (c < 0x80)
		return pdn_is_control(c) || pdn_is_among((char)c, "\\<>:\"|?*");
	return pdn_is_control(c) || pdn_sets_direction(c) || c == PDN_REPLACEMENT || c == 0x2028 ||
	       c == 0x2029;
}

static void put_harmless(struct pdn_buffer *out, struct pdn_text value, size_t room)
{
	const size_t start = out->length;

	while (value.length > 0) {
		uint32_t c;
		const size_t length = pdn_utf8_next(value, &c);
		const bool harmful = is_harmful(c);

		if (out->length - start + (harmful ? 1 : length) > room)
			break;
		pdn_put(out, harmful ? "_" : value.at, harmful ? 1 : length);
		value = pdn_text_after(value, c == ESCAPE ? 2 : length);
	}
	if (out->length == start)
		return;
	if (pdn_is_among(out->data[start], ".-"))
		out->data[start] = '_';
	if (pdn_is_among(out->data[out->length - 1], ". "))
		out->data[out->length - 1] = '_';
}

/* Windows takes these for devices, whatever the ending. */
static bool is_device(struct pdn_text name)
{
	const struct pdn_text stem = pdn_text_trim(pdn_text_cut(&name, '.'));
	const struct pdn_text port = pdn_text_clip(stem, 3);

	if (pdn_text_is_like(port, "com") || pdn_text_is_like(port, "lpt"))
		return pdn_text_choice(pdn_text_after(stem, 3),
				       "0|1|2|3|4|5|6|7|8|9|\u00B9|\u00B2|\u00B3") >= 0;
	return pdn_text_is_like(stem, "con") || pdn_text_is_like(stem, "prn") ||
	       pdn_text_is_like(stem, "aux") || pdn_text_is_like(stem, "nul") ||
	       pdn_text_is_like(stem, "conin$") || pdn_text_is_like(stem, "conout$");
}

static size_t room_in(struct pdn_text step)
{
	size_t fixed = 0;
	size_t values = 0;

	for (; pdn_text_has(step, '\0'); values++) {
		fixed += pdn_text_cut(&step, '\0').length;
		pdn_text_cut(&step, '\0');
	}
	return value_room(fixed + step.length, values);
}

/* One step of a path. From the second claimant on, a number follows the last value. */
static void put_step(struct pdn_buffer *out, struct pdn_text step, uint64_t claimant)
{
	const size_t room = room_in(step);
	char bytes[CLI_NAME_BYTES_MAX + 1];
	struct pdn_buffer name = pdn_buffer_fixed(bytes, sizeof bytes);

	while (pdn_text_has(step, '\0')) {
		pdn_put_text(&name, pdn_text_cut(&step, '\0'));
		put_harmless(&name, pdn_text_cut(&step, '\0'), room);
	}
	if (claimant > 1)
		pdn_putf(&name, "~%llu", (unsigned long long)claimant);
	pdn_put_text(&name, step);
	if (is_device(pdn_buffer_text(&name)))
		pdn_put_char(out, '_');
	pdn_put_text(out, pdn_buffer_text(&name));
}

/* Counts the claims to a path, whatever its case and accents. Null without memory. */
static uint64_t *claims_to(struct cli_file_names *names, struct pdn_text path)
{
	struct pdn_buffer key = {0};

	while (path.length > 0) {
		uint32_t c;
		const size_t length = pdn_utf8_next(path, &c);

		if (c < 0x80)
			pdn_put_char(&key, pdn_lower((char)c));
		else
			pdn_put_folded(&key, (struct pdn_text){path.at, length}, '\0');
		path = pdn_text_after(path, length);
	}

	uint64_t *const claims =
		key.failed ? NULL : pdn_map_get_or_add(&names->taken, pdn_buffer_text(&key));

	pdn_buffer_free(&key);
	return claims;
}

/* Appends a step with values to the path, under a name that nothing else has. */
static bool claim_step(struct cli_file_names *names, struct pdn_buffer *path, struct pdn_text step)
{
	const size_t start = path->length;

	put_step(path, step, 1);

	uint64_t *const first = claims_to(names, pdn_buffer_text(path));
	uint64_t *claims = first;

	while (claims != NULL && *claims > 0 && !path->failed) {
		path->length = start;
		put_step(path, step, ++*first);
		claims = claims_to(names, pdn_buffer_text(path));
	}
	if (claims != NULL)
		*claims = 1;
	return claims != NULL && !path->failed;
}

/* The step is the end of the pattern so far. */
static bool add_step(struct cli_file_names *names, struct pdn_buffer *path, struct pdn_text so_far,
		     struct pdn_text step)
{
	if (!pdn_text_has(step, '\0')) {
		pdn_put_text(path, step);
		return true;
	}

	struct pdn_text *const given = pdn_map_get_or_add(&names->given, so_far);

	if (given == NULL)
		return false;
	if (given->length > 0) {
		path->length = 0;
		pdn_put_text(path, *given);
	} else if (claim_step(names, path, step)) {
		*given = pdn_arena_copy(&names->paths, pdn_buffer_text(path));
	}
	return given->length > 0;
}

const char *cli_file_name(struct cli_file_names *names, struct pdn_text pattern)
{
	names->given.value_size = sizeof(struct pdn_text);
	names->taken.value_size = sizeof(uint64_t);

	struct pdn_text *const given = pdn_map_get_or_add(&names->given, pattern);
	struct pdn_buffer path = {0};
	bool ok = true;

	if (given == NULL || given->length > 0)
		return given != NULL ? given->at : NULL;
	for (struct pdn_text rest = pattern; ok && rest.length > 0;) {
		const struct pdn_text step = pdn_text_cut(&rest, '/');

		ok = add_step(names, &path, pdn_text_span(pattern.at, pdn_text_end(step)), step);
		if (rest.length > 0)
			pdn_put_char(&path, '/');
	}
	if (ok && !path.failed && given->length == 0)
		*given = pdn_arena_copy(&names->paths, pdn_buffer_text(&path));
	pdn_buffer_free(&path);
	return given->length > 0 ? given->at : NULL;
}

static void forget(struct cli_file_names *names, struct pdn_text pattern)
{
	struct pdn_text *const given = pdn_map_find(&names->given, pattern);

	if (given != NULL)
		given->length = 0;
}

const char *cli_new_file_name(struct cli_file_names *names, struct pdn_text pattern)
{
	size_t end = pattern.length; /* of the last step that has a value */

	for (size_t i = pattern.length; i > 0 && pattern.at[i - 1] != '\0'; i--)
		if (pattern.at[i - 1] == '/')
			end = i - 1;
	forget(names, (struct pdn_text){pattern.at, end});
	forget(names, pattern);
	return cli_file_name(names, pattern);
}

void cli_file_names_free(struct cli_file_names *names)
{
	pdn_map_free(&names->given);
	pdn_map_free(&names->taken);
	pdn_arena_free(&names->paths);
}
