/* Plain output: what a judge expects, drawn from the operation's JSON reply. */
#ifndef TAQUIN_CLI_PLAIN_H
#define TAQUIN_CLI_PLAIN_H

#include "api/api.h"

#include <stdio.h>

/* Prints the answer on `out`, and on `notes` anything that belongs on standard error. An operation
 * without a plain form prints its JSON. False when out of memory. */
bool plain_print(const struct api_operation *operation, const struct api_reply *reply, FILE *out,
                 FILE *notes);

#endif
