/* A start and its goal, each a grid below its title, whose labels are words. Line by line, such a
 * row looks like a sentence; that the two grids make a puzzle together shows that it is none. */
#ifndef TAQUIN_TEXT_TITLED_PAIRS_H
#define TAQUIN_TEXT_TITLED_PAIRS_H

#include "text/lines.h"

/* Marks the rows of every such pair as two boards, and leaves the use of all other lines alone.
 * Where the words could still be a remark, it sets `needs_size` on the start. */
void lines_mark_titled_pairs(struct lines *lines, const struct judge *judge);

#endif
