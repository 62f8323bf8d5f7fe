/* Setting the server up, and taking it down. */
#include "http/serve.h"

#include "app/flags.h"
#include "http/connection.h"
#include "http/loader.h"
#include "http/loop.h"
#include "http/receive.h"

#include <dirent.h>
#include <errno.h>
#include <malloc.h>
#include <netdb.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* A client that has closed only its sending half looks like one that left. So reading heeds a stop
 * only after this long, by when any ordinary body has been read and can be answered. */
enum { READING_GRACE_MS = 250 };

/* Jobs give way to the I/O thread. */
enum { JOB_NICENESS = 5 };
/* The files that the server opens beside its connections: for its loop, and for its tables. */
enum { OWN_FILES = 12, MMAP_FROM_BYTES = 1 << 20 };

static int bind_to(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static int open_listener(const struct settings *settings) {
    char port[8];
    snprintf(port, sizeof port, "%d", (int)settings->port);
    struct addrinfo *addresses = NULL;
    int fault = getaddrinfo(settings->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                            &addresses);
    int listener = -1;
    for (const struct addrinfo *address = addresses; address && listener < 0;
         address = address->ai_next)
        listener = bind_to(address);
    if (listener < 0)
        complain("cannot listen on %s port %s: %s", settings->host, port,
                 fault ? gai_strerror(fault) : strerror(errno));
    if (addresses) freeaddrinfo(addresses);
    return listener;
}

static void announce(struct server *server, int listener) {
    struct sockaddr_storage address = {0};
    socklen_t bytes = sizeof address;
    char host[64] = "";
    char port[8] = "";
    char url[96];
    getsockname(listener, (struct sockaddr *)&address, &bytes);
    getnameinfo((struct sockaddr *)&address, bytes, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(url, sizeof url, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
    struct log_line line;
    struct writer *writer = log_begin(&line, "listening");
    write_string(writer, "url", url);
    write_string(writer, "version", taquin_version());
    write_integer(writer, "workers", server->settings.workers);
    log_end(server->log, &line);
}

/* Those that the process was started with may be any number. */
static int64_t count_open_files(void) {
    DIR *folder = opendir("/proc/self/fd");
    int64_t count = 3;
    for (; folder && readdir(folder); count++) continue;
    /* The list also holds ".", ".." and the folder itself, and the count began at 3. */
    if (folder) count -= 6;
    if (folder) closedir(folder);
    return count;
}

/* Lowers the connections to the files that can be opened. False after a complaint. */
static bool fit_open_files(struct settings *settings) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return true;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_max > INT32_MAX) return true;
    int64_t needed = count_open_files() + OWN_FILES;
    int64_t spare = (int64_t)limit.rlim_max - needed;
    if (spare < settings->max_connections) settings->max_connections = spare;
    if (spare > 0) return true;
    return complain("the limit on open files is %d, but the server needs more than %d; raise it "
                    "with ulimit -n",
                    (int)limit.rlim_max, (int)needed);
}

static struct MHD_Daemon *start_daemon(struct server *server, int listener) {
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, receive_part, server,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, receive_complete, server,
        MHD_OPTION_NOTIFY_CONNECTION, connection_notify, server, MHD_OPTION_URI_LOG_CALLBACK,
        receive_start, server, MHD_OPTION_UNESCAPE_CALLBACK, receive_unescape, server,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->settings.max_connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_POOL_BYTES, MHD_OPTION_END);
}

static void open_memory(struct server *server, uint64_t capacity) {
    const struct settings *settings = &server->settings;
    struct memory *memory = &server->memory;
    memory->capacity = capacity;
    memory->limits[MEMORY_BUFFERS] = (uint64_t)settings->buffer_memory_mb << 20;
    memory->limits[MEMORY_WORK] = memory->limits[MEMORY_BUFFERS];
    memory->limits[MEMORY_SEARCH] = (uint64_t)(settings->workers * settings->search_memory_mb)
                                    << 20;
}

/* Threads inherit the mask, so this comes before any is started. */
static int open_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

static bool serve(struct server *server, int listener) {
    const struct settings *settings = &server->settings;
    int signal_fd = open_signals();
    server->wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (getrandom(&server->id_prefix, sizeof server->id_prefix, GRND_NONBLOCK) < 0)
        server->id_prefix = (uint64_t)clock_now_us() << 20;
    server->service.limits = settings->limits;
    server->service.reading_grace_ms = READING_GRACE_MS;
    server->log = signal_fd >= 0 && server->wake_fd >= 0 ? log_new() : NULL;
    if (server->log) announce(server, listener);
    struct loader *loader = server->log ? loader_start(server) : NULL;
    if (loader)
        server->scheduler = scheduler_new(&(struct scheduler_options){
            .cores = (int)settings->workers, .memory = &server->memory, .niceness = JOB_NICENESS});
    if (server->scheduler) server->daemon = start_daemon(server, listener);
    bool has_started = server->daemon != NULL;
    if (has_started) {
        loop_run(server, listener, signal_fd);
        MHD_stop_daemon(server->daemon);
    } else {
        complain("cannot start the server: %s", strerror(errno));
    }
    scheduler_free(server->scheduler);
    loader_stop(loader);
    log_free(server->log);
    return has_started;
}

int serve_main(char **words) {
    struct server server = {0};
    int status = settings_read(&server.settings, "serve", words);
    if (status != SETTINGS_GO_ON) return status;
    open_memory(&server, settings_fit(&server.settings, machine_measure("")));
    if (!fit_open_files(&server.settings)) return EXIT_FAILURE;
    /* A fixed threshold keeps large blocks out of the heap, which would not give them back. */
    mallopt(M_MMAP_THRESHOLD, MMAP_FROM_BYTES);
    mallopt(M_TRIM_THRESHOLD, 4 * MMAP_FROM_BYTES);
    int listener = open_listener(&server.settings);
    return listener >= 0 && serve(&server, listener) ? EXIT_SUCCESS : EXIT_FAILURE;
}
