/* A board as SVG, still or playing moves in a loop. It has no script and loads nothing. */
#ifndef TAQUIN_API_PICTURE_H
#define TAQUIN_API_PICTURE_H

#include "taquin.h"

#include "core/sink.h"

struct picture {
    const taquin_puzzle *puzzle;
    int cell_px;
    taquin_path path;     /* legal; may be empty */
    taquin_metric metric; /* in the multi-tile one, the tiles of a slide move together */
    /* For a tint: the distances of taquin_scatter, before and after the path. Otherwise NULL. */
    const uint16_t *distances[2];
};

/* The work is linear in the cells and the steps. False when out of memory. */
bool picture_write(struct text_sink out, const struct picture *picture);

#endif
