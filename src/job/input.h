/* A job's copy of its input. The readers need a whole text, so it is mapped into memory; but its
 * pages are dropped again and again, so that only a few are ever resident. */
#ifndef TAQUIN_JOB_INPUT_H
#define TAQUIN_JOB_INPUT_H

#include "taquin.h"
#include "text/span.h"

/* It must not be moved while it is mapped. */
struct mapped_input {
    struct span text;     /* writable, and followed by a 0 */
    taquin_budget budget; /* whoever reads the text polls this, which drops the pages */
    size_t polls;
};

/* With `keeps_changes`, what is written goes to the file. Without, nothing may be written. False
 * after a complaint. Unmap it either way. */
bool input_map(struct mapped_input *input, const char *path, bool keeps_changes);
/* The same without `keeps_changes`, for a text that must have this checksum. */
bool input_map_checked(struct mapped_input *input, const char *path, uint64_t checksum);
uint64_t input_checksum(struct mapped_input *input);
void input_unmap(struct mapped_input *input);

/* Copies the rest of standard input into a new file, as UTF-8. `encoding` may be NULL. False after
 * a complaint. */
bool input_store(const char *path, const char *encoding);

#endif
