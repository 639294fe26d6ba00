/*
 * Finds what a tag's name means. Every tag of every game comes here, so the one common name with
 * the same initial is tried first, then the standard names in any case, and only then a table of
 * names in other languages, for which the name is folded: no case, accents or gaps.
 */
#include "record/tag.h"

#include "base/bounds.h"
#include "base/utf8.h"

#include <stdlib.h>

#define NAME(string)                                                                               \
	{                                                                                          \
		string, sizeof(string) - 1                                                         \
	}

/*
 * Czech, Dutch, French, German, Italian, Polish, Portuguese, Russian and Spanish. The names are
 * folded, and in the order of their bytes for a binary search.
 */
static const struct foreign_name {
	struct pdn_text name;
	enum pdn_tag_id tag_id;
} foreign_names[] = {
	{NAME("abertura"), PDN_TAG_OPENING},
	{NAME("anno"), PDN_TAG_DATE},
	{NAME("apertura"), PDN_TAG_OPENING},
	{NAME("biale"), PDN_TAG_WHITE},
	{NAME("bialy"), PDN_TAG_WHITE},
	{NAME("bianco"), PDN_TAG_WHITE},
	{NAME("bile"), PDN_TAG_WHITE},
	{NAME("bily"), PDN_TAG_WHITE},
	{NAME("blanc"), PDN_TAG_WHITE},
	{NAME("blancas"), PDN_TAG_WHITE},
	{NAME("blanco"), PDN_TAG_WHITE},
	{NAME("blancs"), PDN_TAG_WHITE},
	{NAME("brancas"), PDN_TAG_WHITE},
	{NAME("branco"), PDN_TAG_WHITE},
	{NAME("cerne"), PDN_TAG_BLACK},
	{NAME("cerny"), PDN_TAG_BLACK},
	{NAME("comentarista"), PDN_TAG_ANNOTATOR},
	{NAME("czarne"), PDN_TAG_BLACK},
	{NAME("czarny"), PDN_TAG_BLACK},
	{NAME("data"), PDN_TAG_DATE},
	{NAME("dati"), PDN_TAG_EVENT},
	{NAME("datum"), PDN_TAG_DATE},
	{NAME("debiut"), PDN_TAG_OPENING},
	{NAME("ergebnis"), PDN_TAG_RESULT},
	{NAME("evenement"), PDN_TAG_EVENT},
	{NAME("evento"), PDN_TAG_EVENT},
	{NAME("fecha"), PDN_TAG_DATE},
	{NAME("heureblanche"), PDN_TAG_WHITE_TIME},
	{NAME("heurenoire"), PDN_TAG_BLACK_TIME},
	{NAME("kolo"), PDN_TAG_ROUND},
	{NAME("komentator"), PDN_TAG_ANNOTATOR},
	{NAME("lieu"), PDN_TAG_SITE},
	{NAME("local"), PDN_TAG_SITE},
	{NAME("locatie"), PDN_TAG_SITE},
	{NAME("lugar"), PDN_TAG_SITE},
	{NAME("luogo"), PDN_TAG_SITE},
	{NAME("manche"), PDN_TAG_ROUND},
	{NAME("miejsce"), PDN_TAG_SITE},
	{NAME("misto"), PDN_TAG_SITE},
	{NAME("negras"), PDN_TAG_BLACK},
	{NAME("negro"), PDN_TAG_BLACK},
	{NAME("nero"), PDN_TAG_BLACK},
	{NAME("noir"), PDN_TAG_BLACK},
	{NAME("noirs"), PDN_TAG_BLACK},
	{NAME("otwarcie"), PDN_TAG_OPENING},
	{NAME("ouverture"), PDN_TAG_OPENING},
	{NAME("plaats"), PDN_TAG_SITE},
	{NAME("pretas"), PDN_TAG_BLACK},
	{NAME("preto"), PDN_TAG_BLACK},
	{NAME("resultaat"), PDN_TAG_RESULT},
	{NAME("resultado"), PDN_TAG_RESULT},
	{NAME("resultat"), PDN_TAG_RESULT},
	{NAME("rezultat"), PDN_TAG_RESULT},
	{NAME("risultato"), PDN_TAG_RESULT},
	{NAME("rodada"), PDN_TAG_ROUND},
	{NAME("ronda"), PDN_TAG_ROUND},
	{NAME("ronde"), PDN_TAG_ROUND},
	{NAME("runda"), PDN_TAG_ROUND},
	{NAME("runde"), PDN_TAG_ROUND},
	{NAME("schwarz"), PDN_TAG_BLACK},
	{NAME("sitio"), PDN_TAG_SITE},
	{NAME("sito"), PDN_TAG_SITE},
	{NAME("soutez"), PDN_TAG_EVENT},
	{NAME("speltype"), PDN_TAG_GAME_TYPE},
	{NAME("tipodejogo"), PDN_TAG_GAME_TYPE},
	{NAME("tipodejuego"), PDN_TAG_GAME_TYPE},
	{NAME("tipodigioco"), PDN_TAG_GAME_TYPE},
	{NAME("titreblanc"), PDN_TAG_WHITE_TITLE},
	{NAME("titrenoir"), PDN_TAG_BLACK_TITLE},
	{NAME("toernooi"), PDN_TAG_EVENT},
	{NAME("torneio"), PDN_TAG_EVENT},
	{NAME("torneo"), PDN_TAG_EVENT},
	{NAME("tournoi"), PDN_TAG_EVENT},
	{NAME("turnaj"), PDN_TAG_EVENT},
	{NAME("turniej"), PDN_TAG_EVENT},
	{NAME("turno"), PDN_TAG_ROUND},
	{NAME("typedejeu"), PDN_TAG_GAME_TYPE},
	{NAME("typgry"), PDN_TAG_GAME_TYPE},
	{NAME("typhry"), PDN_TAG_GAME_TYPE},
	{NAME("udalost"), PDN_TAG_EVENT},
	{NAME("uitslag"), PDN_TAG_RESULT},
	{NAME("vysledek"), PDN_TAG_RESULT},
	{NAME("wedstrijd"), PDN_TAG_EVENT},
	{NAME("weiss"), PDN_TAG_WHITE},
	{NAME("wit"), PDN_TAG_WHITE},
	{NAME("wydarzenie"), PDN_TAG_EVENT},
	{NAME("wynik"), PDN_TAG_RESULT},
	{NAME("zahajeni"), PDN_TAG_OPENING},
	{NAME("zawody"), PDN_TAG_EVENT},
	{NAME("zwart"), PDN_TAG_BLACK},
	{NAME("белые"), PDN_TAG_WHITE},
	{NAME("дата"), PDN_TAG_DATE},
	{NAME("дебют"), PDN_TAG_OPENING},
	{NAME("комментатор"), PDN_TAG_ANNOTATOR},
	{NAME("место"), PDN_TAG_SITE},
	{NAME("местопроведения"), PDN_TAG_SITE},
	{NAME("раунд"), PDN_TAG_ROUND},
	{NAME("результат"), PDN_TAG_RESULT},
	{NAME("событие"), PDN_TAG_EVENT},
	{NAME("соревнование"), PDN_TAG_EVENT},
	{NAME("типигры"), PDN_TAG_GAME_TYPE},
	{NAME("тур"), PDN_TAG_ROUND},
	{NAME("турнир"), PDN_TAG_EVENT},
	{NAME("черные"), PDN_TAG_BLACK},
};

