#include "app/sink.h"

#include <stdarg.h>

void sink_printf(struct text_sink sink, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sink_puts(sink, text);
}
