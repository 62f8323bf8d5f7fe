/* Training on ranks: searches with the weights so far, and a step after every few. The rate of
 * learning falls to 0 in a straight line. */
#include "ranks.h"

#include "deal.h"
#include "network.h"
#include "pairs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    REPORTS = 4,
    TRIAL_BOARDS = 200,
    TRIAL_WIDTH = 300,
    LOCAL_TRIAL_SIDE = 10,
    WARMING_STEPS = 50
};
enum { NETWORK_WIDTH = 300, LOCAL_WIDTH = 120 };

/* What differs between the two kinds of score. */
struct course {
    struct lesson_plan plan;
    int side; /* of a network; 0 for the local score */
    long searches_per_step;
    float first_rate;
    /* So much of the training is in the single-tile metric, whatever the plan's is. In slides, a
     * beam with an untrained local score fails too often to teach it. */
    double single_share;
    void (*learn)(void *context, float rate);
};

/* Prints the mean length by a beam, on the same boards each time. */
static void report(const struct course *course, long percent) {
    struct lesson_plan plan = {course->plan.scoring, course->plan.metric, TRIAL_WIDTH, NULL, NULL};
    int side = course->side ? course->side : LOCAL_TRIAL_SIDE;
    int count = course->side ? TRIAL_BOARDS : TRIAL_BOARDS / 4;
    uint64_t random = 1;
    long length = 0;
    int solved = 0;
    for (int i = 0; i < count; i++) {
        struct board board = deal_uniform(side, side, side * side - 1, &random);
        int found = compare_layers(&plan, &board, NULL);
        length += found;
        solved += found > 0;
        board_free(&board);
    }
    printf("%dx%d, %3ld%%: solved %d of %d, mean length %.2f\n", side, side, percent, solved, count,
           (double)length / fmax(solved, 1));
    fflush(stdout);
}

static void teach(const struct course *course, long searches) {
    uint64_t random = (uint64_t)course->side << 32 | course->plan.metric;
    long steps = searches / course->searches_per_step + 1;
    for (long step = 1; step <= steps; step++) {
        double progress = (double)step / (double)steps;
        struct lesson_plan plan = course->plan;
        if (progress < course->single_share) plan.metric = TAQUIN_METRIC_SINGLE;
        for (int i = 0; i < course->searches_per_step; i++) {
            struct board board = course->side ? deal_for_network(course->side, &random)
                                              : deal_for_local_score(progress, &random);
            if (!board_is_solved(&board)) compare_layers(&plan, &board, &random);
            board_free(&board);
        }
        float warmth = fminf((float)step / WARMING_STEPS, 1);
        course->learn(plan.context, course->first_rate * warmth * (float)(1 - progress));
        if ((steps - step) % (steps / REPORTS + 1) == 0) report(course, 100 * step / steps);
    }
}

struct image train_local_score(taquin_metric metric, long searches) {
    static struct pair_model model;
    pairs_start(&model);
    struct lesson_plan plan = {{.pairs = &model.image}, metric, LOCAL_WIDTH, pairs_note, &model};
    teach(&(struct course){.plan = plan,
                           .searches_per_step = 12,
                           .first_rate = 0.1F,
                           .single_share = 0.25,
                           .learn = pairs_learn},
          searches);
    return (struct image){&model.image, sizeof model.image};
}

struct image train_network(int side, taquin_metric metric, long searches) {
    static struct model model;
    uint64_t random = (uint64_t)side;
    model_start(&model, side, &random);
    struct lesson_plan plan = {{.nnue = model.nnue}, metric, NETWORK_WIDTH, model_note, &model};
    teach(&(struct course){.plan = plan,
                           .side = side,
                           .searches_per_step = 12,
                           .first_rate = 0.012F,
                           .learn = model_learn},
          searches);
    return (struct image){model.image, nnue_bytes(side)};
}
