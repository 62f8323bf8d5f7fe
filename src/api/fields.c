#include "api/fields.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* From here on a double no longer tells neighbouring integers apart. */
#define MAX_EXACT 9007199254740991.0

enum { MAX_NAME_BYTES = 32, MAX_SHOWN_BYTES = 60 };

static const char *const TYPE_NAMES[] = {
    [API_BOOLEAN] = "true or false",
    [API_INTEGER] = "a whole number",
    [API_CHOICE] = "a string",
    [API_TEXT] = "a string, or a whole number of up to 15 digits",
    [API_BOARD] = "a string or a list",
    [API_MOVES] = "a string or a list",
    [API_OBJECT] = "a JSON object",
};

static bool is_number_field(const struct api_field *field) {
    return field->type <= API_CHOICE;
}

static int64_t *number_of(const struct api_request *request, const struct api_field *field) {
    return (int64_t *)((char *)request + field->offset);
}

static struct api_text *text_of(struct api_request *request, const struct api_field *field) {
    return (struct api_text *)((char *)request + field->offset);
}

struct api_request *request_new(const struct api_service *service,
                                const struct api_operation *operation,
                                struct api_problem *problem) {
    struct api_request *request = malloc(operation->request_bytes);
    if (!request) {
        api_fail_no_memory(problem);
        return NULL;
    }
    memset(request + 1, 0, operation->request_bytes - sizeof *request);
    *request = (struct api_request){.operation = operation,
                                    .service = service,
                                    .time_limit_ms = TAQUIN_UNLIMITED,
                                    .stop_reason = "the search was stopped"};
    for (const struct api_field *const *field = operation->fields; *field; field++)
        if (is_number_field(*field)) *number_of(request, *field) = (*field)->fallback;
    return request;
}

int field_index(const struct api_operation *operation, struct span name) {
    for (int index = 0; operation->fields[index]; index++) {
        const char *known = operation->fields[index]->name;
        if (name.bytes > 0 && *known == *name.start && span_equals(span_of(known), name))
            return index;
    }
    return -1;
}

bool field_is_given(const struct api_request *request, const struct api_field *field) {
    for (int index = 0; request->operation->fields[index]; index++)
        if (request->operation->fields[index] == field) return request->given_fields >> index & 1;
    return false;
}

const char *api_request_field_with_lines(const struct api_request *request) {
    for (const struct api_field *const *field = request->operation->fields; *field; field++) {
        if (!(*field)->adds_lines || !field_is_given(request, *field)) continue;
        int64_t harmless = (*field)->type == API_INTEGER ? 1 : 0;
        if (!is_number_field(*field) || *number_of(request, *field) > harmless)
            return (*field)->name;
    }
    return NULL;
}

/* ---- Names ----------------------------------------------------------------------------------- */

static int least(int first, int second) {
    return first < second ? first : second;
}

static bool are_alike(char typed, char known) {
    return (typed == '-' ? '_' : tolower((unsigned char)typed)) == known;
}

