/* The spellings in which the lexer's rows and cells are not yet the board's. Each function is one
 * rule. It rewrites the tokens if the rule applies, and may set their fault. */
#ifndef TAQUIN_TEXT_BOARD_ROWS_H
#define TAQUIN_TEXT_BOARD_ROWS_H

#include "text/board/lexer.h"
#include "text/board/passage.h"

/* In a text of one row, ";" or "|" ends a row, unless it is the only separator. */
void rows_split_one_line(struct tokens *tokens);
/* In ["413", "025", "786"] and "413 025 786", each cell is a row. */
void rows_open_strings(struct tokens *tokens, const struct board_rules *rules);
/* A dash between all cells, as in "2-4-3" or "2 - 4 - 3", is a separator. */
void rows_split_at_dashes(struct tokens *tokens);

/* Whether the rows have no separators, so that each character is a cell. */
bool rows_are_packed(const struct tokens *tokens, const struct board_rules *rules);
/* Makes a cell of each character. */
void rows_unpack(struct tokens *tokens);

/* Drops the empty cells that are margins, and not the blank. */
void rows_trim_margins(struct tokens *tokens, const struct board_rules *rules);

/* The column in which a row that is one cell shorter than `model` has a gap for the blank; or
 * SIZE_MAX if the rows do not line up. */
size_t rows_find_gap(const struct tokens *tokens, const struct row *row, const struct row *model,
                     const struct board_rules *rules);

#endif
