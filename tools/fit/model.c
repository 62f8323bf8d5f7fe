#include "model.h"

#include "core/random.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ERROR 8.0F
#define BLUR 0.3F
/* Rates of learning, beside that of the blurred part's units. */
#define ROUGH_PACE 0.3F
#define DIRECT_PACE 4.0F

static int pair_count(const struct model *model) {
    return model->cells * model->cells;
}

static int bias_pair(const struct model *model) {
    return (model->cells - 1) * model->cells;
}

static void add_row(struct row *restrict row, const struct row *restrict other, float factor) {
    for (int i = 0; i < ROW_FLOATS; i++) row->at[i] += factor * other->at[i];
}

/* Blurs along the rows and columns of both the tile's home and its cell, leaving the blank out. It
 * is its own transpose, so it serves the gradient too. The result is in scratch[1]. */
static void blur(struct model *model, const struct rows *source) {
    for (int axis = 0, stride = 1; axis < 4; axis++, stride *= model->side) {
        struct rows *target = &model->scratch[axis % 2];
        for (int pair = 0; pair < pair_count(model); pair++) {
            int place = pair / stride % model->side;
            const float *own = source->of[pair].at;
            const float *before = source->of[place > 0 ? pair - stride : pair].at;
            const float *after = source->of[place + 1 < model->side ? pair + stride : pair].at;
            for (int i = 0; i < ROW_FLOATS; i++)
                target->of[pair].at[i] = (1 - 2 * BLUR) * own[i] + BLUR * (before[i] + after[i]);
        }
        source = target;
    }
}

static void compose(struct model *model) {
    blur(model, &model->smooth.values);
    struct row *weights = model->weights.of;
    for (int tile = 0; tile < model->cells - 1; tile++) {
        int first = tile * model->cells;
        struct row at_home = model->rough.values.of[first + tile];
        add_row(&at_home, &model->scratch[1].of[first + tile], 1);
        for (int pair = first; pair < first + model->cells; pair++)
            for (int i = 0; i < ROW_FLOATS; i++)
                weights[pair].at[i] = model->rough.values.of[pair].at[i] +
                                      model->scratch[1].of[pair].at[i] - at_home.at[i];
        weights[first + tile] = (struct row){{0}};
    }
    struct row *bias = &weights[bias_pair(model)];
    *bias = model->rough.values.of[bias_pair(model)];
    bias->at[DIRECT] -= model_guess(bias);
}

void model_start(struct model *model, int side, uint64_t *random) {
    model->side = side;
    model->cells = side * side;
    for (int pair = 0; pair < bias_pair(model); pair++) {
        int down = abs(pair / model->cells / side - pair % model->cells / side);
        int across = abs(pair / model->cells % side - pair % side);
        model->rough.values.of[pair].at[DIRECT] =
            (float)(down + across) + 0.15F * (float)(down * down + across * across);
        for (int unit = 0; unit < NETWORK_UNITS; unit++)
            model->smooth.values.of[pair].at[unit] =
                ((float)random_below(random, 2001) - 1000) * 1e-4F;
    }
    compose(model);
}

void model_sum(const struct model *model, const uint8_t *tiles, struct row *sums) {
    struct row total = model->weights.of[bias_pair(model)];
    for (int cell = 0; cell < model->cells; cell++)
        if (tiles[cell] != cell && tiles[cell] != model->cells - 1)
            add_row(&total, model_row(model, tiles[cell], cell), 1);
    *sums = total;
}

static struct row slope_at(const struct row *sums) {
    struct row slope = {.at[DIRECT] = 1};
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        slope.at[unit] = sums->at[unit] > 0 ? (unit < NETWORK_UNITS / 2 ? 1.0F : -1.0F) : 0;
    return slope;
}

void model_note(struct model *model, const uint8_t *tiles, float target) {
    struct row sums;
    model_sum(model, tiles, &sums);
    float error = fminf(fmaxf(target - model_guess(&sums), -MAX_ERROR), MAX_ERROR);
    struct row slope = slope_at(&sums);
    struct row goal_slope = slope_at(&model->weights.of[bias_pair(model)]);
    add_row(&model->gradient.of[bias_pair(model)], &slope, error);
    add_row(&model->gradient.of[bias_pair(model)], &goal_slope, -error);
    for (int cell = 0; cell < model->cells; cell++)
        if (tiles[cell] != cell && tiles[cell] != model->cells - 1)
            add_row(&model->gradient.of[tiles[cell] * model->cells + cell], &slope, error);
}

static void step(const struct model *model, struct tracked *tracked, const struct rows *gradient,
                 float rate) {
    struct row rates;
    for (int i = 0; i < ROW_FLOATS; i++) rates.at[i] = i == DIRECT ? DIRECT_PACE * rate : rate;
    for (int pair = 0; pair < pair_count(model); pair++) {
        float *restrict values = tracked->values.of[pair].at;
        float *restrict slopes = tracked->slopes.of[pair].at;
        float *restrict squares = tracked->squares.of[pair].at;
        for (int i = 0; i < ROW_FLOATS; i++) {
            float slope = gradient->of[pair].at[i];
            slopes[i] += 0.2F * (slope - slopes[i]);
            squares[i] += 0.005F * (slope * slope + 1e-3F - squares[i]);
            values[i] += rates.at[i] * slopes[i] / sqrtf(squares[i]);
        }
    }
}

void model_learn(struct model *model, float rate) {
    struct row *gradient = model->gradient.of;
    for (int pair = 0; pair < bias_pair(model); pair++) {
        int home = pair / model->cells * (model->cells + 1);
        if (pair != home) add_row(&gradient[home], &gradient[pair], -1);
    }
    step(model, &model->rough, &model->gradient, ROUGH_PACE * rate);
    gradient[bias_pair(model)] = (struct row){{0}};
    blur(model, &model->gradient);
    step(model, &model->smooth, &model->scratch[1], rate);
    memset(gradient, 0, (size_t)pair_count(model) * sizeof *gradient);
    compose(model);
}

static void put_weight(FILE *file, float weight) {
    long value = lrintf(weight * NETWORK_SCALE);
    fputc((int)(value & 255), file);
    fputc((int)(value >> 8 & 255), file);
}

static bool fits_file(const struct model *model) {
    for (int pair = 0; pair < pair_count(model); pair++)
        for (int i = 0; i <= DIRECT; i++)
            if (fabsf(model->weights.of[pair].at[i]) * NETWORK_SCALE > INT16_MAX) return false;
    return true;
}

bool model_save(const struct model *model, const char *path) {
    errno = ERANGE;
    FILE *file = fits_file(model) ? fopen(path, "wb") : NULL;
    if (!file) return false;
    for (int pair = 0; pair < pair_count(model); pair++)
        for (int unit = 0; unit < NETWORK_UNITS; unit++)
            put_weight(file, model->weights.of[pair].at[unit]);
    for (int pair = 0; pair < pair_count(model); pair++)
        put_weight(file, model->weights.of[pair].at[DIRECT]);
    return fclose(file) == 0;
}
