/* Each tile is a group that SMIL moves. Its animation lists only that tile's own steps, and all run
 * on one clock, whose ticks are the moves and a rest at each end. */
#include "api/picture.h"

#include "api/caption.h"
#include "text/moves/playback.h"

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

struct animation {
    const struct picture *picture;
    struct text_sink out;
    struct hop *hops;
    uint32_t *first_hops; /* of each tile */
    uint32_t ticks;
};

static bool record(struct animation *animation) {
    const struct picture *picture = animation->picture;
    size_t cells = (size_t)puzzle_cells(picture->puzzle);
    animation->hops = calloc(picture->path.count + 1, sizeof *animation->hops);
    animation->first_hops = calloc(2 * cells, sizeof *animation->first_hops);
    struct playback playback;
    bool has_memory =
        playback_start(&playback, picture->puzzle) && animation->hops && animation->first_hops;
    animation->ticks = REST_TICKS;
    for (uint32_t i = 0; has_memory && i < picture->path.count; i++) {
        const uint8_t *steps = picture->path.steps;
        animation->ticks +=
            i > 0 && (picture->metric == TAQUIN_METRIC_SINGLE || steps[i] != steps[i - 1]);
        animation->hops[i + 1] =
            (struct hop){.tick = animation->ticks, .cell = (uint16_t)playback.blank};
        int tile = playback_step(&playback, steps[i]);
        uint32_t *last = &animation->first_hops[cells + (size_t)tile];
        *(*last ? &animation->hops[*last].next : &animation->first_hops[tile]) = i + 1;
        *last = i + 1;
    }
    animation->ticks += 1 + REST_TICKS;
    playback_free(&playback);
    return has_memory;
}

static void put_place(const struct animation *animation, int cell) {
    int width = taquin_puzzle_width(animation->picture->puzzle);
    sink_printf(animation->out, "%d %d", cell % width * PICTURE_CELL + PICTURE_CELL / 2,
                cell / width * PICTURE_CELL + PICTURE_CELL / 2);
}

/* The colour of a tile that started on `start`, once it has made a hop, or none for 0. Under a goal
 * that is open, its distance is known only at the two ends. */
static const char *tint_of(const struct animation *animation, int start, uint32_t hop) {
    const struct picture *picture = animation->picture;
    int width = taquin_puzzle_width(picture->puzzle);
    int home = taquin_puzzle_tiles(picture->puzzle)[start];
    int cell = animation->hops[hop].cell;
    int distance = picture->distances[0][start];
    if (hop && !taquin_puzzle_leaves_room(picture->puzzle))
        distance = abs(cell % width - home % width) + abs(cell / width - home / width);
    else if (hop && !animation->hops[hop].next)
        distance = picture->distances[1][cell];
    int farthest = width + taquin_puzzle_height(picture->puzzle) - 2;
    return TINTS[distance ? 1 + (distance - 1) * (TINT_COUNT - 1) / farthest : 0];
}

/* An animation's attributes: two key times for each hop, between one at each end. */
static void put_animation(const struct animation *animation, int start, bool is_tint) {
    uint32_t first = animation->first_hops[taquin_puzzle_tiles(animation->picture->puzzle)[start]];
    sink_printf(animation->out, " dur=\"%ums\" repeatCount=\"indefinite\" keyTimes=\"0",
                animation->ticks * TICK_MS);
    for (uint32_t hop = first; hop; hop = animation->hops[hop].next)
        sink_printf(animation->out, ";%.6f;%.6f",
                    (double)animation->hops[hop].tick / animation->ticks,
                    (animation->hops[hop].tick + 0.8) / animation->ticks);
    sink_puts(animation->out, ";1\" values=\"");
    for (uint32_t hop = 0, next = first;; hop = next, next = animation->hops[hop].next) {
        for (int twice = 0; twice < 2; twice++) {
            if (hop || twice) sink_puts(animation->out, ";");
            if (is_tint)
                sink_puts(animation->out, tint_of(animation, start, hop));
            else
                put_place(animation, hop ? animation->hops[hop].cell : start);
        }
        if (!next) break;
    }
    sink_puts(animation->out, "\"/>");
}

static void put_tile(const struct animation *animation, int cell) {
    const struct picture *picture = animation->picture;
    struct text_sink out = animation->out;
    int tile = taquin_puzzle_tiles(picture->puzzle)[cell];
    sink_puts(out, "<g transform=\"translate(");
    put_place(animation, cell);
    sink_printf(out,
                ")\"><rect x=\"-47\" y=\"-47\" width=\"94\" height=\"94\" rx=\"10\" fill=\"%s\">",
                picture->distances[0] ? tint_of(animation, cell, 0) : "#fbf8f1");
    if (animation->first_hops[tile] && picture->distances[0]) {
        sink_puts(out, "<animate attributeName=\"fill\"");
        put_animation(animation, cell, true);
    }
    sink_puts(out, "</rect>");
    caption_write(out, taquin_puzzle_label(picture->puzzle, tile));
    if (animation->first_hops[tile]) {
        sink_puts(out, "<animateTransform attributeName=\"transform\" type=\"translate\"");
        put_animation(animation, cell, false);
    }
    sink_puts(out, "</g>\n");
}

bool picture_write(struct text_sink out, const struct picture *picture) {
    const taquin_puzzle *puzzle = picture->puzzle;
    int width = taquin_puzzle_width(puzzle);
    int height = taquin_puzzle_height(puzzle);
    struct animation animation = {.picture = picture, .out = out};
    bool has_memory = record(&animation);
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
    for (size_t i = 0; taquin_puzzle_ignored(puzzle, i); i++) {
        sink_puts(out, i == 0 ? "<desc>Ignored in the board's text: " : "; ");
        caption_write_text(out, taquin_puzzle_ignored(puzzle, i));
        if (!taquin_puzzle_ignored(puzzle, i + 1)) sink_puts(out, "</desc>\n");
    }
    for (int cell = 0; has_memory && cell < width * height; cell++)
        if (taquin_puzzle_tiles(puzzle)[cell] != taquin_puzzle_blank_tile(puzzle))
            put_tile(&animation, cell);
    sink_puts(out, "</svg>");
    free(animation.hops);
    free(animation.first_hops);
    return has_memory;
}
