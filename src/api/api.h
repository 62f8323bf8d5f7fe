/* The operations, as the HTTP server and the command line both see them. One table row drives an
 * operation's route, subcommand, help, batch line and metric label.
 *
 * A request is read and checked first, and run later, perhaps on another thread. Every function
 * here may be called from any thread. */
#ifndef TAQUIN_API_API_H
#define TAQUIN_API_API_H

#include "taquin.h"

/* ---- The service ----------------------------------------------------------------------------- */

/* Each may be TAQUIN_UNLIMITED. */
struct api_limits {
    int64_t max_side;
    int64_t max_time_limit_ms;
    int64_t max_batch_lines;
    int64_t max_moves_in;
    int64_t max_count; /* of `count` and `max_solutions` */
    int64_t max_reply_cells;
};

#define API_LIMITS_INIT                                                                            \
    { 128, 60000, 100000, 10000000, 1000, 1000000 }

struct api_service {
    taquin_tables *tables;
    struct api_limits limits;
};

/* ---- Problems (RFC 9457) --------------------------------------------------------------------- */

enum api_code {
    API_INVALID_JSON,
    API_INVALID_FIELD,
    API_INVALID_BOARD,
    API_INVALID_MOVES,
    API_LIMIT_EXCEEDED,
    API_NOT_FOUND,
    API_METHOD_NOT_ALLOWED,
    API_BODY_TOO_LARGE,
    API_OVERLOADED,
    API_SHUTTING_DOWN,
    API_INTERNAL,
    API_OUT_OF_MEMORY
};

struct api_problem {
    enum api_code code;
    uint32_t line; /* of the board's text, from 1; or 0 */
    char field[64];
    char detail[640];
};

enum { API_PROBLEM_JSON_BYTES = 2048 };

/* Turns control characters and broken UTF-8 into '?'. */
void api_make_printable(char *text);
/* Fills in a problem, making users' text in it printable, and returns false. */
bool api_fail(struct api_problem *problem, enum api_code code, const char *field,
              const char *format, ...) __attribute__((format(printf, 4, 5)));
int api_problem_http_status(const struct api_problem *problem);
/* Writes the problem's JSON without allocating, and returns its length. */
size_t api_problem_json(const struct api_problem *problem, char json[API_PROBLEM_JSON_BYTES]);

/* ---- Operations ------------------------------------------------------------------------------ */

enum api_field_type {
    API_BOOLEAN,
    API_INTEGER,
    API_CHOICE,
    API_TEXT,  /* a label or a seed */
    API_BOARD, /* text, or JSON lists */
    API_MOVES, /* text, or a JSON list */
    API_OBJECT /* JSON, also in a query string or a flag */
};

struct api_field {
    const char *name;
    enum api_field_type type;
    const char *help;           /* one line, with the default */
    const char *const *choices; /* for API_CHOICE; ends with NULL */
};

struct api_handler;

struct api_operation {
    const char *name; /* the route without its slash, and the subcommand */
    const char *summary;
    const struct api_field *const *fields; /* ends with NULL */
    const char *text_field;                /* the field that a text body fills, or NULL */
    bool takes_large_body;
    const struct api_handler *handler;
};

/* The index-th operation, or NULL past the last. A batch is not one: it is made of them. */
const struct api_operation *api_operation_at(size_t index);
const struct api_operation *api_operation_named(const char *name);

/* ---- Requests -------------------------------------------------------------------------------- */

/* A field given as text: from a query string, or from a flag with '-' turned to '_'. */
struct api_argument {
    const char *name;
    size_t name_bytes;
    const char *value; /* NULL when there was no '=' */
    size_t value_bytes;
};

struct api_request;

/* A JSON request, or a text body with its other fields in `arguments`. */
struct api_input {
    const char *body; /* body[body_bytes] is 0 */
    size_t body_bytes;
    const struct api_argument *arguments;
    size_t argument_count;
    /* Give up, as API_OVERLOADED, rather than wait while another thread parses a long text. */
    bool is_impatient;
};

/* The request keeps no pointer into the input. NULL, with the problem, when it is refused. */
struct api_request *api_request_read(const struct api_service *service,
                                     const struct api_operation *operation,
                                     const struct api_input *input, struct api_problem *problem);
void api_request_free(struct api_request *request);

/* False when running it takes only microseconds, so that an I/O thread may do it. */
bool api_request_needs_worker(const struct api_request *request);
/* Its time_limit_ms, given or default; TAQUIN_UNLIMITED for an operation without one. */
int64_t api_request_time_limit_ms(const struct api_request *request);

enum api_outcome {
    API_ANSWERED,  /* solved, verified as solving, or complete */
    API_NEGATIVE,  /* a final no: unsolvable, too long, not solving, or fewer boards exist */
    API_CUT_SHORT, /* the budget ended before there was an answer */
    API_REFUSED    /* a batch line that gave a problem */
};

struct api_reply {
    char *json; /* one line, with room for its end; release it with free() */
    size_t json_bytes;
    enum api_outcome outcome;
    uint64_t nodes;
    bool could_improve; /* with more time */
};

/* Runs a request for its time limit less `waited_ms`. `budget` gives the threads, memory and hooks;
 * its own time limit is not used. */
bool api_request_run(const struct api_request *request, const taquin_budget *budget,
                     int64_t waited_ms, struct api_reply *reply, struct api_problem *problem);

/* ---- Batches --------------------------------------------------------------------------------- */

/* If a text starts with the byte order mark of UTF-16, makes a copy in UTF-8 that ends with 0, to
 * be released with free. Otherwise `converted` is NULL. */
bool api_text_from_utf16(const char *text, size_t *text_bytes, char **converted,
                         struct api_problem *problem);

/* Finds the next line that holds a request, from *offset on, and moves *offset past it. A BOM and
 * blank lines hold none. False at the end. */
bool api_batch_next_line(const char *text, size_t text_bytes, size_t *offset, const char **line,
                         size_t *line_bytes);

/* Reads and runs one line, which need not end with 0. A bad line gives a reply too, so this is
 * false only when there is no memory even for that. */
bool api_batch_run_line(const struct api_service *service, const char *line, size_t line_bytes,
                        const taquin_budget *budget, struct api_reply *reply);

/* The reply of a line that will not be run, with the line's id. */
bool api_batch_refuse_line(const char *line, size_t line_bytes, const struct api_problem *problem,
                           struct api_reply *reply);

#endif
