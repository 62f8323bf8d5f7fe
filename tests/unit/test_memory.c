/* The memory that requests share: its rules, and that requests take no more than they book. */
#include "api/api.h"
#include "app/memory.h"
#include "core/random.h"
#include "solvers/scramble/random_board.h"
#include "support/solving.h"
#include "unit/unit.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIB = 1 << 20, HOLDERS = 40 };

static bool has_room(struct memory *memory, enum memory_use use, size_t bytes) {
    struct memory_account account = memory_account(memory, use);
    bool is_granted = memory_resize(&account, 0, bytes);
    if (is_granted) memory_resize(&account, bytes, 0);
    return is_granted;
}

/* Holders of large blocks come and go. Each use has its own limit, or the capacity binds first. */
START_TEST(large_blocks_never_take_the_room_of_small_ones_or_pass_the_capacity) {
    struct memory memory = {.capacity = (uint64_t)(_i ? 4000 : 640) * MIB,
                            .limits = {256 * MIB, 256 * MIB, 256 * MIB}};
    memory_set_tables(&memory, (uint64_t)376 * MIB, 0);
    struct memory_account accounts[HOLDERS];
    size_t sizes[HOLDERS] = {0};
    for (int i = 0; i < HOLDERS; i++) accounts[i] = memory_account(&memory, i % MEMORY_USE_COUNT);
    uint64_t random = 1;
    size_t refusals = 0;
    for (int round = 0; round < 20000; round++) {
        uint32_t holder = random_below(&random, HOLDERS);
        uint32_t most_mib = accounts[holder].use == MEMORY_WORK ? 300 : 64;
        size_t wanted = sizes[holder] ? 0 : (size_t)(8 + random_below(&random, most_mib)) * MIB;
        if (memory_resize(&accounts[holder], sizes[holder], wanted))
            sizes[holder] = wanted;
        else
            refusals++;
        uint64_t total = (uint64_t)376 * MIB;
        for (int i = 0; i < HOLDERS; i++) total += sizes[i];
        bool is_fair = has_room(&memory, round % MEMORY_USE_COUNT, MIB);
        if (total > memory.capacity || !is_fair) ck_abort_msg("round %d", round);
    }
    ck_assert_uint_gt(refusals, 1000);
}
END_TEST

START_TEST(the_limits_are_what_the_tables_leave) {
    struct memory memory = {.capacity = 1000 * MIB, .limits = {256 * MIB, 256 * MIB, 256 * MIB}};
    memory_set_tables(&memory, (uint64_t)400 * MIB, 0);
    ck_assert_uint_eq(memory_limit(&memory, MEMORY_SEARCH), 256 * MIB);
    struct memory_account account = memory_account(&memory, MEMORY_WORK);
    ck_assert(memory_resize(&account, 0, (size_t)200 * MIB));
    memory_set_tables(&memory, (uint64_t)900 * MIB, 0);
    ck_assert_uint_eq(memory_limit(&memory, MEMORY_SEARCH), 50 * MIB);
    ck_assert(!memory_is_within_capacity(&memory) && !has_room(&memory, MEMORY_BUFFERS, MIB));
    ck_assert(memory_resize(&account, (size_t)200 * MIB, 0) && memory_is_within_capacity(&memory));
}
END_TEST

/* ---- What requests really take --------------------------------------------------------------- */

#ifndef __SANITIZE_ADDRESS__ /* which holds memory of its own */

static long long status_bytes(const char *name) {
    char line[128];
    long long kib = -1;
    FILE *file = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, file))
        if (strncmp(line, name, strlen(name)) == 0) kib = strtoll(line + strlen(name), NULL, 10);
    fclose(file);
    return 1024 * kib;
}

/* Returns the resident bytes from which the next peak counts. */
static long long reset_peak(void) {
    malloc_trim(0);
    FILE *file = fopen("/proc/self/clear_refs", "w");
    fputs("5", file);
    fclose(file);
    return status_bytes("RssAnon:");
}

static long long anonymous_peak(void) {
    return status_bytes("VmHWM:") - status_bytes("RssFile:");
}

struct lender {
    size_t bytes, peak;
};

static bool lend(void *context, size_t bytes) {
    struct lender *lender = context;
    lender->bytes += bytes;
    if (lender->bytes > lender->peak) lender->peak = lender->bytes;
    return true;
}

static void take_back(void *context, size_t bytes) {
    ((struct lender *)context)->bytes -= bytes;
}

