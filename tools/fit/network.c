/* Minibatch descent on a logistic loss, by AdamW (Kingma and Ba, 2015; Loshchilov and Hutter, 2019)
 * without bias correction. */
#include "network.h"

#include "core/random.h"
#include "vectors.h"

#include <math.h>
#include <stdlib.h>

/* Of the logistic loss, in moves. */
#define SOFTNESS 0.6F
/* The weight of the error in the winner's distance, beside that of a comparison. It keeps the
 * guesses a measure of the way left, which the beam plans its width by. */
#define DISTANCE_WEIGHT 0.003F
/* Adam's 1 - beta1, 1 - beta2 and epsilon. */
#define SLOPE_DECAY 0.2F
#define SQUARE_DECAY 0.005F
#define LEAST_SQUARE 6e-5F
/* The share of each neighbour in a blur. */
#define BLUR 0.3F
/* Rates of learning, beside that of the blurred part's units. */
#define ROUGH_RATE 0.3F
#define FACTOR_RATE 0.3F
#define DIRECT_RATE 4.0F
/* Weight decays, beside each part's rate. The direct weights have none. */
#define SMOOTH_DECAY 0.006F
#define ROUGH_DECAY 0.024F
#define FACTOR_DECAY 0.01F
/* A unit beyond this is pushed back with that slope, well before it leaves 16 bits. */
enum { LARGE_UNIT = 90 * NNUE_SCALE };
#define LARGE_UNIT_SLOPE 2.0F

typedef float factor __attribute__((vector_size(NNUE_RANK * sizeof(float)), may_alias));

static void *allocate(size_t bytes) {
    void *block = aligned_alloc(64, (bytes + 63) / 64 * 64);
    if (!block) abort();
    return memset(block, 0, bytes);
}

static float *feature_of(const struct model *model, float *features, int tile, int cell) {
    return features + (tile * model->nnue.cells + cell) * FEATURE_FLOATS;
}

static void add_feature(float *restrict feature, const float *restrict other, float times) {
    for (int i = 0; i < FEATURE_FLOATS; i++) feature[i] += times * other[i];
}

/* Blurs along the rows and columns of both the tile's home and its cell. It is its own transpose,
 * so it serves the gradient too. */
static float *blur(struct model *model, const float *source) {
    int side = model->nnue.side;
    for (int axis = 0, stride = 1; axis < 4; axis++, stride *= side) {
        float *restrict target = model->scratch[axis % 2];
        for (int feature = 0; feature < side * side * side * side; feature++) {
            int place = feature / stride % side;
            const float *own = source + feature * FEATURE_FLOATS;
            const float *before = place > 0 ? own - stride * FEATURE_FLOATS : own;
            const float *after = place + 1 < side ? own + stride * FEATURE_FLOATS : own;
            for (int i = 0; i < FEATURE_FLOATS; i++)
                target[feature * FEATURE_FLOATS + i] =
                    (1 - 2 * BLUR) * own[i] + BLUR * (before[i] + after[i]);
        }
        source = target;
    }
    return model->scratch[1];
}

static int16_t rounded(float weight) {
    return (int16_t)(int32_t)rintf(fminf(fmaxf(weight, INT16_MIN / 2.0F), INT16_MAX / 2.0F));
}

static void put_feature(struct model *model, int tile, int cell, const float *weights) {
    int feature = tile * model->nnue.cells + cell;
    int16_t *restrict units = (int16_t *)model->nnue.hidden[feature].at;
    for (int i = 0; i < NNUE_UNITS; i++) units[i] = rounded(weights[i] * NNUE_SCALE);
    ((int32_t *)model->nnue.direct)[feature] = (int32_t)lrintf(weights[DIRECT] * NNUE_SCALE);
}

