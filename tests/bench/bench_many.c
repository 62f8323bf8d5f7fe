/* The C library's rate on many seeded boards, as a baseline for the Python package.
 *
 *   bench_many SIDE COUNT THREADS
 *
 * It prints the seconds that taquin_solve_many takes, and the sum of the lengths. The puzzles are
 * made before the clock starts. */
#include "support/samples.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_THREADS = 256, ARGUMENT_COUNT = 4 };

/* One thread's boards. Each share has its own cache lines. */
struct share {
    _Alignas(128) taquin_tables *tables;
    taquin_puzzle **puzzles;
    size_t count;
    int64_t length_sum;
    taquin_solve_options options;
    pthread_t thread;
};

static const taquin_puzzle *next_board(void *context, size_t index,
                                       const taquin_solve_options **options) {
    const struct share *share = context;
    *options = &share->options;
    return index < share->count ? share->puzzles[index] : NULL;
}

static void board_done(void *context, size_t index, const taquin_puzzle *puzzle,
                       taquin_result *result, const taquin_error *error) {
    (void)index;
    (void)puzzle;
    if (!error) ((struct share *)context)->length_sum += result->length;
    taquin_result_free(result);
}

static void *solve_share(void *share) {
    taquin_solve_many(((struct share *)share)->tables, next_board, board_done, share);
    return NULL;
}

static taquin_puzzle **deal(int side, size_t count) {
    taquin_read_options size = TAQUIN_READ_OPTIONS_INIT;
    size.width = side;
    taquin_puzzle *goal = taquin_puzzle_solved(&size, NULL);
    taquin_scramble_options options = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options.seed = "many";
    options.count = count;
    taquin_deal *dealt = goal ? taquin_scramble(NULL, goal, &options, NULL) : NULL;
    taquin_puzzle **puzzles = dealt && dealt->count == count ? calloc(count, sizeof(void *)) : NULL;
    for (size_t i = 0; puzzles && i < count; i++)
        puzzles[i] = taquin_puzzle_with_tiles(goal, dealt->tiles + i * (size_t)(side * side), NULL);
    taquin_deal_free(dealt);
    taquin_puzzle_free(goal);
    return puzzles;
}

int main(int argc, char **argv) {
    if (argc != ARGUMENT_COUNT) return EXIT_FAILURE;
    size_t count = strtoul(argv[2], NULL, 10);
    size_t threads = strtoul(argv[3], NULL, 10);
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    if (count < 1 || threads < 1 || threads > MAX_THREADS ||
        !taquin_tables_load(tables, NULL, NULL, NULL))
        return EXIT_FAILURE;
    taquin_puzzle **puzzles = deal((int)strtol(argv[1], NULL, 10), count);
    if (!puzzles) return EXIT_FAILURE;
    static struct share shares[MAX_THREADS];
    double start = seconds_now();
    for (size_t i = 0; i < threads; i++) {
        size_t first = count * i / threads;
        shares[i] = (struct share){tables, puzzles + first, count * (i + 1) / threads - first,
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
    for (size_t i = 0; i < count; i++) taquin_puzzle_free(puzzles[i]);
    free(puzzles);
    taquin_tables_close(tables);
    return EXIT_SUCCESS;
}
