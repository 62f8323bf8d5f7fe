/* Reads the board and the goal alike, and matches their labels. */
#include "text/puzzle_reader.h"

#include "core/error.h"
#include "core/goals.h"
#include "text/goal_match.h"
#include "text/puzzle_labels.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SIDE = 4, FEWEST_CELLS = 4, MAX_NAME_BYTES = 256 };

struct goal {
    enum named_goal named; /* GOAL_COUNT when it is a board */
    struct side side;
};

struct puzzle_reader {
    taquin_read_options options;
    struct meter *meter;
    struct span blank;
    struct goal goal;
    enum repeats goal_repeats;
    /* The text of the options' goal, and what was dropped from it. */
    struct judge goal_judge;
    struct document goal_text;
    struct span ignored[RECORD_MAX_IGNORED];
    size_t ignored_count;
};

/* A goal that is yet to be read. */
static struct side goal_side(const struct puzzle_reader *reader) {
    return (struct side){.grid_rules = {.field = "goal",
                                        .blank = reader->blank,
                                        .trimmed_blank = span_trimmed(reader->blank)},
                         .label_rules = {.blank_is_optional = true,
                                         .repeats = reader->goal_repeats,
                                         .may_be_partial = true},
                         .options = &reader->options,
                         .may_stay_flat = true};
}

static bool leaves_room(const struct goal *goal) {
    return goal->named == GOAL_COUNT &&
           (goal->side.labels.has_repeats || goal->side.labels.has_wildcards);
}

/* The same for a board. Without a goal that is a board, its labels need an order. */
static struct side board_side(const struct puzzle_reader *reader, const struct goal *goal) {
    struct side side = goal_side(reader);
    side.grid_rules.field = "board";
    side.label_rules =
        (struct label_rules){.needs_order = goal->named != GOAL_COUNT,
                             .repeats = leaves_room(goal) ? REPEAT_ANY : REPEAT_NONE};
    side.goal = goal->named == GOAL_COUNT ? &goal->side : NULL;
    side.may_stay_flat = false;
    return side;
}

/* ---- Goals ----------------------------------------------------------------------------------- */

/* GOAL_COUNT when the text names none. */
static enum named_goal goal_named(struct span text) {
    struct span name = span_trimmed(text);
    int goal = 0;
    while (goal < GOAL_COUNT && !span_is(name, GOAL_NAMES[goal])) goal++;
    return goal;
}

static bool looks_like_name(struct span text) {
    if (text.bytes > MAX_NAME_BYTES) return false;
    for (size_t i = 0; i < text.bytes; i++)
        if (!is_letter(text.start[i]) && !strchr("-_ ", text.start[i])) return false;
    for (size_t i = 2; i < text.bytes; i++)
        if (is_letter(text.start[i]) && is_letter(text.start[i - 1])) return true;
    return text.bytes == 0;
}

/* Says that the fault is the goal's, or that its text is a misspelled name. That may happen to be a
 * board of letters, with '-' or '_' as its blank. */
static bool check_goal(bool is_read, struct span text, taquin_code code, taquin_error *error) {
    bool is_near_name =
        text.start && text.bytes > 5 && span_is((struct span){text.start, 5}, "blank");
    if (text.start && looks_like_name(text) && (!is_read || is_near_name))
        return error_set(error, code, "goal",
                         "unknown goal '%.*s'; use blank-last, blank-first, snail, or a board",
                         QUOTE(text));
    if (is_read || error->code == TAQUIN_OUT_OF_MEMORY) return is_read;
    uint32_t line = error->line;
    error_set(error, error->code, "goal", "in the goal, %s", error->message);
    error->line = code == TAQUIN_INVALID_BOARD ? line : 0;
    return false;
}

/* A record_reader for the options' goal. Of a start and a goal, it takes the goal. */
static bool take_goal(void *context, const struct taquin_record *record, taquin_error *error) {
    struct puzzle_reader *reader = context;
    struct passage passage = record->goal.text.start ? record->goal : record->board;
    if (record->fault.code != TAQUIN_OK) *error = record->fault;
    reader->ignored_count = record_list_ignored(record, reader->ignored, 0);
    reader->goal.side.size = record->size;
    reader->goal.named = goal_named(passage.text);
    return record->fault.code == TAQUIN_OK &&
           (reader->goal.named != GOAL_COUNT ||
            side_read(&reader->goal.side, passage, reader->meter, error) == VERDICT_GOOD);
}

/* ---- Judges ---------------------------------------------------------------------------------- */

