#include "support/breadth.h"

#include <stdlib.h>
#include <string.h>

size_t breadth_rank(const uint16_t *tiles, int cells) {
    size_t rank = 0;
    for (int i = 0; i < cells; i++) {
        rank *= (size_t)(cells - i);
        for (int j = i + 1; j < cells; j++) rank += tiles[j] < tiles[i];
    }
    return rank;
}

struct board breadth_board(const struct breadth *breadth, size_t rank, uint16_t *tiles) {
    struct board board = {breadth->width, breadth->height, 0, breadth->goal_blank, tiles, NULL};
    int cells = breadth->width * breadth->height;
    for (int i = cells - 1; i >= 0; i--) {
        tiles[i] = (uint16_t)(rank % (size_t)(cells - i));
        rank /= (size_t)(cells - i);
        for (int j = i + 1; j < cells; j++) tiles[j] += tiles[j] >= tiles[i];
    }
    for (int i = 0; i < cells; i++)
        if (tiles[i] == breadth->goal_blank) board.blank = i;
    return board;
}

struct breadth breadth_search(int width, int height, int goal_blank, taquin_metric metric) {
    return breadth_search_from(width, height, goal_blank, metric, NULL, NULL);
}

struct breadth breadth_search_from(int width, int height, int goal_blank, taquin_metric metric,
                                   bool (*is_goal)(const void *context, const uint16_t *tiles),
                                   const void *context) {
    struct breadth breadth = {width, height, goal_blank, 1, NULL};
    for (int factor = 2; factor <= width * height; factor++) breadth.count *= (size_t)factor;
    breadth.distances = malloc(breadth.count);
    size_t *queue = calloc(breadth.count, sizeof *queue);
    if (!breadth.distances || !queue) abort();
    memset(breadth.distances, UNREACHED, breadth.count);
    size_t tail = 0;
    for (size_t rank = 0; rank < (is_goal ? breadth.count : 1); rank++) {
        uint16_t tiles[BREADTH_MAX_CELLS] = {0};
        breadth_board(&breadth, rank, tiles);
        if (is_goal && !is_goal(context, tiles)) continue;
        breadth.distances[rank] = 0;
        queue[tail++] = rank;
    }
    for (size_t head = 0; head < tail; head++)
        for (int way = 0; way < 4; way++) {
            uint16_t tiles[BREADTH_MAX_CELLS] = {0};
            int blank = breadth_board(&breadth, queue[head], tiles).blank;
            do {
                int x = blank % width + (way == 0) - (way == 1);
                int y = blank / width + (way == 2) - (way == 3);
                if (x < 0 || x == width || y < 0 || y == height) break;
                tiles[blank] = tiles[y * width + x];
                tiles[blank = y * width + x] = (uint16_t)goal_blank;
                size_t rank = breadth_rank(tiles, width * height);
                if (breadth.distances[rank] != UNREACHED) continue;
                breadth.distances[rank] = breadth.distances[queue[head]] + 1;
                queue[tail++] = rank;
            } while (metric == TAQUIN_METRIC_MULTI);
        }
    free(queue);
    return breadth;
}
