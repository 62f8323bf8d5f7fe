#include "solvers/shorten/shortcuts.h"

#include "core/random.h"
#include "solvers/shorten/stretch.h"

#include <stdlib.h>

enum { MAX_LOOPED_STEPS = 1 << 16 };

static bool continues_move(taquin_metric metric, taquin_path path, size_t index) {
    return metric == TAQUIN_METRIC_MULTI && index > 0 && index < path.count &&
           path.steps[index] == path.steps[index - 1];
}

static taquin_path part_of(taquin_path path, size_t from, size_t to) {
    return (taquin_path){path.steps + from, to - from};
}

/* Takes off the whole moves with which both ways start, and those with which both end. */
static taquin_shortcut trimmed(taquin_metric metric, taquin_path path, taquin_shortcut shortcut) {
    taquin_path old = part_of(path, shortcut.from, shortcut.to);
    taquin_path new = shortcut.path;
    size_t most = old.count < new.count ? old.count : new.count;
    size_t head = 0;
    size_t tail = 0;
    for (size_t i = 1; i <= most && old.steps[i - 1] == new.steps[i - 1]; i++)
        if (!continues_move(metric, old, i) && !continues_move(metric, new, i)) head = i;
    for (size_t i = 1; head + i <= most && old.steps[old.count - i] == new.steps[new.count - i];
         i++)
        if (!continues_move(metric, old, old.count - i) &&
            !continues_move(metric, new, new.count - i))
            tail = i;
    return (taquin_shortcut){shortcut.from + head,
                             shortcut.to - tail,
                             {head ? new.steps + head : new.steps, new.count - head - tail}};
}

/* Appends a copy. */
static void add(struct shortcuts *shortcuts, taquin_shortcut shortcut) {
    if (shortcuts->count == shortcuts->capacity) {
        size_t capacity = 2 * shortcuts->capacity + 4;
        taquin_shortcut *list = realloc(shortcuts->list, capacity * sizeof *list);
        shortcuts->out_of_memory |= !list;
        if (!list) return;
        shortcuts->list = list;
        shortcuts->capacity = capacity;
    }
    struct path copy = {0};
    shortcuts->out_of_memory |= !path_append(&copy, shortcut.path.steps, shortcut.path.count);
    shortcut.path = (taquin_path){copy.steps, copy.count};
    shortcuts->list[shortcuts->count++] = shortcut;
}

void shortcuts_add_difference(struct shortcuts *shortcuts, taquin_metric metric, taquin_path path,
                              taquin_path shorter) {
    add(shortcuts, trimmed(metric, path, (taquin_shortcut){0, path.count, shorter}));
}

/* ---- Loops ----------------------------------------------------------------------------------- */

struct visit {
    uint64_t hash; /* Zobrist, of the board */
    uint32_t index;
    uint32_t blank;
};

static int compare_visits(const void *first, const void *second) {
    const struct visit *one = first;
    const struct visit *other = second;
    if (one->hash != other->hash) return one->hash < other->hash ? -1 : 1;
    return (one->index > other->index) - (one->index < other->index);
}

static bool list_visits(const struct board *start, taquin_path path, struct visit *visits) {
    struct board board;
    if (!board_copy(&board, start)) return false;
    visits[0] = (struct visit){.blank = (uint32_t)board.blank};
    for (uint32_t i = 0; i < path.count; i++) {
        uint64_t to = (uint64_t)board.blank;
        board_step(&board, path.steps[i]);
        uint64_t tile = (uint64_t)(board.tiles[to] + 1) << 16;
        uint64_t change = random_mix(tile | to) ^ random_mix(tile | (uint64_t)board.blank);
        visits[i + 1] = (struct visit){visits[i].hash ^ change, i + 1, (uint32_t)board.blank};
    }
    board_free(&board);
    return true;
}

