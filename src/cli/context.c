#include "cli/context.h"

#include "api/machine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, BAR_EVERY_MS = 100, FIRST_BAR_MS = 300, READ_BYTES = 1 << 16 };

enum flag_use context_take_flag(struct context *context, struct flags *flags, struct flag *flag) {
    bool is_workers = strcmp(flag->name, "workers") == 0;
    if (!is_workers && strcmp(flag->name, "tables") != 0) return FLAG_OTHER;
    long long workers = 0;
    if (!flags_take_value(flags, flag, false) ||
        (is_workers && !flags_number("--workers", flag->value, 1, MAX_WORKERS, &workers)))
        return FLAG_BAD;
    if (is_workers)
        context->workers = (int)workers;
    else
        context->folder = flag->value;
    return FLAG_TAKEN;
}

void context_describe_flags(void) {
    flags_describe("workers", "N", "the most threads to use (default: all cores)");
    flags_describe("tables", "DIR",
                   "the tables' folder (default: TAQUIN_TABLES, or the XDG cache)");
}

void context_begin_output(struct context *context) {
    pthread_mutex_lock(&context->lock);
    if (context->shows_bar) fputs("\r\033[K", stderr);
    context->shows_bar = false;
}

void context_end_output(struct context *context) {
    pthread_mutex_unlock(&context->lock);
}

void context_show_progress(struct context *context, const char *label, double fraction) {
    if (!context->is_terminal) return;
    pthread_mutex_lock(&context->lock);
    if (machine_now_ms() >= context->next_bar_ms) {
        context->next_bar_ms = machine_now_ms() + BAR_EVERY_MS;
        context->shows_bar = true;
        int filled = (int)(fraction * BAR_WIDTH);
        fprintf(stderr, "\r\033[K%s", label);
        if (fraction >= 0)
            fprintf(stderr, " [%.*s%*s] %3.0f%%", filled, "##############################",
                    BAR_WIDTH - filled, "", 100 * fraction);
    }
    pthread_mutex_unlock(&context->lock);
}

static void report_build(void *argument, const char *name, double fraction) {
    struct context *context = argument;
    context->is_building = fraction < 1;
    char label[64];
    snprintf(label, sizeof label, "building the table %s", name);
    int tenths = (int)(10 * fraction);
    bool is_news =
        fraction == 0 || (!context->is_terminal && tenths >= context->reported_tenths + 2);
    if (is_news || fraction >= 1) {
        context_begin_output(context);
        if (fraction == 0)
            complain("%s in %s", label, taquin_tables_folder(context->service.tables));
        else if (fraction < 1)
            complain("%s: %d%%", label, 10 * tenths);
        context->reported_tenths = tenths;
        context_end_output(context);
    }
    if (fraction < 1) context_show_progress(context, label, fraction);
}

static void report_warning(void *context, const char *message) {
    context_begin_output(context);
    complain("warning: %s", message);
    context_end_output(context);
}

bool context_open(struct context *context) {
    const char *variable = getenv("TAQUIN_WORKERS");
    long long workers = context->workers;
    if (!workers && variable && *variable &&
        !flags_number("TAQUIN_WORKERS", variable, 1, MAX_WORKERS, &workers))
        return false;
    if (!workers) workers = machine_measure("").cores;
    context->workers = workers < MAX_WORKERS ? (int)workers : MAX_WORKERS;
    context->is_terminal = isatty(STDERR_FILENO);
    context->next_bar_ms = machine_now_ms() + FIRST_BAR_MS;
    pthread_mutex_init(&context->lock, NULL);
    taquin_tables_options options = {
        sizeof options, context->folder ? context->folder : getenv("TAQUIN_TABLES"),
        true,           report_build,
        report_warning, context};
    taquin_error error;
    context->service.tables = taquin_tables_open(&options, &error);
    context->service.limits = (struct api_limits){
        TAQUIN_MAX_SIDE, TAQUIN_UNLIMITED, TAQUIN_UNLIMITED, 100000000, TAQUIN_UNLIMITED, 20000000};
    return context->service.tables || complain("%s", error.message);
}

void context_close(struct context *context) {
    context_begin_output(context);
    context_end_output(context);
    taquin_tables_close(context->service.tables);
}

FILE *open_input(const char *path) {
    if (!path || strcmp(path, "-") == 0) {
        if (isatty(STDIN_FILENO)) complain("reading from the keyboard; end with Ctrl-D");
        return stdin;
    }
    FILE *file = fopen(path, "re");
    if (!file) complain("cannot read %s: %s", path, strerror(errno));
    return file;
}

char *read_all(FILE *file, size_t *bytes) {
    char *text = NULL;
    FILE *copy = open_memstream(&text, bytes);
    char block[READ_BYTES];
    bool is_whole = copy != NULL;
    for (size_t got = 0; is_whole && (got = fread(block, 1, sizeof block, file)) > 0;)
        is_whole = fwrite(block, 1, got, copy) == got;
    if (!is_whole || ferror(file))
        is_whole = complain("cannot read the input: %s", strerror(errno));
    if (copy && fclose(copy) == 0 && is_whole) return text;
    free(text);
    return NULL;
}
