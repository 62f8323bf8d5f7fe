/* /verify: the request and its result. */
#ifndef TAQUIN_API_OPERATIONS_VERIFY_H
#define TAQUIN_API_OPERATIONS_VERIFY_H

#include "api/move_text.h"

struct verify_request {
    struct api_request request;
    taquin_verify_options options;
    taquin_style style;
    /* The moves stay text until it runs: a few bytes can stand for millions of them. */
    struct move_text moves;
    /* Once it has run: */
    taquin_verdict *verdict;
    struct {
        const char *move; /* a letter or a label; NULL when all are legal */
        char letter[2], reason[200];
    } illegal;
};

/* After how many of a review's moves the distance is not known. */
size_t verify_unreviewed(const taquin_verdict *verdict);

/* The name of the `mover` that the request did not choose. */
const char *verify_other_mover(const struct verify_request *verify);

#endif
