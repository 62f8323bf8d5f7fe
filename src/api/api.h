/* The operations, as every front end sees them. One row of the operation table gives an operation
 * its route, its subcommand, its help, its batch line and its functions in the bindings.
 *
 * A request is read and checked first, and run later, perhaps on another thread. Its result is then
 * written as JSON or printed as plain text. Every function here may be called from any thread. */
#ifndef TAQUIN_API_API_H
#define TAQUIN_API_API_H

#include "api/problem.h"
#include "text/span.h"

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

/* For a front end that serves only its own user. */
extern const struct api_limits API_LOCAL_LIMITS;

struct api_service {
    taquin_tables *tables;
    struct api_limits limits;
    int64_t reading_grace_ms; /* how long reading goes on after the stop hook has said to stop */
    bool has_patience;        /* mode optimal has no time limit unless one is given */
};

/* ---- Fields ---------------------------------------------------------------------------------- */

/* The first three are stored as an int64_t, and the others as a struct api_text. */
enum api_field_type {
    API_BOOLEAN,
    API_INTEGER,
    API_CHOICE, /* stored as the index of the choice */
    API_TEXT,   /* a label or a seed */
    API_BOARD,  /* text, or JSON lists */
    API_MOVES,  /* text, or a JSON list */
    API_OBJECT  /* JSON, also in a query string or a flag */
};

/* The limit of the service that bounds an integer. */
enum api_limit { API_NO_LIMIT, API_SIDE_LIMIT, API_TIME_LIMIT, API_COUNT_LIMIT };

/* The default of an integer that has none. */
#define API_ABSENT INT64_MIN

/* All that is known about a field. Parsing, bounds, --help and the manual page follow from it, and
 * a test holds openapi.yaml to it. */
struct api_field {
    const char *name;
    enum api_field_type type;
    size_t offset;       /* of its value in the operation's request */
    int64_t fallback;    /* the default of a boolean, an integer or a choice */
    int64_t least, most; /* of an integer; `most` is 0 for no bound */
    enum api_limit limit;
    const char *const *choices; /* ends with NULL */
    bool adds_lines;            /* to the plain answer, if it is true, above 1, or given as text */
    const char *help;           /* one line, without the default unless that is API_ABSENT */
};

/* The value of a field that is not a number. It points into the input, and so can be used only
 * while the request is being read. Both pointers are NULL when the field is absent. */
struct api_text {
    struct span text;
    const struct cJSON *json; /* a list or an object, in place of text */
};

/* ---- Operations ------------------------------------------------------------------------------ */

struct api_request;

/* What --print keeps of a plain answer. Either part is one line. */
enum api_part { API_WHOLE_ANSWER, API_ONLY_LENGTH, API_ONLY_MOVES, API_CSV_ROWS };

/* Remarks for standard error, as one line. What does not fit is cut off. */
struct api_notes {
    size_t bytes;
    char text[1000]; /* ends with 0 unless `bytes` is 0 */
};

