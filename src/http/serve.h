/* The HTTP service, as the program's entry point sees it. */
#ifndef TAQUIN_HTTP_SERVE_H
#define TAQUIN_HTTP_SERVE_H

/* `taquin serve`, with argv[0] being "serve". It reads its own flags and TAQUIN_* variables, serves
 * until SIGTERM or SIGINT, and returns the exit status. Call it before any thread is started. */
int serve_main(int argc, char **argv);

/* `taquin healthcheck`: 0 when the server that the same settings describe is ready, else 1. */
int healthcheck_main(int argc, char **argv);

/* The cores that this process may use, by its affinity and its cgroup's quota. At least 1. */
int serve_default_workers(void);

#endif
