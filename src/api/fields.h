/* Reading a request's fields by their types, from JSON and from text alike. */
#ifndef TAQUIN_API_FIELDS_H
#define TAQUIN_API_FIELDS_H

#include "api/json.h"

enum { MAX_FIELDS = 20, NUMBER_TEXT_BYTES = 32 };

struct value {
    bool is_named, is_given; /* null is named, but not given */
    int64_t number;          /* an integer, a boolean, or the index of a choice */
    const char *text;        /* ends with 0, but UTF-16 may hold more */
    size_t text_bytes;
    const cJSON *json;           /* a list or an object; NULL when it came as text */
    const taquin_record *record; /* a file's board, in place of text or JSON */
    char *own_text;
    cJSON *own_json;
};

/* It points into the JSON or the body that it was read from. */
struct fields {
    const struct api_operation *operation;
    const taquin_budget *budget;     /* for reading long values */
    struct value values[MAX_FIELDS]; /* in the order of the operation's fields */
};

/* These two fill `fields`, which starts zeroed but for its first two members. The members "op" and
 * "id" of a batch line are left to the caller. */
bool fields_from_json(struct fields *fields, const cJSON *object, bool is_batch_line,
                      struct api_problem *problem);
bool fields_from_text(struct fields *fields, const struct api_input *input,
                      struct api_problem *problem);
/* Adds the input's arguments to fields read from JSON, and refuses one that the JSON gave too. */
bool fields_add_flags(struct fields *fields, const struct api_input *input,
                      struct api_problem *problem);
void fields_free(struct fields *fields);

/* NULL when the field is absent, or not one of the operation's. */
const struct value *fields_get(const struct fields *fields, const struct api_field *field);
int64_t fields_number(const struct fields *fields, const struct api_field *field, int64_t absent);
/* Leaves `number` alone when the field is absent. `limit` may be TAQUIN_UNLIMITED. */
bool fields_bounded(const struct fields *fields, const struct api_field *field, int64_t least,
                    int64_t limit, int64_t *number, struct api_problem *problem);

/* A JSON string, or a whole number written into `digits`; NULL for anything else. */
const char *json_label(const cJSON *item, char digits[NUMBER_TEXT_BYTES]);

#endif
