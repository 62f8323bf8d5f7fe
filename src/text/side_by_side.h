/* A start and a goal drawn next to each other, under one title that names both. */
#ifndef TAQUIN_TEXT_SIDE_BY_SIDE_H
#define TAQUIN_TEXT_SIDE_BY_SIDE_H

#include "text/lines.h"

/* Makes two boards, each with its role, of every such grid in lines that have been cut. It rewrites
 * those parts of the text. False when out of memory. */
bool lines_part_side_by_side(struct lines *lines, struct path *text, const struct judge *judge);

#endif
