/* Lists of points in rule files, and the board that a file's lines describe. */
#ifndef PDN_RULES_RULEFILE_POINTS_H
#define PDN_RULES_RULEFILE_POINTS_H

#include "rules/board.h"

/* Reads names from a1 to l12, with blanks between them and none given twice. */
bool pdn_read_point_list(struct pdn_text value, struct pdn_point_list *list,
			 struct pdn_error *error);
void pdn_put_point_list(struct pdn_buffer *out, const struct pdn_point_list *list);

/* Finds the points of a list on a board. The key is named in the message if one is missing. */
bool pdn_find_points(const struct pdn_board *board, const struct pdn_point_list *list,
		     const char *key, struct pdn_bits *points, struct pdn_error *error);

/* The lines of a rule file, gathered until all the points are known. Starts zeroed. */
struct pdn_board_plan {
	struct {
		uint8_t square[PDN_SIZE_MAX];
		uint8_t count;
		size_t where;
	} line[PDN_LINES_MAX];
	size_t line_count;
	bool named[PDN_SIZE_MAX][PDN_SIZE_MAX]; /* by y and x */
	size_t point_count;
};

/* Reads the value of a line setting, which stands on line error->where of the file. */
bool pdn_plan_add_line(struct pdn_board_plan *plan, struct pdn_text value, struct pdn_error *error);

/* Replaces a board with the plan's. On failure error->where is the line of the file. */
bool pdn_plan_lay(const struct pdn_board_plan *plan, struct pdn_board *board,
		  struct pdn_error *error);

#endif
