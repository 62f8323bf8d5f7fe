#include "api/fields.h"

#include "api/problem.h"
#include "app/decimal.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* From here on a double no longer tells neighbouring integers apart. */
#define MAX_EXACT 9007199254740991.0

static const char *const TYPE_NAMES[] = {
    [API_BOOLEAN] = "true or false",
    [API_INTEGER] = "a whole number",
    [API_CHOICE] = "a string",
    [API_TEXT] = "a string, or a whole number of up to 15 digits",
    [API_BOARD] = "a string or a list",
    [API_MOVES] = "a string or a list",
    [API_OBJECT] = "a JSON object",
};

static bool is_whole(const cJSON *item) {
    return cJSON_IsNumber(item) && fabs(item->valuedouble) <= MAX_EXACT &&
           item->valuedouble == floor(item->valuedouble);
}

const char *json_label(const cJSON *item, char digits[NUMBER_TEXT_BYTES]) {
    if (!is_whole(item)) return cJSON_GetStringValue(item);
    return decimal_of((int64_t)item->valuedouble, digits);
}

static bool fail_unknown(const struct api_operation *operation, const char *name,
                         struct api_problem *problem) {
    const char *nearest = NULL;
    int best = NAME_UNLIKE;
    char names[400] = "";
    for (const struct api_field *const *field = operation->fields; *field; field++) {
        int distance = name_distance(name, (*field)->name);
        if (distance < best) nearest = (*field)->name, best = distance;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", (*field)->name);
    }
    if (nearest)
        return api_fail(problem, API_INVALID_FIELD, name,
                        "unknown field '%.60s'; did you mean '%s'?", name, nearest);
    return api_fail(problem, API_INVALID_FIELD, name, "unknown field '%.60s'; %s takes %s", name,
                    operation->name, names);
}

/* The index of a field that has not been named before, or -1. */
static int claim(struct fields *fields, const char *name, struct api_problem *problem) {
    const struct api_field *const *known = fields->operation->fields;
    int index = 0;
    while (known[index] && strcmp(known[index]->name, name) != 0) index++;
    if (!known[index]) {
        fail_unknown(fields->operation, name, problem);
        return -1;
    }
    if (fields->values[index].is_named) {
        api_fail(problem, API_INVALID_FIELD, name, "field '%s' is given twice", name);
        return -1;
    }
    fields->values[index].is_named = true;
    return index;
}

static bool read_choice(const struct api_field *field, struct value *value,
                        struct api_problem *problem) {
    char names[128] = "";
    for (value->number = 0; field->choices[value->number]; value->number++)
        if (strcasecmp(field->choices[value->number], value->text) == 0) return true;
    for (const char *const *choice = field->choices; *choice; choice++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s",
                 !used       ? ""
                 : choice[1] ? ", "
                             : " or ",
                 *choice);
    }
    return api_fail(problem, API_INVALID_FIELD, field->name, "'%s' must be %s, not '%.60s'",
                    field->name, names, value->text);
}

static bool fail_json_type(const struct api_field *field, const cJSON *item,
                           struct api_problem *problem) {
    char number[NUMBER_TEXT_BYTES];
    snprintf(number, sizeof number, "%.17g", item->valuedouble);
    const char *found = cJSON_IsNumber(item)   ? number
                        : cJSON_IsString(item) ? "a string"
                        : cJSON_IsArray(item)  ? "a list"
                        : cJSON_IsBool(item)   ? "a boolean"
                                               : "an object";
    return api_fail(problem, API_INVALID_FIELD, field->name, "'%s' must be %s, not %s", field->name,
                    TYPE_NAMES[field->type], found);
}

static bool read_json(const struct api_field *field, const cJSON *item, struct value *value,
                      struct api_problem *problem) {
    bool fits = cJSON_IsString(item);
    value->text = cJSON_GetStringValue(item);
    if (field->type == API_BOOLEAN || field->type == API_INTEGER) {
        fits = field->type == API_BOOLEAN ? cJSON_IsBool(item) : is_whole(item);
        value->number = is_whole(item) ? (int64_t)item->valuedouble : cJSON_IsTrue(item);
    } else if (field->type == API_TEXT && is_whole(item)) {
        char digits[NUMBER_TEXT_BYTES];
        value->text = value->own_text = strdup(json_label(item, digits));
        if (!value->text) return api_fail_no_memory(problem);
        fits = true;
    } else if (field->type >= API_BOARD && (field->type == API_OBJECT || !fits)) {
        fits = field->type == API_OBJECT ? cJSON_IsObject(item) : cJSON_IsArray(item);
        value->json = item;
    }
    if (!fits) return fail_json_type(field, item, problem);
    value->is_given = true;
    value->text_bytes = value->text ? strlen(value->text) : 0;
    return field->type != API_CHOICE || (value->text && read_choice(field, value, problem));
}

bool fields_from_json(struct fields *fields, const cJSON *object, bool is_batch_line,
                      struct api_problem *problem) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, object) {
        if (is_batch_line && (strcmp(item->string, "op") == 0 || strcmp(item->string, "id") == 0))
            continue;
        int index = claim(fields, item->string, problem);
        if (index < 0) return false;
        if (!cJSON_IsNull(item) &&
            !read_json(fields->operation->fields[index], item, &fields->values[index], problem))
            return false;
    }
    return true;
}