static void compose_factors(struct model *model) {
    const struct nnue *nnue = &model->nnue;
    int16_t *restrict across = (int16_t *)nnue->across;
    int16_t *restrict down = (int16_t *)nnue->down;
    int16_t *restrict step = (int16_t *)nnue->step;
    int row = nnue->codes * NNUE_RANK;
    for (int i = 0; i < nnue->cells * row; i++)
        across[i] = rounded(model->factors.values[i] * NNUE_FACTOR_SCALE);
    for (int i = 0; i < nnue->cells * row; i += 2) {
        down[i] = across[i + 1];
        down[i + 1] = across[i];
    }
    for (int code = 0; code < nnue->cells; code++)
        for (int i = code * row; (code + 1) % nnue->side && i < (code + 1) * row; i++)
            step[i] = (int16_t)(across[i + row] - across[i]);
}

static int32_t guess_of(const struct nnue *nnue, const uint8_t *tiles) {
    _Alignas(64) uint32_t codes[(NNUE_MAX_CELLS + 15) / 16 * 16] = {0}; /* in whole vectors */
    for (int cell = 0; cell < nnue->cells; cell++)
        codes[cell] = nnue_codes(nnue, tiles[cell], cell);
    struct nnue_units accumulator;
    return nnue_weigh_tiles(nnue, tiles, &accumulator) + nnue_weigh_pairs(nnue, codes);
}

/* Makes the image from the parameters. */
static void compose(struct model *model) {
    int blank = model->nnue.cells - 1;
    float *blurred = blur(model, model->smooth.values);
    for (int tile = 0; tile < blank; tile++) {
        const float *rough = feature_of(model, model->rough.values, tile, 0);
        const float *smooth = feature_of(model, blurred, tile, 0);
        for (int cell = 0, home = tile * FEATURE_FLOATS; cell <= blank; cell++) {
            float weights[FEATURE_FLOATS];
            for (int i = 0, at = cell * FEATURE_FLOATS; i < FEATURE_FLOATS; i++)
                weights[i] = rough[at + i] - rough[home + i] + smooth[at + i] - smooth[home + i];
            put_feature(model, tile, cell, weights);
        }
    }
    put_feature(model, blank, 0, feature_of(model, model->rough.values, blank, 0));
    compose_factors(model);
    ((int32_t *)model->nnue.direct)[blank * model->nnue.cells] -=
        guess_of(&model->nnue, model->goal);
}

/* Two codes' first factor. Each even element is multiplied by the next one of the other axis. The
 * first product is the linear conflict. Of the others one side is a kind of nearness, and the other
 * starts at about 0. */
static void start_factor(factor *start, int side, int first, int second) {
    int homes = first / side - second / side;
    int places = first % side - second % side;
    int ways[2] = {first % side - first / side, second % side - second / side};
    float reversed = homes * places < 0 ? 1.0F : 0.0F;
    float near_places = expf(-0.7F * (float)abs(places));
    float near_homes = expf(-0.7F * (float)abs(homes));
    float near_home = expf(-0.7F * (float)(abs(ways[0]) + abs(ways[1])));
    *start = (factor){1.4F * (float)(!homes && !ways[0] && !ways[1]),
                      1.4F * reversed,
                      near_places * near_homes,
                      0.1F * reversed,
                      near_places,
                      0,
                      near_homes,
                      0,
                      near_places * near_homes * near_home,
                      0,
                      0.3F * reversed,
                      0,
                      0.3F * near_home,
                      0,
                      0.7F * near_places * (float)(ways[0] * ways[1]) / (float)side,
                      0};
}

static struct adam new_adam(size_t count) {
    size_t bytes = count * sizeof(float);
    return (struct adam){count, allocate(bytes), allocate(bytes), allocate(bytes)};
}

