/* The options of the writers, by their names. A new row reaches pdn-convert and the library. */
#include "write/writers.h"

enum setting { NOTATION, CAPTURES, CAPTURE_SIGN, STRIP, TERMINATOR, WITH_FEN, TIDY };

const struct pdn_write_setting pdn_write_settings[PDN_WRITE_SETTINGS] = {
	[NOTATION] = {"notation", "numeric|algebraic", "of the squares (default: the variant's)"},
	[CAPTURES] = {"captures", "short|full", "full gives every landing square"},
	[CAPTURE_SIGN] = {"capture-sign", "x|:", "in a capture (default: the variant's)"},
	[STRIP] = {"strip", PDN_WRITE_LIST, "leave out any of comments,variations,nags"},
	[TERMINATOR] = {"terminator", "star|result", "what each game ends with"},
	[WITH_FEN] = {"with-fen", NULL, "give the position after every move (xml, json)"},
	[TIDY] = {"tidy", NULL, "make the tags standard"},
};

/* A comma may end the list. */
static unsigned stripped(struct pdn_text list, struct pdn_error *error)
{
	unsigned parts = 0;
	struct pdn_text item;

	do {
		pdn_text_item(&list, &item);
		parts |= 1U << pdn_option_choice("strip", item, "comments|variations|nags", error);
	} while (list.length > 0);
	return parts;
}

bool pdn_set_write_option(struct pdn_write_options *options, const char *name,
			  struct pdn_text value, struct pdn_error *error)
{
	const bool is_given = value.at != NULL;
	enum setting setting = 0;

	while (strcmp(pdn_write_settings[setting].name, name) != 0)
		if (++setting == (enum setting)PDN_WRITE_SETTINGS)
			return false;

	const char *const choices = pdn_write_settings[setting].argument;
	const unsigned choice =
		is_given && setting != STRIP
			? pdn_option_choice(name, value, choices != NULL ? choices : "no|yes",
					    error)
			: 0;

	switch (setting) {
	case NOTATION:
		options->sets_notation = is_given;
		options->notation = choice;
		break;
	case CAPTURES:
		options->full_captures = choice;
		break;
	case CAPTURE_SIGN:
		options->capture_sign = (is_given ? "x:" : "")[choice];
		break;
	case STRIP:
		options->strip = is_given ? options->strip | stripped(value, error) : 0;
		break;
	case TERMINATOR:
		options->ends_with_result = choice;
		break;
	case WITH_FEN:
		options->with_fen = choice;
		break;
	case TIDY:
		options->tidy = choice;
	}
	return true;
}

bool pdn_check_write_options(const struct pdn_write_options *options, struct pdn_error *error)
{
	return !options->with_fen || pdn_writers[options->format]->has_positions ||
	       pdn_fail(error, "--with-fen needs xml or json as the format");
}
