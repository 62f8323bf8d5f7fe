/* The bounded search for a goal that is not open. It uses the best table that is loaded, and
 * changes to a better one when that comes. Without any, it uses the Manhattan distance. */
#ifndef TAQUIN_SOLVERS_IDA_ORDINARY_SEARCH_H
#define TAQUIN_SOLVERS_IDA_ORDINARY_SEARCH_H

#include "solvers/ida/proof.h"

search_maker ordinary_search_new;

#endif
