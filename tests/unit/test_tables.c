#include "runtime/pages.h"
#include "tables/catalogue.h"
#include "tables/slot.h"
#include "unit/unit.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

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

static taquin_tables *open_with(const char *where, struct events *events, bool is_server) {
    taquin_tables_options options = {.size = sizeof options,
                                     .folder = where,
                                     .on_demand = !is_server,
                                     .on_progress = count_build,
                                     .on_warning = keep_warning,
                                     .context = events};
    return taquin_tables_open(&options, NULL);
}

static taquin_tables *open_in(const char *where, struct events *events) {
    return open_with(where, events, false);
}

static taquin_tables *open_as_server(struct events *events) {
    return open_with(folder, events, true);
}

static taquin_table_state state_of(taquin_tables *tables, int kind) {
    taquin_table_info info;
    ck_assert(taquin_tables_describe(tables, (size_t)kind, &info));
    return info.state;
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
    struct events events = {0};
    taquin_tables *server = open_as_server(&events);
    ck_assert_int_eq(state_of(server, TABLE_KIND_MAGIC), TAQUIN_TABLE_STORED);
    ck_assert(!taquin_tables_load_stored(server, "magic-board", NULL, &error));
    ck_assert_int_eq(error.code, TAQUIN_BAD_TABLE);
    ck_assert_ptr_nonnull(strstr(error.message, DAMAGE[_i].fault));
    ck_assert_int_eq(events.builds + events.warnings, 0);
    ck_assert_int_eq(state_of(server, TABLE_KIND_MAGIC), TAQUIN_TABLE_MISSING);
    events = load_and_use(folder);
    ck_assert_int_eq(events.builds, 1);
    ck_assert_ptr_nonnull(strstr(events.warning, DAMAGE[_i].fault));
    ck_assert_int_eq(state_of(server, TABLE_KIND_MAGIC), TAQUIN_TABLE_STORED);
    ck_assert(taquin_tables_load_stored(server, "magic-board", NULL, NULL));
    taquin_tables_close(server);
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

/* The table is one that was built here, or one that was loaded. */
START_TEST(a_private_copy_outlives_its_file) {
    if (_i == 1) load_and_use(folder);
    struct events events = {0};
    taquin_tables *tables = open_in(folder, &events);
    ck_assert(taquin_tables_load(tables, "magic-board", NULL, NULL));
    ck_assert_int_eq(events.builds, _i == 0);
    const struct table_image *image = &tables_pdb_set(tables, TABLE_KIND_MAGIC)->image;
    uint8_t *before = malloc(image->size);
    int file = open(path, O_RDWR);
    ck_assert_int_eq(pread(file, before, image->size, 0), image->size);
    /* The kernel cannot store into read-only memory either. */
    ck_assert_int_eq(pread(file, image->bytes, 1, 0), -1);
    ck_assert_int_eq(pwrite(file, "overwritten", 11, TABLE_HEADER_BYTES), 11);
    ck_assert_mem_eq(image->bytes, before, image->size);
    ck_assert_int_eq(ftruncate(file, 0), 0);
    ck_assert_mem_eq(image->bytes, before, image->size);
    close(file);
    free(before);
    taquin_tables_close(tables);
}
END_TEST

enum meddling { OVERWRITE_AHEAD, OVERWRITE_BEHIND, TRUNCATE, STOP, MEDDLING_COUNT };
enum { MEDDLED_PAYLOAD_BYTES = 3 << 20 };

struct meddler {
    enum meddling meddling;
    int file, polls;
};

/* A stop hook that acts once a part of the payload has been read. */
static bool meddle(void *context) {
    struct meddler *meddler = context;
    if (++meddler->polls != 2) return false;
    if (meddler->meddling == STOP) return true;
    off_t offset =
        meddler->meddling == OVERWRITE_BEHIND ? TABLE_HEADER_BYTES : MEDDLED_PAYLOAD_BYTES;
    if (meddler->meddling == TRUNCATE)
        ck_assert_int_eq(ftruncate(meddler->file, offset), 0);
    else
        ck_assert_int_eq(pwrite(meddler->file, "x", 1, offset), 1);
    return false;
}

START_TEST(a_copy_is_sound_or_refused_whatever_happens_during_it) {
    static const taquin_code expected[] = {TAQUIN_BAD_TABLE, TAQUIN_OK, TAQUIN_BAD_TABLE,
                                           TAQUIN_STOPPED};
    static const struct table_identity identity = {"zeros\n", MEDDLED_PAYLOAD_BYTES};
    static uint8_t sound[TABLE_HEADER_BYTES + MEDDLED_PAYLOAD_BYTES];
    table_image_seal(sound, &identity);
    struct meddler meddler = {(enum meddling)_i, creat(path, 0644), 0};
    ck_assert_int_eq(write(meddler.file, sound, sizeof sound), sizeof sound);
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.should_stop = meddle;
    limits.context = &meddler;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    struct table_reading reading = {.path = path, .identity = &identity, .budget = &budget};
    ck_assert_int_eq(table_file_read(&reading), expected[_i]);
    if (expected[_i] == TAQUIN_OK) ck_assert_mem_eq(reading.image.bytes, sound, sizeof sound);
    pages_free(reading.image.bytes, reading.image.size);
    close(meddler.file);
}
END_TEST

static bool must_not_be_polled(void *context) {
    (void)context;
    ck_abort_msg("the search waited");
    return true;
}

/* Stands for other threads' work while a search is paused in its hook. */
static bool load_meanwhile(void *tables) {
    ck_assert(taquin_tables_load(tables, "magic-board", NULL, NULL));
    return false;
}

START_TEST(a_search_waits_only_for_a_default_table_and_holds_nothing) {
    char optional[sizeof path];
    snprintf(optional, sizeof optional, "%s/5x3.v1.table", folder);
    close(creat(optional, 0644));
    taquin_tables *tables = open_as_server(&(struct events){0});
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.should_stop = must_not_be_polled;
    limits.context = tables;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    ck_assert(!tables_prepare(tables, table_kind_for(5, 3, TAQUIN_METRIC_SINGLE), &budget,
                              WAIT_FOR_ANY_TABLE));
    budget.limits.should_stop = load_meanwhile;
    ck_assert(tables_prepare(tables, TABLE_KIND_MAGIC, &budget, WAIT_FOR_ANY_TABLE));
    taquin_tables_close(tables);
}
END_TEST

struct build_in_progress {
    taquin_tables *tables;
    const struct events *events;
};

/* A stop hook for a build, which ends it once it has begun. */
static bool try_the_file_meanwhile(void *context) {
    const struct build_in_progress *build = context;
    taquin_error error;
    ck_assert(!taquin_tables_load_stored(build->tables, "5x3", NULL, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "being built"));
    return build->events->builds > 0;
}

START_TEST(an_optional_table_is_built_when_asked_and_loading_does_not_wait_for_that) {
    struct events events = {0};
    taquin_tables *tables = open_as_server(&events);
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.should_stop = try_the_file_meanwhile;
    budget.context = &(struct build_in_progress){tables, &events};
    ck_assert(!taquin_tables_load(tables, "5x3", &budget, NULL));
    ck_assert_int_eq(events.builds, 1);
    taquin_tables_close(tables);
}
END_TEST

/* Tiny stand-ins for the catalogue's kinds. The second layout needs an index of its own. */
static const struct layout FIRST[] = {{TAQUIN_METRIC_SINGLE, "AAB/ABb"}, {0}};
static const struct layout BOTH[] = {
    {TAQUIN_METRIC_SINGLE, "AAB/ABb"}, {TAQUIN_METRIC_SINGLE, "AAA/ABb"}, {0}};
static const struct table_kind OLDER = {.name = "5x5", .layouts = FIRST};
static const struct table_kind GROWN = {.name = "5x5", .layouts = BOTH};
static const struct table_kind PREFERRED = {.name = "4x4-multi", .layouts = BOTH};
static const struct table_kind FALLBACK = {
    .name = "4x4-multi-small", .is_default = true, .is_fallback = true, .layouts = FIRST};
static const struct table_kind TINY_4X4 = {.name = "4x4", .is_default = true, .layouts = FIRST};
static const struct table_kind TINY_4X4_SMALL = {
    .name = "4x4-small", .is_default = true, .is_fallback = true, .layouts = FIRST};
static const struct table_kind TINY_SMALL = {.name = "small", .is_default = true, .layouts = FIRST};

static struct slot *replace_kind(taquin_tables *tables, const struct table_kind *kind) {
    struct slot *slot = slot_named(tables, kind->name, NULL);
    slot->kind = kind;
    return slot;
}

static taquin_tables *open_tiny(struct events *events, bool is_server) {
    taquin_tables *tables = open_with(folder, events, is_server);
    const struct table_kind *kinds[] = {&GROWN,      &PREFERRED,      &FALLBACK, &TINY_4X4,
                                        &TINY_SMALL, &TINY_4X4_SMALL, NULL};
    for (size_t i = 0; kinds[i]; i++) replace_kind(tables, kinds[i]);
    return tables;
}

static void store(const struct table_kind *kind) {
    taquin_tables *tables = open_in(folder, &(struct events){0});
    replace_kind(tables, kind);
    ck_assert(taquin_tables_load(tables, kind->name, NULL, NULL));
    taquin_tables_close(tables);
}

START_TEST(an_outdated_file_is_named_as_such_and_rebuilt_once) {
    store(&OLDER);
    struct events events = {0};
    taquin_tables *tables = open_tiny(&events, _i);
    taquin_error error;
    ck_assert(!taquin_tables_verify(tables, "5x5", &error) && error.code == TAQUIN_OUTDATED_TABLE);
    ck_assert(!taquin_tables_load_stored(tables, "5x5", NULL, &error));
    ck_assert_int_eq(error.code, TAQUIN_OUTDATED_TABLE);
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    int kind = table_kind_for(5, 5, TAQUIN_METRIC_SINGLE);
    ck_assert(_i ? taquin_tables_load(tables, "5x5", NULL, NULL)
                 : tables_prepare(tables, kind, &budget, WAIT_FOR_ANY_TABLE));
    ck_assert_uint_eq(tables_pdb_set(tables, kind)->partition_count, 2);
    ck_assert(events.builds == 1 && events.warnings == 0);
    ck_assert(taquin_tables_verify(tables, "5x5", NULL));
    taquin_tables_close(tables);
}
END_TEST

START_TEST(a_build_mends_the_file_of_a_table_that_is_loaded) {
    struct events events = {0};
    taquin_tables *tables = open_in(folder, &events);
    ck_assert(taquin_tables_load(tables, "magic-board", NULL, NULL));
    ck_assert_int_eq(truncate(path, 5000), 0);
    ck_assert(taquin_tables_build(tables, "magic-board", NULL, NULL));
    ck_assert(taquin_tables_verify(tables, "magic-board", NULL));
    ck_assert_int_eq(events.builds, 1);
    taquin_tables_close(tables);
}
END_TEST

START_TEST(a_limit_on_file_sizes_kills_nothing) {
    /* Check's own files must still fit. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, 50000});
    struct events events = load_and_use(folder);
    ck_assert_ptr_nonnull(strstr(events.warning, "keeping the table in memory"));
}
END_TEST

/* As on NFS, where a lock may be unavailable or local to one host. */
START_TEST(processes_that_cannot_lock_still_store_a_sound_table) {
    char lock[sizeof path + 8];
    snprintf(lock, sizeof lock, "%s.lock", path);
    ck_assert_int_eq(mkdir(lock, 0755), 0);
    for (int i = 0; i < 8; i++)
        if (fork() == 0) _exit(load_and_use(folder).warnings);
    for (int status = 0; wait(&status) > 0;) ck_assert_int_eq(status, 0);
    ck_assert_int_eq(load_and_use(folder).builds, 0);
}
END_TEST

START_TEST(a_large_table_is_put_off_until_searches_have_spent_its_cost) {
    if (_i) store(&TINY_4X4);
    taquin_tables *tables = open_tiny(&(struct events){0}, false);
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    int kind = table_kind_for(4, 4, TAQUIN_METRIC_SINGLE);
    int64_t span_ns = tables_defer(tables, kind, &budget);
    ck_assert(span_ns > 0 && tables_are_deferring(tables, kind));
    ck_assert_ptr_null(tables_missing(tables, kind));
    tables_count_deferral(tables, kind, span_ns);
    ck_assert_int_eq(tables_defer(tables, kind, &budget), 0);
    ck_assert(tables_prepare(tables, kind, &budget, WAIT_FOR_ANY_TABLE));
    ck_assert(!tables_are_deferring(tables, kind));
    taquin_tables_close(tables);
}
END_TEST

START_TEST(the_fallback_serves_until_the_preferred_table_is_stored) {
    int kind = table_kind_for(4, 4, TAQUIN_METRIC_MULTI);
    struct events events = {0};
    taquin_tables *tables = open_tiny(&events, false);
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    ck_assert_str_eq(tables_missing(NULL, kind), FALLBACK.name);
    ck_assert(tables_prepare(tables, kind, &budget, WAIT_FOR_ANY_TABLE));
    ck_assert_ptr_eq(tables_pdb_set(tables, kind)->partitions[0].layout, FIRST);
    ck_assert_str_eq(tables_missing(tables, kind), PREFERRED.name);
    store(&PREFERRED);
    ck_assert(tables_prepare(tables, kind, &budget, WAIT_FOR_ANY_TABLE));
    ck_assert_ptr_eq(tables_pdb_set(tables, kind)->partitions[0].layout, BOTH);
    ck_assert_ptr_null(tables_missing(tables, kind));
    ck_assert_int_eq(events.builds, 1);
    taquin_tables_close(tables);
}
END_TEST

START_TEST(a_folder_without_the_fallback_is_ready_and_no_search_waits_for_it) {
    load_and_use(folder);
    store(&TINY_SMALL);
    store(&TINY_4X4);
    taquin_tables *tables = open_tiny(&(struct events){0}, true);
    ck_assert(taquin_tables_load_stored(tables, NULL, NULL, NULL) && taquin_tables_ready(tables));
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.should_stop = must_not_be_polled;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    int kind = table_kind_for(4, 4, TAQUIN_METRIC_MULTI);
    ck_assert(!tables_prepare(tables, kind, &budget, WAIT_FOR_ANY_TABLE));
    ck_assert(taquin_tables_load(tables, NULL, NULL, NULL) && tables_pdb_set(tables, kind));
    taquin_tables_close(tables);
}
END_TEST

START_TEST(large_blocks_are_aligned_and_leave_nothing_mapped) {
    size_t page = (size_t)getpagesize();
    size_t bytes = (2 << 20) + (size_t)_i * (page + 1);
    uint8_t *block = pages_allocate(bytes);
    /* msync fails where nothing is mapped. */
    bool has_tail = msync(block + (bytes + page - 1) / page * page, page, MS_ASYNC) == 0;
    ck_assert_uint_eq((uintptr_t)block % (2 << 20), 0);
    ck_assert(!has_tail);
    block[0] = block[bytes - 1] = 1;
    pages_free(block, bytes);
    ck_assert_ptr_null(pages_allocate(SIZE_MAX - page));
}
END_TEST

/* Distances add up only if the patterns share no tile, and prove a goal only if they miss none. */
START_TEST(every_layout_fits_its_bounds) {
    struct pdb_set *pdb_set = pdb_set_plan(&TABLE_KINDS[_i]);
    ck_assert_uint_lt(strlen(pdb_set->identity.definition), TABLE_DEFINITION_BYTES - 1);
    for (size_t i = 0; i < pdb_set->partition_count; i++) {
        const struct partition *partition = &pdb_set->partitions[i];
        uint32_t covered = 1U << partition->blank_home;
        for (int j = 0; j < partition->pattern_count; j++) {
            ck_assert_int_le(partition->patterns[j]->index->tiles, PDB_MAX_TILES);
            ck_assert_uint_eq(covered & partition->patterns[j]->homes, 0);
            covered |= partition->patterns[j]->homes;
        }
        if (partition->layout->metric == TAQUIN_METRIC_SINGLE)
            ck_assert_uint_eq(covered, (1U << partition->width * partition->height) - 1);
    }
    for (size_t i = 0; i < pdb_set->index_count; i++) {
        const struct pdb_index *index = pdb_set->indexes[i];
        uint32_t last = ((1U << index->tiles) - 1) << (index->width * index->height - index->tiles);
        for (uint32_t set = 0; index->sets && set < pdb_index_set(index, last); set++)
            if (index->sets[set + 1].first_occupancy - index->sets[set].first_occupancy > 8)
                ck_abort();
    }
    pdb_set_free(pdb_set);
}
END_TEST

/* What the headers of released files say. A row is never changed, but for `is_outdated`. */
static const struct {
    const char *name;
    uint64_t definition_hash;
    size_t payload_bytes;
    bool is_outdated;
} RELEASED[] = {
    {"magic-board", 0x4718080e039a6f59, 80640, false},
    {"small", 0x4e009395a9b41030, 10538688, false},
    {"4x4", 0x9a362820d8c8a79b, 248371200, false},
    {"4x4-multi", 0xd512dbba3cc60d1a, 1037998080, false},
    {"5x3", 0x90142139b4ceb52f, 144506880, false},
    {"5x4", 0x7df94c0b89aa2fc8, 1337422080, false},
    {"8x2", 0xc732782a59ffeab0, 777047040, false},
    {"5x5", 0xeebf04b5a596f2df, 203679360, true},
    {"5x5", 0xe416c7a80a2cf1fa, 520513920, false},
    {"4x4-multi-small", 0xafea94af170f8385, 115384320, false},
};
static const struct layout FIRST_5X5[] = {{TAQUIN_METRIC_SINGLE, "AAABB/AAABB/CCdBB/CCddD/CCddd"},
                                          {0}};

/* The file has the released header and size, and a hole in place of its entries. So if it is taken
 * for today's table, reading gets as far as the first poll of its payload. */
START_TEST(every_released_file_is_used_or_rebuilt) {
    taquin_tables *tables = open_in(folder, &(struct events){0});
    const struct slot *slot = slot_named(tables, RELEASED[_i].name, NULL);
    struct pdb_set *today = pdb_set_plan(slot->kind);
    struct pdb_set *released = pdb_set_plan(
        RELEASED[_i].is_outdated ? &(struct table_kind){.layouts = FIRST_5X5} : slot->kind);
    const char *definition = released->identity.definition;
    ck_assert_uint_eq(XXH3_64bits(definition, TABLE_DEFINITION_BYTES),
                      RELEASED[_i].definition_hash);
    const uint64_t numbers[] = {1, RELEASED[_i].payload_bytes, 0};
    FILE *file = fopen(slot->path, "w");
    fputs("TAQUINTB", file);
    fwrite(numbers, sizeof numbers, 1, file);
    fwrite(definition, TABLE_DEFINITION_BYTES, 1, file);
    fclose(file);
    ck_assert_int_eq(truncate(slot->path, (off_t)(TABLE_HEADER_BYTES + numbers[1])), 0);
    struct budget spent;
    budget_start(&spent, NULL, 0);
    struct table_reading reading = {
        .path = slot->path, .identity = &today->identity, .budget = &spent};
    ck_assert_int_eq(table_file_read(&reading),
                     RELEASED[_i].is_outdated ? TAQUIN_OUTDATED_TABLE : TAQUIN_STOPPED);
    pdb_set_free(today);
    pdb_set_free(released);
    taquin_tables_close(tables);
}
END_TEST

/* Planning and equipping need no entries, so this covers the tables that are too large to build. */
START_TEST(every_table_fits_the_fields_of_the_kernel) {
    struct pdb_set *pdb_set = pdb_set_plan(&TABLE_KINDS[_i]);
    ck_assert(pdb_set_equip(pdb_set));
    ck_assert_uint_lt(pdb_set->identity.payload_bytes, 2000000000);
    pdb_set_free(pdb_set);
}
END_TEST

static bool has_draft(void *context) {
    (void)context;
    char pattern[sizeof folder + 16];
    snprintf(pattern, sizeof pattern, "%s/*.tmp", folder);
    glob_t found = {0};
    bool has_one = glob(pattern, 0, NULL, &found) == 0;
    globfree(&found);
    return has_one;
}

START_TEST(a_stop_is_heard_while_the_file_is_written) {
    struct events events = {0};
    taquin_tables *tables = open_in(folder, &events);
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.should_stop = has_draft;
    taquin_error error;
    ck_assert(!taquin_tables_load(tables, "magic-board", &budget, &error));
    ck_assert_int_eq(error.code, TAQUIN_STOPPED);
    ck_assert(!has_draft(NULL) && access(path, F_OK) != 0 && events.warnings == 0);
    ck_assert(taquin_tables_load(tables, "magic-board", NULL, NULL) && access(path, F_OK) == 0);
    taquin_tables_close(tables);
}
END_TEST

START_TEST(many_easy_boards_get_their_table_and_one_does_not) {
    struct events events = {0};
    taquin_tables *tables = open_in(folder, &events);
    taquin_puzzle *puzzle = taquin_puzzle_parse("1 2 3/4 5 6/7 0 8", NULL, NULL);
    int solved = 0;
    for (; events.builds == 0 && solved < 10000000; solved++)
        taquin_result_free(taquin_solve(tables, puzzle, NULL, NULL));
    ck_assert(events.builds == 1 && solved > 1);
    taquin_puzzle_free(puzzle);
    taquin_tables_close(tables);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_table_fits_the_fields_of_the_kernel, 0, TABLE_KIND_COUNT);
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    tcase_add_test(tests, a_table_is_built_once);
    tcase_add_loop_test(tests, damage_is_noticed_and_mended, 0, sizeof DAMAGE / sizeof *DAMAGE);
    tcase_add_loop_test(tests, a_half_written_file_and_another_version_are_passed_over, 0, 2);
    tcase_add_loop_test(tests, without_a_usable_folder_the_table_stays_in_memory, 0, 2);
    tcase_add_test(tests, two_processes_build_it_once_between_them);
    tcase_add_test(tests, a_stopped_build_leaves_nothing);
    tcase_add_test(tests, a_stop_is_heard_while_the_file_is_written);
    tcase_add_test(tests, many_easy_boards_get_their_table_and_one_does_not);
    tcase_add_loop_test(tests, a_private_copy_outlives_its_file, 0, 2);
    tcase_add_loop_test(tests, a_copy_is_sound_or_refused_whatever_happens_during_it, 0,
                        MEDDLING_COUNT);
    tcase_add_test(tests, a_search_waits_only_for_a_default_table_and_holds_nothing);
    tcase_add_test(tests, an_optional_table_is_built_when_asked_and_loading_does_not_wait_for_that);
    tcase_add_loop_test(tests, an_outdated_file_is_named_as_such_and_rebuilt_once, 0, 2);
    tcase_add_test(tests, a_build_mends_the_file_of_a_table_that_is_loaded);
    tcase_add_test(tests, a_limit_on_file_sizes_kills_nothing);
    tcase_add_test(tests, processes_that_cannot_lock_still_store_a_sound_table);
    tcase_add_loop_test(tests, a_large_table_is_put_off_until_searches_have_spent_its_cost, 0, 2);
    tcase_add_test(tests, the_fallback_serves_until_the_preferred_table_is_stored);
    tcase_add_test(tests, a_folder_without_the_fallback_is_ready_and_no_search_waits_for_it);
    tcase_add_loop_test(tests, large_blocks_are_aligned_and_leave_nothing_mapped, 0, 3);
    tcase_add_loop_test(tests, every_layout_fits_its_bounds, 0, TABLE_KIND_COUNT);
    tcase_add_loop_test(tests, every_released_file_is_used_or_rebuilt, 0,
                        sizeof RELEASED / sizeof *RELEASED);
}
