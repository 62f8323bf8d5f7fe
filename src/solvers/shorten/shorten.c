#include "solvers/shorten/shorten.h"

#include "solvers/assignment/labelling.h"

/* The stretches' lengths in moves, by metric. Each costs several times as much as the one before.
 */
static const int WINDOWS[2][5] = {{12, 20, 28, 36, 44}, {6, 9, 12, 15, 18}};
enum { WINDOW_COUNT = sizeof WINDOWS[0] / sizeof(int) };
/* Stretches overlap by all but one such share of their length. */
enum { STRIDE_SHARE = 3 };

/* Takes the shortcuts if that gains, and releases them. */
static bool take(const struct instance *instance, struct shortcuts *shortcuts, struct path *path) {
    struct path shorter = {0};
    bool has_memory = !shortcuts->out_of_memory;
    if (shortcuts->count > 0) {
        has_memory =
            shortcuts_apply(shortcuts, (taquin_path){path->steps, path->count}, &shorter) &&
            path_stop_at_goal(&shorter, instance->board);
        /* A shortcut may break up a slide at its ends. */
        if (has_memory && steps_length(shorter.steps, shorter.count, instance->metric) <=
                              steps_length(path->steps, path->count, instance->metric)) {
            struct path longer = *path;
            *path = shorter;
            shorter = longer;
        }
    }
    path_free(&shorter);
    shortcuts_free(shortcuts);
    return has_memory;
}

bool shorten(const struct instance *instance, struct path *path) {
    if (budget_poll(instance->budget, 0)) return true;
    struct shortcuts shortcuts = {0};
    shortcuts_add_loops(&shortcuts, instance, (taquin_path){path->steps, path->count});
    bool has_memory = take(instance, &shortcuts, path);
    bool has_time = true;
    /* A pass that gains joins new stretches, and so is made again. */
    for (int level = 0; level < WINDOW_COUNT && has_memory && has_time;) {
        int64_t before = steps_length(path->steps, path->count, instance->metric);
        int window = WINDOWS[instance->metric][level];
        has_time =
            shortcuts_add_stretches(&shortcuts, instance, (taquin_path){path->steps, path->count},
                                    window, window / STRIDE_SHARE);
        has_memory = take(instance, &shortcuts, path);
        if (steps_length(path->steps, path->count, instance->metric) == before)
            level = before <= window ? WINDOW_COUNT : level + 1;
    }
    return has_memory;
}

void shorten_review(const struct instance *instance, taquin_path path,
                    struct shortcuts *shortcuts) {
    shortcuts_add_loops(shortcuts, instance, path);
    for (int level = 0; level < WINDOW_COUNT; level++)
        if (!shortcuts_add_stretches(shortcuts, instance, path, WINDOWS[instance->metric][level],
                                     1))
            return;
}
