/* The goals that have a name. */
#ifndef TAQUIN_CORE_GOALS_H
#define TAQUIN_CORE_GOALS_H

#include <stdint.h>

enum named_goal { GOAL_BLANK_LAST, GOAL_BLANK_FIRST, GOAL_SNAIL, GOAL_SNAKE, GOAL_COUNT };

/* For messages. */
#define GOAL_NAME_LIST "blank-last, blank-first, snail, snake"

extern const char *const GOAL_NAMES[GOAL_COUNT];

/* Writes the goal cell of each tile in ascending order, and then the blank's. */
void goal_cells(enum named_goal goal, int width, int height, uint16_t *cells);

#endif
