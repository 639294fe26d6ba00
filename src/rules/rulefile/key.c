/* Reads and writes the value of any setting by its row in a table of keys. */
#include "rules/rulefile/key.h"

#include "base/utf8.h"
#include "rules/rulefile/points.h"

static bool read_sites(const struct pdn_key *key, struct pdn_text value, void *field,
		       struct pdn_error *error)
{
	(void)key;
	return pdn_read_point_list(value, field, error);
}

static void put_sites(struct pdn_buffer *out, const void *field)
{
	pdn_put_point_list(out, field);
}

const struct pdn_key pdn_common_keys[] = {
	{PDN_KEY_OF_STRING("title", title)},
	{PDN_KEY_OF_STRING("aliases", aliases)},
	{PDN_KEY_OF_NUMBER("detect-rank", detect_rank, 999)},
	{PDN_KEY_OF_STRING("white-name", side_name[PDN_WHITE])},
	{PDN_KEY_OF_STRING("black-name", side_name[PDN_BLACK])},
	{PDN_KEY_OF_STRING("white-piece", piece_name[PDN_WHITE])},
	{PDN_KEY_OF_STRING("black-piece", piece_name[PDN_BLACK])},
	PDN_CHOICE("first", first, "white|black"),
	PDN_CHOICE("notation", notation, "numeric|algebraic"),
	{PDN_KEY_OF_CHOICE("capture-sign", capture_sign, "x|:|-")},
	{PDN_KEY_OF_CHOICE("result-scale", two_point_scale, "1-0|2-0")},
	{PDN_KEY_OF_CHOICE("result-order", result_order_open, "first-mover|either")},
	{PDN_KEY_OF_CHOICE("write-start", start_is_ours, "no|yes")},
	{PDN_KEY_OF_CHOICE("no-move", no_move, "loses|wins|passes"), .affects_moves = true,
	 .stated_from = PDN_NO_MOVE_PASSES},
	{PDN_KEY_OF_NUMBER("draw-repetition", draw_repetition, 99)},
	{PDN_KEY_OF_NUMBER("draw-quiet-plies", draw_quiet_plies, 9999)},
	{PDN_KEY_OF_STRING("ludii-game", ludii_game)},
	{PDN_KEY("ludii-sites", ludii_sites, PDN_KEY_OWN), .read = read_sites, .put = put_sites},
	{PDN_KEY_OF_STRING("ludii-defaults", ludii_defaults)},
	{0},
};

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

	if (key->type == PDN_KEY_OWN)
		return key->read(key, value, field, error);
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

	if (key->type == PDN_KEY_OWN)
		key->put(out, field);
	else if (key->type == PDN_KEY_STRING)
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

bool pdn_key_decides_moves(const struct pdn_key *key, const struct pdn_variant *variant)
{
	const void *const field = (const char *)variant + key->offset;

	return key->affects_moves &&
	       (key->stated_from == 0 || *(const uint16_t *)field >= key->stated_from);
}
