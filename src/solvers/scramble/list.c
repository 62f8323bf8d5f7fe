/* A breadth-first search from the goal lists every board of a length, so that the deal is uniform
 * and knows when no more exist. */
#include "core/random.h"
#include "solvers/scramble/scrambler.h"

#include <stdlib.h>

/* Of boards above WHOLE_CELLS, only the nearest so many are listed. */
enum { NEAREST_BOARDS = 30000, POLL_MASK = 1023 };

struct listed {
    uint64_t key;
    uint32_t parent;
    uint16_t blank;
    uint8_t step, steps; /* the move from the parent */
};

struct list {
    struct scrambler *scrambler;
    struct listed *boards;
    size_t count, capacity;
    struct key_set seen;
};

static void replay(struct list *list, uint32_t index) {
    if (index == 0) return;
    const struct listed *listed = &list->boards[index];
    replay(list, listed->parent);
    for (int i = 0; i < listed->steps; i++) board_step(&list->scrambler->board, listed->step);
}

static bool is_in_key(const struct board *board) {
    return board_cells(board) <= PACKED_CELLS && !board->open;
}

/* Sets up a listed board: from its key, or by replay from the goal, to which `leave` returns. */
static void enter(struct list *list, uint32_t index) {
    struct board *board = &list->scrambler->board;
    if (!is_in_key(board)) {
        replay(list, index);
        return;
    }
    for (int cell = 0; cell < board_cells(board); cell++)
        board->tiles[cell] =
            (uint16_t)((list->boards[index].key >> 4 * cell & 15) ^ (uint64_t)cell);
    board->blank = list->boards[index].blank;
}

static void leave(struct list *list, uint32_t index) {
    struct board *board = &list->scrambler->board;
    for (; !is_in_key(board) && index > 0; index = list->boards[index].parent)
        for (int i = 0; i < list->boards[index].steps; i++)
            board_step(board, step_opposite(list->boards[index].step));
}

static bool add(struct list *list, struct listed listed) {
    if (!key_set_add(&list->seen, listed.key)) return !list->seen.out_of_memory;
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 256;
        struct listed *boards = realloc(list->boards, capacity * sizeof *boards);
        if (!boards) return false;
        list->boards = boards;
        list->capacity = capacity;
    }
    list->boards[list->count++] = listed;
    return true;
}

static bool expand(struct list *list, uint32_t index) {
    struct board *board = &list->scrambler->board;
    int most_steps = list->scrambler->options.metric == TAQUIN_METRIC_MULTI ? TAQUIN_MAX_SIDE : 1;
    bool had_memory = true;
    enter(list, index);
    for (int step = 0; step < STEP_COUNT; step++) {
        struct listed next = {
            .key = list->boards[index].key, .parent = index, .step = (uint8_t)step};
        while (next.steps < most_steps && board_neighbour(board, board->blank, step) >= 0) {
            int from = board->blank;
            int to = board_neighbour(board, from, step);
            next.key ^= scrambler_cell_key(board, from) ^ scrambler_cell_key(board, to);
            board_step(board, step);
            next.key ^= scrambler_cell_key(board, from) ^ scrambler_cell_key(board, to);
            next.blank = (uint16_t)to;
            next.steps++;
            had_memory &= add(list, next);
        }
        while (next.steps-- > 0) board_step(board, step_opposite(step));
    }
    leave(list, index);
    return had_memory;
}

/* DEAL_DONE when the boards from `first` on are those of the wanted length. */
static enum deal_state fill(struct list *list, size_t *first) {
    struct scrambler *scrambler = list->scrambler;
    if (!add(list, (struct listed){.blank = (uint16_t)scrambler->board.blank}))
        return DEAL_OUT_OF_MEMORY;
    for (int64_t depth = 0; depth < scrambler->options.length && *first < list->count; depth++)
        for (size_t end = list->count; *first < end; ++*first) {
            if (!expand(list, (uint32_t)*first)) return DEAL_OUT_OF_MEMORY;
            if (board_cells(&scrambler->board) > WHOLE_CELLS && list->count > NEAREST_BOARDS)
                return DEAL_GOING;
            if ((*first & POLL_MASK) == POLL_MASK && budget_poll(scrambler->instance.budget, 0))
                return DEAL_OUT_OF_TIME;
            if (*first + 1 == list->count) scrambler->farthest = depth;
        }
    return DEAL_DONE;
}

/* Nothing descends from the last layer, so it can be shuffled in place. */
static enum deal_state draw(struct list *list, size_t first) {
    struct scrambler *scrambler = list->scrambler;
    enum deal_state state = DEAL_GOING;
    for (size_t end = list->count; state == DEAL_GOING && end > first; end--) {
        uint32_t index =
            (uint32_t)first + random_below(&scrambler->random, (uint32_t)(end - first));
        if (!scrambler->options.blank_home ||
            list->boards[index].blank == scrambler->board.goal_blank) {
            enter(list, index);
            state = scrambler_offer(scrambler);
            leave(list, index);
        }
        list->boards[index] = list->boards[end - 1];
    }
    return state == DEAL_GOING ? DEAL_EXHAUSTED : state;
}

enum deal_state deal_from_list(struct scrambler *scrambler) {
    struct list list = {.scrambler = scrambler};
    size_t first = 0;
    enum deal_state state = fill(&list, &first);
    key_set_free(&list.seen);
    if (state == DEAL_DONE) state = draw(&list, first);
    free(list.boards);
    return state;
}
