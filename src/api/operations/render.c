#include "api/operations/render.h"

#include "api/boards.h"

#include <stdlib.h>

enum { DEFAULT_CELL_PX = 64, MIN_CELL_PX = 4, MAX_CELL_PX = 1024, MAX_PLAYED_STEPS = 10000 };
enum { MAX_INLINE_CELLS = 100 };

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
        !move_text_take(&render->moves, request, fields, &MOVES_FIELD, MAX_PLAYED_STEPS, problem))
        return false;
    int cells = puzzle_cells(request->puzzle);
    request->needs_worker =
        moves || cells > MAX_INLINE_CELLS || taquin_puzzle_leaves_room(request->puzzle);
    /* A step of an animation takes twice what one of a path does. */
    request->size.steps *= 2;
    return true;
}

/* The verdict on the request's moves, which may be none. NULL, with the problem, unless all are
 * legal. */
static taquin_verdict *play(const struct render_request *render, const taquin_budget *budget,
                            struct api_problem *problem) {
    const taquin_puzzle *puzzle = render->request.puzzle;
    taquin_moves *moves = render->moves.text ? move_text_parse(&render->moves, puzzle,
                                                               &render->style, budget, problem)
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

static bool run_render(struct api_request *request, const taquin_budget *budget,
                       struct api_problem *problem) {
    struct render_request *render = (struct render_request *)request;
    request->outcome = API_ANSWERED;
    request->is_lasting = true;
    render->verdict = play(render, budget, problem);
    if (!render->verdict || !render->is_tinted) return render->verdict != NULL;
    render->distances = calloc(2 * request->size.cells, sizeof *render->distances);
    if (!render->distances) return api_fail_no_memory(problem);
    return measure(request->puzzle, render->verdict->tiles, render->distances, budget, problem);
}

bool render_draw(const struct render_request *render, struct text_sink out) {
    const uint16_t *before = render->distances;
    struct picture picture = {
        .puzzle = render->request.puzzle,
        .cell_px = (int)render->cell_px,
        .path = render->verdict->made,
        .metric = render->metric,
        .distances = {before, before ? before + render->request.size.cells : NULL}};
    return picture_write(out, &picture);
}

static void write_render(const struct api_request *request, struct writer *writer) {
    struct text_sink sink =
        request->is_bare ? write_plain(writer) : write_string_begin(writer, "svg");
    writer_note(writer, render_draw((const struct render_request *)request, sink));
    if (!request->is_bare) write_string_end(writer);
}

static void release_render(struct api_request *request) {
    struct render_request *render = (struct render_request *)request;
    free(render->moves.text);
    taquin_verdict_free(render->verdict);
    free(render->distances);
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
