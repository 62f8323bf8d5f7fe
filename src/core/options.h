/* Reading a caller's options struct, which may be from an earlier or a later release. Each such
 * struct starts with its size. */
#ifndef TAQUIN_CORE_OPTIONS_H
#define TAQUIN_CORE_OPTIONS_H

#include "taquin.h"

#include <stddef.h>

/* Refuses a struct whose size covers none of its options. `given` may be NULL. A public function
 * checks every struct that it receives, also through another struct, before it does any work. */
bool options_check(const void *given, const char *type_name, taquin_error *error);

static inline bool options_check_budget(const taquin_budget *budget, taquin_error *error) {
    return options_check(budget, "taquin_budget", error);
}

static inline bool options_check_style(const taquin_style *style, taquin_error *error) {
    return options_check(style, "taquin_style", error);
}

/* Copies over `defaults` the members that both sides know. `given` may be NULL. */
void options_adopt(void *defaults, const void *given);

/* Checks the given struct, and adopts it. */
bool options_take(void *defaults, const void *given, const char *type_name, taquin_error *error);

/* Sets *chosen to the given options over the defaults, and checks them and their budget. */
bool options_take_read(taquin_read_options *chosen, const taquin_read_options *given,
                       taquin_error *error);

/* Refuses a value that is no metric. Solvers use the metric as an index. */
bool options_check_metric(taquin_metric metric, taquin_error *error);

#endif
