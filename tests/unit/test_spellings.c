/* Any board, written in any spelling, reads back the same: alone, and as one of many in a text. */
#include "core/puzzle.h"
#include "core/random.h"
#include "support/boards.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum alphabet { NUMBERS, PADDED, ALIGNED, CAPITALS, SMALL_LETTERS, HEX, ALPHABET_COUNT };

struct format {
    const char *open, *row_open, *separator, *row_close, *row_end, *close;
    const char *quote;
    bool allows_empty;
};

static const struct format FORMATS[] = {
    {"", "", " ", "", "\n", "\n", "", false},
    {"", "  ", "   ", " ", "\r\n", "", "", false},
    {"", "", " ", "", "/", "", "", false},
    {"", "", " ", "", " / ", "\n", "", false},
    {"", "", ",", "", ";", "", "", true},
    {"", "", ",", "", "\r\n", "\r\n,,\r\n", "", true},
    {"", "", ";", "", "\r", "", "\"", true},
    {"", "", "\t", "", "\n", "\n\n\n", "", true},
    {"", ",", ",", ",,", "\n", "", "", true},
    {"", "| ", " | ", " |", "\n+---+---+\n", "\n", "", true},
    {"┌──┬──┐\n", "│", "│", "│", "\n├──┼──┤\n", "\n└──┴──┘", "", true},
    {"[", "[", ",", "]", ",", "]", "", false},
    {"(", "(", ", ", ")", ",\n ", ")", "'", true},
    {"np.array([", "[", ", ", "]", ",\n", "], dtype=int8)", "", false},
    {"[\n", "  [\n    ", ",\n    ", "\n  ]", ",\n", "\n]", "", false},
    {"", "", "\xc2\xa0", " # a row, 1 2", "\n", "", "", false},
    {"", "", "", "", "\n", "\n", "", false},
    {"", "", "", "", "/", "", "", false},
    {"[", "\"", "", "\"", ", ", "]", "", false},
};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

static const char *const PREFACES[] = {"",           "\xef\xbb\xbf", "# note\n\n",
                                       "Level 12\n", "1\n",          "Puzzle pack;;\n\n1\n"};
static const char *const BLANKS[] = {"0", ".",  "_",  "*",    "-",    "•",
                                     "x", "-1", "__", "null", "None", ""};

static void write_tile(FILE *out, enum alphabet alphabet, int number) {
    if (alphabet <= ALIGNED)
        fprintf(out, "%*.*d", alphabet == ALIGNED ? 3 : 0, alphabet == PADDED ? 2 : 1, number);
    if (alphabet == CAPITALS || alphabet == SMALL_LETTERS)
        fputc((alphabet == CAPITALS ? '@' : '`') + number, out);
    if (alphabet == HEX) fprintf(out, "%X", number);
}

static void write_board(FILE *out, const struct board *board, const struct format *format,
                        enum alphabet alphabet, const char *blank) {
    fputs(format->open, out);
    for (int cell = 0; cell < board_cells(board); cell++) {
        if (cell % board->width == 0)
            fprintf(out, "%s%s", cell ? format->row_end : "", format->row_open);
        fprintf(out, "%s%s", cell % board->width ? format->separator : "", format->quote);
        if (cell == board->blank)
            fputs(blank, out);
        else
            write_tile(out, alphabet, board->tiles[cell] + 1);
        fprintf(out, "%s%s", format->quote, (cell + 1) % board->width ? "" : format->row_close);
    }
    fputs(format->close, out);
}

struct style {
    int width, height;
    enum alphabet alphabet;
    const char *blank;
};

static struct style style_for(const struct format *format, uint64_t *random) {
    for (;;) {
        struct style style = {2 + (int)random_below(random, 5), 2 + (int)random_below(random, 5),
                              random_below(random, ALPHABET_COUNT), NULL};
        bool is_packed = !*format->separator;
        style.blank = BLANKS[random_below(random, is_packed ? 7 : format->allows_empty ? 12 : 11)];
        int most_cells = style.alphabet == HEX ? 16 : style.alphabet >= CAPITALS ? 24 : 99;
        if (is_packed && style.alphabet <= ALIGNED) most_cells = style.alphabet == NUMBERS ? 10 : 0;
        if (style.width * style.height <= most_cells) return style;
    }
}

static void check_reads_as(const char *text, size_t bytes, const struct board *board,
                           const char *shown) {
    taquin_error error = {0};
    taquin_puzzle *puzzle =
        taquin_puzzle_read(&(taquin_spelling){.text = text, .text_bytes = bytes}, NULL, &error);
    bool is_same = puzzle && puzzle->board.width == board->width &&
                   puzzle->board.height == board->height &&
                   memcmp(puzzle->board.tiles, board->tiles, 2 * (size_t)board_cells(board)) == 0;
    if (!is_same) ck_abort_msg("%s\n%.900s", puzzle ? "misread" : error.message, shown);
    taquin_puzzle_free(puzzle);
}

START_TEST(a_board_reads_back) {
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 1500; round++) {
        struct style style = style_for(&FORMATS[_i], &random);
        struct board board =
            random_board(style.width, style.height, style.width * style.height - 1, &random);
        char *text = NULL;
        size_t bytes = 0;
        FILE *out = open_memstream(&text, &bytes);
        fputs(PREFACES[round % 6], out);
        write_board(out, &board, &FORMATS[_i], style.alphabet, style.blank);
        fclose(out);
        check_reads_as(text, bytes, &board, text);
        free(text);
        board_free(&board);
    }
}
END_TEST

START_TEST(many_boards_read_back) {
    enum { COUNT = 4 };
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 200; round++) {
        struct style style = style_for(&FORMATS[_i], &random);
        if (style.width * style.height <= 6) continue;
        struct board boards[COUNT];
        char *text = NULL;
        size_t bytes = 0;
        FILE *out = open_memstream(&text, &bytes);
        fputs(round % 3 ? "" : "4\n", out);
        for (int i = 0; i < COUNT; i++) {
            boards[i] =
                random_board(style.width, style.height, style.width * style.height - 1, &random);
            write_board(out, &boards[i], &FORMATS[_i], style.alphabet, style.blank);
            fputs(style.width == style.height && round % 2 ? "\n" : "\n\n", out);
        }
        fclose(out);
        taquin_splitter *splitter =
            taquin_splitter_new(text, bytes, TAQUIN_SPLIT_LINES, NULL, NULL);
        ck_assert_msg(splitter, "refused: %.900s", text);
        for (int i = 0; i < COUNT; i++) {
            taquin_record *record = taquin_splitter_next_record(splitter, NULL);
            taquin_puzzle *puzzle = record ? taquin_puzzle_read_record(record, NULL, NULL) : NULL;
            size_t board_bytes = (size_t)board_cells(&boards[i]) * sizeof *boards[i].tiles;
            if (!puzzle || taquin_puzzle_width(puzzle) != boards[i].width ||
                memcmp(taquin_puzzle_tiles(puzzle), boards[i].tiles, board_bytes) != 0)
                ck_abort_msg("board %d is not read from %.900s", i + 1, text);
            taquin_puzzle_free(puzzle);
            taquin_record_free(record);
            board_free(&boards[i]);
        }
        ck_assert_ptr_null(taquin_splitter_next_record(splitter, NULL));
        taquin_splitter_free(splitter);
        free(text);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_board_reads_back, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, many_boards_read_back, 0, FORMAT_COUNT);
}
