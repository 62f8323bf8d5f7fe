/* taquin: scores and solves sliding-tile puzzles and the 2x4 magic board.
 *
 * Conventions that hold for every function here:
 *   - The library never prints or exits, and no call changes the result of another. Any function
 *     may be called from any thread, and a const argument or a taquin_tables may be shared between
 *     threads.
 *   - A function that can fail takes a taquin_error last, which may be NULL. It returns NULL or
 *     false on failure, and only then writes the error.
 *   - An options struct starts from its *_INIT initialiser, or from its *_init function, which
 *     takes the struct's size as the caller knows it. NULL stands for the defaults. The member
 *     `size` lets a later release append members without breaking compiled callers. A struct whose
 *     `size` is 0 is refused with TAQUIN_INVALID_ARGUMENT.
 *   - A result is allocated by the library and may gain members at its end. Release it with its
 *     *_free function, which accepts NULL.
 *   - Cells are numbered in reading order from 0. A tile is named by the cell it has in the goal,
 *     and so is the blank. Under an open goal, that is the cell it has in one of the
 *     boards that meet the goal, and a solution may end on another. */
#ifndef TAQUIN_H
#define TAQUIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define TAQUIN_VERSION "2.0.0"
#define TAQUIN_MAX_SIDE 255
/* The most tiles that may share their labels with others, for an exact scatter. */
#define TAQUIN_MAX_SCATTERED_TWINS 16384
#define TAQUIN_UNLIMITED (-1)
/* The default time limits: for mode TAQUIN_BEST and a review, and for TAQUIN_OPTIMAL and a
 * scramble. */
#define TAQUIN_SHORT_TIME_LIMIT_MS 1000
#define TAQUIN_LONG_TIME_LIMIT_MS 30000

/* The version of the library in use, which may be later than TAQUIN_VERSION. */
const char *taquin_version(void);

/* ---- Errors ---------------------------------------------------------------------------------- */

typedef enum {
    TAQUIN_OK,
    TAQUIN_INVALID_ARGUMENT,
    TAQUIN_INVALID_BOARD,
    TAQUIN_INVALID_MOVES,
    TAQUIN_LIMIT_EXCEEDED,
    TAQUIN_OUT_OF_MEMORY,
    TAQUIN_STOPPED,   /* the budget ended work that has no partial result */
    TAQUIN_BAD_TABLE, /* a table file is missing or damaged */
    TAQUIN_INTERNAL,
    TAQUIN_OUTDATED_TABLE /* a table file holds an earlier definition of its table */
} taquin_code;

typedef struct {
    taquin_code code;
    uint32_t line;     /* of the text at fault, from 1; 0 when there is none */
    char field[32];    /* the argument at fault, by its name in the HTTP API; or "" */
    char message[512]; /* valid UTF-8 without control characters, for a person */
    uint64_t reserved[4];
} taquin_error;

/* ---- Budget ---------------------------------------------------------------------------------- */

/* What one call may spend. The hooks are called from any of the call's threads, at once. */
typedef struct {
    size_t size;
    int64_t time_limit_ms;   /* from the start of the call, or TAQUIN_UNLIMITED */
    size_t max_memory_bytes; /* for a search's working memory, all threads together */
    int max_threads;         /* the caller's thread included */
    /* Polled many times a millisecond; true ends the work as the time limit would. It may block. */
    bool (*should_stop)(void *context);
    /* With these three, a long search asks before it starts another thread (borrow_core), asks
     * every few milliseconds whether that thread may go on (keep_core), and reports its end
     * (return_core). Without them it simply uses up to max_threads. */
    bool (*borrow_core)(void *context);
    bool (*keep_core)(void *context);
    void (*return_core)(void *context);
    void *context;
    /* With these two, searches share memory. A call asks before it takes more than 64 KiB of
     * optional memory, makes do with less when refused, and reports when a block is released. */
    bool (*borrow_memory)(void *context, size_t bytes);
    void (*return_memory)(void *context, size_t bytes);
    /* Called when the call has to wait for memory or for a table, so that its core can do other
     * work. It returns at the latest once is_over(argument) is true or should_stop would be.
     * Without this hook the call sleeps by itself. */
    void (*sleep_until)(void *context, bool (*is_over)(void *argument), void *argument);
} taquin_budget;

#define TAQUIN_BUDGET_INIT                                                                         \
    {                                                                                              \
        sizeof(taquin_budget), TAQUIN_UNLIMITED, (size_t)128 << 20, 1, NULL, NULL, NULL, NULL,     \
            NULL, NULL, NULL, NULL                                                                 \
    }
