/* A depth-first walk in alphabetical order, which asks the oracle before it goes on from a board
 * and so never strays from the shortest solutions. It goes step by step in both metrics: in the
 * multi-tile one, a step that continues a slide is free, and only a turn needs the oracle. */
#include "solvers/ida/choices.h"

#include "core/options.h"
#include "solvers/ida/oracle.h"

#include <stdlib.h>
#include <string.h>

enum { NO_STEP = -1 };

struct walk {
    const struct instance *instance;
    taquin_style style;
    struct board board;
    struct path trail; /* from the instance's board to `board` */
    /* Two shortest solutions, along which no question need be asked. */
    const struct path *given;
    struct path latest;
    struct choices *out;
    size_t max_count;
    bool ended_early, out_of_memory;
};

static int sort_key(const struct walk *walk, int step) {
    if (walk->style.notation == TAQUIN_TILES)
        return walk->board.tiles[board_neighbour(&walk->board, walk->board.blank, step)];
    if (walk->style.mover == TAQUIN_MOVER_TILE) step = step_opposite(step);
    return (walk->style.notation == TAQUIN_UDLR ? "URDL" : "NESW")[step];
}

/* The legal steps that do not undo `last`, in alphabetical order. */
static int ordered_steps(const struct walk *walk, int last, int steps[STEP_COUNT]) {
    int count = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        if (step_opposite(step) == last) continue;
        if (board_neighbour(&walk->board, walk->board.blank, step) < 0) continue;
        int place = count++;
        for (; place > 0 && sort_key(walk, steps[place - 1]) > sort_key(walk, step); place--)
            steps[place] = steps[place - 1];
        steps[place] = step;
    }
    return count;
}

/* Whether `solution` starts with the trail and begins a new move there. */
static bool vouches(const struct walk *walk, const struct path *solution) {
    size_t count = walk->trail.count;
    if (count == 0) return true;
    if (solution->count <= count || memcmp(solution->steps, walk->trail.steps, count) != 0)
        return false;
    return walk->instance->metric == TAQUIN_METRIC_SINGLE ||
           solution->steps[count] != solution->steps[count - 1];
}

static bool is_on_course(struct walk *walk, int64_t moves_left) {
    if (vouches(walk, walk->given) || vouches(walk, &walk->latest)) return true;
    struct path rest = {0};
    enum oracle_reply reply =
        oracle_within(walk->instance, &walk->board, moves_left, moves_left, &rest);
    if (reply == ORACLE_YES) {
        walk->latest.count = 0;
        if (!path_append(&walk->latest, walk->trail.steps, walk->trail.count) ||
            !path_append(&walk->latest, rest.steps, rest.count))
            reply = ORACLE_OUT_OF_MEMORY;
    }
    path_free(&rest);
    walk->ended_early = oracle_failed(reply);
    walk->out_of_memory = reply == ORACLE_OUT_OF_MEMORY;
    return reply == ORACLE_YES;
}

static bool add_choice(struct choices *choices, const struct path *solution) {
    if (choices->count == choices->capacity) {
        size_t capacity = 2 * choices->capacity + 4;
        taquin_path *list = realloc(choices->list, capacity * sizeof *list);
        if (!list) return false;
        choices->list = list;
        choices->capacity = capacity;
    }
    struct path copy = {0};
    if (!path_append(&copy, solution->steps, solution->count)) return false;
    choices->list[choices->count++] = (taquin_path){copy.steps, copy.count};
    return true;
}

static void record(struct walk *walk) {
    if (walk->out->count == walk->max_count)
        walk->ended_early = true;
    else if (!add_choice(walk->out, &walk->trail))
        walk->ended_early = walk->out_of_memory = true;
}

/* `moves_left` does not count the slide that `last` belongs to. */
static void visit(struct walk *walk, int last, int64_t moves_left) {
    if (moves_left == 0 && board_is_solved(&walk->board)) {
        record(walk);
        return;
    }
    bool may_start_move = moves_left > 0 && is_on_course(walk, moves_left);
    int steps[STEP_COUNT];
    int count = ordered_steps(walk, last, steps);
    for (int index = 0; index < count && !walk->ended_early; index++) {
        int step = steps[index];
        bool is_free = step == last && walk->instance->metric == TAQUIN_METRIC_MULTI;
        if (!is_free && !may_start_move) continue;
        if (!path_push(&walk->trail, step)) {
            walk->ended_early = walk->out_of_memory = true;
            return;
        }
        board_step(&walk->board, step);
        visit(walk, step, moves_left - !is_free);
        board_step(&walk->board, step_opposite(step));
        walk->trail.count--;
    }
}

bool choices_list(const struct instance *instance, const struct path *shortest,
                  const taquin_style *style, size_t max_count, struct choices *out) {
    struct walk walk = {
        .instance = instance, .given = shortest, .out = out, .max_count = max_count};
    walk.style = (taquin_style)TAQUIN_STYLE_INIT;
    options_adopt(&walk.style, style);
    if (!board_copy(&walk.board, instance->board)) return false;
    visit(&walk, NO_STEP, steps_length(shortest->steps, shortest->count, instance->metric));
    out->complete = !walk.ended_early;
    board_free(&walk.board);
    path_free(&walk.trail);
    path_free(&walk.latest);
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
