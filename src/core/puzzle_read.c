/* Making a puzzle of a board and a goal as they were written. */
#include "core/error.h"
#include "core/goals.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "core/read/split.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_SIDE = 2, DEFAULT_SIDE = 4 };

/* The board or the goal. */
struct side {
    struct sheet_rules sheet_rules;
    struct label_rules label_rules;
    const taquin_read_options *options;
    const struct side *goal; /* for the board, when the goal is a board */
    bool may_stay_flat;      /* for a goal that can take the board's shape */
    struct reading reading;
    struct labels labels;
    size_t width; /* 0 while flat */
};

static size_t cell_count(const struct side *side) {
    return side->reading.sheet.tokens.cell_count;
}

static bool check_side(const char *field, const char *name, size_t cells, int max_side,
                       taquin_error *error) {
    if (cells > (size_t)max_side)
        return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                         "the %s is %zu cells; the limit is %d", name, cells, max_side);
    return cells >= MIN_SIDE ||
           error_set(error, TAQUIN_INVALID_BOARD, field,
                     "the %s is %zu; a board has at least 2 rows and 2 columns", name, cells);
}

static bool check_shape(const struct side *side, taquin_error *error) {
    const taquin_read_options *options = side->options;
    const char *field = side->sheet_rules.field;
    size_t count = cell_count(side);
    size_t height = count / side->width;
    if (count % side->width || (options->width && (size_t)options->width != side->width) ||
        (options->height && (size_t)options->height * side->width != count)) {
        bool blames_width = options->width && (!options->height || count % (size_t)options->width ||
                                               (size_t)options->width != side->width);
        const char *name = blames_width ? "width" : "height";
        int given = blames_width ? options->width : options->height;
        if (side->reading.sheet.row_cells)
            return error_set(error, TAQUIN_INVALID_BOARD, name,
                             "'%s' is %d, but the %s is %zu wide and %zu high", name, given, field,
                             side->width, height);
        return error_set(error, TAQUIN_INVALID_BOARD, name,
                         "'%s' is %d, which does not fit the %s's %zu cells", name, given, field,
                         count);
    }
    return check_side(field, "width", side->width, options->max_side, error) &&
           check_side(field, "height", height, options->max_side, error);
}

static size_t width_of(const struct side *side) {
    size_t count = cell_count(side);
    size_t height = (size_t)side->options->height;
    if (side->reading.sheet.row_cells) return side->reading.sheet.row_cells;
    if (side->options->width) return (size_t)side->options->width;
    if (height) return count > height ? count / height : 1;
    if (side->goal && side->goal->width) return side->goal->width;
    size_t root = 1;
    while (root * root < count) root++;
    return root * root == count && !side->may_stay_flat ? root : 0;
}

static bool fail_needs_width(const struct side *side, taquin_error *error) {
    size_t count = cell_count(side);
    size_t root = 1;
    while ((root + 1) * (root + 1) <= count) root++;
    size_t height = root;
    while (count % height) height--;
    struct span first = side->reading.sheet.tokens.cells[0].text;
    if (root * root + 1 == count && height > 1)
        return error_set(error, TAQUIN_INVALID_BOARD, "width",
                         "these %zu cells could be a %zux%zu board, or a %zux%zu board after the "
                         "number %.*s: give 'width'",
                         count, count / height, height, root, root, QUOTE(first));
    if (height == 1)
        return error_set(error, TAQUIN_INVALID_BOARD, side->sheet_rules.field,
                         "%zu cells make no board of any width; is one missing or extra?", count);
    return error_set(error, TAQUIN_INVALID_BOARD, "width",
                     "these %zu cells could be %zux%zu or %zux%zu: give 'width', or write rows",
                     count, count / height, height, height, count / height);
}

static bool fits_goal(const struct side *board, taquin_error *error) {
    const struct side *goal = board->goal;
    size_t count = cell_count(board);
    if (cell_count(goal) != count)
        return error_set(error, TAQUIN_INVALID_BOARD, "goal",
                         "the board has %zu cells, but the goal has %zu", count, cell_count(goal));
    if (!goal->width || goal->width == board->width) return true;
    return error_set(error, TAQUIN_INVALID_BOARD, "goal",
                     "the board is %zux%zu, but the goal is %zux%zu", board->width,
                     count / board->width, goal->width, count / goal->width);
}

