#include "core/crew.h"

#include <sched.h>
#include <time.h>

enum { RECRUIT_INTERVAL_NS = 1000000, SPIN_NS = 200000, NAP_NS = 2000000 };

void crew_open(struct crew *crew, struct budget *budget) {
    int threads = budget->limits.max_threads;
    *crew = (struct crew){
        .budget = budget,
        .size = threads < CREW_MAX_MEMBERS ? threads : CREW_MAX_MEMBERS,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
}

static void announce(struct crew *crew) {
    if (crew->size == 1) return;
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

static bool has_work(struct crew *crew) {
    return crew->claimed < crew->count || crew->closing;
}

static bool round_is_over(struct crew *crew) {
    return crew->finished == crew->count;
}

/* Waits a little for a condition. It spins first: rounds can be far shorter than a wake-up. */
static void await(struct crew *crew, bool (*holds)(struct crew *)) {
    for (int64_t until_ns = clock_now_ns() + SPIN_NS; clock_now_ns() < until_ns; sched_yield())
        if (holds(crew)) return;
    int64_t wake_ns = clock_now_ns() + NAP_NS;
    struct timespec wake = {wake_ns / (1000 * NS_PER_MS), wake_ns % (1000 * NS_PER_MS)};
    pthread_mutex_lock(&crew->lock);
    if (!holds(crew)) pthread_cond_clockwait(&crew->changed, &crew->lock, CLOCK_MONOTONIC, &wake);
    pthread_mutex_unlock(&crew->lock);
}

/* The totals only grow, so a claim that succeeds belongs to the current round, which cannot end
 * before the task does. */
static bool run_one_task(struct crew *crew, int member) {
    size_t claim = crew->claimed;
    do {
        if (claim >= crew->count) return false;
    } while (!atomic_compare_exchange_weak(&crew->claimed, &claim, claim + 1));
    crew->task(crew->context, claim - crew->first, member);
    if (++crew->finished == crew->count && member != 0) announce(crew);
    return true;
}

static void *help(void *argument) {
    struct crew_seat *seat = argument;
    struct crew *crew = seat->crew;
    const taquin_budget *limits = &crew->budget->limits;
    while (!crew->closing && (!limits->keep_core || limits->keep_core(limits->context)))
        if (!run_one_task(crew, (int)(seat - crew->seats))) await(crew, has_work);
    if (limits->return_core) limits->return_core(limits->context);
    seat->left = true;
    return NULL;
}

static void recruit(struct crew *crew) {
    if (crew->size == 1 || crew->count - crew->claimed < 2) return;
    int64_t now_ns = clock_now_ns();
    if (now_ns < crew->next_recruit_ns) return;
    crew->next_recruit_ns = now_ns + RECRUIT_INTERVAL_NS;
    const taquin_budget *limits = &crew->budget->limits;
    for (struct crew_seat *seat = crew->seats + 1; seat < crew->seats + crew->size; seat++) {
        if (seat->taken && !seat->left) continue;
        if (limits->borrow_core && !limits->borrow_core(limits->context)) return;
        if (seat->taken) pthread_join(seat->thread, NULL);
        seat->crew = crew;
        seat->left = false;
        seat->taken = pthread_create(&seat->thread, NULL, help, seat) == 0;
        if (!seat->taken && limits->return_core) limits->return_core(limits->context);
    }
}

void crew_run(struct crew *crew, size_t count, crew_task *task, void *context) {
    crew->task = task;
    crew->context = context;
    crew->first = crew->count;
    crew->count += count;
    announce(crew);
    do {
        recruit(crew);
    } while (run_one_task(crew, 0));
    while (!round_is_over(crew)) await(crew, round_is_over);
}

void crew_close(struct crew *crew) {
    crew->closing = true;
    announce(crew);
    for (int member = 1; member < crew->size; member++)
        if (crew->seats[member].taken) pthread_join(crew->seats[member].thread, NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
}
