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
    struct span line = {(const char *)data, size};
    struct api_answer answer =
        api_call(&service, NULL, line, &(taquin_budget)TAQUIN_BUDGET_INIT, NULL);
    cJSON *json = cJSON_Parse(answer.json);
    REQUIRE(json);
    const char *code =
        cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(json, "error"), "code"));
    REQUIRE(answer.is_refused == (code != NULL));
    REQUIRE(!code || strcmp(code, "internal") != 0);
    cJSON_Delete(json);
    free(answer.json);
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
