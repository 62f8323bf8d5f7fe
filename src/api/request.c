/* A request's life: it is read from a body or a batch line, run, and written or printed. */
#include "api/operation.h"

#include <stdlib.h>

/* A text is held as it came and as a copy. A cell is a token, a label, and an entry in each of a
 * solver's tables. A step is held in several paths that grow by doubling, with its distance. */
enum { BYTES_PER_TEXT_BYTE = 2, BYTES_PER_CELL = 200, BYTES_PER_STEP = 10 };
enum { MAX_ID_BYTES = 1024 };

const struct api_limits API_LOCAL_LIMITS = {.max_side = TAQUIN_MAX_SIDE,
                                            .max_time_limit_ms = TAQUIN_UNLIMITED,
                                            .max_batch_lines = TAQUIN_UNLIMITED,
                                            .max_moves_in = 100000000,
                                            .max_count = TAQUIN_UNLIMITED,
                                            .max_reply_cells = 20000000,
                                            .max_reply_bytes = 1 << 30};

size_t api_memory_for(struct api_size size) {
    return BYTES_PER_TEXT_BYTE * size.text_bytes + BYTES_PER_CELL * size.cells +
           BYTES_PER_STEP * size.steps;
}

struct api_size api_size_of_text(size_t text_bytes) {
    size_t cells = text_bytes < JSON_MAX_VALUES ? text_bytes : JSON_MAX_VALUES;
    return (struct api_size){.text_bytes = text_bytes, .cells = cells};
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Returns the request if it is prepared, and releases it otherwise. */
static struct api_request *finish_reading(struct api_request *request, bool has_fields,
                                          const taquin_budget *budget,
                                          struct api_problem *problem) {
    if (has_fields && request_prepare(request, budget, problem)) return request;
    api_request_free(request);
    return NULL;
}

struct api_request *api_request_read(const struct api_service *service,
                                     const struct api_operation *operation,
                                     const struct api_input *input, struct api_problem *problem) {
    bool is_json = json_starts_object(input->body);
    if (is_json && input->argument_count > 0 && !input->are_flags) {
        api_fail(problem, API_INVALID_FIELD, NULL,
                 "a JSON request takes no query string; move '%.60s' into the JSON",
                 input->arguments->name.start);
        return NULL;
    }
    struct api_request *request = request_new(service, operation, problem);
    if (!request) return NULL;
    request->is_plain = input->is_plain;
    struct reading_budget reading;
    const taquin_budget *budget = reading_budget_start(&reading, service, input->budget);
    struct number_texts numbers;
    cJSON *json = is_json ? json_parse_object(input->body, budget, NULL, problem) : NULL;
    bool has_fields =
        !is_json || (json && fields_from_json(request, json, false, &numbers, problem));
    has_fields = has_fields &&
                 fields_from_arguments(request, input->arguments, input->argument_count, problem);
    if (has_fields && !is_json) has_fields = field_from_body(request, input->body, problem);
    request = finish_reading(request, has_fields, budget, problem);
    cJSON_Delete(json);
    return request;
}

/* The operation that a batch line names; or NULL, with the problem. */
static const struct api_operation *operation_of(const cJSON *json, struct api_problem *problem) {
    const char *name = NULL;
    int op_count = 0;
    int id_count = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json) {
        bool is_op = strcmp(item->string, "op") == 0;
        if (is_op) name = cJSON_GetStringValue(item);
        op_count += is_op;
        id_count += strcmp(item->string, "id") == 0;
    }
    if (op_count > 1 || id_count > 1) {
        const char *field = op_count > 1 ? "op" : "id";
        api_fail(problem, API_INVALID_FIELD, field, "field '%s' is given twice", field);
        return NULL;
    }
    for (size_t index = 0; name && api_operation_at(index); index++)
        if (strcasecmp(api_operation_at(index)->name, name + (*name == '/')) == 0)
            return api_operation_at(index);
    if (name)
        api_fail(problem, API_INVALID_FIELD, "op",
                 "'op' must name a route, such as solve or scatter, not '%.60s'", name);
    else
        api_fail(problem, API_INVALID_FIELD, "op",
                 "'op' must name a route, such as solve or scatter");
    return NULL;
}

/* Reads api_call's request. Whatever happens, *id receives a batch line's id as it was written. */
static struct api_request *read_call(const struct api_service *service,
                                     const struct api_operation *operation, struct span text,
                                     const taquin_budget *whole, struct span *id,
                                     struct api_problem *problem) {
    bool is_line = !operation;
    struct reading_budget reading;
    const taquin_budget *budget = reading_budget_start(&reading, service, whole);
    cJSON *json = json_parse_object(text, budget, is_line ? id : NULL, problem);
    if (id->bytes > MAX_ID_BYTES) {
        api_fail(problem, API_LIMIT_EXCEEDED, "id", "'id' is %zu bytes; the limit is %d", id->bytes,
                 MAX_ID_BYTES);
        id->bytes = 0;
    } else if (json && is_line) {
        operation = operation_of(json, problem);
    }
    struct api_request *request =
        json && operation ? request_new(service, operation, problem) : NULL;
    struct number_texts numbers;
    if (request)
        request = finish_reading(
            request, fields_from_json(request, json, is_line, &numbers, problem), budget, problem);
    cJSON_Delete(json);
    return request;
}

