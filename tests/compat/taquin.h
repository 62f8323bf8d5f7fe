/* taquin: scores and solves sliding-tile puzzles and the 2x4 magic board.
 *
 * Conventions that hold for every function here:
 *   - The library never prints or exits and keeps no mutable globals. Any function may be called
 *     from any thread, and a const argument or a taquin_tables may be shared between threads.
 *   - A function that can fail takes a taquin_error last, which may be NULL. It returns NULL or
 *     false on failure, and only then writes the error.
 *   - An options struct starts from its *_INIT initialiser, and NULL stands for the defaults. Its
 *     `size` lets a later release append members without breaking compiled callers.
 *   - A result is allocated by the library and may gain members at its end. Release it with its
 *     *_free function, which accepts NULL.
 *   - Cells are numbered in reading order from 0. A tile is named by the cell it has in the goal,
 *     and so is the blank. */
#ifndef TAQUIN_H
#define TAQUIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define TAQUIN_VERSION "1.0.0"
#define TAQUIN_MAX_SIDE 255
#define TAQUIN_UNLIMITED (-1)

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
    TAQUIN_INTERNAL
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
} taquin_budget;

#define TAQUIN_BUDGET_INIT                                                                         \
    { sizeof(taquin_budget), TAQUIN_UNLIMITED, (size_t)128 << 20, 1, NULL, NULL, NULL, NULL, NULL }

/* ---- Puzzles --------------------------------------------------------------------------------- */

/* A board, its goal and the labels of its tiles. Immutable. */
typedef struct taquin_puzzle taquin_puzzle;

/* A board as it was written: one text in any spelling, or cells that are already apart. */
typedef struct {
    const char *text; /* UTF-8 or UTF-16; NULL when `cells` is given */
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
} taquin_read_options;

#define TAQUIN_READ_OPTIONS_INIT                                                                   \
    { sizeof(taquin_read_options), NULL, NULL, 0, 0, TAQUIN_MAX_SIDE }

/* Reads one board. What has two readings, or holds several boards, is refused. */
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
/* The titles and leading numbers that the reader dropped; NULL past the last. */
const char *taquin_puzzle_ignored(const taquin_puzzle *puzzle, size_t index);

/* Whether the goal can be reached, in time linear in the cells. */
bool taquin_is_solvable(const taquin_puzzle *puzzle);
/* The named goals that the board can reach; NULL past the last, or if its labels have no order. */
const char *taquin_reachable_goal(const taquin_puzzle *puzzle, size_t index);
/* The sum of the tiles' Manhattan distances from their goal cells. `distances`, unless NULL,
 * receives one for each cell, 0 at the blank. */
int64_t taquin_scatter(const taquin_puzzle *puzzle, uint16_t *distances);

/* ---- Texts of several boards ----------------------------------------------------------------- */

/* Cuts a text into boards: one a line, or grids that are square, set apart by empty lines, or of
 * the size that the options give. It does not judge them, so that a bad one spoils no other. */
typedef struct taquin_splitter taquin_splitter;

typedef enum {
    TAQUIN_SPLIT_LINES,
    TAQUIN_SPLIT_STREAM,      /* line breaks mean nothing; boards are 4x4 unless sized */
    TAQUIN_SPLIT_MAGIC_LINES, /* the same two for the magic board's eight labels */
    TAQUIN_SPLIT_MAGIC_STREAM
} taquin_split;

/* The options, and what they point to, must outlive the splitter; the text need not. */
taquin_splitter *taquin_splitter_new(const char *text, size_t text_bytes, taquin_split how,
                                     const taquin_read_options *options, taquin_error *error);
/* The next board's text, which lasts until the next call, and the line on which it starts. False at
 * the end, where the error's code is TAQUIN_OK, or on a failure. */
bool taquin_splitter_next(taquin_splitter *splitter, taquin_spelling *board, uint32_t *line,
                          taquin_error *error);
/* How much of the text is behind it, from 0 to 1. */
double taquin_splitter_progress(const taquin_splitter *splitter);
void taquin_splitter_free(taquin_splitter *splitter);

/* ---- Moves ----------------------------------------------------------------------------------- */

/* A step is one byte holding the direction in which the blank moves by one cell. */
enum { TAQUIN_NORTH, TAQUIN_EAST, TAQUIN_SOUTH, TAQUIN_WEST };

typedef enum { TAQUIN_NESW, TAQUIN_UDLR, TAQUIN_TILES } taquin_notation;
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

/* Spells `count` steps, from steps[first] on, of a legal sequence that starts at the puzzle's
 * board. Release the string with free(). */
char *taquin_moves_write(const taquin_puzzle *puzzle, const uint8_t *steps, size_t first,
                         size_t count, const taquin_style *style, taquin_error *error);

/* Moves as read, counts expanded. They may be illegal. */
typedef struct {
    size_t count;
    const uint8_t *steps;  /* NULL in the notation TAQUIN_TILES */
    const uint16_t *tiles; /* the tiles to slide in that notation, else NULL */
} taquin_moves;

/* Reads moves in any spelling. More than max_count is TAQUIN_LIMIT_EXCEEDED. */
taquin_moves *taquin_moves_read(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                                const taquin_style *style, size_t max_count, taquin_error *error);
void taquin_moves_free(taquin_moves *moves);

