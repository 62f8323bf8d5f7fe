/* The process's one service: its tables, its cores, and what the tables have to tell the user. */
#ifndef TAQUIN_PYTHON_SERVICE_H
#define TAQUIN_PYTHON_SERVICE_H

#include "api/api.h"

#include <stdatomic.h>

/* Cores that calls share. A search borrows helper threads only while some are idle. */
struct cores {
    int count;
    atomic_int busy;
};

struct service {
    struct api_service api;
    struct cores cores;
    atomic_int calls; /* that are running */
};

/* The first needs the GIL. It opens the service if that has had no call yet, and returns NULL when
 * out of memory. */
struct service *service_enter(void);
void service_leave(struct service *service);

/* Whole lines for standard error, on table builds and their troubles; NULL if there are none.
 * Release them with free. It needs no GIL, and is cheap while there are none. */
char *service_take_news(void);

/* Call it once. False when out of memory. */
bool service_survive_forks(void);

#endif
