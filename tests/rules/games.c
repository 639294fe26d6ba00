/* The rules of pdn-games(7), a sentence at a time, and the switches that change them. */
#include "rules/common.h"
#include "rules/explain.h"
#include "rules/fen.h"

/* The legal moves, or only those that are written with certain squares first. */
struct listing {
	const char *rule;
	const char *variant;
	const char *start;
	const char *first;
	const char *moves;
};

/* The position after some moves, as a FEN or as an outcome. */
struct sequel {
	const char *rule;
	const char *variant;
	const char *start;
	const char *moves;
	const char *expected;
};

static const struct listing morris_moves[] = {
	{"a man is placed on any free point", "chascona", "W:Wa1:Bg7:H8,8", "",
	 "d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 c5 d5 e5 b6 d6 f6 a7 d7"},
	{"no sliding while placing", "chascona", "W:Wa1:Bg7:H8,8", "a1", ""},
	{"a man slides to the next free point", "chascona", "W:Wa1,d2,e5:Bd1,g7,c4", "",
	 "a1-a4 d2-b2 d2-f2 d2-d3 e5-d5 e5-e4"},
	{"a placed mill must remove", "chascona", "W:Wa1,d1:Bb4,g7:H7,7", "g1", "g1xb4 g1xg7"},
	{"a mill by sliding must remove", "chascona", "W:Wa1,d1,g4:Bb4,g7,f4", "g4",
	 "g4-g1xb4 g4-g1xg7 g4-g1xf4"},
	{"a man does not count twice", "chascona", "W:Wa1,d1,e5:Bb4,g7,d2", "d1", "d1-g1"},
	{"two mills remove one man", "chascona", "W:Wa1,d1,g4,g7:Bb4,c5:H5,5", "g1", "g1xb4 g1xc5"},
	{"a mill protects", "chascona", "W:Wa1,d1:Bb2,b4,b6,g7:H5,5", "g1", "g1xg7"},
	{"all in mills: none is removed", "chascona", "W:Wa1,d1:Bb2,b4,b6:H5,5", "g1", "g1"},
	{"all in mills: any is removed", "nine-mens-morris", "W:Wa1,d1:Bb2,b4,b6:H5,5", "g1",
	 "g1xb2 g1xb4 g1xb6"},
	{"a mill still protects", "nine-mens-morris", "W:Wa1,d1:Bb2,b4,b6,g7:H5,5", "g1", "g1xg7"},
	{"three men fly", "nine-mens-morris", "W:Wa1,d2,e5:Bd1,g7,c4", "a1",
	 "a1-g1 a1-b2 a1-f2 a1-c3 a1-d3 a1-e3 a1-a4 a1-b4 a1-e4 a1-f4 a1-g4 a1-c5 a1-d5 a1-b6 "
	 "a1-d6 "
	 "a1-f6 a1-a7 a1-d7"},
	{"a flight closes a mill", "nine-mens-morris", "W:Wa1,d1,e5:Bd2,g7,c4", "e5-g1",
	 "e5-g1xd2 e5-g1xg7 e5-g1xc4"},
	{"four do not", "nine-mens-morris", "W:Wa1,d2,e5,f6:Bd1,g7,c4", "a1", "a1-a4"},
	{"nor with a man in hand", "lasker-morris", "W:Wa1,d2:Bd1,g7,c4:H1,0", "a1", "a1-a4"},
	{"a diagonal is a line", "twelve-mens-morris", "W:Wa1,d2,e5,f6:Bd1,g7,c4", "a1",
	 "a1-a4 a1-b2"},
	{"a diagonal is a mill", "twelve-mens-morris", "W:Wa1,b2:Bg7:H9,9", "c3", "c3xg7"},
	{"but not with nine men", "nine-mens-morris", "W:Wa1,b2:Bg7:H7,8", "c3", "c3"},
	{"Lasker slides early", "lasker-morris", "W:Wa1:Bg7:H9,9", "a1", "a1-a4 a1-d1"},
	{"or places", "lasker-morris", "W:Wa1:Bg7:H9,9", "d1", "d1"},
	{"a removal that is due", "nine-mens-morris", "W:Wa1,d1,g1:Bb4,g7:H6,7:R", "", "xb4 xg7"},
	{"a finished game has no moves", "chascona", "W:Wa1,d2,e5:Bd1,g7", "", ""},
	{"take-from-mill", "chascona\ntake-from-mill always", "W:Wa1,d1:Bb2,b4,b6,g7:H5,5", "g1",
	 "g1xb2 g1xb4 g1xb6 g1xg7"},
	{"fly-with", "nine-mens-morris\nfly-with none", "W:Wa1,d2,e5:Bd1,g7,c4", "a1", "a1-a4"},
};