void shortcuts_add_loops(struct shortcuts *shortcuts, const struct instance *instance,
                         taquin_path path) {
    if (path.count > MAX_LOOPED_STEPS) return;
    size_t count = path.count + 1;
    /* The second half gets, for each index, the last visit to the same board. */
    struct visit *visits = calloc(2 * count, sizeof *visits);
    shortcuts->out_of_memory |= !visits || !list_visits(instance->board, path, visits);
    if (visits) qsort(visits, count, sizeof *visits, compare_visits);
    for (size_t i = count, last = 0; !shortcuts->out_of_memory && i-- > 0;) {
        if (i + 1 == count || visits[i].hash != visits[i + 1].hash) last = i;
        visits[count + visits[i].index] = visits[last];
    }
    struct path none = {0};
    for (size_t from = 0; from < count && !shortcuts->out_of_memory; from++) {
        const struct visit *last = &visits[count + from];
        /* Equal hashes are not yet equal boards. */
        if (last->index == from ||
            stretch_solve(instance, (int)last->blank, part_of(path, from, last->index), 0, &none) !=
                ORACLE_YES)
            continue;
        add(shortcuts, (taquin_shortcut){.from = from, .to = last->index});
        from = last->index;
    }
    path_free(&none);
    free(visits);
}

/* ---- Stretches ------------------------------------------------------------------------------- */

struct scan {
    const struct instance *instance;
    taquin_path path;
    int window, stride;
    struct shortcuts found;
    bool is_over;
};

/* The index after so many moves from `from`, or `end` if that comes first. */
static size_t after_moves(const struct scan *scan, size_t from, size_t end, int moves) {
    for (; from < end && moves > 0; moves--)
        while (++from < end && continues_move(scan->instance->metric, scan->path, from)) continue;
    return from;
}

static int blank_after(const struct scan *scan, int blank, size_t from, size_t to) {
    for (; from < to; from++)
        blank += step_offset(scan->path.steps[from], scan->instance->board->width);
    return blank;
}

/* Slides the window over the steps from `from` to `end`. The blank starts on `blank`. */
static void scan_gap(struct scan *scan, size_t from, size_t end, int blank) {
    taquin_metric metric = scan->instance->metric;
    struct path shorter = {0};
    while (from + 1 < end && !scan->is_over) {
        size_t to = after_moves(scan, from, end, scan->window);
        taquin_path stretch = part_of(scan->path, from, to);
        enum oracle_reply reply =
            stretch_solve(scan->instance, blank, stretch,
                          steps_length(stretch.steps, stretch.count, metric) - 1, &shorter);
        scan->found.out_of_memory |= reply == ORACLE_OUT_OF_MEMORY;
        scan->is_over = oracle_failed(reply);
        size_t next = to == end ? end : after_moves(scan, from, end, scan->stride);
        if (reply == ORACLE_YES) {
            taquin_shortcut shortcut = trimmed(
                metric, scan->path, (taquin_shortcut){from, to, {shorter.steps, shorter.count}});
            /* What is trimmed off the front is part of a shortest way, and so has no shortcut. */
            add(&scan->found, shortcut);
            next = shortcut.to;
        }
        blank = blank_after(scan, blank, from, next);
        from = next;
    }
    path_free(&shorter);
}

bool shortcuts_add_stretches(struct shortcuts *shortcuts, const struct instance *instance,
                             taquin_path path, int window, int stride) {
    struct scan scan = {.instance = instance, .path = path, .window = window, .stride = stride};
    int blank = instance->board->blank;
    size_t from = 0;
    for (size_t i = 0; i < shortcuts->count; i++) {
        taquin_shortcut known = shortcuts->list[i];
        scan_gap(&scan, from, known.from, blank);
        add(&scan.found, known);
        blank = blank_after(&scan, blank, from, known.to);
        from = known.to;
    }
    scan_gap(&scan, from, path.count, blank);
    scan.found.out_of_memory |= shortcuts->out_of_memory;
    shortcuts_free(shortcuts);
    *shortcuts = scan.found;
    return !scan.is_over;
}

bool shortcuts_apply(const struct shortcuts *shortcuts, taquin_path path, struct path *out) {
    size_t from = 0;
    out->count = 0;
    for (size_t i = 0; i < shortcuts->count; from = shortcuts->list[i++].to) {
        path_append(out, path.steps + from, shortcuts->list[i].from - from);
        path_append(out, shortcuts->list[i].path.steps, shortcuts->list[i].path.count);
    }
    if (from < path.count) path_append(out, path.steps + from, path.count - from);
    path_drop_returns(out);
    return !out->out_of_memory && !shortcuts->out_of_memory;
}

void shortcuts_free(struct shortcuts *shortcuts) {
    for (size_t i = 0; i < shortcuts->count; i++) free((void *)shortcuts->list[i].path.steps);
    free(shortcuts->list);
    *shortcuts = (struct shortcuts){0};
}
