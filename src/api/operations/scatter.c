#include "api/boards.h"

#include <stdlib.h>

enum { MAX_INLINE_CELLS = 1024 };

static bool read_scatter(struct api_request *request, const struct fields *fields,
                         struct api_problem *problem) {
    if (!read_puzzle(request, fields, problem)) return false;
    request->needs_worker = puzzle_cells(request->puzzle) > MAX_INLINE_CELLS;
    return true;
}

static bool run_scatter(const struct api_request *request, const taquin_budget *budget,
                        struct writer *writer, struct api_reply *reply,
                        struct api_problem *problem) {
    (void)budget;
    const taquin_puzzle *puzzle = request->puzzle;
    int cells = puzzle_cells(puzzle);
    int width = taquin_puzzle_width(puzzle);
    uint16_t *distances = calloc((size_t)cells, sizeof *distances);
    if (!distances) return api_fail_no_memory(problem);
    write_integer(writer, "scatter", taquin_scatter(puzzle, distances));
    int misplaced = 0;
    for (int cell = 0; cell < cells; cell++) misplaced += distances[cell] > 0;
    write_integer(writer, "misplaced", misplaced);
    write_boolean(writer, "solvable", taquin_is_solvable(puzzle));
    write_shape(writer, puzzle);
    write_board(writer, "board", puzzle, taquin_puzzle_tiles(puzzle));
    write_board(writer, "goal", puzzle, NULL);
    write_open(writer, "distances", '[');
    for (int cell = 0; cell < cells; cell++) {
        if (cell % width == 0) write_open(writer, NULL, '[');
        write_integer(writer, NULL, distances[cell]);
        if (cell % width == width - 1) write_close(writer, ']');
    }
    write_close(writer, ']');
    free(distances);
    reply->outcome = API_ANSWERED;
    return true;
}

const struct api_operation SCATTER_OPERATION = {
    .name = "scatter",
    .summary = "Sum the tiles' Manhattan distances from their goal cells",
    .fields = (const struct api_field *const[]){BOARD_FIELDS, NULL},
    .text_field = "board",
    .handler = &(struct api_handler){sizeof(struct api_request), read_scatter, run_scatter, NULL},
};
