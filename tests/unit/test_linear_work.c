/* Reading takes linear work, whichever token or pair of tokens a text repeats.
 *
 * The reader is compiled to call a hook in each basic block, and the linker wraps the functions of
 * libc that scan a text. So work is counted exactly, and no clock is read. */
#include "core/random.h"
#include "taquin.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Ten times the text may take so many times the work. Quadratic work would take 100 times. */
enum { REPEATS = 150, MOST_GROWTH = 20 };
/* Below so much work for each byte, a rise only shows that a short text ended early. */
enum { HARMLESS_WORK_PER_BYTE = 40 };

static uint64_t work;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the toolchain's names
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    work++;
}

/* libc scans several bytes in the time of one basic block. */
#define COUNTED(type, name, parameters, arguments, bytes)                                          \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        type result = __real_##name arguments;                                                     \
        work += (size_t)(bytes) / 4;                                                               \
        return result;                                                                             \
    }
#define UP_TO_RESULT(text, all) (result ? (size_t)((const char *)result - (text)) : (all))

COUNTED(size_t, strlen, (const char *text), (text), result)
COUNTED(size_t, strspn, (const char *text, const char *set), (text, set), result)
COUNTED(size_t, strcspn, (const char *text, const char *set), (text, set), result)
COUNTED(char *, strchr, (const char *text, int byte), (text, byte),
        UP_TO_RESULT(text, __real_strlen(text)))
COUNTED(char *, strpbrk, (const char *text, const char *set), (text, set),
        UP_TO_RESULT(text, __real_strlen(text)))
COUNTED(char *, strstr, (const char *text, const char *part), (text, part),
        UP_TO_RESULT(text, __real_strlen(text)))
COUNTED(void *, memchr, (const char *text, int byte, size_t size), (text, byte, size),
        UP_TO_RESULT(text, size))
COUNTED(void *, memmem, (const char *text, size_t size, const void *part, size_t part_size),
        (text, size, part, part_size), UP_TO_RESULT(text, size))
COUNTED(void *, memmove, (void *to, const void *from, size_t size), (to, from, size), size)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static const char *const BOARD_TOKENS[] = {
    "1", "1 ", "a", "word ", " ",  "\n",   ",",     ";",     "|",         "/",       "//",
    "-", "_",  "?", "#",     "\"", "\"\"", "'",     "\\",    "[",         "]",       "{",
    "}", "(",  ":", "=",     "é",  "─",    "3x3\n", "goal:", "1 2/3 0\n", "1 2 3\n", "{\"a\":"};
static const char *const BOARD_HEADS[] = {"", "", "id,board\n", "[", "Start:\n", "1 2 3\n"};

static const char *const MOVE_TOKENS[] = {
    "R",  "RL",  "up",       "2", "3 ",    "1,0 ", "1.",      " ", "\n",         ",", "-",
    "->", "→",   "↑",        "#", "//",    "\"",   "\"\"",    "'", "[",          "(", ":",
    "*",  "```", "\\boxed{", "}", "word ", "is ",  "Step 1:", "é", "unsolvable "};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The two tokens take turns, or else all of the first come before all of the second. */
struct repetition {
    const char *head, *first, *second;
    bool take_turns;
    unsigned variant; /* of the call that reads it */
};

static taquin_spelling spell(const struct repetition *repetition, size_t count) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    fputs(repetition->head, out);
    for (size_t i = 0; i < 2 * count; i++) {
        bool is_first = repetition->take_turns ? i % 2 == 0 : i < count;
        fputs(is_first ? repetition->first : repetition->second, out);
    }
    fclose(out);
    return (taquin_spelling){.text = text, .text_bytes = bytes};
}

static void read_boards(taquin_spelling text, unsigned variant) {
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.pairs = variant % 8 == 1;
    if (variant % 8 == 2) {
        options.goal = &text;
        taquin_puzzle_free(taquin_puzzle_solved(&options, NULL));
        return;
    }
    taquin_split how = variant % 8 == 3 ? TAQUIN_SPLIT_STREAM : TAQUIN_SPLIT_LINES;
    taquin_splitter *splitter =
        taquin_splitter_new(text.text, text.text_bytes, how, &options, NULL);
    while (splitter) {
        taquin_record *record = taquin_splitter_next_record(splitter, NULL);
        if (!record) break;
        taquin_puzzle_free(taquin_puzzle_read_record(record, &options, NULL));
        taquin_record_free(record);
    }
    taquin_splitter_free(splitter);
}

static void read_moves(taquin_spelling text, unsigned variant) {
    taquin_puzzle *puzzle = taquin_puzzle_parse("1 2/0 3", NULL, NULL);
    taquin_style style = {.size = sizeof style, .notation = (taquin_notation)variant};
    taquin_moves_count(puzzle, text.text, text.text_bytes, &style, 100000, NULL, NULL);
    taquin_puzzle_free(puzzle);
}

typedef void text_reader(taquin_spelling text, unsigned variant);

static bool grows_linearly(const struct repetition *repetition, text_reader *read, size_t count) {
    uint64_t works[2];
    size_t bytes = 0;
    for (size_t i = 0; i < 2; i++) {
        taquin_spelling text = spell(repetition, i == 0 ? count : 10 * count);
        work = 0;
        read(text, repetition->variant);
        works[i] = work;
        bytes = text.text_bytes;
        free((char *)text.text);
    }
    if (works[0] == 0) ck_abort_msg("no work is counted");
    return works[1] <= MOST_GROWTH * works[0] || works[1] <= HARMLESS_WORK_PER_BYTE * bytes;
}

/* The work also rises once where a longer text takes another path, so a rise must show twice. */
static void check_growth(const struct repetition *repetition, text_reader *read) {
    if (grows_linearly(repetition, read, REPEATS) || grows_linearly(repetition, read, 10 * REPEATS))
        return;
    ck_abort_msg("the work is not linear for <%s>, <%s> and <%s>%s, in variant %u",
                 repetition->head, repetition->first, repetition->second,
                 repetition->take_turns ? " in turns" : "", repetition->variant);
}

START_TEST(boards_are_read_with_linear_work) {
    uint64_t random = (uint64_t)_i;
    for (size_t i = 0; i < 2 * COUNT_OF(BOARD_TOKENS); i += SWEEP_STRIDE) {
        const char *head = BOARD_HEADS[random_below(&random, COUNT_OF(BOARD_HEADS))];
        struct repetition repetition = {head, BOARD_TOKENS[_i], BOARD_TOKENS[i / 2], i % 2,
                                        random_below(&random, 8)};
        check_growth(&repetition, read_boards);
    }
}
END_TEST

START_TEST(moves_are_read_with_linear_work) {
    for (size_t i = 0; i < 2 * COUNT_OF(MOVE_TOKENS); i += SWEEP_STRIDE)
        for (unsigned notation = TAQUIN_UDLR; notation <= TAQUIN_CELLS; notation++)
            check_growth(
                &(struct repetition){"", MOVE_TOKENS[_i], MOVE_TOKENS[i / 2], i % 2, notation},
                read_moves);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, boards_are_read_with_linear_work, 0, COUNT_OF(BOARD_TOKENS));
    tcase_add_loop_test(tests, moves_are_read_with_linear_work, 0, COUNT_OF(MOVE_TOKENS));
}
