/* What the process may use, by its affinity, the installed memory, and its control groups of either
 * version. */
#ifndef TAQUIN_APP_MACHINE_H
#define TAQUIN_APP_MACHINE_H

#include "runtime/clock.h"

#define MACHINE_UNLIMITED INT64_MAX

struct machine {
    int cores; /* at least 1 */
    int64_t memory_bytes;
};

/* `root` is "" outside tests: the folder that holds proc and sys. */
struct machine machine_measure(const char *root);

#endif
