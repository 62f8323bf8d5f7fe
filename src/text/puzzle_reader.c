/* Reads a board and its goal, and makes a puzzle of the two. The public functions are at the end.
 */
#include "text/puzzle_reader.h"

#include "core/error.h"
#include "core/options.h"
#include "text/board/goal_match.h"
#include "text/board/puzzle_labels.h"
#include "text/utf8.h"

#include <stdlib.h>

enum { DEFAULT_SIDE = 4, MAX_NAME_BYTES = 64 };
/* A goal that a text gives is read again for each of its boards. So that the work stays linear, it
 * may be only so much longer than a board. */
enum { FREE_GOAL_BYTES = 1024, GOAL_BYTES_PER_BOARD_BYTE = 32 };

/* ---- Goals ----------------------------------------------------------------------------------- */

/* Whether a text is words that could be meant as a goal's name. */
static bool looks_like_name(struct span text) {
    bool has_word = text.bytes == 0;
    for (size_t i = 0; i < text.bytes; i++) {
        if (i == MAX_NAME_BYTES || (!is_letter(text.start[i]) && !strchr("-_ ", text.start[i])))
            return false;
        has_word |= i > 1 && is_letter(text.start[i]) && is_letter(text.start[i - 1]);
    }
    return has_word;
}

/* Reads a goal's name or board. `code` is that of an unknown name. */
static bool read_goal(struct written_goal *goal, const struct passage *passage,
                      struct stated_size size, struct board_rules rules, struct meter *meter,
                      taquin_code code, taquin_error *error) {
    bool is_text = passage->form != PASSAGE_CELLS;
    goal->is_given = true;
    goal->name = is_text ? goal_named(passage->text) : GOAL_COUNT;
    if (goal->name != GOAL_COUNT) return true;
    rules.field = "goal";
    rules.is_goal = true;
    rules.goal = NULL;
    bool is_read =
        written_board_read(&goal->board, passage, size, &rules, meter, error) == BOARD_GOOD;
    /* "blank-lost" happens to be a board of letters, with "-" as its blank. */
    struct span text = span_trimmed(passage->text);
    bool is_near_name = text.bytes > 5 && strncasecmp(text.start, "blank", 5) == 0;
    uint32_t line = is_read || !error->line ? passage->line : error->line;
    if (is_text && looks_like_name(text) && (!is_read || is_near_name))
        error_set(error, code, "goal", "unknown goal '%.*s'; use " GOAL_NAME_LIST ", or a board",
                  QUOTE(text));
    else if (is_read || error->code == TAQUIN_OUT_OF_MEMORY || error->code == TAQUIN_STOPPED)
        return is_read;
    else
        error_set(error, error->code, "goal", "in the goal, %s", error->message);
    error->line = line;
    return false;
}

/* A record_reader for the options' goal. Of a start and a goal, it takes the goal. */
static bool take_goal(void *context, const struct taquin_record *record, taquin_error *error) {
    struct puzzle_reader *reader = context;
    const struct passage *passage = record->goal.text.start ? &record->goal : &record->board;
    reader->goal_dropped = record->dropped;
    return record_check(record, "goal", error) &&
           read_goal(&reader->goal, passage, record->size, reader->options.rules,
                     reader->options.meter, TAQUIN_INVALID_ARGUMENT, error);
}

static bool read_given_goal(struct puzzle_reader *reader, const taquin_spelling *spelling,
                            taquin_error *error) {
    reader->goal.is_given = true;
    struct span text = {spelling->text, spelling->text_bytes};
    bool is_ascii = text.start && text.bytes <= MAX_NAME_BYTES && looks_like_name(text);
    reader->goal.name = is_ascii ? goal_named(text) : GOAL_COUNT;
    if (reader->goal.name != GOAL_COUNT) return true;
    reader->goal_source = calloc(1, sizeof *reader->goal_source);
    if (!reader->goal_source) return error_no_memory(error);
    struct file_options options = {.rules = reader->options.rules, .meter = reader->options.meter};
    options.rules.field = "goal";
    options.rules.is_goal = true;
    if (spelling_read_one(reader->goal_source, spelling, &options, take_goal, reader, error)) {
        if (reader->goal.name == GOAL_COUNT) reader->options.rules.goal = &reader->goal.board;
        return true;
    }
    /* An error's line is one of the board's text. */
    error->line = 0;
    return false;
}

