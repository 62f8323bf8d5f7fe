/* The parts that several operations' answers have: as members of a JSON reply, and as plain text.
 */
#ifndef TAQUIN_API_REPLY_H
#define TAQUIN_API_REPLY_H

#include "api/operation.h"

/* By taquin_status. */
extern const char *const STATUS_NAMES[];

/* ---- JSON. `key` is NULL inside a list. ------------------------------------------------------ */

/* TAQUIN_UNKNOWN is null. */
void write_if_known(struct writer *writer, const char *key, int64_t number);
/* Steps from the puzzle's board, as a string in the request's notation. */
void write_path(struct writer *writer, const char *key, const struct api_request *request,
                taquin_path path);
/* The same for the next steps of a playback. */
void write_played(struct writer *writer, const char *key, const struct api_request *request,
                  struct playback *playback, taquin_path path);
void write_label(struct writer *writer, const char *key, const taquin_puzzle *puzzle, int tile);
/* As rows. NULL tiles stand for the goal. */
void write_board(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                 const uint16_t *tiles);
/* `ignored`, if anything was. */
void write_ignored(struct writer *writer, const struct api_request *request);
/* `width`, `height` and `ignored`. */
void write_shape(struct writer *writer, const struct api_request *request);
/* `notation`, `mover` and `metric`. */
void write_style(struct writer *writer, const struct api_request *request);

/* ---- Plain text ------------------------------------------------------------------------------ */

void print_integer(struct text_sink out, int64_t number, const char *end);
/* Users' text, with its unprintable characters escaped. */
void print_text(struct text_sink out, const char *text);
/* A label as it stands in a board: in quotes if it needs them. */
void print_label(struct text_sink out, const char *label);
/* Steps from the puzzle's board, in the request's notation. These two return false when out of
 * memory. */
bool print_path(struct text_sink out, const struct api_request *request,
                const taquin_puzzle *puzzle, taquin_path path, const char *end);
/* Each board on a path as a grid, after an empty line. */
bool print_route(struct text_sink out, const taquin_puzzle *puzzle, taquin_path path);

#endif