/* How many characters must be added, dropped, changed or exchanged to make a known name. */
static int edit_distance(const char *name, const char *known) {
    int rows = (int)strnlen(name, MAX_NAME_BYTES);
    int columns = (int)strnlen(known, MAX_NAME_BYTES);
    int edits[MAX_NAME_BYTES + 1][MAX_NAME_BYTES + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            edits[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            int changed = edits[i - 1][j - 1] + !are_alike(name[i - 1], known[j - 1]);
            edits[i][j] = least(least(edits[i - 1][j], edits[i][j - 1]) + 1, changed);
            if (i == 1 || j == 1) continue;
            bool are_exchanged =
                are_alike(name[i - 1], known[j - 2]) && are_alike(name[i - 2], known[j - 1]);
            if (are_exchanged) edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[rows][columns];
}

static bool fail_unknown(const struct api_operation *operation, struct span unknown,
                         struct api_problem *problem) {
    char name[MAX_SHOWN_BYTES + 1] = "";
    for (size_t i = 0; i < unknown.bytes && i < MAX_SHOWN_BYTES; i++)
        name[i] = (char)(unknown.start[i] ? unknown.start[i] : '?');
    const char *nearest = NULL;
    int best = INT32_MAX;
    char names[400] = "";
    for (const struct api_field *const *field = operation->fields; *field; field++) {
        int distance = edit_distance(name, (*field)->name);
        if (distance < best && distance <= 1 + (int)strlen((*field)->name) / 5) {
            nearest = (*field)->name;
            best = distance;
        }
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", (*field)->name);
    }
    if (nearest)
        return api_fail(problem, API_INVALID_FIELD, name, "unknown field '%s'; did you mean '%s'?",
                        name, nearest);
    return api_fail(problem, API_INVALID_FIELD, name, "unknown field '%s'; %s takes %s", name,
                    operation->name, names);
}

/* The index of a field that has not been named before; or -1, with the problem. */
static int claim(struct api_request *request, struct span name, struct api_problem *problem) {
    int index = field_index(request->operation, name);
    if (index < 0) {
        fail_unknown(request->operation, name, problem);
        return -1;
    }
    if (request->named_fields >> index & 1) {
        const char *known = request->operation->fields[index]->name;
        api_fail(problem, API_INVALID_FIELD, known, "field '%s' is given twice", known);
        return -1;
    }
    request->named_fields |= 1U << index;
    return index;
}

/* ---- Values ---------------------------------------------------------------------------------- */

/* TAQUIN_UNLIMITED if there is none. */
static int64_t upper_bound(const struct api_field *field, const struct api_limits *limits) {
    switch (field->limit) {
    case API_SIDE_LIMIT: return limits->max_side < 0 ? TAQUIN_MAX_SIDE : limits->max_side;
    case API_TIME_LIMIT: return limits->max_time_limit_ms;
    case API_COUNT_LIMIT: return limits->max_count;
    default: return field->most > 0 ? field->most : TAQUIN_UNLIMITED;
    }
}

static bool set_integer(struct api_request *request, const struct api_field *field, int64_t number,
                        struct api_problem *problem) {
    int64_t most = upper_bound(field, &request->service->limits);
    *number_of(request, field) = number;
    if (number < field->least)
        return api_fail(problem, API_INVALID_FIELD, field->name,
                        "'%s' is %lld, but must be at least %lld", field->name, (long long)number,
                        (long long)field->least);
    if (most != TAQUIN_UNLIMITED && number > most)
        return api_fail(problem, API_LIMIT_EXCEEDED, field->name, "'%s' is %lld; the limit is %lld",
                        field->name, (long long)number, (long long)most);
    return true;
}

static bool set_choice(struct api_request *request, const struct api_field *field, struct span text,
                       struct api_problem *problem) {
    for (int64_t index = 0; field->choices[index]; index++) {
        *number_of(request, field) = index;
        if (span_is_like(text, span_of(field->choices[index]))) return true;
    }
    char names[128] = "";
    for (const char *const *choice = field->choices; *choice; choice++) {
        size_t used = strlen(names);
        const char *separator = choice[1] ? ", " : " or ";
        snprintf(names + used, sizeof names - used, "%s%s", used ? separator : "", *choice);
    }
    return api_fail(problem, API_INVALID_FIELD, field->name, "'%s' must be %s, not '%.*s'",
                    field->name, names, QUOTE(text));
}

static bool is_whole(const cJSON *item) {
    return cJSON_IsNumber(item) && fabs(item->valuedouble) <= MAX_EXACT &&
           item->valuedouble == floor(item->valuedouble);
}

const char *json_label(const cJSON *item, char digits[DECIMAL_BYTES]) {
    return is_whole(item) ? decimal_of((int64_t)item->valuedouble, digits)
                          : cJSON_GetStringValue(item);
}

static bool fail_json_type(const struct api_field *field, const cJSON *item,
                           struct api_problem *problem) {
    char number[32];
    snprintf(number, sizeof number, "%.17g", item->valuedouble);
    const char *found = "an object";
    if (cJSON_IsNumber(item)) found = number;
    if (cJSON_IsString(item)) found = "a string";
    if (cJSON_IsArray(item)) found = "a list";
    if (cJSON_IsBool(item)) found = "a boolean";
    return api_fail(problem, API_INVALID_FIELD, field->name, "'%s' must be %s, not %s", field->name,
                    TYPE_NAMES[field->type], found);
}

static bool set_from_json(struct api_request *request, const struct api_field *field,
                          const cJSON *item, char digits[DECIMAL_BYTES],
                          struct api_problem *problem) {
    const char *string =
        field->type == API_TEXT ? json_label(item, digits) : cJSON_GetStringValue(item);
    switch (field->type) {
    case API_BOOLEAN:
        *number_of(request, field) = cJSON_IsTrue(item);
        return cJSON_IsBool(item) || fail_json_type(field, item, problem);
    case API_INTEGER:
        if (!is_whole(item)) return fail_json_type(field, item, problem);
        return set_integer(request, field, (int64_t)item->valuedouble, problem);
    case API_CHOICE:
        if (!string) return fail_json_type(field, item, problem);
        return set_choice(request, field, span_of(string), problem);
    case API_OBJECT:
        text_of(request, field)->json = item;
        return cJSON_IsObject(item) || fail_json_type(field, item, problem);
    default:
        *text_of(request, field) = (struct api_text){span_of(string), string ? NULL : item};
        if (cJSON_IsArray(item) && field->type != API_TEXT) return true;
        return string || fail_json_type(field, item, problem);
    }
}

bool fields_from_json(struct api_request *request, const cJSON *object, bool is_batch_line,
                      struct number_texts *numbers, struct api_problem *problem) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, object) {
        bool is_framing = strcmp(item->string, "op") == 0 || strcmp(item->string, "id") == 0;
        if (is_batch_line && is_framing) continue;
        int index = claim(request, span_of(item->string), problem);
        if (index < 0) return false;
        if (cJSON_IsNull(item)) continue;
        request->given_fields |= 1U << index;
        const struct api_field *field = request->operation->fields[index];
        if (!set_from_json(request, field, item, numbers->digits[index], problem)) return false;
    }
    /* A null gives way to a flag. */
    request->named_fields = request->given_fields;
    return true;
}

