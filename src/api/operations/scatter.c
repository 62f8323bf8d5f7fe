#include "api/operations/scatter.h"

#include "api/boards.h"

#include <stdlib.h>

/* A goal that leaves room needs a matching, which takes longer. */
enum { MAX_INLINE_CELLS = 1024, MAX_INLINE_OPEN_CELLS = 36 };

static const struct api_field HEURISTICS_FIELD = {
    "heuristics", API_BOOLEAN, "add the linear conflict and pattern database bounds", NULL};

static bool read_scatter(struct api_request *request, const struct fields *fields,
                         struct api_problem *problem) {
    if (!read_puzzle(request, fields, problem)) return false;
    int cells = puzzle_cells(request->puzzle);
    bool is_open = taquin_puzzle_leaves_room(request->puzzle);
    bool wants_heuristics = fields_number(fields, &HEURISTICS_FIELD, false);
    ((struct scatter_request *)request)->wants_heuristics = wants_heuristics;
    /* It may have to wait for a table. */
    if (wants_heuristics) set_time_limit(request, TAQUIN_LONG_TIME_LIMIT_MS);
    request->needs_worker =
        wants_heuristics || cells > (is_open ? MAX_INLINE_OPEN_CELLS : MAX_INLINE_CELLS);
    return true;
}

static bool run_scatter(struct api_request *request, const taquin_budget *budget,
                        struct api_problem *problem) {
    struct scatter_request *scatter = (struct scatter_request *)request;
    scatter->distances = malloc((size_t)puzzle_cells(request->puzzle) * sizeof *scatter->distances);
    if (!scatter->distances) return api_fail_no_memory(problem);
    struct reading_budget reading;
    taquin_error error;
    scatter->scatter = taquin_scatter_within(request->puzzle, scatter->distances,
                                             api_reading_budget(&reading, budget), &error);
    if (scatter->scatter < 0) return api_fail_as(problem, &error);
    if (scatter->wants_heuristics) {
        const taquin_puzzle *puzzle = request->puzzle;
        scatter->linear_conflict =
            taquin_puzzle_leaves_room(puzzle)
                ? scatter->scatter
                : taquin_heuristic(NULL, puzzle, TAQUIN_LINEAR_CONFLICT, NULL);
        scatter->pattern_database =
            taquin_heuristic(request->service->tables, puzzle, TAQUIN_PATTERN_DATABASE, budget);
    }
    request->outcome = API_ANSWERED;
    request->is_lasting = scatter->pattern_database != TAQUIN_UNKNOWN;
    return true;
}

static void write_scatter(const struct api_request *request, struct writer *writer) {
    const struct scatter_request *scatter = (const struct scatter_request *)request;
    const taquin_puzzle *puzzle = request->puzzle;
    const uint16_t *distances = scatter->distances;
    int cells = puzzle_cells(puzzle);
    int width = taquin_puzzle_width(puzzle);
    write_integer(writer, "scatter", scatter->scatter);
    write_integer(writer, "misplaced", taquin_misplaced(puzzle));
    write_boolean(writer, "solvable", taquin_is_solvable(puzzle));
    if (scatter->wants_heuristics) {
        write_open(writer, "heuristics", '{');
        write_integer(writer, "manhattan", scatter->scatter);
        write_integer(writer, "linear_conflict", scatter->linear_conflict);
        write_if_known(writer, "pattern_database", scatter->pattern_database);
        write_close(writer, '}');
    }
    write_shape(writer, puzzle);
    write_board(writer, "board", puzzle, taquin_puzzle_tiles(puzzle));
    write_board(writer, "goal", puzzle, NULL);
    write_open(writer, "distances", '[');
    for (int first = 0; first < cells; first += width) {
        write_open(writer, NULL, '[');
        for (int cell = first; cell < first + width; cell++)
            write_integer(writer, NULL, distances[cell]);
        write_close(writer, ']');
    }
    write_close(writer, ']');
}

static void release_scatter(struct api_request *request) {
    free(((struct scatter_request *)request)->distances);
}

const struct api_operation SCATTER_OPERATION = {
    .name = "scatter",
    .summary = "Sum the tiles' Manhattan distances from their goal cells",
    .fields = (const struct api_field *const[]){BOARD_FIELDS, &HEURISTICS_FIELD, NULL},
    .text_field = "board",
    .handler = &(struct api_handler){.request_bytes = sizeof(struct scatter_request),
                                     .read = read_scatter,
                                     .run = run_scatter,
                                     .write = write_scatter,
                                     .release = release_scatter},
};