static enum verdict weigh_side(struct side *side, struct span text, struct meter *meter,
                               struct shape *shape) {
    taquin_error error;
    enum verdict verdict = side_read(side, (struct passage){text, 1}, meter, &error);
    const struct grid *grid = &side->reading.grid;
    struct goal_match match = {0};
    if (verdict == VERDICT_GOOD && side->goal && !goal_match(&match, side, &error))
        verdict = VERDICT_BAD;
    free(match.cells);
    if (verdict == VERDICT_BAD && grid->row_cells && !grid->is_packed) {
        side->label_rules = (struct label_rules){
            .grid = &side->grid_rules, .repeats = REPEAT_WORDS, .may_be_partial = true};
        side->width = grid->row_cells;
        if (labels_read(&side->labels, grid, &side->label_rules, &error))
            verdict = VERDICT_UNMATCHED;
    }
    *shape = (struct shape){.cells = side_cells(side),
                            .height = side->width ? side_cells(side) / side->width : 0,
                            .is_packed = grid->is_packed,
                            .repeats_words = side->labels.repeats_words,
                            .has_no_blank_mark =
                                verdict != VERDICT_BAD && !side->grid_rules.blank.start &&
                                side->labels.blank_cell != NO_CELL &&
                                !is_blank_mark(grid->tokens.cells[side->labels.blank_cell].text)};
    side_free(side);
    return verdict;
}

static enum verdict weigh_board(const struct judge *judge, struct span text, struct shape *shape) {
    const struct puzzle_reader *reader = judge->context;
    struct side side = board_side(reader, &reader->goal);
    return weigh_side(&side, text, judge->meter, shape);
}

static enum verdict weigh_goal(const struct judge *judge, struct span text, struct shape *shape) {
    struct side side = goal_side(judge->context);
    side.may_stay_flat = false;
    return weigh_side(&side, text, judge->meter, shape);
}

static size_t rows_of_pair(const struct judge *judge, struct span start, struct span goal,
                           struct stated_size size) {
    struct taquin_record record = {.board = {start, 1}, .goal = {goal, 1}, .size = size};
    taquin_error error;
    taquin_puzzle *puzzle = puzzle_reader_read_record(judge->context, &record, &error);
    size_t rows = puzzle ? (size_t)puzzle->board.height : 0;
    free(puzzle);
    return rows;
}

/* Boards that may repeat labels cannot be cut apart by their repeats, and so need the goal's shape.
 */
struct judge puzzle_reader_judge(const struct puzzle_reader *reader) {
    const struct side *goal = &reader->goal.side;
    bool has_shape = leaves_room(&reader->goal) && goal->width;
    return (struct judge){.weigh = weigh_board,
                          .rows_of_pair = rows_of_pair,
                          .context = reader,
                          .meter = reader->meter,
                          .field = "board",
                          .blank = reader->blank,
                          .width = has_shape ? goal->width : (size_t)reader->options.width,
                          .height = has_shape ? side_cells(goal) / goal->width
                                              : (size_t)reader->options.height,
                          .may_repeat = leaves_room(&reader->goal),
                          .column = reader->options.column,
                          .pairs = reader->options.pairs,
                          .has_word_labels = reader->goal.named == GOAL_COUNT &&
                                             reader->goal.side.labels.kind == LABELS_WORDS};
}

/* ---- The reader ------------------------------------------------------------------------------ */

static bool read_goal_text(struct puzzle_reader *reader, struct span text, enum repeats repeats,
                           taquin_error *error) {
    document_free(&reader->goal_text);
    reader->goal_text = (struct document){0};
    reader->goal_repeats = reader->goal.side.label_rules.repeats = repeats;
    bool is_read =
        document_read_one(&reader->goal_text, text, &reader->goal_judge, take_goal, reader, error);
    reader->goal_repeats = REPEAT_ANY;
    /* What is left of a small goal whose first row was taken for its size is no board. */
    return is_read && (repeats == REPEAT_ANY || reader->goal.named != GOAL_COUNT ||
                       side_cells(&reader->goal.side) >= FEWEST_CELLS ||
                       error_set(error, TAQUIN_INVALID_BOARD, "goal", "too few cells"));
}

