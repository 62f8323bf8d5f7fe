#include "cli/interrupt.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { SIGNAL_STATUS_BASE = 128 };

atomic_bool is_stopping;

static atomic_int first_signal;
static pthread_t reading_thread;
static int ended_input = -1; /* a pipe that has no writer */

static void handle_signal(int number) {
    int saved_errno = errno;
    if (!pthread_equal(pthread_self(), reading_thread)) {
        pthread_kill(reading_thread, number);
    } else if (atomic_exchange(&first_signal, number) != 0) {
        _exit(SIGNAL_STATUS_BASE + number);
    } else {
        is_stopping = true;
        /* A read that this has interrupted starts again, and finds the end. */
        dup2(ended_input, STDIN_FILENO);
    }
    errno = saved_errno;
}

void interrupt_catch(void) {
    int ends[2];
    if (pipe(ends) == 0) {
        ended_input = ends[0];
        close(ends[1]);
    }
    reading_thread = pthread_self();
    struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

int interrupt_status(void) {
    return first_signal ? SIGNAL_STATUS_BASE + first_signal : 0;
}
