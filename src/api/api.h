/* The operations, as the HTTP server and the command line both see them. One table row drives an
 * operation's route, subcommand, help, batch line and metric label.
 *
 * A request is read and checked first, and run later, perhaps on another thread. Running leaves a
 * typed result in it (see api/operations), which a front end formats as JSON or as plain text.
 * Every function here may be called from any thread. */
#ifndef TAQUIN_API_API_H
#define TAQUIN_API_API_H

#include "app/writer.h"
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
    int64_t max_reply_bytes; /* of a reply's JSON */
};

struct api_service {
    taquin_tables *tables;
    struct api_limits limits;
};

/* ---- Problems (RFC 9457) --------------------------------------------------------------------- */

enum api_code {
    API_BAD_REQUEST,
    API_INVALID_JSON,
    API_INVALID_FIELD,
    API_INVALID_BOARD,
    API_INVALID_MOVES,
    API_LIMIT_EXCEEDED,
    API_NOT_FOUND,
    API_METHOD_NOT_ALLOWED,
    API_BODY_TOO_LARGE,
    API_UNSUPPORTED_ENCODING,
    API_HEADERS_TOO_LARGE,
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

/* Fills in a problem, making users' text in it printable, and returns false. */
bool api_fail(struct api_problem *problem, enum api_code code, const char *field,
              const char *format, ...) __attribute__((format(printf, 4, 5)));
bool api_fail_no_memory(struct api_problem *problem);
/* For a body or a reply that the server has no room for now. */
bool api_fail_no_buffer(struct api_problem *problem);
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
    const char *media_type; /* of its reply on its own route; NULL is JSON */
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

/* A piece of a text. */
struct api_slice {
    const char *start;
    size_t bytes;
};

/* A JSON request, or a text body with its other fields in `arguments`. */
struct api_input {
    const char *body; /* body[body_bytes] is 0 */
    size_t body_bytes;
    const struct api_argument *arguments;
    size_t argument_count;
    const taquin_budget *budget; /* its stop hook is polled in a long body; may be NULL */
    const taquin_record *record; /* a file's board, in place of the body; may be NULL */
    bool are_flags; /* the arguments may then add fields to a JSON request, as a query may not */
};

enum api_form { API_FORM_TEXT, API_FORM_REQUEST, API_FORM_BATCH };

/* What a text, followed by a 0, is meant as. It need not be a valid one. */
enum api_form api_form_of(struct api_slice body);

enum api_outcome {
    API_ANSWERED, /* solved, verified as solving, or complete */
    API_NEGATIVE, /* a final no: unsolvable, too long, not solving, or fewer boards exist */
    API_CUT_SHORT /* the budget ended before there was an answer */
};

/* The size of a request, from which its memory follows. */
struct api_size {
    size_t text_bytes; /* that it keeps, or is read from */
    size_t cells;      /* of its board; or the cells and JSON values that its text may hold */
    size_t steps;      /* the moves sent in, and the most in the solutions and boards it makes */
};

/* The most memory that a request of this size takes, beside its body, its reply, and what its
 * search borrows. */
size_t api_memory_for(struct api_size size);
/* The size of a request that is yet to be read from a text of so many bytes. */
struct api_size api_size_of_text(size_t text_bytes);

/* What the requests of all operations begin with. */
struct api_request {
    const struct api_operation *operation;
    const struct api_service *service;
    taquin_puzzle *puzzle; /* NULL for the magic board */
    bool needs_worker;     /* false when it runs in microseconds, so that an I/O thread may do it */
    int64_t time_limit_ms; /* given or default; TAQUIN_UNLIMITED for an operation without one */
    struct api_size size;
    bool is_bare; /* set by a front end: reply in the operation's media type, if it has one */
    /* Why the budget's stop hook ended the work, as the reply is to say. A front end that knows
     * better may replace it before the reply is written. */
    const char *stop_reason;
    /* Once it has run: */
    enum api_outcome outcome;
    bool is_lasting; /* the reply will always mean the same, and so may be cached */
    uint64_t nodes;
};

/* One line of JSON, with room for its line end. Release the text with free. */
struct api_json {
    char *text;
    size_t bytes;
};

/* Checks each argument's name and type, which is all that can be known without the body. */
bool api_arguments_check(const struct api_operation *operation,
                         const struct api_argument *arguments, size_t count,
                         struct api_problem *problem);

/* The request keeps no pointer into the input. NULL, with the problem, when it is refused. */
struct api_request *api_request_read(const struct api_service *service,
                                     const struct api_operation *operation,
                                     const struct api_input *input, struct api_problem *problem);
void api_request_free(struct api_request *request);

/* Runs a request, once, for its time limit less `waited_ms`. `budget` gives the threads, memory and
 * hooks; its own time limit is not used. */
bool api_request_run(struct api_request *request, const taquin_budget *budget, int64_t waited_ms,
                     struct api_problem *problem);

/* The reply of a request that has run. It starts with `id`, a JSON value, unless that is empty.
 * `watch` may be NULL; if it refuses, the problem is API_OVERLOADED. */
bool api_request_json(const struct api_request *request, struct api_slice id,
                      const struct growth_watch *watch, struct api_json *reply,
                      struct api_problem *problem);

/* The budget for reading text, which takes linear time and so has no time limit. */
struct reading_budget {
    taquin_budget budget;
    const taquin_budget *whole;
    int64_t stop_ms;
};

/* Sets up `reading`, and returns its budget. That polls the stop hook of `whole`, which may be
 * NULL, and stops a quarter of a second after the hook has first said so. */
const taquin_budget *api_reading_budget(struct reading_budget *reading, const taquin_budget *whole);

/* ---- Batches --------------------------------------------------------------------------------- */

enum { API_MAX_ID_BYTES = 1024 };

/* Takes the next line that holds a request off `rest`, which a 0 follows. A byte order mark and
 * blank lines hold none. False at the end. */
bool api_batch_next_line(struct api_slice *rest, struct api_slice *line);

/* False, with the problem, when a batch's first line shows that the whole batch is no JSON Lines.
 * It may hold a NUL; or open an array that holds objects, goes on below, or `is_alone`. */
bool api_batch_check_start(struct api_slice line, bool is_alone, struct api_problem *problem);

/* As api_request_read, for a line that names its operation. Whatever happens, `id` receives
 * the line's id as it was written, or an empty slice. */
struct api_request *api_line_read(const struct api_service *service, struct api_slice line,
                                  const taquin_budget *budget, struct api_slice *id,
                                  struct api_problem *problem);

/* The reply of a line that was refused. False, with no text, when out of memory. */
bool api_line_refusal(struct api_slice id, const struct api_problem *problem,
                      struct api_json *reply);

#endif