/* Finds the name of the options' goal, or reads it as a board. */
static bool read_goal(struct puzzle_reader *reader, taquin_error *error) {
    const taquin_spelling *spelling = reader->options.goal;
    if (!spelling) return true;
    struct span text = {spelling->text, spelling->text_bytes};
    struct judge *judge = &reader->goal_judge;
    *judge = (struct judge){.weigh = weigh_goal,
                            .context = reader,
                            .meter = reader->meter,
                            .field = "goal",
                            .blank = reader->blank,
                            .width = (size_t)reader->options.width,
                            .height = (size_t)reader->options.height};
    reader->goal.named = text.start ? goal_named(text) : GOAL_COUNT;
    if (reader->goal.named != GOAL_COUNT) return true;
    if (!text.start)
        return check_goal(side_read_cells(&reader->goal.side, spelling, reader->meter, error) ==
                              VERDICT_GOOD,
                          text, TAQUIN_INVALID_ARGUMENT, error);
    /* If numbers may repeat, a title such as "Level 1" can pass for a row. So that comes second. */
    bool is_read =
        read_goal_text(reader, text, REPEAT_WORDS, error) ||
        (error->code == TAQUIN_INVALID_BOARD && read_goal_text(reader, text, REPEAT_ANY, error));
    return check_goal(is_read, text, TAQUIN_INVALID_ARGUMENT, error);
}

static bool check_options(taquin_read_options *options, taquin_error *error) {
    if (options->max_side < 0 || options->max_side > TAQUIN_MAX_SIDE)
        options->max_side = TAQUIN_MAX_SIDE;
    if (options->width < 0 || options->height < 0)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, options->width < 0 ? "width" : "height",
                         "a side cannot be negative");
    return (!options->width || side_check_length("width", "width", (size_t)options->width,
                                                 options->max_side, error)) &&
           (!options->height || side_check_length("height", "height", (size_t)options->height,
                                                  options->max_side, error));
}

struct puzzle_reader *puzzle_reader_new(const taquin_read_options *options, bool reads_boards,
                                        struct meter *meter, taquin_error *error) {
    struct puzzle_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_no_memory(error);
        return NULL;
    }
    reader->options = *options;
    reader->meter = meter;
    reader->goal_repeats = REPEAT_ANY;
    reader->blank = (struct span){options->blank, options->blank ? strlen(options->blank) : 0};
    reader->goal.side = goal_side(reader);
    reader->goal.side.may_stay_flat = reads_boards;
    if (check_options(&reader->options, error) && read_goal(reader, error)) return reader;
    puzzle_reader_free(reader);
    return NULL;
}

void puzzle_reader_free(struct puzzle_reader *reader) {
    if (!reader) return;
    side_free(&reader->goal.side);
    document_free(&reader->goal_text);
    free(reader);
}

/* ---- Puzzles --------------------------------------------------------------------------------- */

/* `record` is where the board came from, or NULL. */
static taquin_puzzle *join(const struct puzzle_reader *reader, const struct side *board,
                           enum named_goal named, const struct taquin_record *record,
                           taquin_error *error) {
    struct puzzle_parts parts = {.width = (int)board->width,
                                 .height = (int)(side_cells(board) / board->width),
                                 .labels = &board->labels};
    if (record) parts.ignored_count = record_list_ignored(record, parts.ignored, 0);
    for (size_t i = 0; i < reader->ignored_count; i++)
        parts.ignored[parts.ignored_count++] = reader->ignored[i];
    struct goal_match match = {0};
    if (named != GOAL_COUNT) match.cells = malloc(side_cells(board) * sizeof *match.cells);
    if (match.cells) goal_cells(named, parts.width, parts.height, match.cells);
    bool is_matched = named == GOAL_COUNT ? goal_match(&match, board, error)
                                          : match.cells || error_no_memory(error);
    parts.goal_cells = match.cells;
    parts.open = match.is_open ? &match.open : NULL;
    taquin_puzzle *puzzle = is_matched ? puzzle_new(&parts, reader->meter, error) : NULL;
    free(match.cells);
    return puzzle;
}

static taquin_puzzle *read_against(const struct puzzle_reader *reader,
                                   const struct taquin_record *record, const struct goal *goal,
                                   taquin_error *error) {
    struct side board = board_side(reader, goal);
    board.size = record->size;
    bool is_read = side_read(&board, record->board, reader->meter, error) == VERDICT_GOOD;
    taquin_puzzle *puzzle = is_read ? join(reader, &board, goal->named, record, error) : NULL;
    side_free(&board);
    return puzzle;
}

/* Whether the options' goal makes the same puzzle of the record as the record's own goal did. */
static bool goals_agree(const struct puzzle_reader *reader, const struct taquin_record *record,
                        const taquin_puzzle *puzzle, taquin_error *error) {
    taquin_puzzle *other = read_against(reader, record, &reader->goal, error);
    if (!other && error->code == TAQUIN_OUT_OF_MEMORY) return false;
    bool is_same = other && other->board.width == puzzle->board.width &&
                   memcmp(other->board.tiles, puzzle->board.tiles,
                          (size_t)board_cells(&puzzle->board) * sizeof(uint16_t)) == 0;
    for (int cell = 0; is_same && cell < board_cells(&puzzle->board); cell++)
        is_same = board_wants(&other->board, cell) == board_wants(&puzzle->board, cell);
    free(other);
    return is_same ||
           error_set(error, TAQUIN_INVALID_BOARD, "goal",
                     "the text has its own goal, on line %u, and 'goal' is another; give only one",
                     record->goal.line);
}

