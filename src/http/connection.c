#include "http/connection.h"

#include <stdlib.h>
#include <sys/socket.h>

enum { CROWDED_PATIENCE_MS = 1000, FIRST_REQUEST_MS = 250, SETTLED_MS = 100 };

void connection_notify(void *server, struct MHD_Connection *handle, void **context,
                       enum MHD_ConnectionNotificationCode code) {
    struct server *owner = server;
    struct connection *connection = *context;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        if (!connection) return;
        LIST_REMOVE(connection, link);
        owner->connection_count--;
        free(connection);
        return;
    }
    int fd = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *context = connection = malloc(sizeof *connection);
    if (!connection) {
        shutdown(fd, SHUT_RDWR);
        return;
    }
    *connection = (struct connection){.fd = fd, .since_ms = clock_now_ms()};
    LIST_INSERT_HEAD(&owner->connections, connection, link);
    owner->connection_count++;
}

void connection_enter(struct MHD_Connection *handle, enum connection_state state) {
    struct connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection) return;
    connection->state = state;
    connection->is_checked = false;
    connection->since_ms = clock_now_ms();
}

/* MHD misses the end of a stream that arrives together with data, and would wait for more. */
static bool has_ended_unseen(struct connection *connection) {
    bool is_due = connection->state == CONNECTION_RECEIVING || !connection->is_checked;
    connection->is_checked = true;
    char byte = 0;
    if (connection->state == CONNECTION_SENDING || connection->state == CONNECTION_STREAMING)
        return false;
    return is_due && recv(connection->fd, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0;
}

void connections_sweep(struct server *server) {
    const struct settings *settings = &server->settings;
    bool is_crowded = server->connection_count >= settings->max_connections * 9 / 10;
    int64_t now_ms = clock_now_ms();
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, link) {
        bool may_idle =
            connection->state == CONNECTION_IDLE || connection->state == CONNECTION_STREAMING;
        int64_t limit_ms = may_idle ? settings->idle_timeout_ms : settings->request_timeout_ms;
        if (is_crowded && limit_ms > CROWDED_PATIENCE_MS) limit_ms = CROWDED_PATIENCE_MS;
        int64_t age_ms = now_ms - connection->since_ms;
        if (connection->state == CONNECTION_WORKING) continue;
        if (age_ms > limit_ms || (age_ms > SETTLED_MS && has_ended_unseen(connection)))
            shutdown(connection->fd, SHUT_RDWR);
    }
}

bool connections_expect_request(const struct server *server) {
    int64_t now_ms = clock_now_ms();
    const struct connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, link) {
        bool has_just_connected =
            connection->state == CONNECTION_NEW && now_ms - connection->since_ms < FIRST_REQUEST_MS;
        if (connection->state == CONNECTION_RECEIVING || has_just_connected) return true;
    }
    return false;
}
