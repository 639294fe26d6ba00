#include "query/field.h"

#include "query/field_table.h"

enum { NEAR_MAX = 4, NAME_SHOWN = 60 };

static const struct pdn_computed_field *computed_named(struct pdn_text name)
{
	for (const struct pdn_computed_field *row = pdn_computed_fields; row->name != NULL; row++)
		if (pdn_text_is(name, row->name))
			return row;
	return NULL;
}

const char *pdn_field_words(const struct pdn_field *field)
{
	return field->computed != NULL ? field->computed->words : NULL;
}

const char *pdn_field_name(size_t index)
{
	return pdn_computed_fields[index].name;
}

bool pdn_tag_value(const struct pdn_replay *replay, const struct pdn_tag_query *tag,
		   struct pdn_text *value)
{
	if (tag->tag_id != PDN_TAG_DATE)
		return pdn_look_up(replay, tag, value);
	*value = pdn_game_date(replay->game);
	return value->length > 0 || pdn_game_tag(replay->game, PDN_TAG_DATE) != NULL;
}

static struct pdn_field tag_named(struct pdn_text name)
{
	const struct pdn_tag_query tag = pdn_query_of(name);
	const bool by_variant = pdn_names_player(tag.tag_id) || tag.tag_id == PDN_TAG_VARIANT;

	return (struct pdn_field){.name = name,
				  .tag = tag,
				  .is_tag = true,
				  .needs = by_variant ? PDN_NEEDS_VARIANT : 0};
}

struct pdn_field pdn_field_or_tag(struct pdn_text name)
{
	struct pdn_field field = tag_named(name);

	field.computed = computed_named(name);
	if (field.computed != NULL)
		field.needs |= field.computed->needs;
	return field;
}

/* A slip of the finger, or a part of the known name, as "kings" is of "white_kings". */
static bool is_near(struct pdn_text name, const char *known)
{
	const struct pdn_text whole = pdn_text_of(known);

	return pdn_text_distance(name, whole) <= (name.length > 3 ? 2U : 1U) ||
	       (name.length > 2 && name.length < whole.length &&
		(memcmp(known, name.at, name.length) == 0 ||
		 pdn_text_equal(name, pdn_text_after(whole, whole.length - name.length))));
}

static bool fail_unknown(struct pdn_text name, struct pdn_error *error)
{
	const enum pdn_tag_id tag_id = pdn_tag_id_of(name);
	const char *near[NEAR_MAX];
	size_t count = 0;
	char bytes[256];
	struct pdn_buffer hint = pdn_buffer_fixed(bytes, sizeof bytes);

	if (tag_id != PDN_TAG_OTHER)
		near[count++] = pdn_tag_name(tag_id);
	for (size_t i = 0; pdn_field_name(i) != NULL && count < NEAR_MAX; i++)
		if (is_near(name, pdn_field_name(i)))
			near[count++] = pdn_field_name(i);
	for (size_t i = 0; i < count; i++) {
		if (i > 0)
			pdn_put_string(&hint, i + 1 < count ? ", " : " or ");
		pdn_put_string(&hint, near[i]);
	}
	name = pdn_text_clip(name, NAME_SHOWN);
	if (count > 0)
		return pdn_fail(error, "unknown field '%.*s'; did you mean %s?", PDN_SHOW(name),
				pdn_buffer_string(&hint));
	return pdn_fail(error,
			"unknown field '%.*s'; a tag starts with a capital, and pdn-fields(7) "
			"lists the other fields",
			PDN_SHOW(name));
}

bool pdn_field_find(struct pdn_text name, struct pdn_field *field, struct pdn_error *error)
{
	const struct pdn_computed_field *const computed = computed_named(name);

	if (computed != NULL) {
		*field = (struct pdn_field){
			.name = name, .computed = computed, .needs = computed->needs};
		return true;
	}
	if (name.length == 0)
		return pdn_fail(error, "expected the name of a field");
	if (pdn_is_ascii(name.at[0]) && !pdn_is_upper(name.at[0]))
		return fail_unknown(name, error);
	if (!pdn_is_tag_name(name))
		return pdn_fail(error, "no tag can have that name");
	*field = tag_named(name);
	return true;
}

/* It is kept apart, so that other fields do not pay for the room that a walk takes. */
__attribute__((noinline)) static struct pdn_value
at_last_ply(const struct pdn_computed_field *computed, struct pdn_subject *subject)
{
	struct pdn_plies plies;

	pdn_plies_start(&plies, subject->replay, PDN_LAST_PLY, false, subject->moves);
	pdn_plies_next(&plies);
	subject->plies = &plies;

	const struct pdn_value value = computed->compute(subject);

	subject->plies = NULL;
	return value;
}

struct pdn_value pdn_field_value(const struct pdn_field *field, struct pdn_subject *subject)
{
	const struct pdn_computed_field *const computed = field->computed;
	struct pdn_text text;

	if (field->is_tag && pdn_tag_value(subject->replay, &field->tag, &text))
		return (struct pdn_value){.kind = PDN_VALUE_TEXT, .text = text};
	if (computed == NULL || (computed->needs & PDN_NEEDS_REPLAY && !subject->replay->done))
		return (struct pdn_value){.kind = PDN_VALUE_MISSING, .text = {"", 0}};
	if (computed->needs_walk && subject->plies == NULL)
		return at_last_ply(computed, subject);
	return computed->compute(subject);
}

/* Every computed number is whole or a half. */
static void put_halves(struct pdn_buffer *out, double number)
{
	const uint64_t halves = (uint64_t)(2 * (number < 0 ? -number : number));

	if (number < 0)
		pdn_put_char(out, '-');
	pdn_put_number(out, halves / 2);
	if (halves % 2 != 0)
		pdn_put_string(out, ".5");
}

void pdn_put_value(struct pdn_buffer *out, struct pdn_value value)
{
	if (value.kind == PDN_VALUE_NUMBER || value.kind == PDN_VALUE_FLAG)
		put_halves(out, value.number);
	else if (value.kind != PDN_VALUE_MISSING)
		pdn_put_text(out, value.text);
}
