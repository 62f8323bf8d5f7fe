/* What stands around and between the moves of an answer. docs/moves.md gives the grammar:
 *
 *     answer     = decoration* (claim | (move decoration*)*)
 *     decoration = separator | title | numbering | emphasis | wrapper | comment
 *
 * What a move is depends on the notation, and is left to the caller. */
#ifndef TAQUIN_TEXT_MOVES_ANSWER_H
#define TAQUIN_TEXT_MOVES_ANSWER_H

#include "text/characters.h"

struct answer_text {
    const char *at, *end;
    struct span text; /* its own copy, which a 0 follows */
    struct meter *meter;
    /* Whether a word, which has no spaces, is one or more moves. */
    bool (*is_moves)(const struct answer_text *answer, struct span word);
    const void *context;
    int64_t stated_length; /* such as "6 moves"; -1 if none has been passed */
    bool is_closed;        /* that came after the moves, so no more may follow */
    /* The rest is private. */
    bool has_single_quotes; /* they are a list's, and so are no primes */
    uint32_t numbered;      /* the last number of a numbering */
};

/* Copies a text into an answer that is zeroed but for `meter`, `is_moves` and `context`. Release it
 * whatever happens. */
bool answer_open(struct answer_text *answer, struct span text, taquin_error *error);
void answer_close(struct answer_text *answer);

/* Passes one decoration other than a title, and returns whether there was one. `is_first`: no move
 * has come yet. */
bool answer_pass_decoration(struct answer_text *answer, bool is_first);
/* Passes a title, such as "Answer:" or "The solution is", which must hold no moves. After the
 * first move, a title is only a word and a number, such as "Step 2:". */
bool answer_pass_title(struct answer_text *answer, bool is_first);
/* Passes a numbering, such as "2." or "2)", or a stated length, such as "6 moves". */
bool answer_pass_number(struct answer_text *answer, bool is_first);
/* Passes "unsolvable", "impossible" or "no solution". */
bool answer_pass_claim(struct answer_text *answer);
/* Narrows the answer to the inside of its only \boxed{} or <answer>, and starts again. False
 * without one. */
bool answer_narrow_to_box(struct answer_text *answer);

/* Passes a word of ASCII letters, in either case, unless a letter follows it. */
bool answer_pass_word(struct answer_text *answer, const char *word);

/* The direction of the arrow at `at`, as a step; or -1. *bytes receives its length. */
int arrow_at(const char *at, size_t *bytes);

/* Where `at` is, for a message: the count of characters up to it, from 1. */
size_t answer_place(const struct answer_text *answer, const char *at);

#endif