static bool check_given_side(const char *name, int cells, size_t max_side, taquin_error *error) {
    if (cells < 0)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, name, "a side cannot be negative");
    return cells == 0 || check_side(name, name, (size_t)cells, max_side, error);
}

bool puzzle_reader_open(struct puzzle_reader *reader, const taquin_read_options *options,
                        bool reads_boards, struct meter *meter, taquin_error *error) {
    bool has_max_side = options->max_side >= 0 && options->max_side <= TAQUIN_MAX_SIDE;
    size_t max_side = has_max_side ? (size_t)options->max_side : TAQUIN_MAX_SIDE;
    memset(reader, 0, offsetof(struct puzzle_reader, goal_dropped.pieces));
    reader->goal_source = NULL;
    reader->options = (struct file_options){.rules = {.field = "board",
                                                      .blank = span_of(options->blank),
                                                      .width = (size_t)options->width,
                                                      .height = (size_t)options->height,
                                                      .max_side = max_side,
                                                      .may_stay_flat = reads_boards},
                                            .has_goal = options->goal != NULL,
                                            .has_pairs = options->pairs,
                                            .column = options->column,
                                            .move_columns = options->move_columns,
                                            .meter = meter};
    struct span blank = reader->options.rules.blank;
    bool is_open = utf8_check(blank.start, blank.bytes, TAQUIN_INVALID_ARGUMENT, "blank", error) &&
                   check_given_side("width", options->width, max_side, error) &&
                   check_given_side("height", options->height, max_side, error) &&
                   (!options->goal || read_given_goal(reader, options->goal, error));
    reader->options.rules.may_stay_flat = false;
    return is_open;
}

void puzzle_reader_close(struct puzzle_reader *reader) {
    if (!reader->goal_source) return;
    written_board_free(&reader->goal.board);
    spelling_source_free(reader->goal_source);
    free(reader->goal_source);
}

/* ---- Puzzles --------------------------------------------------------------------------------- */

/* Writes the goal cell of each tile in rising order, and then the blank's. */
static void place_tiles(const struct written_goal *goal, const struct puzzle_parts *parts,
                        struct span blank, uint16_t *cells) {
    goal_cells(goal->name, parts->width, parts->height, cells);
    if (goal->is_given) return;
    size_t count = parts->labels->tile_count;
    size_t before_blank = labels_before_blank(parts->labels, blank);
    for (size_t i = before_blank; i < count; i++) cells[i]++;
    cells[count] = (uint16_t)before_blank;
}

/* `parts` lacks only what the board and the goal give. It is of no use afterwards. */
static taquin_puzzle *join(struct puzzle_parts *parts, const struct written_board *board,
                           const struct written_goal *goal, struct span blank,
                           taquin_error *error) {
    parts->width = (int)written_width(board);
    parts->height = (int)(written_cells(board) / written_width(board));
    parts->labels = &board->labels;
    struct goal_match match = {0};
    bool is_matched = false;
    if (goal->name == GOAL_COUNT) {
        is_matched = goal_match(&match, board, &goal->board, error);
    } else {
        match.cells = malloc(written_cells(board) * sizeof *match.cells);
        is_matched = match.cells || error_no_memory(error);
        if (match.cells) place_tiles(goal, parts, blank, match.cells);
    }
    parts->goal_cells = match.cells;
    parts->open = match.is_open ? &match.open : NULL;
    taquin_puzzle *puzzle = is_matched ? puzzle_new(parts, error) : NULL;
    parts->open = NULL;
    free(match.cells);
    return puzzle;
}

/* One reading of a record. */
struct record_reading {
    const struct puzzle_reader *reader;
    struct meter *meter;
    struct board_rules rules;
    taquin_puzzle *puzzle;
};

static taquin_puzzle *read_against(const struct record_reading *reading,
                                   const struct taquin_record *record,
                                   const struct written_goal *goal, taquin_error *error) {
    struct board_rules rules = reading->rules;
    rules.goal = goal->name == GOAL_COUNT ? &goal->board : NULL;
    struct puzzle_parts parts;
    parts.ignored_count = dropped_list(&record->dropped, parts.ignored, 0);
    parts.ignored_count =
        dropped_list(&reading->reader->goal_dropped, parts.ignored, parts.ignored_count);
    struct written_board board = {0};
    enum board_outcome outcome =
        written_board_read(&board, &record->board, record->size, &rules, reading->meter, error);
    taquin_puzzle *puzzle =
        outcome == BOARD_GOOD ? join(&parts, &board, goal, rules.blank, error) : NULL;
    written_board_free(&board);
    return puzzle;
}

