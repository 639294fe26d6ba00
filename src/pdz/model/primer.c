#include "pdz/model/primer.h"

/* All of these, and their order, are part of the format. */
static const char *const rules[] = {
	"family morris\nmen 12\ndiagonals yes\nfly-with 3\ntake-from-mill when-all-in-mills\n",
	"family draughts\nboard 8x8\nnotation algebraic\ncrowning at-once\n",
	("family draughts\nboard 8x8\nfirst black\nnumbers-from lower-right\n"
	 "men-capture-backwards no\nkings-fly no\ncrowning ends-move\n"),
	"family draughts\nprecedence most-pieces\n",
};

static const char *const openers[] = {
	"[Annotator \"", "[TimeControl \"", "[PlyCount \"", "[WhiteElo \"",
	"[BlackElo \"",	 "[Variant \"",	    "[SetUp \"",    "[FEN \"",
	"[GameType \"",	 "[Event \"",	    "[Site \"",	    "[Date \"",
	"[Round \"",	 "[White \"",	    "[Black \"",    "[Result \"",
};

static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "*"};
static const char *const shapes[] = {"L-L", "LxL", "N-N", "NxN"};
static const char *const gaps[] = {"", "\r\n", "\n\n", "\n", " "};

static void rehearse(struct pdz_lexicon *lexicon, enum pdz_topic topic, const char *const *words,
		     size_t count)
{
	const struct pdz_hints hints = {.group = topic};

	for (size_t i = 0; i < count; i++)
		pdz_spell_word(lexicon, topic, &hints, pdn_text_of(words[i]));
}

void pdz_prime(struct pdz_lexicon *lexicon)
{
	lexicon->mixer->rehearsing = true;
	rehearse(lexicon, PDZ_ASK_RULES, rules, PDN_COUNT(rules));
	rehearse(lexicon, PDZ_ASK_OPENER, openers, PDN_COUNT(openers));
	rehearse(lexicon, PDZ_ASK_WORD, results, PDN_COUNT(results));
	rehearse(lexicon, PDZ_ASK_SHAPE, shapes, PDN_COUNT(shapes));
	rehearse(lexicon, PDZ_ASK_GAP, gaps, PDN_COUNT(gaps));
	lexicon->mixer->rehearsing = false;
}
