/* Solving the magic board, by walking down its table of distances. */
#include "tables/magic.h"

#include "core/error.h"
#include "tables/catalogue.h"

#include <stdlib.h>
#include <string.h>

static taquin_magic_result *walk_down(const struct magic_puzzle *puzzle, const void *table,
                                      taquin_error *error) {
    /* Naming each tile by its clockwise place in the target makes the target 0..7. */
    struct magic_board board = {{0}};
    for (int place = 0; place < MAGIC_CELLS; place++)
        board.cells[magic_turned(puzzle->order, puzzle->magic.target[place])] =
            (uint8_t)magic_turned(puzzle->order, place);
    size_t first = 0;
    int distance = magic_table_look_up(table, &board, &first);
    size_t length = distance > 0 ? (size_t)distance : 0;
    taquin_magic_result *result = malloc(sizeof *result + length + 1);
    if (!result) {
        error_no_memory(error);
        return NULL;
    }
    char *moves = (char *)(result + 1);
    *result = (taquin_magic_result){.status = distance < 0 ? TAQUIN_UNSOLVABLE : TAQUIN_SOLVED,
                                    .length = length,
                                    .moves = moves};
    for (size_t i = 0; i < length; i++) {
        moves[i] = puzzle->letters[first];
        board = magic_apply(&board, &puzzle->operations[first]);
        magic_table_look_up(table, &board, &first);
    }
    moves[length] = '\0';
    if (distance < 0 || memcmp(board.cells, "\0\1\2\3\4\5\6\7", MAGIC_CELLS) == 0) return result;
    free(result);
    error_set(error, TAQUIN_INTERNAL, NULL, "a solution failed its replay");
    return NULL;
}

taquin_magic_result *taquin_magic_solve(taquin_tables *tables, const taquin_magic *magic,
                                        taquin_error *error) {
    const struct magic_puzzle *puzzle = (const struct magic_puzzle *)magic;
    bool is_shared = tables && !puzzle->has_own_operations;
    void *own = is_shared ? NULL : malloc(MAGIC_TABLE_BYTES);
    if (own) magic_table_fill(own, puzzle->operations, strlen(puzzle->letters));
    const void *table = is_shared ? tables_magic(tables) : own;
    if (!table) error_no_memory(error);
    taquin_magic_result *result = table ? walk_down(puzzle, table, error) : NULL;
    free(own);
    return result;
}

void taquin_magic_result_free(taquin_magic_result *result) {
    free(result);
}
