/* taquin_solve_many: a few boards at a time begin their proofs in one run of the kernel. Each is
 * then finished as taquin_solve would finish it. */
#include "solvers/ida/optimal.h"
#include "solvers/ida/together.h"
#include "solvers/solve.h"

#include <stdlib.h>

/* Smaller boards are solved without the kernel's help, or in a few batches. Larger ones fill it. */
enum { LEAST_CELLS = 13, MOST_CELLS = 16 };
/* A board goes on alone after so many nodes, or half its time. It can then use more threads, and
 * in mode TAQUIN_BEST it has the time for an answer without a proof. */
enum { MOST_SHARED_NODES = 500000, SHARED_TIME_DIVISOR = 2 };

struct seat {
    bool is_taken;
    size_t index;
    const taquin_puzzle *puzzle;
    struct solve_call call;
    int64_t deadline_ns; /* of its whole time */
    int64_t settled_ns;  /* up to here, the time that was not its own has been excused */
};

struct many {
    taquin_tables *tables;
    taquin_next_board next;
    taquin_board_done done;
    void *context;
    size_t count; /* of the boards so far */
    bool has_ended;
    struct batch *batches; /* NULL until a board shares */
    struct seat seats[MAX_TOGETHER];
};

static bool can_share(const struct solve_call *call) {
    const struct board *board = call->instance.board;
    const taquin_solve_options *options = &call->options;
    bool is_plain = options->mode != TAQUIN_STAGED && options->max_nodes <= 0 && !options->moves;
    bool has_size = board_cells(board) >= LEAST_CELLS && board_cells(board) <= MOST_CELLS;
    return is_plain && has_size && !board->open && optimal_is_prepared(&call->instance) &&
           board_is_solvable(board);
}

/* Charges a board's budget with one of `parts` equal parts of the time since this was last done,
 * or with none of it if that is 0. */
static void settle_time(struct seat *seat, int64_t now_ns, size_t parts) {
    int64_t span_ns = now_ns - seat->settled_ns;
    budget_excuse(&seat->call.budget, span_ns - (parts ? span_ns / (int64_t)parts : 0));
    seat->settled_ns = now_ns;
}

static void finish_board(const struct many *many, struct seat *seat) {
    if (seat->is_taken) {
        settle_time(seat, clock_now_ns(), 0);
        seat->call.budget.deadline_ns = seat->deadline_ns;
        seat->call.proof.instance.shares_kernel = false;
        seat->is_taken = false;
    }
    taquin_error error;
    taquin_result *result = solve_call_finish(&seat->call, &error);
    many->done(many->context, seat->index, seat->puzzle, result, result ? NULL : &error);
}

/* Opens the proof of a board that has just started. False if it has no use for the kernel. */
static bool take_seat(struct many *many, struct seat *seat) {
    struct solve_call *call = &seat->call;
    if (!can_share(call)) return false;
    if (!many->batches) many->batches = together_new_batches();
    if (!many->batches) return false;
    seat->is_taken = call->has_proof = true;
    seat->deadline_ns =
        budget_narrow(&call->budget, budget_left_ns(&call->budget) / SHARED_TIME_DIVISOR);
    optimal_open(&call->proof, &call->instance);
    call->proof.instance.shares_kernel = true;
    bool needs_kernel = together_prepare(&call->proof);
    seat->settled_ns = clock_now_ns();
    return needs_kernel;
}

/* Takes boards until one has this seat, and finishes the others at once. */
static void fill_seat(struct many *many, struct seat *seat) {
    while (!seat->is_taken && !many->has_ended) {
        const taquin_solve_options *options = NULL;
        seat->index = many->count++;
        seat->puzzle = many->next(many->context, seat->index, &options);
        many->has_ended = !seat->puzzle;
        if (many->has_ended) return;
        taquin_error error;
        if (!solve_call_start(&seat->call, many->tables, seat->puzzle, options, &error))
            many->done(many->context, seat->index, seat->puzzle, NULL, &error);
        else if (!take_seat(many, seat))
            finish_board(many, seat);
    }
}

/* Gives the seated boards one run of the kernel. False if there are none. */
static bool run_seats(struct many *many) {
    struct seat *seats[MAX_TOGETHER];
    struct proof *proofs[MAX_TOGETHER];
    size_t count = 0;
    int64_t now_ns = clock_now_ns();
    for (struct seat *seat = many->seats; seat < many->seats + MAX_TOGETHER; seat++) {
        if (!seat->is_taken) continue;
        settle_time(seat, now_ns, 0);
        /* The oldest comes first, so that it runs whatever form the others have. */
        size_t place = count++;
        for (; place > 0 && seats[place - 1]->index > seat->index; place--)
            seats[place] = seats[place - 1];
        seats[place] = seat;
    }
    if (count == 0) return false;
    for (size_t i = 0; i < count; i++) proofs[i] = &seats[i]->call.proof;
    together_run(proofs, count, many->batches);
    now_ns = clock_now_ns();
    bool goes_on[MAX_TOGETHER];
    for (size_t i = 0; i < count; i++) {
        settle_time(seats[i], now_ns, count);
        goes_on[i] = seats[i]->call.budget.nodes < MOST_SHARED_NODES && together_prepare(proofs[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (!goes_on[i]) finish_board(many, seats[i]);
    return true;
}

void taquin_solve_many(taquin_tables *tables, taquin_next_board next, taquin_board_done done,
                       void *context) {
    struct many many = {.tables = tables, .next = next, .done = done, .context = context};
    do {
        for (size_t i = 0; i < MAX_TOGETHER; i++) fill_seat(&many, &many.seats[i]);
    } while (run_seats(&many));
    free(many.batches);
}
