#include "core/path.h"

#include "core/board.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };

bool path_reserve(struct path *path, size_t more) {
    if (path->steps && path->capacity - path->count >= more) return true;
    size_t capacity = path->capacity ? 2 * path->capacity : FIRST_CAPACITY;
    if (capacity < path->count + more) capacity = path->count + more;
    uint8_t *steps = realloc(path->steps, capacity);
    if (!steps) {
        path->out_of_memory = true;
        return false;
    }
    path->steps = steps;
    path->capacity = capacity;
    return true;
}

bool path_append(struct path *path, const uint8_t *steps, size_t count) {
    if (!path_reserve(path, count)) return false;
    if (count) memcpy(path->steps + path->count, steps, count);
    path->count += count;
    return true;
}

void path_drop_returns(struct path *path) {
    size_t kept = 0;
    for (size_t i = 0; i < path->count; i++) {
        if (kept > 0 && path->steps[kept - 1] == step_opposite(path->steps[i]))
            kept--;
        else
            path->steps[kept++] = path->steps[i];
    }
    path->count = kept;
}

void path_free(struct path *path) {
    free(path->steps);
    *path = (struct path){0};
}

void steps_reverse(uint8_t *steps, size_t count) {
    for (size_t front = 0; 2 * front < count; front++) {
        uint8_t step = steps[front];
        steps[front] = (uint8_t)step_opposite(steps[count - 1 - front]);
        steps[count - 1 - front] = (uint8_t)step_opposite(step);
    }
}

int64_t steps_length(const uint8_t *steps, size_t count, taquin_metric metric) {
    if (metric == TAQUIN_METRIC_SINGLE || count == 0) return (int64_t)count;
    int64_t length = 1;
    for (size_t i = 1; i < count; i++) length += steps[i] != steps[i - 1];
    return length;
}
