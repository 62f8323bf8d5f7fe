/* A list under one lock, the most recently used first. */
#include "tables/goal_cache.h"

#include "tables/slot.h"

/* The link to an equal database, or the one at the list's end. */
static struct goal_pdb **find(taquin_tables *tables, const struct goal_pdb *like) {
    struct goal_pdb **link = &tables->goal_pdbs;
    while (*link && !goal_pdbs_are_equal(*link, like)) link = &(*link)->next;
    return link;
}

static void put_first(taquin_tables *tables, struct goal_pdb *pdb) {
    pdb->next = tables->goal_pdbs;
    pdb->users++;
    tables->goal_pdbs = pdb;
}

struct goal_pdb *goal_cache_take(taquin_tables *tables, const struct goal_pdb *like) {
    pthread_mutex_lock(&tables->goal_lock);
    struct goal_pdb **link = find(tables, like);
    struct goal_pdb *pdb = *link;
    if (pdb) {
        *link = pdb->next;
        put_first(tables, pdb);
    }
    pthread_mutex_unlock(&tables->goal_lock);
    return pdb;
}

/* Makes room for one more database of that size, unless those in use leave none. */
static bool make_room(taquin_tables *tables, size_t bytes) {
    size_t count = 1;
    for (const struct goal_pdb *pdb = tables->goal_pdbs; pdb; pdb = pdb->next) {
        bytes += pdb->users ? pdb->entries : 0;
        count += pdb->users > 0;
    }
    if (bytes > GOAL_CACHE_BYTES || count > GOAL_CACHE_MAX_COUNT) return false;
    for (struct goal_pdb **link = &tables->goal_pdbs, *pdb; (pdb = *link);) {
        bytes += pdb->users ? 0 : pdb->entries;
        count += pdb->users == 0;
        if (pdb->users || (bytes <= GOAL_CACHE_BYTES && count <= GOAL_CACHE_MAX_COUNT)) {
            link = &pdb->next;
        } else {
            *link = pdb->next;
            goal_pdb_free(pdb);
        }
    }
    return true;
}

bool goal_cache_add(taquin_tables *tables, struct goal_pdb *pdb) {
    pthread_mutex_lock(&tables->goal_lock);
    bool is_kept = !*find(tables, pdb) && make_room(tables, pdb->entries);
    if (is_kept) put_first(tables, pdb);
    pthread_mutex_unlock(&tables->goal_lock);
    return is_kept;
}

void goal_cache_hand_back(taquin_tables *tables, struct goal_pdb *pdb) {
    pthread_mutex_lock(&tables->goal_lock);
    pdb->users--;
    pthread_mutex_unlock(&tables->goal_lock);
}

void goal_cache_clear(taquin_tables *tables) {
    for (struct goal_pdb *pdb; (pdb = tables->goal_pdbs);) {
        tables->goal_pdbs = pdb->next;
        goal_pdb_free(pdb);
    }
}
