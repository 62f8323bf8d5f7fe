/* A question on each board of an array. Threads claim runs of boards, in rising order. */
#include "api/array_reader.h"
#include "api/operation.h"
#include "core/array.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A run is this fraction of the boards that are left. So claims are rare while many boards are
 * left, and the threads still end together. */
enum { RUN_DIVISOR = 1024, MAX_RUN_CELLS = 1 << 14 };
enum { DIRECTIONS = 4 };

#define NO_FAILURE SIZE_MAX

struct api_array_job {
    struct api_request *request; /* of /solve, with only its fields */
    cJSON *json;                 /* these three hold what the request and the reader point to */
    struct number_texts numbers;
    struct spelling goal;
    struct array_reader reader;
    enum api_array_question question;
    void *answers;
    pthread_mutex_t failure_lock;
    _Atomic size_t failed_index;
    taquin_error failure;
    _Atomic size_t checked, solved; /* how many boards each pass has claimed */
};

/* The boards from `next` up to but not including `end`. */
struct run {
    size_t next, end;
};

/* An empty run if no board is left, or the work must end. */
static struct run claim_run(struct api_array_job *job, _Atomic size_t *claimed,
                            const taquin_budget *budget) {
    size_t count = job->reader.boards.shape[0];
    size_t taken = *claimed;
    size_t left = taken < count ? count - taken : 0;
    bool is_stopped = budget->should_stop && budget->should_stop(budget->context);
    if (is_stopped || job->failed_index != NO_FAILURE) return (struct run){0};
    size_t most = MAX_RUN_CELLS / (job->reader.cells + 1);
    size_t length = 1 + (left / RUN_DIVISOR < most ? left / RUN_DIVISOR : most);
    size_t first = atomic_fetch_add(claimed, length);
    if (first >= count) return (struct run){0};
    return (struct run){first, length < count - first ? first + length : count};
}

static void fail(struct api_array_job *job, size_t index, const taquin_error *error) {
    pthread_mutex_lock(&job->failure_lock);
    if (index < job->failed_index) {
        job->failed_index = index;
        job->failure = *error;
    }
    pthread_mutex_unlock(&job->failure_lock);
}

/* A claimed run is checked to its end or its first bad board. So no bad board before the one that
 * is reported can be missed. */
void api_array_check(struct api_array_job *job, const taquin_budget *budget) {
    struct array_scratch scratch = {0};
    taquin_error error;
    for (struct run run; (run = claim_run(job, &job->checked, budget)).end > 0;) {
        while (run.next < run.end && array_reader_check(&job->reader, run.next, &scratch, &error))
            run.next++;
        if (run.next < run.end) fail(job, run.next, &error);
    }
    array_scratch_free(&scratch);
}

/* ---- Solving --------------------------------------------------------------------------------- */

/* A board that the library has, and its place in the array. */
struct begun_board {
    taquin_puzzle *puzzle;
    size_t index;
};

/* One thread's part of the pass. */
struct solver {
    struct api_array_job *job;
    struct run run;
    struct array_scratch scratch;
    taquin_solve_options options;
    taquin_budget budget;
    struct begun_board *begun;
    size_t begun_count, begun_capacity;
};

static const taquin_puzzle *next_board(void *context, size_t turn,
                                       const taquin_solve_options **options) {
    (void)turn;
    struct solver *solver = context;
    struct api_array_job *job = solver->job;
    if (solver->run.next == solver->run.end)
        solver->run = claim_run(job, &job->solved, &solver->budget);
    if (solver->run.next == solver->run.end) return NULL;
    size_t index = solver->run.next++;
    if (!ARRAY_RESERVE(solver->begun, solver->begun_capacity, solver->begun_count + 1)) {
        fail(job, index, &ARRAY_NO_MEMORY);
        return NULL;
    }
    taquin_error error;
    taquin_puzzle *puzzle = array_reader_read(&job->reader, index, &solver->scratch, &error);
    if (puzzle)
        solver->begun[solver->begun_count++] = (struct begun_board){puzzle, index};
    else
        fail(job, index, &error);
    *options = &solver->options;
    return puzzle;
}

static void write_answer(const struct api_array_job *job, size_t index,
                         const taquin_result *result) {
    if (job->question == API_ARRAY_DISTANCES) {
        int64_t *lengths = job->answers;
        lengths[index] = result->optimal ? result->length : API_ARRAY_UNDECIDED;
        if (result->status == TAQUIN_UNSOLVABLE) lengths[index] = API_ARRAY_UNSOLVABLE;
        return;
    }
    bool *begins = (bool *)job->answers + DIRECTIONS * index;
    memset(begins, 0, DIRECTIONS * sizeof *begins);
    for (size_t i = 0; result->next_complete && i < result->next_count; i++)
        begins[result->next[i]] = true;
}

