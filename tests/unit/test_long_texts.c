/* Reading is linear, stoppable and exact, however long or hostile the text. */
#include "text/characters.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#define ACUTE "\u0301"
#define GRAVE_BELOW "\u0316"

/* A text in which each of two pieces is repeated. In a piece, '%' is the number of the repeat. */
struct shape {
    const char *head, *first, *middle, *second, *tail;
};

static void repeat(FILE *out, const char *piece, size_t count) {
    for (size_t i = 1; piece && i <= count; i++)
        for (const char *at = piece; *at; at++)
            *at == '%' ? fprintf(out, "%zu", i) : fputc(*at, out);
}

static taquin_spelling spell(struct shape shape, size_t count) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    repeat(out, shape.head, 1);
    repeat(out, shape.first, count);
    repeat(out, shape.middle, 1);
    repeat(out, shape.second, count);
    repeat(out, shape.tail, 1);
    fclose(out);
    return (taquin_spelling){.text = text, .text_bytes = bytes};
}

/* The outcome of reading a shape as a board: code TAQUIN_OK if it was read. */
static taquin_error outcome(struct shape shape, size_t count, const taquin_read_options *options) {
    taquin_spelling board = spell(shape, count);
    taquin_error error = {0};
    taquin_puzzle_free(taquin_puzzle_read(&board, options, &error));
    free((char *)board.text);
    return error;
}

static void check_composes(const char *text) {
    char *ours = NULL;
    char *theirs = (char *)utf8proc_NFC((const uint8_t *)text);
    if (!label_compose(span_of(text), &ours, "board", NULL) ||
        strcmp(ours ? ours : text, theirs) != 0)
        ck_abort_msg("'%s' is not composed as '%s'", text, theirs);
    free(theirs);
    free(ours);
}

START_TEST(every_decomposed_character_is_composed_again) {
    for (int32_t point = 0xc0; point < 0x30000; point++) {
        uint8_t text[5] = {0};
        utf8proc_encode_char(point, text);
        char *parts = (char *)utf8proc_NFD(text);
        bool is_space = utf8proc_category(point) == UTF8PROC_CATEGORY_ZS;
        if (parts && !is_space && strcmp(parts, (char *)text) != 0) {
            check_composes(parts);
            check_composes((char *)text);
        }
        free(parts);
    }
}
END_TEST

static const struct {
    struct shape shape;
    size_t most;
} MARKS[] = {
    {{.head = "e", .first = ACUTE}, 30},
    {{.first = ACUTE}, 30},
    {{.head = "é", .first = ACUTE}, 29},
    {{.head = "e", .first = ACUTE, .second = GRAVE_BELOW}, 15},
    {{.head = "e", .first = "\u0344"}, 15}, /* a mark that is two */
    {{.head = "e", .first = "\u0f73"}, 15}, /* a starter that is two marks */
};

START_TEST(a_long_run_of_marks_is_refused) {
    ck_assert_int_eq(outcome(MARKS[_i].shape, MARKS[_i].most, NULL).code, TAQUIN_INVALID_BOARD);
    taquin_error error = outcome(MARKS[_i].shape, MARKS[_i].most + 1, NULL);
    ck_assert_int_eq(error.code, TAQUIN_LIMIT_EXCEEDED);
    ck_assert_ptr_nonnull(strstr(error.message, "30 combining marks"));
}
END_TEST

struct polls {
    size_t count, stop_at; /* 0 never stops */
};

static bool count_poll(void *context) {
    struct polls *polls = context;
    return ++polls->count == polls->stop_at;
}

enum entry { BOARD, GOAL, MAGIC, LINES, LINES_WITH_GOAL, STREAM, STEPS, TILES, ENTRY_COUNT };

static void split_all(taquin_spelling text, taquin_split how, const taquin_read_options *options,
                      taquin_error *error) {
    taquin_splitter *splitter =
        taquin_splitter_new(text.text, text.text_bytes, how, options, error);
    for (taquin_record *record;
         splitter && (record = taquin_splitter_next_record(splitter, error));)
        taquin_record_free(record);
    taquin_splitter_free(splitter);
}

static taquin_code read_by(enum entry entry, taquin_spelling text, const taquin_budget *budget) {
    taquin_error error = {0};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.budget = budget;
    options.goal = entry == GOAL || entry == LINES_WITH_GOAL ? &text : NULL;
    taquin_magic_options magic = TAQUIN_MAGIC_OPTIONS_INIT;
    magic.budget = budget;
    taquin_style style = {.size = sizeof style,
                          .notation = entry == TILES ? TAQUIN_TILES : TAQUIN_NESW};
    taquin_puzzle *puzzle = taquin_puzzle_parse("1 2/3 0", NULL, NULL);
    if (entry == BOARD) taquin_puzzle_free(taquin_puzzle_read(&text, &options, &error));
    if (entry == GOAL) taquin_puzzle_free(taquin_puzzle_solved(&options, &error));
    if (entry == MAGIC) taquin_magic_free(taquin_magic_read(&text, &magic, &error));
    if (entry >= LINES && entry <= STREAM)
        split_all(text, entry == STREAM ? TAQUIN_SPLIT_STREAM : TAQUIN_SPLIT_LINES, &options,
                  &error);
    if (entry >= STEPS)
        taquin_moves_free(taquin_moves_read_within(puzzle, text.text, text.text_bytes, &style,
                                                   SIZE_MAX, budget, &error));
    taquin_puzzle_free(puzzle);
    return error.code;
}

