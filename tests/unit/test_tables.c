#include "tables/catalogue.h"
#include "unit/unit.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/taquin-tables-XXXXXX";
static char path[sizeof folder + 64];

struct events {
    int builds, warnings;
    char warning[512];
};

static void make_folder(void) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/magic-board.v1.table", folder);
}

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(name);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH);
}

static void count_build(void *context, const char *name, double fraction) {
    (void)name;
    ((struct events *)context)->builds += fraction == 0;
}

static void keep_warning(void *context, const char *message) {
    struct events *events = context;
    events->warnings++;
    snprintf(events->warning, sizeof events->warning, "%s", message);
}

static taquin_tables *open_in(const char *where, struct events *events) {
    taquin_tables_options options = {sizeof options, where,        true,
                                     count_build,    keep_warning, events};
    return taquin_tables_open(&options, NULL);
}

/* Loads the magic board's table, and checks an answer that comes from it. */
static struct events load_and_use(const char *where) {
    struct events events = {0};
    taquin_tables *tables = open_in(where, &events);
    ck_assert(taquin_tables_load(tables, "magic-board", NULL, NULL));
    taquin_magic *magic =
        taquin_magic_read(&(taquin_spelling){.text = "26845731", .text_bytes = 8}, NULL, NULL);
    taquin_magic_result *result = taquin_magic_solve(tables, magic, NULL);
    ck_assert_str_eq(result->moves, "BCABCCB");
    taquin_magic_result_free(result);
    taquin_magic_free(magic);
    taquin_tables_close(tables);
    return events;
}

START_TEST(a_table_is_built_once) {
    ck_assert_int_eq(load_and_use(folder).builds, 1);
    struct events again = load_and_use(folder);
    ck_assert_int_eq(again.builds + again.warnings, 0);
}
END_TEST

static const struct {
    off_t flipped_byte, size; /* each is -1 when unused */
    const char *fault;
} DAMAGE[] = {
    {0, -1, "not a table"}, {8, -1, "version"},        {16, -1, "another table"},
    {24, -1, "checksum"},   {40, -1, "another table"}, {4095, -1, "another table"},
    {4096, -1, "checksum"}, {84735, -1, "checksum"},   {-1, 0, "cut short"},
    {-1, 100, "cut short"}, {-1, 84735, "cut short"},  {-1, 90000, "too long"},
};

START_TEST(damage_is_noticed_and_mended) {
    load_and_use(folder);
    int file = open(path, O_RDWR);
    uint8_t byte = 0;
    if (DAMAGE[_i].size >= 0) {
        ck_assert_int_eq(ftruncate(file, DAMAGE[_i].size), 0);
    } else {
        ck_assert_int_eq(pread(file, &byte, 1, DAMAGE[_i].flipped_byte), 1);
        byte ^= 4;
        ck_assert_int_eq(pwrite(file, &byte, 1, DAMAGE[_i].flipped_byte), 1);
    }
    close(file);
    taquin_tables *tables = open_in(folder, &(struct events){0});
    taquin_error error;
    ck_assert(!taquin_tables_verify(tables, "magic-board", &error));
    ck_assert_ptr_nonnull(strstr(error.message, DAMAGE[_i].fault));
    struct events events = load_and_use(folder);
    ck_assert_int_eq(events.builds, 1);
    ck_assert_ptr_nonnull(strstr(events.warning, DAMAGE[_i].fault));
    ck_assert(taquin_tables_verify(tables, "magic-board", NULL));
    taquin_tables_close(tables);
}
END_TEST

START_TEST(a_half_written_file_and_another_version_are_passed_over) {
    static const char *const leftovers[] = {"magic-board.v1.table.tmp", "magic-board.v0.table"};
    char name[sizeof path];
    snprintf(name, sizeof name, "%s/%s", folder, leftovers[_i]);
    close(creat(name, 0444));
    struct events events = load_and_use(folder);
    ck_assert_int_eq(events.builds, 1);
    ck_assert_int_eq(events.warnings, 0);
    ck_assert_int_eq(load_and_use(folder).builds, 0);
}
END_TEST

