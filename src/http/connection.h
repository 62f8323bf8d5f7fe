/* Deadlines for connections. MHD's own timeout counts only silence, and so misses a
 * client that sends a byte now and then. */
#ifndef TAQUIN_HTTP_CONNECTION_H
#define TAQUIN_HTTP_CONNECTION_H

#include "http/server.h"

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

/* Restarts a connection's deadline, which depends on its state. */
void connection_enter(struct MHD_Connection *handle, enum connection_state state);

/* Closes the connections that are overdue; near the limit on connections, also the slow ones. */
void connections_sweep(struct server *server);
/* Whether a request has begun to arrive, or a client has only just connected. */
bool connections_expect_request(const struct server *server);

#endif
