/* The input is a board, perhaps with a goal after a '@'. It is also split as a file of many. */
#include "fuzz/fuzz.h"
#include "taquin.h"

#include <string.h>

/* Each board read takes in the goal anew, so reading any number of them would not be linear. */
enum { MAX_BOARDS = 256, MAX_BOARDS_READ = 8 };

static void check_puzzle(taquin_puzzle *puzzle, const taquin_error *error) {
    REQUIRE(puzzle || (error->code != TAQUIN_OK && error->message[0]));
    /* Only a permutation is copied. */
    taquin_puzzle *copy =
        puzzle ? taquin_puzzle_with_tiles(puzzle, taquin_puzzle_tiles(puzzle), NULL) : NULL;
    REQUIRE(!puzzle || copy);
    if (copy) taquin_reachable_goal(copy, 1);
    taquin_puzzle_free(copy);
    taquin_puzzle_free(puzzle);
}

static void read_one(const taquin_spelling *board, const taquin_read_options *options) {
    taquin_error error = {0};
    check_puzzle(taquin_puzzle_read(board, options, &error), &error);
}

static void read_record(const taquin_record *record, taquin_split how,
                        const taquin_read_options *options) {
    taquin_error error = {0};
    REQUIRE(taquin_record_line(record) > 0);
    if (how == TAQUIN_SPLIT_LINES || how == TAQUIN_SPLIT_STREAM) {
        check_puzzle(taquin_puzzle_read_record(record, options, &error), &error);
        return;
    }
    taquin_magic *magic = taquin_magic_read_record(record, NULL, &error);
    REQUIRE(magic || (error.code != TAQUIN_OK && error.message[0]));
    taquin_magic_free(magic);
}

static void split(taquin_spelling text, taquin_split how, const taquin_read_options *options) {
    taquin_splitter *splitter = taquin_splitter_new(text.text, text.text_bytes, how, options, NULL);
    if (!splitter) return;
    for (size_t count = 0; count < MAX_BOARDS; count++) {
        taquin_record *record = taquin_splitter_next_record(splitter, NULL);
        if (!record) break;
        if (count < MAX_BOARDS_READ) read_record(record, how, options);
        taquin_record_free(record);
        REQUIRE(count <= text.text_bytes);
        double progress = taquin_splitter_progress(splitter);
        REQUIRE(progress >= 0 && progress <= 1);
    }
    const char *notice = taquin_splitter_notice(splitter);
    for (; notice && *notice; notice++) REQUIRE((uint8_t)*notice >= ' ');
    taquin_splitter_free(splitter);
}

static void read_text(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const char *mark = memchr(text, '@', size);
    taquin_spelling board = {.text = text, .text_bytes = mark ? (size_t)(mark - text) : size};
    taquin_spelling goal = {.text = mark ? mark + 1 : NULL,
                            .text_bytes = size - board.text_bytes - 1};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.goal = mark ? &goal : NULL;
    options.width = size % 7 == 0 ? 3 : 0;
    options.blank = size % 11 == 0 ? "3" : size % 11 == 1 ? "#" : NULL;
    options.pairs = size % 5 == 0;
    options.column = size % 13 == 0 ? "b" : NULL;
    read_one(&board, &options);
    taquin_magic_free(taquin_magic_read(&board, NULL, NULL));
    split(board, size % 3 ? size % 4 : TAQUIN_SPLIT_LINES, &options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct fuzz_caps caps = {
        .fixed_ms = 100, .ns_per_byte = 50000, .fixed_bytes = 512 << 10, .bytes_per_byte = 300};
    return fuzz_within_caps(read_text, data, size, caps);
}