static const struct listing hunt_moves[] = {
	{"the hare moves first", "liebre", "", "", "c3-b3 c3-d3 c3-b4 c3-c4 c3-d4"},
	{"only along lines", "liebre", "B:Wa1,b1,c1,d1,e1,a2,b2,c2,d2,e2:Bc4", "",
	 "c4-c5 c4-c3 c4-b4 c4-d4"},
	{"hunters step any way, and never jump", "liebre", "W:Wa1,b1,c1,d1,e1,a2,b2,d2,e2,c3:Bc4",
	 "c3", "c3-c2 c3-b3 c3-d3 c3-b4 c3-d4"},
	{"the hare may jump, stop or go on", "liebre", "B:Wa1,b1,c1,d1,e1,a2,d2,e2,b5,d5:Ba5", "",
	 "a5-a4 a5-b4 a5xc5 a5xe5"},
	{"its start is free, and equal runs are one", "liebre",
	 "B:Wa1,b1,c1,d1,e1,d2,e2,b5,b4,a4:Ba5", "", "a5xc5 a5xc3 a5xa3 a5xc5xa3 a5xa3xc5 a5xa5"},
	{"chained-jumps", "liebre\nchained-jumps no", "B:Wa1,b1,c1,d1,e1,a2,d2,e2,b5,d5:Ba5", "",
	 "a5-a4 a5-b4 a5xc5"},
	{"must-jump", "liebre\nmust-jump yes", "B:Wa1,b1,c1,d1,e1,a2,d2,e2,b5,d5:Ba5", "",
	 "a5xc5 a5xe5"},
	{"hunters-retreat", "liebre\nhunters-retreat no", "W:Wa1,b1,c1,d1,e1,a2,b2,d2,e2,c3:Bc4",
	 "c3", "c3-b3 c3-d3 c3-b4 c3-d4"},
};

/* On the usual board, where c3 and b2 have diagonals and c2 has none. */
#define LEAP "family leap\nstart W:Wa1:Be5\n"

/* A triangle with a point in the middle of each side, and a tail. */
#define TRIANGLE                                                                                   \
	"family leap\nwhite-jumps chain\nstart W:Wa1:Be1\n"                                        \
	"line a1 c1 e1\nline a1 b3 c5\nline e1 d3 c5\nline c5 c6\n"

/* A chain from a1 goes by e1 to c3, which is next to a1, and on to c1, which it first jumped. */
#define HOOK                                                                                       \
	"family leap\nwhite-jumps chain\nstart W:Wa1:Be1\n"                                        \
	"line a1 c1 e1\nline e1 d2 c3\nline a1 c3\nline c3 c2 c1\n"

static const struct listing leap_moves[] = {
	{"by default a man steps and does not jump", LEAP, "W:Wb2:Bc3", "",
	 "b2-a1 b2-b1 b2-c1 b2-a2 b2-c2 b2-a3 b2-b3"},
	{"White's back is down", LEAP "white-steps not-back", "W:Wb2:Be5", "",
	 "b2-a2 b2-c2 b2-a3 b2-b3 b2-c3"},
	{"Black's back is up", LEAP "black-steps not-back", "B:We5:Bb2", "",
	 "b2-a2 b2-c2 b2-a1 b2-b1 b2-c1"},
	{"a key binds only its side", LEAP "white-steps not-back\nwhite-jumps once", "B:Wa4:Ba5",
	 "", "a5-b5 a5-b4"},
	{"a jump may go back", LEAP "white-steps not-back\nwhite-jumps once", "W:Wa5:Ba4", "",
	 "a5-b5 a5xa3"},
	{"one jump ends the move", LEAP "white-jumps once", "W:Wa1:Bb1,d1", "",
	 "a1-a2 a1-b2 a1xc1"},
	{"a chain may stop", LEAP "white-jumps chain", "W:Wa1:Bb1,d1", "",
	 "a1-a2 a1-b2 a1xc1 a1xe1"},
	{"no jump over or onto a friend", LEAP "black-jumps chain", "B:Wb1:Ba1,c1,a2", "a1",
	 "a1-b2"},
	{"any piece may jump, and then must", LEAP "white-jumps once\nmust-jump yes",
	 "W:Wa1,e1,c5:Bb1,d1", "", "a1xc1 e1xc1"},
	{"with no jump a side steps", LEAP "white-jumps once\nmust-jump yes", "W:Wa1:Be5", "",
	 "a1-a2 a1-b1 a1-b2"},
	{"a side with men in hand only places", TRIANGLE, "W:Wa1:Bc1:H1,0", "", "e1 b3 d3 c5 c6"},
	{"the other side moves meanwhile", TRIANGLE, "B:Wa1:Bc1:H1,0", "", "c1-e1"},
	{"a chain comes home, by either route", TRIANGLE, "W:Wa1:Bc1,b3,d3", "",
	 "a1xe1 a1xe1xc5 a1xa1 a1xc5 a1xc5xe1"},
	{"a jump does not turn a corner", TRIANGLE, "W:Wb3:Bc5", "", "b3-a1"},
	{"a victim's point is free at once", HOOK, "W:Wa1:Bc1,d2,c2", "",
	 "a1-c3 a1xe1 a1xe1xc3 a1xc1"},
	{"a side with no move passes", LEAP "white-steps not-back\nwhite-no-move passes",
	 "W:Wa5:Bb5", "", "pass"},
	{"so does one with no piece", LEAP "no-move passes", "W:W:Bb5", "", "pass"},
	{"a won game has no move", LEAP "white-goal any a5", "B:Wa5:Be5", "", ""},
};

