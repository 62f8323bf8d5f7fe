#include "api/operation.h"

#include <stdlib.h>
#include <string.h>

static const struct api_operation *const OPERATIONS[] = {
    &SCATTER_OPERATION, &SOLVE_OPERATION,    &HINT_OPERATION,
    &VERIFY_OPERATION,  &SCRAMBLE_OPERATION, &MAGIC_BOARD_OPERATION,
};

enum { OPERATION_COUNT = sizeof OPERATIONS / sizeof(const struct api_operation *) };

const struct api_operation *api_operation_at(size_t index) {
    return index < OPERATION_COUNT ? OPERATIONS[index] : NULL;
}

const struct api_operation *api_operation_named(const char *name) {
    size_t index = 0;
    while (index < OPERATION_COUNT && strcmp(OPERATIONS[index]->name, name) != 0) index++;
    return api_operation_at(index);
}

struct api_request *request_from_fields(const struct api_service *service, struct fields *fields,
                                        bool were_read, struct api_problem *problem) {
    const struct api_handler *handler = fields->operation->handler;
    struct api_request *request = were_read ? calloc(1, handler->request_bytes) : NULL;
    if (were_read && !request) api_fail_no_memory(problem);
    if (request) {
        *request = (struct api_request){fields->operation, service, false, TAQUIN_UNLIMITED, NULL};
        if (!handler->read(request, fields, problem)) {
            api_request_free(request);
            request = NULL;
        }
    }
    fields_free(fields);
    return request;
}

struct api_request *api_request_read(const struct api_service *service,
                                     const struct api_operation *operation,
                                     const struct api_input *input, struct api_problem *problem) {
    size_t bytes = input->body_bytes;
    char *converted = NULL;
    if (!api_text_from_utf16(input->body, &bytes, &converted, problem)) return NULL;
    const char *text = converted ? converted : input->body;
    struct fields fields = {.operation = operation};
    cJSON *json = NULL;
    bool were_read = false;
    if (!json_starts_object(text, bytes))
        were_read = fields_from_text(&fields, input, problem);
    else if (input->argument_count > 0)
        api_fail(problem, API_INVALID_FIELD, NULL,
                 "a JSON request takes no query string; move '%.*s' into the JSON",
                 (int)strnlen(input->arguments->name, 60), input->arguments->name);
    else if ((json = json_parse_object(text, bytes, input->is_impatient, NULL, problem)))
        were_read = fields_from_json(&fields, json, false, problem);
    struct api_request *request = request_from_fields(service, &fields, were_read, problem);
    cJSON_Delete(json);
    free(converted);
    return request;
}

void api_request_free(struct api_request *request) {
    if (!request) return;
    if (request->operation->handler->release) request->operation->handler->release(request);
    taquin_puzzle_free(request->puzzle);
    free(request);
}

bool api_request_needs_worker(const struct api_request *request) {
    return request->needs_worker;
}

int64_t api_request_time_limit_ms(const struct api_request *request) {
    return request->time_limit_ms;
}

bool request_run(const struct api_request *request, const taquin_budget *budget, int64_t waited_ms,
                 struct json_slice id, struct api_reply *reply, struct api_problem *problem) {
    taquin_budget limits = *budget;
    limits.time_limit_ms = request->time_limit_ms;
    if (limits.time_limit_ms > 0)
        limits.time_limit_ms -= waited_ms < limits.time_limit_ms ? waited_ms : limits.time_limit_ms;
    *reply = (struct api_reply){0};
    struct writer writer = {0};
    write_open(&writer, NULL, '{');
    if (id.bytes > 0) write_raw(&writer, "id", id.start, id.bytes);
    bool has_run = request->operation->handler->run(request, &limits, &writer, reply, problem);
    write_close(&writer, '}');
    if (has_run && !writer_failed(&writer)) {
        reply->json = writer.text;
        reply->json_bytes = writer.bytes;
        return true;
    }
    free(writer.text);
    if (!has_run) return false;
    if (writer.out_of_memory) return api_fail_no_memory(problem);
    return api_fail(problem, API_LIMIT_EXCEEDED, NULL,
                    "the reply would be over the limit of %d bytes; use letters for the moves, or "
                    "shorter labels",
                    WRITER_MAX_BYTES);
}

bool api_request_run(const struct api_request *request, const taquin_budget *budget,
                     int64_t waited_ms, struct api_reply *reply, struct api_problem *problem) {
    return request_run(request, budget, waited_ms, (struct json_slice){0}, reply, problem);
}
