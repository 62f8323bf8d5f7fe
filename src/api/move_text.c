/* Joining a JSON list of moves into a text, and bounding the moves that a text stands for. */
#include "api/move_text.h"

#include "api/problem.h"
#include "text/quoting.h"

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
        label_write_quoted(move, strlen(move), text_sink_of_file(out));
        fputc(' ', out);
        count++;
    }
    bool has_failed = ferror(out);
    if (fclose(out) != 0 || has_failed || !moves->text) return api_fail_no_memory(problem);
    return !item || api_fail(problem, API_INVALID_MOVES, "moves",
                             "item %zu of 'moves' must be a string or a whole number", count + 1);
}

taquin_moves *move_text_parse(const struct move_text *moves, const taquin_puzzle *puzzle,
                              const taquin_style *style, int64_t max_count,
                              const taquin_budget *budget, struct api_problem *problem) {
    struct reading_budget reading;
    taquin_error error;
    taquin_moves *parsed =
        taquin_moves_read_within(puzzle, moves->text, moves->bytes, style, (size_t)max_count,
                                 api_reading_budget(&reading, budget), &error);
    if (!parsed) api_fail_as(problem, &error);
    return parsed;
}

int64_t move_text_most_moves(const struct move_text *moves, int64_t limit) {
    enum { MAX_SCANNED_BYTES = 256 << 10, FULL_WIDTH_LEAD_BYTE = 0xef };
    /* UTF-16 and full-width digits would need decoding first. */
    if (moves->bytes > MAX_SCANNED_BYTES || strlen(moves->text) < moves->bytes ||
        strchr(moves->text, FULL_WIDTH_LEAD_BYTE))
        return limit;
    int64_t total = (int64_t)moves->bytes;
    int64_t number = 0;
    for (const char *at = moves->text; *at && total + number < limit; at++) {
        if (*at >= '0' && *at <= '9') {
            number = 10 * number + (*at - '0');
        } else if (*at >= ' ' && *at <= '~') {
            /* Any other character might be one that decoding drops from between two digits. */
            total += number;
            number = 0;
        }
    }
    return total + number < limit ? total + number : limit;
}
