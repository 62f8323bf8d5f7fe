/* Two kinds of work take turns: attempts, which shorten the solution, and the optimal search, which
 * raises the lower bound. Each turn is several times as long as all before it, so that there is a
 * good answer whenever the budget ends, and the last turn has most of the time. */
#include "solvers/best.h"

#include "core/crew.h"
#include "solvers/best/attempt.h"
#include "solvers/optimal.h"
#include "solvers/staged.h"

enum { FIRST_TURN_NS = 400000, TURN_GROWTH = 14, MAX_ATTEMPTS_AT_ONCE = 8 };
/* With tables, a proof nearly always comes, on boards of up to so many cells. */
enum { TABLES_PROVE_CELLS = 16 };
/* A board this near the goal can often be proven without tables, so the proof gets half the time.
 */
enum { NEAR_MOVES = 46, NEAR_SLIDES = 12 };
/* The optimal search takes about so many times as long for each further bound. */
#define PROOF_GROWTH 5.0

struct quest {
    const struct job *job;
    struct answer *answer;
    int64_t length;             /* of the answer's path, which may be over max_length */
    int64_t proof_ns;           /* spent on the last turn of the optimal search */
    int64_t finish_ns, late_ns; /* of the attempts that are running */
    unsigned attempts;
    int lanes;
    pthread_mutex_t lock;
    bool out_of_memory;
};

static bool is_settled(const struct quest *quest) {
    return quest->out_of_memory || quest->answer->lower_bound >= quest->length ||
           quest->answer->lower_bound > quest->job->max_length;
}

/* The most moves that a solution may have, to be allowed and to beat the one in hand. */
static int64_t longest_wanted(const struct quest *quest) {
    return quest->length <= quest->job->max_length ? quest->length - 1 : quest->job->max_length;
}

/* Keeps the shorter of the two solutions, and leaves the other in `path`. */
static void offer(struct quest *quest, struct path *path) {
    int64_t length = steps_length(path->steps, path->count, quest->job->metric);
    if (length >= quest->length) return;
    struct path longer = quest->answer->path;
    quest->answer->path = *path;
    *path = longer;
    quest->length = length;
}

/* Looks for a solution shorter than the one in hand; proving that there is none settles it too. */
static void prove(struct quest *quest, int64_t span_ns) {
    struct job job = *quest->job;
    struct budget *budget = job.budget;
    int64_t start_ns = clock_now_ns();
    int64_t deadline_ns = budget->deadline_ns;
    if (span_ns < deadline_ns - start_ns) budget->deadline_ns = start_ns + span_ns;
    job.min_length = quest->answer->lower_bound;
    job.max_length = longest_wanted(quest);
    struct answer found = {0};
    quest->out_of_memory |= !optimal_search(&job, &found);
    budget->deadline_ns = deadline_ns;
    quest->proof_ns = clock_now_ns() - start_ns;
    if (found.lower_bound > quest->answer->lower_bound)
        quest->answer->lower_bound = found.lower_bound;
    quest->answer->missing_table = optimal_missing_table(&job);
    if (found.found && !quest->out_of_memory) offer(quest, &found.path);
    path_free(&found.path);
}

static void run_attempt(void *context, size_t index, int member) {
    struct quest *quest = context;
    const struct job *job = quest->job;
    unsigned variant = quest->attempts + (unsigned)index;
    struct pace pace = {job->budget,
                        job->metric,
                        quest->finish_ns,
                        job->budget->limits.max_memory_bytes / (size_t)quest->lanes,
                        index > 1 || quest->attempts > 5 ? variant : 0,
                        member != 0,
                        false,
                        false};
    struct path path = {0};
    /* Without a core of its own, a later attempt would start when its time is over. */
    bool is_late = index > 0 && clock_now_ns() > quest->late_ns;
    bool is_solved = !is_late && attempt_solve(job->board, variant, &pace, &path);
    pthread_mutex_lock(&quest->lock);
    if (is_solved) offer(quest, &path);
    quest->out_of_memory |= pace.out_of_memory;
    pthread_mutex_unlock(&quest->lock);
    path_free(&path);
}