void taquin_budget_init(taquin_budget *budget, size_t size);

/* What ended a call's work before it was complete. */
typedef enum {
    TAQUIN_NO_LIMIT_MET,
    TAQUIN_TIME_LIMIT,
    TAQUIN_NODE_LIMIT, /* max_nodes */
    TAQUIN_STOP_HOOK,  /* should_stop */
    TAQUIN_DEPTH_LIMIT /* the board is too far from its goal for a proof to be tried */
} taquin_limit;

/* ---- Puzzles --------------------------------------------------------------------------------- */

/* A board, its goal and the labels of its tiles. Immutable. */
typedef struct taquin_puzzle taquin_puzzle;

/* A board as it was written: one text in any spelling, or cells that are already apart. */
typedef struct {
    const char *text; /* UTF-8; NULL when `cells` is given */
    size_t text_bytes;
    const char *const *cells; /* UTF-8 labels in reading order; "" is an empty cell */
    size_t cell_count;
    size_t row_cells; /* how many of `cells` make a row; 0 for a flat list */
} taquin_spelling;

typedef struct {
    size_t size;
    const taquin_spelling *goal; /* a goal's name or a board; NULL is "blank-last" */
    const char *blank;           /* the blank's label; NULL finds it by the usual rules */
    int width, height;           /* 0 when not given */
    int max_side;
    /* NULL: no limit. Only a long read polls it, and fails as TAQUIN_STOPPED once it is spent. */
    const taquin_budget *budget;
    const char *column; /* the board's column in a table with a header; NULL finds it */
    bool pairs;         /* untitled boards come in twos: a start, and its goal or target */
    /* For a splitter: the names of columns that hold moves, ending with NULL. Unless this is NULL,
     * a table that has one of them, or a column "scramble", needs no column of boards. */
    const char *const *move_columns;
    /* For a splitter: it makes no copy of the text, which may so be a mapped file of any size. The
     * text must be writable, be followed by a 0, and outlive the splitter. Unusual line ends in it,
     * such as a lone CR, are rewritten; nothing else is. The budget is polled all along, so its
     * stop hook can drop the mapping's pages. */
    bool in_place;
} taquin_read_options;

#define TAQUIN_READ_OPTIONS_INIT                                                                   \
    {                                                                                              \
        sizeof(taquin_read_options), NULL, NULL, 0, 0, TAQUIN_MAX_SIDE, NULL, NULL, false, NULL,   \
            false                                                                                  \
    }
void taquin_read_options_init(taquin_read_options *options, size_t size);

/* Reads one board, with the goal and the size that its text states. What has two readings, holds
 * several boards or contradicts the options is refused. */
taquin_puzzle *taquin_puzzle_read(const taquin_spelling *board, const taquin_read_options *options,
                                  taquin_error *error);
/* The same for C strings. `goal` may be NULL. */
taquin_puzzle *taquin_puzzle_parse(const char *board, const char *goal, taquin_error *error);
/* The goal of `options` as a solved puzzle. A named goal is 4x4 unless sized; height defaults to
 * width. */
taquin_puzzle *taquin_puzzle_solved(const taquin_read_options *options, taquin_error *error);
/* A puzzle with the size, goal and labels of `like`, and `tiles` (a permutation) as its board. */
taquin_puzzle *taquin_puzzle_with_tiles(const taquin_puzzle *like, const uint16_t *tiles,
                                        taquin_error *error);
void taquin_puzzle_free(taquin_puzzle *puzzle);

int taquin_puzzle_width(const taquin_puzzle *puzzle);
int taquin_puzzle_height(const taquin_puzzle *puzzle);
/* The tile in each cell. */
const uint16_t *taquin_puzzle_tiles(const taquin_puzzle *puzzle);
/* The blank's name among the tiles, which is its cell in the goal. */
int taquin_puzzle_blank_tile(const taquin_puzzle *puzzle);
/* Whether the labels are decimal numbers, the blank's being "0". Otherwise the blank's is "". */
bool taquin_puzzle_is_numeric(const taquin_puzzle *puzzle);
const char *taquin_puzzle_label(const taquin_puzzle *puzzle, int tile);
/* Whether the goal is open: it repeats a label, whose tiles are then interchangeable, or has a free
 * cell. */
bool taquin_puzzle_leaves_room(const taquin_puzzle *puzzle);
/* Whether the goal has "?" on the cell. Any other cell wants the label of the tile of its number.
 */
