/* The subcommands. Each takes the words after its name, and returns the exit status. */
#ifndef TAQUIN_CLI_CLI_H
#define TAQUIN_CLI_CLI_H

#include "cli/command.h"

int cli_operation(const struct api_operation *operation, char **words);
int cli_batch(char **words);
int cli_tables(char **words);
int cli_job(char **words);

/* The work of the first two, for a context that is open. `mapped` is the whole input, to be read in
 * place; or its `start` is NULL, and the input is read from the command's path. */
int cli_answer(struct command *command, struct span mapped);
int cli_answer_batch(struct context *context, const char *path);

#endif
