/* Makes puzzles of the boards in an array. Each is read as the same numbers in a JSON list would
 * be.
 *
 * Nearly always, all boards hold the same labels. So only the first goes through the library's
 * reader, and a table then gives the tile of each label. A board that does not fit this table goes
 * through the reader too, which either accepts it or names its fault. */
#ifndef TAQUIN_API_ARRAY_READER_H
#define TAQUIN_API_ARRAY_READER_H

#include "api/array.h"

extern const taquin_error ARRAY_NO_MEMORY;

/* Threads may share it. */
struct array_reader {
    struct api_array boards;
    taquin_read_options options;
    size_t cells;
    /* These two are NULL if there is no table. */
    taquin_puzzle *first;
    uint16_t *tiles_by_label; /* from the label `least` on, with a mark for those that none has */
    uint64_t least, label_range;
};

/* One thread's room for a board. It starts zeroed. */
struct array_scratch {
    uint16_t *tiles;
    size_t *seen_in; /* for each tile: 1 + the index of the last board that held it */
};

/* What `options` points to must outlive the reader. */
void array_reader_open(struct array_reader *reader, const struct api_array *boards,
                       const taquin_read_options *options);
void array_reader_close(struct array_reader *reader);
void array_scratch_free(struct array_scratch *scratch);

/* NULL, with the error, if the board is refused. */
taquin_puzzle *array_reader_read(const struct array_reader *reader, size_t index,
                                 struct array_scratch *scratch, taquin_error *error);
/* Whether that would succeed. This is quicker. */
bool array_reader_check(const struct array_reader *reader, size_t index,
                        struct array_scratch *scratch, taquin_error *error);
/* Whether the board 0, 1, 2, ... gets this error too, so that the goal or the blank is at fault. */
bool array_reader_refuses_any(const struct array_reader *reader, const taquin_error *error);

#endif
