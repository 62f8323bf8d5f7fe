#include "division/stored_result.h"

#include "core/puzzle.h"
#include "solvers/solve.h"

#include <stdlib.h>
#include <xxhash.h>

/* The blank's label depends on the spelling, and so is left out. */
static uint64_t add_label(uint64_t hash, const taquin_puzzle *puzzle, int tile) {
    const char *label = tile == puzzle->board.goal_blank ? "" : taquin_puzzle_label(puzzle, tile);
    return XXH3_64bits_withSeed(label, strlen(label), hash);
}

uint32_t puzzle_fingerprint(const taquin_puzzle *puzzle) {
    const struct board *board = &puzzle->board;
    uint64_t hash = (uint64_t)board->width;
    for (int cell = 0; cell < board_cells(board); cell++) {
        hash = add_label(hash, puzzle, board->tiles[cell]);
        if (board_wants(board, cell) != KIND_ANY) hash = add_label(hash, puzzle, cell);
    }
    return (uint32_t)hash;
}

/* A tile is written as the cell that it starts on: under an open goal, its name may depend on the
 * spelling. */
static bool put_stages(struct text_sink out, const struct board *board,
                       const taquin_result *result) {
    put_number(out, (int64_t)result->stage_count);
    if (result->stage_count == 0) return true;
    uint16_t *cells = calloc((size_t)board_cells(board), sizeof *cells);
    if (!cells) return false;
    for (int cell = 0; cell < board_cells(board); cell++)
        cells[board->tiles[cell]] = (uint16_t)cell;
    for (const taquin_stage *stage = result->stages; stage < result->stages + result->stage_count;
         stage++) {
        put_number(out, (int64_t)stage->step_count);
        put_number(out, (int64_t)stage->tile_count);
        for (size_t i = 0; i < stage->tile_count; i++) put_number(out, cells[stage->tiles[i]]);
    }
    free(cells);
    return true;
}

