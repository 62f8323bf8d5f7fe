/* Red-black successive over-relaxation (Young, 1950), which goes on from the last solution
 * once that has the right mean in each row and column. */
#include "solvers/beam/potential.h"

#include "solvers/beam/local_change.h"

#include <stdlib.h>
#include <string.h>

/* The over-relaxation is 2 / (1 + DAMPING / (the shorter side + DAMPING)). */
#define DAMPING 5.0F
/* The sweeps for an update: so many, and one more for each so many cells of the shorter side. */
enum { LEAST_SWEEPS = 4, CELLS_PER_SWEEP = 32 };

bool potential_init(struct potential *potential, const struct evaluator *eval) {
    size_t cells = (size_t)eval->cells;
    *potential = (struct potential){.values = calloc(cells, sizeof *potential->values),
                                    .field = calloc(cells, sizeof *potential->field),
                                    .sources = calloc(cells, sizeof *potential->sources)};
    return potential->values && potential->field && potential->sources;
}

void potential_free(struct potential *potential) {
    free(potential->values);
    free(potential->field);
    free(potential->sources);
}

/* Half of what the blank's step from `place` to the next costs more than the step back. */
INLINE float slope_of(struct local_tile here, struct local_tile next, int axis, int place) {
    int32_t back = next.home[axis] == NO_HOME ? 0 : 2 * (next.home[axis] - place) - 1;
    int32_t forth = here.home[axis] == NO_HOME ? 0 : 1 - 2 * (here.home[axis] - place);
    return 0.5F * LOCAL_SCALE * (float)(back - forth);
}

/* A cell's source is the sum of the slopes out of it. */
static void find_sources(const struct evaluator *eval, const struct local_tile *tiles,
                         float *sources) {
    int width = eval->board->width;
    int height = eval->board->height;
    memset(sources + eval->origin, 0, (size_t)width * sizeof *sources);
    for (int y = 0; y < height; y++) {
        float from_left = 0;
        for (int x = 0, cell = eval->origin + y * eval->stride; x < width; x++, cell++) {
            int below = cell + eval->stride;
            float down = y + 1 < height ? slope_of(tiles[cell], tiles[below], 0, y) : 0;
            float across = x + 1 < width ? slope_of(tiles[cell], tiles[cell + 1], 1, x) : 0;
            sources[cell] += down + across - from_left;
            sources[below] = -down;
            from_left = across;
        }
    }
}

/* Summed over each line, the equation has one dimension, and is solved by adding up. This gives the
 * field those means along an axis, which are what relaxation is slowest to find. */
static void set_means(struct potential *potential, const struct evaluator *eval, int axis) {
    int lines = axis ? eval->board->width : eval->board->height;
    int length = axis ? eval->board->height : eval->board->width;
    int stride = axis ? eval->stride : 1;
    float slope = 0;
    float mean = 0;
    for (int line = 0; line < lines; line++, mean -= slope) {
        int first = eval->origin + line * (axis ? 1 : eval->stride);
        float *field = potential->field + first;
        float field_sum = 0;
        float source_sum = 0;
        for (int i = 0; i < length; i++) {
            field_sum += field[i * stride];
            source_sum += potential->sources[first + i * stride];
        }
        float shift = mean - field_sum / (float)length;
        for (int i = 0; i < length; i++) field[i * stride] += shift;
        slope += source_sum / (float)length;
    }
}

/* One colour of the chessboard. The margin repeats the edge, so that no slope leads off the board.
 */
static void relax(struct potential *potential, const struct evaluator *eval, int colour,
                  float omega) {
    int width = eval->board->width;
    int height = eval->board->height;
    int stride = eval->stride;
    float *row = potential->field + eval->origin;
    const float *sources = potential->sources + eval->origin;
    memcpy(row - stride, row, (size_t)width * sizeof *row);
    memcpy(row + height * stride, row + (height - 1) * stride, (size_t)width * sizeof *row);
    for (int y = 0; y < height; y++, row += stride, sources += stride) {
        row[-1] = row[0];
        row[width] = row[width - 1];
        for (int x = (y + colour) % 2; x < width; x += 2)
            row[x] += omega * (0.25F * (row[x - 1] + row[x + 1] + row[x - stride] +
                                        row[x + stride] + sources[x]) -
                               row[x]);
    }
}

void potential_update(struct potential *potential, const struct evaluator *eval,
                      const struct local_tile *tiles) {
    const struct board *board = eval->board;
    int shorter = board->width < board->height ? board->width : board->height;
    /* The first solution takes many sweeps on an unsorted board, which has only the squares. */
    int sweeps = !potential->is_warm && !eval->scoring.pairs
                     ? shorter
                     : LEAST_SWEEPS + shorter / CELLS_PER_SWEEP;
    find_sources(eval, tiles, potential->sources);
    set_means(potential, eval, 0);
    set_means(potential, eval, 1);
    for (int half = 0; half < 2 * sweeps; half++)
        relax(potential, eval, half % 2, 2 / (1 + DAMPING / ((float)shorter + DAMPING)));
    for (int cell = 0; cell < eval->cells; cell++)
        potential->values[cell] = (int32_t)potential->field[cell];
    potential->is_warm = true;
}
