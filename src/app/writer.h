/* Writing JSON straight into a buffer, which is several times as fast as building a cJSON tree.
 * Commas come by themselves. A zeroed struct is an empty writer without a limit. */
#ifndef TAQUIN_APP_WRITER_H
#define TAQUIN_APP_WRITER_H

#include "core/sink.h"
#include "taquin.h"

/* Follows a text as it grows, in steps of up to 64 KiB. */
struct growth_watch {
    /* Asked before the text passes the last size that was allowed. It may pause the thread. */
    bool (*allows)(void *context, size_t bytes);
    void *context;
};

/* Finds some members of an object as it is written, so that they can go on to another sink, such as
 * the cells of a CSV row. */
enum { MAX_INDEXED_MEMBERS = 32 };
struct member_index {
    const char *const *names;            /* ends with NULL; "a.b" is the member b of the member a */
    size_t offsets[MAX_INDEXED_MEMBERS]; /* of each one's value in the text; 0 if it is absent */
    const char *parent;                  /* private */
};

struct writer {
    char *text; /* ends with 0 unless the writer has failed; release it with free */
    size_t bytes, capacity;
    size_t max_bytes;                            /* 0: no limit */
    bool is_fixed;                               /* the buffer is the caller's, and cannot grow */
    const struct growth_watch *watch;            /* may be NULL */
    struct member_index *index;                  /* may be NULL */
    bool is_too_long, is_refused, out_of_memory; /* sticky */
    /* The rest is private. */
    size_t checkpoint; /* up to here, bytes go in with no further check */
    bool needs_comma;
    int depth;
};

/* `key` is NULL inside a list, and needs no escaping. */
void write_open(struct writer *writer, const char *key, char bracket);
void write_close(struct writer *writer, char bracket);
/* Control and direction characters are escaped, so the JSON is safe in a log or on a terminal.
 * Bytes that are not valid UTF-8 become '?'. */
void write_string(struct writer *writer, const char *key, const char *value);
/* The same for a string that comes in pieces, through the sink. */
struct text_sink write_string_begin(struct writer *writer, const char *key);
void write_string_end(struct writer *writer);
void write_integer(struct writer *writer, const char *key, int64_t value);
/* A number that is decimal text already, of up to 20 digits. */
void write_numeral(struct writer *writer, const char *key, const char *digits);
/* With three decimals. */
void write_decimal(struct writer *writer, const char *key, double value);
void write_boolean(struct writer *writer, const char *key, bool value);
/* A sink that appends to the text as it is, for a reply that is not JSON. */
struct text_sink write_plain(struct writer *writer);
/* A value that is JSON already. */
void write_raw(struct writer *writer, const char *key, const char *json, size_t bytes);
/* The same for valid JSON from a user, which is made as safe as write_string's. */
void write_user_json(struct writer *writer, const char *key, const char *json, size_t bytes);

/* For a step of the writing that failed: either by the writer's own limit or watch, or for want of
 * memory.
 */
static inline void writer_note(struct writer *writer, bool has_worked) {
    writer->out_of_memory |= !has_worked && !writer->is_too_long && !writer->is_refused;
}

static inline bool writer_failed(const struct writer *writer) {
    return writer->is_too_long || writer->is_refused || writer->out_of_memory;
}

#endif
