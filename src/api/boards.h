/* The fields that the sliding-puzzle operations share, and the parts of their replies. */
#ifndef TAQUIN_API_BOARDS_H
#define TAQUIN_API_BOARDS_H

#include "api/follower.h"
#include "api/operation.h"

extern const struct api_field BOARD_FIELD, GOAL_FIELD, WIDTH_FIELD, HEIGHT_FIELD, BLANK_FIELD,
    NOTATION_FIELD, MOVER_FIELD, RUN_LENGTH_FIELD, METRIC_FIELD, MAX_MOVES_FIELD, ROUTE_FIELD;

/* By taquin_status. */
extern const char *const STATUS_NAMES[];

#define BOARD_FIELDS &BOARD_FIELD, &GOAL_FIELD, &WIDTH_FIELD, &HEIGHT_FIELD, &BLANK_FIELD
#define MOVE_FIELDS &NOTATION_FIELD, &MOVER_FIELD, &RUN_LENGTH_FIELD, &METRIC_FIELD

/* A board field's value as the library takes it. */
struct spelling {
    taquin_spelling board;
    void *storage; /* release it with free, whatever happened */
};

bool spelling_read(struct spelling *spelling, const struct value *value, const char *field,
                   struct api_problem *problem);

/* Gives the request so much time, or the service's limit if that is less. */
void set_time_limit(struct api_request *request, int64_t wanted_ms);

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

/* The most steps in a solution that the solvers make for a puzzle. */
size_t most_steps(const taquin_puzzle *puzzle);

/* TAQUIN_UNKNOWN is null. */
void write_if_known(struct writer *writer, const char *key, int64_t number);
/* Steps from the puzzle's board, as a string. */
void write_path(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                taquin_path path, const taquin_style *style);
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
