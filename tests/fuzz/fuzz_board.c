/* The input is a board, perhaps with a goal after a '@'. It is also split as a file of many. */
#include "fuzz/fuzz.h"
#include "taquin.h"

#include <string.h>

static void read_one(const taquin_spelling *board, const taquin_read_options *options) {
    taquin_error error = {0};
    taquin_puzzle *puzzle = taquin_puzzle_read(board, options, &error);
    REQUIRE(puzzle || (error.code != TAQUIN_OK && error.message[0]));
    /* Only a permutation is copied. */
    taquin_puzzle *copy =
        puzzle ? taquin_puzzle_with_tiles(puzzle, taquin_puzzle_tiles(puzzle), NULL) : NULL;
    REQUIRE(!puzzle || copy);
    if (copy) taquin_reachable_goal(copy, 1);
    taquin_puzzle_free(copy);
    taquin_puzzle_free(puzzle);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const char *mark = memchr(text, '@', size);
    taquin_spelling board = {.text = text, .text_bytes = mark ? (size_t)(mark - text) : size};
    taquin_spelling goal = {.text = mark ? mark + 1 : NULL,
                            .text_bytes = size - board.text_bytes - 1};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.goal = mark ? &goal : NULL;
    options.width = size % 7 == 0 ? 3 : 0;
    options.blank = size % 11 == 0 ? "3" : NULL;
    read_one(&board, &options);
    taquin_magic_free(taquin_magic_read(&board, NULL, NULL));
    taquin_splitter *splitter =
        taquin_splitter_new(text, board.text_bytes, size % 4, &options, NULL);
    for (size_t count = 0; splitter && taquin_splitter_next(splitter, &board, &(uint32_t){0}, NULL);
         count++) {
        REQUIRE(count <= size);
        read_one(&board, &options);
    }
    taquin_splitter_free(splitter);
    return 0;
}
