/* A probe for images that hold no other HTTP client. */
#include "app/flags.h"
#include "http/serve.h"
#include "http/settings.h"

#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TIMEOUT_S = 2 };

static bool is_ready_at(const struct addrinfo *address) {
    static const char request[] = "GET /readyz HTTP/1.0\r\n\r\n";
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0) return false;
    struct timeval timeout = {TIMEOUT_S, 0};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    char reply[1024] = "";
    bool is_sent = connect(fd, address->ai_addr, address->ai_addrlen) == 0 &&
                   send(fd, request, strlen(request), MSG_NOSIGNAL) > 0;
    if (is_sent) recv(fd, reply, sizeof reply - 1, MSG_WAITALL);
    bool is_ready = strncmp(reply + strlen("HTTP/1.1"), " 200 ", 5) == 0;
    close(fd);
    return is_ready;
}

int healthcheck_main(char **words) {
    struct settings settings;
    int status = settings_read(&settings, "healthcheck", words);
    if (status != SETTINGS_GO_ON) return status;
    const char *host = strcmp(settings.host, "0.0.0.0") == 0 ? "127.0.0.1"
                       : strcmp(settings.host, "::") == 0    ? "::1"
                                                             : settings.host;
    char port[8];
    snprintf(port, sizeof port, "%d", (int)settings.port);
    struct addrinfo *addresses = NULL;
    bool is_ready = false;
    if (getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses) == 0) {
        for (const struct addrinfo *address = addresses; address && !is_ready;
             address = address->ai_next)
            is_ready = is_ready_at(address);
        freeaddrinfo(addresses);
    }
    if (!is_ready) complain("no server is ready on %s port %s", host, port);
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
