/* Queueing replies, with the headers that all of them have. */
#ifndef TAQUIN_HTTP_REPLY_H
#define TAQUIN_HTTP_REPLY_H

#include "http/exchange.h"

#define JSON_TYPE "application/json"

/* Takes over the response, which is NULL when it could not be made. `type` may be NULL. */
enum MHD_Result reply_queue(struct exchange *exchange, unsigned status, const char *type,
                            struct MHD_Response *response);
/* The same for a stream, which may take longer than --request-timeout-ms. */
enum MHD_Result reply_stream(struct exchange *exchange, const char *type,
                             struct MHD_Response *response);
/* Sends a text from malloc that has room for one more byte, as a line. NULL is out of memory. */
enum MHD_Result reply_line(struct exchange *exchange, unsigned status, const char *type, char *text,
                           size_t bytes);
/* Sends the exchange's problem. */
enum MHD_Result reply_problem(struct exchange *exchange);
/* The same straight to the socket, for when MHD may have no memory left to build a reply in. It
 * returns MHD_NO, which closes the connection. */
enum MHD_Result reply_problem_and_close(struct exchange *exchange);
/* Answers OPTIONS. */
enum MHD_Result reply_options(struct exchange *exchange);

#endif
