/* The reason that each family gives for each kind of illegal move. */
#include "rules/common.h"
#include "rules/explain.h"

struct row {
	const char *variant;
	const char *start;
	const char *move;
	const char *reason;
};

static const struct row draughts_rows[] = {
	{"international", "", "32", "not-a-move: a move needs a first and a last square"},
	{"international", "", "28-22", "empty-square: square 28 is empty"},
	{"international", "", "19-23",
	 "opponent-piece: the piece on 19 belongs to Black, and the turn to White"},
	{"international", "", "37-32", "occupied-target: square 32 is occupied"},
	{"international", "", "32-29", "out-of-reach: 32 and 29 are not on one diagonal"},
	{"international", "", "32-23", "out-of-reach: a man moves one square at a time"},
	{"international", "", "32x23", "no-such-capture: there is nothing to capture"},
	{"international", "W:W28:B1", "28-33", "wrong-direction: a man may not move backwards"},
	{"international", "W:WK46,37:B1", "46-28", "path-blocked: the piece on 37 is in the way"},
	{"international", "W:WK46:B1", "46-37-28",
	 "no-such-capture: a plain move has only two squares"},
	{"international", "W:W28,37:B23", "37-32", "must-capture: White must capture: 28x19"},
	{"international", "W:W28,37:B23", "28x17",
	 "no-such-capture: no capture goes that way to 17; White must capture: 28x19"},
	{"international", "W:W28,37:B23", "28x37",
	 "occupied-target: square 37 is occupied; White must capture: 28x19"},
	{"international", "W:W28:B13,23", "28x19",
	 "capture-incomplete: the capture may not stop on 19 while there is more to take: 28x8"},
	{"international", "W:W28,36:B13,23,31", "36x27",
	 "capture-precedence: White must take the most pieces, 2 and not 1 (article 1 of "
	 "precedence): 28x8"},
	{"international", "B:W19:B", "19-14",
	 "game-over: the game is already over: a win for White (no piece left for Black)"},
	{"english", "W:WK29:B1", "29-22", "out-of-reach: a king moves one square at a time"},
	{"czech", "W:Wc3:Bd2,h8", "c3xe1", "wrong-direction: a man may not capture backwards"},
	{"russian", "W:WKa1:Bc3,f4", "a1:d4",
	 "capture-incomplete: the capture may not stop on d4 while there is more to take: a1:g3 or "
	 "a1:h2"},
	{"russian", "W:Wc3,g3:Bd4", "24-20", "must-capture: White must capture: 22:15"},
	{"italian", "W:W22:BK18,1", "22x13",
	 "no-such-capture: a man may not take a king, and one stands on 18"},
	{"italian", "W:W21,K24:B18,20", "21x14",
	 "capture-precedence: White must capture with a king (article 2 of precedence): 24x15"},
	{"italian", "W:WK21,K24:B18,K20", "21x14",
	 "capture-precedence: White must take the most kings (article 3 of precedence): 24x15"},
	{"italian", "W:WK29,K32:B26,K18,K28,20", "29x13",
	 "capture-precedence: White must take a king as early as possible (article 4 of "
	 "precedence): 32x16"},
	{"frisian", "W:W36,40:B31,K34", "36x27",
	 "capture-precedence: White must take the highest value (article 1 of precedence): 40x29"},
	{"frisian", "W:WK47,50:B1:+0+347", "47-42",
	 "king-move-limit: this king has made 3 plain moves in a row, so another piece must move"},
	{"killer", "W:WK46:BK37", "46x28",
	 "no-such-capture: no capture goes that way to 28; White must capture: 46x32"},
	{"turkish", "", "a3-b4", "out-of-reach: a3 and b4 are not on one rank or file"},
	{"turkish", "W:Wd4:Bd3", "d4xd2", "wrong-direction: a man may not capture backwards"},
};

