/* Setting a request's fields by their declarations, from JSON and from text alike. */
#ifndef TAQUIN_API_FIELDS_H
#define TAQUIN_API_FIELDS_H

#include "api/json.h"
#include "core/decimal.h"

enum { MAX_FIELDS = 32 };

/* A request with every field at its default. Release it with api_request_free. NULL, with the
 * problem, when out of memory. */
struct api_request *request_new(const struct api_service *service,
                                const struct api_operation *operation, struct api_problem *problem);

/* The index of a field among its operation's, or -1. */
int field_index(const struct api_operation *operation, struct span name);
bool field_is_given(const struct api_request *request, const struct api_field *field);

/* Room for the fields that are text, but that JSON gave as whole numbers. */
struct number_texts {
    char digits[MAX_FIELDS][DECIMAL_BYTES];
};

/* Each of these checks the values' types and bounds, and refuses a field that is set already. The
 * request then points into its source. */

/* The members "op" and "id" of a batch line are left to the caller. */
bool fields_from_json(struct api_request *request, const cJSON *object, bool is_batch_line,
                      struct number_texts *numbers, struct api_problem *problem);
bool fields_from_arguments(struct api_request *request, const struct api_argument *arguments,
                           size_t count, struct api_problem *problem);
bool field_from_body(struct api_request *request, struct span body, struct api_problem *problem);

/* Sets the index-th field from a text that need not end with a 0, even if it is set already. */
bool field_replace(struct api_request *request, int index, struct span text,
                   struct api_problem *problem);

/* A JSON string, or a whole number written into `digits`; NULL for anything else. */
const char *json_label(const cJSON *item, char digits[DECIMAL_BYTES]);

#endif
