/* The input is a line of a batch, which takes it through JSON, the fields and an operation. Every
 * reply must be JSON, and none an internal error. */
#include "api/json.h"
#include "fuzz/fuzz.h"

static struct api_service service = {.limits = {.max_side = 12,
                                                .max_time_limit_ms = 1,
                                                .max_moves_in = 1000,
                                                .max_count = 5,
                                                .max_reply_cells = 5000,
                                                .max_reply_bytes = 1 << 20}};

static void run(const uint8_t *data, size_t size) {
    struct api_slice id = {0};
    struct api_problem problem;
    struct api_json reply;
    struct api_slice line = {(const char *)data, size};
    struct api_request *request = api_line_read(&service, line, NULL, &id, &problem);
    if (!request || !api_request_run(request, &(taquin_budget)TAQUIN_BUDGET_INIT, 0, &problem) ||
        !api_request_json(request, id, NULL, &reply, &problem))
        REQUIRE(problem.code != API_INTERNAL && api_line_refusal(id, &problem, &reply));
    cJSON *json = cJSON_Parse(reply.text);
    REQUIRE(json);
    cJSON_Delete(json);
    free(reply.text);
    api_request_free(request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Tables that are never loaded, and so never touch their folder. */
    taquin_tables_options options = {.size = sizeof options, .folder = "/nonexistent"};
    if (!service.tables) service.tables = taquin_tables_open(&options, NULL);
    return fuzz_within_caps(
        run, data, size,
        (struct fuzz_caps){
            .fixed_ms = 300, .ns_per_byte = 50000, .fixed_bytes = 16 << 20, .bytes_per_byte = 300});
}
