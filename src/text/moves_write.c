/* Spelling steps as letters, or as the labels of the tiles that move. */
#include "core/error.h"
#include "core/options.h"
#include "core/path.h"
#include "core/puzzle.h"
#include "text/puzzle_labels.h"
#include "text/quoting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *write_letters(const uint8_t *steps, size_t count, const taquin_style *style) {
    const char *letters = style->notation == TAQUIN_UDLR ? "URDL" : "NESW";
    int flip = style->mover == TAQUIN_MOVER_TILE ? step_opposite(0) : 0;
    char *text = malloc(count + 1);
    if (!text) return NULL;
    char *end = text;
    for (size_t i = 0, run = 1; i < count; i += run) {
        for (run = 1; style->run_length && i + run < count && steps[i + run] == steps[i];) run++;
        *end++ = letters[(steps[i] ^ flip) % STEP_COUNT];
        if (run > 1) end += snprintf(end, run, "%zu", run);
    }
    *end = '\0';
    return text;
}

static bool put_to_path(void *path, const char *text, size_t bytes) {
    return path_append(path, (const uint8_t *)text, bytes);
}

static char *write_tiles(const taquin_puzzle *puzzle, const uint8_t *steps, size_t first,
                         size_t count) {
    struct board board;
    if (!board_copy(&board, &puzzle->board)) return NULL;
    board_replay(&board, steps, first);
    struct path text = {0};
    for (size_t i = first; i < first + count; i++) {
        int cell = board.blank;
        if (!board_step(&board, steps[i])) break;
        if (i > first) path_push(&text, ' ');
        label_write(taquin_puzzle_label(puzzle, board.tiles[cell]), LABEL_AMONG_MOVES,
                    (struct text_sink){.put = put_to_path, .context = &text});
    }
    board_free(&board);
    path_push(&text, '\0');
    if (text.out_of_memory) path_free(&text);
    return (char *)text.steps;
}

char *taquin_moves_write(const taquin_puzzle *puzzle, const uint8_t *steps, size_t first,
                         size_t count, const taquin_style *style, taquin_error *error) {
    taquin_style chosen = TAQUIN_STYLE_INIT;
    options_adopt(&chosen, style);
    if (!puzzle_check_notation(puzzle, chosen.notation, error)) return NULL;
    char *text = chosen.notation == TAQUIN_TILES
                     ? write_tiles(puzzle, steps, first, count)
                     : write_letters(count ? steps + first : NULL, count, &chosen);
    if (!text) error_no_memory(error);
    return text;
}
