/* A text of any number of boards, each answered with the command's flags. */
#ifndef TAQUIN_CLI_BOARD_FILE_H
#define TAQUIN_CLI_BOARD_FILE_H

#include "cli/command.h"

/* Releases `text` with free, and returns the exit status. Each bad board is reported with its line,
 * unless no board at all can be read: that is one message. */
int run_file(struct command *command, char *text, size_t bytes);

#endif
