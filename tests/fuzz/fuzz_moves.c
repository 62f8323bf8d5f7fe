/* Whatever is read as directions must be read the same once it is written again. */
#include "fuzz/fuzz.h"
#include "taquin.h"

#include <string.h>

enum { MAX_MOVES = 10000 };

static void read_text(const uint8_t *data, size_t size) {
    taquin_puzzle *puzzle = size % 2 ? taquin_puzzle_parse("1 2 3/4 0 5/6 7 8", NULL, NULL)
                                     : taquin_puzzle_parse("'a b' c/_ é", "_ c/é 'a b'", NULL);
    for (int notation = TAQUIN_NESW; notation <= TAQUIN_CELLS; notation++) {
        taquin_style style = {sizeof style, notation, size / 2 % 2, size / 4 % 2};
        taquin_moves *moves =
            taquin_moves_read(puzzle, (const char *)data, size, &style, MAX_MOVES, NULL);
        if (moves) taquin_verdict_free(taquin_verify(NULL, puzzle, moves, NULL, NULL));
        if (moves && moves->steps && (notation < TAQUIN_TILES || !moves->illegal_move)) {
            char *text = taquin_moves_write(puzzle, moves->steps, 0, moves->count, &style, NULL);
            taquin_moves *again =
                taquin_moves_read(puzzle, text, strlen(text), &style, MAX_MOVES, NULL);
            REQUIRE(again && again->count == moves->count &&
                    memcmp(again->steps, moves->steps, moves->count) == 0);
            taquin_moves_free(again);
            free(text);
        }
        taquin_moves_free(moves);
        taquin_puzzle_free(taquin_puzzle_of_moves((const char *)data, size, &style, size / 8 % 2,
                                                  MAX_MOVES, NULL, NULL));
    }
    taquin_puzzle_free(puzzle);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* A count, as in "N999", makes many moves of a few bytes. */
    struct fuzz_caps caps = {.fixed_ms = 50,
                             .ns_per_byte = 20000,
                             .fixed_bytes = (64 << 10) + 8 * MAX_MOVES,
                             .bytes_per_byte = 8};
    return fuzz_within_caps(read_text, data, size, caps);
}
