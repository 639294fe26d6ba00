/* The limits on one game that pdn(5) states. */
#ifndef PDN_BASE_BOUNDS_H
#define PDN_BASE_BOUNDS_H

enum {
	PDN_GAME_BYTES_MAX = 16 << 20,
	PDN_DEPTH_MAX = 200,
	PDN_READINGS_MAX = 1024,
	/* Items of variations that are played again, under one reading after another. */
	PDN_RETRIED_NODES_MAX = 4000000,
	PDN_MOVE_NUMBER_MAX = 99999999,
	PDN_TAG_NAME_MAX = 255,
	/* Errors, and separately warnings, that are kept for one game. */
	PDN_DIAGNOSTICS_MAX = 100,
};

#endif
