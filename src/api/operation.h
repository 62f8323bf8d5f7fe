/* What the operations are made of: the fields that they share, and the parts of their replies. A
 * new operation is one file in operations/, and one row in operations.c. */
#ifndef TAQUIN_API_OPERATION_H
#define TAQUIN_API_OPERATION_H

#include "api/fields.h"
#include "text/moves/playback.h"

#include <stddef.h>

/* ---- Shared fields --------------------------------------------------------------------------- */

/* The place of a shared field's value. */
#define SHARED(member) offsetof(struct api_request, shared.member)
#define LIST_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const struct api_field BOARD_FIELD, SCRAMBLE_FIELD, GOAL_FIELD, WIDTH_FIELD, HEIGHT_FIELD,
    BLANK_FIELD, FROM_SOLUTION_FIELD, NOTATION_FIELD, MOVER_FIELD, RUN_LENGTH_FIELD, METRIC_FIELD,
    MAX_MOVES_FIELD, ROUTE_FIELD;

#define BOARD_FIELDS                                                                               \
    &BOARD_FIELD, &SCRAMBLE_FIELD, &GOAL_FIELD, &WIDTH_FIELD, &HEIGHT_FIELD, &BLANK_FIELD
#define MOVE_FIELDS &NOTATION_FIELD, &MOVER_FIELD, &RUN_LENGTH_FIELD, &METRIC_FIELD

/* The members of the field `time_limit_ms`, apart from its default and its help. */
#define TIME_LIMIT                                                                                 \
    .name = "time_limit_ms", .type = API_INTEGER, .limit = API_TIME_LIMIT,                         \
    .offset = offsetof(struct api_request, time_limit_ms)
/* The same for `moves`. */
#define MOVES .name = "moves", .type = API_MOVES, .offset = SHARED(moves)

static inline bool text_is_given(const struct api_text *value) {
    return value->text.start || value->json;
}

taquin_style request_style(const struct api_request *request);

/* Checks and reads a request whose fields are set. */
bool request_prepare(struct api_request *request, const taquin_budget *budget,
                     struct api_problem *problem);

/* ---- Reading boards and moves ---------------------------------------------------------------- */

/* A board field's value as the library takes it. */
struct spelling {
    taquin_spelling board;
    void *storage; /* release it with free, whatever happens */
};

bool spelling_read(struct spelling *spelling, const struct api_text *value, const char *field,
                   struct api_problem *problem);

/* The read options that a request's fields give. They point into the request and into `goal`, which
 * starts zeroed. */
bool request_read_options(const struct api_request *request, taquin_read_options *options,
                          struct spelling *goal, struct api_problem *problem);

/* Sets the request's puzzle: from its record, its board, its scramble or its solution; or to the
 * solved goal, if the operation takes no board. */
bool request_read_puzzle(struct api_request *request, const taquin_budget *budget,
                         struct api_problem *problem);

/* Appends moves to a text. The items of a JSON list are quoted, so that one with a space stays one
 * label. */
bool moves_append(struct text_buffer *text, const struct api_text *value, const char *field,
                  struct api_problem *problem);

/* Checks the field `moves`, if it is given to a request that has its puzzle, keeps its text, and
 * adds the moves to the request's size. */
bool request_keep_moves(struct api_request *request, int64_t max_count, const taquin_budget *budget,
                        struct api_problem *problem);
/* Reads the moves that were kept; there are none if none were. NULL, with the problem, on a
 * failure.
 */
taquin_moves *request_parse_moves(const struct api_request *request, const taquin_budget *budget,
                                  struct api_problem *problem);

/* Refuses a reply of too many cells, and blames `field`. */
bool check_reply_cells(const struct api_request *request, const char *field, double cells,
                       struct api_problem *problem);

/* The most steps in a solution that the solvers make for a puzzle. */
size_t most_steps(const taquin_puzzle *puzzle);

/* A budget for work that takes linear time, and so has no time limit. */
struct reading_budget {
    taquin_budget budget;
    const taquin_budget *whole;
    int64_t grace_ms, stop_ms;
};

/* Sets up `reading`, and returns its budget. That polls the stop hook of `whole`, which may be
 * NULL, and stops once the service's grace has passed since the hook first said so. */
const taquin_budget *reading_budget_start(struct reading_budget *reading,
                                          const struct api_service *service,
                                          const taquin_budget *whole);

#endif
