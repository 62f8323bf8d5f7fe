/* Joining a JSON list of moves into a text, and counting the moves that a text stands for. */
#include "api/move_text.h"

#include "api/boards.h"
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

bool move_text_take(struct move_text *moves, struct api_request *request,
                    const struct fields *fields, const struct api_field *field, int64_t max_count,
                    struct api_problem *problem) {
    const struct value *value = fields_get(fields, field);
    if (!value) return true;
    /* A text is counted before it is copied, so that fewer copies of it exist at once. */
    struct api_slice text = {value->text, value->text_bytes};
    if (value->json && !move_text_read(moves, value, problem)) return false;
    if (value->json) text = (struct api_slice){moves->text, moves->bytes};
    taquin_style style = read_style(fields);
    taquin_error error;
    int64_t count = taquin_moves_count(request->puzzle, text.start, text.bytes, &style,
                                       (size_t)max_count, fields->budget, &error);
    if (count < 0) return api_fail_as(problem, &error);
    request->size.text_bytes += text.bytes;
    request->size.steps += (size_t)count;
    return value->json || move_text_read(moves, value, problem);
}

taquin_moves *move_text_parse(const struct move_text *moves, const taquin_puzzle *puzzle,
                              const taquin_style *style, const taquin_budget *budget,
                              struct api_problem *problem) {
    struct reading_budget reading;
    taquin_error error;
    taquin_moves *parsed =
        taquin_moves_read_within(puzzle, moves->text, moves->bytes, style, SIZE_MAX,
                                 api_reading_budget(&reading, budget), &error);
    if (!parsed) api_fail_as(problem, &error);
    return parsed;
}
