/* Each tile is a group that SMIL moves. Its animation lists only that tile's own steps, and all run
 * on one clock, whose ticks are the moves and a rest at each end. */
#include "api/picture.h"

#include "api/caption.h"
#include "api/follower.h"

#include <stdlib.h>

enum { BORDER = 4, TICK_MS = 300, REST_TICKS = 4 };

static const char *const TINTS[] = {"#a9dbb8", "#e3ecb0", "#fbe39a",
                                    "#f9c784", "#f5a673", "#ee8572"};
enum { TINT_COUNT = sizeof TINTS / sizeof *TINTS };

/* One step of a tile. Steps are numbered from 1, so that 0 is none. */
struct hop {
    uint32_t tick, next; /* the second is the same tile's next step */
    uint16_t cell;       /* where it arrives */
};

struct film {
    const struct picture *picture;
    struct text_sink out;
    struct hop *hops;
    uint32_t *first_hops; /* of each tile */
    uint32_t ticks;
};

static bool record(struct film *film) {
    const struct picture *picture = film->picture;
    size_t cells = (size_t)puzzle_cells(picture->puzzle);
    film->hops = calloc(picture->path.count + 1, sizeof *film->hops);
    film->first_hops = calloc(2 * cells, sizeof *film->first_hops);
    struct follower follower;
    bool has_memory = follower_start(&follower, picture->puzzle) && film->hops && film->first_hops;
    film->ticks = REST_TICKS;
    for (uint32_t i = 0; has_memory && i < picture->path.count; i++) {
        const uint8_t *steps = picture->path.steps;
        film->ticks +=
            i > 0 && (picture->metric == TAQUIN_METRIC_SINGLE || steps[i] != steps[i - 1]);
        film->hops[i + 1] = (struct hop){.tick = film->ticks, .cell = (uint16_t)follower.blank};
        int tile = follower_step(&follower, steps[i]);
        uint32_t *last = &film->first_hops[cells + (size_t)tile];
        *(*last ? &film->hops[*last].next : &film->first_hops[tile]) = i + 1;
        *last = i + 1;
    }
    film->ticks += 1 + REST_TICKS;
    follower_free(&follower);
    return has_memory;
}

static void put_place(const struct film *film, int cell) {
    int width = taquin_puzzle_width(film->picture->puzzle);
    sink_printf(film->out, "%d %d", cell % width * PICTURE_CELL + PICTURE_CELL / 2,
                cell / width * PICTURE_CELL + PICTURE_CELL / 2);
}

/* The colour of a tile that started on `start`, once it has made a hop, or none for 0. Under a goal
 * that leaves room, its distance is known only at the two ends. */
static const char *tint_of(const struct film *film, int start, uint32_t hop) {
    const struct picture *picture = film->picture;
    int width = taquin_puzzle_width(picture->puzzle);
    int home = taquin_puzzle_tiles(picture->puzzle)[start];
    int cell = film->hops[hop].cell;
    int distance = picture->distances[0][start];
    if (hop && !taquin_puzzle_leaves_room(picture->puzzle))
        distance = abs(cell % width - home % width) + abs(cell / width - home / width);
    else if (hop && !film->hops[hop].next)
        distance = picture->distances[1][cell];
    int farthest = width + taquin_puzzle_height(picture->puzzle) - 2;
    return TINTS[distance ? 1 + (distance - 1) * (TINT_COUNT - 1) / farthest : 0];
}

/* An animation's attributes: two key times for each hop, between one at each end. */
static void put_animation(const struct film *film, int start, bool is_tint) {
    uint32_t first = film->first_hops[taquin_puzzle_tiles(film->picture->puzzle)[start]];
    sink_printf(film->out, " dur=\"%ums\" repeatCount=\"indefinite\" keyTimes=\"0",
                film->ticks * TICK_MS);
    for (uint32_t hop = first; hop; hop = film->hops[hop].next)
        sink_printf(film->out, ";%.6f;%.6f", (double)film->hops[hop].tick / film->ticks,
                    (film->hops[hop].tick + 0.8) / film->ticks);
    sink_puts(film->out, ";1\" values=\"");
    for (uint32_t hop = 0, next = first;; hop = next, next = film->hops[hop].next) {
        for (int twice = 0; twice < 2; twice++) {
            if (hop || twice) sink_puts(film->out, ";");
            if (is_tint)
                sink_puts(film->out, tint_of(film, start, hop));
            else
                put_place(film, hop ? film->hops[hop].cell : start);
        }
        if (!next) break;
    }
    sink_puts(film->out, "\"/>");
}

static void put_tile(const struct film *film, int cell) {
    const struct picture *picture = film->picture;
    struct text_sink out = film->out;
    int tile = taquin_puzzle_tiles(picture->puzzle)[cell];
    sink_puts(out, "<g transform=\"translate(");
    put_place(film, cell);
    sink_printf(out,
                ")\"><rect x=\"-47\" y=\"-47\" width=\"94\" height=\"94\" rx=\"10\" fill=\"%s\">",
                picture->distances[0] ? tint_of(film, cell, 0) : "#fbf8f1");
    if (film->first_hops[tile] && picture->distances[0]) {
        sink_puts(out, "<animate attributeName=\"fill\"");
        put_animation(film, cell, true);
    }
    sink_puts(out, "</rect>");
    caption_write(out, taquin_puzzle_label(picture->puzzle, tile));
    if (film->first_hops[tile]) {
        sink_puts(out, "<animateTransform attributeName=\"transform\" type=\"translate\"");
        put_animation(film, cell, false);
    }
    sink_puts(out, "</g>\n");
}

bool picture_write(struct text_sink out, const struct picture *picture) {
    const taquin_puzzle *puzzle = picture->puzzle;
    int width = taquin_puzzle_width(puzzle);
    int height = taquin_puzzle_height(puzzle);
    struct film film = {.picture = picture, .out = out};
    bool has_memory = record(&film);
    int across = width * PICTURE_CELL + 2 * BORDER;
    int down = height * PICTURE_CELL + 2 * BORDER;
    sink_printf(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"%d %d %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"%d\" "
                "font-weight=\"600\" text-anchor=\"middle\" fill=\"#22262b\">\n"
                "<title>A %dx%d sliding puzzle</title>\n"
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"16\" fill=\"#59626e\"/>\n",
                width * picture->cell_px, height * picture->cell_px, -BORDER, -BORDER, across, down,
                CAPTION_FONT, width, height, -BORDER, -BORDER, across, down);
    for (int cell = 0; has_memory && cell < width * height; cell++)
        if (taquin_puzzle_tiles(puzzle)[cell] != taquin_puzzle_blank_tile(puzzle))
            put_tile(&film, cell);
    sink_puts(out, "</svg>");
    free(film.hops);
    free(film.first_hops);
    return has_memory;
}
