/* What a caption, a title or a column's name says about the board beside it. */
#ifndef TAQUIN_TEXT_KEYS_H
#define TAQUIN_TEXT_KEYS_H

#include "core/goals.h"
#include "text/characters.h"

enum key {
    NO_KEY,
    KEY_START,
    KEY_GOAL,
    KEY_END, /* such as "end" or "to": a goal only below a start */
    KEY_BOARD,
    KEY_BLANK,
    KEY_WIDTH,
    KEY_HEIGHT,
    KEY_SIZE
};

/* The key that a whole caption is. Case, spaces, punctuation and a size in it do not matter, so
 * "Goal state", "GOAL_STATE" and "**Goal (3x3)**" are one key. */
enum key key_of(struct span caption);

/* Whether a title holds a word that names a start or a goal, whether or not it is a key. */
bool title_mentions_goal(struct span title);

/* Whether two titles differ only in their numbers, as "Level 1" and "Level 12" do. */
bool titles_are_alike(struct span first, struct span second);

/* The goal that a text names, as "blank-last" or "Blank last" do; or GOAL_COUNT. */
enum named_goal goal_named(struct span text);

/* The last word or two of a title, if they name a goal; else a span whose `start` is NULL. */
struct span goal_name_at_end(struct span title);

/* A size that a text states. Each number is 0 when it is not stated. */
struct stated_size {
    uint16_t width, height;
    uint32_t number; /* alone, as in "size: 4": the board's rows, cells or tiles */
    uint32_t line;
    bool may_turn;     /* the text does not say which side is which, so rows may show otherwise */
    bool is_inherited; /* it was stated for an earlier board, and holds only if it fits */
};

static inline bool size_is_stated(struct stated_size size) {
    return size.width || size.height || size.number;
}

/* The size in a title: one "8x2" anywhere in it, or else a whole title such as "8-puzzle",
 * "width: 8" or "2 rows, 8 columns". Its `line` is 0. */
struct stated_size title_size(struct span title);

#endif