static const struct sequel leap_positions[] = {
	{"a man leaves Black's hand", LEAP, "B:Wa1:B:H0,2", "c3", "W:Wa1:Bc3:H0,1"},
	{"a capture leaves the hand alone", LEAP "black-jumps once", "B:Wb1:Ba1:H3,0", "a1xc1",
	 "W:W:Bc1:H3,0"},
	{"a dash means the step", HOOK, "W:Wa1:Bc1,d2", "a1-c3", "B:Wc3:Bc1,d2"},
	{"a cross means the chain", HOOK, "W:Wa1:Bc1,d2", "a1xc3", "B:Wc3:B"},
	{"a chain ends where it took", HOOK, "W:Wa1:Bc1,d2,c2", "a1xc1", "B:Wc1:B"},
	{"some landings are enough", LEAP "white-jumps chain", "W:Wa1:Bb1,d1,e2,a2,b3,d3",
	 "a1xc1xe3xc3", "B:Wc3:Ba2,b3"},
};

static const struct sequel leap_endings[] = {
	{"no number loses by default", LEAP, "B:W:Be5", "", "ongoing"},
	{"no piece, no move", LEAP, "W:W:Be5", "", "a win for Black (no piece left for White)"},
	{"0 is a number", LEAP "black-jumps once\nwhite-loses-with 0\nno-move passes", "B:Wb1:Ba1",
	 "a1xc1", "a win for Black (too few pieces left for White)"},
	{"the hand counts", LEAP "black-loses-with 2", "B:Wa1:Be5:H0,2", "", "ongoing"},
	{"so many lose", LEAP "black-loses-with 3", "B:Wa1:Be5:H0,2", "",
	 "a win for White (only three of Black's pieces are left)"},
	{"any point of a goal", LEAP "black-goal any a1 b1", "B:We5:Bb2", "b2-b1",
	 "a win for Black (the goal is reached)"},
	{"a goal is for one side", LEAP "black-goal any a1 b1", "W:Wb2:Be5", "b2-b1", "ongoing"},
	{"not all of a goal", LEAP "white-goal all a5 b5", "W:Wa4:Be1", "a4-a5", "ongoing"},
	{"all of a goal", LEAP "white-goal all a5 b5", "W:Wa4,b5,c1:Be1", "a4-a5",
	 "a win for White (the goal is reached)"},
	{"too few comes before the goal",
	 LEAP "white-jumps once\nwhite-goal any c1\nblack-loses-with 0", "W:Wa1:Bb1", "a1xc1",
	 "a win for White (too few pieces left for Black)"},
	{"the goal comes before no move", LEAP "white-goal any b2", "W:Wb1,a2,c3:Ba1", "c3-b2",
	 "a win for White (the goal is reached)"},
	{"hemmed in", LEAP, "W:Wb1,a2,c3:Ba1", "c3-b2", "a win for White (no move left for Black)"},
	{"a jump is a way out", LEAP "black-jumps once", "B:Wb1,a2,b2:Ba1", "", "ongoing"},
	{"no move may win", LEAP "no-move wins", "B:Wb1,a2,b2:Ba1", "",
	 "a win for Black (no move left for Black)"},
	{"a side's own rule comes first", LEAP "no-move wins\nblack-no-move loses",
	 "B:Wb1,a2,b2:Ba1", "", "a win for White (no move left for Black)"},
	{"a pass goes on", LEAP "black-no-move passes", "B:Wb1,a2,b2:Ba1", "", "ongoing"},
	{"neither can move", TRIANGLE "white-steps not-back\nblack-steps not-back\nno-move passes",
	 "W:Wc5:Ba1,c1,e1", "c5-c6", "a draw (neither side can move)"},
	{"nowhere to place", TRIANGLE, "W:Wa1,c1,e1:Bb3,d3,c5,c6:H1,0", "",
	 "a win for Black (no move left for White)"},
};

