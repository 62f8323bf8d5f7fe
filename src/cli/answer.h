/* One request of a command: read with the command's flags, run, and printed or refused. */
#ifndef TAQUIN_CLI_ANSWER_H
#define TAQUIN_CLI_ANSWER_H

#include "cli/command.h"

/* The request of the flags and `body`, a JSON request or "", which a 0 follows. */
struct api_request *answer_read_body(const struct command *command, struct api_slice body,
                                     struct api_problem *problem);
/* The request of the flags and one board of a file. */
struct api_request *answer_read_board(const struct command *command, const struct item *board,
                                      struct api_problem *problem);

/* Runs, prints and releases a request, and sets the item's status. False, with the problem, when it
 * is refused. Only a request that is not `from_file` gets a note on what its reader dropped. */
bool answer_print(const struct command *command, struct api_request *request, bool from_file,
                  struct item *item, const taquin_budget *budget, struct output output,
                  struct api_problem *problem);

/* Sets a refused item's status, moves its line to the fault's, and prints the problem. Without
 * `output.notes` it is printed only as --json asks. */
void answer_refuse(const struct command *command, struct item *item,
                   const struct api_problem *problem, struct output output);
/* The line of the input on which a refused item's fault lies, or 0. */
uint32_t answer_fault_line(const struct item *item, const struct api_problem *problem);

#endif
