#include "pairs.h"

#include <math.h>

/* Of the logistic loss, in squared offsets. */
#define SOFTNESS 2.0F
/* Adam's 1 - beta1 and 1 - beta2. Its epsilon is large, so that rare pairs stay near 0. */
#define SLOPE_DECAY 0.2F
#define SQUARE_DECAY 0.01F
#define EPSILON 1.0F

enum { SYMMETRIES = 8, HALF_TURN = 3, GRID_ROOM = 4 * MAX_FIT_CELLS };

static void mirror(int symmetry, int *row, int *column) {
    int flipped[2] = {symmetry & 2 ? -*row : *row, symmetry & 1 ? -*column : *column};
    *row = flipped[symmetry / 4];
    *column = flipped[!(symmetry / 4)];
}

static int mirrored_code(int symmetry, int code) {
    if (code < CODE_OFFSETS) return code;
    int row = (code - CODE_OFFSETS) / OFFSET_COUNT - MOST_OFFSET;
    int column = (code - CODE_OFFSETS) % OFFSET_COUNT - MOST_OFFSET;
    mirror(symmetry, &row, &column);
    return local_code_part(0, row) + local_code_part(1, column);
}

static int mirrored_neighbour(int symmetry, int neighbour) {
    int row = (int)NEIGHBOURS[neighbour][0];
    int column = (int)NEIGHBOURS[neighbour][1];
    mirror(symmetry, &row, &column);
    int found = 0;
    while (NEIGHBOURS[found][0] != row || NEIGHBOURS[found][1] != column) found++;
    return found;
}

void pairs_start(struct pair_model *model) {
    model->parameter_count = 1;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        int own = pair / CODE_COUNT / LOCAL_NEIGHBOURS;
        int neighbour = pair / CODE_COUNT % LOCAL_NEIGHBOURS;
        int other = pair % CODE_COUNT;
        if (model->parameters[own][neighbour][other] || (own == CODE_BLANK && other == CODE_BLANK))
            continue;
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            int first = mirrored_code(symmetry, own);
            int second = mirrored_code(symmetry, other);
            int way = mirrored_neighbour(symmetry, neighbour);
            model->parameters[first][way][second] = model->parameter_count;
            model->parameters[second][mirrored_neighbour(HALF_TURN, way)][first] =
                model->parameter_count;
        }
        model->parameter_count++;
    }
}

/* A board's codes, on a grid with a margin of walls. */
struct codes {
    int stride, origin;
    uint8_t at[GRID_ROOM];
};

static uint8_t code_of(const struct board *shape, int tile, int cell) {
    if (tile == shape->goal_blank) return CODE_BLANK;
    return local_code_part(0, tile / shape->width - cell / shape->width) +
           local_code_part(1, tile % shape->width - cell % shape->width);
}

static int grid_cell(const struct codes *codes, const struct board *shape, int cell) {
    return codes->origin + cell / shape->width * codes->stride + cell % shape->width;
}

/* Turns the codes of one board into those of another, cell by cell. Each pair that goes gets
 * `slope` added to its gradient, and each that comes gets it taken off. */
static void note_change(struct pair_model *model, const struct board *shape, struct codes codes,
                        const uint16_t *from, const uint16_t *to, float slope) {
    for (int cell = 0; cell < board_cells(shape); cell++) {
        if (from[cell] == to[cell]) continue;
        uint8_t *own = &codes.at[grid_cell(&codes, shape, cell)];
        uint8_t code = code_of(shape, to[cell], cell);
        for (int i = 0; i < LOCAL_NEIGHBOURS; i++) {
            uint8_t other = own[NEIGHBOURS[i][0] * codes.stride + NEIGHBOURS[i][1]];
            model->gradient[model->parameters[*own][i][other]] += slope;
            model->gradient[model->parameters[code][i][other]] -= slope;
        }
        *own = code;
    }
}

void pairs_note(void *context, const struct comparison *comparison) {
    const struct board *shape = comparison->shape;
    struct codes codes = {.stride = shape->width + LOCAL_REACH};
    codes.origin = LOCAL_REACH * codes.stride;
    memset(codes.at, CODE_WALL, sizeof codes.at);
    for (int cell = 0; cell < board_cells(shape); cell++)
        codes.at[grid_cell(&codes, shape, cell)] = code_of(shape, comparison->winner[cell], cell);
    for (int i = 0; i < comparison->loser_count; i++)
        note_change(context, shape, codes, comparison->winner, comparison->losers[i],
                    comparison_slope(comparison->margins[i], SOFTNESS * LOCAL_SCALE));
}

void pairs_learn(void *context, float rate) {
    struct pair_model *model = context;
    for (int i = 1; i < model->parameter_count; i++) {
        float gradient = model->gradient[i];
        model->slopes[i] += SLOPE_DECAY * (gradient - model->slopes[i]);
        model->squares[i] += SQUARE_DECAY * (gradient * gradient - model->squares[i]);
        model->values[i] -= rate * model->slopes[i] / (sqrtf(model->squares[i]) + EPSILON);
        model->gradient[i] = 0;
    }
    for (int own = 0; own < CODE_COUNT; own++)
        for (int i = 0; i < LOCAL_NEIGHBOURS; i++)
            for (int other = 0; other < CODE_COUNT; other++)
                model->image.at[own][i][other] =
                    (int16_t)(lrintf(LOCAL_SCALE *
                                     model->values[model->parameters[own][i][other]]) -
                              lrintf(LOCAL_SCALE *
                                     model->values[model->parameters[CODE_BLANK][i][other]]));
}
