#include "runtime/team.h"
#include "unit/unit.h"

#include <unistd.h>

enum { TASKS = 300 };

struct tally {
    atomic_int runs[TASKS];
    atomic_int helper_runs, borrowed, returned;
    atomic_bool lending;
    unsigned pause_us;
};

static void count_run(void *context, size_t index, int worker) {
    struct tally *tally = context;
    tally->runs[index]++;
    tally->helper_runs += worker != 0;
    if (tally->pause_us) usleep(tally->pause_us);
}

static bool is_lending(void *context) {
    return ((struct tally *)context)->lending;
}

static bool lend(void *context) {
    struct tally *tally = context;
    tally->borrowed += tally->lending;
    return tally->lending;
}

static void take_back(void *context) {
    ((struct tally *)context)->returned++;
}

START_TEST(every_task_runs_once_a_round) {
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.max_threads = _i;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    struct team team;
    team_open(&team, &budget);
    struct tally tally = {0};
    for (size_t count = 0; count <= TASKS; count++) team_run(&team, count, count_run, &tally);
    team_close(&team);
    for (int index = 0; index < TASKS; index++) ck_assert_int_eq(tally.runs[index], TASKS - index);
}
END_TEST

START_TEST(cores_are_borrowed_and_given_back) {
    struct tally tally = {.pause_us = 100};
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.max_threads = 3;
    limits.borrow_core = lend;
    limits.keep_core = is_lending;
    limits.return_core = take_back;
    limits.context = &tally;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    struct team team;
    team_open(&team, &budget);
    team_run(&team, TASKS, count_run, &tally);
    ck_assert_int_eq(tally.helper_runs, 0);
    tally.lending = true;
    while (!tally.helper_runs) team_run(&team, TASKS, count_run, &tally);
    ck_assert_int_eq(tally.borrowed, 2);
    tally.lending = false;
    while (tally.returned < 2) team_run(&team, TASKS, count_run, &tally);
    team_close(&team);
    ck_assert_int_eq(tally.returned, 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_task_runs_once_a_round, 1, 5);
    tcase_add_test(tests, cores_are_borrowed_and_given_back);
}
