#include "cli/context.h"

#include "app/encoding.h"
#include "app/machine.h"
#include "cli/interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, BAR_EVERY_MS = 100, FIRST_BAR_MS = 300, READ_BYTES = 1 << 16 };
enum { LINE_EVERY_MS = 5000, LINE_TICK_MS = 250 };
enum { MAX_SEARCH_BYTES = 256 << 20 };

enum flag_use context_take_flag(struct context *context, struct flags *flags, struct flag *flag) {
    if (strcmp(flag->word, "--progress") == 0) {
        context->writes_lines = true;
        return FLAG_TAKEN;
    }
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
    flags_describe("progress", NULL, "report progress in lines, even if there is no terminal");
}

void context_begin_output(struct context *context) {
    pthread_mutex_lock(&context->lock);
    if (context->shows_bar) fputs("\r\033[K", stderr);
    context->shows_bar = false;
}

void context_end_output(struct context *context) {
    pthread_mutex_unlock(&context->lock);
}

/* The caller holds the lock. */
static void write_line(struct context *context) {
    context->line_ms = clock_now_ms();
    char share[16] = "";
    if (context->fraction >= 0) snprintf(share, sizeof share, " (%.1f%%)", 100 * context->fraction);
    complain("after %.1f s: %s%s", (double)(context->line_ms - context->start_ms) / 1000,
             context->label, share);
}

static void write_line_if_due(void *argument) {
    struct context *context = argument;
    pthread_mutex_lock(&context->lock);
    if (clock_now_ms() - context->line_ms >= LINE_EVERY_MS) write_line(context);
    pthread_mutex_unlock(&context->lock);
}

static void keep_label(struct context *context, const char *label, double fraction) {
    pthread_mutex_lock(&context->lock);
    bool is_new = strcmp(label, context->label) != 0;
    snprintf(context->label, sizeof context->label, "%s", label);
    context->fraction = fraction;
    if (is_new && fraction == PROGRESS_MILESTONE) write_line(context);
    pthread_mutex_unlock(&context->lock);
}

void context_show_progress(struct context *context, const char *label, double fraction) {
    if (context->writes_lines) keep_label(context, label, fraction);
    if (!context->is_terminal) return;
    pthread_mutex_lock(&context->lock);
    int64_t *next_ms = fraction >= 0 ? &context->next_bar_ms : &context->next_label_ms;
    if (clock_now_ms() >= *next_ms) {
        *next_ms = clock_now_ms() + BAR_EVERY_MS;
        context->shows_bar = true;
        context->shows_fraction = fraction >= 0;
        int filled = (int)(fraction * BAR_WIDTH);
        fprintf(stderr, "\r\033[K%s", label);
        if (fraction >= 0)
            fprintf(stderr, " [%.*s%*s] %3.0f%%", filled, "##############################",
                    BAR_WIDTH - filled, "", 100 * fraction);
    }
    pthread_mutex_unlock(&context->lock);
}

void context_clear_progress(struct context *context) {
    if (!context->is_terminal) return;
    pthread_mutex_lock(&context->lock);
    if (context->shows_bar && !context->shows_fraction) fputs("\r\033[K", stderr);
    context->shows_bar &= context->shows_fraction;
    pthread_mutex_unlock(&context->lock);
}