/* Neither text is empty. The first bytes decide most comparisons. */
static inline int compare(const void *key, const void *row)
{
	const struct pdn_text name = *(const struct pdn_text *)key;
	const struct pdn_text known = ((const struct foreign_name *)row)->name;
	const int order = (unsigned char)name.at[0] - (unsigned char)known.at[0];

	return order != 0 ? order : pdn_text_compare(name, known);
}

/* Whether a folded name means "position", which may be a board or a place in the standings. */
static bool is_foreign_position(struct pdn_text folded)
{
	static const struct pdn_text words[] = {
		NAME("posicao"),   NAME("posicion"), NAME("positie"), NAME("position"),
		NAME("posizione"), NAME("pozice"),   NAME("pozycja"), NAME("stand"),
		NAME("stelling"),  NAME("stellung"), NAME("позиция"),
	};

	for (size_t i = 0; i < PDN_COUNT(words); i++)
		if (pdn_text_equal(folded, words[i]))
			return true;
	return false;
}

enum { FOREIGN_MAX = 40, FOLDED_MAX = FOREIGN_MAX * 4 };

static const struct pdn_text standard[PDN_TAG_OTHER] = {
	NAME("Event"),	     NAME("Site"),	  NAME("Date"),		NAME("Round"),
	NAME("White"),	     NAME("Black"),	  NAME("Result"),	NAME("GameType"),
	NAME("Variant"),     NAME("Arrangement"), NAME("FEN"),		NAME("SetUp"),
	NAME("PlyCount"),    NAME("Termination"), NAME("ResultFormat"), NAME("Opening"),
	NAME("Annotator"),   NAME("WhiteTime"),	  NAME("BlackTime"),	NAME("WhiteTitle"),
	NAME("BlackTitle"),  NAME("WhiteRating"), NAME("BlackRating"),	NAME("PdnkitGuess"),
	NAME("PdnkitDoubt"), NAME("PdnkitError"), NAME("P1"),		NAME("P2"),
	NAME("Red"),	     NAME("Green"),
};

