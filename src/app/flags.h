/* Command-line words as named values, for the subcommands and the server's settings alike. Unlike
 * getopt_long it takes no abbreviations, which a later flag could make ambiguous. */
#ifndef TAQUIN_APP_FLAGS_H
#define TAQUIN_APP_FLAGS_H

#include <stdbool.h>
#include <stdio.h>

enum { FLAG_NAME_BYTES = 48, EXIT_USAGE = 2 };

struct flags {
    char **words; /* ends with NULL */
    bool only_operands;
};

struct flag {
    char name[FLAG_NAME_BYTES]; /* with '_' for '-'; "" for an operand */
    const char *word;           /* as it was typed */
    const char *value;          /* the operand, or what followed '='; else NULL */
};

/* False after the last word. "-h" is "--help". */
bool flags_next(struct flags *flags, struct flag *flag);
/* Gives a flag without a value the next word; a switch takes only "true" or "false". False, after a
 * message, when a value is needed and there is none. */
bool flags_take_value(struct flags *flags, struct flag *flag, bool is_switch);
/* Reads a flag's or a variable's number. False after a message that blames `source`. */
bool flags_number(const char *source, const char *text, long long least, long long most,
                  long long *number);

/* Prints "taquin: " and a line on standard error, with users' text made printable. Returns false.
 */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints one line of help. `argument` may be NULL. */
void flags_describe(const char *name, const char *argument, const char *help);

#endif
