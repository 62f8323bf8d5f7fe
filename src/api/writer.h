/* Writing JSON straight into a buffer, which is several times as fast as building a cJSON tree.
 * Commas come by themselves. A zeroed struct is an empty writer. */
#ifndef TAQUIN_API_WRITER_H
#define TAQUIN_API_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WRITER_MAX_BYTES = 64 << 20 };

struct writer {
    char *text; /* ends with 0 unless the writer has failed; release it with free */
    size_t bytes, capacity;
    bool is_fixed;                   /* the buffer is the caller's, and cannot grow */
    bool is_too_long, out_of_memory; /* sticky */
    bool needs_comma;
};

/* `key` is NULL inside a list, and needs no escaping. */
void write_open(struct writer *writer, const char *key, char bracket);
void write_close(struct writer *writer, char bracket);
/* Bytes that are not valid UTF-8 become '?'. */
void write_string(struct writer *writer, const char *key, const char *value);
void write_integer(struct writer *writer, const char *key, int64_t value);
/* With three decimals. */
void write_decimal(struct writer *writer, const char *key, double value);
void write_boolean(struct writer *writer, const char *key, bool value);
/* A value that is JSON already. */
void write_raw(struct writer *writer, const char *key, const char *json, size_t bytes);

static inline bool writer_failed(const struct writer *writer) {
    return writer->is_too_long || writer->out_of_memory;
}

#endif
