/* The move reader's services to the other readers. Its public functions are in taquin.h. */
#ifndef TAQUIN_TEXT_MOVES_MOVES_READ_H
#define TAQUIN_TEXT_MOVES_MOVES_READ_H

#include "text/characters.h"
#include "text/moves/move_list.h"

/* Reads moves into a list that has its settings, whose `error` is not NULL. Release the list
 * whatever happens. */
bool moves_read(struct move_list *list, struct span text, bool *claims_unsolvable);

/* Applies operations, written by their letters in either case, to `magic->reached`, and counts them
 * in `magic->move_count`. */
bool moves_apply_operations(taquin_magic *magic, struct span text, struct meter *meter,
                            taquin_error *error);

#endif
