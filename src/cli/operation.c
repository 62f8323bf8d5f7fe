/* An operation as a subcommand. Its input is its flags alone, a JSON request, or a file of boards.
 */
#include "api/operation.h"
#include "cli/answer.h"
#include "cli/board_file.h"
#include "cli/cli.h"

#include <stdlib.h>

struct single {
    struct source source; /* first, so that a source leads to its request */
    const struct command *command;
    struct api_slice body;
    bool is_supplied;
};

static bool next_single(struct source *source, struct item *item, const char **fault) {
    (void)item;
    (void)fault;
    struct single *single = (struct single *)source;
    bool is_first = !single->is_supplied;
    single->is_supplied = true;
    return is_first;
}

static void answer_single(struct source *source, struct item *item, const taquin_budget *budget,
                          struct output output) {
    const struct single *single = (struct single *)source;
    struct api_problem problem;
    struct api_request *request = answer_read_body(single->command, single->body, &problem);
    if (!request || !answer_print(single->command, request, false, item, budget, output, &problem))
        answer_refuse(single->command, item, &problem, output);
}

/* `body` is a JSON request, or "" when the flags are all. */
static int run_single(struct command *command, struct api_slice body) {
    struct single single = {
        .source = {.next = next_single, .run = answer_single, .is_single = true},
        .command = command,
        .body = body};
    return pipeline_run(&command->context, &single.source);
}

static int run_json(struct command *command, enum api_form form, struct api_slice body) {
    const char *flag = command->is_flat ? "--flat" : command_file_flag(command);
    if (form == API_FORM_BATCH)
        complain("the input is JSON Lines, but %s takes one request; use taquin batch, with an "
                 "\"op\" in each line",
                 command->operation->name);
    else if (flag)
        complain("%s is for a file of boards, not for a JSON request", flag);
    else
        return run_single(command, body);
    return EXIT_USAGE;
}

/* Finds a misspelt value before any input is awaited. A missing field may yet come in a request. */
static bool check_arguments(const struct command *command) {
    struct api_problem problem;
    return api_arguments_check(command->operation, command->arguments, command->argument_count,
                               &problem) ||
           complain("%s", problem.detail);
}

static int run_input(struct command *command) {
    size_t bytes = 0;
    char *text = check_arguments(command) && open_input(command->path)
                     ? context_read_input(&command->context, &bytes)
                     : NULL;
    if (!text) return EXIT_USAGE;
    enum api_form form = api_form_of((struct api_slice){text, bytes});
    if (form == API_FORM_TEXT) return run_file(command, text, bytes);
    int status = run_json(command, form, (struct api_slice){text, bytes});
    free(text);
    return status;
}

int cli_operation(const struct api_operation *operation, char **words) {
    struct command command = {.operation = operation};
    enum command_use use = command_parse(&command, words);
    if (use == COMMAND_HELPED) return EXIT_SUCCESS;
    if (use == COMMAND_BAD || !context_open(&command.context)) return EXIT_USAGE;
    /* Plain boards stream, so there may be any number. */
    if (operation == &SCRAMBLE_OPERATION && !command.prints_json)
        command.context.service.limits.max_reply_cells = TAQUIN_UNLIMITED;
    int status = command_reads_input(&command) ? run_input(&command)
                                               : run_single(&command, (struct api_slice){"", 0});
    return context_close(&command.context, status);
}
