#include "division/part.h"

#include "core/array.h"

#include <math.h>
#include <stdlib.h>

/* Far above any bound that can be searched, and far below an overflow. */
#define MAX_BOUND (INT64_MAX / 4)
enum { MAX_VARIATION = 1000 };
/* How many times the nodes grow with each move of the bound: at least, as a rule, and at most. */
#define LEAST_GROWTH 1.5
#define USUAL_GROWTH 2.4
#define MOST_GROWTH 4.0
/* An estimate goes no higher. */
#define MOST_NODES 1e30

void part_free(struct proof_part *part) {
    path_free(&part->cursor);
    path_free(&part->solution);
    free(part->counts);
    *part = (struct proof_part){0};
}

bool part_start(struct proof_part *part, const struct proof_part *whole, size_t unit_count) {
    part_free(part);
    *part = (struct proof_part){.is_backwards = whole->is_backwards,
                                .variation = whole->variation,
                                .stride = whole->stride,
                                .max_moves = whole->max_moves,
                                .bound = whole->bound,
                                .unit_count = unit_count,
                                .length = TAQUIN_UNKNOWN};
    memcpy(part->table, whole->table, sizeof part->table);
    return part_adopt_solution(part, whole);
}

bool part_count_nodes(struct proof_part *part, int64_t bound, uint64_t nodes) {
    if (nodes == 0) return true;
    size_t place = part->count_total;
    while (place > 0 && part->counts[place - 1].bound >= bound) place--;
    if (place == part->count_total || part->counts[place].bound != bound) {
        if (!ARRAY_RESERVE(part->counts, part->count_capacity, part->count_total + 1)) return false;
        memmove(part->counts + place + 1, part->counts + place,
                (part->count_total++ - place) * sizeof *part->counts);
        part->counts[place] = (struct bound_nodes){bound, 0};
    }
    part->counts[place].nodes += nodes;
    return true;
}

bool part_adopt_solution(struct proof_part *part, const struct proof_part *other) {
    if (other->length == TAQUIN_UNKNOWN) return true;
    if (part->length != TAQUIN_UNKNOWN && part->length <= other->length) return true;
    struct path copy = {0};
    if (!path_append(&copy, other->solution.steps, other->solution.count)) return false;
    path_swap(&part->solution, &copy);
    path_free(&copy);
    part->length = other->length;
    return true;
}

bool part_add(struct proof_part *sum, const struct proof_part *part) {
    if (part->bound < sum->bound) sum->bound = part->bound;
    sum->elapsed_us += part->elapsed_us;
    sum->other_nodes += part->other_nodes;
    for (size_t i = 0; i < part->count_total; i++)
        if (!part_count_nodes(sum, part->counts[i].bound, part->counts[i].nodes)) return false;
    return part_adopt_solution(sum, part);
}

int64_t part_last_bound(const struct proof_part *part) {
    int64_t last = part->length == TAQUIN_UNKNOWN ? MAX_BOUND / 2 : part->length - 1;
    return part->max_moves >= 0 && part->max_moves < last ? part->max_moves : last;
}

bool part_is_ahead(const struct proof_part *part, const struct proof_part *other) {
    if (part->bound != other->bound) return part->bound > other->bound;
    if (part->unit != other->unit) return part->unit > other->unit;
    /* Either cursor is true, so the choice between them only saves work. */
    return part->elapsed_us >= other->elapsed_us;
}

uint64_t part_nodes_under(const struct proof_part *part, int64_t bound) {
    for (size_t i = 0; i < part->count_total; i++)
        if (part->counts[i].bound == bound) return part->counts[i].nodes;
    return 0;
}

uint64_t part_nodes(const struct proof_part *part) {
    uint64_t nodes = part->other_nodes;
    for (size_t i = 0; i < part->count_total; i++) nodes += part->counts[i].nodes;
    return nodes;
}

/* ---- Estimates ------------------------------------------------------------------------------- */

/* The nodes of the last bound that a part has finished, or of the one so many before that. */
static double finished_nodes(const struct proof_part *part, int back) {
    return (double)part_nodes_under(part, part->bound - (back + 1) * part->stride);
}

