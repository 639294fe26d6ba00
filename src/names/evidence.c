/*
 * Weighs whether a spelling belongs to a player whose name it fits. A likeness of letters is never
 * enough, since Miles and Mills are both surnames. The games must bear it out: they share an event,
 * or a variant and years that fit one career. A misspelling must also be rare beside the right
 * name, and a surname alone needs closer years than one with initials. pdn-stat(1) has the rules.
 */
#include "names/spellings.h"

enum {
	/* In years. */
	NEAR_PAUSE = 5,
	LONGEST_PAUSE = 25,
	CAREER = 60,
	/* In letters. */
	SHORTEST_MISSPELT = 5,
	/* A misspelling has at most half the games of the right one, or a tenth if it has more. */
	FEW_GAMES = 3,
	RARE_SHARE = 10,
};

/* How two careers compare. */
struct overlap {
	bool has_years; /* both do */
	int pause;	/* between them; not above zero if they overlap */
	int span;	/* of both together */
	bool variants_differ;
};

static struct overlap overlap_of(const struct pdn_career *a, const struct pdn_career *b)
{
	struct pdn_career both = *a;

	pdn_career_add(&both, b);

	const int span = both.last_year - both.first_year;
	const bool has_years = a->first_year != 0 && b->first_year != 0;

	return (struct overlap){.has_years = has_years,
				.pause = has_years ? span - (a->last_year - a->first_year) -
							     (b->last_year - b->first_year)
						   : 0,
				.span = span,
				.variants_differ = a->variants != 0 && b->variants != 0 &&
						   !(a->variants & b->variants)};
}

static bool is_rare(const struct pdn_career *own, const struct pdn_career *other)
{
	return own->games * (own->games <= FEW_GAMES ? 2 : RARE_SHARE) <= other->games;
}

/* Whether a misspelling that shares no event with the player can still be sure. */
static bool is_telling_slip(struct pdn_name_fit fit)
{
	return fit.keeps_first_letter &&
	       (fit.given_name_paired || fit.shorter_slipped >= PDN_LONG_SURNAME);
}

static bool is_sure(const struct pdn_spelling *spelling, const struct pdn_spelling *name,
		    struct pdn_name_fit fit, enum pdn_evidence evidence, struct overlap overlap)
{
	const struct pdn_career *const own = &spelling->player;
	const bool is_alone = spelling->words.whole + spelling->words.initials == 1;

	if (fit.kind == PDN_SAME_WORDS)
		return true;
	/* Joining would lose a part of the name. */
	if (fit.says_more[0] || evidence == PDN_NO_EVIDENCE)
		return false;
	if (evidence == PDN_SAME_ID)
		return true;
	/* "Heron G." fits "Heron Grey" whichever of those words is the surname. */
	if (!fit.surname_is_shared &&
	    (fit.kind == PDN_SLIPPED || is_alone || spelling->words.whole > 1))
		return false;
	if (overlap.span > CAREER || (is_alone && overlap.pause > 0))
		return false;
	/* With the more games, the shorter form may be several people, unless the years agree. */
	if (fit.kind == PDN_SHORTENED)
		return evidence > PDN_SAME_YEARS || own->games <= name->player.games ||
		       (!is_alone && overlap.pause <= 0);
	if (fit.slip_in_given_name || fit.longer_slipped < SHORTEST_MISSPELT)
		return false;
	/* Two players of one event would have had different opponents in some round. */
	if (evidence == PDN_SAME_ROUNDS)
		return own->games < name->player.games;
	return is_rare(own, &name->player) &&
	       (evidence == PDN_SAME_EVENT ? !is_alone : is_telling_slip(fit));
}

/* Raises the evidence to what any spellings of two players share. False if any of them clash. */
static bool compare_games(const struct pdn_spelling *a, const struct pdn_spelling *b,
			  enum pdn_evidence *evidence)
{
	for (; a != NULL; a = a->next) {
		for (const struct pdn_spelling *member = b; member != NULL; member = member->next) {
			const enum pdn_evidence shared = pdn_spellings_share(a, member);

			if (pdn_spellings_clash(a, member))
				return false;
			*evidence = shared > *evidence ? shared : *evidence;
		}
	}
	return true;
}

struct pdn_verdict pdn_weigh_spelling(const struct pdn_spelling *spelling,
				      const struct pdn_spelling *name, struct pdn_name_fit fit)
{
	const struct pdn_career *const own = &spelling->player;
	const struct pdn_career *const other = &name->player;
	const struct overlap overlap = overlap_of(own, other);
	const bool has_ids = own->id != 0 && other->id != 0;
	const bool has_one_id = !own->has_two_ids && !other->has_two_ids;
	const bool is_full = fit.kind == PDN_SAME_WORDS && spelling->words.whole > 1;
	enum pdn_evidence evidence =
		overlap.has_years && !overlap.variants_differ && overlap.pause <= NEAR_PAUSE
			? PDN_SAME_YEARS
			: PDN_NO_EVIDENCE;

	if (has_ids ? own->id != other->id
		    : overlap.pause > LONGEST_PAUSE || (overlap.variants_differ && !is_full))
		return (struct pdn_verdict){.belief = PDN_STRANGERS};
	/* Rob is not Ron. */
	if (fit.kind == PDN_SLIPPED && !has_ids &&
	    fit.longer_slipped < SHORTEST_MISSPELT - !fit.slip_in_given_name)
		return (struct pdn_verdict){.belief = PDN_STRANGERS};
	if (!compare_games(spelling, name, &evidence))
		return (struct pdn_verdict){.belief = PDN_STRANGERS};
	if (has_ids)
		evidence = PDN_SAME_ID;

	const bool sure = has_one_id && is_sure(spelling, name, fit, evidence, overlap);

	return (struct pdn_verdict){sure ? PDN_SURE : PDN_LIKELY, fit.kind, evidence,
				    fit.says_more[0], false};
}

void pdn_put_verdict(struct pdn_buffer *out, struct pdn_verdict verdict)
{
	static const char *const likenesses[] = {[PDN_SAME_WORDS] = "same words",
						 [PDN_SHORTENED] = "shorter",
						 [PDN_SLIPPED] = "misspelt",
						 [PDN_NO_FIT] = "text behind the name"};
	static const char *const evidence[] = {[PDN_NO_EVIDENCE] = "no evidence",
					       [PDN_SAME_YEARS] = "years fit",
					       [PDN_SAME_EVENT] = "same event",
					       [PDN_SAME_ROUNDS] = "same event",
					       [PDN_SAME_ID] = "same FMJD id"};

	pdn_put_string(out, verdict.says_more && verdict.kind == PDN_SHORTENED
				    ? "other initials"
				    : likenesses[verdict.kind]);
	if (verdict.kind != PDN_SAME_WORDS)
		pdn_putf(out, ", %s", evidence[verdict.evidence]);
	if (verdict.has_rivals)
		pdn_put_string(out, ", fits others too");
}
