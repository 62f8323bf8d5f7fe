/* A breadth-first search from the goal lists every board of a length, so that the deal is uniform
 * and knows when no more exist. */
#include "core/array.h"
#include "core/random.h"
#include "solvers/scramble/scrambler.h"

#include <stdlib.h>

/* Of boards above WHOLE_CELLS, only the nearest so many are listed. */
enum { NEAREST_BOARDS = 30000, POLL_MASK = 1023 };
/* A list of over so many boards needs a loan. For each board that it may reach, that covers its
 * entry, and its key in a set that is being doubled. */
enum { UNLOANED_BOARDS = 1000, BYTES_PER_BOARD = 48 };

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
    struct loan loan;
};

/* Makes the moves from the goal to a listed board. Each pass finds the earliest move not yet made,
 * which is cheap since a list is only a few dozen moves deep. */
static void replay(struct list *list, uint32_t index) {
    for (uint32_t reached = 0; reached != index;) {
        uint32_t next = index;
        while (list->boards[next].parent != reached) next = list->boards[next].parent;
        for (int i = 0; i < list->boards[next].steps; i++)
            board_step(&list->scrambler->board, list->boards[next].step);
        reached = next;
    }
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
    if (!ARRAY_RESERVE(list->boards, list->capacity, list->count + 1)) return false;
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

/* Borrows all that the list may come to need, once it is no longer small. False if the budget ends
 * while it waits. */
static bool has_loan(struct list *list) {
    if (list->count <= UNLOANED_BOARDS || list->loan.bytes > 0) return true;
    int cells = board_cells(&list->scrambler->board);
    /* The last board to be expanded may add a slide to each cell of its row and column. */
    size_t most_boards = NEAREST_BOARDS + 2 * TAQUIN_MAX_SIDE;
    if (cells <= WHOLE_CELLS) {
        most_boards = 1;
        for (int factor = 3; factor <= cells; factor++) most_boards *= (size_t)factor;
    }
    return budget_await_loan(list->scrambler->instance.budget, most_boards * BYTES_PER_BOARD,
                             &list->loan);
}

/* DEAL_DONE when the boards from `first` on are those of the wanted length. */
static enum deal_state fill(struct list *list, size_t *first) {
    struct scrambler *scrambler = list->scrambler;
    if (!add(list, (struct listed){.blank = (uint16_t)scrambler->board.blank}))
        return DEAL_OUT_OF_MEMORY;
    for (int64_t depth = 0; depth < scrambler->options.length && *first < list->count; depth++)
        for (size_t end = list->count; *first < end; ++*first) {
            if (!has_loan(list)) return DEAL_OUT_OF_TIME;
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
    budget_repay(scrambler->instance.budget, &list.loan);
    return state;
}