/* Permissions do not stop root, so the folder lies below a file, and the disk is full by a limit.
 */
START_TEST(without_a_usable_folder_the_table_stays_in_memory) {
    char below_file[sizeof path + 8];
    snprintf(below_file, sizeof below_file, "%s/tables", path);
    if (_i == 0) close(creat(path, 0644));
    signal(SIGXFSZ, SIG_IGN);
    if (_i == 1) setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, 50000});
    struct events events = load_and_use(_i == 0 ? below_file : folder);
    ck_assert_ptr_nonnull(strstr(events.warning, "in memory"));
    if (_i == 1) ck_assert_int_ne(access(path, F_OK), 0);
}
END_TEST

START_TEST(two_processes_build_it_once_between_them) {
    pid_t child = fork();
    struct events events = {0};
    taquin_tables *tables = open_in(folder, &events);
    bool is_loaded = taquin_tables_load(tables, "small", NULL, NULL) && events.warnings == 0;
    if (child == 0) _exit(is_loaded ? events.builds : 9);
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(is_loaded && taquin_tables_verify(tables, "small", NULL));
    ck_assert_int_eq(WEXITSTATUS(status) + events.builds, 1);
    taquin_tables_close(tables);
}
END_TEST

START_TEST(a_stopped_build_leaves_nothing) {
    taquin_tables *tables = open_in(folder, &(struct events){0});
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.time_limit_ms = 20;
    taquin_error error;
    taquin_table_info info;
    ck_assert(!taquin_tables_load(tables, "4x4", &budget, &error));
    ck_assert_int_eq(error.code, TAQUIN_STOPPED);
    ck_assert(taquin_tables_describe(tables, 2, &info));
    ck_assert_int_eq(info.state, TAQUIN_TABLE_MISSING);
    taquin_tables_close(tables);
}
END_TEST

/* Estimates add up only if the patterns share no tile, and prove a goal only if they miss none. */
START_TEST(every_layout_fits_its_bounds) {
    struct contents *contents = contents_plan(&TABLE_KINDS[_i]);
    ck_assert_uint_lt(strlen(contents->identity.definition), TABLE_DEFINITION_BYTES - 1);
    for (size_t i = 0; i < contents->partition_count; i++) {
        const struct partition *partition = &contents->partitions[i];
        uint32_t covered = 1U << partition->blank_home;
        for (int j = 0; j < partition->pattern_count; j++) {
            ck_assert_int_le(partition->patterns[j]->space->tiles, SPACE_MAX_TILES);
            ck_assert_uint_eq(covered & partition->patterns[j]->homes, 0);
            covered |= partition->patterns[j]->homes;
        }
        if (partition->layout->metric == TAQUIN_METRIC_SINGLE)
            ck_assert_uint_eq(covered, (1U << partition->width * partition->height) - 1);
    }
    for (size_t i = 0; i < contents->space_count; i++) {
        const struct space *space = contents->spaces[i];
        uint32_t last = ((1U << space->tiles) - 1) << (space->width * space->height - space->tiles);
        for (uint32_t set = 0; space->sets && set < space_set(space, last); set++)
            if (space->sets[set + 1].first_row - space->sets[set].first_row > 8) ck_abort();
    }
    contents_free(contents);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    tcase_add_test(tests, a_table_is_built_once);
    tcase_add_loop_test(tests, damage_is_noticed_and_mended, 0, sizeof DAMAGE / sizeof *DAMAGE);
    tcase_add_loop_test(tests, a_half_written_file_and_another_version_are_passed_over, 0, 2);
    tcase_add_loop_test(tests, without_a_usable_folder_the_table_stays_in_memory, 0, 2);
    tcase_add_test(tests, two_processes_build_it_once_between_them);
    tcase_add_test(tests, a_stopped_build_leaves_nothing);
    tcase_add_loop_test(tests, every_layout_fits_its_bounds, 0, TABLE_KIND_COUNT);
}
