#include "runtime/team.h"

#include "runtime/platform.h"

#include <sched.h>
#include <time.h>

enum { RECRUIT_INTERVAL_NS = 1000000, SPIN_NS = 200000, NAP_NS = 2000000 };

void team_open(struct team *team, struct budget *budget) {
    int threads = budget->limits.max_threads;
    *team = (struct team){
        .budget = budget,
        .size = threads < TEAM_MAX_WORKERS ? threads : TEAM_MAX_WORKERS,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
}

static void announce(struct team *team) {
    if (team->size == 1) return;
    pthread_mutex_lock(&team->lock);
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
}

static bool has_work(struct team *team) {
    return team->claimed < team->count || team->closing;
}

static bool round_is_over(struct team *team) {
    return team->finished == team->count;
}

/* Waits a little for a condition. It spins first: rounds can be far shorter than a wake-up. */
static void await(struct team *team, bool (*holds)(struct team *)) {
    for (int64_t until_ns = clock_now_ns() + SPIN_NS; clock_now_ns() < until_ns; sched_yield())
        if (holds(team)) return;
    struct timespec wake = clock_timespec(clock_now_ns() + NAP_NS);
    pthread_mutex_lock(&team->lock);
    if (!holds(team)) pthread_cond_clockwait(&team->changed, &team->lock, CLOCK_MONOTONIC, &wake);
    pthread_mutex_unlock(&team->lock);
}

/* The totals only grow, so a claim that succeeds belongs to the current round, which cannot end
 * before the task does. */
static bool run_one_task(struct team *team, int worker) {
    size_t claim = team->claimed;
    do {
        if (claim >= team->count) return false;
    } while (!atomic_compare_exchange_weak(&team->claimed, &claim, claim + 1));
    team->task(team->context, claim - team->first, worker);
    if (++team->finished == team->count && worker != 0) announce(team);
    return true;
}

static void *help(void *argument) {
    struct team_seat *seat = argument;
    struct team *team = seat->team;
    const taquin_budget *limits = &team->budget->limits;
    while (!team->closing && (!limits->keep_core || limits->keep_core(limits->context)))
        if (!run_one_task(team, (int)(seat - team->seats))) await(team, has_work);
    if (limits->return_core) limits->return_core(limits->context);
    seat->left = true;
    return NULL;
}

/* Fills the empty seats with borrowed cores, if tasks are waiting and it has not just tried. */
static void recruit(struct team *team) {
    if (team->size == 1 || team->count - team->claimed < 2) return;
    int64_t now_ns = clock_now_ns();
    if (now_ns < team->next_recruit_ns) return;
    team->next_recruit_ns = now_ns + RECRUIT_INTERVAL_NS;
    const taquin_budget *limits = &team->budget->limits;
    for (struct team_seat *seat = team->seats + 1; seat < team->seats + team->size; seat++) {
        if (seat->taken && !seat->left) continue;
        if (limits->borrow_core && !limits->borrow_core(limits->context)) return;
        if (seat->taken) pthread_join(seat->thread, NULL);
        seat->team = team;
        seat->left = false;
        seat->taken = pthread_create(&seat->thread, NULL, help, seat) == 0;
        if (!seat->taken && limits->return_core) limits->return_core(limits->context);
    }
}

void team_run(struct team *team, size_t count, team_task *task, void *context) {
    team->task = task;
    team->context = context;
    team->first = team->count;
    team->count += count;
    announce(team);
    do {
        recruit(team);
    } while (run_one_task(team, 0));
    while (!round_is_over(team)) await(team, round_is_over);
}

void team_close(struct team *team) {
    team->closing = true;
    announce(team);
    for (int worker = 1; worker < team->size; worker++)
        if (team->seats[worker].taken) pthread_join(team->seats[worker].thread, NULL);
    pthread_cond_destroy(&team->changed);
    pthread_mutex_destroy(&team->lock);
}
