/* Pattern databases for one open goal, small enough to be built within a request.
 *
 * A pattern is a few whole kinds. An entry is the fewest moves that bring its tiles and the blank
 * to where the goal allows, if all other tiles are alike. Every move counts, whichever tile makes
 * it: under an open goal most moves are those of unnamed tiles. So patterns do not add up, and a
 * search takes the highest.
 *
 * An entry's index is the blank's cell, plus each kind's rank times its stride. The rank numbers
 * the set of cells that the kind holds. Indices whose kinds overlap go unused, so that a move
 * changes only the term of the tile that it shifts. */
#ifndef TAQUIN_TABLES_GOAL_PDB_H
#define TAQUIN_TABLES_GOAL_PDB_H

#include "core/board.h"
#include "runtime/budget.h"

enum { GOAL_PDB_MAX_KINDS = 8, GOAL_PDB_MAX_COPIES = 12 };
/* A kind of several tiles can join a pattern on boards of up to so many cells. */
enum { GOAL_PDB_MASK_CELLS = 64 };

/* What a cell of the goal means to a pattern, if it does not want its kind of that number. */
enum { ROLE_OTHER = GOAL_PDB_MAX_KINDS, ROLE_BLANK, ROLE_FREE };

/* All that a database depends on. Zero it first, since it is compared as bytes. */
struct goal_pattern {
    int32_t width, height;
    int32_t metric;
    int32_t kind_count;
    uint8_t copies[GOAL_PDB_MAX_KINDS]; /* the board's tiles of each kind */
};

struct goal_pdb {
    struct goal_pattern pattern;
    uint32_t strides[GOAL_PDB_MAX_KINDS];
    size_t entries;
    uint8_t *distances; /* NULL until it is built; 255 stands for any more too */
    /* For goal_cache.h. */
    struct goal_pdb *next;
    int users;
    uint8_t roles[]; /* of each cell */
};

/* Pascal's triangle, for ranking sets of cells in the combinatorial number system. */
struct binomials {
    uint32_t of[GOAL_PDB_MAX_COPIES + 1]
               [GOAL_PDB_MASK_CELLS]; /* [k][n]; wraps where it is unused */
};

void binomials_fill(struct binomials *binomials);

static inline uint32_t binomials_rank(const struct binomials *binomials, uint64_t cells) {
    uint32_t rank = 0;
    for (int count = 1; cells; cells &= cells - 1)
        rank += binomials->of[count++][__builtin_ctzll(cells)];
    return rank;
}

/* How many ranks a kind of so many tiles has; the rank of a lone tile is its cell. */
double goal_pdb_ranks(int cells, int copies);

/* An unbuilt database for these kinds of a board with an open goal, in rising order. NULL when out
 * of memory. */
struct goal_pdb *goal_pdb_new(const struct board *board, taquin_metric metric,
                              const uint16_t *kinds, int count);
/* Fills it, at about 20 ns an entry. False if the budget ends first, or memory runs out. */
bool goal_pdb_build(struct goal_pdb *pdb, struct budget *budget);
bool goal_pdbs_are_equal(const struct goal_pdb *first, const struct goal_pdb *second);
/* Accepts NULL. */
void goal_pdb_free(struct goal_pdb *pdb);

#endif
