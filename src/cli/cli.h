/* The subcommands. Each takes the words after its name, and returns the exit status. */
#ifndef TAQUIN_CLI_CLI_H
#define TAQUIN_CLI_CLI_H

#include "api/api.h"

int cli_operation(const struct api_operation *operation, char **words);
int cli_batch(char **words);
int cli_tables(char **words);

#endif