bool taquin_puzzle_is_free_cell(const taquin_puzzle *puzzle, int cell);
/* Whether two tiles have one label, which rules out the notation TAQUIN_TILES. */
bool taquin_puzzle_repeats_labels(const taquin_puzzle *puzzle);
/* The titles, numbers and columns that the reader dropped; NULL past the last. */
const char *taquin_puzzle_ignored(const taquin_puzzle *puzzle, size_t index);

/* Whether the goal can be reached, in time linear in the cells. */
bool taquin_is_solvable(const taquin_puzzle *puzzle);
/* The named goals that the board can reach; NULL past the last, or if its labels have no order. */
const char *taquin_reachable_goal(const taquin_puzzle *puzzle, size_t index);
/* The sum of the tiles' Manhattan distances from their goal cells. `distances`, unless NULL,
 * receives one for each cell, 0 at the blank. Under an open goal, it is the least sum that
 * gives each named cell a tile of its label, a tile that none needs has the distance 0, and the
 * result is -1 if taquin_scatter_within would fail. */
int64_t taquin_scatter(const taquin_puzzle *puzzle, uint16_t *distances);
/* The same under a budget, which may be NULL. Only an open goal can take long, or fail
 * with -1: for want of memory, as TAQUIN_STOPPED, or past TAQUIN_MAX_SCATTERED_TWINS. */
int64_t taquin_scatter_within(const taquin_puzzle *puzzle, uint16_t *distances,
                              const taquin_budget *budget, taquin_error *error);
/* How many cells hold something else than the goal names. The blank's own is not counted. */
int taquin_misplaced(const taquin_puzzle *puzzle);

/* ---- Texts of several boards ----------------------------------------------------------------- */

/* Cuts a text into records. It decides the text's form once, and does not judge the boards, so that
 * a bad one spoils no other. */
typedef struct taquin_splitter taquin_splitter;

/* One board of a text, with the goal and the size that the text states for it. Immutable. */
typedef struct taquin_record taquin_record;

typedef enum {
    TAQUIN_SPLIT_LINES,
    TAQUIN_SPLIT_STREAM,      /* line breaks mean nothing; boards are 4x4 unless sized */
    TAQUIN_SPLIT_MAGIC_LINES, /* the same two for the magic board's eight labels */
    TAQUIN_SPLIT_MAGIC_STREAM
} taquin_split;

/* Fails if the options are bad, or if the text's layout is in doubt. The options, and what they
 * point to, must outlive the splitter; the text need not, but see `in_place`. Their budget applies
 * to each call, and after TAQUIN_STOPPED the splitter gives no more boards. */
taquin_splitter *taquin_splitter_new(const char *text, size_t text_bytes, taquin_split how,
                                     const taquin_read_options *options, taquin_error *error);
/* The next record, which the splitter must outlive. NULL at the end, where the error's code is
 * TAQUIN_OK, or on a failure. */
taquin_record *taquin_splitter_next_record(taquin_splitter *splitter, taquin_error *error);
/* The name of a column, if the text is a table; NULL past the last. */
const char *taquin_splitter_column(const taquin_splitter *splitter, size_t index);
/* Says that the caller reads a column itself, so that it is not reported as dropped. Call it before
 * the first record. */
void taquin_splitter_keep_column(taquin_splitter *splitter, size_t index);
/* One printable phrase on all that has been dropped so far, such as "ignored 'Easy' (line 1)"; NULL
 * if nothing has. It lasts until the next call. */
const char *taquin_splitter_notice(taquin_splitter *splitter);
/* How much of the text is behind it, from 0 to 1. */
double taquin_splitter_progress(const taquin_splitter *splitter);
void taquin_splitter_free(taquin_splitter *splitter);

/* The line on which the record's board starts, from 1. */
uint32_t taquin_record_line(const taquin_record *record);
/* False only in a table that has no column of boards; see `move_columns`. */
bool taquin_record_has_board(const taquin_record *record);
/* What a table's row holds in a column, which taquin_splitter_column must name. A JSON string is
 * its text, and any other value its JSON. Outside a table, column 0 is the board as it was written.
 * The text has *bytes, and no 0 after them. */
const char *taquin_record_field(const taquin_record *record, size_t column, size_t *bytes);
/* Reads a record under its splitter's options. Of `options`, only the budget is used. An error's
 * line counts in the whole text. */
taquin_puzzle *taquin_puzzle_read_record(const taquin_record *record,
                                         const taquin_read_options *options, taquin_error *error);