static const struct listing vucuna_moves[] = {
	{"a man steps in four directions", "vucuna", "B:Wi9:Bc3", "", "c3-b2 c3-d2 c3-b4 c3-d4"},
	{"it may jump either way, and need not", "vucuna", "B:Wb2,d4:Bc3", "",
	 "c3xa1 c3xe5 c3-d2 c3-b4"},
	{"only to a free square", "vucuna", "B:Wb2,c3:Ba1,i1", "a1", ""},
	{"one piece a move", "vucuna", "B:Wb2,d4:Ba1", "", "a1xc3"},
	{"the centre's double step", "vucuna", "B:Wa1:Be5", "",
	 "e5-d4 e5-c3 e5-f4 e5-g3 e5-d6 e5-c7 e5-f6 e5-g7"},
	{"the centre's long capture", "vucuna", "B:Wg7,d4,c7,b8:Be5,f4", "e5",
	 "e5-f6 e5xh8 e5xc3 e5-d6"},
	{"no long capture elsewhere", "vucuna", "B:Wc3:Ba1", "", "a1-b2"},
	{"a king slides, and lands anywhere behind", "corners-vucuna", "B:Wd4,Kh8:BKa1", "",
	 "a1-b2 a1-c3 a1xe5 a1xf6 a1xg7"},
	{"but not over two pieces", "corners-vucuna", "B:Wd4,Ke5:BKa1", "", "a1-b2 a1-c3"},
	{"nor past its own", "corners-vucuna", "B:WKe5:BKa1,c3", "a1", "a1-b2"},
	{"a man takes a king", "corners-vucuna", "B:WKb2:Ba1,Ki1", "a1", "a1xc3"},
	{"a loose crown stays", "kings-vucuna", "B:WKi9:Ba1,Cd4", "", "a1-b2"},
	{"a man steps on its own crown only", "kings-vucuna", "B:WCb4,i9:Bc3,Cd4", "",
	 "c3-d4 c3-b2 c3-d2"},
	{"the centre's double step is a plain move", "kings-vucuna", "B:Wi9,Cd4,Cf4:Be5,Cg7,Cd6",
	 "", "e5-f6 e5-g7 e5-d6"},
	{"no capture ends on a crown", "kings-vucuna", "B:Wb2,Ki9:Ba1,Cc3,i1", "a1", ""},
	{"a crown blocks its own king", "kings-vucuna", "B:WKi9:BKa1,Cc3", "", "a1-b2"},
	{"and a king's landing", "kings-vucuna", "B:Wb2,Ce5:BKa1", "", "a1xc3 a1xd4"},
	{"king-lands", "corners-vucuna\nking-lands directly-behind", "B:Wd4,Kh8:BKa1", "",
	 "a1-b2 a1-c3 a1xe5"},
	{"centre-double-step", "vucuna\ncentre-double-step no", "B:Wg7:Be5", "",
	 "e5-d4 e5-f4 e5-d6 e5-f6"},
};

