#include "http/loader.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NAP_US = 20000, NAPS_PER_LOOK = 50, NAPS_AFTER_FAILURE = 1500, BUILD_NICENESS = 10 };

struct loader {
    struct server *server;
    pthread_t thread;
    atomic_bool is_stopping;
};

static bool is_stopping(void *context) {
    return ((struct loader *)context)->is_stopping;
}

static void warn(void *context, const char *message) {
    log_message(((struct loader *)context)->server->log, "warning", message);
}

static void report_progress(void *context, const char *name, double fraction) {
    if (fraction > 0) return;
    struct log_line line;
    write_string(log_begin(&line, "building"), "table", name);
    log_end(((struct loader *)context)->server->log, &line);
}

static bool load_wanted(struct loader *loader) {
    struct server *server = loader->server;
    taquin_tables *tables = server->service.tables;
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.max_threads = (int)server->settings.workers;
    budget.should_stop = is_stopping;
    budget.context = loader;
    taquin_table_info info;
    taquin_error error;
    for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++) {
        if (info.state == TAQUIN_TABLE_READY ||
            (info.state == TAQUIN_TABLE_MISSING && !info.is_default))
            continue;
        if (!taquin_tables_load(tables, info.name, &budget, &error)) {
            if (error.code != TAQUIN_STOPPED) warn(loader, error.message);
            return false;
        }
        struct log_line line;
        write_string(log_begin(&line, "loaded"), "table", info.name);
        log_end(server->log, &line);
    }
    return true;
}

static void *keep_loading(void *argument) {
    struct loader *loader = argument;
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + BUILD_NICENESS);
    while (!loader->is_stopping) {
        int naps = load_wanted(loader) ? NAPS_PER_LOOK : NAPS_AFTER_FAILURE;
        while (naps-- > 0 && !loader->is_stopping) usleep(NAP_US);
    }
    return NULL;
}

struct loader *loader_start(struct server *server) {
    struct loader *loader = calloc(1, sizeof *loader);
    if (!loader) return NULL;
    loader->server = server;
    taquin_tables_options options = {
        sizeof options, server->settings.tables, false, report_progress, warn, loader};
    server->service.tables = taquin_tables_open(&options, NULL);
    if (server->service.tables && pthread_create(&loader->thread, NULL, keep_loading, loader) == 0)
        return loader;
    taquin_tables_close(server->service.tables);
    free(loader);
    return NULL;
}

void loader_stop(struct loader *loader) {
    if (!loader) return;
    loader->is_stopping = true;
    pthread_join(loader->thread, NULL);
    taquin_tables_close(loader->server->service.tables);
    free(loader);
}
