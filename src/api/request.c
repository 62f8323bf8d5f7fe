/* A request's life: read from a body or a batch line, run, and written as JSON. */
#include "api/operation.h"
#include "app/machine.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A client that has closed only its sending half looks like one that left. So reading heeds a stop
 * only after this long, by when any ordinary body has been read and can be answered. */
enum { READING_GRACE_MS = 250 };
/* Reading holds up to three copies of a text. Its JSON values and its cells cost up to 100 bytes
 * for each byte, but their number is limited. */
enum { READING_COPIES = 3, STRUCTURE_BYTES_PER_BYTE = 100, MAX_STRUCTURE_BYTES = 40 << 20 };

size_t api_reading_bytes(size_t text_bytes) {
    size_t structure_bytes = STRUCTURE_BYTES_PER_BYTE * text_bytes;
    return READING_COPIES * text_bytes +
           (structure_bytes < MAX_STRUCTURE_BYTES ? structure_bytes : MAX_STRUCTURE_BYTES);
}

static bool reading_should_stop(void *context) {
    struct reading_budget *reading = context;
    if (!reading->whole || !reading->whole->should_stop) return false;
    bool is_stopped = reading->whole->should_stop(reading->whole->context);
    if (is_stopped && !reading->stop_ms) reading->stop_ms = machine_now_ms() + READING_GRACE_MS;
    return is_stopped && machine_now_ms() >= reading->stop_ms;
}

const taquin_budget *api_reading_budget(struct reading_budget *reading,
                                        const taquin_budget *whole) {
    *reading = (struct reading_budget){.budget = TAQUIN_BUDGET_INIT, .whole = whole};
    reading->budget.should_stop = reading_should_stop;
    reading->budget.context = reading;
    return &reading->budget;
}

bool api_decode(struct utf8_text *text, struct api_slice raw, enum encoding encoding,
                const taquin_budget *budget, struct api_problem *problem) {
    struct reading_budget reading;
    taquin_error error;
    if (encoding_to_utf8(text, raw.start, raw.bytes, encoding, api_reading_budget(&reading, budget),
                         &error))
        return true;
    if (error.code != TAQUIN_INVALID_ARGUMENT) return api_fail_as(problem, &error);
    return api_fail(problem, API_INVALID_JSON, NULL, "%s", error.message);
}

/* Whether the first line is a whole object that names an operation, or that another follows. */
static bool is_batch(struct api_slice rest) {
    struct api_problem problem;
    struct api_slice line;
    api_batch_next_line(&rest, &line);
    cJSON *json = json_parse_object(line.start, line.bytes, NULL, NULL, &problem);
    bool is_one = json && (cJSON_GetObjectItemCaseSensitive(json, "op") ||
                           (api_batch_next_line(&rest, &line) && *line.start == '{'));
    cJSON_Delete(json);
    return is_one;
}

enum api_form api_form_of(struct api_slice body) {
    struct api_problem problem;
    struct utf8_text text = {0};
    enum encoding encoding = encoding_of(body.start, body.bytes);
    if (encoding_is_utf16(encoding)) {
        if (!api_decode(&text, body, encoding, NULL, &problem)) return API_FORM_TEXT;
        body = (struct api_slice){text.start, text.bytes};
    }
    enum api_form form = API_FORM_TEXT;
    if (json_starts_object(body.start, body.bytes))
        form = is_batch(body) ? API_FORM_BATCH : API_FORM_REQUEST;
    free(text.copy);
    return form;
}

bool api_arguments_check(const struct api_operation *operation,
                         const struct api_argument *arguments, size_t count,
                         struct api_problem *problem) {
    struct fields fields = {.operation = operation};
    struct api_input input = {.body = "", .arguments = arguments, .argument_count = count};
    bool were_read = fields_from_text(&fields, &input, problem);
    fields_free(&fields);
    return were_read;
}

