/* Labels are strings at the end of the puzzle's block, numbers in their plain decimal form. */
#include "text/puzzle_labels.h"

#include "core/error.h"

#include <stdlib.h>

enum { NUMBER_BYTES = 21 };

static struct span decimal(int64_t value, char digits[NUMBER_BYTES]) {
    char *at = digits + NUMBER_BYTES;
    int64_t rest = llabs(value);
    do {
        *--at = (char)('0' + rest % 10);
    } while (rest /= 10);
    if (value < 0) *--at = '-';
    return (struct span){at, (size_t)(digits + NUMBER_BYTES - at)};
}

static uint32_t add_string(taquin_puzzle *puzzle, struct span text) {
    uint32_t offset = (uint32_t)puzzle->bytes;
    *(char *)mempcpy((char *)puzzle + offset, text.start, text.bytes) = '\0';
    puzzle->bytes += text.bytes + 1;
    return offset;
}

taquin_puzzle *puzzle_new(const struct puzzle_parts *parts, struct meter *meter,
                          taquin_error *error) {
    const struct labels *labels = parts->labels;
    bool are_numbers = labels->kind == LABELS_NUMBERS;
    size_t cells = labels->tile_count + 1;
    size_t fixed = puzzle_fixed_bytes(cells, parts->open);
    size_t bytes = fixed + sizeof "0";
    /* A number's spelling says little of its decimal form's length: "1E+17" has 18 digits. */
    for (size_t i = 0; i < labels->tile_count; i++)
        bytes += are_numbers ? NUMBER_BYTES : labels->tiles[i].text.bytes + 1;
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
        meter_spend(meter, 2 * WORK_CELL + tile->text.bytes / 4);
        char digits[NUMBER_BYTES];
        puzzle->board.tiles[tile->cell] = parts->goal_cells[i];
        puzzle->labels[parts->goal_cells[i]] =
            add_string(puzzle, are_numbers ? decimal(tile->value, digits) : tile->text);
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
    return notation != TAQUIN_TILES || !puzzle->has_twins ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, "notation",
                     "labels repeat on this board, so they cannot name moves; use nesw or udlr");
}

int puzzle_find_tile(const taquin_puzzle *puzzle, struct span label) {
    struct label wanted;
    if (!label_of(puzzle->kind, label, &wanted)) return -1;
    int high = board_cells(&puzzle->board) - 1;
    /* A binary search. Tiles are nearly always 1 to N-1, so it first tries the value as the rank.
     */
    int middle = wanted.value > 0 && wanted.value <= high ? (int)wanted.value - 1 : high / 2;
    for (int low = 0; low < high; middle = (low + high) / 2) {
        const char *text = taquin_puzzle_label(puzzle, puzzle->sorted[middle]);
        /* One byte more than the wanted word settles the order, however long the other is. */
        size_t most = puzzle->kind == LABELS_WORDS ? label.bytes + 1 : NUMBER_BYTES;
        struct label found;
        label_of(puzzle->kind, (struct span){text, strnlen(text, most)}, &found);
        int order = label_compare(puzzle->kind, &wanted, &found);
        if (order == 0) return puzzle->sorted[middle];
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}
