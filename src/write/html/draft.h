/*
 * A draft is a game's Event, its board and its article, each after a mark, and with marks for the
 * numbers that only the page knows. The marks are controls, which no text in a draft can hold.
 */
#ifndef PDN_WRITE_HTML_DRAFT_H
#define PDN_WRITE_HTML_DRAFT_H

#define PDN_DRAFT_EVENT "\001"
#define PDN_DRAFT_BOARD "\002"
#define PDN_DRAFT_ARTICLE "\003"
#define PDN_DRAFT_BOARD_NUMBER "\004"
#define PDN_DRAFT_GAME_NUMBER "\005"

#endif
