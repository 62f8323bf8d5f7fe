#include "api/operations/render.h"

#include "api/boards.h"

#include <stdlib.h>

enum { DEFAULT_CELL_PX = 64, MIN_CELL_PX = 4, MAX_CELL_PX = 1024, MAX_PLAYED_STEPS = 10000 };
enum { MAX_INLINE_CELLS = 100 };
/* The picture is held in a buffer that grows by doubling, and again in the reply. */
enum { COPIES = 3, BYTES_PER_CELL = 500, BYTES_PER_STEP = 100 };

static const struct api_field CELL_PX_FIELD = {"cell_px", API_INTEGER,
                                               "a cell's side in pixels (default 64)", NULL};
static const struct api_field TINT_FIELD = {"tint", API_BOOLEAN,
                                            "colour the tiles by their distance from home", NULL};
static const struct api_field MOVES_FIELD = {"moves", API_MOVES, "moves to play in a loop", NULL};

static bool read_render(struct api_request *request, const struct fields *fields,
                        struct api_problem *problem) {
    struct render_request *render = (struct render_request *)request;
    render->cell_px = DEFAULT_CELL_PX;
    render->is_tinted = fields_number(fields, &TINT_FIELD, false);
    render->style = read_style(fields);
    render->metric = (taquin_metric)fields_number(fields, &METRIC_FIELD, 0);
    const struct value *moves = fields_get(fields, &MOVES_FIELD);
    if (!fields_bounded(fields, &CELL_PX_FIELD, MIN_CELL_PX, MAX_CELL_PX, &render->cell_px,
                        problem) ||
        !read_puzzle(request, fields, problem) ||
        (moves && !move_text_read(&render->moves, moves, problem)))
        return false;
    int cells = puzzle_cells(request->puzzle);
    request->needs_worker =
        moves || cells > MAX_INLINE_CELLS || taquin_puzzle_leaves_room(request->puzzle);
    request->working_bytes =
        2 * render->moves.bytes +
        COPIES * reply_bytes_for(request, 2.0 * cells,
                                 BYTES_PER_CELL * cells +
                                     (moves ? BYTES_PER_STEP * MAX_PLAYED_STEPS : 0));
    return true;
}

/* The verdict on the request's moves, which may be none. NULL, with the problem, unless all are
 * legal. */
static taquin_verdict *play(const struct render_request *render, const taquin_budget *budget,
                            struct api_problem *problem) {
    const taquin_puzzle *puzzle = render->request.puzzle;
    taquin_moves *moves = render->moves.text
                              ? move_text_parse(&render->moves, puzzle, &render->style,
                                                MAX_PLAYED_STEPS, budget, problem)
                              : NULL;
    if (render->moves.text && !moves) return NULL;
    taquin_verdict *verdict =
        taquin_verify(NULL, puzzle, moves ? moves : &(taquin_moves){0}, NULL, NULL);
    taquin_moves_free(moves);
    if (verdict && verdict->legal) return verdict;
    if (verdict)
        api_fail(problem, API_INVALID_MOVES, "moves",
                 "move %zu of 'moves' is illegal on this board", verdict->legal_count + 1);
    else
        api_fail_no_memory(problem);
    taquin_verdict_free(verdict);
    return NULL;
}

/* Writes the distances on the puzzle's board, and after them those on the board `reached`. */
static bool measure(const taquin_puzzle *puzzle, const uint16_t *reached, uint16_t *distances,
                    const taquin_budget *budget, struct api_problem *problem) {
    struct reading_budget reading;
    const taquin_budget *limits = api_reading_budget(&reading, budget);
    taquin_error error;
    taquin_puzzle *end = taquin_puzzle_with_tiles(puzzle, reached, &error);
    bool is_measured =
        end && taquin_scatter_within(puzzle, distances, limits, &error) >= 0 &&
        taquin_scatter_within(end, distances + puzzle_cells(puzzle), limits, &error) >= 0;
    taquin_puzzle_free(end);
    return is_measured || api_fail_as(problem, &error);
}

static bool draw(struct render_request *render, taquin_path path, const uint16_t *distances) {
    const taquin_puzzle *puzzle = render->request.puzzle;
    struct picture picture = {
        .puzzle = puzzle,
        .cell_px = (int)render->cell_px,
        .path = path,
        .metric = render->metric,
        .distances = {distances, distances ? distances + puzzle_cells(puzzle) : NULL}};
    FILE *out = open_memstream(&render->svg, &render->svg_bytes);
    if (!out) return false;
    bool is_whole = picture_write(out, &picture) && !ferror(out);
    return fclose(out) == 0 && is_whole && render->svg;
}

static bool run_render(struct api_request *request, const taquin_budget *budget,
                       struct api_problem *problem) {
    struct render_request *render = (struct render_request *)request;
    taquin_verdict *verdict = play(render, budget, problem);
    if (!verdict) return false;
    uint16_t *distances = render->is_tinted
                              ? calloc(2 * (size_t)puzzle_cells(request->puzzle), sizeof *distances)
                              : NULL;
    bool is_drawn = !render->is_tinted || (distances ? measure(request->puzzle, verdict->tiles,
                                                               distances, budget, problem)
                                                     : api_fail_no_memory(problem));
    is_drawn = is_drawn && (draw(render, verdict->made, distances) || api_fail_no_memory(problem));
    free(distances);
    taquin_verdict_free(verdict);
    request->outcome = API_ANSWERED;
    request->is_lasting = true;
    return is_drawn;
}

static void write_render(const struct api_request *request, struct writer *writer) {
    const struct render_request *render = (const struct render_request *)request;
    if (request->is_bare)
        write_raw(writer, NULL, render->svg, render->svg_bytes);
    else
        write_string(writer, "svg", render->svg);
}

static void release_render(struct api_request *request) {
    free(((struct render_request *)request)->moves.text);
    free(((struct render_request *)request)->svg);
}

const struct api_operation RENDER_OPERATION = {
    .name = "render",
    .summary = "Draw a board as SVG, still or playing moves",
    .fields = (const struct api_field *const[]){BOARD_FIELDS, &CELL_PX_FIELD, &TINT_FIELD,
                                                &MOVES_FIELD, MOVE_FIELDS, NULL},
    .text_field = "board",
    .media_type = "image/svg+xml",
    .handler = &(struct api_handler){.request_bytes = sizeof(struct render_request),
                                     .read = read_render,
                                     .run = run_render,
                                     .write = write_render,
                                     .release = release_render},
};
