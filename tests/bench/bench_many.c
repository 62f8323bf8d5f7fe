/* The C library's rate on many seeded boards, as a baseline for the Python package.
 *
 *   bench_many SIDE COUNT THREADS
 *
 * It starts from an array of tiles, and prints the seconds that taquin_puzzle_with_tiles and
 * taquin_solve_many take, and the sum of the lengths. */
#include "support/samples.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_THREADS = 256, ARGUMENT_COUNT = 4 };

/* One thread's boards. Each share has its own cache lines. */
struct share {
    _Alignas(128) taquin_tables *tables;
    const taquin_puzzle *goal;
    const uint16_t *tiles;
    size_t cells, count;
    int64_t length_sum;
    taquin_solve_options options;
    pthread_t thread;
};

static const taquin_puzzle *next_board(void *context, size_t index,
                                       const taquin_solve_options **options) {
    const struct share *share = context;
    *options = &share->options;
    if (index == share->count) return NULL;
    return taquin_puzzle_with_tiles(share->goal, share->tiles + index * share->cells, NULL);
}

static void board_done(void *context, size_t index, const taquin_puzzle *puzzle,
                       taquin_result *result, const taquin_error *error) {
    (void)index;
    taquin_puzzle_free((taquin_puzzle *)puzzle);
    if (!error) ((struct share *)context)->length_sum += result->length;
    taquin_result_free(result);
}

static void *solve_share(void *share) {
    taquin_solve_many(((struct share *)share)->tables, next_board, board_done, share);
    return NULL;
}

static taquin_deal *deal(const taquin_puzzle *goal, size_t count) {
    taquin_scramble_options options = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options.seed = "many";
    options.count = count;
    return goal ? taquin_scramble(NULL, goal, &options, NULL) : NULL;
}

int main(int argc, char **argv) {
    if (argc != ARGUMENT_COUNT) return EXIT_FAILURE;
    size_t count = strtoul(argv[2], NULL, 10);
    size_t threads = strtoul(argv[3], NULL, 10);
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    if (count < 1 || threads < 1 || threads > MAX_THREADS ||
        !taquin_tables_load(tables, NULL, NULL, NULL))
        return EXIT_FAILURE;
    taquin_read_options size = TAQUIN_READ_OPTIONS_INIT;
    size.width = (int)strtol(argv[1], NULL, 10);
    size_t cells = (size_t)size.width * (size_t)size.width;
    taquin_puzzle *goal = taquin_puzzle_solved(&size, NULL);
    taquin_deal *dealt = deal(goal, count);
    if (!dealt || dealt->count < count) return EXIT_FAILURE;
    static struct share shares[MAX_THREADS];
    double start = seconds_now();
    for (size_t i = 0; i < threads; i++) {
        size_t first = count * i / threads;
        shares[i] = (struct share){tables,
                                   goal,
                                   dealt->tiles + first * cells,
                                   cells,
                                   count * (i + 1) / threads - first,
                                   .options = TAQUIN_SOLVE_OPTIONS_INIT};
        shares[i].options.mode = TAQUIN_OPTIMAL;
        pthread_create(&shares[i].thread, NULL, solve_share, &shares[i]);
    }
    int64_t length_sum = 0;
    for (size_t i = 0; i < threads; i++) {
        pthread_join(shares[i].thread, NULL);
        length_sum += shares[i].length_sum;
    }
    printf("%f %lld\n", seconds_now() - start, (long long)length_sum);
    taquin_deal_free(dealt);
    taquin_puzzle_free(goal);
    taquin_tables_close(tables);
    return EXIT_SUCCESS;
}
