/* /render: a board as SVG, still or playing moves. */
#include "api/picture.h"
#include "api/reply.h"

#include <stdlib.h>

enum { MAX_PLAYED_STEPS = 10000 };
/* Drawing so many cells takes microseconds. */
enum { MAX_QUICK_CELLS = 100 };

struct render_request {
    struct api_request request;
    int64_t cell_px, is_tinted;
    /* Once it has run: */
    taquin_verdict *verdict; /* on the moves, which may be none */
    uint16_t *distances;     /* for a tint: before the moves, and then after them */
};

#define OWN(member) offsetof(struct render_request, member)

static const struct api_field CELL_PX_FIELD = {"cell_px",
                                               API_INTEGER,
                                               OWN(cell_px),
                                               .fallback = 64,
                                               .least = 4,
                                               .most = 1024,
                                               .help = "the side of a cell in pixels"};
static const struct api_field TINT_FIELD = {
    "tint", API_BOOLEAN, OWN(is_tinted),
    .help = "colour each tile by its distance from its goal cell"};
static const struct api_field MOVES_FIELD = {MOVES, .help = "moves to play in a loop"};

static bool read_render(struct api_request *request, const taquin_budget *budget,
                        struct api_problem *problem) {
    if (!request_read_puzzle(request, budget, problem)) return false;
    if (!request_keep_moves(request, MAX_PLAYED_STEPS, budget, problem)) return false;
    request->needs_worker = request->moves.text || request->size.cells > MAX_QUICK_CELLS ||
                            taquin_puzzle_leaves_room(request->puzzle);
    /* A step of an animation takes twice the memory of a step of a path. */
    request->size.steps *= 2;
    return true;
}

/* Sets the verdict on the request's moves, which must all be legal. */
static bool play(struct render_request *render, const taquin_budget *budget,
                 struct api_problem *problem) {
    taquin_moves *moves = request_parse_moves(&render->request, budget, problem);
    if (!moves) return false;
    render->verdict = taquin_verify(NULL, render->request.puzzle, moves, NULL, NULL);
    taquin_moves_free(moves);
    if (!render->verdict) return api_fail_no_memory(problem);
    return render->verdict->legal || api_fail(problem, API_INVALID_MOVES, "moves",
                                              "move %zu of 'moves' is illegal on this board",
                                              render->verdict->legal_count + 1);
}

static bool measure_distances(struct render_request *render, const taquin_budget *budget,
                              struct api_problem *problem) {
    const taquin_puzzle *puzzle = render->request.puzzle;
    size_t cells = render->request.size.cells;
    render->distances = calloc(2 * cells, sizeof *render->distances);
    if (!render->distances) return api_fail_no_memory(problem);
    struct reading_budget reading;
    const taquin_budget *limits = reading_budget_start(&reading, render->request.service, budget);
    taquin_error error;
    if (taquin_scatter_within(puzzle, render->distances, limits, &error) < 0)
        return api_fail_as(problem, &error);
    if (render->verdict->made.count == 0) return true;
    taquin_puzzle *end = taquin_puzzle_with_tiles(puzzle, render->verdict->tiles, &error);
    bool is_measured =
        end && taquin_scatter_within(end, render->distances + cells, limits, &error) >= 0;
    taquin_puzzle_free(end);
    return is_measured || api_fail_as(problem, &error);
}

static bool run_render(struct api_request *request, const taquin_budget *budget,
                       struct api_problem *problem) {
    struct render_request *render = (struct render_request *)request;
    request->outcome = API_ANSWERED;
    request->is_lasting = true;
    if (!play(render, budget, problem)) return false;
    return !render->is_tinted || measure_distances(render, budget, problem);
}

static bool draw(const struct api_request *request, struct text_sink out) {
    const struct render_request *render = (const struct render_request *)request;
    const uint16_t *before = render->distances;
    struct picture picture = {.puzzle = request->puzzle,
                              .cell_px = (int)render->cell_px,
                              .path = render->verdict->made,
                              .metric = (taquin_metric)request->shared.metric,
                              .distances = {before, before ? before + request->size.cells : NULL}};
    return picture_write(out, &picture);
}

static void write_render(const struct api_request *request, struct writer *writer) {
    if (request->is_bare) {
        writer_note(writer, draw(request, write_plain(writer)));
        return;
    }
    writer_note(writer, draw(request, write_string_begin(writer, "svg")));
    write_string_end(writer);
    write_ignored(writer, request);
}

static bool print_render(const struct api_request *request, const struct api_plain *plain) {
    bool has_memory = draw(request, plain->answer);
    sink_puts(plain->answer, "\n");
    return has_memory;
}

static void release_render(struct api_request *request) {
    taquin_verdict_free(((struct render_request *)request)->verdict);
    free(((struct render_request *)request)->distances);
}

const struct api_operation RENDER_OPERATION = {
    .name = "render",
    .summary = "Draw a board as SVG, still or playing moves",
    .fields =
        (const struct api_field *const[]){BOARD_FIELDS, &CELL_PX_FIELD, &TINT_FIELD, &MOVES_FIELD,
                                          &FROM_SOLUTION_FIELD, MOVE_FIELDS, NULL},
    .body_field = &BOARD_FIELD,
    .columns = LIST_OF("svg"),
    .media_type = "image/svg+xml",
    .request_bytes = sizeof(struct render_request),
    .read = read_render,
    .run = run_render,
    .write = write_render,
    .print = print_render,
    .release = release_render,
};
