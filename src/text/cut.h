/* Cutting lines into boards, titles and numbers. */
#ifndef TAQUIN_TEXT_CUT_H
#define TAQUIN_TEXT_CUT_H

#include "text/lines.h"

/* Sets the use of every line; goals are still LINE_BOARD. What may be a mistyped board, or a
 * mistyped row of one, is made a board, so that it is refused rather than dropped. */
void lines_cut(struct lines *lines, const struct judge *judge);

#endif
