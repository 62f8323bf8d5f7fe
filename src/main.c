/* Picks the subcommand. */
#include "app/flags.h"
#include "cli/cli.h"
#include "http/serve.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *summary;
    int (*run)(char **words);
} COMMANDS[] = {
    {"batch", "Run JSON requests, one a line", cli_batch},
    {"job", "Solve a huge file or a hard board in shards that can be resumed", cli_job},
    {"tables", "Build, list or verify the look-up tables", cli_tables},
    {"serve", "Serve all of these over HTTP", serve_main},
    {"healthcheck", "Ask a server whether it is ready", healthcheck_main},
};

enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static void print_usage(FILE *out) {
    fputs("Usage: taquin COMMAND [FLAGS] [FILE]\n\n"
          "Scores and solves sliding-tile puzzles and the 2x4 magic board.\n\n",
          out);
    const struct api_operation *operation = NULL;
    for (size_t i = 0; (operation = api_operation_at(i)); i++)
        fprintf(out, "  %-13s%s\n", operation->name, operation->summary);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        fprintf(out, "  %-13s%s\n", COMMANDS[i].name, COMMANDS[i].summary);
    fputs("\n'taquin COMMAND --help' lists a command's flags; 'taquin --version' gives the "
          "version.\n",
          out);
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static int run(const char *name, char **words) {
    taquin_error error;
    if (!taquin_cpu_check(&error)) {
        complain("%s", error.message);
        return EXIT_USAGE;
    }
    const struct api_operation *operation = api_operation_named(name);
    if (operation) return cli_operation(operation, words);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(name, COMMANDS[i].name) == 0) return COMMANDS[i].run(words);
    if (strcmp(name, "--version") == 0) {
        printf("taquin %s\n", taquin_version());
        return EXIT_SUCCESS;
    }
    if (!is_help(name)) {
        complain("unknown command '%s'; see taquin --help", name);
        return EXIT_USAGE;
    }
    print_usage(stdout);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    /* A write past the limit on file sizes then fails like any other, and kills nothing. */
    signal(SIGXFSZ, SIG_IGN);
    bool asks_about_command = is_help(argv[1]) && argc > 2 && *argv[2] != '-';
    int status =
        asks_about_command ? run(argv[2], (char *[]){"--help", NULL}) : run(argv[1], argv + 2);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    complain("cannot write the output");
    return EXIT_USAGE;
}
