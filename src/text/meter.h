/* Counting a reader's work, so that a long read polls its budget.
 *
 * A unit of work is about 4 ns. Once the meter has halted, any reading function may return early
 * with a meaningless but harmless result, so a public function ends with meter_finish. */
#ifndef TAQUIN_TEXT_METER_H
#define TAQUIN_TEXT_METER_H

#include "runtime/budget.h"

/* What each thing costs, in units. */
enum {
    WORK_BYTE = 1, /* looking at a byte */
    WORK_CELL = 3, /* one pass over a cell, or one comparison of two */
    WORK_LINE = 16 /* starting on a line */
};

struct meter {
    uint64_t spent;
    uint64_t next_check; /* the value of `spent` at which to call meter_check */
    const taquin_budget *limits;
    bool is_long;   /* only then is the budget polled */
    bool is_timing; /* `budget` has been started, which the first poll does */
    bool is_stopped;
    struct budget budget;
};

/* Reads no clock. `limits` may be NULL. */
void meter_start(struct meter *meter, const taquin_budget *limits);

/* Announces a text, or a result, of this size. Polling begins with one of 64 KiB. */
static inline void meter_expect(struct meter *meter, size_t bytes) {
    meter->is_long |= bytes >= 64 << 10;
}

/* The slow half of meter_spend. */
bool meter_check(struct meter *meter);

/* Counts work, and polls when that is due. False once the meter has halted. A pass over the cells,
 * which are limited in number, need not heed that. */
static inline bool meter_spend(struct meter *meter, size_t work) {
    return (meter->spent += work) < meter->next_check || meter_check(meter);
}

/* Writes TAQUIN_STOPPED, and returns false. */
bool meter_fail(taquin_error *error);

/* False, with TAQUIN_STOPPED in place of any other error, if the budget ended the work. */
static inline bool meter_finish(const struct meter *meter, taquin_error *error) {
    return !meter->is_stopped || meter_fail(error);
}

#endif
