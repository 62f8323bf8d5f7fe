#include "look.h"

#include "core/random.h"

#include <math.h>
#include <string.h>

enum { GROUP = 8 };

typedef float float_group __attribute__((vector_size(GROUP * sizeof(float))));
typedef int int_group __attribute__((vector_size(GROUP * sizeof(int))));

void look_start(struct look *look, const struct model *model, uint64_t seed) {
    const struct board shape = {.width = model->side, .height = model->side};
    look->model = model;
    look->random = seed;
    look->reversal_cost = (float)network_reversal_cost(model->side) / NETWORK_SCALE;
    grid_init(&look->grid, model->side, model->cells);
    for (int cell = 0; cell < model->cells; cell++) {
        for (int step = 0; step < STEP_COUNT; step++)
            look->neighbours[cell][step] = board_neighbour(&shape, cell, step);
        for (int tile = 0; tile < model->cells - 1; tile++) {
            look->keys[tile][cell] = tile == cell ? 0 : random_next(&look->random);
            look->distances[tile][cell] = (uint8_t)board_cell_distance(&shape, tile, cell);
        }
    }
}

void look_weigh(const struct look *look, struct node *node) {
    node->key = 0;
    node->back = -1;
    for (int cell = 0; cell < look->model->cells; cell++) {
        if (node->tiles[cell] == look->model->cells - 1) node->blank = cell;
        node->key ^= look->keys[node->tiles[cell]][cell];
    }
    model_sum(look->model, node->tiles, &node->sums);
    node->reversals = look->reversal_cost * (float)reversals_count(&look->grid, node->tiles);
    node->guess = model_guess(&node->sums) + node->reversals;
}

static void sum_after(const struct look *look, const struct node *node, int target,
                      struct row *restrict sums) {
    const float_group *left = (const void *)model_row(look->model, node->tiles[target], target);
    const float_group *entered =
        (const void *)model_row(look->model, node->tiles[target], node->blank);
    const float_group *before = (const void *)&node->sums;
    for (int i = 0; i < ROW_FLOATS / GROUP; i++)
        ((float_group *)sums)[i] = before[i] - left[i] + entered[i];
}

static uint64_t key_after(const struct look *look, const struct node *node, int target) {
    const uint64_t *keys = look->keys[node->tiles[target]];
    return node->key ^ keys[target] ^ keys[node->blank];
}

/* Lists a level's new children, and returns their number; -1 when one is the goal. */
static int list_children(struct look *look, const struct node *level, int count) {
    int listed = 0;
    for (const struct node *node = level; node < level + count; node++)
        for (int step = 0; step < STEP_COUNT; step++) {
            int target = look->neighbours[node->blank][step];
            if (target < 0 || target == node->back) continue;
            uint64_t key = key_after(look, node, target);
            if (key == 0) return -1;
            if (look->seen[key % SEEN_SLOTS] == (key ^ look->salt)) continue;
            look->seen[key % SEEN_SLOTS] = key ^ look->salt;
            struct row sums;
            sum_after(look, node, target, &sums);
            int change = reversals_change(&look->grid, node->tiles, step % 2, target, node->blank);
            float reversals = node->reversals + look->reversal_cost * (float)change;
            look->guesses[listed] = model_guess(&sums) + reversals;
            look->children[listed] =
                (struct child){look->guesses[listed], reversals, (int)(node - level), target};
            listed++;
        }
    return listed;
}

static void make_child(const struct look *look, const struct node *parent,
                       const struct child *child, struct node *node) {
    sum_after(look, parent, child->target, &node->sums);
    node->guess = child->guess;
    node->reversals = child->reversals;
    node->key = key_after(look, parent, child->target);
    node->blank = child->target;
    node->back = parent->blank;
    memcpy(node->tiles, parent->tiles, sizeof node->tiles);
    node->tiles[node->back] = parent->tiles[node->blank];
    node->tiles[node->blank] = parent->tiles[node->back];
}

/* Keeps the children with the lowest guesses, and returns their number. For so few, ranking each
 * against all is faster than sorting. */
static int keep_best(struct look *look, int count, int width, const struct node *parents,
                     struct node *level) {
    int ranks[STEP_COUNT * MAX_WIDTH];
    for (int first = 0; first < count; first += GROUP) {
        float_group guesses;
        memcpy(&guesses, look->guesses + first, sizeof guesses);
        int_group below = {0};
        for (int other = 0; other < count; other++) below -= look->guesses[other] < guesses;
        memcpy(ranks + first, &below, sizeof below);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        look->children[kept] = look->children[i];
        kept += ranks[i] < width && kept < width;
    }
    for (int i = 0; i < kept; i++)
        make_child(look, &parents[look->children[i].parent], &look->children[i], &level[i]);
    return kept;
}

float look_ahead(struct look *look, const struct node *root, int width, int depth,
                 struct node *next) {
    look->salt = random_next(&look->random);
    look->levels[0][0] = *root;
    int next_depth = 1 + (int)random_below(&look->random, (uint32_t)depth);
    int count = 1;
    next->key = 0;
    for (int made = 1; made <= depth; made++) {
        const struct node *parents = look->levels[(made - 1) % 2];
        struct node *level = look->levels[made % 2];
        int listed = list_children(look, parents, count);
        if (listed <= 0) return (float)made + (listed < 0 ? 0 : root->guess);
        count = keep_best(look, listed, width, parents, level);
        if (made == next_depth && count > 0)
            *next = level[random_below(&look->random, (uint32_t)count)];
    }
    float best = look->levels[depth % 2][0].guess;
    for (int i = 1; i < count; i++) best = fminf(best, look->levels[depth % 2][i].guess);
    return (float)depth + fmaxf(best, 1);
}