void model_start(struct model *model, int side, uint64_t *random) {
    model->image = allocate(nnue_bytes(side));
    model->nnue = nnue_at(model->image, side);
    int cells = side * side;
    for (int cell = 0; cell < cells; cell++) model->goal[cell] = (uint8_t)cell;
    size_t features = (size_t)cells * (size_t)cells * FEATURE_FLOATS;
    size_t factors = (size_t)model->nnue.codes * (size_t)model->nnue.codes * NNUE_RANK;
    model->rough = new_adam(features);
    model->smooth = new_adam(features);
    model->factors = new_adam(factors);
    model->gradient = allocate(features * sizeof(float));
    model->factor_gradient = allocate(factors * sizeof(float));
    for (int i = 0; i < 2; i++) model->scratch[i] = allocate(features * sizeof(float));
    for (int tile = 0; tile < cells; tile++)
        for (int cell = 0; cell < cells; cell++) {
            /* There are as many codes as tiles or cells. */
            start_factor((factor *)model->factors.values + tile * model->nnue.codes + cell, side,
                         tile, cell);
            if (tile == cells - 1) continue;
            int down = abs(tile / side - cell / side);
            int across = abs(tile % side - cell % side);
            feature_of(model, model->rough.values, tile, cell)[DIRECT] =
                (float)(down + across) + (float)(down * down + across * across) / (float)side;
            for (int unit = 0; unit < NNUE_UNITS; unit++)
                feature_of(model, model->smooth.values, tile, cell)[unit] =
                    ((float)random_below(random, 2001) - 1000) * 1e-4F;
        }
    compose(model);
}

/* Notes that a board's guess should be higher by `error`: here for the features, below for the
 * pairs. */
static void note_tiles(struct model *model, const uint8_t *tiles, float error) {
    struct nnue_units accumulator;
    nnue_weigh_tiles(&model->nnue, tiles, &accumulator);
    _Alignas(64) float slope[FEATURE_FLOATS] = {[DIRECT] = error};
    for (int unit = 0; unit < NNUE_UNITS; unit++) {
        int32_t sum = accumulator.at[unit];
        slope[unit] = (sum > 0 ? (unit < NNUE_UNITS / 2 ? error : -error) : 0) +
                      (sum > LARGE_UNIT ? -LARGE_UNIT_SLOPE : 0) +
                      (sum < -LARGE_UNIT ? LARGE_UNIT_SLOPE : 0);
    }
    for (int cell = 0; cell < model->nnue.cells; cell++)
        if (tiles[cell] != cell || cell == model->nnue.cells - 1)
            add_feature(feature_of(model, model->gradient, tiles[cell],
                                   tiles[cell] == model->nnue.cells - 1 ? 0 : cell),
                        slope, 1);
}

#define EXCHANGED(vector)                                                                          \
    __builtin_shufflevector(vector, vector, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14)

/* Notes the pairs with a tile that is elsewhere in `others`, or all pairs if that is NULL. It notes
 * each in one order only; model_learn makes the gradient symmetric. */
static void note_pairs(struct model *model, const uint8_t *tiles, const uint8_t *others,
                       float error) {
    const factor *restrict values = (const factor *)model->factors.values;
    factor *restrict gradient = (factor *)model->factor_gradient;
    int downs[NNUE_MAX_CELLS];
    int acrosses[NNUE_MAX_CELLS];
    int cells = model->nnue.cells;
    /* The tiles that are the same in both boards come first. */
    int same_count = 0;
    for (int cell = 0, last = cells; cell < cells; cell++) {
        uint32_t codes = nnue_codes(&model->nnue, tiles[cell], cell);
        int place = others && others[cell] == tiles[cell] ? same_count++ : --last;
        downs[place] = (int)((codes & UINT16_MAX) / sizeof(struct nnue_factor));
        acrosses[place] = (int)((codes >> 16) / sizeof(struct nnue_factor));
    }
    for (int first = same_count; first < cells; first++)
        for (int second = 0; second < first; second++) {
            int down = downs[first] * model->nnue.codes + downs[second];
            int across = acrosses[first] * model->nnue.codes + acrosses[second];
            gradient[across] += error * EXCHANGED(values[down]);
            gradient[down] += error * EXCHANGED(values[across]);
        }
}

static void narrow(const struct model *model, const uint16_t *wide, uint8_t *tiles) {
    for (int cell = 0; cell < model->nnue.cells; cell++) tiles[cell] = (uint8_t)wide[cell];
}