/* `fields` is JSON. The board is a shuffled one, or the goal if there are `laps` of moves. */
static const struct {
    const char *operation, *fields;
    int side, colours;
    size_t laps;
} REQUESTS[] = {
    {"solve", "\"time_limit_ms\": 400", 128, 0, 0},
    {"solve", "\"time_limit_ms\": 300, \"metric\": \"multi\"", 40, 0, 0},
    {"solve", "\"time_limit_ms\": 300", 7, 0, 0},
    {"solve", "\"time_limit_ms\": 300", 100, 3000, 0},
    {"solve", "\"max_nodes\": 5000000", 6, 0, 0},
    {"solve", "\"mode\": \"staged\", \"notation\": \"tiles\"", 64, 0, 0},
    {"solve", "\"mode\": \"optimal\", \"max_nodes\": 4000000", 5, 6, 0},
    {"solve", "\"time_limit_ms\": 100", 4, 0, 600000},
    {"scatter", "\"heuristics\": true", 128, 4, 0},
    {"render", "\"tint\": true", 128, 0, 2400},
    {"verify", "\"review\": true, \"time_limit_ms\": 100", 4, 0, 600000},
    {"verify", "\"review\": true, \"time_limit_ms\": 100", 5, 0, 15000},
    {"scramble", "\"width\": 5, \"height\": 2, \"length\": 45", 0, 0, 0},
    {"scramble", "\"width\": 30, \"count\": 1000", 0, 0, 0},
};

static void write_tiles(FILE *out, const char *name, const struct board *board, int colours) {
    fprintf(out, ", \"%s\": \"", name);
    for (int cell = 0; cell < board_cells(board); cell++) {
        int label = colours ? board->tiles[cell] % colours + 1 : board->tiles[cell] + 1;
        fprintf(out, "%d ", cell == board->blank ? 0 : label);
    }
    fputc('"', out);
}

static struct api_input request_text(int index) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    fprintf(out, "{%s", REQUESTS[index].fields);
    int side = REQUESTS[index].side;
    struct board board;
    if (side && board_init(&board, side, side, side * side - 1)) {
        if (REQUESTS[index].colours) write_tiles(out, "goal", &board, REQUESTS[index].colours);
        if (!REQUESTS[index].laps) board_shuffle_solvable(&board, &(uint64_t){1});
        write_tiles(out, "board", &board, REQUESTS[index].colours);
        board_free(&board);
    }
    if (REQUESTS[index].laps) fputs(", \"moves\": \"", out);
    for (size_t lap = 0; lap < REQUESTS[index].laps; lap++) fputs("NWSE", out);
    fputs(REQUESTS[index].laps ? "\"}" : "}", out);
    fclose(out);
    return (struct api_input){.body = {text, bytes}};
}

START_TEST(a_request_takes_no_more_than_it_books) {
    enum { JOB_BYTES = 640 << 10 };
    mallopt(M_MMAP_THRESHOLD, MIB); /* as in the server */
    /* The cache of databases for open goals has its own memory, so these have no tables. */
    struct api_service service = {.tables = REQUESTS[_i].colours ? NULL : test_tables(),
                                  .limits = {255, -1, -1, -1, -1, -1, -1}};
    const struct api_operation *operation = api_operation_named(REQUESTS[_i].operation);
    struct api_input input = request_text(_i);
    struct api_problem problem;
    long long idle = reset_peak();
    struct api_request *request = api_request_read(&service, operation, &input, &problem);
    ck_assert_msg(request, "%s", problem.detail);
    long long booked = (long long)api_memory_for(api_size_of_text(input.body.bytes));
    ck_assert_int_le(anonymous_peak() - idle, booked + JOB_BYTES);

    struct lender lender = {0};
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.borrow_memory = lend;
    budget.return_memory = take_back;
    budget.context = &lender;
    struct writer reply = {0};
    reset_peak();
    ck_assert(api_request_run(request, &budget, 0, &problem));
    ck_assert(api_request_write(request, (struct span){0}, &reply, &problem));
    booked =
        (long long)api_memory_for(request->size) + (long long)lender.peak + (long long)reply.bytes;
    ck_assert_int_le(anonymous_peak() - idle, booked + JOB_BYTES);
    ck_assert_uint_eq(lender.bytes, 0);
    free(reply.text);
    api_request_free(request);
    free((char *)input.body.start);
}
END_TEST

#endif

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, large_blocks_never_take_the_room_of_small_ones_or_pass_the_capacity,
                        0, 2);
    tcase_add_test(tests, the_limits_are_what_the_tables_leave);
#ifndef __SANITIZE_ADDRESS__
    tcase_add_loop_test(tests, a_request_takes_no_more_than_it_books, 0,
                        sizeof REQUESTS / sizeof *REQUESTS);
#endif
}
