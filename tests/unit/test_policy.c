/* The scheduling policy, on a simulated core. */
#include "app/policy.h"
#include "unit/unit.h"

enum { MAX_JOBS = 400 };

#define ENDLESS_US INT64_MAX

struct simulated {
    struct ticket ticket; /* first, so that a ticket leads to its job */
    int64_t needed_us, ended_us;
    bool repeats; /* when it ends, a job like it arrives */
};

static struct policy policy;
static struct simulated jobs[MAX_JOBS];
static int job_count;
static int64_t now_us;

static void reset(void) {
    policy_init(&policy);
    job_count = 0;
    now_us = 0;
}

static struct simulated *arrive(int count, int64_t needed_us, bool repeats) {
    for (int i = 0; i < count; i++) {
        jobs[job_count] = (struct simulated){.needed_us = needed_us, .repeats = repeats};
        policy_arrive(&policy, &jobs[job_count++].ticket);
    }
    return &jobs[job_count - 1];
}

static struct simulated *run_slice(void) {
    struct simulated *job = (struct simulated *)policy_pick(&policy);
    ck_assert_ptr_nonnull(job);
    int64_t left_us = job->needed_us - job->ticket.served_us;
    int64_t ran_us = left_us < POLICY_SLICE_US ? left_us : POLICY_SLICE_US;
    now_us += ran_us;
    policy_charge(&policy, &job->ticket, ran_us);
    if (ran_us == left_us) job->ended_us = now_us;
    if (ran_us < left_us) policy_requeue(&policy, &job->ticket);
    if (ran_us == left_us && job->repeats) policy_arrive(&policy, &job->ticket);
    return job;
}

static void run_for(int64_t span_us) {
    for (int64_t end_us = now_us + span_us; now_us < end_us;) run_slice();
}

START_TEST(an_empty_queue_gives_nothing) {
    reset();
    policy_withdraw(&policy, &arrive(1, 1, false)->ticket);
    ck_assert_ptr_null(policy_pick(&policy));
}
END_TEST

/* The newest job has a third of the core, however long ago the backlog came. */
START_TEST(a_short_job_passes_any_backlog) {
    reset();
    arrive(250, ENDLESS_US, false);
    run_for(_i * 1000000);
    struct simulated *job = arrive(1, 40000, false);
    run_for(3 * (40000 + POLICY_SLICE_US));
    ck_assert_int_gt(job->ended_us, 0);
}
END_TEST

START_TEST(a_job_inside_a_burst_is_not_buried) {
    reset();
    arrive(20, ENDLESS_US, false);
    struct simulated *job = arrive(1, POLICY_SLICE_US, false);
    arrive(200, ENDLESS_US, false);
    run_for(3 * 22 * POLICY_SLICE_US);
    ck_assert_int_gt(job->ended_us, 0);
}
END_TEST

START_TEST(a_stream_of_easy_jobs_leaves_a_proof_its_third) {
    reset();
    struct simulated *proof = arrive(1, ENDLESS_US, false);
    arrive(250, 500, true);
    run_for(3000000);
    ck_assert_int_ge(proof->ticket.served_us, 990000);
    ck_assert_int_le(proof->ticket.served_us, 1010000);
    for (int i = 1; i < job_count; i++) ck_assert_int_gt(jobs[i].ended_us, 2000000);
}
END_TEST

START_TEST(long_jobs_share_equally_whatever_their_age) {
    reset();
    struct simulated *old = arrive(1, ENDLESS_US, false);
    run_for(5000000);
    struct simulated *young = arrive(1, ENDLESS_US, false);
    run_for(10 * POLICY_SHORT_US);
    int64_t lead_us = old->ticket.served_us - young->ticket.served_us;
    run_for(4000000);
    ck_assert_int_eq(old->ticket.served_us - young->ticket.served_us, lead_us);
}
END_TEST

/* Neither time that a rule did not need, nor time that no other wanted, is held against anyone. */
START_TEST(a_rule_saves_up_no_credit_and_no_debt) {
    reset();
    struct simulated *proof = arrive(1, ENDLESS_US, false);
    run_for(5000000);
    ck_assert_ptr_eq(policy_pick(&policy), proof);
    policy_charge(&policy, &proof->ticket, 60000000);
    policy_requeue(&policy, &proof->ticket);
    int64_t before_us = proof->ticket.served_us;
    arrive(10, 500, true);
    run_for(300000);
    ck_assert_int_ge(proof->ticket.served_us - before_us, 90000);
    ck_assert_int_le(proof->ticket.served_us - before_us, 110000);
}
END_TEST

START_TEST(a_due_job_goes_first_for_one_slice) {
    reset();
    arrive(100, ENDLESS_US, false);
    run_for(101 * POLICY_SHORT_US * 3);
    struct simulated *last = run_slice();
    last->ticket.is_due = true;
    ck_assert(run_slice() == last || run_slice() == last);
    for (int slice = 0; slice < 99; slice++) ck_assert_ptr_ne(run_slice(), last);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_empty_queue_gives_nothing);
    tcase_add_loop_test(tests, a_short_job_passes_any_backlog, 0, 4);
    tcase_add_test(tests, a_job_inside_a_burst_is_not_buried);
    tcase_add_test(tests, a_stream_of_easy_jobs_leaves_a_proof_its_third);
    tcase_add_test(tests, long_jobs_share_equally_whatever_their_age);
    tcase_add_test(tests, a_rule_saves_up_no_credit_and_no_debt);
    tcase_add_test(tests, a_due_job_goes_first_for_one_slice);
}
