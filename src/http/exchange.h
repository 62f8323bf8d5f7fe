/* One request and its reply, and its hand-over between the I/O thread and the scheduler. */
#ifndef TAQUIN_HTTP_EXCHANGE_H
#define TAQUIN_HTTP_EXCHANGE_H

#include "http/server.h"

enum { REQUEST_ID_BYTES = 129, LOGGED_PATH_BYTES = 200 };

/* What answers a path. */
struct route {
    const char *label;   /* in metrics; one of a few static strings */
    const char *methods; /* but for OPTIONS, which every route takes */
    /* Called when the body is in, and again after each job of the exchange. */
    enum MHD_Result (*answer)(struct exchange *exchange);
    bool takes_large_body;
    bool is_streamed; /* its reply has begun before its work does */
    const struct api_operation *operation;
    const struct asset *asset;
};

struct exchange {
    struct job job; /* first, so that a job leads to its exchange */
    struct server *server;
    struct MHD_Connection *handle;
    struct route route;
    int64_t start_us;
    char id[REQUEST_ID_BYTES], method[16], path[LOGGED_PATH_BYTES];
    char *body; /* ends with 0 */
    size_t body_bytes, announced_bytes, received_bytes;
    char charset[48];    /* that the Content-Type names; or "" */
    size_t buffer_bytes; /* booked in the buffer memory: for the body, and later for the reply */
    struct memory_account account;
    struct api_argument *arguments;
    size_t argument_count;
    struct api_request *request;
    char *reply; /* until it is queued */
    size_t reply_bytes;
    struct http_batch *batch;
    bool is_refused; /* with the problem below */
    bool is_lasting; /* as its request was */
    bool is_suspended;
    bool is_sent_directly;    /* its reply did not go through MHD */
    bool has_half_closed;     /* its client has closed its sending half, or has left */
    atomic_bool is_cancelled; /* its client has left, as far as can be told */
    unsigned status;          /* 0 until a reply is queued */
    size_t sent_bytes;
    uint64_t nodes;
    int fd;
    LIST_ENTRY(exchange) link;
    struct exchange *next_returned;
    struct api_problem problem;
};

/* GET or HEAD. */
bool method_is_get(const char *method);

/* NULL when the request has no such header. */
const char *exchange_header(const struct exchange *exchange, const char *name);

/* Sets what the exchange holds of the buffer memory. False, with its problem, when there is no
 * room.
 */
bool exchange_book(struct exchange *exchange, size_t bytes);

/* Releases the body, and all that the exchange has booked. */
void exchange_drop_body(struct exchange *exchange);
/* Whether there is a body, and its Content-Type names another encoding than UTF-8. */
bool exchange_needs_converting(const struct exchange *exchange);

/* Suspends the exchange and has `run` called as its job, which owns it until it is resumed. False,
 * with its problem, when the queue is full. */
bool exchange_submit(struct exchange *exchange, void (*run)(struct job *, const taquin_budget *));
/* Resumes the exchanges whose jobs have ended. */
void exchanges_collect(struct server *server);

/* While an exchange is suspended, MHD neither reads from its connection nor asks for a reply. */
void exchange_suspend(struct exchange *exchange);
void exchange_resume(struct exchange *exchange);

/* Cancels the work of suspended requests whose clients have left. */
void exchanges_watch_clients(struct server *server);

/* Counts an exchange that is over in the metrics, and logs it. `is_whole`: its reply was sent to
 * the end. */
void exchange_record(const struct exchange *exchange, bool is_whole);

#endif