static void report_build(void *argument, const char *name, double fraction) {
    struct context *context = argument;
    /* On a terminal, the bar takes the place of all lines but the first, and goes at the end. */
    if (!context->is_terminal || fraction == 0 || fraction >= 1) {
        const char *folder = taquin_tables_folder(context->service.tables);
        struct text_buffer line = {0};
        context_begin_output(context);
        if (build_report_line(&context->build_report, folder, name, fraction,
                              text_sink_of_buffer(&line)))
            complain("%s", line.text);
        context_end_output(context);
        free(line.text);
    }
    char label[64];
    snprintf(label, sizeof label, "building the table %s", name);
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
    bool uses_variable = !workers && variable && *variable;
    if (uses_variable && !flags_number("TAQUIN_WORKERS", variable, 1, MAX_WORKERS, &workers))
        return false;
    struct machine machine = machine_measure("");
    if (!workers) workers = machine.cores;
    context->workers = workers < MAX_WORKERS ? (int)workers : MAX_WORKERS;
    context->is_terminal = isatty(STDERR_FILENO) && !context->writes_lines;
    context->start_ms = context->line_ms = clock_now_ms();
    context->fraction = PROGRESS_UNKNOWN;
    snprintf(context->label, sizeof context->label, "working");
    context->next_bar_ms = context->next_label_ms = clock_now_ms() + FIRST_BAR_MS;
    pthread_mutex_init(&context->lock, NULL);
    interrupt_catch();
    /* The tables are not known yet, so searches leave them half of the memory. */
    context->memory.capacity = (uint64_t)machine.memory_bytes / 2;
    context->memory.limits[MEMORY_SEARCH] = (uint64_t)context->workers * MAX_SEARCH_BYTES;
    context->scheduler = scheduler_new(
        &(struct scheduler_options){.cores = context->workers, .memory = &context->memory});
    if (!context->scheduler) return complain("cannot start a thread");
    taquin_tables_options options = TAQUIN_TABLES_OPTIONS_INIT;
    options.folder = context->folder ? context->folder : getenv("TAQUIN_TABLES");
    options.on_progress = report_build;
    options.on_warning = report_warning;
    options.context = context;
    taquin_error error;
    context->service.tables = taquin_tables_open(&options, &error);
    context->service.limits = API_LOCAL_LIMITS;
    bool is_open = context->service.tables || complain("%s", error.message);
    if (is_open && context->writes_lines)
        is_open = ticker_start(&context->line_ticker, LINE_TICK_MS, write_line_if_due, context) ||
                  complain("cannot start a thread");
    if (!is_open) context_close(context, EXIT_USAGE);
    return is_open;
}

int context_close(struct context *context, int status) {
    ticker_stop(&context->line_ticker);
    scheduler_free(context->scheduler);
    context_begin_output(context);
    context_end_output(context);
    taquin_tables_close(context->service.tables);
    return interrupt_status() ? interrupt_status() : status;
}

static bool has_signal_come(void *unused) {
    (void)unused;
    return is_stopping;
}

taquin_budget context_budget(const struct context *context) {
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.max_threads = context->workers;
    budget.max_memory_bytes = (size_t)context->workers * MAX_SEARCH_BYTES;
    if (budget.max_memory_bytes > context->memory.capacity)
        budget.max_memory_bytes = (size_t)context->memory.capacity;
    budget.should_stop = has_signal_come;
    return budget;
}

bool open_input(const char *path) {
    bool is_file = path && strcmp(path, "-") != 0;
    if (!is_file && isatty(STDIN_FILENO)) complain("reading from the keyboard; end with Ctrl-D");
    return !is_file || freopen(path, "r", stdin) ||
           complain("cannot read %s: %s", path, strerror(errno));
}

static char *read_all(FILE *file, size_t *bytes) {
    struct text_buffer copy = {0};
    char block[READ_BYTES];
    size_t got = 0;
    do {
        got = fread(block, 1, sizeof block, file);
    } while (sink_put(text_sink_of_buffer(&copy), block, got) && got > 0);
    bool has_failed = copy.lacks_memory || ferror(file);
    if (has_failed) complain("cannot read the input: %s", strerror(errno));
    *bytes = copy.bytes;
    if (!has_failed && !is_stopping) return copy.text;
    free(copy.text);
    return NULL;
}

enum flag_use context_take_encoding(struct context *context, struct flags *flags,
                                    struct flag *flag) {
    if (strcmp(flag->name, "encoding") != 0) return FLAG_OTHER;
    if (!flags_take_value(flags, flag, false)) return FLAG_BAD;
    context->encoding = flag->value;
    return FLAG_TAKEN;
}

void context_describe_encoding(void) {
    flags_describe("encoding", "NAME", "the input's encoding, such as UTF-16 (default UTF-8)");
}

char *context_read_input(const struct context *context, size_t *bytes) {
    char *raw = read_all(stdin, bytes);
    if (!raw || !encoding_needs_converting(context->encoding)) return raw;
    struct conversion conversion = encoding_convert(context->encoding, raw, *bytes);
    free(raw);
    if (conversion.outcome != CONVERTED) complain("%s", conversion.message);
    *bytes = conversion.bytes;
    return conversion.text;
}