/* Polls come at even intervals of work, so their number measures it without a clock. */
static size_t polls_of(enum entry entry, taquin_spelling text, size_t stop_at) {
    struct polls polls = {0, stop_at};
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.should_stop = count_poll;
    budget.context = &polls;
    ck_assert_int_eq(read_by(entry, text, &budget) == TAQUIN_STOPPED, stop_at > 0);
    return polls.count;
}

static const struct shape HOSTILE[] = {
    {.first = "[1,2\n"},                    /* brackets that never close */
    {.first = "(((\n", .second = ")\n"},    /* or only the later ones */
    {.first = "word%\n"},                   /* titles, or a long goal */
    {.first = "title", .tail = "\n12\n30"}, /* one word above packed rows */
    {.head = "b ", .first = "a", .middle = "\nc", .second = "\nd e"}, /* a long cell and a gap */
    {.first = "😀\u200d"},                                             /* one grapheme cluster */
    {.first = "ᾂ가", .middle = "\n", .second = "é"},
    {.head = "1 a\n1 a\n1 a\n1 a\n[", .first = "% ", .second = "% ", .tail = "]"},
    {.first = "1 2 3/4 5 6/7 8 0\n"},
    {.first = "'a \"b "},
    {.first = "# no\n", .second = "+-+\n", .tail = "1 2/3 0"},
    {.head = "a: ", .first = "     "},
    {.first = "R2 up"},
    {.first = "1, 2 "},
    {.first = "1 2//3 4//"},
    {.first = "#REF! "},
    {.first = "4 1 3\n# 8 7\n"},
    {.first = "3\n\n", .middle = "1 2 3/", .second = "    ", .tail = "4 5 6/7 8 0"}, /* sizes */
    {.first = "2 255\n\n"},
    {.head = "[1230,1203", .first = ",1,'2 2','1 2 3 0'", .tail = "]"},
    {.head = "goal: 1 2/", .first = "    ", .middle = "3 0\n", .second = "1 2/0 3\n"},
    {.first = "src\nab\nc_\ngoal\nab\n_c\n"},
    {.first = "1 2 3 0 %\n"},
    {.head = "id,board\n", .first = "%,'1230\n", .second = "The end\n"},
    {.head = "id,board\n1,1230\n", .first = "\"\"\",("},
};

START_TEST(work_is_linear_and_can_be_stopped) {
    /* Just long enough to be polled, since it is read some sixty times. */
    taquin_spelling text = {0};
    for (size_t count = 3000; text.text_bytes < 70000; count += count / 4) {
        free((char *)text.text);
        text = spell(HOSTILE[_i], count);
    }
    for (enum entry entry = 0; entry < ENTRY_COUNT; entry++) {
        size_t polls = polls_of(entry, text, 0);
        ck_assert_msg(polls < text.text_bytes / 30, "%zu polls by %d", polls, entry);
        /* A text may be refused near its start, or be one comment among moves. */
        if (polls == 0 && (entry >= STEPS || read_by(entry, text, NULL) != TAQUIN_OK)) continue;
        for (size_t stop_at = 1; stop_at <= polls; stop_at += 1 + polls / 6)
            ck_assert_uint_eq(polls_of(entry, text, stop_at), stop_at);
        taquin_budget spent = TAQUIN_BUDGET_INIT;
        spent.time_limit_ms = 0;
        ck_assert_int_eq(read_by(entry, text, &spent), TAQUIN_STOPPED);
    }
    free((char *)text.text);
}
END_TEST

START_TEST(a_short_text_never_polls) {
    taquin_spelling text = spell(HOSTILE[_i], 3000);
    for (enum entry entry = 0; entry < ENTRY_COUNT; entry++)
        ck_assert_uint_eq(polls_of(entry, text, 0), 0);
    free((char *)text.text);
}
END_TEST

START_TEST(a_large_count_of_moves_can_be_stopped) {
    ck_assert_uint_eq(polls_of(STEPS, (taquin_spelling){.text = "R9000000", .text_bytes = 8}, 2),
                      2);
}
END_TEST

START_TEST(options_of_the_first_release_have_no_budget) {
    taquin_budget spent = TAQUIN_BUDGET_INIT;
    spent.time_limit_ms = 0;
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.budget = &spent;
    struct shape largest = {.first = "% ", .tail = "0"};
    ck_assert_int_eq(outcome(largest, 255 * 255 - 1, &options).code, TAQUIN_STOPPED);
    options.size = offsetof(taquin_read_options, budget);
    ck_assert_int_eq(outcome(largest, 255 * 255 - 1, &options).code, TAQUIN_OK);
}
END_TEST

