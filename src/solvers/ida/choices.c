/* A depth-first walk in alphabetical order, which asks the oracle before it goes on from a board
 * and so never strays from the shortest solutions. It goes step by step in both metrics: in the
 * multi-tile one, a step that continues a slide is free, and only a turn needs the oracle. */
#include "solvers/ida/choices.h"

#include "core/array.h"
#include "core/options.h"
#include "solvers/ida/oracle.h"

#include <stdlib.h>
#include <string.h>

enum { NO_STEP = -1 };

/* A shortest solution, along which no question need be asked. */
struct known_solution {
    struct path path;
    size_t shared; /* how many of its first steps are the trail's */
};

struct solution_listing {
    const struct instance *instance;
    taquin_style style;
    struct board board;
    struct path trail;   /* from the instance's board to `board` */
    struct path untried; /* for each board on the trail, as bits: the steps yet to be taken */
    int64_t moves_left;  /* not counting the slide that the trail ends with */
    struct known_solution given, latest;
    struct choices *out;
    size_t max_count;
    bool ended_early, out_of_memory;
};

static int sort_key(const struct solution_listing *walk, int step) {
    if (walk->style.notation == TAQUIN_TILES)
        return walk->board.tiles[board_neighbour(&walk->board, walk->board.blank, step)];
    if (walk->style.mover == TAQUIN_MOVER_TILE) step = step_opposite(step);
    return (walk->style.notation == TAQUIN_UDLR ? "URDL" : "NESW")[step];
}

/* The alphabetically first of some legal steps, which are given as bits. */
static int first_step_of(const struct solution_listing *walk, unsigned steps) {
    int first = NO_STEP;
    for (int step = 0; step < STEP_COUNT; step++) {
        if (!(steps >> step & 1)) continue;
        if (first == NO_STEP || sort_key(walk, step) < sort_key(walk, first)) first = step;
    }
    return first;
}

static int last_step(const struct solution_listing *walk) {
    return walk->trail.count > 0 ? walk->trail.steps[walk->trail.count - 1] : NO_STEP;
}

/* Whether a step, taken next, would only go on with the trail's last slide. */
static bool is_free_step(const struct solution_listing *walk, int step) {
    return walk->instance->metric == TAQUIN_METRIC_MULTI && step == last_step(walk);
}

/* Whether the solution starts with the trail, and begins a new move there. */
static bool goes_on_from_trail(const struct solution_listing *walk,
                               const struct known_solution *known) {
    size_t count = walk->trail.count;
    if (known->shared < count || known->path.count == count) return false;
    return !is_free_step(walk, known->path.steps[count]);
}

/* Whether the board at the trail's end is just `moves_left` from the goal. */
static bool is_on_course(struct solution_listing *walk) {
    if (goes_on_from_trail(walk, &walk->given) || goes_on_from_trail(walk, &walk->latest))
        return true;
    struct path rest = {0};
    enum oracle_reply reply =
        oracle_within(walk->instance, &walk->board, walk->moves_left, walk->moves_left, &rest);
    if (reply == ORACLE_YES) {
        struct path *latest = &walk->latest.path;
        size_t shared = latest->count = walk->latest.shared;
        path_append(latest, walk->trail.steps + shared, walk->trail.count - shared);
        path_append(latest, rest.steps, rest.count);
        walk->latest.shared = walk->trail.count;
        if (latest->out_of_memory) reply = ORACLE_OUT_OF_MEMORY;
    }
    path_free(&rest);
    walk->ended_early = oracle_failed(reply);
    walk->out_of_memory = reply == ORACLE_OUT_OF_MEMORY;
    return reply == ORACLE_YES;
}

static bool add_choice(struct choices *choices, const struct path *solution) {
    if (!ARRAY_RESERVE(choices->list, choices->capacity, choices->count + 1)) return false;
    uint8_t *steps = malloc(solution->count + 1);
    if (!steps) return false;
    if (solution->count > 0) memcpy(steps, solution->steps, solution->count);
    choices->list[choices->count++] = (taquin_path){steps, solution->count};
    return true;
}

static void record_solution(struct solution_listing *walk) {
    if (walk->out->count < walk->max_count)
        walk->out_of_memory = !add_choice(walk->out, &walk->trail);
    else
        walk->ended_early = true;
    if (walk->out_of_memory) walk->ended_early = true;
}

/* The steps, as bits, that may lead from the trail's end to a shortest solution. If the trail is
 * one itself, it is recorded. */
static unsigned steps_to_try(struct solution_listing *walk) {
    if (walk->moves_left == 0 && board_is_solved(&walk->board)) {
        record_solution(walk);
        return 0;
    }
    bool may_start_move = walk->moves_left > 0 && is_on_course(walk);
    unsigned steps = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        bool is_legal = board_neighbour(&walk->board, walk->board.blank, step) >= 0;
        if (!is_legal || step_opposite(step) == last_step(walk)) continue;
        if (may_start_move || is_free_step(walk, step)) steps |= 1U << step;
    }
    return steps;
}

