/* The event loop, and the steps of a shutdown that loses no reply.
 */
#ifndef TAQUIN_HTTP_LOOP_H
#define TAQUIN_HTTP_LOOP_H

#include "http/server.h"

/* Serves until a signal comes on signal_fd and the accepted requests have their replies. After it,
 * no job is left and no connection is suspended. */
void loop_run(struct server *server, int listener, int signal_fd);

#endif
