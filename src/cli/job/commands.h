/* The subcommands of `taquin job`. Each takes the job's folder and the other words, and returns the
 * exit status. docs/jobs.md describes them. */
#ifndef TAQUIN_CLI_JOB_COMMANDS_H
#define TAQUIN_CLI_JOB_COMMANDS_H

int job_plan(const char *path, char **words);
int job_work(const char *path, char **words);
int job_status(const char *path, char **words);
int job_results(const char *path, char **words);

#endif
