#include "record/foreign_tag.h"

#define NAME(string)                                                                               \
	{                                                                                          \
		string, sizeof(string) - 1                                                         \
	}

/*
 * Czech, Dutch, French, German, Italian, Polish, Portuguese, Russian and Spanish. The names are
 * folded, and in the order of their bytes for a binary search.
 */
static const struct {
	struct pdn_text name;
	enum pdn_tag_id tag_id;
} names[] = {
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

/* Neither is empty. Initials settle most comparisons. */
static int compare(struct pdn_text name, struct pdn_text known)
{
	const int order = (unsigned char)name.at[0] - (unsigned char)known.at[0];

	return order != 0 ? order : pdn_text_compare(name, known);
}

enum pdn_tag_id pdn_foreign_tag_id(struct pdn_text folded)
{
	size_t low = 0;
	size_t high = folded.length > 0 ? PDN_COUNT(names) : 0;

	while (low < high) {
		const size_t middle = (low + high) / 2;
		const int order = compare(folded, names[middle].name);

		if (order == 0)
			return names[middle].tag_id;
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return PDN_TAG_OTHER;
}

bool pdn_is_foreign_position(struct pdn_text folded)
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
