#include "http/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 20, GATHER_US = 2000, LAST_WAIT_S = 1 };

struct log {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t has_lines;
    char *filling;
    size_t filled;
    _Atomic uint64_t dropped;
    bool is_closing;
    bool is_mid_line; /* a write failed in the middle of a line */
    char buffers[2][BUFFER_BYTES];
};

/* Returns how many bytes were written before an error, such as a full disk. */
static size_t write_fully(const char *text, size_t bytes) {
    size_t done = 0;
    while (done < bytes) {
        ssize_t written = write(STDOUT_FILENO, text + done, bytes - done);
        if (written > 0)
            done += (size_t)written;
        else if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1); /* a non-blocking pipe */
        else if (written == 0 || errno != EINTR)
            break;
    }
    return done;
}

/* Returns how many of the lines are lost. */
static uint64_t write_buffer(struct log *log, const char *text, size_t bytes) {
    /* A line that was cut is ended first, so that it spoils no other. */
    if (log->is_mid_line) log->is_mid_line = write_fully("\n", 1) == 0;
    size_t done = log->is_mid_line ? 0 : write_fully(text, bytes);
    if (done > 0) log->is_mid_line = text[done - 1] != '\n';
    uint64_t lost = 0;
    for (; done < bytes; done++) lost += text[done] == '\n';
    return lost;
}

static void *write_lines(void *argument) {
    struct log *log = argument;
    for (bool is_last = false; !is_last;) {
        pthread_mutex_lock(&log->lock);
        while (log->filled == 0 && !log->is_closing) pthread_cond_wait(&log->has_lines, &log->lock);
        const char *text = log->filling;
        size_t bytes = log->filled;
        log->filling = log->buffers[text == log->buffers[0]];
        log->filled = 0;
        is_last = log->is_closing;
        pthread_mutex_unlock(&log->lock);
        log->dropped += write_buffer(log, text, bytes);
        usleep(GATHER_US);
    }
    return NULL;
}

struct log *log_new(void) {
    struct log *log = calloc(1, sizeof *log);
    if (!log) return NULL;
    log->filling = log->buffers[0];
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->has_lines, NULL);
    if (pthread_create(&log->thread, NULL, write_lines, log) == 0) return log;
    free(log);
    return NULL;
}

void log_free(struct log *log) {
    if (!log) return;
    pthread_mutex_lock(&log->lock);
    log->is_closing = true;
    pthread_cond_signal(&log->has_lines);
    pthread_mutex_unlock(&log->lock);
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += LAST_WAIT_S;
    /* A thread that is stuck in write keeps its memory until the process ends. */
    if (pthread_timedjoin_np(log->thread, NULL, &until) == 0) free(log);
}

struct writer *log_begin(struct log_line *line, const char *event) {
    line->writer =
        (struct writer){.text = line->text, .capacity = sizeof line->text - 1, .is_fixed = true};
    struct timespec now;
    struct tm parts;
    char time[48];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t used = strftime(time, sizeof time, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(time + used, sizeof time - used, ".%03ldZ", now.tv_nsec / 1000000);
    write_open(&line->writer, NULL, '{');
    write_string(&line->writer, "time", time);
    write_string(&line->writer, "event", event);
    return &line->writer;
}

void log_end(struct log *log, struct log_line *line) {
    write_close(&line->writer, '}');
    size_t bytes = line->writer.bytes;
    line->text[bytes++] = '\n';
    pthread_mutex_lock(&log->lock);
    if (writer_failed(&line->writer) || log->filled + bytes > BUFFER_BYTES) {
        log->dropped++;
    } else {
        memcpy(log->filling + log->filled, line->text, bytes);
        if (log->filled == 0) pthread_cond_signal(&log->has_lines);
        log->filled += bytes;
    }
    pthread_mutex_unlock(&log->lock);
}

void log_message(struct log *log, const char *event, const char *message) {
    struct log_line line;
    write_string(log_begin(&line, event), "message", message);
    log_end(log, &line);
}

uint64_t log_dropped(struct log *log) {
    return log->dropped;
}