void taquin_record_free(taquin_record *record);

/* ---- Moves ----------------------------------------------------------------------------------- */

/* A step is one byte holding the direction in which the blank moves by one cell. */
enum { TAQUIN_NORTH, TAQUIN_EAST, TAQUIN_SOUTH, TAQUIN_WEST };

typedef enum {
    TAQUIN_NESW,
    TAQUIN_UDLR,
    TAQUIN_TILES, /* the label of each tile that moves */
    TAQUIN_TAPS,  /* for each slide, the label of the farthest tile that moves */
    TAQUIN_CELLS  /* the same tile by its place, as "row,column" from 0 */
} taquin_notation;
typedef enum { TAQUIN_MOVER_BLANK, TAQUIN_MOVER_TILE } taquin_mover;
typedef enum { TAQUIN_METRIC_SINGLE, TAQUIN_METRIC_MULTI } taquin_metric;

typedef struct {
    size_t size;
    taquin_notation notation;
    taquin_mover mover;
    bool run_length;
} taquin_style;

#define TAQUIN_STYLE_INIT                                                                          \
    { sizeof(taquin_style), TAQUIN_NESW, TAQUIN_MOVER_BLANK, false }
void taquin_style_init(taquin_style *style, size_t size);

/* Spells `count` steps, from steps[first] on, of a legal sequence that starts at the puzzle's
 * board. Release the string with free(). */
char *taquin_moves_write(const taquin_puzzle *puzzle, const uint8_t *steps, size_t first,
                         size_t count, const taquin_style *style, taquin_error *error);

/* Moves as read, with counts and taps expanded into steps. They may be illegal. */
typedef struct {
    size_t count;
    const uint8_t *steps;  /* NULL in the notation TAQUIN_TILES */
    const uint16_t *tiles; /* the tiles to slide in that notation, else NULL */
    /* The whole text was "unsolvable", "impossible" or "no solution". There are no moves then. */
    bool claims_unsolvable;
    /* The first illegal move, in the letters or the label that the text used, and why it is
     * illegal. Both are NULL if all moves are legal. After an illegal tile or tap, no more moves
     * are listed.
     */
    const char *illegal_move, *illegal_reason;
} taquin_moves;

/* Reads moves in any spelling. More than max_count is TAQUIN_LIMIT_EXCEEDED. */
taquin_moves *taquin_moves_read(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                                const taquin_style *style, size_t max_count, taquin_error *error);
/* The same under a budget, as in taquin_read_options. */
taquin_moves *taquin_moves_read_within(const taquin_puzzle *puzzle, const char *text,
                                       size_t text_bytes, const taquin_style *style,
                                       size_t max_count, const taquin_budget *budget,
                                       taquin_error *error);
/* Checks moves as taquin_moves_read_within does, but only counts them. That takes no memory for the
 * moves, of which a few bytes can stand for millions. -1 on a failure. */
int64_t taquin_moves_count(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                           const taquin_style *style, size_t max_count, const taquin_budget *budget,
                           taquin_error *error);
void taquin_moves_free(taquin_moves *moves);

/* The puzzle whose board some moves make from the goal of `options`, as taquin_puzzle_solved gives
 * it; or with `are_solution`, the board that they solve. The free cells of a goal of numbers start
 * with the other numbers in order, and the blank last. Illegal moves are TAQUIN_INVALID_MOVES. */
taquin_puzzle *taquin_puzzle_of_moves(const char *text, size_t text_bytes,
                                      const taquin_style *style, bool are_solution,
                                      size_t max_count, const taquin_read_options *options,
                                      taquin_error *error);

/* The cell that the blank reaches from `cell` by `step`, or -1 when that is off the board. */
int taquin_step_target(const taquin_puzzle *puzzle, int cell, int step);
/* Makes a step on `tiles`, a board of the puzzle whose blank is on the cell *blank, and updates
 * both. Returns the tile that moved; or -1, with no change, when the step is illegal. */
int taquin_step(const taquin_puzzle *puzzle, uint16_t *tiles, int *blank, int step);

/* ---- The processor --------------------------------------------------------------------------- */

/* The vector instructions in use: "portable", "simd128", "avx2" or "avx512". It is the best level
 * that the processor has, capped by the one that the variable TAQUIN_CPU names when it is first
 * needed. */
const char *taquin_cpu_level(void);
/* Fails with TAQUIN_INVALID_ARGUMENT if TAQUIN_CPU is neither empty nor a level's name. The rest of
 * the library ignores such a value. */
