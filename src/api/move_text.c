#include "api/move_text.h"

#include "api/problem.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool move_text_read(struct move_text *moves, const struct value *value,
                    struct api_problem *problem) {
    if (!value->json) {
        *moves = (struct move_text){malloc(value->text_bytes + 1), value->text_bytes};
        if (moves->text) memcpy(moves->text, value->text, value->text_bytes + 1);
        return moves->text || api_fail_no_memory(problem);
    }
    FILE *out = open_memstream(&moves->text, &moves->bytes);
    if (!out) return api_fail_no_memory(problem);
    size_t count = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value->json) {
        char digits[NUMBER_TEXT_BYTES];
        const char *move = json_label(item, digits);
        if (!move) break;
        char quote = strchr(move, '"') ? '\'' : '"';
        fprintf(out, "%c%s%c ", quote, move, quote);
        count++;
    }
    bool has_failed = ferror(out);
    if (fclose(out) != 0 || has_failed || !moves->text) return api_fail_no_memory(problem);
    return !item || api_fail(problem, API_INVALID_MOVES, "moves",
                             "item %zu of 'moves' must be a string or a whole number", count + 1);
}
