/* Plain output: an operation's result as a judge expects it. Control and direction characters in
 * labels come out as \uXXXX. */
#ifndef TAQUIN_CLI_PLAIN_H
#define TAQUIN_CLI_PLAIN_H

#include "cli/pipeline.h"

/* What --print keeps of an answer. Either part is one line, with the status if there is no
 * solution. */
enum plain_part { PLAIN_WHOLE, PLAIN_LENGTH, PLAIN_MOVES };

struct plain_options {
    enum plain_part part;    /* PLAIN_WHOLE, unless the operation has parts */
    struct context *context; /* whose bar is taken away before the answer */
    bool notes_ignored;      /* name what the reader dropped from the board's text */
};

bool plain_has_parts(const struct api_operation *operation);

/* Runs a request, and prints its answer and notes. A scramble is printed while it is dealt. A
 * request for more than the part can show is refused as an invalid field, before it runs. */
bool plain_answer(struct api_request *request, struct plain_options options,
                  const taquin_budget *budget, struct output output, struct api_problem *problem);

#endif