bool taquin_cpu_check(taquin_error *error);

/* ---- Tables ---------------------------------------------------------------------------------- */

/* The look-up tables in one folder, which several processes may share. A loaded table is a private
 * copy whose checksum has been checked, so a later change to its file has no effect. */
typedef struct taquin_tables taquin_tables;

typedef struct {
    size_t size;
    const char *folder; /* NULL: "taquin" in the XDG cache folder */
    /* What a search does about a default table that is not loaded. True: load or build it, on the
     * search's threads but outside its time limit. False: leave that to taquin_tables_load on
     * another thread; a proof then waits for it within its time limit. An optional table whose
     * file exists is treated alike if true; if false, searches go on without it at once. */
    bool on_demand;
    void (*on_progress)(void *context, const char *name, double fraction); /* of a build */
    void (*on_warning)(void *context, const char *message);
    void *context;
    /* Unless NULL, taquin_tables_verify also checks every entry, within this budget, which must
     * outlive the tables. That finds what a checksum cannot: a table that was built wrong. It takes
     * longer than a build, and about as much memory. */
    const taquin_budget *deep_verify;
} taquin_tables_options;

#define TAQUIN_TABLES_OPTIONS_INIT                                                                 \
    { sizeof(taquin_tables_options), NULL, true, NULL, NULL, NULL, NULL }
void taquin_tables_options_init(taquin_tables_options *options, size_t size);

typedef enum {
    TAQUIN_TABLE_MISSING, /* no file, or one that a load has refused and that is unchanged since */
    TAQUIN_TABLE_STORED,  /* in the folder, not yet checked or loaded */
    TAQUIN_TABLE_BUILDING,
    TAQUIN_TABLE_READY
} taquin_table_state;

typedef struct {
    const char *name;
    const char *purpose;
    bool is_default;
    bool in_memory_only; /* the folder could not take it */
    taquin_table_state state;
    double progress; /* 0 to 1 */
    uint64_t bytes;
    /* A small default table that serves until a larger one for the same boards is loaded. The
     * tables count as ready without it. */
    bool is_fallback;
    uint64_t checksum; /* of its entries, if it is ready; else 0 */
    uint64_t reserved[2];
} taquin_table_info;

/* Touches no table yet, and so returns at once. */
taquin_tables *taquin_tables_open(const taquin_tables_options *options, taquin_error *error);
void taquin_tables_close(taquin_tables *tables);
const char *taquin_tables_folder(const taquin_tables *tables);
/* Describes the index-th table of the catalogue; false past the last. Never blocks for long. */
bool taquin_tables_describe(taquin_tables *tables, size_t index, taquin_table_info *info);
/* The memory that a table takes once it is loaded, and what building it takes beside that. */
typedef struct {
    uint64_t bytes, building_bytes;
} taquin_table_needs;

/* For the index-th table. It takes a few milliseconds. Both are 0 past the last, or when out of
 * memory. */
taquin_table_needs taquin_tables_needs(size_t index);
/* Makes the named table ready: checks and loads its file, or builds it if that is missing, damaged
 * or outdated. A NULL name means every default table. The fallbacks are then left to the first
 * search that needs them, if `on_demand` is set and the folder cannot be written. */
bool taquin_tables_load(taquin_tables *tables, const char *name, const taquin_budget *budget,
                        taquin_error *error);
/* The same, and if the table was loaded already, it also mends a file that has gone bad since. */
bool taquin_tables_build(taquin_tables *tables, const char *name, const taquin_budget *budget,
                         taquin_error *error);
/* As taquin_tables_load, but it never builds, waits for a build, writes or warns: where that would
 * be needed, it fails with TAQUIN_BAD_TABLE or TAQUIN_OUTDATED_TABLE. With a NULL name it does
 * without a fallback instead. */
bool taquin_tables_load_stored(taquin_tables *tables, const char *name, const taquin_budget *budget,
                               taquin_error *error);
/* Whether every default table but the fallbacks is ready. */
bool taquin_tables_ready(taquin_tables *tables);
/* Checks the named table's file and changes nothing. A fault is TAQUIN_BAD_TABLE or
 * TAQUIN_OUTDATED_TABLE. */
bool taquin_tables_verify(taquin_tables *tables, const char *name, taquin_error *error);

/* ---- Solving --------------------------------------------------------------------------------- */

typedef enum { TAQUIN_BEST, TAQUIN_OPTIMAL, TAQUIN_STAGED } taquin_mode;

