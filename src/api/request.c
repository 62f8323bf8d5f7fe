/* A request's life: read from a body or a batch line, run, and written as JSON. */
#include "api/operation.h"
#include "app/machine.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A client that has closed only its sending half looks like one that left. So reading heeds a stop
 * only after this long, by when any ordinary body has been read and can be answered. */
enum { READING_GRACE_MS = 250 };
/* A text is held as it came and once normalised. A cell is a token, a label, and an entry in each
 * of a solver's tables. A step is held in several paths that grow by doubling, with its distance.
 */
enum { BYTES_PER_TEXT_BYTE = 2, BYTES_PER_CELL = 200, BYTES_PER_STEP = 10 };

size_t api_memory_for(struct api_size size) {
    return BYTES_PER_TEXT_BYTE * size.text_bytes + BYTES_PER_CELL * size.cells +
           BYTES_PER_STEP * size.steps;
}

struct api_size api_size_of_text(size_t text_bytes) {
    size_t cells = text_bytes < JSON_MAX_VALUES ? text_bytes : JSON_MAX_VALUES;
    return (struct api_size){.text_bytes = text_bytes, .cells = cells};
}

static bool reading_should_stop(void *context) {
    struct reading_budget *reading = context;
    if (!reading->whole || !reading->whole->should_stop) return false;
    bool is_stopped = reading->whole->should_stop(reading->whole->context);
    if (is_stopped && !reading->stop_ms) reading->stop_ms = clock_now_ms() + READING_GRACE_MS;
    return is_stopped && clock_now_ms() >= reading->stop_ms;
}

const taquin_budget *api_reading_budget(struct reading_budget *reading,
                                        const taquin_budget *whole) {
    *reading = (struct reading_budget){.budget = TAQUIN_BUDGET_INIT, .whole = whole};
    reading->budget.should_stop = reading_should_stop;
    reading->budget.context = reading;
    return &reading->budget;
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
    if (!json_starts_object(body.start, body.bytes)) return API_FORM_TEXT;
    return is_batch(body) ? API_FORM_BATCH : API_FORM_REQUEST;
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
        *request = (struct api_request){.operation = fields->operation,
                                        .service = service,
                                        .time_limit_ms = TAQUIN_UNLIMITED,
                                        .stop_reason = "the search was stopped"};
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
    cJSON *json = NULL;
    bool were_read = false;
    if (!json_starts_object(input->body, input->body_bytes))
        were_read = fields_from_text(&fields, input, problem);
    else if (input->argument_count > 0 && !input->are_flags)
        api_fail(problem, API_INVALID_FIELD, NULL,
                 "a JSON request takes no query string; move '%.*s' into the JSON",
                 (int)strnlen(input->arguments->name, 60), input->arguments->name);
    else if ((json =
                  json_parse_object(input->body, input->body_bytes, fields.budget, NULL, problem)))
        were_read = fields_from_json(&fields, json, false, problem) &&
                    fields_add_flags(&fields, input, problem);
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
                      const struct growth_watch *watch, struct api_json *reply,
                      struct api_problem *problem) {
    int64_t limit = request->service->limits.max_reply_bytes;
    struct writer writer = {.max_bytes = limit < 0 ? 0 : (size_t)limit, .watch = watch};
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
    if (writer.is_refused) return api_fail_no_buffer(problem);
    if (!writer.is_too_long) return api_fail_no_memory(problem);
    return api_fail(
        problem, API_LIMIT_EXCEEDED, NULL,
        "the reply would be over the limit of %lld bytes; use letters for the moves, or "
        "shorter labels",
        (long long)limit);
}
