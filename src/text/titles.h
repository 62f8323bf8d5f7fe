/* What a title, a caption or a column's name says about the board beside it. */
#ifndef TAQUIN_TEXT_TITLES_H
#define TAQUIN_TEXT_TITLES_H

#include "text/text.h"

/* A longer line says nothing. */
enum { MAX_TITLE_BYTES = 120 };

/* The last two name both, in that order. */
enum title_role { TITLE_OTHER, TITLE_START, TITLE_GOAL, TITLE_START_GOAL, TITLE_GOAL_START };

/* Either side may be 0, for not stated. */
struct stated_size {
    uint16_t width, height;
    bool may_turn; /* the text does not say which side is which, so rows may show otherwise */
};

/* `is_label` says that the text is known to name what follows: it ends with a colon, stands right
 * above a board or heads a column. Otherwise only a title of up to three words has a role. */
enum title_role title_role(struct span title, bool is_label);

/* Whether a title names a goal, given that the board before it is titled as a start. That takes
 * less: "End", "To" or a whole sentence. */
bool title_answers_start(struct span title);

/* Whether a title's last word is among these, which are listed as for word_is_among. */
bool title_ends_with(struct span title, const char *last_words);

/* The name of a goal among a title's words, as in "goal snail"; or an empty span. */
struct span title_goal_name(struct span title);

/* The one size that a title states: "8x2", "Pack 1 (8 x 2)", "width: 8", "2 rows, 8 columns". */
struct stated_size title_size(struct span title);

/* Whether a word is one of the `words`, which single spaces separate, in either case. */
bool word_is_among(struct span word, const char *words);

#define BOARD_WORDS "state board position configuration"
#define WIDTH_WORDS "width columns cols"
#define HEIGHT_WORDS "height rows"

#endif