static bool parse_integer(struct span text, int64_t *number) {
    char digits[32] = "";
    if (text.bytes == 0 || text.bytes >= sizeof digits) return false;
    char *end = memcpy(digits, text.start, text.bytes);
    errno = 0;
    *number = strtoll(digits, &end, 10);
    return end == digits + text.bytes && errno == 0;
}

bool field_replace(struct api_request *request, int index, struct span text,
                   struct api_problem *problem) {
    const struct api_field *field = request->operation->fields[index];
    request->given_fields |= 1U << index;
    int64_t number = 0;
    bool fits = true;
    if (field->type == API_CHOICE) return set_choice(request, field, text, problem);
    if (field->type == API_BOOLEAN) {
        number = *number_of(request, field) =
            span_is_like(text, SPAN("true")) || span_equals(text, SPAN("1"));
        fits = number || span_is_like(text, SPAN("false")) || span_equals(text, SPAN("0"));
    } else if (field->type == API_INTEGER) {
        if (parse_integer(text, &number)) return set_integer(request, field, number, problem);
        bool may_be_endless =
            field->limit == API_TIME_LIMIT && upper_bound(field, &request->service->limits) < 0;
        *number_of(request, field) = TAQUIN_UNLIMITED;
        fits = may_be_endless && span_is_like(text, SPAN("none"));
    } else {
        *text_of(request, field) = (struct api_text){.text = text};
        fits = field->type != API_TEXT || !span_has(text, '\0');
    }
    return fits || api_fail(problem, API_INVALID_FIELD, field->name, "'%s' must be %s, not '%.*s'",
                            field->name, TYPE_NAMES[field->type], QUOTE(text));
}

bool fields_from_arguments(struct api_request *request, const struct api_argument *arguments,
                           size_t count, struct api_problem *problem) {
    for (const struct api_argument *argument = arguments; count > 0; argument++, count--) {
        int index = claim(request, argument->name, problem);
        if (index < 0) return false;
        const struct api_field *field = request->operation->fields[index];
        if (!argument->value.start && field->type != API_BOOLEAN)
            return api_fail(problem, API_INVALID_FIELD, field->name, "'%s' needs a value",
                            field->name);
        struct span value = argument->value.start ? argument->value : SPAN("true");
        if (!field_replace(request, index, value, problem)) return false;
    }
    return true;
}

bool field_from_body(struct api_request *request, struct span body, struct api_problem *problem) {
    const struct api_operation *operation = request->operation;
    if (strspn(body.start, " \t\r\n") == body.bytes) return true;
    if (!operation->body_field)
        return api_fail(problem, API_INVALID_JSON, NULL,
                        "%s takes a JSON object, or no body and a query string", operation->name);
    int index = claim(request, span_of(operation->body_field->name), problem);
    return index >= 0 && field_replace(request, index, body, problem);
}