/* The cell that the blank reaches from `cell` by `step`, or -1 when that is off the board. */
int taquin_step_target(const taquin_puzzle *puzzle, int cell, int step);

/* ---- Tables ---------------------------------------------------------------------------------- */

/* The look-up tables in one folder, which several processes may share. */
typedef struct taquin_tables taquin_tables;

typedef struct {
    size_t size;
    const char *folder; /* NULL: "taquin" in the XDG cache folder */
    /* What a search does about a default table that is not loaded. True: load or build it, on the
     * search's threads but outside its time limit. False: leave that to taquin_tables_load on
     * another thread; a proof then waits for it within its time limit. */
    bool on_demand;
    void (*on_progress)(void *context, const char *name, double fraction); /* of a build */
    void (*on_warning)(void *context, const char *message);
    void *context;
} taquin_tables_options;

#define TAQUIN_TABLES_OPTIONS_INIT                                                                 \
    { sizeof(taquin_tables_options), NULL, true, NULL, NULL, NULL }

typedef enum {
    TAQUIN_TABLE_MISSING,
    TAQUIN_TABLE_STORED, /* in the folder, not yet checked or loaded */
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
    uint64_t reserved[4];
} taquin_table_info;

/* Touches no table yet, and so returns at once. */
taquin_tables *taquin_tables_open(const taquin_tables_options *options, taquin_error *error);
void taquin_tables_close(taquin_tables *tables);
const char *taquin_tables_folder(const taquin_tables *tables);
/* Describes the index-th table of the catalogue; false past the last. Never blocks for long. */
bool taquin_tables_describe(taquin_tables *tables, size_t index, taquin_table_info *info);
/* Makes the named table ready: checks and maps its files, and builds those that are missing or
 * damaged. A NULL name means every default table. */
bool taquin_tables_load(taquin_tables *tables, const char *name, const taquin_budget *budget,
                        taquin_error *error);
/* Whether every default table is ready. */
bool taquin_tables_ready(taquin_tables *tables);
/* Checks the named table's files and changes nothing. A fault is TAQUIN_BAD_TABLE. */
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
} taquin_solve_options;

#define TAQUIN_SOLVE_OPTIONS_INIT                                                                  \
    {                                                                                              \
        sizeof(taquin_solve_options), TAQUIN_BEST, TAQUIN_METRIC_SINGLE, TAQUIN_UNLIMITED, NULL,   \
            0, NULL, false                                                                         \
    }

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
    bool next_complete; /* no other step begins a shortest solution */
} taquin_result;

/* Solves a puzzle. Every status is an answer, not a failure. With NULL tables it is as right, but
 * proves far less in the same time. */
taquin_result *taquin_solve(taquin_tables *tables, const taquin_puzzle *puzzle,
                            const taquin_solve_options *options, taquin_error *error);
void taquin_result_free(taquin_result *result);

/* ---- Verifying ------------------------------------------------------------------------------- */

#define TAQUIN_UNKNOWN (-1)

typedef struct {
    size_t size;
    taquin_metric metric;
    bool review;                 /* also find out where moves were lost */
    const taquin_budget *budget; /* for the review; NULL: one thread and 1 s */
} taquin_verify_options;

#define TAQUIN_VERIFY_OPTIONS_INIT                                                                 \
    { sizeof(taquin_verify_options), TAQUIN_METRIC_SINGLE, false, NULL }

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
} taquin_scramble_options;

#define TAQUIN_SCRAMBLE_OPTIONS_INIT                                                               \
    {                                                                                              \
        sizeof(taquin_scramble_options), "", 1, TAQUIN_UNLIMITED, TAQUIN_METRIC_SINGLE, false,     \
            true, NULL                                                                             \
    }

typedef enum { TAQUIN_DEALT_ALL, TAQUIN_NO_MORE_EXIST, TAQUIN_OUT_OF_TIME } taquin_deal_end;

typedef struct {
    taquin_deal_end end;
    size_t count;
    const uint16_t *tiles; /* the boards one after another: distinct, and never the goal */
    uint64_t nodes;
    const char *missing_table;
} taquin_deal;

/* Deals boards with the size and goal of `like`. A short deal is the beginning of a full one. */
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
} taquin_magic_options;

#define TAQUIN_MAGIC_OPTIONS_INIT                                                                  \
    { sizeof(taquin_magic_options), NULL, TAQUIN_CLOCKWISE, NULL, 0 }

/* A start, a target and the operations. Boards are flat, in the options' order, and a tile is named
 * by its place in the start, from 0. */
typedef struct {
    uint8_t target[TAQUIN_MAGIC_CELLS];
    const char *labels[TAQUIN_MAGIC_CELLS];
    bool is_numeric;            /* the labels are decimal numbers */
    const char *letters;        /* of the operations, in alphabetical order */
    const char *const *ignored; /* the titles and numbers that were dropped; ends with NULL */
} taquin_magic;

taquin_magic *taquin_magic_read(const taquin_spelling *target, const taquin_magic_options *options,
                                taquin_error *error);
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
