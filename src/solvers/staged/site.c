#include "solvers/staged/site.h"

#include <stdlib.h>

bool site_open(struct site *site, const struct board *board, struct path *path,
               struct stages *stages) {
    size_t cells = (size_t)board_cells(board);
    *site = (struct site){
        .places = malloc(cells * sizeof *site->places),
        .open = {0, 0, board->width, board->height},
        .path = path,
        .stages = stages,
        .staged_steps = path->count,
    };
    if (!site->places || !board_copy(&site->board, board)) return false;
    for (size_t cell = 0; cell < cells; cell++) site->places[board->tiles[cell]] = (uint16_t)cell;
    if (!stages) return true;
    stages->list = malloc(cells * sizeof *stages->list);
    stages->tiles = malloc(cells * sizeof *stages->tiles);
    return stages->list && stages->tiles;
}

void site_close(struct site *site) {
    board_free(&site->board);
    free(site->places);
}

void site_play(struct site *site, const uint8_t *steps, size_t count) {
    const int offsets[STEP_COUNT] = {-site->board.width, 1, site->board.width, -1};
    for (size_t i = 0; i < count; i++) site_step(site, steps[i], offsets[steps[i]]);
}

void site_end_stage(struct site *site, const uint16_t *tiles, size_t count) {
    if (!site->stages) return;
    uint16_t *kept = site->stages->tiles + site->staged_tiles;
    for (size_t i = 0; i < count; i++) kept[i] = tiles[i];
    site->stages->list[site->stages->count++] =
        (taquin_stage){kept, count, site->staged_steps, site->path->count - site->staged_steps};
    site->staged_tiles += count;
    site->staged_steps = site->path->count;
}

int site_to_open(const struct site *site, int cell) {
    int width = site->board.width;
    return (cell / width - site->open.top) * site->open.width + cell % width - site->open.left;
}

int site_from_open(const struct site *site, int open_cell) {
    const struct rectangle *open = &site->open;
    return (open->top + open_cell / open->width) * site->board.width + open->left +
           open_cell % open->width;
}

void site_place(struct site *site, const struct placing *placing, const uint8_t *table) {
    uint8_t cells[PLACING_MAX_TILES] = {0};
    for (int i = 0; i < placing->tile_count; i++) {
        int tile = site_from_open(site, placing->homes[i]);
        cells[i] = (uint8_t)site_to_open(site, site->places[tile]);
    }
    uint8_t steps[PLACING_MAX_STEPS];
    int blank = site_to_open(site, site->board.blank);
    site_play(site, steps, placing_steps(placing, table, blank, cells, steps));
}

void site_end_last_stage(struct site *site) {
    uint16_t tiles[PLACING_MAX_CELLS];
    size_t count = 0;
    for (int cell = 0; cell < site->open.width * site->open.height; cell++) {
        int tile = site_from_open(site, cell);
        if (tile != site->board.goal_blank) tiles[count++] = (uint16_t)tile;
    }
    site_end_stage(site, tiles, count);
}
