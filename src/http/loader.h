/* The thread that loads or builds the default tables, and then any other that appears in their
 * folder. */
#ifndef TAQUIN_HTTP_LOADER_H
#define TAQUIN_HTTP_LOADER_H

#include "http/server.h"

struct loader;

/* Opens the server's tables and starts. NULL on a failure. */
struct loader *loader_start(struct server *server);
/* Stops any build, and closes the tables. */
void loader_stop(struct loader *loader);

#endif
