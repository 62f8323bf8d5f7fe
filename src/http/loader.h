/* The server's tables, and the two threads that provide them. The watcher loads each sound file
 * that is or appears in the folder, as a private copy. The builder, at a lower priority, makes the
 * default tables that have no sound file, and the optional ones whose files are outdated. */
#ifndef TAQUIN_HTTP_LOADER_H
#define TAQUIN_HTTP_LOADER_H

#include "http/server.h"

struct loader;

/* Opens the server's tables and starts. NULL on a failure. */
struct loader *loader_start(struct server *server);
/* Stops any load or build, and closes the tables. Accepts NULL. */
void loader_stop(struct loader *loader);

#endif