/* Releases the fields, whatever happens. */
static struct api_request *request_from_fields(const struct api_service *service,
                                               struct fields *fields, bool were_read,
                                               struct api_problem *problem) {
    const struct api_handler *handler = fields->operation->handler;
    struct api_request *request = were_read ? calloc(1, handler->request_bytes) : NULL;
    if (were_read && !request) api_fail_no_memory(problem);
    if (request) {
        *request = (struct api_request){
            .operation = fields->operation, .service = service, .time_limit_ms = TAQUIN_UNLIMITED};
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
    struct reading_budget reading;
    struct fields fields = {.operation = operation,
                            .budget = api_reading_budget(&reading, input->budget)};
    /* A body that is plainly no JSON is left for the board reader to decode. */
    struct api_slice body = {input->body, input->body_bytes};
    struct utf8_text text = {.start = body.start, .bytes = body.bytes};
    enum encoding encoding = encoding_of(body.start, body.bytes);
    bool may_be_json = encoding_is_utf16(encoding) || json_starts_object(body.start, body.bytes);
    if (may_be_json && !api_decode(&text, body, encoding, input->budget, problem)) return NULL;
    cJSON *json = NULL;
    bool were_read = false;
    if (!json_starts_object(text.start, text.bytes))
        were_read = fields_from_text(&fields, input, problem);
    else if (input->argument_count > 0 && !input->are_flags)
        api_fail(problem, API_INVALID_FIELD, NULL,
                 "a JSON request takes no query string; move '%.*s' into the JSON",
                 (int)strnlen(input->arguments->name, 60), input->arguments->name);
    else if ((json = json_parse_object(text.start, text.bytes, fields.budget, NULL, problem)))
        were_read = fields_from_json(&fields, json, false, problem) &&
                    fields_add_flags(&fields, input, problem);
    free(text.copy);
    struct api_request *request = request_from_fields(service, &fields, were_read, problem);
    cJSON_Delete(json);
    return request;
}

/* The operation that a batch line names. */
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

struct api_request *api_line_read(const struct api_service *service, struct api_slice line,
                                  const taquin_budget *budget, struct api_slice *id,
                                  struct api_problem *problem) {
    struct reading_budget reading;
    struct fields fields = {.budget = api_reading_budget(&reading, budget)};
    struct api_slice found = {0};
    cJSON *json = json_parse_object(line.start, line.bytes, fields.budget, &found, problem);
    bool id_fits = found.bytes <= API_MAX_ID_BYTES;
    *id = id_fits ? found : (struct api_slice){0};
    fields.operation = json ? operation_of(json, problem) : NULL;
    struct api_request *request = NULL;
    if (fields.operation) {
        bool were_read =
            id_fits ? fields_from_json(&fields, json, true, problem)
                    : api_fail(problem, API_LIMIT_EXCEEDED, "id",
                               "'id' is %zu bytes; the limit is %d", found.bytes, API_MAX_ID_BYTES);
        request = request_from_fields(service, &fields, were_read, problem);
    }
    cJSON_Delete(json);
    return request;
}

void api_request_free(struct api_request *request) {
    if (!request) return;
    request->operation->handler->release(request);
    taquin_puzzle_free(request->puzzle);
    free(request);
}

bool api_request_run(struct api_request *request, const taquin_budget *budget, int64_t waited_ms,
                     struct api_problem *problem) {
    taquin_budget limits = *budget;
    limits.time_limit_ms = request->time_limit_ms;
    if (limits.time_limit_ms > 0)
        limits.time_limit_ms -= waited_ms < limits.time_limit_ms ? waited_ms : limits.time_limit_ms;
    return request->operation->handler->run(request, &limits, problem);
}

bool api_request_json(const struct api_request *request, struct api_slice id,
                      const taquin_budget *budget, struct api_json *reply,
                      struct api_problem *problem) {
    int64_t limit = request->service->limits.max_reply_bytes;
    struct writer writer = {.max_bytes = limit < 0 ? 0 : (size_t)limit, .budget = budget};
    bool is_json = !request->is_bare || !request->operation->media_type;
    if (is_json) write_open(&writer, NULL, '{');
    if (id.bytes > 0) write_echo(&writer, "id", id.start, id.bytes);
    request->operation->handler->write(request, &writer);
    if (is_json) write_close(&writer, '}');
    if (!writer_failed(&writer)) {
        *reply = (struct api_json){writer.text, writer.bytes};
        return true;
    }
    free(writer.text);
    if (!writer.is_too_long) return api_fail_no_memory(problem);
    return api_fail(
        problem, API_LIMIT_EXCEEDED, NULL,
        "the reply would be over the limit of %lld bytes; use letters for the moves, or "
        "shorter labels",
        (long long)limit);
}
