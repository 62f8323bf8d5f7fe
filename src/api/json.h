/* Parsing a request's JSON with cJSON, after a scan for what cJSON would let pass or cut short. */
#ifndef TAQUIN_API_JSON_H
#define TAQUIN_API_JSON_H

#include "api/api.h"

#include <cjson/cJSON.h>

/* Each value costs cJSON about 100 bytes. Two of the largest boards stay below the limit. */
enum { JSON_MAX_VALUES = 200000 };

/* Whether the text is meant as a JSON object, even a broken one: after a UTF-8 BOM or white space
 * it starts with '{', and then with a key or nothing. A board in braces has a cell there instead.
 */
bool json_starts_object(struct span text);

/* NULL, with the problem, unless the text is one JSON object in UTF-8. `id`, unless NULL,
 * receives the value of its member "id" as it was written, since cJSON would round a long number.
 * `budget` may be NULL. */
cJSON *json_parse_object(struct span text, const taquin_budget *budget, struct span *id,
                         struct api_problem *problem);

#endif
