#include "write/html/glyph.h"

static const struct pdn_glyph glyphs[] = {
	{1, "!", NULL},
	{2, "?", NULL},
	{3, "!!", NULL},
	{4, "??", NULL},
	{5, "!?", NULL},
	{6, "?!", NULL},
	{7, "\u25A1", "A forced move"},
	{8, "\u25A1", "The only move"},
	{10, "=", "A drawish position"},
	{11, "=", "Equal chances in a quiet position"},
	{12, "=", "Equal chances in an active position"},
	{13, "\u221E", "An unclear position"},
	{14, "+=", "White is slightly better"},
	{15, "=+", "Black is slightly better"},
	{16, "\u00B1", "White is better"},
	{17, "\u2213", "Black is better"},
	{18, "+\u2212", "White is winning"},
	{19, "\u2212+", "Black is winning"},
	{20, "+\u2212", "White has a crushing advantage"},
	{21, "\u2212+", "Black has a crushing advantage"},
	{22, "\u2A00", "White is in zugzwang"},
	{23, "\u2A00", "Black is in zugzwang"},
	{36, "\u2191", "White has the initiative"},
	{37, "\u2191", "Black has the initiative"},
	{40, "\u2192", "White has the attack"},
	{41, "\u2192", "Black has the attack"},
	{44, "=\u221E", "White has compensation"},
	{45, "=\u221E", "Black has compensation"},
	{132, "\u21C6", "White has counterplay"},
	{133, "\u21C6", "Black has counterplay"},
	{138, "\u2295", "White is short of time"},
	{139, "\u2295", "Black is short of time"},
	{140, "\u2206", "With the idea"},
	{146, "N", "A novelty"},
};

const struct pdn_glyph *pdn_glyph_of(struct pdn_text digits)
{
	uint64_t number;

	if (!pdn_text_number(digits, UINT8_MAX, &number))
		return NULL;
	for (size_t i = 0; i < PDN_COUNT(glyphs); i++)
		if (glyphs[i].number == number)
			return &glyphs[i];
	return NULL;
}
