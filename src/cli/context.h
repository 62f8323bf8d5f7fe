/* What every subcommand shares: its threads, its tables, and standard error. */
#ifndef TAQUIN_CLI_CONTEXT_H
#define TAQUIN_CLI_CONTEXT_H

#include "api/api.h"
#include "api/flags.h"

#include <pthread.h>
#include <stdatomic.h>

enum { EXIT_UNSOLVED = 1, MAX_WORKERS = 256 };

struct context {
    const char *folder;
    int workers;
    struct api_service service;
    atomic_bool is_building;
    /* The lock guards standard error and the progress bar. */
    pthread_mutex_t lock;
    bool is_terminal, shows_bar;
    int64_t next_bar_ms;
    int reported_tenths;
};

enum flag_use { FLAG_OTHER, FLAG_TAKEN, FLAG_BAD };

/* Takes --workers and --tables, into a context that starts zeroed. */
enum flag_use context_take_flag(struct context *context, struct flags *flags, struct flag *flag);
void context_describe_flags(void);

/* False after a complaint. */
bool context_open(struct context *context);
void context_close(struct context *context);

/* Draws a bar, if standard error is a terminal. A negative fraction is an unknown one. */
void context_show_progress(struct context *context, const char *label, double fraction);
/* Takes the bar away and holds the lock, so that the caller can print. */
void context_begin_output(struct context *context);
void context_end_output(struct context *context);

/* Opens a file, or standard input for NULL or "-". NULL after a complaint. */
FILE *open_input(const char *path);
/* The rest of a file, ending with 0; release it with free. NULL after a complaint. */
char *read_all(FILE *file, size_t *bytes);

#endif