void api_note(struct api_notes *notes, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Where a plain answer goes. Control and direction characters in labels come out as \uXXXX. */
struct api_plain {
    struct text_sink answer;
    struct api_notes *notes;
    enum api_part part;
};

struct api_operation {
    const char *name; /* the route without its slash, and the subcommand */
    const char *summary;
    const struct api_field *const *fields; /* at most 32; ends with NULL */
    const struct api_field *body_field;    /* the one that a text body or a file fills; or NULL */
    bool reads_magic_boards;
    bool takes_answers; /* each row of a table may give its own moves */
    bool takes_large_body;
    bool has_parts; /* API_ONLY_LENGTH and API_ONLY_MOVES */
    /* Its reply's scalar members, which are its columns in CSV; "a.b" is the member b of a. The
     * list ends with NULL. It is NULL itself if the operation prints the part API_CSV_ROWS. */
    const char *const *columns;
    const char *media_type; /* of its reply on its own route; NULL is JSON */

    /* The rest is for src/api alone. An operation's own request begins with a struct api_request.
     */
    size_t request_bytes;
    /* Checks the fields against each other, before any board is read. May be NULL. */
    bool (*check)(struct api_request *, struct api_problem *);
    /* Reads the fields that are text, and sets `size` and `needs_worker`. */
    bool (*read)(struct api_request *, const taquin_budget *, struct api_problem *);
    /* Gives the options by which the library can find `result` for a request's puzzle beforehand,
     * among others. False if that is of no use. May be NULL. */
    bool (*share)(const struct api_request *, taquin_solve_options *);
    /* Finds the result, and sets the outcome. */
    bool (*run)(struct api_request *, const taquin_budget *, struct api_problem *);
    /* Writes the members of the reply's object; or for a bare reply, all of it. */
    void (*write)(const struct api_request *, struct writer *);
    /* Prints the plain answer. False when out of memory. */
    bool (*print)(const struct api_request *, const struct api_plain *);
    void (*release)(struct api_request *); /* may be NULL */
};

/* The index-th operation, or NULL past the last. A batch is not one: it is made of them. */
const struct api_operation *api_operation_at(size_t index);
/* NULL if there is none of that name. */
const struct api_operation *api_operation_named(const char *name);

/* ---- Requests -------------------------------------------------------------------------------- */

/* A field given as text: from a query string, or from a flag with '-' turned to '_'. A 0 follows
 * each part. */
struct api_argument {
    struct span name;
    struct span value; /* its `start` is NULL when there was no '=' */
};

/* A JSON request, or a text body with its other fields in `arguments`. */
struct api_input {
    struct span body; /* a 0 follows it */
    const struct api_argument *arguments;
    size_t argument_count;
    const taquin_budget *budget; /* its stop hook is polled in a long body; may be NULL */
    bool are_flags; /* the arguments may then add fields to a JSON request, as a query may not */
    bool is_plain;  /* the answer will be printed, and not written as JSON */
};

enum api_outcome {
    API_ANSWERED, /* solved, correct, or complete */
    API_NEGATIVE, /* a final no: unsolvable, too long, not correct, or fewer boards exist */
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

/* The values of the fields that several operations share. */
struct api_shared_fields {
    struct api_text board, scramble, goal, blank, moves;
    int64_t width, height, from_solution;
    int64_t notation, mover, run_length, metric;
    int64_t max_moves, route;
};

/* What the requests of all operations begin with. */
struct api_request {
    const struct api_operation *operation;
    const struct api_service *service;
    /* Once it has been read: */
    taquin_puzzle *puzzle; /* NULL for the magic board */
    bool needs_worker;     /* false when it runs in microseconds, so that an I/O thread may do it */
    int64_t time_limit_ms; /* given or default; or TAQUIN_UNLIMITED */
    struct api_size size;
    /* What a front end may set before it runs: */
    bool is_bare;                  /* reply in the operation's media type, if it has one */
    const struct api_plain *plain; /* for a plain request, whose answer may begin while it runs */
    void (*on_bound)(void *context, int64_t lower_bound); /* as in taquin_solve_options */
    /* For /scramble: it receives the boards in place of the reply, and each has the time limit. */
    void (*on_board)(void *context, const uint16_t *tiles);
    void *context;
    const struct api_problem *refusal; /* unless NULL, running it fails with this problem */
    /* Once it has run: */
    taquin_result *result; /* of solving its puzzle, or NULL; api_run_many may set it earlier */
    enum api_outcome outcome;
    bool is_lasting;    /* the reply will always mean the same, and so may be cached */
    bool is_unsolvable; /* that is its status */
    uint64_t nodes;
    /* Why the budget's stop hook ended the work, as the reply is to say. A front end that knows
     * better may replace it before the reply is written. */
    const char *stop_reason;
    /* The rest is for src/api alone. */
    uint32_t named_fields, given_fields; /* a bit for each of the operation's; null is not given */
    bool is_plain;
    struct api_shared_fields shared;
    const taquin_record *record; /* a file's board, in place of the body field; or NULL */
    struct text_buffer moves; /* they stay text until it runs: a few bytes can stand for millions */
    struct span id;           /* of a batch line, which must outlive it; see api_call_read */
    struct api_request *next_begun; /* for api_run_many */
    const char *const *ignored;     /* what was dropped, if there is no puzzle to say so */
};

/* The request keeps no pointer into the input. NULL, with the problem, when it is refused. */
struct api_request *api_request_read(const struct api_service *service,
                                     const struct api_operation *operation,
                                     const struct api_input *input, struct api_problem *problem);
/* Accepts NULL. */
void api_request_free(struct api_request *request);

/* The index-th piece that was dropped from the board's text, or NULL past the last. */
const char *api_request_ignored(const struct api_request *request, size_t index);
/* The name of a given field that adds lines to the plain answer, or NULL. */
const char *api_request_field_with_lines(const struct api_request *request);

/* Runs a request, once, for its time limit less `waited_ms`. `budget` gives the threads, memory and
 * hooks; its own time limit is not used. */
bool api_request_run(struct api_request *request, const taquin_budget *budget, int64_t waited_ms,
                     struct api_problem *problem);

/* Writes the reply of a request that has run, into a writer that is empty. It starts with `id`, a
 * JSON value, unless that is empty. If the writer's watch refuses, the problem is API_OVERLOADED.
 * On a failure the writer's text is released. */
bool api_request_write(const struct api_request *request, struct span id, struct writer *writer,
                       struct api_problem *problem);

/* Prints the answer of a request that has run. */
bool api_request_print(const struct api_request *request, const struct api_plain *plain,
                       struct api_problem *problem);

/* Prints a board on one line, so that it reads back. */
void api_print_board(struct text_sink out, const taquin_puzzle *puzzle, const uint16_t *tiles,
                     const char *blank);

/* Where a sequence of requests comes from, and where each goes. */
struct api_feed {
    /* The next request, which has been read; NULL after the last. */
    struct api_request *(*next)(void *context);
    /* Runs a request, answers it, and releases it. */
    void (*finish)(void *context, struct api_request *request);
    void *context;
};

/* Passes each request from `next` to `finish`, on the caller's thread. The searches of a few small
 * boards are made together in between, so those requests come late, with their `result`. */
void api_run_many(const struct api_service *service, const struct api_feed *feed,
                  const taquin_budget *budget);

/* ---- JSON in, JSON out ----------------------------------------------------------------------- */

/* How a front end that shares its machine takes part in a call. Each member may be NULL. */
struct api_host {
    /* Called in place of api_request_run. */
    bool (*run)(void *context, struct api_request *request, struct api_problem *problem);
    void *context;
    const struct growth_watch *watch; /* of the reply */
};

struct api_answer {
    char
        *json; /* one line, with room for its line end; release it with free. NULL: out of memory */
    size_t bytes;
    bool is_refused;
    enum api_outcome outcome; /* unless refused */
    uint64_t nodes;
};

/* Answers a JSON request on the caller's thread. It needs no server, and no
 * threads beyond those that the budget allows. A refusal is {"error": problem}.
 *
 * With `operation` NULL the request is a line of a batch: it names its operation in "op", and its
 * "id" is repeated in the answer. `host` may be NULL. */
struct api_answer api_call(const struct api_service *service, const struct api_operation *operation,
                           struct span json, const taquin_budget *budget,
                           const struct api_host *host);

/* The two halves of api_call. The first returns NULL if it gives the answer, which is a refusal.
 * The second releases the request. */
struct api_request *api_call_read(const struct api_service *service,
                                  const struct api_operation *operation, struct span json,
                                  const taquin_budget *budget, struct api_answer *answer);
struct api_answer api_call_finish(struct api_request *request, const taquin_budget *budget,
                                  const struct api_host *host);

/* An answer's JSON; or, if there was no memory for that, a refusal that says so. */
struct span api_answer_json(const struct api_answer *answer);

/* The answer to a line of a batch that is refused before it is read. */
struct api_answer api_refuse_line(const struct api_problem *problem);

/* For a binding's own functions: {"error": problem}, and the empty object. */
struct api_answer api_refuse(const struct api_problem *problem);
struct api_answer api_agree(void);

/* As taquin_tables_load, with one of those two answers. */
struct api_answer api_load_table(const struct api_service *service, const char *name,
                                 const taquin_budget *budget);

/* ---- The framing of a batch ------------------------------------------------------------------ */

/* Takes the next line that holds a request off `rest`, which a 0 follows. A byte order mark and
 * blank lines hold none. False at the end. */
bool api_batch_next_line(struct span *rest, struct span *line);

/* False, with the problem, when a batch's first line shows that the whole batch is no JSON Lines.
 * It may hold a NUL; or open an array that holds objects, goes on below, or `is_alone`. */
bool api_batch_check_start(struct span line, bool is_alone, struct api_problem *problem);

enum api_form {
    API_FORM_BOARDS,  /* any text that is not one of the others, such as JSON objects one a line */
    API_FORM_REQUEST, /* one JSON object, perhaps a broken one */
    API_FORM_ROW,  /* one JSON object with a key that is no field: a table's row, or a typing error
                    */
    API_FORM_BATCH /* its first line is an object with an "op" */
};

/* What a text, which a 0 follows, is meant as. */
enum api_form api_form_of(const struct api_operation *operation, struct span text);

#endif