static const struct row morris_rows[] = {
	{"chascona", "W:Wa1:Bg7:H8,8", "g7", "occupied-target: point g7 is occupied"},
	{"chascona", "W:Wa1:Bg7:H8,8", "a1-a4",
	 "must-place: White still has 8 in hand, and must place"},
	{"chascona", "W:Wa1:Bg7:H8,8", "d1xg7", "no-mill: a man is removed, but d1 closes no mill"},
	{"chascona", "W:Wa1:Bg7:H8,8", "xg7", "no-mill: a man is removed without a mill"},
	{"chascona", "W:Wa1,d1:Bb4,g7:H7,7", "g1",
	 "must-remove: a mill is closed and nothing is removed; remove one of b4, g7"},
	{"chascona", "W:Wa1,d1:Bb4,g7:H7,7", "24",
	 "must-remove: a mill is closed and nothing is removed; remove one of 3, 11"},
	{"chascona", "W:Wa1,d1:Bg7:H7,7", "g1xa1",
	 "bad-removal: Black has no man on a1; remove g7"},
	{"chascona", "W:Wa1,d1,g4,g7:Bb4,c5:H5,5", "g1xb4xc5",
	 "one-capture: a move removes only one man; remove one of b4, c5"},
	{"chascona", "W:Wa1,d1:Bb2,b4,b6,g7:H5,5", "g1xb4",
	 "protected-by-mill: the man on b4 is protected by its mill; remove g7"},
	{"chascona", "W:Wa1,d1:Bb2,b4,b6:H5,5", "g1xb4",
	 "protected-by-mill: the man on b4 is protected by its mill; no man can be removed"},
	{"chascona", "W:Wa1,d1,g1:Bg7:H6,7:R", "d2",
	 "must-remove: a mill is closed and nothing is removed; remove g7"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "b4",
	 "empty-hand: White has no man left to place, and must move one"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "a1-b2",
	 "no-line: there is no line between a1 and b2"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "a1-a7",
	 "out-of-reach: a man slides only to the next point"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "a1-a4-a7",
	 "out-of-reach: a man moves only once a turn"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "a1-d1", "occupied-target: point d1 is occupied"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "a4-a7", "empty-square: point a4 is empty"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "d1-g1",
	 "opponent-piece: the piece on d1 belongs to Black, and the turn to White"},
	{"chascona", "W:Wa1,d2,e5:Bd1,g7", "a1-a4",
	 "game-over: the game is already over: a win for White (too few pieces left for Black)"},
};

static const struct row hunt_rows[] = {
	{"liebre", "", "c4", "not-a-move: a move needs a first and a last point"},
	{"liebre", "", "c4-c5", "empty-square: point c4 is empty"},
	{"liebre", "", "a3-a4",
	 "opponent-piece: the piece on a3 belongs to the hunters, and the turn to the hare"},
	{"liebre", "", "c3xc1", "occupied-target: point c1 is occupied"},
	{"liebre", "", "c3-c5", "out-of-reach: a step goes only to the next point"},
	{"liebre", "", "c3xc5",
	 "no-such-capture: no jump over hunters along the lines takes the hare that way to c5"},
	{"liebre", "W:W16-25:Bc3", "c2xc4", "hunter-jump: a hunter cannot jump"},
	{"liebre", "W:W16-25:Bc3", "c2-c4", "hunter-jump: a hunter cannot jump"},
	{"liebre", "W:W16-25:Bc3", "c2-b3", "no-line: there is no line between c2 and b3"},
	{"liebre\nchained-jumps no", "B:W16-25,b5,d5:Ba5", "a5xc5xe5",
	 "one-capture: the hare may jump only once a move"},
	{"liebre\nmust-jump yes", "B:W16-25,b5:Ba5", "a5-a4",
	 "must-capture: the hare must jump when it can"},
	{"liebre\nhunters-retreat no", "W:W16-25,c4:Ba5", "c4-c3",
	 "wrong-direction: a hunter may not step backwards"},
	{"liebre", "W:W17-25:Bc3", "b2-b3",
	 "game-over: the game is already over: a win for the hare (only nine hunters are left)"},
};

#define HERD                                                                                       \
	"family leap\nstart W:W:Ba1,e1:H20,0\nwhite-steps not-back\nblack-jumps once\n"            \
	"white-name the goats\nblack-name the tigers\nwhite-piece goat\nblack-piece tiger\n"
