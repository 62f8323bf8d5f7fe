#include "http/settings.h"

#include "app/flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum kind { TEXT, NUMBER, SWITCH };
enum { DAY_MS = 86400000, MAX_WORKERS = 256 };
enum { UNSET = -1, USUAL_QUEUE = 256, USUAL_CONNECTIONS = 4096, FEWEST_CONNECTIONS = 8 };

#define AT(member) offsetof(struct settings, member)
#define GIB (1LL << 30)

static const struct setting {
    const char *name;
    enum kind kind;
    size_t offset;
    long long least, most;
    const char *help;
} SETTINGS[] = {
    {"host", TEXT, AT(host), 0, 0, "the address to listen on"},
    {"port", NUMBER, AT(port), 0, 65535, "the port; 0 picks a free one"},
    {"tables", TEXT, AT(tables), 0, 0, "the tables' folder (default: the XDG cache)"},
    {"workers", NUMBER, AT(workers), 1, MAX_WORKERS, "cores to search on (default: all allowed)"},
    {"queue", NUMBER, AT(queue), 0, 100000,
     "requests that may wait for a worker (256, or fewer under a low memory limit)"},
    {"search_memory_mb", NUMBER, AT(search_memory_mb), 1, 1 << 20, "for one search, at most"},
    {"buffer_memory_mb", NUMBER, AT(buffer_memory_mb), 1, 1 << 20,
     "for all large bodies and replies, at most"},
    {"max_connections", NUMBER, AT(max_connections), FEWEST_CONNECTIONS, 1 << 20,
     "open at once (4096, or fewer under a low memory limit)"},
    {"request_timeout_ms", NUMBER, AT(request_timeout_ms), 1, DAY_MS,
     "to send a request, or to take a reply"},
    {"idle_timeout_ms", NUMBER, AT(idle_timeout_ms), 1, DAY_MS,
     "before a silent connection closes"},
    {"drain_delay_ms", NUMBER, AT(drain_delay_ms), 0, DAY_MS, "to keep listening after SIGTERM"},
    {"grace_ms", NUMBER, AT(grace_ms), 0, DAY_MS, "then, for accepted requests to finish"},
    {"log_requests", SWITCH, AT(log_requests), 0, 1, "a JSON line for each request"},
    {"trust_proxy", SWITCH, AT(trust_proxy), 0, 1, "log the last address in X-Forwarded-For"},
    {"cors_origin", TEXT, AT(cors_origin), 0, 0, "origins that may call, with commas; or *"},
    {"max_body_bytes", NUMBER, AT(max_body_bytes), 1, GIB, "of a request"},
    {"max_large_body_bytes", NUMBER, AT(max_large_body_bytes), 1, GIB, "for /batch and /verify"},
    {"max_side", NUMBER, AT(limits.max_side), 2, TAQUIN_MAX_SIDE, "cells along a board"},
    {"max_time_limit_ms", NUMBER, AT(limits.max_time_limit_ms), 1, DAY_MS, "of a request"},
    {"max_batch_lines", NUMBER, AT(limits.max_batch_lines), 1, GIB, "of a batch"},
    {"max_moves_in", NUMBER, AT(limits.max_moves_in), 1, GIB, "sent in, counts expanded"},
    {"max_count", NUMBER, AT(limits.max_count), 1, GIB, "for count and max_solutions"},
    {"max_reply_cells", NUMBER, AT(limits.max_reply_cells), 1, GIB, "in a route or a scramble"},
};

enum { SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS };

static const struct settings DEFAULTS = {
    .host = "127.0.0.1",
    .port = 8080,
    .queue = UNSET,
    .search_memory_mb = 128,
    .buffer_memory_mb = 256,
    .max_connections = UNSET,
    .request_timeout_ms = 30000,
    .idle_timeout_ms = 75000,
    .grace_ms = 5000,
    .max_body_bytes = 1 << 20,
    .max_large_body_bytes = 64 << 20,
    .log_requests = 1,
    .limits = {.max_side = 128,
               .max_time_limit_ms = 60000,
               .max_batch_lines = 100000,
               .max_moves_in = 10000000,
               .max_count = 1000,
               .max_reply_cells = 1000000,
               .max_reply_bytes = 64 << 20},
};

static void print_help(const char *command) {
    printf("Usage: taquin %s [SETTINGS]\n\n%s\nEach setting is also a variable: --port is "
           "TAQUIN_PORT.\n\n",
           command,
           strcmp(command, "serve") == 0 ? "Serve HTTP until SIGTERM or SIGINT."
                                         : "Exit with 0 if the server of these settings is ready.");
    for (const struct setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        const void *value = (const char *)&DEFAULTS + setting->offset;
        char help[160];
        if (setting->kind == TEXT && *(const char *const *)value)
            snprintf(help, sizeof help, "%s (%s)", setting->help, *(const char *const *)value);
        else if (setting->kind == SWITCH)
            snprintf(help, sizeof help, "%s (%s)", setting->help,
                     *(const int64_t *)value ? "true" : "false");
        else if (setting->kind == NUMBER && *(const int64_t *)value >= setting->least)
            snprintf(help, sizeof help, "%s (%lld)", setting->help,
                     (long long)*(const int64_t *)value);
        else
            snprintf(help, sizeof help, "%s", setting->help);
        flags_describe(setting->name, (const char *[]){"TEXT", "N", "[true|false]"}[setting->kind],
                       help);
    }
}