taquin_puzzle *puzzle_reader_read_record(const struct puzzle_reader *reader,
                                         const struct taquin_record *record, taquin_error *error) {
    if (record->fault.code != TAQUIN_OK) {
        *error = record->fault;
        return NULL;
    }
    if (!record->goal.text.start) return read_against(reader, record, &reader->goal, error);
    struct span name = span_stripped(span_before_comment(record->goal.text), " \t\"',;");
    struct goal own = {.named = goal_named(name), .side = goal_side(reader)};
    bool has_goal =
        own.named != GOAL_COUNT ||
        check_goal(side_read(&own.side, record->goal, reader->meter, error) == VERDICT_GOOD, name,
                   TAQUIN_INVALID_BOARD, error);
    taquin_puzzle *puzzle = has_goal ? read_against(reader, record, &own, error) : NULL;
    side_free(&own.side);
    if (!puzzle || !reader->options.goal || goals_agree(reader, record, puzzle, error))
        return puzzle;
    free(puzzle);
    return NULL;
}

struct outcome {
    const struct puzzle_reader *reader;
    taquin_puzzle *puzzle;
};

static bool take_puzzle(void *context, const struct taquin_record *record, taquin_error *error) {
    struct outcome *outcome = context;
    free(outcome->puzzle);
    outcome->puzzle = puzzle_reader_read_record(outcome->reader, record, error);
    return outcome->puzzle != NULL;
}

taquin_puzzle *puzzle_reader_read(const struct puzzle_reader *reader,
                                  const taquin_spelling *spelling, taquin_error *error) {
    struct outcome outcome = {.reader = reader};
    if (!spelling->text) {
        struct side board = board_side(reader, &reader->goal);
        if (side_read_cells(&board, spelling, reader->meter, error) == VERDICT_GOOD)
            outcome.puzzle = join(reader, &board, reader->goal.named, NULL, error);
        side_free(&board);
        return outcome.puzzle;
    }
    struct judge judge = puzzle_reader_judge(reader);
    struct document document = {0};
    bool is_read = document_read_one(&document, (struct span){spelling->text, spelling->text_bytes},
                                     &judge, take_puzzle, &outcome, error);
    document_free(&document);
    if (is_read) return outcome.puzzle;
    free(outcome.puzzle);
    return NULL;
}

static taquin_puzzle *numbered_goal(const struct puzzle_reader *reader, taquin_error *error) {
    const taquin_read_options *options = &reader->options;
    int width = options->width ? options->width : DEFAULT_SIDE;
    int height = options->height ? options->height : width;
    size_t count = (size_t)width * (size_t)height;
    uint16_t *cells = malloc(count * sizeof *cells);
    struct labels labels = {.kind = LABELS_NUMBERS,
                            .has_order = true,
                            .tile_count = count - 1,
                            .tiles = calloc(count, sizeof(struct label))};
    taquin_puzzle *puzzle = NULL;
    if (cells && labels.tiles) {
        goal_cells(reader->goal.named, width, height, cells);
        labels.blank_cell = cells[count - 1];
        for (size_t i = 0; i < labels.tile_count; i++)
            labels.tiles[i] =
                (struct label){.text = SPAN(""), .value = (int64_t)i + 1, .cell = cells[i]};
        struct puzzle_parts parts = {
            .width = width, .height = height, .labels = &labels, .goal_cells = cells};
        puzzle = puzzle_new(&parts, reader->meter, error);
    } else {
        error_no_memory(error);
    }
    free(cells);
    free(labels.tiles);
    return puzzle;
}

taquin_puzzle *puzzle_reader_solved(const struct puzzle_reader *reader, taquin_error *error) {
    if (reader->goal.named != GOAL_COUNT) return numbered_goal(reader, error);
    struct side board = reader->goal.side;
    /* A lone "?" beside a blank is a label like any other. */
    size_t wildcards = 0;
    for (size_t i = 0; i < board.labels.tile_count; i++)
        wildcards += is_wildcard(board.labels.tiles[i].text);
    if (wildcards > 1 || board.labels.blank_cell == NO_CELL) {
        error_set(error, TAQUIN_INVALID_ARGUMENT, "goal",
                  "a goal with '?' does not say which tiles there are");
        return NULL;
    }
    board.goal = &reader->goal.side;
    return join(reader, &board, GOAL_COUNT, NULL, error);
}