static const struct listing buxuna_moves[] = {
	{"men keep off the rim, and their own corners", "buxuna", "B:Wh8:Bb2", "", "b2-c3"},
	{"capture is by displacement, and free", "buxuna", "B:Wd4,b2:Bc3", "",
	 "c3xd4 c3xb2 c3-b4 c3-d2"},
	{"the centre reaches two squares", "buxuna", "B:Wg7,d4,c3:Be5,f4", "e5",
	 "e5-f6 e5xg7 e5xd4 e5-d6 e5-c7"},
	{"Green's way out", "buxuna", "B:Wd4:Bb8,h8", "", "b8-a9 b8-c7 h8-i9 h8-g7"},
	{"Red's way out", "buxuna", "W:Wb2,h2:Bd6", "", "b2-a1 b2-c3 h2-i1 h2-g3"},
	{"an attack on the corner", "buxuna", "B:WKa9:Bb8", "", "b8xa9 b8-c7"},
	{"no attack elsewhere on the rim", "buxuna", "B:WKc9:Bb8", "", "b8-a9 b8-c7"},
	{"a leader slides on the rim too", "buxuna", "B:Wf4:BKc1", "",
	 "c1-b2 c1-a3 c1-d2 c1-e3 c1xf4"},
	{"a rider cannot move", "buxuna", "B:WRd4:Bh2", "", "h2-g3"},
	{"a ridden leader takes men only", "buxuna", "B:WKa3,e3:BRc1", "", "c1-b2 c1-d2 c1xe3"},
	{"and no ridden leader", "buxuna", "B:WRb2,d2:BRc1", "", "c1xd2"},
	{"a leader may move twice, and come back", "buxuna-double", "B:Wd4:BKa1,Kc1,Ka3,c3", "a1",
	 "a1-b2 a1-b2-a1"},
	{"each path is a move", "buxuna-double", "B:Wh8:BKa1,Kc1,Ka3,d2,b4,d4", "a1",
	 "a1-b2 a1-c3 a1-b2-a1 a1-b2-c3 a1-c3-b2 a1-c3-a1"},
	{"an attack on a leader ends the move", "buxuna-double", "B:WKb2:BKa1", "", "a1xb2"},
	{"so does stealing a leader", "buxuna-double", "B:WRb2,h8:BKa1", "", "a1xb2"},
	{"a man moves once, even when crowned", "buxuna-double", "B:Wd4:Bb8", "", "b8-a9 b8-c7"},
};

static const struct sequel starts[] = {
	{"nine men, White first", "chascona", "", "", "W:W:B:H9,9"},
	{"twelve men", "twelve-mens-morris", "", "", "W:W:B:H12,12"},
	{"ten men", "lasker-morris", "", "", "W:W:B:H10,10"},
	{"who begins", "chascona\nfirst black", "", "a1", "W:W:Ba1:H9,8"},
	{"twelve hunters", "liebre", "", "", "B:Wa1,b1,c1,d1,e1,a2,b2,c2,d2,e2,a3,e3:Bc3"},
	{"eleven", "liebre", "Eleven", "", "B:Wa1,b1,c1,d1,e1,a2,b2,c2,d2,e2,a3:Bc3"},
	{"ten", "liebre", "Ten", "", "B:Wa1,b1,c1,d1,e1,a2,b2,c2,d2,e2:Bc3"},
	{"Scattered is the default", "vucuna", "", "",
	 "B:Wa7,c7,e7,g7,i7,b8,d8,f8,h8,a9,c9,e9,g9,i9:Ba1,c1,e1,g1,i1,b2,d2,f2,h2,a3,c3,e3,g3,i3"},
	{"kings in the corners", "corners-vucuna", "", "",
	 "B:Wa7,i7,a8,b8,h8,i8,Ka9,b9,c9,g9,h9,Ki9:BKa1,b1,c1,g1,h1,Ki1,a2,b2,h2,i2,a3,i3"},
	{"seven men", "buxuna", "", "", "B:Wc7,e7,g7,b8,d8,f8,h8:Bb2,d2,f2,h2,c3,e3,g3"},
};

static const struct sequel positions[] = {
	{"PlayOK's numbers", "nine-mens-morris", "", "1 4 2 5 3x4", "B:Wa7,d7,g7:Bd6:H6,7"},
	{"empty hands are not written", "chascona", "B:Wa1,d2,e5:Bd1,g7:H0,1", "c4",
	 "W:Wa1,d2,e5:Bd1,c4,g7"},
	{"a mill is opened and closed again", "chascona", "W:Wa1,d1,g1:Bb4,c5,e5,a7",
	 "g1-g4 a7-d7 g4-g1xb4", "B:Wa1,d1,g1:Bc5,e5,d7"},
	{"a removal alone costs no man in hand", "chascona", "W:Wa1,d1,g1:Bb4,g7:H6,7:R", "xb4",
	 "B:Wa1,d1,g1:Bg7:H6,7"},
	{"a run of jumps", "liebre", "B:Wa1,b1,c1,d1,e1,d2,e2,b5,b4,a4:Ba5", "a5xa3xc5xa5",
	 "W:Wa1,b1,c1,d1,e1,d2,e2:Ba5"},
	{"no row crowns a man", "corners-vucuna", "B:WKa1:Bd8,Ki1", "d8-e9", "W:WKa1:BKi1,e9"},
	{"a loose crown makes a king", "kings-vucuna", "B:WCb4,i9:Bc3,Cd4", "c3-d4",
	 "W:WCb4,i9:BKd4"},
	{"a corner makes a leader", "buxuna", "B:Wb2:Bb8", "b8-a9 b2-a1", "B:WKa1:BKa9"},
	{"an attacker rides a leader", "buxuna", "B:WKd4:Bc3,h2", "c3xd4", "W:WRd4:Bh2"},
	{"a leader rides too", "buxuna", "B:WKd4:BKa1,h2", "a1xd4", "W:WRd4:Bh2"},
	{"and so does a man on the corner", "buxuna", "B:WKa9:Bb8,h2", "b8xa9", "W:WRa9:Bh2"},
	{"the rider is carried along", "buxuna", "W:WRd4:Bf6,h2", "d4xf6", "B:WRf6:Bh2"},
	{"a second attack steals the leader", "buxuna", "B:WRd4,h8:Bc3", "c3xd4", "W:Wh8:BKd4"},
	{"two legs", "buxuna-double", "B:Wd6,h8:BKa9", "a9-c7xd6", "W:Wh8:BKd6"},
	{"a ridden leader takes two men in one move", "buxuna-double", "B:Wc7,d8,h8:BRa9",
	 "a9xc7xd8", "W:Wh8:BRd8"},
	{"the second leg attacks a leader", "buxuna-double", "B:Wc7,Kd8:BKa9,b2", "a9xc7xd8",
	 "W:WRd8:Bb2"},
	{"back to the start", "buxuna-double", "B:Wh8:BKa9", "a9-c7-a9", "W:Wh8:BKa9"},
	{"on after the last piece", "buxuna-double", "B:Wc7:BKa9", "a9xc7-e9", "W:W:BKe9"},
};