static bool apply(struct settings *settings, const struct setting *setting, const char *source,
                  const char *text) {
    void *value = (char *)settings + setting->offset;
    long long number = 0;
    if (setting->kind == TEXT) {
        *(const char **)value = text;
        return true;
    }
    if (setting->kind == SWITCH) {
        number = !text || strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
        if (!number && strcasecmp(text, "false") != 0 && strcmp(text, "0") != 0)
            return complain("%s must be true or false, not '%s'", source, text);
    } else if (!flags_number(source, text, setting->least, setting->most, &number)) {
        return false;
    }
    *(int64_t *)value = number;
    return true;
}

static bool apply_variable(struct settings *settings, const struct setting *setting) {
    char name[FLAG_NAME_BYTES];
    snprintf(name, sizeof name, "TAQUIN_%s", setting->name);
    for (char *c = name; *c; c++) *c = (char)toupper(*c);
    const char *text = getenv(name);
    /* Kubernetes and Docker links set NAME_PORT=tcp://... for a service of the same name. */
    if (!text || !*text) return true;
    return strncmp(text, "tcp://", 6) == 0 || apply(settings, setting, name, text);
}

int settings_read(struct settings *settings, const char *command, char **words) {
    *settings = DEFAULTS;
    for (const struct setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++)
        if (!apply_variable(settings, setting)) return EXIT_USAGE;
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        if (strcmp(flag.name, "help") == 0) {
            print_help(command);
            return EXIT_SUCCESS;
        }
        const struct setting *setting = SETTINGS;
        while (setting < SETTINGS + SETTING_COUNT && strcmp(setting->name, flag.name) != 0)
            setting++;
        if (setting == SETTINGS + SETTING_COUNT) {
            complain("unknown setting '%s'; see taquin %s --help", flag.word, command);
            return EXIT_USAGE;
        }
        if (!flags_take_value(&flags, &flag, setting->kind == SWITCH) ||
            !apply(settings, setting, flag.word, flag.value))
            return EXIT_USAGE;
    }
    return SETTINGS_GO_ON;
}

static int64_t within(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

/* What is taken without booking. The program includes the log's buffers, and the cache of databases
 * for open goals. A connection is MHD's pool, an exchange and a small body or reply. A job is its
 * stack, a small request, and the least that a search works with. */
enum { PROGRAM_BYTES = (16 + 72) << 20, CONNECTION_BYTES = 32 << 10, JOB_BYTES = 640 << 10 };
enum { BYTES_PER_WORKER = 64 << 20, LEAST_ROOM_BYTES = 16 << 20, FEWEST_QUEUED = 8 };

/* A batch runs a second line only while a worker is idle, so each worker may add one job more. */
static int64_t unbooked_bytes(int64_t connections, int64_t workers, int64_t queue) {
    return connections * CONNECTION_BYTES + (3 * workers + queue) * JOB_BYTES;
}

uint64_t settings_fit(struct settings *settings, struct machine machine) {
    int64_t spare = machine.memory_bytes - (int64_t)DEFAULT_TABLE_BYTES - PROGRAM_BYTES;
    if (!settings->workers) settings->workers = within(spare / BYTES_PER_WORKER, 1, machine.cores);
    if (settings->workers > MAX_WORKERS) settings->workers = MAX_WORKERS;
    /* Connections and jobs shrink alike, until they leave 45% of the spare memory. */
    int64_t usual = unbooked_bytes(USUAL_CONNECTIONS, settings->workers, USUAL_QUEUE);
    int64_t percent = within(spare / usual > 1 ? 100 : 55 * spare / usual, 0, 100);
    if (settings->queue == UNSET)
        settings->queue = within(USUAL_QUEUE * percent / 100, FEWEST_QUEUED, USUAL_QUEUE);
    if (settings->max_connections == UNSET)
        settings->max_connections =
            within(USUAL_CONNECTIONS * percent / 100, 8 * FEWEST_QUEUED, USUAL_CONNECTIONS);
    int64_t room =
        spare - unbooked_bytes(settings->max_connections, settings->workers, settings->queue);
    if (room < LEAST_ROOM_BYTES) room = LEAST_ROOM_BYTES;
    /* What could never fit the buffer memory is too large, not worth another try. */
    int64_t buffer_bytes = within(settings->buffer_memory_mb << 20, 1, room / 2);
    settings->max_body_bytes = within(settings->max_body_bytes, 1, buffer_bytes);
    settings->max_large_body_bytes = within(settings->max_large_body_bytes, 1, buffer_bytes);
    settings->limits.max_reply_bytes = within(settings->limits.max_reply_bytes, 1, buffer_bytes);
    return DEFAULT_TABLE_BYTES + (uint64_t)room;
}
