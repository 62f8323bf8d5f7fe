/* The lines of a batch: each is a JSON request that names its operation. */
#include "api/operation.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ID_BYTES = 1024 };

bool api_batch_next_line(const char *text, size_t text_bytes, size_t *offset, const char **line,
                         size_t *line_bytes) {
    while (*offset < text_bytes) {
        const char *at = text + *offset;
        if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') {
            ++*offset;
        } else if (text_bytes - *offset >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0) {
            *offset += 3;
        } else {
            const char *end = memchr(at, '\n', text_bytes - *offset);
            *line = at;
            *line_bytes = end ? (size_t)(end - at) : text_bytes - *offset;
            *offset += *line_bytes;
            return true;
        }
    }
    return false;
}

static bool refuse(struct json_slice id, const struct api_problem *problem,
                   struct api_reply *reply) {
    struct writer writer = {0};
    bool has_id = id.bytes > 0 && id.bytes <= MAX_ID_BYTES;
    write_open(&writer, NULL, '{');
    write_raw(&writer, "id", has_id ? id.start : "null", has_id ? id.bytes : 4);
    write_problem(&writer, "error", problem);
    write_close(&writer, '}');
    if (writer_failed(&writer)) free(writer.text);
    if (writer_failed(&writer)) return false;
    *reply = (struct api_reply){writer.text, writer.bytes, API_REFUSED, 0, false};
    return true;
}

static const struct api_operation *operation_of(const cJSON *json, struct api_problem *problem) {
    const char *name = NULL;
    int counts[2] = {0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json) {
        bool is_op = strcmp(item->string, "op") == 0;
        if (is_op) name = cJSON_GetStringValue(item);
        if ((is_op || strcmp(item->string, "id") == 0) && counts[is_op]++ > 0) {
            api_fail(problem, API_INVALID_FIELD, item->string, "field '%s' is given twice",
                     item->string);
            return NULL;
        }
    }
    const struct api_operation *operation = NULL;
    for (size_t index = 0; name && (operation = api_operation_at(index)); index++)
        if (strcasecmp(operation->name, name + (*name == '/')) == 0) return operation;
    api_fail(problem, API_INVALID_FIELD, "op",
             "'op' must name a route, such as solve or scatter%s%.60s%s", name ? ", not '" : "",
             name ? name : "", name ? "'" : "");
    return NULL;
}

bool api_batch_run_line(const struct api_service *service, const char *line, size_t line_bytes,
                        const taquin_budget *budget, struct api_reply *reply) {
    struct api_problem problem;
    struct json_slice id = {0};
    cJSON *json = json_parse_object(line, line_bytes, false, &id, &problem);
    struct fields fields = {.operation = json ? operation_of(json, &problem) : NULL};
    struct api_request *request = NULL;
    if (fields.operation) {
        bool were_read = id.bytes <= MAX_ID_BYTES ? fields_from_json(&fields, json, true, &problem)
                                                  : api_fail(&problem, API_LIMIT_EXCEEDED, "id",
                                                             "'id' is %zu bytes; the limit is %d",
                                                             id.bytes, MAX_ID_BYTES);
        request = request_from_fields(service, &fields, were_read, &problem);
    }
    cJSON_Delete(json);
    bool has_run = request && request_run(request, budget, 0, id, reply, &problem);
    api_request_free(request);
    return has_run || refuse(id, &problem, reply);
}

bool api_batch_refuse_line(const char *line, size_t line_bytes, const struct api_problem *problem,
                           struct api_reply *reply) {
    struct api_problem unused;
    struct json_slice id = {0};
    cJSON_Delete(json_parse_object(line, line_bytes, false, &id, &unused));
    return refuse(id, problem, reply);
}