static void attempt(struct quest *quest, int64_t span_ns) {
    struct crew crew;
    crew_open(&crew, quest->job->budget);
    quest->lanes = span_ns < 2 * NS_PER_MS ? 1 : crew.size;
    if (quest->lanes > MAX_ATTEMPTS_AT_ONCE) quest->lanes = MAX_ATTEMPTS_AT_ONCE;
    quest->finish_ns = clock_now_ns() + span_ns;
    quest->late_ns = quest->finish_ns - span_ns / 3;
    crew_run(&crew, (size_t)quest->lanes, run_attempt, quest);
    crew_close(&crew);
    quest->attempts += (unsigned)quest->lanes;
}

/* Roughly how long the optimal search would take to settle the quest. */
static double proof_cost_ns(const struct quest *quest) {
    const struct job *job = quest->job;
    int64_t last_bound = longest_wanted(quest);
    int64_t stride = job->metric == TAQUIN_METRIC_SINGLE ? 2 : 1;
    double cost_ns = (double)quest->proof_ns / 2;
    for (int64_t bound = quest->answer->lower_bound; bound <= last_bound && cost_ns < 1e18;
         bound += stride)
        cost_ns *= bound == quest->answer->lower_bound ? PROOF_GROWTH : 1 + 2 * (double)stride;
    return cost_ns;
}

static bool is_near(const struct quest *quest) {
    return quest->answer->lower_bound <=
           (quest->job->metric == TAQUIN_METRIC_SINGLE ? NEAR_MOVES : NEAR_SLIDES);
}

static void take_turns(struct quest *quest, int64_t turn_ns) {
    struct budget *budget = quest->job->budget;
    while (!is_settled(quest) && !budget_poll(budget, 0)) {
        int64_t left_ns = budget_left_ns(budget);
        /* The last attempt aims a little short, since one that is late is lost. */
        bool is_last = turn_ns > left_ns / 4;
        int64_t span_ns = is_last ? left_ns - left_ns / 16 : turn_ns;
        if (is_near(quest) || proof_cost_ns(quest) < (double)span_ns)
            prove(quest, span_ns / 2);
        else
            prove(quest, span_ns / 64);
        if (is_settled(quest)) break;
        left_ns = budget_left_ns(budget);
        if (is_last && left_ns < FIRST_TURN_NS + (clock_now_ns() - budget->start_ns) / 8) {
            prove(quest, left_ns);
            break;
        }
        attempt(quest, is_last ? left_ns - left_ns / 16 : turn_ns);
        if (!is_last) turn_ns *= turn_ns < 1000 * NS_PER_MS ? TURN_GROWTH : 2;
    }
}

bool best_search(const struct job *job, struct answer *answer) {
    struct quest quest = {job, answer, .length = JOB_ANY_LENGTH, .lock = PTHREAD_MUTEX_INITIALIZER};
    answer->lower_bound = job->min_length;
    if (optimal_prepare(job, false) && board_cells(job->board) <= TABLES_PROVE_CELLS) {
        int64_t left_ns = budget_left_ns(job->budget);
        prove(&quest, left_ns - (left_ns / 4 < 50 * NS_PER_MS ? left_ns / 4 : 50 * NS_PER_MS));
    } else {
        prove(&quest, FIRST_TURN_NS);
    }
    struct path staged = {0};
    int64_t start_ns = clock_now_ns();
    if (!is_settled(&quest)) {
        quest.out_of_memory = !staged_solve(job->tables, job->board, &staged, NULL);
        if (!quest.out_of_memory) offer(&quest, &staged);
    }
    path_free(&staged);
    int64_t staged_ns = clock_now_ns() - start_ns;
    take_turns(&quest,
               board_cells(job->board) > 256 ? FIRST_TURN_NS + 8 * staged_ns : FIRST_TURN_NS);
    answer->found = quest.length != JOB_ANY_LENGTH && quest.length <= job->max_length;
    return !quest.out_of_memory;
}