typedef enum {
    TAQUIN_SOLVED,
    TAQUIN_UNSOLVABLE,
    TAQUIN_EXCEEDS_MAX_MOVES, /* proven */
    TAQUIN_UNDECIDED
} taquin_status;

typedef struct {
    size_t size;
    taquin_mode mode;
    taquin_metric metric;
    int64_t max_moves; /* 0 is a real bound; or TAQUIN_UNLIMITED */
    /* NULL: one thread, and 1 s (30 s for TAQUIN_OPTIMAL). The staged answer is always finished. */
    const taquin_budget *budget;
    size_t max_solutions;      /* with TAQUIN_OPTIMAL: list this many shortest solutions */
    const taquin_style *style; /* the spelling in whose alphabetical order they are listed */
    bool hint;                 /* also list the first steps to recommend */
    /* A solution in hand, or NULL. The answer is never longer. Moves that are illegal or miss the
     * goal are TAQUIN_INVALID_MOVES, and TAQUIN_STAGED takes none. */
    const taquin_moves *moves;
    /* If positive, the work ends soon after so many nodes, and runs on one thread. No clock decides
     * anything then; the time limit is only a cap, and 30 s by default. The search may use 16 bytes
     * a node, up to 32 MiB, in place of the budget's max_memory_bytes. */
    int64_t max_nodes;
    /* Unless NULL, it is told each time a proof raises the lower bound, on the caller's thread. A
     * long proof may tell the same bound again. */
    void (*on_bound)(void *context, int64_t lower_bound);
    void *context;
} taquin_solve_options;

#define TAQUIN_SOLVE_OPTIONS_INIT                                                                  \
    {                                                                                              \
        sizeof(taquin_solve_options), TAQUIN_BEST, TAQUIN_METRIC_SINGLE, TAQUIN_UNLIMITED, NULL,   \
            0, NULL, false, NULL, 0, NULL, NULL                                                    \
    }
void taquin_solve_options_init(taquin_solve_options *options, size_t size);

typedef struct {
    const uint8_t *steps;
    size_t count;
} taquin_path;

/* A stretch of a staged solution, and the tiles that it brings home for good. */
typedef struct {
    const uint16_t *tiles;
    size_t tile_count;
    size_t first_step, step_count;
} taquin_stage;

typedef struct {
    taquin_status status;
    taquin_path path;    /* when solved; it has been replayed */
    int64_t length;      /* of the path, in the metric */
    bool optimal;        /* proven */
    int64_t lower_bound; /* proven */
    uint64_t nodes;
    double elapsed_ms;
    int swap[2];               /* when unsolvable: two cells whose tiles, exchanged, mend it */
    const char *missing_table; /* when unproven: a table that would have helped, or NULL */
    const taquin_stage *stages;
    size_t stage_count;
    const taquin_path *solutions; /* with max_solutions; `path` is the first */
    size_t solution_count;
    bool solutions_complete; /* no more exist */
    uint8_t next[4];         /* with hint */
    size_t next_count;
    bool next_complete;     /* no other step begins a shortest solution */
    uint8_t next_slides[4]; /* the steps in the whole move that each of `next` begins */
    /* With max_nodes: neither the time limit, a stop nor a table still loading changed the work. */
    bool repeatable;
    const uint16_t *reached; /* when solved: the board at the end of `path` */
    int64_t saved;           /* when solved: the length of the solution in hand, less `length` */
    taquin_limit limit_met;  /* when undecided: why, unless the mode is TAQUIN_STAGED */
    int64_t upper_bound;     /* when undecided: the length of a known solution, or TAQUIN_UNKNOWN */
} taquin_result;

/* Checks the options as taquin_solve would, apart from the moves in hand themselves. */
bool taquin_solve_check(const taquin_solve_options *options, taquin_error *error);

/* Solves a puzzle. Every status is an answer, not a failure. With NULL tables it is as right, but
 * proves far less in the same time. */
taquin_result *taquin_solve(taquin_tables *tables, const taquin_puzzle *puzzle,
                            const taquin_solve_options *options, taquin_error *error);
void taquin_result_free(taquin_result *result);

/* Returns the board of that index, which counts up from 0. Returning NULL ends the sequence, and it
 * is not called again. It is called before earlier boards are done, so it must not wait for them.
 *
 * *options is NULL at each call, which means the defaults. The options and their budget are copied
 * just after the function has returned, so they must not be its local variables. The puzzle, and
 * all else that the options point to, must stay valid until the board is done. */
