/* Reading a caller's options struct, which may be from an earlier or a later release. */
#ifndef TAQUIN_CORE_OPTIONS_H
#define TAQUIN_CORE_OPTIONS_H

#include <stddef.h>

/* Copies over `defaults` the members that both sides know. Each struct starts with its size;
 * `given` may be NULL. */
void options_adopt(void *defaults, const void *given);

#endif
