/* An operation's subcommand, as its words give it: fields as flags, and the flags of its own. */
#ifndef TAQUIN_CLI_COMMAND_H
#define TAQUIN_CLI_COMMAND_H

#include "api/file.h"
#include "cli/context.h"

enum { MAX_ARGUMENTS = 31 };

enum output_format { FORMAT_PLAIN, FORMAT_JSON, FORMAT_CSV };

struct command {
    const struct api_operation *operation;
    struct context context;
    struct api_argument arguments[MAX_ARGUMENTS];
    size_t argument_count;
    const char *path;
    struct api_file_options file;
    enum output_format format;
    enum api_part part;
    bool writes_bom;
    bool keeps_columns;   /* a table's are not reported as dropped, whatever the format */
    size_t input_columns; /* that each row of CSV repeats; answer_begin counts them */
};

enum command_use { COMMAND_RUN, COMMAND_HELPED, COMMAND_BAD };

/* Fills in a command that is zeroed but for its operation; it points into the words. Prints the
 * help, or a complaint, when there is nothing to run. The context is not yet open. */
enum command_use command_parse(struct command *command, char **words);

/* The value of a field's flag, or NULL. */
const char *command_argument(const struct command *command, const char *name);
/* The flags as the input of a request, with a JSON request or "" as its body. */
struct api_input command_input(const struct command *command, struct span body);
/* False when the flags are the whole request. */
bool command_reads_input(const struct command *command);
/* False, with the problem, if --print cannot show all that a request asks for. */
bool command_check_part(const struct command *command, const struct api_request *request,
                        struct api_problem *problem);

#endif
