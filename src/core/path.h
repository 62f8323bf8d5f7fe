/* A growing sequence of steps. A zeroed struct is an empty path. */
#ifndef TAQUIN_CORE_PATH_H
#define TAQUIN_CORE_PATH_H

#include "taquin.h"

struct path {
    uint8_t *steps;
    size_t count, capacity;
    bool out_of_memory; /* sticky, so that a writer may check once at its end */
};

/* Makes room for `more` steps. These three return false when out of memory. */
bool path_reserve(struct path *path, size_t more);
bool path_append(struct path *path, const uint8_t *steps, size_t count);

static inline bool path_push(struct path *path, int step) {
    if (path->count == path->capacity && !path_reserve(path, 1)) return false;
    path->steps[path->count++] = (uint8_t)step;
    return true;
}

/* Takes out every step that the next one undoes. */
void path_drop_returns(struct path *path);

static inline void path_swap(struct path *first, struct path *second) {
    struct path kept = *first;
    *first = *second;
    *second = kept;
}

void path_free(struct path *path);

/* Turns steps into those that undo them. */
void steps_reverse(uint8_t *steps, size_t count);

/* The length of some steps in a metric. In the multi-tile metric a run of equal steps counts 1. */
int64_t steps_length(const uint8_t *steps, size_t count, taquin_metric metric);

#endif