const char *pdn_tag_name(enum pdn_tag_id tag_id)
{
	return standard[tag_id].at;
}

/*
 * Compares without letter case. That is exact if known has only letters, or if name has no control
 * character.
 */
static inline bool matches(struct pdn_text name, struct pdn_text known)
{
	if (name.length != known.length)
		return false;
	for (size_t i = 0; i < name.length; i++)
		if ((name.at[i] | 0x20) != (known.at[i] | 0x20))
			return false;
	return true;
}

static enum pdn_tag_id look_up(struct pdn_text name)
{
#pragma GCC unroll PDN_TAG_OTHER
	for (enum pdn_tag_id tag_id = 0; tag_id < PDN_TAG_OTHER; tag_id++)
		if (matches(name, standard[tag_id]))
			return tag_id;
	if (name.length == 0 || name.length > FOREIGN_MAX)
		return PDN_TAG_OTHER;

	char lower[FOREIGN_MAX];

	for (size_t i = 0; i < name.length; i++)
		lower[i] = pdn_lower(name.at[i]);
	name.at = lower;

	const struct foreign_name *const row =
		bsearch(&name, foreign_names, PDN_COUNT(foreign_names), sizeof *row, compare);

	return row != NULL ? row->tag_id : PDN_TAG_OTHER;
}

/* The one common tag that a name can be, by its initial. Trying it first spares most searches. */
static enum pdn_tag_id likely_id(struct pdn_text name)
{
	switch (name.length > 0 ? name.at[0] : '\0') {
	case 'B':
		return PDN_TAG_BLACK;
	case 'D':
		return PDN_TAG_DATE;
	case 'F':
		return PDN_TAG_FEN;
	case 'G':
		return PDN_TAG_GAME_TYPE;
	case 'R':
		return name.length == strlen("Round") ? PDN_TAG_ROUND : PDN_TAG_RESULT;
	case 'S':
		return PDN_TAG_SITE;
	case 'W':
		return PDN_TAG_WHITE;
	default:
		return PDN_TAG_EVENT;
	}
}

/* A name that the room cuts short is still far longer than any known one. */
static struct pdn_text fold(struct pdn_text name, char room[static FOLDED_MAX])
{
	char bytes[FOLDED_MAX];
	struct pdn_buffer plain = pdn_buffer_fixed(bytes, sizeof bytes);
	struct pdn_buffer folded = pdn_buffer_fixed(room, FOLDED_MAX);

	pdn_put_dereferenced(&plain, name);
	pdn_put_folded(&folded, pdn_buffer_text(&plain), '\0');
	return pdn_buffer_text(&folded);
}

/* For a known name of four to eight bytes, whose two ends then cover it. False for any other. */
static inline bool is_spelled(struct pdn_text name, struct pdn_text known)
{
	const size_t tail = name.length - 4;

	return name.length == known.length && tail <= 4 && memcmp(name.at, known.at, 4) == 0 &&
	       memcmp(name.at + tail, known.at + tail, 4) == 0;
}