void model_note(void *context, const struct comparison *comparison) {
    struct model *model = context;
    uint8_t winner[NNUE_MAX_CELLS];
    narrow(model, comparison->winner, winner);
    float error = DISTANCE_WEIGHT * ((float)comparison->moves_left -
                                     (float)guess_of(&model->nnue, winner) / NNUE_SCALE);
    note_pairs(model, winner, NULL, error);
    model->error_sum += error;
    for (int i = 0; i < comparison->loser_count; i++) {
        float slope = comparison_slope(comparison->margins[i], SOFTNESS * NNUE_SCALE);
        uint8_t loser[NNUE_MAX_CELLS];
        narrow(model, comparison->losers[i], loser);
        note_tiles(model, loser, slope);
        note_pairs(model, loser, winner, slope);
        note_pairs(model, winner, loser, -slope);
        error -= slope;
    }
    note_tiles(model, winner, error);
}

/* `rates` and `decays` repeat every `period` parameters. */
static void descend(struct adam *adam, const float *restrict gradient, const float *restrict rates,
                    const float *restrict decays, size_t period) {
    float *restrict values = adam->values;
    float *restrict slopes = adam->slopes;
    float *restrict squares = adam->squares;
    for (size_t first = 0; first < adam->count; first += period)
        for (size_t i = 0; i < period; i++) {
            size_t at = first + i;
            slopes[at] += SLOPE_DECAY * (gradient[at] - slopes[at]);
            squares[at] +=
                SQUARE_DECAY * (gradient[at] * gradient[at] + LEAST_SQUARE - squares[at]);
            values[at] += rates[i] * (slopes[at] / sqrtf(squares[at]) - decays[i] * values[at]);
        }
}

static void descend_features(struct adam *adam, const float *gradient, float rate, float decay) {
    float rates[FEATURE_FLOATS];
    float decays[FEATURE_FLOATS];
    for (int i = 0; i < FEATURE_FLOATS; i++) {
        rates[i] = i == DIRECT ? DIRECT_RATE * rate : rate;
        decays[i] = i == DIRECT ? 0 : decay;
    }
    descend(adam, gradient, rates, decays, FEATURE_FLOATS);
}

static void descend_factors(struct model *model, float rate) {
    factor *gradient = (factor *)model->factor_gradient;
    int codes = model->nnue.codes;
    for (int first = 0; first < codes; first++)
        for (int second = 0; second <= first; second++) {
            factor *own = &gradient[first * codes + second];
            factor *twin = &gradient[second * codes + first];
            *own = *twin =
                (*own + *twin) * (float)(first < model->nnue.cells); /* not the blank's */
        }
    factor rates = (factor){0} + rate;
    factor decays = (factor){0} + FACTOR_DECAY;
    descend(&model->factors, model->factor_gradient, (float *)&rates, (float *)&decays, NNUE_RANK);
    memset(gradient, 0, model->factors.count * sizeof(float));
}

void model_learn(void *context, float rate) {
    struct model *model = context;
    /* A guess is the network's output less the goal's, so the goal takes the opposite errors. */
    note_tiles(model, model->goal, -model->error_sum);
    note_pairs(model, model->goal, NULL, -model->error_sum);
    model->error_sum = 0;
    int blank = model->nnue.cells - 1;
    for (int tile = 0; tile < blank; tile++)
        for (int cell = 0; cell <= blank; cell++)
            if (cell != tile)
                add_feature(feature_of(model, model->gradient, tile, tile),
                            feature_of(model, model->gradient, tile, cell), -1);
    float *bias = feature_of(model, model->gradient, blank, 0);
    bias[DIRECT] = 0;
    descend_features(&model->rough, model->gradient, ROUGH_RATE * rate, ROUGH_DECAY);
    memset(bias, 0, FEATURE_FLOATS * sizeof *bias);
    descend_features(&model->smooth, blur(model, model->gradient), rate, SMOOTH_DECAY);
    memset(model->gradient, 0, model->rough.count * sizeof(float));
    descend_factors(model, FACTOR_RATE * rate);
    compose(model);
}
