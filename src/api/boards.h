/* The fields that the sliding-puzzle operations share, and the parts of their replies. */
#ifndef TAQUIN_API_BOARDS_H
#define TAQUIN_API_BOARDS_H

#include "api/operation.h"

extern const struct api_field BOARD_FIELD, GOAL_FIELD, WIDTH_FIELD, HEIGHT_FIELD, BLANK_FIELD,
    NOTATION_FIELD, MOVER_FIELD, RUN_LENGTH_FIELD, METRIC_FIELD, MAX_MOVES_FIELD, ROUTE_FIELD;

#define BOARD_FIELDS &BOARD_FIELD, &GOAL_FIELD, &WIDTH_FIELD, &HEIGHT_FIELD, &BLANK_FIELD
#define MOVE_FIELDS &NOTATION_FIELD, &MOVER_FIELD, &RUN_LENGTH_FIELD, &METRIC_FIELD

/* A board field's value as the library takes it. */
struct spelling {
    taquin_spelling board;
    void *storage; /* release it with free, whatever happened */
};

bool spelling_read(struct spelling *spelling, const struct value *value, const char *field,
                   struct api_problem *problem);

/* Sets the request's puzzle: its board, or its solved goal if the operation takes no board. */
bool read_puzzle(struct api_request *request, const struct fields *fields,
                 struct api_problem *problem);
taquin_style read_style(const struct fields *fields);
/* Sets the request's time limit. The default gives way to a lower limit of the service. */
bool read_time_limit(struct api_request *request, const struct fields *fields,
                     const struct api_field *field, int64_t default_ms,
                     struct api_problem *problem);
/* Refuses a reply of too many cells. */
bool check_reply_cells(const struct api_request *request, const char *field, double cells,
                       struct api_problem *problem);

int puzzle_cells(const taquin_puzzle *puzzle);
void write_label(struct writer *writer, const char *key, const taquin_puzzle *puzzle, int tile);
/* As rows. NULL tiles stand for the goal. */
void write_board(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                 const uint16_t *tiles);
void write_position(struct writer *writer, const char *key, const taquin_puzzle *puzzle, int cell);
/* `width` and `height`, and `ignored` if anything was. */
void write_shape(struct writer *writer, const taquin_puzzle *puzzle);
/* `notation`, `mover` and `metric`. */
void write_style(struct writer *writer, const taquin_style *style, taquin_metric metric);

#endif