static void follow_trail(struct known_solution *known, const struct path *trail) {
    size_t last = trail->count - 1;
    bool has_kept_up = known->shared == last && known->path.count > last;
    if (has_kept_up && known->path.steps[last] == trail->steps[last]) known->shared++;
}

static void advance(struct solution_listing *walk, int step) {
    walk->moves_left -= !is_free_step(walk, step);
    if (!path_push(&walk->trail, step)) return;
    board_step(&walk->board, step);
    follow_trail(&walk->given, &walk->trail);
    follow_trail(&walk->latest, &walk->trail);
    path_push(&walk->untried, (int)steps_to_try(walk));
}

static void retreat(struct solution_listing *walk) {
    walk->untried.count--;
    if (walk->trail.count == 0) return;
    int step = walk->trail.steps[--walk->trail.count];
    board_step(&walk->board, step_opposite(step));
    walk->moves_left += !is_free_step(walk, step);
    if (walk->given.shared > walk->trail.count) walk->given.shared--;
    if (walk->latest.shared > walk->trail.count) walk->latest.shared--;
}

static void walk_solutions(struct solution_listing *walk) {
    path_push(&walk->untried, (int)steps_to_try(walk));
    for (;;) {
        if (walk->trail.out_of_memory || walk->untried.out_of_memory)
            walk->ended_early = walk->out_of_memory = true;
        if (walk->ended_early || walk->untried.count == 0) return;
        uint8_t *untried = &walk->untried.steps[walk->untried.count - 1];
        int step = first_step_of(walk, *untried);
        if (step == NO_STEP) {
            retreat(walk);
        } else {
            *untried ^= (uint8_t)(1U << step);
            advance(walk, step);
        }
    }
}

bool choices_list(const struct instance *instance, const struct path *shortest,
                  const taquin_style *style, size_t max_count, struct choices *out) {
    struct solution_listing walk = {
        .instance = instance,
        .style = TAQUIN_STYLE_INIT,
        .moves_left = steps_length(shortest->steps, shortest->count, instance->metric),
        .given.path = *shortest,
        .out = out,
        .max_count = max_count};
    options_adopt(&walk.style, style);
    if (!board_copy(&walk.board, instance->board)) return false;
    walk_solutions(&walk);
    out->complete = !walk.ended_early;
    board_free(&walk.board);
    path_free(&walk.trail);
    path_free(&walk.untried);
    path_free(&walk.latest.path);
    return !walk.out_of_memory;
}

void choices_free(struct choices *choices) {
    for (size_t index = 0; index < choices->count; index++)
        free((void *)choices->list[index].steps);
    free(choices->list);
    *choices = (struct choices){0};
}

/* Whether some move that starts with `step` leaves only `moves_left`, and of how many steps. */
static enum oracle_reply leads_home(const struct instance *instance, int step, int64_t moves_left,
                                    uint8_t *steps) {
    struct board board;
    if (!board_copy(&board, instance->board)) return ORACLE_OUT_OF_MEMORY;
    enum oracle_reply reply = ORACLE_NO;
    for (*steps = 0; reply == ORACLE_NO && board_step(&board, step);) {
        ++*steps;
        reply = oracle_within(instance, &board, moves_left, moves_left, NULL);
        if (instance->metric == TAQUIN_METRIC_SINGLE) break;
    }
    board_free(&board);
    return reply;
}

uint8_t choices_first_move(const struct path *path, taquin_metric metric) {
    uint8_t steps = 1;
    while (metric == TAQUIN_METRIC_MULTI && steps < path->count &&
           path->steps[steps] == path->steps[0])
        steps++;
    return steps;
}

bool choices_first_steps(const struct instance *instance, const struct path *shortest,
                         taquin_result *result) {
    result->next_complete = true;
    if (shortest->count == 0) return true;
    result->next[0] = shortest->steps[0];
    result->next_slides[0] = choices_first_move(shortest, instance->metric);
    result->next_count = 1;
    int64_t length = steps_length(shortest->steps, shortest->count, instance->metric);
    for (int step = 0; step < STEP_COUNT; step++) {
        if (step == shortest->steps[0]) continue;
        enum oracle_reply reply =
            leads_home(instance, step, length - 1, &result->next_slides[result->next_count]);
        if (reply == ORACLE_OUT_OF_MEMORY) return false;
        if (reply == ORACLE_OUT_OF_TIME) result->next_complete = false;
        if (reply == ORACLE_YES) result->next[result->next_count++] = (uint8_t)step;
    }
    return true;
}
