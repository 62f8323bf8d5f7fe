/* The databases of goal_pdb.h that a taquin_tables keeps for later requests, within
 * GOAL_CACHE_BYTES. The one that has gone unused for longest makes way. Any thread may call these.
 */
#ifndef TAQUIN_TABLES_GOAL_CACHE_H
#define TAQUIN_TABLES_GOAL_CACHE_H

#include "tables/goal_pdb.h"

enum { GOAL_CACHE_BYTES = 72 << 20, GOAL_CACHE_MAX_COUNT = 256 };

/* A built database equal to `like`, or NULL. It stays until it is handed back. */
struct goal_pdb *goal_cache_take(taquin_tables *tables, const struct goal_pdb *like);
/* Offers a built database. If true, it is the cache's, and counts as taken. */
bool goal_cache_add(taquin_tables *tables, struct goal_pdb *pdb);
void goal_cache_hand_back(taquin_tables *tables, struct goal_pdb *pdb);
/* Releases them all; none may be taken. */
void goal_cache_clear(taquin_tables *tables);

#endif
