/* MHD's callbacks for a request's parts and for its end. Their first argument is the server. */
#ifndef TAQUIN_HTTP_HANDLER_H
#define TAQUIN_HTTP_HANDLER_H

#include <microhttpd.h>

/* MHD holds a request's head, and builds the head of its reply, in a pool for each connection. It
 * clears all of that after each request, so a larger one costs speed. */
enum { CONNECTION_POOL_BYTES = 24 << 10 };

size_t handler_unescape(void *server, struct MHD_Connection *handle, char *text);
void *handler_start(void *server, const char *uri, struct MHD_Connection *handle);
enum MHD_Result handler_receive(void *server, struct MHD_Connection *handle, const char *target,
                                const char *method, const char *version, const char *data,
                                size_t *data_bytes, void **context);
void handler_complete(void *server, struct MHD_Connection *handle, void **context,
                      enum MHD_RequestTerminationCode code);

#endif
