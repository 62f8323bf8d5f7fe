/* The move reader's service to the magic board. A sliding board's moves are in taquin.h. */
#ifndef TAQUIN_TEXT_MOVES_READ_H
#define TAQUIN_TEXT_MOVES_READ_H

#include "text/text.h"

/* Reads a sequence of `letters`, in either case, with the separators, lists and comments of other
 * moves. `operations` receives one letter for each, and is to be released whatever happens. */
bool moves_read_operations(struct path *operations, struct span raw, const char *letters,
                           struct meter *meter, taquin_error *error);

#endif
