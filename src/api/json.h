/* Parsing a request's JSON with cJSON, after a scan for what cJSON would let pass or cut short. */
#ifndef TAQUIN_API_JSON_H
#define TAQUIN_API_JSON_H

#include "api/api.h"

#include <cjson/cJSON.h>

/* A piece of the text. */
struct json_slice {
    const char *start;
    size_t bytes;
};

/* Whether the text starts with '{', after a UTF-8 BOM or white space. */
bool json_starts_object(const char *text, size_t bytes);

/* NULL, with the problem, unless the text is one JSON object. `id`, unless NULL, receives the value
 * of its member "id" as it was written, since cJSON would round a long number. */
cJSON *json_parse_object(const char *text, size_t bytes, bool is_impatient, struct json_slice *id,
                         struct api_problem *problem);

/* Parses a reply of our own, without limits. NULL when out of memory. */
cJSON *json_parse_own(const char *text);

#endif
