/* Fits the network of solvers/best/network.h by value iteration, on boards that it deals itself.
 *
 *   fit SIDE MILLIONS_OF_SAMPLES FILE
 *
 * From each board it looks ahead with a narrow beam, and moves the board's guess towards the moves
 * made plus the best guess reached. It then goes on from a board of that beam, so that it learns
 * most about the boards which a beam is drawn to. */
#include "core/random.h"
#include "look.h"
#include "support/boards.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { EPISODES = 512, REPORTS = 4, TRIAL_BOARDS = 50, TRIAL_WIDTH = 100 };
enum { LOOK_DEPTH = 8, WARMING_BATCHES = 200 };
/* An episode lasts this many moves for each unit of scatter. It must outlast the board's length, or
 * the places where a beam gets stuck would never be learned. */
#define SPAN 3.5F
/* No target is below this multiple of the scatter, which keeps the guesses from flattening. */
#define FLOOR 1.25F

/* With a narrower look or a faster rate, the largest network's weights drift. */
static const struct {
    int look_width;
    float first_rate;
} PLANS[NETWORK_MAX_SIDE + 1] = {[5] = {8, 0.005F}, [6] = {8, 0.005F}, [7] = {16, 0.004F}};

/* A board on its way to the goal. A batch takes one sample from each of many. */
struct episode {
    struct node node;
    int samples_left;
};

static void deal(const struct look *look, uint64_t *random, bool is_uniform, struct node *node) {
    int side = look->model->side;
    int last = side * side - 1;
    /* Walks come in every order of length. */
    int steps = (int)(8 * pow(side * side * side * 2, random_below(random, 1000) / 1000.0));
    struct board board = is_uniform ? random_board(side, side, last, random)
                                    : walked_board(side, side, last, steps, random);
    for (int cell = 0; cell <= last; cell++) node->tiles[cell] = (uint8_t)board.tiles[cell];
    board_free(&board);
    look_weigh(look, node);
}

static int scatter_of(const struct look *look, const struct node *node) {
    int sum = 0;
    for (int cell = 0; cell < look->model->cells; cell++)
        sum += look->distances[node->tiles[cell]][cell];
    return sum;
}

static void sample(struct model *model, struct look *look, struct episode *episode) {
    while (episode->node.key == 0 || episode->samples_left-- <= 0) {
        deal(look, &look->random, random_below(&look->random, 2), &episode->node);
        episode->samples_left =
            4 + (int)(SPAN * 2 * (float)scatter_of(look, &episode->node) / (LOOK_DEPTH + 1));
    }
    struct node root = episode->node;
    look_weigh(look, &root);
    float target =
        look_ahead(look, &root, PLANS[model->side].look_width, LOOK_DEPTH, &episode->node);
    target = fmaxf(target, FLOOR * (float)scatter_of(look, &root)) - root.reversals;
    model_note(model, root.tiles, target);
    /* Its mirror image in the diagonal is as far from the goal, and so is a free sample. */
    uint8_t mirrored[MOST_CELLS];
    int side = model->side;
    for (int cell = 0; cell < model->cells; cell++)
        mirrored[cell % side * side + cell / side] =
            (uint8_t)(root.tiles[cell] % side * side + root.tiles[cell] / side);
    model_note(model, mirrored, target);
}

/* The mean length by a beam, on the same boards each time. */
static double try_out(struct look *look) {
    uint64_t random = 1;
    double sum = 0;
    for (int board = 0; board < TRIAL_BOARDS; board++) {
        struct node node;
        struct node unused;
        deal(look, &random, true, &node);
        sum += look_ahead(look, &node, TRIAL_WIDTH, 10 * look->model->cells, &unused);
    }
    return sum / TRIAL_BOARDS;
}

int main(int argc, char **argv) {
    static struct model model;
    static struct look look;
    static struct episode episodes[EPISODES];
    int side = argc == 4 ? (int)strtol(argv[1], NULL, 10) : 0;
    long batches = argc == 4 ? (long)(strtod(argv[2], NULL) * 1e6 / EPISODES) : 0;
    if (side < NETWORK_MIN_SIDE || side > NETWORK_MAX_SIDE || batches < REPORTS) {
        fputs("Usage: fit SIDE MILLIONS_OF_SAMPLES FILE, with a side from 5 to 7\n", stderr);
        return EXIT_FAILURE;
    }
    uint64_t random = (uint64_t)side << 32;
    model_start(&model, side, &random);
    look_start(&look, &model, random);
    for (long batch = 1; batch <= batches; batch++) {
        for (int i = 0; i < EPISODES; i++) sample(&model, &look, &episodes[i]);
        float warmth = fminf((float)batch / WARMING_BATCHES, 1);
        model_learn(&model, PLANS[side].first_rate * warmth * (1 - (float)batch / (float)batches));
        if ((batches - batch) % (batches / REPORTS + 1)) continue;
        printf("%dx%d, %3ld%%: mean length %.1f\n", side, side, 100 * batch / batches,
               try_out(&look));
        fflush(stdout);
    }
    if (model_save(&model, argv[3])) return EXIT_SUCCESS;
    perror(argv[3]);
    return EXIT_FAILURE;
}
