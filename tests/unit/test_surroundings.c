/* Whatever lines and columns surround a board, the reader returns that board or refuses it.
 *
 * That can only be asked of a text that does not plainly say something else, so these are left out:
 *   - Extra numbers that may complete a larger permutation, as 8 before a flat 4x2 makes a 3x3.
 *   - A flat rectangle with no size or width, and a stray number that could be a flat board's side.
 *   - A list in which other columns are a board on every line too. A lone line of that kind stays
 *     in, since the rule for it is to refuse.
 *   - Numbers that could be a packed board or its rows, as 13 above 20 is a 2x2. So large node
 *     counts have five digits, and the index above a grid has one. */
#include "core/random.h"
#include "taquin.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 1500, MAX_BOARDS = 6, MAX_CELLS = 25, MAX_STRAY = 30 };

/* Of the boards in files with no stray number, so that refusing everything fails too. */
enum { MIN_PERCENT_READ = 75 };

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define PICK(file, array) (array)[below(file, COUNT_OF(array))]

struct spelling {
    const char *open, *separator, *row_end, *close, *blank;
    const char *column_separator; /* NULL for a grid, which has no columns beside it */
    bool is_flat;
};

static const struct spelling SPELLINGS[] = {
    {"", " ", " ", "", "0", " ", true},
    {"", " ", " ", "", "_", "  ", true},
    {"", ",", ",", "", "0", ",", true},
    {"", "\t", "\t", "", "0", "\t", true},
    {"[", ", ", ", ", "]", "0", " ", true},
    {"", "", "", "", "0", " ", true},
    {"", " ", "/", "", "0", " ", false},
    {"{{", ",", "},{", "}}", "0", " ", false},
    {"", " ", "\n", "", "0", NULL, false},
    {"", ",", "\r\n", "", "0", NULL, false},
    {"| ", " | ", " |\n| ", " |", ".", NULL, false},
    {"", "", "\n", "", "0", NULL, false},
};

static const char *const TITLES[] = {"Easy puzzles", "Level 3", "Test set 12:", "Week 2, sheet 4",
                                     "puzzle04.txt"};
static const char *const SENTENCES[] = {"Solved in 7 moves.", "Minimum number of moves = 4",
                                        "The search expanded 120 nodes in 3 ms.",
                                        "No solution was found."};
static const char *const COMMENTS[] = {"# This puzzle is solvable", "# seed 5, depth 2",
                                       "// 3 moves", "//2"};

struct file {
    uint64_t *random;
    const struct spelling *spelling;
    FILE *out;
    int width, height, cells, count;
    int boards[MAX_BOARDS][MAX_CELLS];
    bool gives_width; /* as an option */
    int first_index;  /* -1 for no index */
    int trailing;     /* columns after the board: a length, then a node count */
    bool has_stray;
    bool extends[2];        /* whether `cells` and `cells` + 1 are among the extra numbers */
    unsigned rival_columns; /* a bit for each other column where every line so far starts a board */
};

static int below(struct file *file, int bound) {
    return (int)random_below(file->random, (uint32_t)bound);
}

static bool one_in(struct file *file, int odds) {
    return below(file, odds) == 0;
}

static void write_extra(struct file *file, const char *before, int number, const char *after) {
    fprintf(file->out, "%s%d%s", before, number, after);
    if (number == file->cells || number == file->cells + 1)
        file->extends[number - file->cells] = true;
}

static void write_stray(struct file *file, int number) {
    if (file->spelling->is_flat && number > 1 && file->cells % number == 0) return;
    if (number >= 10 && number % 10 <= 4) return;
    write_extra(file, "", number, "\n");
    file->has_stray = true;
}

static void write_size(struct file *file) {
    int form = below(file, 4);
    if (form == 0) {
        write_extra(file, "", file->width, " ");
        write_extra(file, "", file->height, "\n");
    } else if (form == 1 || file->width != file->height) {
        fprintf(file->out, "%dx%d\n", file->width, file->height);
    } else {
        write_extra(file, "", form == 2 ? file->width : file->cells - below(file, 2), "\n");
    }
}

