#include "api/array_reader.h"

#include "core/decimal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A board has at most 255 * 255 tiles, so no tile has this number. */
enum { NO_TILE = UINT16_MAX };
enum { MAX_LABEL_RANGE = 1 << 17 };

const taquin_error ARRAY_NO_MEMORY = {.code = TAQUIN_OUT_OF_MEMORY, .message = "out of memory"};

#define ITEM_AS(type, at) (*(type *)memcpy(&(type){0}, at, sizeof(type)))

/* A signed item is extended with its sign. */
static inline uint64_t item_at(const struct api_array *boards, const char *at) {
    switch (boards->item_bytes) {
    case 1: return boards->is_signed ? (uint64_t)ITEM_AS(int8_t, at) : ITEM_AS(uint8_t, at);
    case 2: return boards->is_signed ? (uint64_t)ITEM_AS(int16_t, at) : ITEM_AS(uint16_t, at);
    case 4: return boards->is_signed ? (uint64_t)ITEM_AS(int32_t, at) : ITEM_AS(uint32_t, at);
    default: return ITEM_AS(uint64_t, at);
    }
}

static inline uint64_t label_at(const struct api_array *boards, size_t index, size_t row,
                                size_t column) {
    const ptrdiff_t *strides = boards->strides;
    return item_at(boards, boards->data + (ptrdiff_t)index * strides[0] +
                               (ptrdiff_t)row * strides[1] + (ptrdiff_t)column * strides[2]);
}

static uint64_t label_of_cell(const struct api_array *boards, size_t index, size_t cell) {
    return label_at(boards, index, cell / boards->shape[2], cell % boards->shape[2]);
}

/* ---- Through the library's reader ------------------------------------------------------------ */

static taquin_puzzle *read_spelled(const struct array_reader *reader, size_t index,
                                   taquin_error *error) {
    const struct api_array *boards = &reader->boards;
    const char **cells = malloc(reader->cells * (sizeof *cells + DECIMAL_BYTES) + 1);
    if (!cells) {
        *error = ARRAY_NO_MEMORY;
        return NULL;
    }
    char *digits = (char *)(cells + reader->cells);
    for (size_t cell = 0; cell < reader->cells; cell++, digits += DECIMAL_BYTES) {
        uint64_t label = label_of_cell(boards, index, cell);
        bool fits_int64 = boards->is_signed || label <= INT64_MAX;
        if (!fits_int64) snprintf(digits, DECIMAL_BYTES, "%" PRIu64, label);
        cells[cell] = fits_int64 ? decimal_of((int64_t)label, digits) : digits;
    }
    taquin_spelling board = {
        .cells = cells, .cell_count = reader->cells, .row_cells = boards->shape[2]};
    taquin_puzzle *puzzle = taquin_puzzle_read(&board, &reader->options, error);
    free((void *)cells);
    return puzzle;
}

/* ---- Through the table ----------------------------------------------------------------------- */

/* Makes the table from the first board, if its labels lie close together. */
static bool make_table(struct array_reader *reader) {
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (size_t cell = 0; cell < reader->cells; cell++) {
        int64_t label = (int64_t)label_of_cell(&reader->boards, 0, cell);
        if (label < least) least = label;
        if (label > most) most = label;
    }
    reader->least = (uint64_t)least;
    if ((uint64_t)most - reader->least >= MAX_LABEL_RANGE) return false;
    reader->label_range = (uint64_t)most - reader->least + 1;
    uint16_t *table = reader->tiles_by_label = malloc(reader->label_range * sizeof *table);
    if (!table) return false;
    for (size_t place = 0; place < reader->label_range; place++) table[place] = NO_TILE;
    const uint16_t *tiles = taquin_puzzle_tiles(reader->first);
    for (size_t cell = 0; cell < reader->cells; cell++)
        table[label_of_cell(&reader->boards, 0, cell) - reader->least] = tiles[cell];
    return true;
}

/* Fills scratch->tiles. False unless the board holds each label of the first board once. */
static bool look_up_tiles(const struct array_reader *reader, size_t index,
                          struct array_scratch *scratch) {
    if (!reader->first) return false;
    if (!scratch->tiles) scratch->tiles = malloc(reader->cells * sizeof *scratch->tiles);
    if (!scratch->seen_in) scratch->seen_in = calloc(reader->cells, sizeof *scratch->seen_in);
    if (!scratch->tiles || !scratch->seen_in) return false;
    /* A copy, which the compiler knows that the stores below do not change. */
    const struct api_array boards = reader->boards;
    uint16_t *next = scratch->tiles;
    for (size_t row = 0; row < boards.shape[1]; row++)
        for (size_t column = 0; column < boards.shape[2]; column++) {
            uint64_t place = label_at(&boards, index, row, column) - reader->least;
            uint16_t tile = place < reader->label_range ? reader->tiles_by_label[place] : NO_TILE;
            if (tile == NO_TILE || scratch->seen_in[tile] == index + 1) return false;
            scratch->seen_in[tile] = index + 1;
            *next++ = tile;
        }
    return true;
}

/* ---- The reader ------------------------------------------------------------------------------ */

void array_reader_open(struct array_reader *reader, const struct api_array *boards,
                       const taquin_read_options *options) {
    *reader = (struct array_reader){
        .boards = *boards, .options = *options, .cells = boards->shape[1] * boards->shape[2]};
    taquin_error error;
    reader->first = boards->shape[0] > 1 ? read_spelled(reader, 0, &error) : NULL;
    /* Under an open goal, a label does not fix its tile. */
    if (reader->first && (taquin_puzzle_leaves_room(reader->first) || !make_table(reader))) {
        taquin_puzzle_free(reader->first);
        reader->first = NULL;
    }
}

bool array_reader_refuses_any(const struct array_reader *reader, const taquin_error *error) {
    uint16_t *labels = calloc(reader->cells, sizeof *labels);
    if (!labels) return false;
    for (size_t cell = 0; cell < reader->cells; cell++) labels[cell] = (uint16_t)cell;
    struct array_reader sound = *reader;
    sound.boards = (struct api_array){
        .data = (const char *)labels,
        .shape = {1, reader->boards.shape[1], reader->boards.shape[2]},
        .strides = {0, (ptrdiff_t)(reader->boards.shape[2] * sizeof *labels), sizeof *labels},
        .item_bytes = sizeof *labels};
    taquin_error other;
    taquin_puzzle *puzzle = read_spelled(&sound, 0, &other);
    bool is_alike = !puzzle && strcmp(other.message, error->message) == 0;
    taquin_puzzle_free(puzzle);
    free(labels);
    return is_alike;
}

void array_reader_close(struct array_reader *reader) {
    taquin_puzzle_free(reader->first);
    free(reader->tiles_by_label);
}

void array_scratch_free(struct array_scratch *scratch) {
    free(scratch->tiles);
    free(scratch->seen_in);
}

taquin_puzzle *array_reader_read(const struct array_reader *reader, size_t index,
                                 struct array_scratch *scratch, taquin_error *error) {
    if (!look_up_tiles(reader, index, scratch)) return read_spelled(reader, index, error);
    return taquin_puzzle_with_tiles(reader->first, scratch->tiles, error);
}

bool array_reader_check(const struct array_reader *reader, size_t index,
                        struct array_scratch *scratch, taquin_error *error) {
    if (look_up_tiles(reader, index, scratch)) return true;
    taquin_puzzle *puzzle = read_spelled(reader, index, error);
    bool is_read = puzzle != NULL;
    taquin_puzzle_free(puzzle);
    return is_read;
}
