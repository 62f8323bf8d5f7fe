#include "core/sink.h"

#include "core/array.h"

#include <stdarg.h>

bool sink_printf(struct text_sink sink, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return sink_puts(sink, text);
}

static bool put_to_file(void *file, const char *text, size_t bytes) {
    return fwrite(text, 1, bytes, file) == bytes;
}

struct text_sink text_sink_of_file(FILE *file) {
    return (struct text_sink){.put = put_to_file, .context = file};
}

static bool put_to_buffer(void *context, const char *text, size_t bytes) {
    struct text_buffer *buffer = context;
    buffer->lacks_memory |=
        !ARRAY_RESERVE(buffer->text, buffer->capacity, buffer->bytes + bytes + 1);
    if (buffer->lacks_memory) return false;
    *(char *)mempcpy(buffer->text + buffer->bytes, text, bytes) = '\0';
    buffer->bytes += bytes;
    return true;
}

struct text_sink text_sink_of_buffer(struct text_buffer *buffer) {
    return (struct text_sink){.put = put_to_buffer, .context = buffer};
}
