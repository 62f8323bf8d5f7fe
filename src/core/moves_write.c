#include "core/error.h"
#include "core/options.h"
#include "core/path.h"
#include "core/puzzle.h"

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

/* A label is quoted when the reader would otherwise take it apart. */
static void append_label(struct path *text, const char *label) {
    bool needs_quotes = label[strcspn(label, " \t,;[]#\"'")] != '\0';
    int quote = strchr(label, '"') ? '\'' : '"';
    if (text->count > 0) path_push(text, ' ');
    if (needs_quotes) path_push(text, quote);
    path_append(text, (const uint8_t *)label, strlen(label));
    if (needs_quotes) path_push(text, quote);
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
        append_label(&text, taquin_puzzle_label(puzzle, board.tiles[cell]));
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
    char *text = chosen.notation == TAQUIN_TILES
                     ? write_tiles(puzzle, steps, first, count)
                     : write_letters(count ? steps + first : NULL, count, &chosen);
    if (!text) error_no_memory(error);
    return text;
}
