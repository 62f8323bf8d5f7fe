/* The scheduler and the ordered window, with real threads. */
#include "app/window.h"
#include "unit/unit.h"

#include <unistd.h>

struct probe {
    struct job job; /* first, so that a job leads to its probe */
    atomic_bool is_cancelled, is_finished;
    atomic_int starts, polls;
};

static struct scheduler *scheduler_on(int cores) {
    static struct memory memory = {.capacity = 1 << 20, .limits[MEMORY_SEARCH] = 200};
    return scheduler_new(&(struct scheduler_options){.cores = cores, .memory = &memory});
}

static void finish_probe(struct job *job) {
    ((struct probe *)job)->is_finished = true;
}

static void submit(struct scheduler *scheduler, struct probe *probe,
                   void (*run)(struct job *, const taquin_budget *)) {
    *probe = (struct probe){.job = {.run = run,
                                    .finish = finish_probe,
                                    .is_cancelled = &probe->is_cancelled,
                                    .deadline_ms = JOB_NO_DEADLINE}};
    scheduler_submit(scheduler, &probe->job);
}

#define TICK_UNTIL(scheduler, condition)                                                           \
    for (; !(condition); usleep(1000)) scheduler_tick(scheduler)

static void poll_until_stopped(struct job *job, const taquin_budget *budget) {
    ((struct probe *)job)->starts++;
    while (!budget->should_stop(budget->context)) ((struct probe *)job)->polls++;
}

static void never_poll(struct job *job, const taquin_budget *budget) {
    (void)budget;
    ((struct probe *)job)->starts++;
    while (!*job->is_cancelled) usleep(1000);
}

static bool is_cancelled(void *job) {
    return job_is_stopped(job);
}

static void sleep_until_cancelled(struct job *job, const taquin_budget *budget) {
    (void)budget;
    ((struct probe *)job)->starts++;
    job_sleep_until(job, is_cancelled, job);
}

START_TEST(jobs_take_turns_on_one_core_and_none_starts_twice) {
    enum { COUNT = 20 };
    struct scheduler *scheduler = scheduler_on(1);
    struct probe probes[COUNT];
    for (int i = 0; i < COUNT; i++) submit(scheduler, &probes[i], poll_until_stopped);
    for (int round = 0; round < 3; round++)
        for (int i = 0; i < COUNT; i++) {
            int polls = probes[i].polls;
            TICK_UNTIL(scheduler, probes[i].polls != polls);
            ck_assert_int_le(scheduler_load(scheduler).busy, 1);
        }
    ck_assert_uint_ge(scheduler_load(scheduler).pauses, COUNT);
    scheduler_free(scheduler);
    for (int i = 0; i < COUNT; i++) ck_assert(probes[i].starts == 1 && probes[i].is_finished);
}
END_TEST

START_TEST(a_job_that_sleeps_or_does_not_poll_keeps_no_core) {
    struct scheduler *scheduler = scheduler_on(1);
    struct probe first;
    struct probe second;
    submit(scheduler, &first, _i ? never_poll : sleep_until_cancelled);
    TICK_UNTIL(scheduler, first.starts);
    submit(scheduler, &second, poll_until_stopped);
    TICK_UNTIL(scheduler, second.polls);
    ck_assert(!first.is_finished);
    first.is_cancelled = second.is_cancelled = true;
    TICK_UNTIL(scheduler, first.is_finished && second.is_finished);
    TICK_UNTIL(scheduler, scheduler_load(scheduler).busy == 0);
    ck_assert_int_eq(scheduler_load(scheduler).waiting, 0);
    scheduler_free(scheduler);
}
END_TEST

static bool answers[6];

static void borrow(struct job *job, const taquin_budget *budget) {
    answers[0] = budget->borrow_core(job);
    answers[1] = budget->borrow_core(job);
    budget->return_core(job);
    struct memory_account other = memory_account(job->search_memory.memory, MEMORY_SEARCH);
    memory_resize(&other, 0, 100);
    answers[2] = budget->borrow_memory(job, 50);
    answers[3] = budget->borrow_memory(job, 51);
    answers[4] = budget->borrow_memory(job, 50);
    budget->return_memory(job, 50);
    budget->return_memory(job, 50);
    answers[5] = budget->borrow_memory(job, 100);
}

START_TEST(only_spare_cores_and_memory_are_lent) {
    struct scheduler *scheduler = scheduler_on(2);
    struct probe probe;
    submit(scheduler, &probe, borrow);
    scheduler_free(scheduler);
    ck_assert_mem_eq(answers, ((bool[]){true, false, true, false, true, true}), sizeof answers);
}
END_TEST

struct sequence {
    size_t squares[WINDOW_ITEMS], output_bytes;
    atomic_size_t runs;
    atomic_bool is_cancelled;
};

static void square(struct sequence *sequence, struct item_run *run, size_t number) {
    if (number % 997 == 0) usleep(10000);
    sequence->squares[number % WINDOW_ITEMS] = number * number;
    sequence->runs++;
    window_finish(run, number, sequence->output_bytes);
}

/* Items without output are finished in pairs, the later one first. */
static void square_all(void *context, struct item_run *run, struct job *job,
                       const taquin_budget *budget) {
    (void)job, (void)budget;
    struct sequence *sequence = context;
    for (size_t first = 0, second = 0; window_take(run, &first);) {
        if (sequence->output_bytes == 0 && window_take(run, &second)) square(sequence, run, second);
        square(sequence, run, first);
    }
}

static void ignore_readiness(void *context, bool is_stalled) {
    (void)context, (void)is_stalled;
}

START_TEST(a_window_runs_a_bounded_way_ahead_and_delivers_in_order) {
    enum { COUNT = 5000, CORES = 3, MAX_OUTPUT_BYTES = 100 };
    static struct sequence sequence;
    sequence = (struct sequence){.output_bytes = _i ? 10 : 0};
    struct scheduler *scheduler = scheduler_on(CORES);
    struct window *window =
        window_new(&(struct window_options){.scheduler = scheduler,
                                            .run = square_all,
                                            .on_ready = ignore_readiness,
                                            .context = &sequence,
                                            .is_cancelled = &sequence.is_cancelled,
                                            .max_output_bytes = MAX_OUTPUT_BYTES});
    window_supply(window, 2 * COUNT);
    window_await_idle(window);
    ck_assert(_i ? sequence.runs > 10 && sequence.runs <= 10 + 3 * CORES
                 : sequence.runs == WINDOW_ITEMS);
    for (size_t expected = 0, number = 0; expected < COUNT; expected++) {
        while (!window_peek(window, &number)) usleep(100);
        ck_assert(number == expected && sequence.squares[number % WINDOW_ITEMS] == number * number);
        window_advance(window, 1);
    }
    sequence.is_cancelled = true;
    window_await_idle(window);
    size_t runs = sequence.runs;
    for (size_t number = 0; window_peek(window, &number);) window_advance(window, 1);
    ck_assert(window_is_idle(window) && sequence.runs == runs);
    window_free(window);
    scheduler_free(scheduler);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, jobs_take_turns_on_one_core_and_none_starts_twice);
    tcase_add_loop_test(tests, a_job_that_sleeps_or_does_not_poll_keeps_no_core, 0, 2);
    tcase_add_test(tests, only_spare_cores_and_memory_are_lent);
    tcase_add_loop_test(tests, a_window_runs_a_bounded_way_ahead_and_delivers_in_order, 0, 2);
}
