#include "cli/answer.h"

#include "api/operation.h"
#include "api/operations/solve_request.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct api_request *answer_read_body(const struct command *command, struct api_slice body,
                                     struct api_problem *problem) {
    struct api_input input = {.body = body.start,
                              .body_bytes = body.bytes,
                              .arguments = command->arguments,
                              .argument_count = command->argument_count,
                              .are_flags = true};
    return api_request_read(&command->context.service, command->operation, &input, problem);
}

struct api_request *answer_read_board(const struct command *command, const struct item *board,
                                      struct api_problem *problem) {
    struct api_input input = {.body = "",
                              .arguments = command->arguments,
                              .argument_count = command->argument_count,
                              .record = board->record};
    return api_request_read(&command->context.service, command->operation, &input, problem);
}

static bool json_answer(struct context *context, struct api_request *request,
                        const taquin_budget *budget, struct output output,
                        struct api_problem *problem) {
    struct api_json reply;
    if (!api_request_run(request, budget, 0, problem) ||
        !api_request_json(request, (struct api_slice){0}, NULL, &reply, problem))
        return false;
    context_clear_progress(context);
    fprintf(output.answer, "%s\n", reply.text);
    free(reply.text);
    return true;
}

struct watch {
    struct context *context;
    uint32_t line;
};

static void show_bound(void *argument, int64_t lower_bound) {
    const struct watch *watch = argument;
    char label[80] = "";
    int used = watch->line ? snprintf(label, sizeof label, "line %u: ", watch->line) : 0;
    snprintf(label + used, sizeof label - (size_t)used,
             "at least %" PRId64 " moves; still searching", lower_bound);
    context_show_progress(watch->context, label, -1);
}

bool answer_print(const struct command *command, struct api_request *request, bool from_file,
                  struct item *item, const taquin_budget *budget, struct output output,
                  struct api_problem *problem) {
    struct watch watch = {(struct context *)&command->context, item->line};
    if (watch.context->is_terminal &&
        (request->operation == &SOLVE_OPERATION || request->operation == &HINT_OPERATION)) {
        ((struct solve_request *)request)->options.on_bound = show_bound;
        ((struct solve_request *)request)->options.context = &watch;
    }
    struct plain_options plain = {
        .part = command->part, .context = watch.context, .notes_ignored = !from_file};
    bool is_answered = command->prints_json
                           ? json_answer(watch.context, request, budget, output, problem)
                           : plain_answer(request, plain, budget, output, problem);
    if (is_answered) item->status = request->outcome == API_ANSWERED ? EXIT_SUCCESS : EXIT_UNSOLVED;
    if (is_answered && !command->prints_json) item->unsolvable = unsolvable_of(request);
    api_request_free(request);
    return is_answered;
}

uint32_t answer_fault_line(const struct item *item, const struct api_problem *problem) {
    return item->line && problem->line ? problem->line : item->line;
}

void answer_refuse(const struct command *command, struct item *item,
                   const struct api_problem *problem, struct output output) {
    char json[API_PROBLEM_JSON_BYTES];
    if (command->prints_json)
        fprintf(output.answer, "%.*s\n", (int)api_problem_json(problem, json), json);
    if (output.notes)
        fprintf(output.notes, "%s%s", ftell(output.notes) > 0 ? "; " : "", problem->detail);
    item->status = EXIT_USAGE;
    /* A fault in the flags would be every board's, but a notation may suit some boards only. */
    item->is_fatal = problem->code == API_INVALID_FIELD && strcmp(problem->field, "notation") != 0;
    item->line = item->is_fatal ? 0 : answer_fault_line(item, problem);
}
