/* An operation's subcommand, as its words give it: fields as flags, and the flags of its own. */
#ifndef TAQUIN_CLI_COMMAND_H
#define TAQUIN_CLI_COMMAND_H

#include "cli/plain.h"

enum { MAX_ARGUMENTS = 31 };

struct command {
    const struct api_operation *operation;
    struct context context;
    struct api_argument arguments[MAX_ARGUMENTS];
    size_t argument_count;
    const char *path;
    bool prints_json;
    enum plain_part part;
    /* How a file of boards is read: */
    bool is_flat, has_pairs;
    const char *column; /* or NULL */
};

enum command_use { COMMAND_RUN, COMMAND_HELPED, COMMAND_BAD };

/* Fills in a command that is zeroed but for its operation; it points into the words. Prints the
 * help, or a complaint, when there is nothing to run. The context is not yet open. */
enum command_use command_parse(struct command *command, char **words);

/* The value of a field's flag, or NULL. `name` may be NULL. */
const char *command_argument(const struct command *command, const char *name);
/* False when the flags are the whole request. */
bool command_reads_input(const struct command *command);
/* The name of a given flag that says how to find the boards in a file, or NULL. */
const char *command_file_flag(const struct command *command);

#endif