static const struct sequel endings[] = {
	{"two men lose", "chascona", "W:Wa1,d1,g4:Bb4,g7,f4", "g4-g1xb4",
	 "a win for White (too few pieces left for Black)"},
	{"men in hand count", "chascona", "W:Wa1:Bg7:H2,2", "", "ongoing"},
	{"but two are two", "chascona", "W:Wa1:Bg7:H1,2", "",
	 "a win for Black (too few pieces left for White)"},
	{"blocked", "chascona", "W:Wa1,d1,g1:Ba4,d2,g4", "",
	 "a win for Black (no move left for White)"},
	{"who flies is not blocked", "nine-mens-morris", "W:Wa1,d1,g1:Ba4,d2,g4", "", "ongoing"},
	{"a full board", "twelve-mens-morris", "W:W1-12:B13-24", "",
	 "a win for Black (no move left for White)"},
	{"ten hunters play on", "liebre", "Ten", "", "ongoing"},
	{"nine have lost", "liebre", "B:Wa1,b1,c1,d1,e1,a2,d2,e2,b5,d5:Ba5", "a5xc5",
	 "a win for the hare (only nine hunters are left)"},
	{"the hare is cornered", "liebre", "B:Wa1,b1,c1,d1,a3,a4,b4,c3,b5,c5:Ba5", "",
	 "a win for the hunters (no move left for the hare)"},
	{"but not while it can jump", "liebre", "B:Wa1,b1,c1,d1,a3,a4,b4,d3,b5,c5:Ba5", "",
	 "ongoing"},
	{"the hunters are stuck", "liebre\nhare-wins-at none\nhunters-retreat no",
	 "W:Wa5,b5,c5,d5:Be5", "", "a win for the hare (no move left for the hunters)"},
	{"no pieces", "vucuna", "B:Wd4:Bc3", "c3xe5", "a win for Green (no piece left for Red)"},
	{"different colours", "vucuna", "B:Wa2,c2:Bc3", "",
	 "a win for Red (the sides stand on different colours)"},
	{"and equal numbers", "vucuna", "B:Wa1:Bc2", "",
	 "a draw (the sides stand on different colours)"},
	{"one shared colour is enough", "vucuna", "B:Wa2,a1:Bc3", "", "ongoing"},
	{"no move", "vucuna", "B:Wb2,c3:Ba1", "", "a win for Red (no move left for Green)"},
	{"colours come before no move", "kings-vucuna", "B:Wa8,Cb2:Ba1,Ce5", "",
	 "a draw (the sides stand on different colours)"},
	{"a loose crown is no piece", "kings-vucuna", "B:WKi9:BCd7", "",
	 "a win for Red (no piece left for Green)"},
	{"neither king nor crown", "kings-vucuna", "B:WKd4,i9:Bc3,Cd7", "c3xe5",
	 "a win for Green (no king left for Red)"},
	{"a crown keeps its side alive", "kings-vucuna", "B:WKd4,i9,Cd3:Bc3,Cd7", "c3xe5",
	 "ongoing"},
	{"kings come before colours", "corners-vucuna", "B:Wa2,c2,e2:BKc3", "",
	 "a win for Green (no king left for Red)"},
	{"the last leader is no loss", "buxuna", "B:WRd4,h8:Bc3", "c3xd4 h8-g7", "ongoing"},
	{"leaders on different colours", "buxuna", "B:WKa2:BKa1,c3", "",
	 "a win for Green (the sides stand on different colours)"},
	{"no-move", "vucuna\nno-move wins", "B:Wd4:Bc3", "c3xe5",
	 "a win for Red (no piece left for Red)"},
	{"a rider is not counted", "buxuna", "B:WKd4:Bc3", "c3xd4",
	 "a win for Red (no piece left for Green)"},
	{"no safe move", "buxuna", "B:Wd4:Bb2", "",
	 "a win for Red on claim (no safe move for Green)"},
	{"one safe move", "buxuna", "B:Wd4:Bb2,h2", "", "ongoing"},
	{"play may go on", "buxuna", "B:Wd4:Bb2", "b2-c3 d4-e5", "ongoing"},
	{"Vucuna has no such claim", "vucuna", "B:Wc3:Ba1", "", "ongoing"},
	{"draughts: no pieces", "international", "W:W28:B23", "28x19",
	 "a win for White (no piece left for Black)"},
	{"draughts: blocked", "international", "B:W41,47:B36", "",
	 "a win for White (no move left for Black)"},
	{"giveaway", "antidraughts", "W:W28:B23", "28x19",
	 "a win for Black (no piece left for Black)"},
	{"poddavki", "poddavki", "W:Wa1:Bb2,c3", "", "a win for White (no move left for White)"},
	{"the first king", "breakthrough", "W:W6:B45", "6-1", "a win for White (the first king)"},
	{"a barred king is no move", "frisian", "W:WK47,6:B1,35:+0+347", "",
	 "a win for Black (no move left for White)"},
};

