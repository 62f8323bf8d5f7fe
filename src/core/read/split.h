/* The splitter's service to the readers of one board. */
#ifndef TAQUIN_CORE_READ_SPLIT_H
#define TAQUIN_CORE_READ_SPLIT_H

#include "taquin.h"

/* If a text that could not be read is several boards, makes the error say so instead. */
void split_blame_several(const taquin_spelling *text, const taquin_read_options *options,
                         taquin_error *error);
/* The same for the magic board. */
void split_blame_several_magic(const taquin_spelling *text, taquin_error *error);

#endif