bool result_put(struct text_sink out, const taquin_puzzle *puzzle, const taquin_result *result) {
    put_number(out, puzzle_fingerprint(puzzle));
    put_number(out, result->status);
    put_number(out, result->lower_bound);
    put_number(out, (int64_t)result->nodes);
    put_number(out, (int64_t)(1000 * result->elapsed_ms));
    put_number(out, result->repeatable);
    put_word(out, result->missing_table);
    if (result->status == TAQUIN_UNSOLVABLE) {
        put_number(out, result->swap[0]);
        put_number(out, result->swap[1]);
    } else if (result->status == TAQUIN_UNDECIDED) {
        put_number(out, result->limit_met);
        put_number(out, result->upper_bound);
    } else if (result->status == TAQUIN_SOLVED) {
        put_steps(out, result->path.steps, result->path.count);
        put_number(out, result->saved);
        put_number(out, result->solutions_complete);
        put_number(out, (int64_t)result->solution_count);
        for (size_t i = 1; i < result->solution_count; i++)
            put_steps(out, result->solutions[i].steps, result->solutions[i].count);
        if (!put_stages(out, &puzzle->board, result)) return false;
    }
    return sink_put(out, "", 0);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* The words, and one block of memory for all that the result points to. */
struct result_reader {
    struct words words;
    char *free_at, *end; /* of the block */
    struct path steps;   /* of the last word */
};

/* No word needs more than this for each of its bytes, with the padding. */
enum { BYTES_PER_BYTE = sizeof(taquin_stage) / 2 };

/* Room for so many items. NULL, and the words are bad, if they cannot hold so many. */
static void *take_room(struct result_reader *reader, size_t count, size_t item_bytes) {
    size_t bytes = (count * item_bytes + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    reader->words.is_bad |= bytes > (size_t)(reader->end - reader->free_at);
    if (reader->words.is_bad) return NULL;
    reader->free_at += bytes;
    return reader->free_at - bytes;
}

static size_t take_count(struct result_reader *reader) {
    return (size_t)take_number(&reader->words, 0, (int64_t)reader->words.rest.bytes);
}

static taquin_path take_path(struct result_reader *reader) {
    reader->steps.count = 0;
    take_steps(&reader->words, &reader->steps);
    uint8_t *steps = take_room(reader, reader->steps.count, 1);
    if (!steps || reader->steps.count == 0) return (taquin_path){0};
    return (taquin_path){memcpy(steps, reader->steps.steps, reader->steps.count),
                         reader->steps.count};
}

static void take_stages(struct result_reader *reader, const struct board *board,
                        taquin_result *facts) {
    facts->stage_count = take_count(reader);
    taquin_stage *stages = take_room(reader, facts->stage_count, sizeof *stages);
    facts->stages = stages;
    for (size_t i = 0, first = 0; i < facts->stage_count && !reader->words.is_bad; i++) {
        size_t steps = (size_t)take_number(&reader->words, 0, (int64_t)(facts->path.count - first));
        size_t count = take_count(reader);
        uint16_t *tiles = take_room(reader, count, sizeof *tiles);
        for (size_t j = 0; tiles && j < count; j++)
            tiles[j] = board->tiles[take_number(&reader->words, 0, board_cells(board) - 1)];
        stages[i] = (taquin_stage){tiles, count, first, steps};
        first += steps;
    }
}

static void take_solved(struct result_reader *reader, const struct board *board,
                        taquin_result *facts) {
    facts->path = take_path(reader);
    facts->saved = take_number(&reader->words, 0, INT64_MAX);
    facts->solutions_complete = take_number(&reader->words, 0, 1);
    facts->solution_count = take_count(reader);
    taquin_path *solutions = take_room(reader, facts->solution_count, sizeof *solutions);
    for (size_t i = 0; solutions && i < facts->solution_count; i++)
        solutions[i] = i > 0 ? take_path(reader) : facts->path;
    facts->solutions = solutions;
    take_stages(reader, board, facts);
}

static void take_facts(struct result_reader *reader, const taquin_puzzle *puzzle,
                       taquin_result *facts) {
    struct words *words = &reader->words;
    uint32_t fingerprint = puzzle_fingerprint(puzzle);
    take_number(words, fingerprint, fingerprint);
    facts->status = (taquin_status)take_number(words, TAQUIN_SOLVED, TAQUIN_UNDECIDED);
    facts->lower_bound = take_number(words, 0, INT64_MAX);
    facts->nodes = (uint64_t)take_number(words, 0, INT64_MAX);
    facts->elapsed_ms = (double)take_number(words, 0, INT64_MAX) / 1000;
    facts->repeatable = take_number(words, 0, 1);
    struct span table = take_word(words);
    char *name = span_equals(table, SPAN("-")) ? NULL : take_room(reader, table.bytes + 1, 1);
    if (name) snprintf(name, table.bytes + 1, "%.*s", (int)table.bytes, table.start);
    facts->missing_table = name;
    if (facts->status == TAQUIN_UNSOLVABLE) {
        for (int i = 0; i < 2; i++)
            facts->swap[i] = (int)take_number(words, 0, board_cells(&puzzle->board) - 1);
    } else if (facts->status == TAQUIN_UNDECIDED) {
        facts->limit_met = (taquin_limit)take_number(words, 0, TAQUIN_DEPTH_LIMIT);
        facts->upper_bound = take_number(words, TAQUIN_UNKNOWN, INT64_MAX);
    } else if (facts->status == TAQUIN_SOLVED) {
        take_solved(reader, &puzzle->board, facts);
    }
    words->is_bad |= words->rest.bytes > 0;
}

taquin_result *result_take(struct span words, const taquin_puzzle *puzzle, taquin_metric metric) {
    size_t bytes = BYTES_PER_BYTE * words.bytes + 1;
    char *storage = malloc(bytes);
    if (!storage) return NULL;
    struct result_reader reader = {.words.rest = words, .free_at = storage, .end = storage + bytes};
    taquin_result facts = {.upper_bound = TAQUIN_UNKNOWN};
    take_facts(&reader, puzzle, &facts);
    path_free(&reader.steps);
    if (!reader.words.is_bad) return solve_restore(puzzle, metric, &facts, storage, NULL);
    free(storage);
    return NULL;
}
