/* Fits the network of solvers/beam/nnue.h on boards that it deals itself, by approximate value
 * iteration (as in DeepCubeA: Agostinelli, McAleer, Shmakov and Baldi, 2019).
 *
 *   fit SIDE MILLIONS_OF_SAMPLES WEIGHTS CHECKPOINT
 *
 * From each board it looks ahead with a narrow beam, and moves the board's guess towards the moves
 * made plus the best guess reached. It then goes on from a board of that beam, so that it learns
 * most about the boards which a beam is drawn to.
 *
 * It writes the checkpoint with each report, and goes on from it if it is there. */
#include "core/random.h"
#include "deal.h"
#include "model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MIN_SIDE = 3, EPISODES = 1024, WARMING_BATCHES = 100, LOOK_WIDTH = 8, LOOK_DEPTH = 8 };
enum { REPORTS = 10, TRIAL_BOARDS = 50, TRIAL_WIDTH = 300 };
#define FIRST_RATE 0.008F
/* An episode lasts at most this many moves for each unit of scatter. It must outlast the board's
 * length, or the places where a beam gets stuck would never be learned. */
#define SPAN 3.5F
/* A look that wastes this share of its moves is stuck. One in STUCK_SAMPLES of those ends its
 * episode, since many traps teach more than many samples of one. */
#define STUCK 0.7F
enum { STUCK_SAMPLES = 4 };
/* Each target is drawn by LEAK towards PRIOR times the scatter. Stuck looks only ever raise the
 * guesses, which without this drift up for ever. No target is below FLOOR times the scatter, which
 * keeps them from flattening. */
#define LEAK 0.02F
#define PRIOR 1.5F
#define FLOOR 1.25F

/* A board on its way to the goal. A batch takes one sample from each of many. */
struct episode {
    struct node node;
    int samples_left;
};

static float scatter_of(const struct look *look, const struct node *node) {
    int sum = 0;
    for (int cell = 0; cell < look->nnue->cells; cell++)
        sum += look->distances[node->tiles[cell]][cell];
    return (float)sum;
}

static void sample(struct model *model, struct look *look, struct episode *episode) {
    while (episode->node.hash == 0 || episode->samples_left-- <= 0) {
        deal_board(look->nnue->side, deal_choose(&look->random), &look->random,
                   episode->node.tiles);
        look_weigh(look, &episode->node);
        /* A sample moves on by half of the look's depth, on average. */
        episode->samples_left =
            4 + (int)(SPAN * 2 * scatter_of(look, &episode->node) / (LOOK_DEPTH + 1));
    }
    struct node root = episode->node;
    int32_t pairs = look_weigh(look, &root);
    float target = look_ahead(look, &root, LOOK_WIDTH, LOOK_DEPTH, &episode->node);
    bool is_stuck = target > (float)root.guess / NNUE_SCALE + STUCK * LOOK_DEPTH;
    if (is_stuck && random_below(&look->random, STUCK_SAMPLES) == 0) episode->samples_left = 0;
    float scatter = scatter_of(look, &root);
    target += LEAK * (PRIOR * scatter - target);
    model_note(model, &root, pairs, fmaxf(target, FLOOR * scatter));
}

/* Prints the mean length by a beam, on the same boards each time. A board that it fails at counts
 * about double, and that is common until the rate has fallen. */
static void report(struct look *look, long percent) {
    uint64_t random = 1;
    double length = 0;
    int side = look->nnue->side;
    for (int board = 0; board < TRIAL_BOARDS; board++) {
        struct node node;
        struct node unused;
        deal_board(side, DEAL_UNIFORM, &random, node.tiles);
        look_weigh(look, &node);
        length += look_ahead(look, &node, TRIAL_WIDTH, 2 * side * side * side, &unused);
    }
    printf("%dx%d, %3ld%%: mean length %.1f\n", side, side, percent, length / TRIAL_BOARDS);
    fflush(stdout);
}

/* Writes `head` and then `body` under another name first, so that the file is never partial. */
static void save(const char *path, const void *head, size_t head_bytes, const void *body,
                 size_t body_bytes) {
    char draft[FILENAME_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    FILE *file = fopen(draft, "wb");
    if (file && fwrite(head, 1, head_bytes, file) == head_bytes &&
        fwrite(body, 1, body_bytes, file) == body_bytes && fclose(file) == 0 &&
        rename(draft, path) == 0)
        return;
    perror(path);
    exit(EXIT_FAILURE);
}

/* Returns the batches that the checkpoint has behind it, or 0 if there is none. */
static long resume(struct model *model, const char *path) {
    FILE *file = fopen(path, "rb");
    long done = 0;
    if (!file) return 0;
    if (fread(&done, sizeof done, 1, file) != 1 ||
        fread(model->state, sizeof(float), model->state_floats, file) != model->state_floats ||
        fgetc(file) != EOF) {
        fprintf(stderr, "%s is not a checkpoint for this side\n", path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return done;
}

int main(int argc, char **argv) {
    static struct model model;
    static struct look look;
    static struct episode episodes[EPISODES];
    int side = argc == 5 ? (int)strtol(argv[1], NULL, 10) : 0;
    long batches = argc == 5 ? (long)(strtod(argv[2], NULL) * 1e6 / EPISODES) : 0;
    if (side < MIN_SIDE || side > NNUE_MAX_SIDE || batches < REPORTS) {
        fprintf(
            stderr,
            "Usage: fit SIDE MILLIONS_OF_SAMPLES WEIGHTS CHECKPOINT, with a side from %d to %d\n",
            MIN_SIDE, NNUE_MAX_SIDE);
        return EXIT_FAILURE;
    }
    uint64_t random = (uint64_t)side << 32;
    model_start(&model, side, &random);
    long done = resume(&model, argv[4]);
    look_start(&look, &model.nnue, random + (uint64_t)done);
    model_compose(&model, &look);
    for (long batch = done + 1; batch <= batches; batch++) {
        for (int i = 0; i < EPISODES; i++) sample(&model, &look, &episodes[i]);
        float warmth = fminf((float)(batch - done) / WARMING_BATCHES, 1);
        model_learn(&model, &look, FIRST_RATE * warmth * (1 - (float)batch / (float)batches));
        if ((batches - batch) % (batches / REPORTS + 1)) continue;
        save(argv[4], &batch, sizeof batch, model.state, model.state_floats * sizeof(float));
        report(&look, 100 * batch / batches);
    }
    save(argv[3], "", 0, model.image, nnue_bytes(side));
    return EXIT_SUCCESS;
}