/* Of 0 to N-1, or of 1 to N. */
static bool is_permutation(const int *numbers, int cells) {
    uint32_t seen = 0, all = (1U << cells) - 1;
    for (int i = 0; i < cells; i++)
        if (numbers[i] <= cells) seen |= 1U << numbers[i];
    return seen == all || seen == all << 1;
}

static void write_cells(struct file *file, const int *board) {
    const struct spelling *spelling = file->spelling;
    fputs(spelling->open, file->out);
    for (int cell = 0; cell < file->cells; cell++) {
        if (cell) fputs(cell % file->width ? spelling->separator : spelling->row_end, file->out);
        if (board[cell])
            fprintf(file->out, "%d", board[cell]);
        else
            fputs(spelling->blank, file->out);
    }
    fputs(spelling->close, file->out);
}

/* A trailing number is often the very tile that lets the board slide along its line. */
static void write_board_and_columns(struct file *file, int place) {
    const int *board = file->boards[place];
    const char *separator = file->spelling->column_separator;
    int line[MAX_CELLS + 3], length = 0;
    if (file->first_index >= 0) {
        line[length++] = file->first_index + place;
        write_extra(file, "", line[0], separator ? separator : "\n");
    }
    int start = length;
    write_cells(file, board);
    for (int cell = 0; cell < file->cells; cell++) line[length++] = board[cell];
    for (int column = 0; column < file->trailing; column++) {
        int number = column ? 10000 + below(file, 90000) : below(file, 2 * file->cells);
        line[length++] = one_in(file, 3) ? board[column] : number;
        write_extra(file, separator, line[length - 1], "");
    }
    unsigned rivals = 0;
    for (int column = 0; column + file->cells <= length; column++)
        if (column != start && is_permutation(line + column, file->cells)) rivals |= 1U << column;
    file->rival_columns &= rivals;
}

static void write_file(struct file *file) {
    bool is_grid = !file->spelling->column_separator;
    bool needs_size = file->spelling->is_flat && file->width != file->height && !file->gives_width;
    if (one_in(file, 5)) fprintf(file->out, "%s\n", PICK(file, COMMENTS));
    if (one_in(file, 4)) fprintf(file->out, "%s\n", PICK(file, TITLES));
    if (one_in(file, 8)) fprintf(file->out, "%s\n\n", PICK(file, SENTENCES));
    if (one_in(file, 5))
        write_extra(file, "", file->count, "\n");
    else if (one_in(file, 10))
        write_stray(file, file->count + 1);
    if (needs_size || one_in(file, 5)) write_size(file);
    bool has_titles = one_in(file, 6);
    for (int place = 0; place < file->count; place++) {
        if (has_titles) fprintf(file->out, "Puzzle %d\n", place + 1);
        if (one_in(file, 15)) write_stray(file, below(file, MAX_STRAY + 1));
        write_board_and_columns(file, place);
        if (one_in(file, 8)) fprintf(file->out, " %s", PICK(file, COMMENTS));
        fputc('\n', file->out);
        if (one_in(file, 12)) fprintf(file->out, "%s\n", PICK(file, SENTENCES));
        if (is_grid) fputc('\n', file->out);
    }
    if (one_in(file, 15)) write_stray(file, below(file, MAX_STRAY + 1));
}

static struct file plan_file(const struct spelling *spelling, uint64_t *random) {
    struct file file = {.spelling = spelling, .rival_columns = ~0U};
    file.random = random;
    bool is_packed = !*spelling->separator;
    file.width = is_packed ? 3 : 2 + below(&file, 4);
    file.height = is_packed || one_in(&file, 2) ? file.width : 2 + below(&file, 4);
    file.cells = file.width * file.height;
    file.count = one_in(&file, 4) ? 1 : 1 + below(&file, MAX_BOARDS);
    file.gives_width = one_in(&file, 4);
    file.first_index = -1;
    int index_bound = spelling->column_separator ? file.cells + 2 : 10 - MAX_BOARDS;
    if (one_in(&file, 3)) file.first_index = one_in(&file, 2) ? 1 : below(&file, index_bound);
    if (spelling->column_separator && one_in(&file, 3)) file.trailing = 1 + below(&file, 2);
    for (int place = 0; place < file.count; place++) {
        int *board = file.boards[place];
        for (int cell = 0; cell < file.cells; cell++) {
            int other = below(&file, cell + 1);
            board[cell] = board[other];
            board[other] = cell;
        }
    }
    return file;
}

