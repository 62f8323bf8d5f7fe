/* The rest of what the operations need to refuse a request. */
#ifndef TAQUIN_API_PROBLEM_H
#define TAQUIN_API_PROBLEM_H

#include "api/api.h"
#include "api/writer.h"

/* These two fill in the problem and return false. */
bool api_fail_as(struct api_problem *problem, const taquin_error *error);
bool api_fail_no_memory(struct api_problem *problem);

void write_problem(struct writer *writer, const char *key, const struct api_problem *problem);

/* How far a name is from a known one, in edits; a large number when they are not alike. */
enum { NAME_UNLIKE = 99 };
int name_distance(const char *name, const char *known);

#endif