#define PLAIN "family leap\nstart W:Wa1,b1:Be5\nwhite-jumps chain\n"
#define PAIR "family leap\nstart W:Wa1,b1:Be5\n"

static const struct row leap_rows[] = {
	{HERD, "", "a1", "occupied-target: point a1 is occupied"},
	{HERD, "W:Wc3:Ba1:H19,0", "c3-c4",
	 "must-place: with 19 in hand, the goats must place one first"},
	{HERD, "W:Wc3:Ba1:H19,0", "a1-a2",
	 "opponent-piece: the piece on a1 belongs to the tigers, and the turn to the goats"},
	{HERD, "B:Wc3:B:H0,1", "a1-a2", "must-place: the tiger must be placed first"},
	{HERD, "W:Wc3:Ba1", "c4", "empty-hand: with no goat in hand, the goats must move"},
	{HERD, "W:Wc3:Bc4", "c3xc5", "hunter-jump: a goat cannot jump"},
	{HERD, "W:Wc3:Bc4", "c3-c2", "wrong-direction: a goat may not step backwards"},
	{HERD, "W:Wc3:Bc4", "c3-e3", "out-of-reach: a step goes only to the next point"},
	{HERD, "B:Wb1,d1:Ba1", "a1xc1xe1", "one-capture: the tiger may jump only once a move"},
	{HERD, "B:Wb1,d1:Ba1", "a1xe1", "one-capture: the tiger may jump only once a move"},
	{HERD, "B:Wc2:Bb1", "b1xd3", "no-line: there is no line between b1 and d3"},
	{HERD, "B:Wc2:Ba1,b1", "a1xc1", "no-such-capture: there is no goat on b1 to jump over"},
	{HERD, "B:Wb1:Ba1", "a1xd1",
	 "no-such-capture: no jump along the lines takes the tiger that way to d1"},
	{HERD "must-jump yes", "B:Wb1:Ba1,e5", "e5-e4",
	 "must-capture: the tigers must jump, as the tiger on a1 can"},
	{PLAIN, "W:Wa1:Bb1,e5", "a1xc1xe1",
	 "no-such-capture: there is no opposing piece on d1 to jump over"},
	{PLAIN, "W:Wa1:Bb1,e5", "a1xc1xa1",
	 "no-such-capture: there is no opposing piece on b1 to jump over"},
	{PLAIN, "", "c3", "not-a-move: a move needs a first and a last point"},
	{PAIR, "W:Wa1:Bb1", "a1xc1", "hunter-jump: a man cannot jump"},
	{PAIR "white-piece ox", "W:Wa1:Bb1", "a1xc1", "hunter-jump: an ox cannot jump"},
	{PAIR "white-piece a ewe", "W:Wa1:Bb1", "a1xc1", "hunter-jump: a ewe cannot jump"},
	{PAIR "black-piece fox", "B:Wb1:Ba1", "a1xc1", "hunter-jump: the fox cannot jump"},
	{PAIR "white-piece an heir\nwhite-jumps once", "W:Wa1:Bb1,d1", "a1xc1xe1",
	 "one-capture: the heir may jump only once a move"},
	{"liebre\nwhite-piece hound", "W:W16-25:Bc3", "c2xc4", "hunter-jump: a hound cannot jump"},
};