static bool have_same_goal(const struct board *first, const struct board *second) {
    if (first->width != second->width) return false;
    for (int cell = 0; cell < board_cells(first); cell++)
        if (first->tiles[cell] != second->tiles[cell] ||
            board_wants(first, cell) != board_wants(second, cell))
            return false;
    return true;
}

/* Reads a record that has its own goal, with which the options' goal must agree. */
static taquin_puzzle *read_with_own_goal(const struct record_reading *reading,
                                         const struct taquin_record *record, taquin_error *error) {
    size_t most_bytes = FREE_GOAL_BYTES + GOAL_BYTES_PER_BOARD_BYTE *
                                              (record->board.text.bytes + record->board.count);
    if (record->goal.text.bytes > most_bytes) {
        error_set(error, TAQUIN_LIMIT_EXCEEDED, "goal",
                  "the goal on line %u is far longer than this board", record->goal.line);
        return NULL;
    }
    struct written_goal own = {0};
    struct board_rules rules = reading->rules;
    rules.may_stay_flat = true;
    bool has_goal = read_goal(&own, &record->goal, (struct stated_size){0}, rules, reading->meter,
                              TAQUIN_INVALID_BOARD, error);
    taquin_puzzle *puzzle = has_goal ? read_against(reading, record, &own, error) : NULL;
    written_board_free(&own.board);
    if (!puzzle || !reading->reader->goal.is_given) return puzzle;
    taquin_puzzle *other = read_against(reading, record, &reading->reader->goal, error);
    bool is_same = other && have_same_goal(&other->board, &puzzle->board);
    if (!is_same && (other || error->code != TAQUIN_OUT_OF_MEMORY))
        error_set(error, TAQUIN_INVALID_BOARD, "goal",
                  "the text has its own goal, on line %u, and 'goal' is another; give only one",
                  record->goal.line);
    free(other);
    if (!is_same) free(puzzle);
    return is_same ? puzzle : NULL;
}

/* A record_reader whose context is a record_reading. */
static bool take_puzzle(void *context, const struct taquin_record *record, taquin_error *error) {
    struct record_reading *reading = context;
    if (!record_check(record, "board", error)) return false;
    reading->rules = reading->reader->options.rules;
    if (record->blank.start) {
        struct cell own = cell_of(record->blank);
        if (reading->rules.blank.start && !cell_is_named_blank(&own, &reading->rules))
            return error_set(
                error, TAQUIN_INVALID_BOARD, "blank",
                "the text names '%.*s' as the blank, and 'blank' is another; give only one",
                QUOTE(record->blank));
        reading->rules.blank = record->blank;
    }
    reading->puzzle = record->goal.text.start
                          ? read_with_own_goal(reading, record, error)
                          : read_against(reading, record, &reading->reader->goal, error);
    return reading->puzzle != NULL;
}

/* The numbers from 1 on a named goal. A named blank among them is left out. */
static taquin_puzzle *numbered_goal(const struct puzzle_reader *reader, taquin_error *error) {
    const struct board_rules *rules = &reader->options.rules;
    size_t width = rules->width ? rules->width : DEFAULT_SIDE;
    size_t count = width * (rules->height ? rules->height : width);
    int64_t missing = reader->goal.is_given ? 0 : cell_of(rules->blank).value;
    if (missing <= 0 || cell_of(rules->blank).kind != CELL_NUMBER) missing = (int64_t)count;
    uint16_t *cells = malloc(count * sizeof *cells);
    struct labels labels = {.kind = LABELS_NUMBERS,
                            .has_order = true,
                            .tile_count = count - 1,
                            .tiles = calloc(count, sizeof(struct label))};
    struct puzzle_parts parts = {.width = (int)width,
                                 .height = (int)(count / width),
                                 .labels = &labels,
                                 .goal_cells = cells};
    taquin_puzzle *puzzle = NULL;
    if (cells && labels.tiles) {
        for (int64_t i = 0; i + 1 < (int64_t)count; i++)
            labels.tiles[i].value = i + 1 + (i + 1 >= missing);
        place_tiles(&reader->goal, &parts, rules->blank, cells);
        for (size_t i = 0; i + 1 < count; i++) labels.tiles[i].cell = cells[i];
        labels.blank_cell = cells[count - 1];
        puzzle = puzzle_new(&parts, error);
    } else {
        error_no_memory(error);
    }
    free(cells);
    free(labels.tiles);
    return puzzle;
}