typedef const taquin_puzzle *(*taquin_next_board)(void *context, size_t index,
                                                  const taquin_solve_options **options);
/* Called once for each board. Exactly one of `result` and `error` is not NULL. The function owns
 * the result, and may release the puzzle. The error is valid only until it returns. */
typedef void (*taquin_board_done)(void *context, size_t index, const taquin_puzzle *puzzle,
                                  taquin_result *result, const taquin_error *error);

/* Solves many boards as taquin_solve would, and returns when all are done. A few easy proofs take
 * turns in the vector kernel, so a board may be done before an earlier one. A board's time limit
 * counts only the time spent on that board. Both functions are called on the caller's thread.
 *
 * A hard board uses the threads of its own budget. To use several cores on easy boards, call this
 * from several threads, with different boards. */
void taquin_solve_many(taquin_tables *tables, taquin_next_board next, taquin_board_done done,
                       void *context);

#define TAQUIN_UNKNOWN (-1)

typedef enum {
    TAQUIN_MANHATTAN,
    TAQUIN_LINEAR_CONFLICT,
    TAQUIN_PATTERN_DATABASE
} taquin_heuristic_kind;

/* A lower bound in the single-tile metric. The linear conflicts include the Manhattan distance;
 * under an open goal, both are the scatter. TAQUIN_UNKNOWN if that fails, or if no table
 * serves: none does for such a goal, or for an unsolvable board. It gets its table as a proof
 * would, within the budget, which may be NULL. */
int64_t taquin_heuristic(taquin_tables *tables, const taquin_puzzle *puzzle,
                         taquin_heuristic_kind kind, const taquin_budget *budget);

/* ---- Verifying ------------------------------------------------------------------------------- */

typedef struct {
    size_t size;
    taquin_metric metric;
    bool review;                 /* also find out where moves were lost */
    const taquin_budget *budget; /* for the review; NULL: one thread and 1 s */
} taquin_verify_options;

#define TAQUIN_VERIFY_OPTIONS_INIT                                                                 \
    { sizeof(taquin_verify_options), TAQUIN_METRIC_SINGLE, false, NULL }
void taquin_verify_options_init(taquin_verify_options *options, size_t size);

/* The steps from `from` up to but not including `to` can give way to a shorter path. */
typedef struct {
    size_t from, to;
    taquin_path path; /* it reaches the same board */
} taquin_shortcut;

typedef struct {
    bool legal, solves;
    bool solves_mirrored;  /* it does not solve, but would with every direction reversed */
    size_t legal_count;    /* the moves made; the next one, if any, is illegal */
    int64_t length;        /* of those, in the metric */
    const uint16_t *tiles; /* the board that they reach */
    /* With review. Each number is proven, or TAQUIN_UNKNOWN. */
    int64_t optimal_length;
    int64_t excess;           /* length, plus the distance left, less optimal_length */
    const int32_t *distances; /* to the goal, after each move made */
    uint64_t nodes;
    const char *missing_table;
    /* With review, when the moves solve. None of it needs a proof. */
    taquin_path best;    /* the shortest solution found, and never longer than the moves */
    int64_t best_length; /* otherwise TAQUIN_UNKNOWN */
    const taquin_shortcut *shortcuts; /* in order, and not overlapping */
    size_t shortcut_count;
    taquin_path made; /* the legal moves as steps, whatever their notation; always there */
    /* The length of the moves made when the goal is first met, or TAQUIN_UNKNOWN if it never is. */
    int64_t met_after;
} taquin_verdict;

taquin_verdict *taquin_verify(taquin_tables *tables, const taquin_puzzle *puzzle,
                              const taquin_moves *moves, const taquin_verify_options *options,
                              taquin_error *error);
void taquin_verdict_free(taquin_verdict *verdict);

/* ---- Scrambling ------------------------------------------------------------------------------ */

typedef struct {
    size_t size;
    const char *seed; /* the same seed and options deal the same boards, in every release */
    size_t count;
    int64_t length; /* the exact optimal length, from 1; TAQUIN_UNLIMITED deals uniformly */
    taquin_metric metric;
    bool blank_home;
    bool solvable;
    const taquin_budget *budget; /* NULL: one thread and 30 s */
    /* Unless NULL, it receives each board as it is dealt, and the result's `tiles` is NULL. The
     * time that it takes does not count against the limit. */
    void (*on_board)(void *context, const uint16_t *tiles);
    void *context;
    int64_t scatter; /* if positive, the exact scatter, in place of a length; it needs no search */
    bool limit_is_per_board; /* the budget's time starts anew after each board */
} taquin_scramble_options;