static const size_t SIDES[] = {3, 32, 42, 45, 100, 255};

START_TEST(titles_are_found_above_a_board_of_any_size) {
    size_t tiles = SIDES[_i] * SIDES[_i] - 1;
    struct shape titled = {"1 pack\n2 set\n3 level\n4 part\n7 ", "% ", .tail = "0"};
    ck_assert_int_eq(outcome(titled, tiles, NULL).code, TAQUIN_OK);
    struct shape column = {"Pack\nSet\nLevel\n1\n", "%\n", .tail = "0"};
    ck_assert_int_eq(outcome(column, tiles, NULL).code, TAQUIN_OK);
    struct shape wrapped = {"1 pack\n2 set\n3 level\n4 part\n[", "%,", .tail = "0]"};
    ck_assert_int_eq(outcome(wrapped, tiles, NULL).code, TAQUIN_OK);
    struct shape two = {"2\n", "% ", "0\n", "% ", "0\n"};
    ck_assert_ptr_nonnull(strstr(outcome(two, tiles, NULL).message, "several boards"));
    static const char *const BOARDS[] = {"123456780\n", "1 2 3\n4 5 6\n7 8 0\n",
                                         "ABC\nDEF\nGH.\n\n"};
    for (int i = 0; i < 3; i++)
        ck_assert_msg(strstr(outcome((struct shape){.first = BOARDS[i]}, tiles, NULL).message,
                             "several boards"),
                      "%s", BOARDS[i]);
}
END_TEST

START_TEST(a_repeat_among_many_tiles_is_named) {
    struct shape shape = {.first = "% ", .tail = "17 0"};
    ck_assert_str_eq(outcome(shape, 100 * 100 - 2, NULL).message,
                     "tile 17 appears twice (row 1, column 17 and row 100, column 99) and tile "
                     "9999 is missing");
}
END_TEST

START_TEST(too_many_cells_are_refused) {
    ck_assert_int_eq(outcome((struct shape){.first = "1\n"}, 140000, NULL).code,
                     TAQUIN_LIMIT_EXCEEDED);
    taquin_spelling text = spell((struct shape){.first = "1/"}, 140000);
    ck_assert_int_eq(read_by(STREAM, text, NULL), TAQUIN_LIMIT_EXCEEDED);
    free((char *)text.text);
    text = spell((struct shape){.first = "a"}, 1 << 20);
    const char *cells[17];
    for (int i = 0; i < 17; i++) cells[i] = text.text;
    ck_assert_int_eq(read_by(BOARD, (taquin_spelling){.cells = cells, .cell_count = 17}, NULL),
                     TAQUIN_LIMIT_EXCEEDED);
    free((char *)text.text);
}
END_TEST

START_TEST(an_open_bracket_spoils_no_later_board) {
    static const char TEXT[] = "[1,2/3,0\n[1,2,\n3,0]\n[2,1/3,0\n[3,1,\n2,0]\n";
    static const uint32_t STARTS[] = {1, 2, 4, 5};
    taquin_splitter *splitter =
        taquin_splitter_new(TEXT, strlen(TEXT), TAQUIN_SPLIT_LINES, NULL, NULL);
    for (int i = 0; i < 4; i++) {
        taquin_record *record = taquin_splitter_next_record(splitter, NULL);
        ck_assert_uint_eq(taquin_record_line(record), STARTS[i]);
        taquin_record_free(record);
    }
    ck_assert_ptr_null(taquin_splitter_next_record(splitter, NULL));
    taquin_splitter_free(splitter);
}
END_TEST

START_TEST(messages_are_printable) {
    taquin_error error;
    ck_assert_ptr_null(taquin_puzzle_parse("1 2/0 a\x1b\xc2\x9b\u061c\xe2\x81\xa7é", NULL, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "'a?\?\?\?é'"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_decomposed_character_is_composed_again);
    tcase_add_loop_test(tests, a_long_run_of_marks_is_refused, 0, sizeof MARKS / sizeof *MARKS);
    tcase_add_loop_test(tests, work_is_linear_and_can_be_stopped, 0,
                        sizeof HOSTILE / sizeof *HOSTILE);
    tcase_add_loop_test(tests, a_short_text_never_polls, 0, sizeof HOSTILE / sizeof *HOSTILE);
    tcase_add_test(tests, a_large_count_of_moves_can_be_stopped);
    tcase_add_test(tests, options_of_the_first_release_have_no_budget);
    tcase_add_loop_test(tests, titles_are_found_above_a_board_of_any_size, 0,
                        sizeof SIDES / sizeof *SIDES);
    tcase_add_test(tests, a_repeat_among_many_tiles_is_named);
    tcase_add_test(tests, too_many_cells_are_refused);
    tcase_add_test(tests, an_open_bracket_spoils_no_later_board);
    tcase_add_test(tests, messages_are_printable);
}