/* One more cell can only make a square, since a stated width no longer divides the cells. */
static bool has_another_reading(const struct file *file) {
    bool is_one_short_of_square = file->cells == 8 || file->cells == 15;
    if (file->extends[0] && (file->extends[1] || is_one_short_of_square)) return true;
    return file->count > 1 && file->rival_columns;
}

/* With the default goal. */
static bool is_board(const taquin_puzzle *puzzle, const struct file *file, const int *board) {
    if (taquin_puzzle_width(puzzle) != file->width || taquin_puzzle_height(puzzle) != file->height)
        return false;
    for (int cell = 0; cell < file->cells; cell++) {
        int tile = taquin_puzzle_tiles(puzzle)[cell];
        if ((tile + 1) % file->cells != board[cell] ||
            strtol(taquin_puzzle_label(puzzle, tile), NULL, 10) != board[cell])
            return false;
    }
    return true;
}

/* Releases the puzzle, and returns its place among the file's boards, from `place` on. */
static int find_board(taquin_puzzle *puzzle, const struct file *file, int place, const char *text) {
    while (place < file->count && !is_board(puzzle, file, file->boards[place])) place++;
    if (place == file->count) {
        const uint16_t *tiles = taquin_puzzle_tiles(puzzle);
        ck_abort_msg("%dx%d%s, misread as the %dx%d that starts with %s %s\n%.1800s", file->width,
                     file->height, file->gives_width ? " with its width given" : "",
                     taquin_puzzle_width(puzzle), taquin_puzzle_height(puzzle),
                     taquin_puzzle_label(puzzle, tiles[0]), taquin_puzzle_label(puzzle, tiles[1]),
                     text);
    }
    taquin_puzzle_free(puzzle);
    return place;
}

/* Tries both doors, and returns how many boards the splitter's records gave. */
static int check_file(const struct file *file, const char *text, size_t bytes) {
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    if (file->gives_width) options.width = file->width;
    taquin_puzzle *puzzle =
        taquin_puzzle_read(&(taquin_spelling){.text = text, .text_bytes = bytes}, &options, NULL);
    if (puzzle && file->count > 1) ck_abort_msg("several boards read as one\n%.1800s", text);
    if (puzzle) find_board(puzzle, file, 0, text);

    taquin_splitter *splitter =
        taquin_splitter_new(text, bytes, TAQUIN_SPLIT_LINES, &options, NULL);
    if (!splitter) return 0;
    int read = 0, place = 0;
    for (taquin_record *record; (record = taquin_splitter_next_record(splitter, NULL));) {
        puzzle = taquin_puzzle_read_record(record, &options, NULL);
        taquin_record_free(record);
        if (!puzzle) continue;
        place = find_board(puzzle, file, place, text) + 1;
        read++;
    }
    taquin_splitter_free(splitter);
    return read;
}

START_TEST(a_board_is_read_or_refused) {
    uint64_t random = (uint64_t)_i;
    int written = 0, read = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct file file = plan_file(&SPELLINGS[_i], &random);
        char *text = NULL;
        size_t bytes = 0;
        file.out = open_memstream(&text, &bytes);
        if (!file.out) abort();
        write_file(&file);
        fclose(file.out);
        if (!has_another_reading(&file)) {
            int boards = check_file(&file, text, bytes);
            written += file.has_stray ? 0 : file.count;
            read += file.has_stray ? 0 : boards;
        }
        free(text);
    }
    ck_assert_int_gt(written, ROUNDS);
    ck_assert_msg(100 * read >= MIN_PERCENT_READ * written, "only %d of %d boards were read", read,
                  written);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_board_is_read_or_refused, 0, COUNT_OF(SPELLINGS));
}
