#include "draw/terminal_row.h"

#include "base/utf8.h"

static void put_colours(struct pdn_buffer *out, struct pdn_spot spot)
{
	pdn_put_string(out, "\033[0");
	if (spot.ink != PDN_OWN_COLOUR)
		pdn_putf(out, ";38;5;%u", spot.ink);
	if (spot.paper != PDN_OWN_COLOUR)
		pdn_putf(out, ";48;5;%u", spot.paper);
	pdn_put_char(out, 'm');
}

static bool is_blank(struct pdn_spot spot, bool colour)
{
	return spot.character <= ' ' && (!colour || spot.paper == PDN_OWN_COLOUR);
}

void pdn_put_spots(struct pdn_buffer *out, const struct pdn_spot *row, size_t length, bool colour)
{
	struct pdn_spot last = {0};

	while (length > 0 && is_blank(row[length - 1], colour))
		length--;
	for (size_t x = 0; x < length; x++) {
		if (colour && (row[x].ink != last.ink || row[x].paper != last.paper))
			put_colours(out, row[x]);
		last = row[x];
		pdn_put_utf8(out, last.character != 0 ? last.character : ' ');
	}
	if (colour && (last.ink != PDN_OWN_COLOUR || last.paper != PDN_OWN_COLOUR))
		put_colours(out, (struct pdn_spot){0});
	pdn_put_char(out, '\n');
}
