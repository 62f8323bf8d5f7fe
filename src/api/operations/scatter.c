/* /scatter: how far the tiles are from their goal cells. */
#include "api/reply.h"

#include <stdlib.h>

/* Up to so many cells it takes microseconds. An open goal needs a matching, which takes longer. */
enum { MAX_QUICK_CELLS = 1024, MAX_QUICK_OPEN_CELLS = 36 };

struct scatter_request {
    struct api_request request;
    int64_t wants_heuristics;
    /* Once it has run: */
    int64_t scatter;
    int64_t linear_conflict, pattern_database; /* if wanted; the second may be TAQUIN_UNKNOWN */
    uint16_t *distances;                       /* of the tile on each cell; NULL if it is plain */
};

static const struct api_field HEURISTICS_FIELD = {
    "heuristics", API_BOOLEAN, offsetof(struct scatter_request, wants_heuristics),
    .help = "also give the lower bounds from linear conflicts and pattern databases"};

static bool read_scatter(struct api_request *request, const taquin_budget *budget,
                         struct api_problem *problem) {
    if (!request_read_puzzle(request, budget, problem)) return false;
    bool wants_heuristics = ((struct scatter_request *)request)->wants_heuristics;
    size_t most_cells =
        taquin_puzzle_leaves_room(request->puzzle) ? MAX_QUICK_OPEN_CELLS : MAX_QUICK_CELLS;
    request->needs_worker = wants_heuristics || request->size.cells > most_cells;
    /* It may have to wait for a table. */
    if (wants_heuristics) request->time_limit_ms = TAQUIN_LONG_TIME_LIMIT_MS;
    return true;
}

static bool run_scatter(struct api_request *request, const taquin_budget *budget,
                        struct api_problem *problem) {
    struct scatter_request *scatter = (struct scatter_request *)request;
    const taquin_puzzle *puzzle = request->puzzle;
    if (!request->is_plain) {
        scatter->distances = malloc(request->size.cells * sizeof *scatter->distances);
        if (!scatter->distances) return api_fail_no_memory(problem);
    }
    struct reading_budget reading;
    taquin_error error;
    scatter->scatter =
        taquin_scatter_within(puzzle, scatter->distances,
                              reading_budget_start(&reading, request->service, budget), &error);
    if (scatter->scatter < 0) return api_fail_as(problem, &error);
    if (scatter->wants_heuristics) {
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
    write_shape(writer, request);
    write_board(writer, "board", puzzle, taquin_puzzle_tiles(puzzle));
    write_board(writer, "goal", puzzle, NULL);
    write_open(writer, "distances", '[');
    for (int first = 0; first < (int)request->size.cells; first += width) {
        write_open(writer, NULL, '[');
        for (int cell = first; cell < first + width; cell++)
            write_integer(writer, NULL, scatter->distances[cell]);
        write_close(writer, ']');
    }
    write_close(writer, ']');
}

static bool print_scatter(const struct api_request *request, const struct api_plain *plain) {
    const struct scatter_request *scatter = (const struct scatter_request *)request;
    print_integer(plain->answer, scatter->scatter, scatter->wants_heuristics ? " " : "\n");
    if (!scatter->wants_heuristics) return true;
    print_integer(plain->answer, scatter->linear_conflict, " ");
    if (scatter->pattern_database == TAQUIN_UNKNOWN)
        sink_puts(plain->answer, "-\n");
    else
        print_integer(plain->answer, scatter->pattern_database, "\n");
    return true;
}

static void release_scatter(struct api_request *request) {
    free(((struct scatter_request *)request)->distances);
}

const struct api_operation SCATTER_OPERATION = {
    .name = "scatter",
    .summary = "Sum the tiles' Manhattan distances from their goal cells",
    .fields = (const struct api_field *const[]){BOARD_FIELDS, &HEURISTICS_FIELD, &NOTATION_FIELD,
                                                &MOVER_FIELD, NULL},
    .body_field = &BOARD_FIELD,
    .columns = LIST_OF("scatter", "misplaced", "solvable", "heuristics.linear_conflict",
                       "heuristics.pattern_database", "width", "height"),
    .request_bytes = sizeof(struct scatter_request),
    .read = read_scatter,
    .run = run_scatter,
    .write = write_scatter,
    .print = print_scatter,
    .release = release_scatter,
};