/* From one bound to the next, by the last two that it has finished; 0 if there are no two. */
static double growth_of(const struct proof_part *part) {
    if (finished_nodes(part, 0) == 0 || finished_nodes(part, 1) == 0) return 0;
    double growth = finished_nodes(part, 0) / finished_nodes(part, 1);
    return fmin(fmax(growth, pow(LEAST_GROWTH, part->stride)), pow(MOST_GROWTH, part->stride));
}

static double nodes_left(const struct proof_part *part, const struct proof_part *whole,
                         size_t part_count) {
    double growth = growth_of(part) > 0 ? growth_of(part) : growth_of(whole);
    if (growth == 0) growth = pow(USUAL_GROWTH, part->stride);
    double before = finished_nodes(part, 0);
    if (before == 0) before = finished_nodes(whole, 0) / (double)part_count;
    /* The present bound is judged by the one before, and by its own units as they are finished. */
    double done = (double)part_nodes_under(part, part->bound);
    double open_share = 1 - (double)part->unit / (double)part->unit_count;
    double left = fmax(open_share * (done + open_share * before * growth), 1);
    /* A lone unit is a whole search, whose nodes so far are all that shows its progress. */
    if (part->unit_count == 1) left = fmax(before * growth - done, done / 10 + 1);
    double nodes = done + left;
    for (int64_t bound = part->bound + part->stride;
         bound <= part_last_bound(part) && left < MOST_NODES; bound += part->stride)
        left += nodes *= growth;
    return left;
}

double part_seconds_left(const struct proof_part *part, const struct proof_part *whole,
                         size_t part_count) {
    if (part_is_complete(part) || part->unit_count == 0) return 0;
    /* A small search is slow for its nodes, so a part's own speed counts once it has done more. */
    const struct proof_part *timed =
        part->elapsed_us > whole->elapsed_us / (int64_t)part_count ? part : whole;
    double node_us = (double)timed->elapsed_us / ((double)part_nodes(timed) + 1);
    return nodes_left(part, whole, part_count) * node_us / 1e6;
}

/* ---- As text --------------------------------------------------------------------------------- */

void part_put(struct text_sink out, const struct proof_part *part) {
    put_word(out, part->table);
    put_number(out, part->is_backwards);
    put_number(out, part->variation);
    put_number(out, part->stride);
    put_number(out, part->max_moves);
    put_number(out, part->bound);
    put_number(out, (int64_t)part->unit_count);
    put_number(out, (int64_t)part->unit);
    put_steps(out, part->cursor.steps, part->cursor.count);
    put_number(out, part->length);
    put_steps(out, part->solution.steps, part->solution.count);
    put_number(out, part->elapsed_us);
    put_number(out, (int64_t)part->other_nodes);
    for (size_t i = 0; i < part->count_total; i++) {
        put_number(out, part->counts[i].bound);
        put_number(out, (int64_t)part->counts[i].nodes);
    }
}

void part_take(struct words *words, struct proof_part *part) {
    part_free(part);
    struct span table = take_word(words);
    snprintf(part->table, sizeof part->table, "%.*s", (int)table.bytes, table.start);
    part->is_backwards = take_number(words, 0, 1);
    part->variation = (int)take_number(words, 0, MAX_VARIATION);
    part->stride = (int)take_number(words, 1, 2);
    part->max_moves = take_number(words, TAQUIN_UNLIMITED, INT64_MAX);
    part->bound = take_number(words, 0, MAX_BOUND);
    part->unit_count = (size_t)take_number(words, 0, INT32_MAX);
    part->unit = (size_t)take_number(words, 0, (int64_t)part->unit_count);
    take_steps(words, &part->cursor);
    part->length = take_number(words, TAQUIN_UNKNOWN, MAX_BOUND);
    take_steps(words, &part->solution);
    part->elapsed_us = take_number(words, 0, INT64_MAX);
    part->other_nodes = (uint64_t)take_number(words, 0, INT64_MAX);
    while (words->rest.bytes > 0 && !words->is_bad) {
        int64_t bound = take_number(words, 0, MAX_BOUND);
        uint64_t nodes = (uint64_t)take_number(words, 0, INT64_MAX);
        words->is_bad |= !part_count_nodes(part, bound, nodes);
    }
}
