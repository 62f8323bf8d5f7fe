/* One request of a command: run, and printed or refused, in the format that the flags chose. */
#ifndef TAQUIN_CLI_ANSWER_H
#define TAQUIN_CLI_ANSWER_H

#include "cli/command.h"
#include "cli/pipeline.h"

/* Prints the header of the CSV, if that is the format. `splitter` is NULL unless the input is a
 * file of boards; its columns are then kept. Call it before any answer. False after a complaint. */
bool answer_begin(struct command *command, taquin_splitter *splitter);

/* Runs, prints and releases a request; or, if it is NULL, prints its problem. `record` is NULL
 * unless it comes from a file of boards. */
void answer_request(const struct command *command, const taquin_record *record,
                    struct api_request *request, struct api_problem *problem,
                    const taquin_budget *budget, struct item_output *output);

#endif
