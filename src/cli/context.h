/* What every subcommand shares: its threads, its tables, and standard error. */
#ifndef TAQUIN_CLI_CONTEXT_H
#define TAQUIN_CLI_CONTEXT_H

#include "api/api.h"
#include "app/build_report.h"
#include "app/flags.h"
#include "app/scheduler.h"

#include <pthread.h>

enum { EXIT_UNSOLVED = 1, MAX_WORKERS = 256 };

struct context {
    const char *folder;
    const char *encoding; /* of the input; NULL is UTF-8 */
    int workers;
    struct api_service service;
    struct memory memory;
    struct scheduler *scheduler;
    /* The lock guards standard error and the progress bar. */
    pthread_mutex_t lock;
    bool is_terminal, shows_bar, shows_fraction;
    int64_t next_bar_ms, next_label_ms; /* apart, so that labels alone cannot crowd out the bar */
    struct build_report build_report;
};

enum flag_use { FLAG_OTHER, FLAG_TAKEN, FLAG_BAD };

/* Takes --workers and --tables, into a context that starts zeroed. */
enum flag_use context_take_flag(struct context *context, struct flags *flags, struct flag *flag);
void context_describe_flags(void);

/* False after a complaint. */
bool context_open(struct context *context);
/* Returns the exit status: `status`, unless a signal has come. */
int context_close(struct context *context, int status);

/* Draws a bar, if standard error is a terminal. A negative fraction is an unknown one. */
void context_show_progress(struct context *context, const char *label, double fraction);
/* Takes away a bar of unknown fraction, which belongs to one answer. */
void context_clear_progress(struct context *context);
/* Takes the bar away and holds the lock, so that the caller can print. */
void context_begin_output(struct context *context);
void context_end_output(struct context *context);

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
