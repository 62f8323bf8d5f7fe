/* Receiving a request: its head, and its body within the limits. These are MHD's callbacks, and
 * their first argument is the server. */
#ifndef TAQUIN_HTTP_RECEIVE_H
#define TAQUIN_HTTP_RECEIVE_H

#include <microhttpd.h>

/* MHD holds a request's head, and builds the head of its reply, in a pool for each connection. It
 * clears all of that after each request, so a larger one costs speed. */
enum { CONNECTION_POOL_BYTES = 24 << 10 };

/* Decodes a path or a part of a query in place, and returns its length. */
size_t receive_unescape(void *server, struct MHD_Connection *handle, char *text);
/* Called when a request line has arrived. */
void *receive_start(void *server, const char *uri, struct MHD_Connection *handle);
/* Called for the head, for each piece of the body, and then until a reply is queued. */
enum MHD_Result receive_part(void *server, struct MHD_Connection *handle, const char *target,
                             const char *method, const char *version, const char *data,
                             size_t *data_bytes, void **context);
/* Called when the reply has been sent, or the client has left. */
void receive_complete(void *server, struct MHD_Connection *handle, void **context,
                      enum MHD_RequestTerminationCode code);

#endif
