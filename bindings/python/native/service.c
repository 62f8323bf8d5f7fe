#include "service.h"

#include "app/build_report.h"
#include "app/machine.h"
#include "core/printable.h"

#include <pthread.h>
#include <stdlib.h>

static struct service *current;

/* Any thread may build a table, but only one that Python knows may write to sys.stderr. */
static struct news {
    pthread_mutex_t lock;
    struct text_buffer lines;
    struct build_report report;
    atomic_bool has_lines;
} news = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The caller holds the lock. */
static void add_line(const char *start, const char *rest) {
    struct text_sink out = text_sink_of_buffer(&news.lines);
    sink_puts(out, start);
    sink_puts(out, rest);
    sink_puts(out, "\n");
    news.has_lines = true;
}

static void report_build(void *context, const char *name, double fraction) {
    const struct service *service = context;
    const char *folder = taquin_tables_folder(service->api.tables);
    struct text_buffer line = {0};
    pthread_mutex_lock(&news.lock);
    if (build_report_line(&news.report, folder, name, fraction, text_sink_of_buffer(&line))) {
        make_printable(line.text);
        add_line("taquin: ", line.text);
    }
    pthread_mutex_unlock(&news.lock);
    free(line.text);
}

static void report_warning(void *context, const char *message) {
    (void)context;
    pthread_mutex_lock(&news.lock);
    add_line("taquin: warning: ", message);
    pthread_mutex_unlock(&news.lock);
}

char *service_take_news(void) {
    if (!news.has_lines) return NULL;
    pthread_mutex_lock(&news.lock);
    char *lines = news.lines.text;
    news.lines = (struct text_buffer){0};
    news.has_lines = false;
    pthread_mutex_unlock(&news.lock);
    return lines;
}

static struct service *open_service(void) {
    struct service *service = calloc(1, sizeof *service);
    if (!service) return NULL;
    taquin_tables_options options = TAQUIN_TABLES_OPTIONS_INIT;
    options.folder = getenv("TAQUIN_TABLES");
    options.on_progress = report_build;
    options.on_warning = report_warning;
    options.context = service;
    service->api.tables = taquin_tables_open(&options, NULL);
    service->api.limits = API_LOCAL_LIMITS;
    service->cores.count = machine_measure("").cores;
    if (service->api.tables) return service;
    free(service);
    return NULL;
}

struct service *service_enter(void) {
    if (!current) current = open_service();
    if (current) current->calls++;
    return current;
}

void service_leave(struct service *service) {
    service->calls--;
}

/* A child has only the thread that forked. If other threads were in calls, they may hold the
 * tables' locks for ever, and so the child opens tables of its own. Otherwise it shares the
 * parent's loaded tables, at no cost in memory. */
static void enter_child(void) {
    if (!current || current->calls == 0) return;
    current = NULL;
    news = (struct news){.lock = PTHREAD_MUTEX_INITIALIZER};
}

bool service_survive_forks(void) {
    return pthread_atfork(NULL, NULL, enter_child) == 0;
}
