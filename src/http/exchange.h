/* One request and its reply, from the headers to the log line. */
#ifndef TAQUIN_HTTP_EXCHANGE_H
#define TAQUIN_HTTP_EXCHANGE_H

#include "http/routes.h"
#include "http/server.h"

enum { REQUEST_ID_BYTES = 129, LOGGED_PATH_BYTES = 200 };

struct exchange {
    struct task task; /* first, so that a task leads to its exchange */
    struct server *server;
    struct MHD_Connection *handle;
    struct route route;
    int64_t start_us;
    char id[REQUEST_ID_BYTES], method[16], path[LOGGED_PATH_BYTES];
    char *body; /* ends with 0 */
    size_t body_bytes, body_capacity;
    struct api_argument *arguments;
    size_t argument_count;
    struct api_request *request;
    struct api_reply reply;
    struct batch *batch;
    bool is_refused; /* with the problem below */
    bool has_run, is_suspended;
    unsigned status; /* 0 until a reply is queued */
    size_t sent_bytes, held_bytes;
    int fd;
    LIST_ENTRY(exchange) link;
    struct api_problem problem;
};

/* MHD's callbacks for a request's parts and for its end. */
enum MHD_Result exchange_handle(void *server, struct MHD_Connection *handle, const char *path,
                                const char *method, const char *version, const char *data,
                                size_t *data_bytes, void **context);
void exchange_complete(void *server, struct MHD_Connection *handle, void **context,
                       enum MHD_RequestTerminationCode code);

void exchange_suspend(struct exchange *exchange);
void exchange_resume(struct exchange *exchange);
void exchange_drop_body(struct exchange *exchange);
/* NULL when the request has no such header. */
const char *exchange_header(const struct exchange *exchange, const char *name);

/* Cancels the work of suspended requests whose clients have left. */
void exchanges_watch_clients(struct server *server);

#endif
