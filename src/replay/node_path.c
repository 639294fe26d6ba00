/* Turns the squares that are written in a node into points of a variant's board. */
#include "replay/node_path.h"

bool pdn_takes_agree(const struct pdn_variant *form, const struct pdn_node *takes,
		     const struct pdn_move *move)
{
	struct pdn_bits taken = {0, 0};

	if (takes == NULL)
		return true;
	for (struct pdn_text word, rest = pdn_node_text(takes);
	     (word = pdn_text_word(&rest)).length > 0;) {
		uint8_t square;

		if (pdn_scan_square(word, &square) != word.length ||
		    form->board.point[square] == PDN_NO_POINT)
			return false;
		pdn_bits_add(&taken, form->board.point[square]);
	}
	return pdn_bits_equal(move->taken, taken);
}

bool pdn_read_path(const struct pdn_variant *form, const struct pdn_node *node,
		   struct pdn_path *path)
{
	struct pdn_written written;

	if (node->count == 0) {
		if (pdn_node_is_pass(node))
			*path = pdn_pass_path();
		return pdn_node_is_pass(node);
	}
	pdn_node_squares(node, &written);
	return pdn_path_read(form, &written, path);
}

bool pdn_extend_path(const struct pdn_variant *form, const struct pdn_node *node,
		     struct pdn_path *path)
{
	struct pdn_path more;

	if (node->kind != PDN_NODE_MOVE || (path->count > 0 && pdn_path_is_pass(path)) ||
	    !pdn_read_path(form, node, &more) || path->count + more.count > PDN_PATH_MAX)
		return false;

	const bool removal = more.captures & 1;

	if (!removal && (more.count < 2 || more.point[0] != pdn_path_end(path)))
		return false;
	for (unsigned i = !removal; i < more.count; i++)
		pdn_path_add(path, more.point[i], more.captures >> i & 1);
	return true;
}
