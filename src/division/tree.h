/* The search tree of a divided proof. A node is known by its path from the root.
 *
 * Paths are ordered as in tables/automaton.h: by length, and then step by step, with east before
 * west before north before south. The earliest solution in that order is a shortest one, and every
 * start of it is the earliest path to its board. It is the one solution that no pruning skips. */
#ifndef TAQUIN_DIVISION_TREE_H
#define TAQUIN_DIVISION_TREE_H

#include "division/division.h"
#include "solvers/ida/open_search.h"

struct tree {
    const struct proof_question *question;
    struct board root; /* the question's board, or its inverse */
    bool is_backwards;
    int variation;
};

/* One move: so many equal steps. */
struct move {
    uint8_t step, count;
};

enum { MAX_CHILDREN_OF_NODE = 2 * TAQUIN_MAX_SIDE };

/* A solution that is too long costs the proof another bound, and only a wide beam finds a shorter
 * one. So attempts get a share of the time that the proof is likely to take. The parts make them,
 * if each can afford the longest one; otherwise division_begin does. */
enum { ATTEMPTS_DIVISOR = 16 };
/* No piece of work takes longer, and so a kill loses no more. */
enum { LONGEST_PIECE_MS = 20000 };

/* The question as a whole problem. */
struct instance question_instance(const struct proof_question *question, struct budget *budget);

/* False when out of memory. Close the tree either way. */
bool tree_open(struct tree *tree, const struct proof_question *question,
               const struct proof_part *part);
void tree_close(struct tree *tree);

/* Lists in order the moves that may follow a legal path, and returns their number. */
size_t tree_moves(const struct tree *tree, taquin_path path,
                  struct move moves[MAX_CHILDREN_OF_NODE]);
/* False when out of memory. */
bool path_add_move(struct path *path, struct move move);

static inline taquin_path path_view(const struct path *path) {
    return (taquin_path){path->steps, path->count};
}

/* What one thread needs to search the subtrees of a tree, one after another. It must not be moved.
 */
struct explorer {
    const struct tree *tree;
    struct budget budget;
    struct goal_databases goal_databases;
    struct board board;
    struct subtree subtree;
    struct instance instance;
    int64_t depth;      /* of the present node: its g */
    struct proof proof; /* for the present node */
};

/* It gets one thread's share of `whole`. False when out of memory. Close it either way. */
bool explorer_open(struct explorer *explorer, const struct tree *tree, const struct budget *whole);
void explorer_close(struct explorer *explorer);
/* Sets its board to a node's. False if the path is illegal. */
bool explorer_go_to(struct explorer *explorer, taquin_path path);
/* Opens the proof for that node, whose path must outlive it. The caller closes it. */
void explorer_open_proof(struct explorer *explorer);
/* Once the proof has found a solution: writes the whole solution of the question. False when out of
 * memory. */
bool explorer_solution(const struct explorer *explorer, struct path *solution);

#endif