/* The side to move, a colon, and the side whose pieces come first. */
static bool starts_as_fen(struct pdn_text value)
{
	const struct pdn_text turn = pdn_text_trim(pdn_text_cut(&value, ':'));

	value = pdn_text_trim(value);
	return turn.length == 1 && pdn_is_among(turn.at[0], "WBwb?") && value.length > 0 &&
	       pdn_is_among(value.at[0], "WBwb");
}

/* Not inlined, since its room on the stack would slow the common case. */
__attribute__((noinline)) static enum pdn_tag_id search(struct pdn_text name, struct pdn_text value)
{
	char room[FOLDED_MAX];

	if (name.length > FOREIGN_MAX)
		return PDN_TAG_OTHER;

	const enum pdn_tag_id tag_id =
		look_up(pdn_is_standard_name(name) ? name : fold(name, room));

	if (tag_id != PDN_TAG_OTHER || !starts_as_fen(value))
		return tag_id;
	return is_foreign_position(fold(name, room)) ? PDN_TAG_FEN : PDN_TAG_OTHER;
}

enum pdn_tag_id pdn_tag_id_given(struct pdn_text name, struct pdn_text value)
{
	const enum pdn_tag_id likely = likely_id(name);

	return is_spelled(name, standard[likely]) ? likely : search(name, value);
}

enum pdn_tag_id pdn_tag_id_of(struct pdn_text name)
{
	return pdn_tag_id_given(name, pdn_text_of(""));
}

bool pdn_is_standard_name(struct pdn_text name)
{
	for (size_t i = 1; i < name.length; i++)
		if (!pdn_is_letter(name.at[i]) && !pdn_is_digit(name.at[i]) && name.at[i] != '_')
			return false;
	return name.length > 0 && pdn_is_upper(name.at[0]);
}

bool pdn_is_tag_name(struct pdn_text name)
{
	if (name.length == 0 || name.length > PDN_TAG_NAME_MAX ||
	    (!pdn_is_letter(name.at[0]) && pdn_is_ascii(name.at[0]) && name.at[0] != '&') ||
	    pdn_text_trim(name).length != name.length)
		return false;
	while (name.length > 0) {
		uint32_t c;

		name = pdn_text_after(name, pdn_utf8_next(name, &c));
		if (pdn_is_control(c) || (c >= 0x2000 && c <= 0x201F) || c == 0xA0 || c == 0xAB ||
		    c == 0xBB || (c >= 0x2028 && c <= 0x202F) || c == 0xFEFF ||
		    (c < 0x80 && pdn_is_among((char)c, "\"[]{}\\")))
			return false;
	}
	return true;
}

bool pdn_is_unknown(struct pdn_text value)
{
	for (size_t i = 0; i < value.length; i++)
		if (!pdn_is_among(value.at[i], "?.-* "))
			return false;
	return true;
}

bool pdn_ends_in_backslash(struct pdn_text value)
{
	while (value.length > 0 && value.at[value.length - 1] == ' ')
		value.length--;
	return value.length > 0 && value.at[value.length - 1] == '\\';
}

/* Reads "&#233;" or "&#xe9;" and returns its length, or zero. */
static size_t scan_reference(struct pdn_text text, uint32_t *character)
{
	const bool hex = pdn_text_starts(text, "&#x") || pdn_text_starts(text, "&#X");
	size_t at = hex ? 3 : 2;

	if (!pdn_text_starts(text, "&#"))
		return 0;
	for (*character = 0; at < text.length && *character < 0x1000; at++) {
		const char c = pdn_lower(text.at[at]);

		if (!pdn_is_digit(c) && !(hex && c >= 'a' && c <= 'f'))
			break;
		*character = *character * (hex ? 16 : 10) +
			     (uint32_t)(pdn_is_digit(c) ? c - '0' : c - 'a' + 10);
	}
	return at < text.length && text.at[at] == ';' && *character >= ' ' && *character < 0xD800
		       ? at + 1
		       : 0;
}

void pdn_put_dereferenced(struct pdn_buffer *out, struct pdn_text name)
{
	while (name.length > 0) {
		uint32_t character;
		const size_t length = scan_reference(name, &character);

		if (length > 0)
			pdn_put_utf8(out, character);
		else
			pdn_put_char(out, name.at[0]);
		name = pdn_text_after(name, length > 0 ? length : 1);
	}
}
