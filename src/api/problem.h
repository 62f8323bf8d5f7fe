/* The rest of what the operations need to refuse a request. */
#ifndef TAQUIN_API_PROBLEM_H
#define TAQUIN_API_PROBLEM_H

#include "api/api.h"
#include "app/writer.h"

/* Fills in the problem for an error of the library's, and returns false. */
bool api_fail_as(struct api_problem *problem, const taquin_error *error);
/* Polls the stop hook of a budget, which may be NULL. False, with the problem, if it says stop. */
bool api_poll(const taquin_budget *budget, struct api_problem *problem);

void write_problem(struct writer *writer, const char *key, const struct api_problem *problem);

/* How far a name is from a known one, in edits; a large number when they are not alike. */
enum { NAME_UNLIKE = 99 };
int name_distance(const char *name, const char *known);

#endif