#define TAQUIN_SCRAMBLE_OPTIONS_INIT                                                               \
    {                                                                                              \
        sizeof(taquin_scramble_options), "", 1, TAQUIN_UNLIMITED, TAQUIN_METRIC_SINGLE, false,     \
            true, NULL, NULL, NULL, 0, false                                                       \
    }
void taquin_scramble_options_init(taquin_scramble_options *options, size_t size);

typedef enum {
    TAQUIN_DEALT_ALL,
    TAQUIN_NO_MORE_EXIST,
    TAQUIN_OUT_OF_TIME,
    TAQUIN_NO_MORE_FOUND,    /* it gave up: more may exist, but are out of its reach */
    TAQUIN_DEAL_STOPPED,     /* by the budget's should_stop */
    TAQUIN_TOO_LONG_TO_PROVE /* no board was tried, since the length could never be proven */
} taquin_deal_end;

typedef struct {
    taquin_deal_end end;
    size_t count;
    const uint16_t *tiles; /* the boards one after another: unalike, and never the goal */
    uint64_t nodes;
    const char *missing_table;
    const char *advice; /* on a short deal of a length or scatter: why, and what to ask; or NULL */
} taquin_deal;

/* Deals boards with the size and goal of `like`, which may repeat labels but has no free cell. A
 * short deal is the beginning of a full one. */
taquin_deal *taquin_scramble(taquin_tables *tables, const taquin_puzzle *like,
                             const taquin_scramble_options *options, taquin_error *error);
void taquin_deal_free(taquin_deal *deal);

/* ---- The magic board ------------------------------------------------------------------------- */

#define TAQUIN_MAGIC_CELLS 8
#define TAQUIN_MAGIC_MAX_OPERATIONS 8

/* How a flat board lies on the two rows. */
typedef enum { TAQUIN_CLOCKWISE, TAQUIN_ROWS } taquin_order;

typedef struct {
    char letter;
    uint8_t result[TAQUIN_MAGIC_CELLS]; /* what it makes of 1..8 */
} taquin_magic_operation;

typedef struct {
    size_t size;
    const taquin_spelling *start; /* NULL is 1..8 */
    taquin_order order;
    const taquin_magic_operation *operations; /* NULL is A, B and C */
    size_t operation_count;
    const taquin_budget *budget; /* as in taquin_read_options */
    const char *moves; /* operations to apply to the start, as in "ABC" or a list; may be NULL */
    size_t moves_bytes;
} taquin_magic_options;

#define TAQUIN_MAGIC_OPTIONS_INIT                                                                  \
    { sizeof(taquin_magic_options), NULL, TAQUIN_CLOCKWISE, NULL, 0, NULL, NULL, 0 }
void taquin_magic_options_init(taquin_magic_options *options, size_t size);

/* A start, a target and the operations. Boards are flat, in the options' order, and a tile is named
 * by its place in the start, from 0. */
typedef struct {
    uint8_t target[TAQUIN_MAGIC_CELLS];
    const char *labels[TAQUIN_MAGIC_CELLS];
    bool is_numeric;            /* the labels are decimal numbers */
    const char *letters;        /* of the operations, in alphabetical order */
    const char *const *ignored; /* the titles and numbers that were dropped; ends with NULL */
    size_t move_count;          /* of the options' moves */
    uint8_t reached[TAQUIN_MAGIC_CELLS]; /* the board that they make of the start */
} taquin_magic;

taquin_magic *taquin_magic_read(const taquin_spelling *target, const taquin_magic_options *options,
                                taquin_error *error);
/* The same for a record of a splitter of magic boards. */
taquin_magic *taquin_magic_read_record(const taquin_record *record,
                                       const taquin_magic_options *options, taquin_error *error);
void taquin_magic_free(taquin_magic *magic);

/* Applies the operation of that letter, in either case. False when there is none. */
bool taquin_magic_apply(const taquin_magic *magic, char letter, uint8_t board[TAQUIN_MAGIC_CELLS]);

typedef struct {
    taquin_status status; /* solved or unsolvable */
    size_t length;
    const char *moves; /* the shortest sequence, the alphabetically first among equals */
} taquin_magic_result;

/* It takes a few milliseconds with other operations than A, B and C, or with NULL tables. */
taquin_magic_result *taquin_magic_solve(taquin_tables *tables, const taquin_magic *magic,
                                        taquin_error *error);
void taquin_magic_result_free(taquin_magic_result *result);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
