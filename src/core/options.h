/* Reading a caller's options struct, which may be from an earlier or a later release. */
#ifndef TAQUIN_CORE_OPTIONS_H
#define TAQUIN_CORE_OPTIONS_H

#include "taquin.h"

#include <stddef.h>

/* Copies over `defaults` the members that both sides know. Each struct starts with its size;
 * `given` may be NULL. */
void options_adopt(void *defaults, const void *given);

/* Refuses a value that is no metric. Solvers use the metric as an index. */
bool options_check_metric(taquin_metric metric, taquin_error *error);

#endif