static const struct row vucuna_rows[] = {
	{"vucuna", "", "c3", "not-a-move: a move needs a first and a last square"},
	{"vucuna", "", "d4-e5", "empty-square: square d4 is empty"},
	{"vucuna", "", "c7-d6",
	 "opponent-piece: the piece on c7 belongs to Red, and the turn to Green"},
	{"vucuna", "", "b2-c3", "occupied-target: square c3 is occupied"},
	{"vucuna", "", "c3-c4", "out-of-reach: c3 and c4 are not on one diagonal"},
	{"vucuna", "", "c3-e5", "out-of-reach: a man on c3 reaches only the next square"},
	{"vucuna", "", "c3xe5", "no-such-capture: there is nothing to capture"},
	{"vucuna", "", "b2xd4", "path-blocked: the piece on c3 is in the way"},
	{"vucuna", "", "c3-d4-e5", "second-leg: a piece moves only once a turn"},
	{"vucuna", "B:Wa1:Be5", "e5-h8", "out-of-reach: a man on e5 reaches only two squares"},
	{"vucuna", "B:Wb2:Ba1", "a1xd4",
	 "out-of-reach: the piece must land right behind the one that it takes"},
	{"vucuna", "B:Wb2,d4:Ba1", "a1xe5", "one-capture: only one capture is allowed in a move"},
	{"vucuna", "B:Wb2,d4:Ba1", "a1xc3xe5",
	 "one-capture: only one capture is allowed in a move, and it ends the move"},
	{"vucuna", "B:Wa1:Bc2", "c2-d3",
	 "game-over: the game is already over: a draw (the sides stand on different colours)"},
	{"kings-vucuna", "", "e7-d6", "loose-crown: a loose crown cannot move"},
	{"kings-vucuna", "B:WCb4,i9:Bc3,Cd4", "c3xa5",
	 "loose-crown: the loose crown on b4 can be neither passed nor taken"},
	{"kings-vucuna", "B:WCb4,i9:Bc3,Cd4", "c3-b4",
	 "loose-crown: only a plain move by a man of its own colour may end on the loose crown on "
	 "b4"},
	{"buxuna", "", "b2-a3",
	 "rim: a man may not enter the rim, except at the opponent's corners"},
	{"buxuna", "B:Wd4:Bc3", "c3xe5", "path-blocked: the piece on d4 is in the way"},
	{"buxuna", "B:WKa3:BRc1", "c1xa3",
	 "ridden-leader: a ridden leader may not attack a leader"},
	{"buxuna", "B:Wh8:BKa9", "a9-c7-d8", "second-leg: a piece moves only once a turn"},
	{"buxuna-double", "B:Wd4:Bb8", "b8-a9-c7",
	 "second-leg: only a piece that begins the turn as a leader may move twice"},
	{"buxuna-double", "B:WKc7:BKa9", "a9xc7-d8",
	 "second-leg: an attack on a leader ends the move"},
	{"buxuna-double", "B:Wh8:BKa9", "a9-c7-d8-e7",
	 "second-leg: a leader moves at most twice a turn"},
	{"buxuna-double", "B:Wh8:BKa9", "a9-c7-c8",
	 "out-of-reach: c7 and c8 are not on one diagonal"},
};

static void check(const struct row *rows, size_t count)
{
	struct pdn_moves moves;
	int wrong = 0;

	for (const struct row *row = rows; row < rows + count; row++) {
		const struct pdn_variant variant = test_rules(row->variant);
		const struct pdn_position position = test_start(&variant, row->start);
		const struct pdn_path path = test_path(&variant, pdn_text_of(row->move));
		struct pdn_buffer actual = {0};
		struct pdn_buffer why = {0};
		const struct pdn_move_check check = {&variant, &position, &path, &why};

		variant.family->match(&variant, &position, &path, &moves);
		if (moves.count == 0)
			pdn_putf(&actual, "%s: ", pdn_code_name(pdn_explain(&check, &moves)));
		pdn_put_text(&actual, pdn_buffer_text(&why));
		pdn_buffer_free(&why);
		wrong += test_differs(row->move, &actual, row->reason);
	}
	assert_int_equal(wrong, 0);
}

static void draughts(void **state)
{
	(void)state;
	check(draughts_rows, PDN_COUNT(draughts_rows));
}

static void morris(void **state)
{
	(void)state;
	check(morris_rows, PDN_COUNT(morris_rows));
}

static void hunt(void **state)
{
	(void)state;
	check(hunt_rows, PDN_COUNT(hunt_rows));
}

static void leap(void **state)
{
	(void)state;
	check(leap_rows, PDN_COUNT(leap_rows));
}

static void vucuna(void **state)
{
	(void)state;
	check(vucuna_rows, PDN_COUNT(vucuna_rows));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(draughts), cmocka_unit_test(morris), cmocka_unit_test(hunt),
		cmocka_unit_test(leap),	    cmocka_unit_test(vucuna),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
