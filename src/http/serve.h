/* The HTTP service, as the program's entry point sees it. Each takes the words after its name. */
#ifndef TAQUIN_HTTP_SERVE_H
#define TAQUIN_HTTP_SERVE_H

/* `taquin serve`. It reads its own flags and TAQUIN_* variables, serves until SIGTERM or SIGINT,
 * and returns the exit status. Call it before any thread is started. */
int serve_main(char **words);

/* `taquin healthcheck`: 0 when the server that the same settings describe is ready, else 1. */
int healthcheck_main(char **words);

#endif