static void board_done(void *context, size_t turn, const taquin_puzzle *puzzle,
                       taquin_result *result, const taquin_error *error) {
    (void)turn;
    struct solver *solver = context;
    struct begun_board *board = solver->begun;
    while (board->puzzle != puzzle) board++;
    if (result)
        write_answer(solver->job, board->index, result);
    else
        fail(solver->job, board->index, error);
    /* After a stop, the rest of the run is not worth beginning. */
    if (!result || result->limit_met == TAQUIN_STOP_HOOK) solver->run.end = solver->run.next;
    taquin_result_free(result);
    taquin_puzzle_free(board->puzzle);
    *board = solver->begun[--solver->begun_count];
}

void api_array_solve(struct api_array_job *job, const taquin_budget *budget) {
    const struct api_request *request = job->request;
    struct solver solver = {.job = job, .options = TAQUIN_SOLVE_OPTIONS_INIT, .budget = *budget};
    bool has_limit = request->time_limit_ms != API_ABSENT;
    solver.budget.time_limit_ms = has_limit ? request->time_limit_ms : TAQUIN_LONG_TIME_LIMIT_MS;
    solver.options.budget = &solver.budget;
    solver.options.mode = TAQUIN_OPTIMAL;
    solver.options.metric = (taquin_metric)request->shared.metric;
    solver.options.hint = job->question == API_ARRAY_BEST_MOVES;
    taquin_solve_many(request->service->tables, next_board, board_done, &solver);
    array_scratch_free(&solver.scratch);
    free(solver.begun);
}

/* ---- The job --------------------------------------------------------------------------------- */

static void release(struct api_array_job *job) {
    array_reader_close(&job->reader);
    free(job->goal.storage);
    cJSON_Delete(job->json);
    api_request_free(job->request);
    pthread_mutex_destroy(&job->failure_lock);
    free(job);
}

static bool check_sides(const struct api_array *boards, int64_t max_side,
                        struct api_problem *problem) {
    size_t height = boards->shape[1];
    size_t width = boards->shape[2];
    if (height > (size_t)max_side || width > (size_t)max_side)
        return api_fail(problem, API_LIMIT_EXCEEDED, "boards",
                        "the boards have %zu rows and %zu columns; the limit for each is %d",
                        height, width, (int)max_side);
    return (height >= 2 && width >= 2) ||
           api_fail(problem, API_INVALID_BOARD, "boards",
                    "the boards have %zu rows and %zu columns, but need at least 2 of each", height,
                    width);
}

struct api_array_job *api_array_open(const struct api_service *service, struct span fields,
                                     const struct api_array *boards,
                                     enum api_array_question question, void *answers,
                                     struct api_problem *problem) {
    if (!check_sides(boards, service->limits.max_side, problem)) return NULL;
    struct api_array_job *job = malloc(sizeof *job);
    if (!job) {
        api_fail_no_memory(problem);
        return NULL;
    }
    *job = (struct api_array_job){.question = question,
                                  .answers = answers,
                                  .failure_lock = PTHREAD_MUTEX_INITIALIZER,
                                  .failed_index = NO_FAILURE};
    job->request = request_new(service, api_operation_named("solve"), problem);
    job->json = job->request ? json_parse_object(fields, NULL, NULL, problem) : NULL;
    taquin_read_options options;
    if (!job->json || !fields_from_json(job->request, job->json, false, &job->numbers, problem) ||
        !request_read_options(job->request, &options, &job->goal, problem)) {
        release(job);
        return NULL;
    }
    array_reader_open(&job->reader, boards, &options);
    return job;
}

bool api_array_close(struct api_array_job *job, size_t *index, struct api_problem *problem) {
    const taquin_error *failure = &job->failure;
    bool has_failed = job->failed_index != NO_FAILURE;
    bool is_of_fields = job->failed_index == 0 && array_reader_refuses_any(&job->reader, failure);
    *index = is_of_fields ? NO_FAILURE : job->failed_index;
    if (has_failed) api_fail_as(problem, failure);
    if (*index != NO_FAILURE)
        api_fail(problem, problem->code, "boards", "boards[%zu]: %s", *index, failure->message);
    release(job);
    return !has_failed;
}