static enum verdict judge_side(void *context, struct reading *reading, taquin_error *error) {
    struct side *side = context;
    side->width = width_of(side);
    bool is_shaped = !side->goal || fits_goal(side, error);
    is_shaped = is_shaped && (!side->width || check_shape(side, error));
    if (!is_shaped) return VERDICT_BAD;
    struct sheet shaped = reading->sheet;
    shaped.row_cells = side->width;
    bool is_labelled = labels_read(&side->labels, &shaped, &side->label_rules, error);
    if (!is_labelled) return error->code == TAQUIN_INVALID_BOARD ? VERDICT_BAD : VERDICT_BAD_AS_IS;
    if (side->width || side->may_stay_flat) return VERDICT_GOOD;
    fail_needs_width(side, error);
    /* A first number that could be a tile is not dropped, unless no board has so many cells. */
    return strcmp(error->field, "width") == 0 ? VERDICT_BAD_AS_IS : VERDICT_BAD;
}

static bool read_side(struct side *side, const taquin_spelling *spelling, const char *field,
                      taquin_error *error) {
    side->sheet_rules = (struct sheet_rules){field, side->options->blank, false};
    side->label_rules.sheet = &side->sheet_rules;
    return reading_find(&side->reading, spelling, &side->sheet_rules, judge_side, side, error);
}

static void free_side(struct side *side) {
    reading_free(&side->reading);
    free(side->labels.tiles);
}

static bool looks_like_name(struct span text) {
    for (size_t i = 0; i < text.bytes; i++)
        if (!is_letter(text.start[i]) && !strchr("-_ ", text.start[i])) return false;
    for (size_t i = 2; i < text.bytes; i++)
        if (is_letter(text.start[i]) && is_letter(text.start[i - 1])) return true;
    return text.bytes == 0;
}

/* Finds the goal's name, or reads it as a board and gives GOAL_COUNT. */
static bool read_goal(struct side *goal, enum named_goal *named, taquin_error *error) {
    const taquin_spelling *spelling = goal->options->goal;
    struct span text = spelling ? (struct span){spelling->text, spelling->text_bytes}
                                : (struct span){GOAL_NAMES[0], strlen(GOAL_NAMES[0])};
    *named = text.start ? goal_named(text) : GOAL_COUNT;
    if (*named != GOAL_COUNT) return true;
    goal->label_rules.blank_is_optional = true;
    bool is_read = read_side(goal, spelling, "goal", error);
    /* A misspelled name may happen to be a board of letters, with '-' or '_' as its blank. */
    bool is_near_name =
        text.start && text.bytes > 5 && span_is((struct span){text.start, 5}, "blank");
    if (text.start && looks_like_name(text) && (!is_read || is_near_name))
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "goal",
                         "unknown goal '%.*s'; use blank-last, blank-first, snail, or a board",
                         QUOTE(text));
    if (is_read || error->code == TAQUIN_OUT_OF_MEMORY) return is_read;
    return error_set(error, error->code, "goal", "in the goal, %s", error->message);
}

static bool match_labels(const struct side *board, uint16_t *cells, taquin_error *error) {
    const struct labels *ours = &board->labels;
    const struct labels *theirs = &board->goal->labels;
    enum label_kind kind = ours->kind == theirs->kind ? ours->kind : LABELS_WORDS;
    for (size_t i = 0; i < ours->tile_count; i++) {
        cells[i] = (uint16_t)theirs->tiles[i].cell;
        if (label_compare(kind, &ours->tiles[i], &theirs->tiles[i]) == 0) continue;
        /* Both lists are sorted, so the lesser label of the first pair that differs has no twin. */
        bool is_ours = label_compare(kind, &ours->tiles[i], &theirs->tiles[i]) < 0;
        const struct label *tile = is_ours ? &ours->tiles[i] : &theirs->tiles[i];
        char place[PLACE_BYTES];
        sheet_place(is_ours ? &board->reading.sheet : &board->goal->reading.sheet, tile->cell,
                    place);
        return error_set(error, TAQUIN_INVALID_BOARD, "goal",
                         "tile %.*s (%s) is in the %s but not in the %s", QUOTE(tile->text), place,
                         is_ours ? "board" : "goal", is_ours ? "goal" : "board");
    }
    cells[ours->tile_count] = (uint16_t)theirs->blank_cell;
    return true;
}

static taquin_puzzle *join(const struct side *board, enum named_goal named, taquin_error *error) {
    uint16_t *cells = malloc(cell_count(board) * sizeof *cells);
    if (!cells) {
        error_no_memory(error);
        return NULL;
    }
    struct puzzle_parts parts = {.width = (int)board->width,
                                 .height = (int)(cell_count(board) / board->width),
                                 .labels = &board->labels,
                                 .goal_cells = cells};
    for (const struct side *side = board; side; side = side->goal)
        for (size_t i = 0; i < side->reading.ignored_count; i++)
            parts.ignored[parts.ignored_count++] = side->reading.ignored[i];
    if (named != GOAL_COUNT) goal_cells(named, parts.width, parts.height, cells);
    bool is_matched = named != GOAL_COUNT || match_labels(board, cells, error);
    taquin_puzzle *puzzle = is_matched ? puzzle_new(&parts, error) : NULL;
    free(cells);
    return puzzle;
}

