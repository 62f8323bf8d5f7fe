/* What every subcommand shares: its threads, its tables, and standard error. */
#ifndef TAQUIN_CLI_CONTEXT_H
#define TAQUIN_CLI_CONTEXT_H

#include "api/api.h"
#include "app/build_report.h"
#include "app/flags.h"
#include "app/scheduler.h"
#include "app/ticker.h"

#include <pthread.h>

enum { EXIT_UNSOLVED = 1, MAX_WORKERS = 256, LABEL_BYTES = 160 };

struct detour;

struct context {
    const char *folder;
    const char *encoding; /* of the input; NULL is UTF-8 */
    int workers;
    struct api_service service;
    struct memory memory;
    struct scheduler *scheduler;
    struct detour *detour; /* that its pipelines take, or NULL */
    /* The lock guards standard error and the progress bar. */
    pthread_mutex_t lock;
    bool is_terminal, shows_bar, shows_fraction;
    int64_t next_bar_ms, next_label_ms; /* apart, so that labels alone cannot crowd out the bar */
    struct build_report build_report;
    /* For --progress, which writes lines in place of the bar. */
    bool writes_lines;
    struct ticker line_ticker;
    char label[LABEL_BYTES]; /* the latest */
    double fraction;
    int64_t start_ms, line_ms; /* of the command, and of the last line */
};

enum flag_use { FLAG_OTHER, FLAG_TAKEN, FLAG_BAD };

/* Takes --workers, --tables and --progress, into a context that starts zeroed. */
enum flag_use context_take_flag(struct context *context, struct flags *flags, struct flag *flag);
void context_describe_flags(void);

/* False after a complaint. */
bool context_open(struct context *context);
/* Returns the exit status: `status`, unless a signal has come. */
int context_close(struct context *context, int status);

/* In place of a fraction that is not known. A milestone also gets a line at once, if it is new. */
enum { PROGRESS_UNKNOWN = -1, PROGRESS_MILESTONE = -2 };

static inline bool context_shows_progress(const struct context *context) {
    return context->is_terminal || context->writes_lines;
}

/* Draws a bar, if standard error is a terminal. With --progress, the latest label is instead
 * written as a line every few seconds. */
void context_show_progress(struct context *context, const char *label, double fraction);
/* Takes away a bar of unknown fraction, which belongs to one answer. */
void context_clear_progress(struct context *context);
/* Takes the bar away and holds the lock, so that the caller can print. */
void context_begin_output(struct context *context);
void context_end_output(struct context *context);

/* For work on the caller's thread. It has all the threads, no time limit, and ends on a signal. */
taquin_budget context_budget(const struct context *context);

/* Makes a file the standard input; NULL and "-" leave that as it is. False after a complaint. */
bool open_input(const char *path);
/* Takes --encoding, for a command that has input. */
enum flag_use context_take_encoding(struct context *context, struct flags *flags,
                                    struct flag *flag);
void context_describe_encoding(void);
/* The rest of standard input, converted from the context's encoding and followed by a 0. Release it
 * with free. NULL after a complaint or a signal. */
char *context_read_input(const struct context *context, size_t *bytes);

#endif
