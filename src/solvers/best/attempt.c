#include "solvers/best/attempt.h"

#include "solvers/best/beam.h"
#include "solvers/best/frame.h"
#include "solvers/best/sweep.h"
#include "solvers/staged/lines.h"

#include <stdlib.h>

/* Up to here the lines' own table of placings finishes a board by the shortest way. */
enum { TABLED_CELLS = 6 };
/* On a board of so many cells, the sweep and the beam get half of the time each. */
enum { BEAM_SHARE_CELLS = 500 };

static int open_cells(const struct site *site) {
    return site->open.width * site->open.height;
}

static bool fits(const struct site *site, int side) {
    return site->open.width <= side && site->open.height <= side;
}

static void peel_line(struct site *site) {
    lines_peel(site, LINES_SHORTEST, open_cells(site) - 1);
}

/* False when the open rectangle was solved already. */
static bool run_beam(struct site *site, struct pace *pace) {
    uint16_t tiles[BEAM_MAX_SIDE * BEAM_MAX_SIDE];
    struct board board = {site->open.width, site->open.height,
                          site_to_open(site, site->board.blank), open_cells(site) - 1, tiles};
    for (int cell = 0; cell < open_cells(site); cell++)
        tiles[cell] = (uint16_t)site_to_open(site, site->board.tiles[site_from_open(site, cell)]);
    if (board_is_solved(&board)) return false;
    struct path steps = {0};
    beam_search(&(struct beam_request){&board, pace, cpu_best_level(), 0}, &steps);
    pace->out_of_memory |= steps.out_of_memory;
    if (!steps.out_of_memory) site_play(site, steps.steps, steps.count);
    path_free(&steps);
    return true;
}

static void solve_site(struct site *site, struct pace *pace) {
    bool is_light = board_scatter(&site->board, NULL) <= 2 * (int64_t)open_cells(site);
    if (!is_light && !fits(site, BEAM_MAX_SIDE)) {
        int64_t now_ns = clock_now_ns();
        int64_t share_ns = (pace->finish_ns - now_ns) / (open_cells(site) + BEAM_SHARE_CELLS);
        sweep_site(site, pace, now_ns + share_ns * open_cells(site));
    }
    while (!fits(site, BEAM_MAX_SIDE) && !pace_poll(pace, 0)) peel_line(site);
    /* A beam that ends early leaves a line for the plain method. */
    while (!pace_poll(pace, 0) && open_cells(site) > TABLED_CELLS && run_beam(site, pace))
        peel_line(site);
    if (!pace->is_stopped) lines_finish(site, LINES_SHORTEST);
}

bool attempt_solve(const struct board *board, unsigned variant, struct pace *pace,
                   struct path *path) {
    struct frame frame;
    path->count = 0;
    if (!frame_open(&frame, board, variant)) {
        pace->out_of_memory = true;
        return false;
    }
    struct site site;
    if (site_open(&site, &frame.board, path, NULL))
        solve_site(&site, pace);
    else
        pace->out_of_memory = true;
    site_close(&site);
    board_free(&frame.board);
    pace->out_of_memory |= !pace->is_stopped && !frame_restore(&frame, path);
    return !pace->is_stopped && !pace->out_of_memory;
}
