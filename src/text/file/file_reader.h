/* What every stage shares while it finds the boards in one text. */
#ifndef TAQUIN_TEXT_FILE_FILE_READER_H
#define TAQUIN_TEXT_FILE_FILE_READER_H

#include "text/board/written_board.h"

/* What the caller says about a text. */
struct file_options {
    struct board_rules rules;
    bool has_goal; /* a name or a board */
    bool has_pairs;
    const char *column;              /* or NULL */
    const char *const *move_columns; /* as in taquin_read_options */
    struct meter *meter;
};

struct file_reader {
    struct file_options options;
    /* No board was found by the usual rules, so rows of words and very small boards count too. */
    bool is_lenient;
    struct tokens tokens;       /* of the text that was scanned last */
    struct written_board trial; /* the board that was tried last */
    taquin_error refusal;       /* of the whole text; its code is TAQUIN_OK while there is none */
};

/* Refuses the whole text for what stands on a line, unless it is refused already. Returns false. */
bool file_refuse(struct file_reader *file, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline bool file_is_refused(const struct file_reader *file) {
    return file->refusal.code != TAQUIN_OK;
}

/* Scans a text that starts on `line` into `tokens`. On a fault it refuses the whole text, and
 * returns false. */
bool file_scan(struct file_reader *file, struct span text, uint32_t line);

/* Reads a passage into `trial`, as a board for the caller's goal. */
enum board_outcome file_try(struct file_reader *file, const struct passage *passage,
                            struct stated_size size);

/* The width and the cells of every board, as far as the caller's options give them; else 0. */
size_t file_board_width(const struct file_reader *file);
size_t file_board_cells(const struct file_reader *file);

void file_reader_free(struct file_reader *file);

#endif
