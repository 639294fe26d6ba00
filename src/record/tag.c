#include "record/tag.h"

#include "base/bounds.h"
#include "base/utf8.h"

#define NAME(string)                                                                               \
	{                                                                                          \
		string, sizeof(string) - 1                                                         \
	}

enum { FOREIGN_MAX = 40 };

static const struct pdn_text standard[PDN_TAG_OTHER] = {
	NAME("Event"),	    NAME("Site"),	 NAME("Date"),	       NAME("Round"),
	NAME("White"),	    NAME("Black"),	 NAME("Result"),       NAME("GameType"),
	NAME("Variant"),    NAME("Arrangement"), NAME("FEN"),	       NAME("SetUp"),
	NAME("PlyCount"),   NAME("Termination"), NAME("ResultFormat"), NAME("Opening"),
	NAME("Annotator"),  NAME("WhiteTime"),	 NAME("BlackTime"),    NAME("WhiteTitle"),
	NAME("BlackTitle"), NAME("WhiteRating"), NAME("BlackRating"),  NAME("PdnkitError"),
	NAME("P1"),	    NAME("P2"),		 NAME("Red"),	       NAME("Green"),
};

/* Italian, French, Dutch and German, folded. */
static const struct {
	struct pdn_text name;
	enum pdn_tag_id tag_id;
} foreign[] = {
	{NAME("dati"), PDN_TAG_EVENT},
	{NAME("evento"), PDN_TAG_EVENT},
	{NAME("torneo"), PDN_TAG_EVENT},
	{NAME("evenement"), PDN_TAG_EVENT},
	{NAME("tournoi"), PDN_TAG_EVENT},
	{NAME("toernooi"), PDN_TAG_EVENT},
	{NAME("wedstrijd"), PDN_TAG_EVENT},
	{NAME("luogo"), PDN_TAG_SITE},
	{NAME("sito"), PDN_TAG_SITE},
	{NAME("lieu"), PDN_TAG_SITE},
	{NAME("plaats"), PDN_TAG_SITE},
	{NAME("locatie"), PDN_TAG_SITE},
	{NAME("data"), PDN_TAG_DATE},
	{NAME("anno"), PDN_TAG_DATE},
	{NAME("datum"), PDN_TAG_DATE},
	{NAME("turno"), PDN_TAG_ROUND},
	{NAME("manche"), PDN_TAG_ROUND},
	{NAME("ronde"), PDN_TAG_ROUND},
	{NAME("runde"), PDN_TAG_ROUND},
	{NAME("bianco"), PDN_TAG_WHITE},
	{NAME("blanc"), PDN_TAG_WHITE},
	{NAME("blancs"), PDN_TAG_WHITE},
	{NAME("wit"), PDN_TAG_WHITE},
	{NAME("weiss"), PDN_TAG_WHITE},
	{NAME("nero"), PDN_TAG_BLACK},
	{NAME("noir"), PDN_TAG_BLACK},
	{NAME("noirs"), PDN_TAG_BLACK},
	{NAME("zwart"), PDN_TAG_BLACK},
	{NAME("schwarz"), PDN_TAG_BLACK},
	{NAME("risultato"), PDN_TAG_RESULT},
	{NAME("resultat"), PDN_TAG_RESULT},
	{NAME("resultaat"), PDN_TAG_RESULT},
	{NAME("uitslag"), PDN_TAG_RESULT},
	{NAME("ergebnis"), PDN_TAG_RESULT},
	{NAME("typedejeu"), PDN_TAG_GAME_TYPE},
	{NAME("tipodigioco"), PDN_TAG_GAME_TYPE},
	{NAME("speltype"), PDN_TAG_GAME_TYPE},
	{NAME("apertura"), PDN_TAG_OPENING},
	{NAME("ouverture"), PDN_TAG_OPENING},
	{NAME("heureblanche"), PDN_TAG_WHITE_TIME},
	{NAME("heurenoire"), PDN_TAG_BLACK_TIME},
	{NAME("titreblanc"), PDN_TAG_WHITE_TITLE},
	{NAME("titrenoir"), PDN_TAG_BLACK_TITLE},
};

const char *pdn_tag_name(enum pdn_tag_id tag_id)
{
	return standard[tag_id].at;
}

/* Ignores letter case. Known has only letters, or else the name has no control character. */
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
	for (enum pdn_tag_id tag_id = 0; tag_id < PDN_TAG_OTHER; tag_id++)
		if (matches(name, standard[tag_id]))
			return tag_id;
	for (size_t i = 0; i < PDN_COUNT(foreign); i++)
		if (matches(name, foreign[i].name))
			return foreign[i].tag_id;
	return PDN_TAG_OTHER;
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

static enum pdn_tag_id search(struct pdn_text name)
{
	if (pdn_is_standard_name(name))
		return look_up(name);
	if (name.length > FOREIGN_MAX)
		return PDN_TAG_OTHER;

	/* A name that these cut short is still far longer than any known one. */
	char bytes[2][FOREIGN_MAX * 4];
	struct pdn_buffer plain = pdn_buffer_fixed(bytes[0], sizeof bytes[0]);
	struct pdn_buffer folded = pdn_buffer_fixed(bytes[1], sizeof bytes[1]);

	pdn_put_dereferenced(&plain, name);
	pdn_put_folded(&folded, pdn_buffer_text(&plain), '\0');
	return look_up(pdn_buffer_text(&folded));
}

enum pdn_tag_id pdn_tag_id_of(struct pdn_text name)
{
	const enum pdn_tag_id likely = likely_id(name);

	return matches(name, standard[likely]) ? likely : search(name);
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