static bool starts_with(const struct pdn_variant *variant, const struct pdn_path *path,
			const char *squares)
{
	const struct pdn_path first = test_path(variant, pdn_text_of(squares));

	return path->count >= first.count && memcmp(path->point, first.point, first.count) == 0;
}

static void check_listings(const struct listing *rows, size_t count)
{
	struct pdn_buffer actual = {0};
	struct pdn_moves moves;
	int wrong = 0;

	for (const struct listing *row = rows; row < rows + count; row++) {
		const struct pdn_variant variant = test_rules(row->variant);
		const struct pdn_position position = test_start(&variant, row->start);

		variant.family->moves(&variant, &position, &moves);
		for (size_t i = 0; i < moves.count; i++) {
			struct pdn_path path;

			pdn_path_standard(&variant, &position, &moves.move[i], &moves, &path);
			if (row->first[0] != '\0' && !starts_with(&variant, &path, row->first))
				continue;
			pdn_put_path(&actual, &variant, variant.notation, &path);
			pdn_put_char(&actual, ' ');
		}
		wrong += test_words_differ(row->rule, &actual, row->moves);
	}
	assert_int_equal(wrong, 0);
}

static void put_fen(struct pdn_buffer *out, const struct pdn_variant *variant,
		    const struct pdn_position *position)
{
	pdn_put_fen(out, variant, variant->notation, position);
}

static void put_outcome(struct pdn_buffer *out, const struct pdn_variant *variant,
			const struct pdn_position *position)
{
	struct pdn_moves moves;
	struct pdn_outcome outcome = variant->family->outcome(variant, position, &moves);

	if (outcome.state == PDN_GOING_ON && variant->family->claim != NULL)
		outcome = variant->family->claim(variant, position, &moves);
	if (outcome.state == PDN_GOING_ON)
		pdn_put_string(out, pdn_state_name(outcome));
	else
		pdn_put_outcome(out, variant, outcome);
}

static void check_sequels(const struct sequel *rows, size_t count,
			  void (*put)(struct pdn_buffer *, const struct pdn_variant *,
				      const struct pdn_position *))
{
	struct pdn_buffer actual = {0};
	int wrong = 0;

	for (const struct sequel *row = rows; row < rows + count; row++) {
		const struct pdn_variant variant = test_rules(row->variant);
		struct pdn_position position = test_start(&variant, row->start);

		test_play(&variant, &position, row->moves);
		put(&actual, &variant, &position);
		wrong += test_differs(row->rule, &actual, row->expected);
	}
	assert_int_equal(wrong, 0);
}

static void morris(void **state)
{
	(void)state;
	check_listings(morris_moves, PDN_COUNT(morris_moves));
}

static void hunt(void **state)
{
	(void)state;
	check_listings(hunt_moves, PDN_COUNT(hunt_moves));
}

