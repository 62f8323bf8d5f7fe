/* Labels are strings at the end of the puzzle's block, numbers in their plain decimal form. */
#include "text/board/puzzle_labels.h"

#include "core/decimal.h"
#include "core/error.h"

#include <stdlib.h>

static uint32_t add_string(taquin_puzzle *puzzle, struct span text) {
    uint32_t offset = (uint32_t)puzzle->bytes;
    *(char *)mempcpy((char *)puzzle + offset, text.start, text.bytes) = '\0';
    puzzle->bytes += text.bytes + 1;
    return offset;
}

static uint32_t add_number(taquin_puzzle *puzzle, int64_t value) {
    char digits[DECIMAL_BYTES];
    if (value < 0 || value > 99) return add_string(puzzle, span_of(decimal_of(value, digits)));
    /* Two digits are written; a leading 0 is then passed over. */
    char *at = (char *)puzzle + puzzle->bytes;
    memcpy(at, (char[]){(char)('0' + value / 10), (char)('0' + value % 10), '\0'}, 3);
    puzzle->bytes += 3;
    return (uint32_t)puzzle->bytes - (value < 10 ? 2 : 3);
}

taquin_puzzle *puzzle_new(const struct puzzle_parts *parts, taquin_error *error) {
    const struct labels *labels = parts->labels;
    bool are_numbers = labels->kind == LABELS_NUMBERS;
    size_t cells = labels->tile_count + 1;
    size_t fixed = puzzle_fixed_bytes(cells, parts->open);
    size_t bytes = fixed + sizeof "0";
    for (size_t i = 0; i < labels->tile_count; i++) {
        bool is_short = labels->tiles[i].value >= 0 && labels->tiles[i].value <= 99999;
        bytes += are_numbers ? (is_short ? sizeof "99999" : DECIMAL_BYTES)
                             : labels->tiles[i].text.bytes + 1;
    }
    for (size_t i = 0; i < parts->ignored_count; i++) bytes += parts->ignored[i].bytes + 1;
    taquin_puzzle *puzzle = malloc(bytes);
    if (!puzzle) {
        error_no_memory(error);
        return NULL;
    }
    int goal_blank = parts->goal_cells[labels->tile_count];
    *puzzle = (taquin_puzzle){.bytes = fixed,
                              .board = {.width = parts->width,
                                        .height = parts->height,
                                        .blank = (int)labels->blank_cell,
                                        .goal_blank = goal_blank,
                                        .open = parts->open},
                              .kind = labels->kind,
                              .is_numeric = are_numbers,
                              .has_order = labels->has_order,
                              .has_twins = labels->has_repeats};
    puzzle_point_into_block(puzzle);
    memcpy(puzzle->sorted, parts->goal_cells, cells * sizeof(uint16_t));
    if (parts->open) {
        memcpy((uint16_t *)puzzle->open.kinds, parts->open->kinds, cells * sizeof(uint16_t));
        memcpy((uint16_t *)puzzle->open.wants, parts->open->wants, cells * sizeof(uint16_t));
    }
    puzzle->board.tiles[labels->blank_cell] = (uint16_t)goal_blank;
    for (size_t i = 0; i < labels->tile_count; i++) {
        const struct label *tile = &labels->tiles[i];
        puzzle->board.tiles[tile->cell] = parts->goal_cells[i];
        puzzle->labels[parts->goal_cells[i]] =
            are_numbers ? add_number(puzzle, tile->value) : add_string(puzzle, tile->text);
        puzzle->is_numeric &= tile->value != 0;
    }
    /* The blank is "0" among numbers, and else "". */
    puzzle->labels[goal_blank] = add_string(puzzle, (struct span){"0", puzzle->is_numeric});
    for (size_t i = 0; i < parts->ignored_count; i++)
        puzzle->ignored[puzzle->ignored_count++] = add_string(puzzle, parts->ignored[i]);
    return puzzle;
}

bool puzzle_check_notation(const taquin_puzzle *puzzle, taquin_notation notation,
                           taquin_error *error) {
    bool uses_labels = notation == TAQUIN_TILES || notation == TAQUIN_TAPS;
    return !uses_labels || !puzzle->has_twins ||
           error_set(
               error, TAQUIN_INVALID_ARGUMENT, "notation",
               "labels repeat on this board, so they cannot name moves; use nesw, udlr or cells");
}

int puzzle_find_tile(const taquin_puzzle *puzzle, struct span label) {
    struct label wanted;
    struct cell cell = cell_of(label);
    if (!label_of(puzzle->kind, &cell, &wanted)) return -1;
    int high = board_cells(&puzzle->board) - 1;
    /* A binary search. Tiles are nearly always 1 to N-1, so it first tries the value as the rank.
     */
    int middle = wanted.value > 0 && wanted.value <= high ? (int)wanted.value - 1 : high / 2;
    for (int low = 0; low < high; middle = (low + high) / 2) {
        const char *text = taquin_puzzle_label(puzzle, puzzle->sorted[middle]);
        /* One byte more than the wanted word settles the order, however long the other is. */
        size_t most = puzzle->kind == LABELS_WORDS ? label.bytes + 1 : DECIMAL_BYTES;
        struct label found;
        cell.text = (struct span){text, strnlen(text, most)};
        if (puzzle->kind != LABELS_WORDS) cell_classify(&cell);
        label_of(puzzle->kind, &cell, &found);
        int order = label_compare(puzzle->kind, &wanted, &found);
        if (order == 0) return puzzle->sorted[middle];
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}