static bool read_text(const struct api_field *field, struct value *value,
                      struct api_problem *problem) {
    const char *text = value->text;
    bool fits = field->type >= API_BOARD || strlen(text) == value->text_bytes;
    if (fits && field->type == API_CHOICE) return read_choice(field, value, problem);
    if (field->type == API_BOOLEAN) {
        value->number = strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
        fits &= value->number || strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0;
    } else if (field->type == API_INTEGER) {
        char *end = NULL;
        errno = 0;
        value->number = strtoll(text, &end, 10);
        fits &= end > text && !*end && errno == 0;
    } else if (field->type == API_OBJECT) {
        value->json = value->own_json =
            json_parse_object(text, value->text_bytes, NULL, NULL, problem);
        fits = value->json != NULL;
    }
    return fits || api_fail(problem, API_INVALID_FIELD, field->name, "'%s' must be %s, not '%.60s'",
                            field->name, TYPE_NAMES[field->type], text);
}

static bool read_argument(struct fields *fields, const struct api_argument *argument,
                          struct api_problem *problem) {
    char name[sizeof problem->field] = "";
    for (size_t i = 0; i < argument->name_bytes && i + 1 < sizeof name; i++)
        name[i] = (char)(argument->name[i] ? argument->name[i] : '?');
    int index = claim(fields, name, problem);
    if (index < 0) return false;
    const struct api_field *field = fields->operation->fields[index];
    struct value *value = &fields->values[index];
    value->is_given = true;
    value->number = 1;
    if (!argument->value)
        return field->type == API_BOOLEAN ||
               api_fail(problem, API_INVALID_FIELD, name, "'%s' needs a value", name);
    value->text = value->own_text = calloc(argument->value_bytes + 1, 1);
    if (!value->own_text) return api_fail_no_memory(problem);
    memcpy(value->own_text, argument->value, argument->value_bytes);
    value->text_bytes = argument->value_bytes;
    return read_text(field, value, problem);
}

bool fields_from_text(struct fields *fields, const struct api_input *input,
                      struct api_problem *problem) {
    for (size_t i = 0; i < input->argument_count; i++)
        if (!read_argument(fields, &input->arguments[i], problem)) return false;
    if (!input->record && strspn(input->body, " \t\r\n") == input->body_bytes) return true;
    if (!fields->operation->text_field)
        return api_fail(problem, API_INVALID_JSON, NULL,
                        "%s takes a JSON object, or no body and a query string",
                        fields->operation->name);
    int index = claim(fields, fields->operation->text_field, problem);
    if (index < 0) return false;
    fields->values[index] = (struct value){.is_named = true,
                                           .is_given = true,
                                           .text = input->body,
                                           .text_bytes = input->body_bytes,
                                           .record = input->record};
    return true;
}

bool fields_add_flags(struct fields *fields, const struct api_input *input,
                      struct api_problem *problem) {
    for (size_t i = 0; i < input->argument_count; i++) {
        const struct api_argument *flag = &input->arguments[i];
        for (int index = 0; fields->operation->fields[index]; index++) {
            const char *name = fields->operation->fields[index]->name;
            if (strlen(name) != flag->name_bytes || memcmp(name, flag->name, flag->name_bytes) != 0)
                continue;
            if (fields->values[index].is_given)
                return api_fail(problem, API_INVALID_FIELD, name,
                                "field '%s' is given twice: in the JSON request, and as a flag",
                                name);
            fields->values[index].is_named = false; /* a null gives way */
        }
        if (!read_argument(fields, flag, problem)) return false;
    }
    return true;
}

void fields_free(struct fields *fields) {
    for (int index = 0; fields->operation->fields[index]; index++) {
        free(fields->values[index].own_text);
        cJSON_Delete(fields->values[index].own_json);
    }
}

const struct value *fields_get(const struct fields *fields, const struct api_field *field) {
    for (int index = 0; fields->operation->fields[index]; index++)
        if (fields->operation->fields[index] == field && fields->values[index].is_given)
            return &fields->values[index];
    return NULL;
}

int64_t fields_number(const struct fields *fields, const struct api_field *field, int64_t absent) {
    const struct value *value = fields_get(fields, field);
    return value ? value->number : absent;
}

bool fields_bounded(const struct fields *fields, const struct api_field *field, int64_t least,
                    int64_t limit, int64_t *number, struct api_problem *problem) {
    const struct value *value = fields_get(fields, field);
    if (!value) return true;
    *number = value->number;
    if (*number < least)
        return api_fail(problem, API_INVALID_FIELD, field->name, "'%s' is %lld; the least is %lld",
                        field->name, (long long)*number, (long long)least);
    return limit < 0 || *number <= limit ||
           api_fail(problem, API_LIMIT_EXCEEDED, field->name, "'%s' is %lld; the limit is %lld",
                    field->name, (long long)*number, (long long)limit);
}