static taquin_puzzle *solved_puzzle(const struct puzzle_reader *reader, taquin_error *error) {
    if (reader->goal.name != GOAL_COUNT) return numbered_goal(reader, error);
    const struct written_board *goal = &reader->goal.board;
    /* A lone "?" beside a blank is a label like any other. */
    size_t wildcards = 0;
    for (size_t cell = 0; cell < written_cells(goal); cell++)
        wildcards += goal->grid.tokens.cells[cell].kind == CELL_WILDCARD;
    if (wildcards > 1 || goal->labels.blank_cell == NO_CELL) {
        error_set(error, TAQUIN_INVALID_ARGUMENT, "goal",
                  "a goal with '?' does not say which tiles there are");
        return NULL;
    }
    struct puzzle_parts parts;
    parts.ignored_count = dropped_list(&reader->goal_dropped, parts.ignored, 0);
    return join(&parts, goal, &reader->goal, reader->options.rules.blank, error);
}

/* ---- The public functions -------------------------------------------------------------------- */

/* Returns the puzzle, unless there is none or the budget ended the reading. */
static taquin_puzzle *finish(struct record_reading *reading, bool is_read, taquin_error *fault,
                             taquin_error *error) {
    if (meter_finish(reading->meter, fault) && is_read) return reading->puzzle;
    taquin_puzzle_free(reading->puzzle);
    if (error) *error = *fault;
    return NULL;
}

/* Without a board, the puzzle is the solved one. */
static taquin_puzzle *read_puzzle(const taquin_spelling *board, const taquin_read_options *options,
                                  taquin_error *error) {
    taquin_read_options chosen;
    if (!options_take_read(&chosen, options, error)) return NULL;
    struct meter meter;
    meter_start(&meter, chosen.budget);
    taquin_error fault;
    struct puzzle_reader reader;
    struct record_reading reading = {.reader = &reader, .meter = &meter};
    struct spelling_source source = {0};
    bool is_read = puzzle_reader_open(&reader, &chosen, board != NULL, &meter, &fault);
    if (is_read && board) {
        is_read = spelling_read_one(&source, board, &reader.options, take_puzzle, &reading, &fault);
    } else if (is_read) {
        reading.puzzle = solved_puzzle(&reader, &fault);
        is_read = reading.puzzle != NULL;
    }
    spelling_source_free(&source);
    puzzle_reader_close(&reader);
    return finish(&reading, is_read, &fault, error);
}

taquin_puzzle *taquin_puzzle_read(const taquin_spelling *board, const taquin_read_options *options,
                                  taquin_error *error) {
    return read_puzzle(board, options, error);
}

taquin_puzzle *taquin_puzzle_solved(const taquin_read_options *options, taquin_error *error) {
    return read_puzzle(NULL, options, error);
}

taquin_puzzle *taquin_puzzle_parse(const char *board, const char *goal, taquin_error *error) {
    taquin_spelling goal_spelling = {.text = goal, .text_bytes = goal ? strlen(goal) : 0};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.goal = goal ? &goal_spelling : NULL;
    return read_puzzle(&(taquin_spelling){.text = board, .text_bytes = strlen(board)}, &options,
                       error);
}

taquin_puzzle *taquin_puzzle_read_record(const taquin_record *record,
                                         const taquin_read_options *options, taquin_error *error) {
    if (!record->reader) {
        error_set(error, TAQUIN_INVALID_ARGUMENT, "board", "this record holds a magic board");
        return NULL;
    }
    taquin_read_options chosen;
    if (!options_take_read(&chosen, options, error)) return NULL;
    struct meter meter;
    meter_start(&meter, chosen.budget);
    meter_expect(&meter, record->board.text.bytes);
    taquin_error fault;
    struct record_reading reading = {.reader = record->reader, .meter = &meter};
    return finish(&reading, take_puzzle(&reading, record, &fault), &fault, error);
}