static void leap(void **state)
{
	(void)state;
	check_listings(leap_moves, PDN_COUNT(leap_moves));
	check_sequels(leap_positions, PDN_COUNT(leap_positions), put_fen);
	check_sequels(leap_endings, PDN_COUNT(leap_endings), put_outcome);
}

static void vucuna(void **state)
{
	(void)state;
	check_listings(vucuna_moves, PDN_COUNT(vucuna_moves));
}

static void buxuna(void **state)
{
	(void)state;
	check_listings(buxuna_moves, PDN_COUNT(buxuna_moves));
}

static void starting_positions(void **state)
{
	(void)state;
	check_sequels(starts, PDN_COUNT(starts), put_fen);
}

static void effects_of_moves(void **state)
{
	(void)state;
	check_sequels(positions, PDN_COUNT(positions), put_fen);
}

static void ends_of_games(void **state)
{
	(void)state;
	check_sequels(endings, PDN_COUNT(endings), put_outcome);
}

static void red_is_green_turned_half_a_circle(void **state)
{
	static const char *const names[] = {"vucuna", "kings-vucuna", "corners-vucuna", "buxuna"};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(names); i++) {
		const struct pdn_variant *const variant = test_variant(names[i]);
		const struct pdn_board *const board = &variant->board;

		for (size_t j = 0; j < variant->start_count; j++) {
			const struct pdn_position *const start = &variant->start[j].position;
			struct pdn_position turned = {.turn = PDN_BLACK};

			for (struct pdn_bits rest = pdn_occupied(start); pdn_bits_any(rest);) {
				const unsigned at = pdn_bits_pop(&rest);

				pdn_position_put(&turned,
						 board->grid[8 - board->y[at]][8 - board->x[at]],
						 pdn_bits_has(start->side[PDN_WHITE], at),
						 pdn_piece_at(start, at));
			}
			assert_true(pdn_position_equal(start, &turned));
		}
	}
}

/* With the test above, this fixes both sides of every arrangement. */
static void arrangements(void **state)
{
	static const char *const rows[][3] = {
		{"vucuna", "Soldiers", "64-81"},
		{"vucuna", "Lines", "55-63,73-81"},
		{"vucuna", "Twenty Men", "64-81,a3,i3"},
		{"vucuna", "Corners", "a1,b1,c1,a2,b2,a3,i1,h1,g1,i2,h2,i3"},
		{"vucuna", "War", "55-81"},
		{"kings-vucuna", "Twenty Men", "64-81,a3,i3,Cd7,Ce7,Cf7"},
	};

	(void)state;
	for (size_t i = 0; i < PDN_COUNT(rows); i++) {
		const struct pdn_variant *const variant = test_variant(rows[i][0]);
		struct pdn_position start = test_start(variant, rows[i][1]);
		struct pdn_buffer fen = {0};

		pdn_putf(&fen, "B:W:B%s", rows[i][2]);

		const struct pdn_position green = test_position(variant, pdn_buffer_string(&fen));

		pdn_buffer_free(&fen);
		pdn_position_clear(&start, start.side[PDN_WHITE]);
		assert_true(pdn_position_equal(&start, &green));
	}
}

/* The counts, 2835 and 5512, are those of a search that follows every route by itself. */
static void thousands_of_chains_are_each_listed_once(void **state)
{
	static struct pdn_moves moves;
	const struct pdn_variant *const variant = test_variant("liebre");
	const struct pdn_position many =
		test_position(variant, "B:Wb1,d1,a2,b2,c2,d2,e2,b3,d3,a4,b4,c4,d4,e4:Bc3");
	const struct pdn_position too_many =
		test_position(variant, "B:Wb1,d1,a2,b2,c2,d2,e2,b3,d3,a4,b4,c4,d4,e4,b5:Bc3");

	(void)state;
	pdn_legal_moves(variant, &many, &moves);
	assert_false(moves.overflow);
	assert_int_equal(moves.count, 2835);
	pdn_legal_moves(variant, &too_many, &moves);
	assert_true(moves.overflow);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(morris),
		cmocka_unit_test(hunt),
		cmocka_unit_test(leap),
		cmocka_unit_test(thousands_of_chains_are_each_listed_once),
		cmocka_unit_test(vucuna),
		cmocka_unit_test(buxuna),
		cmocka_unit_test(starting_positions),
		cmocka_unit_test(effects_of_moves),
		cmocka_unit_test(ends_of_games),
		cmocka_unit_test(red_is_green_turned_half_a_circle),
		cmocka_unit_test(arrangements),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
