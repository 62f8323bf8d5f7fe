/* Retrograde breadth-first search: a small pattern database with the blank, that counts every move.
 * Its distances are exact, so any step that lowers the entry is on a shortest way. */
#include "solvers/staged/placing.h"

#include <string.h>

enum { UNSEEN = UINT8_MAX };

/* An arrangement is a number whose lowest digit is the blank's cell, and the others the tiles'. */
struct encoding {
    int digit_bits, digits;
    int8_t neighbours[PLACING_MAX_CELLS][STEP_COUNT]; /* negative where the blank may not go */
};

static struct encoding encoding_of(const struct placing *placing) {
    struct board window = {.width = placing->width, .height = placing->height};
    struct encoding encoding = {.digit_bits = board_cells(&window) > 8 ? 4 : 3,
                                .digits = placing->tile_count + 1};
    for (int cell = 0; cell < board_cells(&window); cell++)
        for (int step = 0; step < STEP_COUNT; step++) {
            int next = board_neighbour(&window, cell, step);
            encoding.neighbours[cell][step] = (int8_t)(next < placing->finished_cells ? -1 : next);
        }
    return encoding;
}

static uint32_t arrangement_of(const struct encoding *encoding, int blank, const uint8_t *cells) {
    uint32_t arrangement = (uint32_t)blank;
    for (int digit = 1; digit < encoding->digits; digit++)
        arrangement |= (uint32_t)cells[digit - 1] << digit * encoding->digit_bits;
    return arrangement;
}

/* An illegal step changes nothing. A legal one exchanges two cells' numbers, so it xors blank ^
 * target into the blank's digit and into that of the tile on the target, if it is listed.
 * `exchanged` has a 1 in each such digit, and the product puts the xor there. */
static uint32_t after_step(const struct encoding *encoding, uint32_t arrangement, int step) {
    uint32_t mask = (1U << encoding->digit_bits) - 1;
    uint32_t blank = arrangement & mask;
    if (encoding->neighbours[blank][step] < 0) return arrangement;
    uint32_t target = (uint32_t)encoding->neighbours[blank][step];
    uint32_t exchanged = 1;
    for (int digit = 1; digit < encoding->digits; digit++) {
        int shift = digit * encoding->digit_bits;
        exchanged |= (uint32_t)((arrangement >> shift & mask) == target) << shift;
    }
    return arrangement ^ exchanged * (blank ^ target);
}

void placing_fill(const struct placing *placing, uint8_t *table, uint32_t *queue) {
    struct encoding encoding = encoding_of(placing);
    memset(table, UNSEEN, (size_t)1 << encoding.digit_bits * encoding.digits);
    size_t count = 0;
    for (int blank = placing->finished_cells; blank < placing->width * placing->height; blank++) {
        if (memchr(placing->homes, blank, (size_t)placing->tile_count)) continue;
        if (placing->blank_home != PLACING_ANYWHERE && blank != placing->blank_home) continue;
        queue[count] = arrangement_of(&encoding, blank, placing->homes);
        table[queue[count++]] = 0;
    }
    for (size_t head = 0; head < count; head++)
        for (int step = 0; step < STEP_COUNT; step++) {
            uint32_t next = after_step(&encoding, queue[head], step);
            if (table[next] != UNSEEN) continue;
            table[next] = table[queue[head]] + 1;
            queue[count++] = next;
        }
}

size_t placing_steps(const struct placing *placing, const uint8_t *table, int blank,
                     const uint8_t *cells, uint8_t steps[PLACING_MAX_STEPS]) {
    struct encoding encoding = encoding_of(placing);
    uint32_t arrangement = arrangement_of(&encoding, blank, cells);
    size_t count = 0;
    for (int step = 0; step < STEP_COUNT && table[arrangement] > 0; step++) {
        uint32_t next = after_step(&encoding, arrangement, step);
        if (table[next] >= table[arrangement]) continue;
        steps[count++] = (uint8_t)step;
        arrangement = next;
        step = -1; /* start again from north */
    }
    return count;
}
