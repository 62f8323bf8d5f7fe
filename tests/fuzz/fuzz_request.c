/* The input is a line of a batch, which takes it through JSON, the fields and an operation. Every
 * reply must be JSON, and none an internal error. */
#include "api/json.h"
#include "fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Tables that are never loaded, and so never touch their folder. */
    static struct api_service service = {NULL, {12, 1, 1, 1000, 5, 5000}};
    taquin_tables_options options = {sizeof options, "/nonexistent", false, NULL, NULL, NULL};
    if (!service.tables) service.tables = taquin_tables_open(&options, NULL);
    struct api_reply reply;
    REQUIRE(api_batch_run_line(&service, (const char *)data, size,
                               &(taquin_budget)TAQUIN_BUDGET_INIT, &reply));
    cJSON *json = json_parse_own(reply.json);
    const char *code =
        cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(json, "error"), "code"));
    REQUIRE(json && (!code || strcmp(code, "internal") != 0));
    cJSON_Delete(json);
    free(reply.json);
    return 0;
}