void api_request_free(struct api_request *request) {
    if (!request) return;
    if (request->operation->release) request->operation->release(request);
    taquin_result_free(request->result);
    taquin_puzzle_free(request->puzzle);
    free(request->moves.text);
    free(request);
}

/* ---- Running and answering ------------------------------------------------------------------- */

bool api_request_run(struct api_request *request, const taquin_budget *budget, int64_t waited_ms,
                     struct api_problem *problem) {
    if (request->refusal) {
        *problem = *request->refusal;
        return false;
    }
    taquin_budget limits = *budget;
    limits.time_limit_ms = request->time_limit_ms;
    if (limits.time_limit_ms > 0)
        limits.time_limit_ms -= waited_ms < limits.time_limit_ms ? waited_ms : limits.time_limit_ms;
    return request->operation->run(request, &limits, problem);
}

bool api_request_write(const struct api_request *request, struct span id, struct writer *writer,
                       struct api_problem *problem) {
    int64_t limit = request->service->limits.max_reply_bytes;
    writer->max_bytes = limit == TAQUIN_UNLIMITED ? 0 : (size_t)limit;
    bool is_json = !request->is_bare || !request->operation->media_type;
    if (is_json) write_open(writer, NULL, '{');
    if (id.bytes > 0) write_user_json(writer, "id", id.start, id.bytes);
    request->operation->write(request, writer);
    if (is_json) write_close(writer, '}');
    if (!writer_failed(writer)) return true;
    free(writer->text);
    writer->text = NULL;
    writer->bytes = 0;
    if (writer->is_refused) return api_fail_no_buffer(problem);
    if (!writer->is_too_long) return api_fail_no_memory(problem);
    return api_fail(
        problem, API_LIMIT_EXCEEDED, NULL,
        "the reply would be over the limit of %lld bytes; use letters for the moves, or "
        "shorter labels",
        (long long)limit);
}

bool api_request_print(const struct api_request *request, const struct api_plain *plain,
                       struct api_problem *problem) {
    return request->operation->print(request, plain) || api_fail_no_memory(problem);
}

/* `id` is written unless its `start` is NULL. */
static struct api_answer refusal(struct span id, const struct api_problem *problem) {
    struct writer writer = {0};
    write_open(&writer, NULL, '{');
    if (id.start && id.bytes == 0) id = SPAN("null");
    if (id.start) write_user_json(&writer, "id", id.start, id.bytes);
    write_problem(&writer, "error", problem);
    write_close(&writer, '}');
    if (!writer_failed(&writer))
        return (struct api_answer){writer.text, writer.bytes, .is_refused = true};
    free(writer.text);
    return (struct api_answer){.is_refused = true};
}

struct span api_answer_json(const struct api_answer *answer) {
    if (answer->json) return (struct span){answer->json, answer->bytes};
    return SPAN(
        "{\"id\":null,\"error\":{\"type\":\"urn:taquin:problem:out_of_memory\",\"status\":500,"
        "\"title\":\"Out of memory\",\"detail\":\"out of memory\",\"code\":\"out_of_memory\"}}");
}

struct api_answer api_refuse_line(const struct api_problem *problem) {
    return refusal(SPAN(""), problem);
}

struct api_answer api_refuse(const struct api_problem *problem) {
    return refusal((struct span){0}, problem);
}

struct api_answer api_agree(void) {
    return (struct api_answer){.json = strdup("{}\n"), .bytes = 2};
}

struct api_answer api_load_table(const struct api_service *service, const char *name,
                                 const taquin_budget *budget) {
    taquin_error error;
    if (taquin_tables_load(service->tables, name, budget, &error)) return api_agree();
    struct api_problem problem;
    api_fail_as(&problem, &error);
    return api_refuse(&problem);
}

struct api_request *api_call_read(const struct api_service *service,
                                  const struct api_operation *operation, struct span json,
                                  const taquin_budget *budget, struct api_answer *answer) {
    struct api_problem problem;
    struct span id = {0};
    struct api_request *request = read_call(service, operation, json, budget, &id, &problem);
    /* The refusal of a batch line always has an id, if only null. */
    if (!operation && !id.start) id = SPAN("");
    if (request)
        request->id = id;
    else
        *answer = refusal(id, &problem);
    return request;
}

struct api_answer api_call_finish(struct api_request *request, const taquin_budget *budget,
                                  const struct api_host *host) {
    struct api_problem problem;
    bool has_run = host && host->run ? host->run(host->context, request, &problem)
                                     : api_request_run(request, budget, 0, &problem);
    struct writer writer = {.watch = host ? host->watch : NULL};
    struct api_answer answer = {0};
    if (has_run && api_request_write(request, request->id, &writer, &problem))
        answer = (struct api_answer){writer.text, writer.bytes, .outcome = request->outcome};
    else
        answer = refusal(request->id, &problem);
    answer.nodes = request->nodes;
    api_request_free(request);
    return answer;
}

struct api_answer api_call(const struct api_service *service, const struct api_operation *operation,
                           struct span json, const taquin_budget *budget,
                           const struct api_host *host) {
    struct api_answer answer = {0};
    struct api_request *request = api_call_read(service, operation, json, budget, &answer);
    return request ? api_call_finish(request, budget, host) : answer;
}
