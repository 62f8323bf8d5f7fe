/* What finding the boards in a text needs to know of the puzzle: sliding, or the magic board. */
#ifndef TAQUIN_TEXT_JUDGE_H
#define TAQUIN_TEXT_JUDGE_H

#include "text/record.h"
#include "text/text.h"

/* In rising order. */
enum verdict {
    VERDICT_BAD,
    VERDICT_UNMATCHED, /* rows of labels with a blank or a wildcard, which need another goal or size
                        */
    VERDICT_UNSHAPED,  /* it lacks only its width, or as a magic board a start of its labels */
    VERDICT_GOOD
};

/* Of a board that is not bad. */
struct shape {
    size_t cells;
    size_t height; /* 0 when unshaped */
    bool is_packed, repeats_words;
    bool has_no_blank_mark; /* its highest number is the blank */
};

struct judge {
    /* Tries a decoded text as one board with nothing around it. */
    enum verdict (*weigh)(const struct judge *judge, struct span text, struct shape *shape);
    /* The height of the puzzle that two such texts make under a stated size, or 0 if they make
     * none. NULL where a text's own goal says nothing of its board's labels. */
    size_t (*rows_of_pair)(const struct judge *judge, struct span start, struct span goal,
                           struct stated_size size);
    const void *context;
    struct meter *meter;
    const char *field;    /* named in errors */
    struct span blank;    /* as the caller gave it, or empty */
    size_t width, height; /* the same, or 0 */
    const char *column;   /* as in taquin_read_options */
    bool pairs;
    bool is_magic;
    bool may_repeat;      /* the caller's goal leaves room, so one board may repeat a label */
    bool has_word_labels; /* the caller's goal is a board of words */
};

/* Whether a text is a board, given its width. `shape` may be NULL. */
static inline bool judge_reads(const struct judge *judge, struct span text, struct shape *shape) {
    struct shape unused;
    return judge->weigh(judge, text, shape ? shape : &unused) >= VERDICT_UNSHAPED;
}

#endif
