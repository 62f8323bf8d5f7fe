/* Receiving a request's body, within its route's limit and the buffer memory. */
#ifndef TAQUIN_HTTP_BODY_H
#define TAQUIN_HTTP_BODY_H

#include "http/exchange.h"

/* False, with the exchange's problem, for a body that is announced as too large or compressed. */
bool body_check_headers(struct exchange *exchange);
/* Whether there is a body, and its Content-Type names another encoding than UTF-8. */
bool body_needs_converting(const struct exchange *exchange);
/* For a refused request: whether to reply at once, and so spare the client its upload. */
bool body_is_spared(const struct exchange *exchange);

/* Appends to the body; or refuses the exchange, and discards it. False when so much has been
 * discarded that the connection should close. */
bool body_receive(struct exchange *exchange, const char *data, size_t bytes);
/* Releases the body, and all that the exchange has booked. */
void body_drop(struct exchange *exchange);

#endif
