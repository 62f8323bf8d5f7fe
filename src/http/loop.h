/* The event loop: its deadlines for connections, and the steps of a shutdown that loses no reply.
 */
#ifndef TAQUIN_HTTP_LOOP_H
#define TAQUIN_HTTP_LOOP_H

#include "http/server.h"

/* Serves until a signal comes on signal_fd and the accepted requests have their replies. After it,
 * no job is left and no connection is suspended. */
void loop_run(struct server *server, int listener, int signal_fd);

enum connection_state {
    CONNECTION_NEW,
    CONNECTION_IDLE,
    CONNECTION_RECEIVING,
    CONNECTION_WORKING,
    CONNECTION_SENDING,
    CONNECTION_STREAMING /* entered anew each time that the client takes a part */
};

struct connection {
    int fd;
    enum connection_state state;
    int64_t since_ms;
    bool is_checked; /* for having been closed, since it entered this state */
    LIST_ENTRY(connection) link;
};

/* MHD's callback for a connection's start and end. */
void connection_notify(void *server, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode code);

/* Restarts a connection's deadline, which depends on its state. MHD's own timeout counts only
 * silence, which a client that sends a byte now and then would pass. */
void connection_enter(struct MHD_Connection *handle, enum connection_state state);

#endif
