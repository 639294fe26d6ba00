/* Takes a spelling apart into its words. */
#include "analysis/names_fit.h"

#include "base/hash.h"
#include "base/utf8.h"

enum { SPELLING_MAX = 200, FIRST_IDEOGRAPH = 0x2E80 };

static const char particles[] = "van|von|vd|de|den|der|des|du|da|di|del|dos|la|le|ten|ter|el|al";
static const char suffixes[] = "jr|sr|jun|jnr|snr|junior|senior|ii|iii";

struct splitter {
	struct pdn_name_words name;
	struct pdn_name_word word[PDN_NAME_WORDS_MAX];
	struct pdn_arena *arena;
	bool has_lower_case;
	bool has_comma;
	bool after_comma;
	bool in_brackets;
	bool too_long;
};

static void add_word(struct splitter *splitter, struct pdn_text folded)
{
	uint32_t letters[PDN_NAME_LETTERS_MAX];
	struct pdn_name_word word = {.hash = pdn_hash_text(0, folded)};
	struct pdn_text rest = folded;

	while (rest.length > 0 && word.length < PDN_NAME_LETTERS_MAX)
		rest = pdn_text_after(rest, pdn_utf8_next(rest, &letters[word.length++]));
	splitter->too_long |= rest.length > 0 || splitter->name.count == PDN_NAME_WORDS_MAX;
	if (splitter->too_long || word.length == 0)
		return;

	uint32_t *const kept = pdn_arena_alloc(splitter->arena, word.length * sizeof *kept);

	if (kept == NULL)
		return;
	word.letters = memcpy(kept, letters, word.length * sizeof *kept);
	if (word.length == 1 && letters[0] < FIRST_IDEOGRAPH)
		word.kind = PDN_INITIAL;
	else if (pdn_text_choice(folded, particles) >= 0)
		word.kind = PDN_PARTICLE;
	word.before_comma = splitter->has_comma && !splitter->after_comma;
	word.may_be_surname = word.kind == PDN_WHOLE_WORD && !splitter->after_comma;
	if (word.kind == PDN_WHOLE_WORD)
		splitter->name.whole++;
	if (word.kind == PDN_INITIAL)
		splitter->name.initials++;
	splitter->word[splitter->name.count++] = word;
}

/* As in "MF Tinsley" and "WRF Smith", but not in "LEE Ron". */
static bool is_initials(const struct splitter *splitter, struct pdn_text word)
{
	for (size_t i = 0; i < word.length; i++)
		if (!pdn_is_upper(word.at[i]))
			return false;
	if (word.length == 3)
		return splitter->has_lower_case && !pdn_is_among(word.at[1], "AEIOU");
	return word.length == 2;
}

static void add_token(struct splitter *splitter, struct pdn_text token)
{
	char bytes[4 * SPELLING_MAX];
	struct pdn_buffer buffer = pdn_buffer_fixed(bytes, sizeof bytes);
	bool is_mark = splitter->in_brackets;

	pdn_put_folded(&buffer, token, '\0');

	const struct pdn_text folded = pdn_buffer_text(&buffer);
	const bool initials = is_initials(splitter, token) &&
			      (splitter->has_lower_case || pdn_text_choice(folded, particles) < 0);

	for (size_t i = 0; i < folded.length; i++)
		is_mark |= pdn_is_digit(folded.at[i]);
	if (folded.length == 0)
		return;
	if (is_mark || (pdn_text_choice(folded, suffixes) >= 0 && !pdn_text_is(token, "JR") &&
			!pdn_text_is(token, "SR")))
		splitter->name.marks = pdn_hash_text(splitter->name.marks, folded);
	else if (!initials)
		add_word(splitter, folded);
	else
		for (size_t i = 0; i < folded.length; i++)
			add_word(splitter, (struct pdn_text){folded.at + i, 1});
}

static void split(struct splitter *splitter, struct pdn_text spelling)
{
	for (size_t i = 0; i < spelling.length; i++)
		splitter->has_lower_case |=
			pdn_is_letter(spelling.at[i]) && !pdn_is_upper(spelling.at[i]);
	for (size_t start = 0, i = 0; i <= spelling.length; i++) {
		const char c = (char)(i < spelling.length ? spelling.at[i] : ' ');

		if (!pdn_is_among(c, " .,-_()[]"))
			continue;
		add_token(splitter, (struct pdn_text){spelling.at + start, i - start});
		start = i + 1;
		splitter->after_comma |= c == ',' && splitter->name.whole > 0;
		if (pdn_is_among(c, "()[]"))
			splitter->in_brackets = pdn_is_among(c, "([");
	}
}

static bool names_team(struct pdn_text spelling)
{
	for (size_t i = 0; i < spelling.length; i++)
		if (pdn_is_among(spelling.at[i], "&/+") ||
		    pdn_text_starts(pdn_text_after(spelling, i), " and "))
			return true;
	return false;
}

struct pdn_name_words pdn_name_words_of(struct pdn_text spelling, struct pdn_arena *arena)
{
	struct splitter splitter = {.arena = arena, .has_comma = pdn_text_has(spelling, ',')};
	struct pdn_name_words *const name = &splitter.name;
	struct pdn_buffer folded = {0};

	pdn_put_folded(&folded, spelling, '\0');
	arena->failed |= folded.failed;
	name->letters = pdn_hash_text(0, folded.length > 0 ? pdn_buffer_text(&folded) : spelling);
	pdn_buffer_free(&folded);
	if (spelling.length <= SPELLING_MAX && !names_team(spelling))
		split(&splitter, spelling);
	if (name->count > 0 && !splitter.too_long)
		name->word = pdn_arena_alloc(arena, name->count * sizeof *name->word);
	if (name->word == NULL)
		return (struct pdn_name_words){.letters = name->letters, .marks = name->marks};
	memcpy(name->word, splitter.word, name->count * sizeof *name->word);
	return *name;
}
