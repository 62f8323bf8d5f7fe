#include "solvers/shorten/shortcuts.h"

#include "core/array.h"
#include "core/random.h"
#include "solvers/shorten/stretch.h"

#include <stdlib.h>
#include <string.h>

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
    size_t count = shortcut.path.count;
    uint8_t *steps = count > 0 ? malloc(count) : NULL;
    bool has_room = ARRAY_RESERVE(shortcuts->list, shortcuts->capacity, shortcuts->count + 1);
    if (!has_room || (count > 0 && !steps)) {
        free(steps);
        shortcuts->out_of_memory = true;
        return;
    }
    if (count > 0)
        shortcut.path.steps = memcpy(steps, shortcut.path.steps, count);
    else
        shortcut.path.steps = NULL;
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

/* Writes into `last`, for each index, the last visit to the same board. Reorders `visits`. */
static void find_last_visits(struct visit *visits, size_t count, struct visit *last) {
    qsort(visits, count, sizeof *visits, compare_visits);
    for (size_t i = count, latest = 0; i-- > 0;) {
        if (i + 1 == count || visits[i].hash != visits[i + 1].hash) latest = i;
        last[visits[i].index] = visits[latest];
    }
}

/* The loops do not overlap, so checking them all takes linear time. */
static void add_loops(struct shortcuts *shortcuts, const struct board *board, taquin_path path,
                      const struct visit *last) {
    for (size_t from = 0; from < path.count && !shortcuts->out_of_memory; from++) {
        size_t to = last[from].index;
        if (to == from) continue;
        /* Equal hashes are not yet equal boards. */
        enum oracle_reply reply =
            stretch_is_loop(board, (int)last[from].blank, part_of(path, from, to));
        if (reply == ORACLE_OUT_OF_MEMORY) shortcuts->out_of_memory = true;
        if (reply == ORACLE_YES) add(shortcuts, (taquin_shortcut){.from = from, .to = to});
        from = to;
    }
}

void shortcuts_add_loops(struct shortcuts *shortcuts, const struct instance *instance,
                         taquin_path path) {
    size_t count = path.count + 1;
    /* The visits, the last visits, and the copy that qsort may make. */
    size_t bytes = 3 * count * sizeof(struct visit);
    struct loan loan = {0};
    if (path.count > MAX_LOOPED_STEPS || !budget_borrow(instance->budget, bytes, &loan)) return;
    struct visit *visits = calloc(2 * count, sizeof *visits);
    if (visits && list_visits(instance->board, path, visits)) {
        find_last_visits(visits, count, visits + count);
        add_loops(shortcuts, instance->board, path, visits + count);
    } else {
        shortcuts->out_of_memory = true;
    }
    free(visits);
    budget_repay(instance->budget, &loan);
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
