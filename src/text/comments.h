/* Deciding which '#' and "//" start comments. */
#ifndef TAQUIN_TEXT_COMMENTS_H
#define TAQUIN_TEXT_COMMENTS_H

#include "text/record.h"

/* Overwrites the first byte of each comment in a decoded text with COMMENT_MARK, so that no later
 * stage has to decide again. A comment line that titles a goal is made an ordinary line instead.
 * `blank` is the blank's label, or empty. Returns the first "//" comment, without its slashes;
 * `start` is NULL if there is none. */
struct passage comments_mark(struct path *text, struct span blank, struct meter *meter);

#endif
