#include "app/flags.h"

#include "core/printable.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HELP_COLUMN = 32 };

bool flags_next(struct flags *flags, struct flag *flag) {
    if (*flags->words && !flags->only_operands && strcmp(*flags->words, "--") == 0) {
        flags->only_operands = true;
        flags->words++;
    }
    const char *word = *flags->words;
    if (!word) return false;
    flags->words++;
    *flag = (struct flag){.word = word, .value = word};
    if (flags->only_operands || word[0] != '-' || !word[1]) return true;
    const char *name = strcmp(word, "-h") == 0 ? "help" : word[1] == '-' ? word + 2 : word;
    size_t bytes = strcspn(name + 1, "=") + 1;
    for (size_t i = 0; i < bytes && i + 1 < sizeof flag->name; i++)
        flag->name[i] = (char)(name[i] == '-' ? '_' : name[i]);
    flag->value = name[bytes] ? name + bytes + 1 : NULL;
    return true;
}

bool flags_take_value(struct flags *flags, struct flag *flag, bool is_switch) {
    const char *next = *flags->words;
    if (flag->value) return true;
    if (!next) return is_switch || complain("%s needs a value", flag->word);
    if (!is_switch || strcasecmp(next, "true") == 0 || strcasecmp(next, "false") == 0)
        flag->value = *flags->words++;
    return true;
}

bool flags_number(const char *source, const char *text, long long least, long long most,
                  long long *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(text, &end, 10);
    bool is_number = end > text && !*end && errno == 0;
    if (is_number && *number >= least && *number <= most) return true;
    return complain("%s must be a whole number from %lld to %lld, not '%s'", source, least, most,
                    text);
}

bool complain(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    fprintf(stderr, "taquin: %s\n", message);
    return false;
}

void flags_describe(const char *name, const char *argument, const char *help) {
    int column = printf("  --");
    for (; *name; name++, column++) putchar(*name == '_' ? '-' : *name);
    if (argument) column += printf(" %s", argument);
    printf("%*s%s\n", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", help);
}
