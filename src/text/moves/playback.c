#include "text/moves/playback.h"

#include "core/decimal.h"
#include "core/error.h"
#include "core/options.h"
#include "text/board/puzzle_labels.h"

#include <stdlib.h>

enum { PIECE_BYTES = 4096 };

int blank_cell(const taquin_puzzle *puzzle, const uint16_t *tiles) {
    int cell = 0;
    while (tiles[cell] != puzzle->board.goal_blank) cell++;
    return cell;
}

bool playback_start(struct playback *playback, const taquin_puzzle *puzzle) {
    size_t bytes = (size_t)board_cells(&puzzle->board) * sizeof *playback->tiles;
    *playback = (struct playback){puzzle, malloc(bytes), puzzle->board.blank};
    if (playback->tiles) memcpy(playback->tiles, puzzle->board.tiles, bytes);
    return playback->tiles != NULL;
}

void playback_free(struct playback *playback) {
    free(playback->tiles);
}

static bool spell_letters(taquin_path path, const taquin_style *style, struct text_sink sink) {
    const char *letters = style->notation == TAQUIN_UDLR ? "URDL" : "NESW";
    int flip = style->mover == TAQUIN_MOVER_TILE ? step_opposite(0) : 0;
    char piece[PIECE_BYTES + DECIMAL_BYTES];
    char *end = piece;
    for (size_t i = 0; i < path.count;) {
        size_t first = i++;
        while (style->run_length && i < path.count && path.steps[i] == path.steps[first]) i++;
        *end++ = letters[(path.steps[first] ^ flip) % STEP_COUNT];
        char digits[DECIMAL_BYTES];
        if (i - first > 1) end = stpcpy(end, decimal_of((int64_t)(i - first), digits));
        if (end - piece < PIECE_BYTES && i < path.count) continue;
        if (!sink_put(sink, piece, (size_t)(end - piece))) return false;
        end = piece;
    }
    return true;
}

/* Spells each tile that moves, or the farthest of each slide, by its label or by its place. */
static bool spell_tiles(struct playback *playback, taquin_path path, taquin_notation notation,
                        struct text_sink sink) {
    int width = playback->puzzle->board.width;
    const char *separator = "";
    for (size_t i = 0; i < path.count; i++) {
        int tile = playback_step(playback, path.steps[i]);
        if (tile < 0) break;
        bool slides_on = i + 1 < path.count && path.steps[i + 1] == path.steps[i];
        if (slides_on && notation != TAQUIN_TILES) continue;
        if (!sink_puts(sink, separator)) return false;
        if (notation == TAQUIN_CELLS)
            sink_printf(sink, "%d,%d", playback->blank / width, playback->blank % width);
        else
            label_write(taquin_puzzle_label(playback->puzzle, tile), LABEL_AMONG_MOVES, sink);
        separator = " ";
    }
    return sink_puts(sink, "");
}

bool playback_spell(struct playback *playback, taquin_path path, const taquin_style *style,
                    struct text_sink sink) {
    if (!notation_names_tiles(style->notation)) return spell_letters(path, style, sink);
    return spell_tiles(playback, path, style->notation, sink);
}

bool path_spell(const taquin_puzzle *puzzle, taquin_path path, const taquin_style *style,
                struct text_sink sink) {
    if (!notation_names_tiles(style->notation)) return spell_letters(path, style, sink);
    struct playback playback;
    bool is_spelled =
        playback_start(&playback, puzzle) && playback_spell(&playback, path, style, sink);
    playback_free(&playback);
    return is_spelled;
}

char *taquin_moves_write(const taquin_puzzle *puzzle, const uint8_t *steps, size_t first,
                         size_t count, const taquin_style *style, taquin_error *error) {
    taquin_style chosen = TAQUIN_STYLE_INIT;
    options_adopt(&chosen, style);
    if (!options_check_style(style, error) ||
        !puzzle_check_notation(puzzle, chosen.notation, error))
        return NULL;
    struct playback playback = {0};
    struct text_buffer text = {0};
    bool needs_board = notation_names_tiles(chosen.notation);
    bool has_memory = !needs_board || playback_start(&playback, puzzle);
    for (size_t i = 0; has_memory && needs_board && i < first; i++)
        playback_step(&playback, steps[i]);
    taquin_path path = {count ? steps + first : NULL, count};
    struct text_sink sink = text_sink_of_buffer(&text);
    has_memory =
        has_memory && sink_puts(sink, "") && playback_spell(&playback, path, &chosen, sink);
    playback_free(&playback);
    if (has_memory) return text.text;
    free(text.text);
    error_no_memory(error);
    return NULL;
}
