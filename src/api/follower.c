#include "api/follower.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_STEPS = 1 << 16 };

int blank_cell(const taquin_puzzle *puzzle, const uint16_t *tiles) {
    int cell = 0;
    while (tiles[cell] != taquin_puzzle_blank_tile(puzzle)) cell++;
    return cell;
}

bool follower_start(struct follower *follower, const taquin_puzzle *puzzle) {
    const uint16_t *tiles = taquin_puzzle_tiles(puzzle);
    size_t bytes = (size_t)puzzle_cells(puzzle) * sizeof *tiles;
    *follower = (struct follower){
        .puzzle = puzzle, .tiles = malloc(bytes), .blank = blank_cell(puzzle, tiles)};
    if (follower->tiles) memcpy(follower->tiles, tiles, bytes);
    return follower->tiles != NULL;
}

void follower_free(struct follower *follower) {
    free(follower->tiles);
}

static bool spell_tiles(struct follower *follower, taquin_path path, struct text_sink sink) {
    for (size_t i = 0; i < path.count; i++) {
        int tile = follower_step(follower, path.steps[i]);
        if ((i > 0 && !sink.put(sink.context, " ", 1)) ||
            !label_write(taquin_puzzle_label(follower->puzzle, tile), LABEL_AMONG_MOVES, sink))
            return false;
    }
    return true;
}

static bool spell_letters(const taquin_puzzle *puzzle, taquin_path path, const taquin_style *style,
                          struct text_sink sink) {
    for (size_t first = 0, end = 0; first < path.count; first = end) {
        end = path.count - first < PIECE_STEPS ? path.count : first + PIECE_STEPS;
        /* A run of equal steps stays in one piece, since it may be written with a count. */
        while (end < path.count && path.steps[end] == path.steps[end - 1]) end++;
        char *piece = taquin_moves_write(puzzle, path.steps, first, end - first, style, NULL);
        bool is_sent = piece && sink.put(sink.context, piece, strlen(piece));
        free(piece);
        if (!is_sent) return false;
    }
    return true;
}

bool follower_spell(struct follower *follower, taquin_path path, const taquin_style *style,
                    struct text_sink sink) {
    return style->notation == TAQUIN_TILES ? spell_tiles(follower, path, sink)
                                           : spell_letters(follower->puzzle, path, style, sink);
}

bool path_spell(const taquin_puzzle *puzzle, taquin_path path, const taquin_style *style,
                struct text_sink sink) {
    if (style->notation != TAQUIN_TILES) return spell_letters(puzzle, path, style, sink);
    struct follower follower;
    bool is_spelled = follower_start(&follower, puzzle) && spell_tiles(&follower, path, sink);
    follower_free(&follower);
    return is_spelled;
}
