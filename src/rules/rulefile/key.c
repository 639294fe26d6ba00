#include "rules/rulefile/key.h"

#include "base/utf8.h"

static const struct pdn_key common_keys[] = {
	{"title", PDN_AT(title), NULL, PDN_KEY_STRING, PDN_NAME_MAX, false},
	{"aliases", PDN_AT(aliases), NULL, PDN_KEY_STRING, 256, false},
	{"detect-rank", PDN_AT(detect_rank), NULL, PDN_KEY_NUMBER, 999, false},
	{"white-name", PDN_AT(side_name[PDN_WHITE]), NULL, PDN_KEY_STRING, PDN_NAME_MAX, false},
	{"black-name", PDN_AT(side_name[PDN_BLACK]), NULL, PDN_KEY_STRING, PDN_NAME_MAX, false},
	PDN_CHOICE("first", first, "white|black"),
	PDN_CHOICE("notation", notation, "numeric|algebraic"),
	{"capture-sign", PDN_AT(capture_sign), "x|:|-", PDN_KEY_CHOICE, 0, false},
	{"result-scale", PDN_AT(two_point_scale), "1-0|2-0", PDN_KEY_CHOICE, 0, false},
	{"result-order", PDN_AT(result_order_open), "first-mover|either", PDN_KEY_CHOICE, 0, false},
	{"write-start", PDN_AT(start_is_ours), "no|yes", PDN_KEY_CHOICE, 0, false},
	{"no-move", PDN_AT(no_move_wins), "loses|wins", PDN_KEY_CHOICE, 0, false},
	{"draw-repetition", PDN_AT(draw_repetition), NULL, PDN_KEY_NUMBER, 99, false},
	{"draw-quiet-plies", PDN_AT(draw_quiet_plies), NULL, PDN_KEY_NUMBER, 9999, false},
	{0},
};

const struct pdn_key *pdn_common_keys(void)
{
	return common_keys;
}

const struct pdn_key *pdn_key_find(const struct pdn_key *keys, struct pdn_text name)
{
	for (; keys->name != NULL; keys++)
		if (keys->name[0] == name.at[0] && pdn_text_is(name, keys->name))
			return keys;
	return NULL;
}

bool pdn_read_string(struct pdn_text value, char *string, size_t size, struct pdn_error *error)
{
	if (value.length >= size)
		return pdn_fail(error, "the value is longer than %zu bytes", size - 1);
	for (struct pdn_text rest = value; rest.length > 0;) {
		uint32_t c;

		rest = pdn_text_after(rest, pdn_utf8_next(rest, &c));
		if (pdn_is_control(c) || c >= PDN_REPLACEMENT)
			return pdn_fail(error, "the value must be printable UTF-8");
	}
	memcpy(string, value.at, value.length);
	string[value.length] = '\0';
	return true;
}

static bool refuse_choice(const struct pdn_key *key, struct pdn_text word, struct pdn_error *error)
{
	return pdn_fail(error, "%s cannot be '%.*s'; it takes %s", key->name,
			PDN_SHOW(pdn_text_clip(word, 40)), key->choices);
}

static bool read_choices(const struct pdn_key *key, struct pdn_text value, uint8_t *list,
			 struct pdn_error *error)
{
	unsigned seen = 0;

	if (pdn_text_is(value, "none"))
		value.length = 0;
	while (value.length > 0) {
		const struct pdn_text word = pdn_text_word(&value);
		const int choice = pdn_text_choice(word, key->choices);

		if (choice < 0)
			return refuse_choice(key, word, error);
		if (seen >> choice & 1)
			return pdn_fail(error, "'%.*s' is given twice", PDN_SHOW(word));
		seen |= 1U << choice;
		*list++ = (uint8_t)(choice + 1);
	}
	*list = 0;
	return true;
}

bool pdn_key_read(const struct pdn_key *key, struct pdn_text value, struct pdn_variant *variant,
		  struct pdn_error *error)
{
	void *const field = (char *)variant + key->offset;
	uint64_t number = 0;

	if (key->type == PDN_KEY_STRING)
		return pdn_read_string(value, field, key->limit, error);
	if (key->type == PDN_KEY_CHOICES)
		return read_choices(key, value, field, error);
	if (key->type == PDN_KEY_CHOICE) {
		const int choice = pdn_text_choice(value, key->choices);

		if (choice < 0)
			return refuse_choice(key, value, error);
		number = (uint64_t)choice;
	} else if (!pdn_text_is(value, "none") && !pdn_text_number(value, key->limit, &number)) {
		return pdn_fail(error, "%s takes a number up to %u, or none", key->name,
				key->limit);
	}
	*(uint16_t *)field = (uint16_t)number;
	return true;
}

static void put_choices(struct pdn_buffer *out, const struct pdn_key *key, const uint8_t *list)
{
	if (list[0] == 0)
		pdn_put_string(out, "none");
	for (size_t i = 0; list[i] != 0; i++) {
		pdn_put_repeated(out, ' ', i > 0);
		pdn_put_text(out, pdn_choice_text(key->choices, list[i] - 1U));
	}
}

void pdn_key_put_value(struct pdn_buffer *out, const struct pdn_key *key,
		       const struct pdn_variant *variant)
{
	const void *const field = (const char *)variant + key->offset;

	if (key->type == PDN_KEY_STRING)
		pdn_put_string(out, field);
	else if (key->type == PDN_KEY_CHOICES)
		put_choices(out, key, field);
	else if (key->type == PDN_KEY_CHOICE)
		pdn_put_text(out, pdn_choice_text(key->choices, *(const uint16_t *)field));
	else if (*(const uint16_t *)field == 0)
		pdn_put_string(out, "none");
	else
		pdn_put_number(out, *(const uint16_t *)field);
}
