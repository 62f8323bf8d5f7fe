#include "support/open_goals.h"

#include "core/random.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct open_case open_case_random(int width, int height, int free_cells, uint64_t *random) {
    struct open_case open = {.width = width, .height = height};
    uint32_t cells = (uint32_t)(width * height);
    assert(cells > 0);
    uint32_t alphabet = 1 + random_below(random, cells + 2);
    for (uint32_t tile = 0; tile < cells; tile++)
        open.labels[tile] =
            (char)('a' + (alphabet < cells ? random_below(random, alphabet) : tile));
    open.labels[random_below(random, cells)] = '_';
    memcpy(open.goal, open.labels, sizeof open.goal);
    while (free_cells > 0) {
        char *cell = &open.goal[random_below(random, cells)];
        free_cells -= *cell != '?';
        *cell = '?';
    }
    return open;
}

static bool meets_goal(const void *context, const uint16_t *tiles) {
    const struct open_case *open = context;
    for (int cell = 0; open->goal[cell]; cell++)
        if (open->goal[cell] != '?' && open->goal[cell] != open->labels[tiles[cell]]) return false;
    return true;
}

struct breadth open_case_search(const struct open_case *open, taquin_metric metric) {
    int blank = (int)(strchr(open->labels, '_') - open->labels);
    return breadth_search_from(open->width, open->height, blank, metric, meets_goal, open);
}

static int number_of(char label) {
    return label == '?' ? -1 : label == '_' ? 0 : label - 'a' + 1;
}

taquin_puzzle *open_case_puzzle(const struct open_case *open, const struct breadth *breadth,
                                size_t rank) {
    uint16_t tiles[BREADTH_MAX_CELLS];
    int board[BREADTH_MAX_CELLS] = {0};
    int goal[BREADTH_MAX_CELLS] = {0};
    breadth_board(breadth, rank, tiles);
    for (int cell = 0; open->goal[cell]; cell++) {
        board[cell] = number_of(open->labels[tiles[cell]]);
        goal[cell] = number_of(open->goal[cell]);
    }
    return puzzle_of_labels(open->width, open->height, board, goal);
}

static char *spell(int width, int height, const int *labels) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    for (int cell = 0; cell < width * height; cell++) {
        fprintf(out, labels[cell] < 0 ? "?" : "%d", labels[cell]);
        fputc((cell + 1) % width ? ' ' : '\n', out);
    }
    fclose(out);
    return text;
}

taquin_puzzle *puzzle_of_labels(int width, int height, const int *board, const int *goal) {
    char *texts[2] = {spell(width, height, board), spell(width, height, goal)};
    taquin_error error;
    taquin_puzzle *puzzle = taquin_puzzle_parse(texts[0], texts[1], &error);
    if (!puzzle) {
        fprintf(stderr, "%s\n%.200s\n%.200s", error.message, texts[0], texts[1]);
        abort();
    }
    free(texts[0]);
    free(texts[1]);
    return puzzle;
}
