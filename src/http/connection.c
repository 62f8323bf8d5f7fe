#include "http/connection.h"

#include <stdlib.h>
#include <sys/socket.h>

enum { CROWDED_PATIENCE_MS = 1000, FIRST_REQUEST_MS = 250 };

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
    *connection = (struct connection){.fd = fd, .since_ms = machine_now_ms()};
    LIST_INSERT_HEAD(&owner->connections, connection, link);
    owner->connection_count++;
}

void *connection_heard_line(void *server, const char *uri, struct MHD_Connection *handle) {
    (void)server;
    (void)uri;
    connection_enter(handle, CONNECTION_RECEIVING);
    return NULL;
}

void connection_enter(struct MHD_Connection *handle, enum connection_state state) {
    struct connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection) return;
    connection->state = state;
    connection->since_ms = machine_now_ms();
}

void connections_sweep(struct server *server) {
    const struct settings *settings = &server->settings;
    bool is_crowded = server->connection_count >= settings->max_connections * 9 / 10;
    int64_t now_ms = machine_now_ms();
    struct connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, link) {
        int64_t limit_ms = connection->state == CONNECTION_IDLE ? settings->idle_timeout_ms
                                                                : settings->request_timeout_ms;
        if (is_crowded && limit_ms > CROWDED_PATIENCE_MS) limit_ms = CROWDED_PATIENCE_MS;
        if (connection->state != CONNECTION_WORKING && now_ms - connection->since_ms > limit_ms)
            shutdown(connection->fd, SHUT_RDWR);
    }
}

bool connections_expect_request(const struct server *server) {
    int64_t now_ms = machine_now_ms();
    const struct connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, link) {
        if (connection->state == CONNECTION_RECEIVING ||
            (connection->state == CONNECTION_NEW &&
             now_ms - connection->since_ms < FIRST_REQUEST_MS))
            return true;
    }
    return false;
}
