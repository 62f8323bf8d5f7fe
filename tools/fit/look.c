#include "look.h"

#include "core/random.h"
#include "vectors.h"

#include <stdlib.h>

void look_start(struct look *look, const struct nnue *nnue, uint64_t seed) {
    const struct board shape = {.width = nnue->side, .height = nnue->side};
    look->nnue = nnue;
    look->random = seed;
    for (int cell = 0; cell < nnue->cells; cell++) {
        for (int step = 0; step < STEP_COUNT; step++)
            look->neighbours[cell][step] = board_neighbour(&shape, cell, step);
        for (int tile = 0; tile < nnue->cells; tile++) {
            look->codes[tile][cell] = nnue_codes(nnue, tile, cell);
            if (tile == nnue->cells - 1 || tile == cell) continue;
            look->keys[tile][cell] = random_next(&look->random);
            look->distances[tile][cell] = (uint8_t)board_cell_distance(&shape, tile, cell);
        }
    }
}

int32_t look_weigh(const struct look *look, struct node *node) {
    node->hash = 0;
    node->back = -1;
    for (int cell = 0; cell < look->nnue->cells; cell++) {
        if (node->tiles[cell] == look->nnue->cells - 1) node->blank = cell;
        node->hash ^= look->keys[node->tiles[cell]][cell];
        node->codes[cell] = look->codes[node->tiles[cell]][cell];
    }
    int32_t pairs = nnue_weigh_pairs(look->nnue, node->codes);
    node->guess = nnue_weigh_tiles(look->nnue, node->tiles, &node->accumulator) + pairs;
    return pairs;
}

static uint64_t hash_after(const struct look *look, const struct node *node, int target) {
    const uint64_t *keys = look->keys[node->tiles[target]];
    return node->hash ^ keys[target] ^ keys[node->blank];
}

/* Lists a layer's new children, and returns their number; -1 when one is the goal. */
static int list_children(struct look *look, const struct node *layer, int count) {
    int listed = 0;
    for (const struct node *node = layer; node < layer + count; node++)
        for (int step = 0; step < STEP_COUNT; step++) {
            int target = look->neighbours[node->blank][step];
            look->children[listed] = (struct child){(int)(node - layer), target};
            listed += target >= 0 && target != node->back;
        }
    int kept = 0;
    for (int i = 0; i < listed; i++) {
        struct child child = look->children[kept] = look->children[i];
        uint64_t hash = hash_after(look, &layer[child.parent], child.target);
        if (hash == 0) return -1;
        kept += look->seen[hash % SEEN_SLOTS] != (hash ^ look->salt);
        look->seen[hash % SEEN_SLOTS] = hash ^ look->salt;
    }
    return kept;
}

static void score_children(struct look *look, const struct node *layer, int count) {
    for (int i = 0; i < count; i++) {
        const struct node *node = &layer[look->children[i].parent];
        int target = look->children[i].target;
        int axis = abs(target - node->blank) == 1;
        look->guesses[i] = node->guess + nnue_change(look->nnue, node->codes, &node->accumulator,
                                                     nnue_output(&node->accumulator), axis,
                                                     node->tiles[target], target, node->blank);
    }
}

static void make_child(const struct look *look, const struct node *parent, int target,
                       struct node *node) {
    int tile = parent->tiles[target];
    memcpy(node->tiles, parent->tiles, sizeof node->tiles);
    for (int first = 0; first < look->nnue->cells; first += LANES)
        lanes_store(node->codes + first, lanes_load(parent->codes + first));
    nnue_move(look->nnue, &parent->accumulator, &node->accumulator, tile, target, parent->blank);
    node->hash = hash_after(look, parent, target);
    node->blank = target;
    node->back = parent->blank;
    node->tiles[parent->blank] = (uint8_t)tile;
    node->tiles[target] = parent->tiles[parent->blank];
    node->codes[parent->blank] = look->codes[tile][parent->blank];
    node->codes[target] = look->codes[node->tiles[target]][target];
}

/* Keeps the children with the lowest guesses, and returns their number. For so few, ranking each
 * against all is faster than sorting. */
static int keep_best(struct look *look, int count, int width, const struct node *parents,
                     struct node *layer) {
    int chosen[MAX_WIDTH + 1];
    int kept = 0;
    for (int first = 0; first < count; first += LANES) {
        lanes guesses = lanes_load((const uint32_t *)look->guesses + first);
        lanes below = {0};
        for (int other = 0; other < count; other++)
            below -= lanes_above(guesses, lanes_all((uint32_t)look->guesses[other]));
        uint32_t bits = lanes_bits(lanes_above(lanes_all((uint32_t)width), below)) &
                        lanes_within((uint32_t)first, (uint32_t)count);
        for (; bits && kept < width; bits &= bits - 1) chosen[kept++] = first + __builtin_ctz(bits);
    }
    for (int i = 0; i < kept; i++) {
        struct child child = look->children[chosen[i]];
        make_child(look, &parents[child.parent], child.target, &layer[i]);
        layer[i].guess = look->guesses[chosen[i]];
    }
    return kept;
}

float look_ahead(struct look *look, const struct node *root, int width, int depth,
                 struct node *next) {
    look->salt = random_next(&look->random);
    look->layers[0][0] = *root;
    int next_depth = 1 + (int)random_below(&look->random, (uint32_t)depth);
    int count = 1;
    int listed = 0;
    next->hash = 0;
    for (int made = 1; made <= depth; made++) {
        const struct node *parents = look->layers[(made - 1) % 2];
        struct node *layer = look->layers[made % 2];
        listed = list_children(look, parents, count);
        if (listed <= 0) return (float)made + (listed < 0 ? 0 : (float)root->guess / NNUE_SCALE);
        score_children(look, parents, listed);
        if (made < depth || made == next_depth)
            count = keep_best(look, listed, width, parents, layer);
        if (made == next_depth && count > 0)
            *next = layer[random_below(&look->random, (uint32_t)count)];
    }
    int32_t best = INT32_MAX;
    for (int i = 0; i < listed; i++) best = look->guesses[i] < best ? look->guesses[i] : best;
    return (float)depth + (best > NNUE_SCALE ? (float)best / NNUE_SCALE : 1);
}
