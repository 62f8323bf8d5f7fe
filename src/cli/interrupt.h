/* SIGINT and SIGTERM. The first stops the work, whose results so far are still printed; a second
 * ends the process at once. */
#ifndef TAQUIN_CLI_INTERRUPT_H
#define TAQUIN_CLI_INTERRUPT_H

#include <stdatomic.h>
#include <stdbool.h>

/* Set by the first signal, and by anything else that should end the work. */
extern atomic_bool is_stopping;

/* Installs the handlers, which PID 1 needs even to be ended. Call it on the thread that reads
 * standard input: a signal makes that input end, even in mid-read. */
void interrupt_catch(void);

/* 128 plus the first signal's number, as a shell would report it; 0 when none has come. */
int interrupt_status(void);

#endif