static bool adopt(taquin_read_options *options, const taquin_read_options *given,
                  taquin_error *error) {
    *options = (taquin_read_options)TAQUIN_READ_OPTIONS_INIT;
    options_adopt(options, given);
    if (options->max_side < 0 || options->max_side > TAQUIN_MAX_SIDE)
        options->max_side = TAQUIN_MAX_SIDE;
    if (options->width < 0 || options->height < 0)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, options->width < 0 ? "width" : "height",
                         "a side cannot be negative");
    return (!options->width ||
            check_side("width", "width", (size_t)options->width, options->max_side, error)) &&
           (!options->height ||
            check_side("height", "height", (size_t)options->height, options->max_side, error));
}

taquin_puzzle *puzzle_read_one(const taquin_spelling *spelling, const taquin_read_options *options,
                               taquin_error *error) {
    taquin_read_options chosen;
    struct side goal = {.options = &chosen, .may_stay_flat = true};
    struct side board = {.options = &chosen};
    enum named_goal named = GOAL_COUNT;
    taquin_puzzle *puzzle = NULL;
    if (adopt(&chosen, options, error) && read_goal(&goal, &named, error)) {
        board.goal = named == GOAL_COUNT ? &goal : NULL;
        board.label_rules.needs_order = !board.goal;
        if (read_side(&board, spelling, "board", error)) puzzle = join(&board, named, error);
    }
    free_side(&goal);
    free_side(&board);
    return puzzle;
}

taquin_puzzle *taquin_puzzle_read(const taquin_spelling *board, const taquin_read_options *options,
                                  taquin_error *error) {
    taquin_error fault;
    taquin_puzzle *puzzle = puzzle_read_one(board, options, &fault);
    if (puzzle || !error) return puzzle;
    *error = fault;
    if (board->text && fault.code != TAQUIN_OUT_OF_MEMORY)
        split_blame_several(board, options, error);
    return NULL;
}

taquin_puzzle *taquin_puzzle_parse(const char *board, const char *goal, taquin_error *error) {
    taquin_spelling goal_spelling = {.text = goal, .text_bytes = goal ? strlen(goal) : 0};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.goal = goal ? &goal_spelling : NULL;
    return taquin_puzzle_read(&(taquin_spelling){.text = board, .text_bytes = strlen(board)},
                              &options, error);
}

static taquin_puzzle *numbered_goal(enum named_goal named, const taquin_read_options *options,
                                    taquin_error *error) {
    int width = options->width ? options->width : DEFAULT_SIDE;
    int height = options->height ? options->height : width;
    size_t count = (size_t)width * (size_t)height;
    uint16_t *cells = malloc(count * sizeof *cells);
    struct labels labels = {LABELS_NUMBERS, true, 0, count - 1,
                            calloc(count, sizeof(struct label))};
    taquin_puzzle *puzzle = NULL;
    if (cells && labels.tiles) {
        goal_cells(named, width, height, cells);
        labels.blank_cell = cells[count - 1];
        for (size_t i = 0; i < labels.tile_count; i++)
            labels.tiles[i] = (struct label){{"", 0}, (int64_t)i + 1, cells[i]};
        struct puzzle_parts parts = {
            .width = width, .height = height, .labels = &labels, .goal_cells = cells};
        puzzle = puzzle_new(&parts, error);
    } else {
        error_no_memory(error);
    }
    free(cells);
    free(labels.tiles);
    return puzzle;
}

taquin_puzzle *taquin_puzzle_solved(const taquin_read_options *options, taquin_error *error) {
    taquin_error fault;
    taquin_read_options chosen;
    struct side goal = {.options = &chosen};
    enum named_goal named = GOAL_COUNT;
    taquin_puzzle *puzzle = NULL;
    if (adopt(&chosen, options, &fault) && read_goal(&goal, &named, &fault)) {
        struct side board = goal;
        board.goal = &goal;
        board.reading.ignored_count = 0;
        puzzle = named == GOAL_COUNT ? join(&board, named, &fault)
                                     : numbered_goal(named, &chosen, &fault);
    }
    free_side(&goal);
    if (!puzzle && error) *error = fault;
    return puzzle;
}
