/* An operation as a subcommand. Its input is its flags alone, a JSON request, or a file of boards.
 */
#include "cli/answer.h"
#include "cli/cli.h"

#include <stdlib.h>

/* What the sources of both kinds begin with. */
struct command_source {
    struct source source; /* first, so that a source leads to this struct */
    const struct command *command;
    bool may_be_row; /* the input is one JSON object, which may be meant as a row of a table */
};

/* `request` is NULL if it could not be read, and `problem` then says why. */
static void answer_or_refuse(const struct source *source, const struct item *item,
                             struct api_request *request, struct api_problem *problem,
                             const taquin_budget *budget, struct item_output *output) {
    const struct command_source *whole = (const struct command_source *)source;
    answer_request(whole->command, item->record, request, problem, budget, output);
    if (whole->may_be_row)
        api_note(&output->notes, "if this object is a row of a table, give --csv or --column");
}

static void answer_item(struct source *source, const struct item *item, struct api_request *request,
                        const taquin_budget *budget, struct item_output *output) {
    struct api_problem problem;
    answer_or_refuse(source, item, request, &problem, budget, output);
}

/* ---- One request ----------------------------------------------------------------------------- */

struct request_source {
    struct command_source base;
    struct span body;
};

static struct api_request *read_request(struct source *source, const struct item *item,
                                        const taquin_budget *budget, struct item_output *output) {
    const struct request_source *single = (struct request_source *)source;
    const struct command *command = single->base.command;
    struct api_input input = command_input(command, single->body);
    struct api_problem problem;
    struct api_request *request =
        api_request_read(&command->context.service, command->operation, &input, &problem);
    if (request && command_check_part(command, request, &problem)) return request;
    api_request_free(request);
    answer_or_refuse(source, item, NULL, &problem, budget, output);
    return NULL;
}

/* `body` is a JSON request, or "" when the flags are all. */
static int answer_one(struct command *command, struct span body, bool may_be_row) {
    struct request_source single = {
        {{.read = read_request, .answer = answer_item}, command, may_be_row}, body};
    return answer_begin(command, NULL) ? pipeline_run(&command->context, &single.base.source)
                                       : EXIT_USAGE;
}

/* ---- A file of boards ------------------------------------------------------------------------ */

struct file_source {
    struct command_source base;
    const struct api_file *file;
    bool has_begun;
    taquin_error error; /* that ended the splitter */
};

static bool next_record(struct source *source, struct item *item, const char **fault) {
    struct file_source *boards = (struct file_source *)source;
    taquin_splitter *splitter = api_file_splitter(boards->file);
    item->record = taquin_splitter_next_record(splitter, &boards->error);
    if (!item->record) {
        if (!boards->has_begun) *fault = "the input holds no board";
        if (boards->error.code != TAQUIN_OK) *fault = boards->error.message;
        return false;
    }
    boards->has_begun = true;
    item->line = taquin_record_line(item->record);
    source->progress = taquin_splitter_progress(splitter);
    return true;
}

static struct api_request *read_record(struct source *source, const struct item *item,
                                       const taquin_budget *budget, struct item_output *output) {
    const struct file_source *boards = (struct file_source *)source;
    struct api_problem problem;
    struct api_request *request = api_file_request(boards->file, item->record, budget, &problem);
    if (!request) answer_or_refuse(source, item, NULL, &problem, budget, output);
    return request;
}

/* The file is open. */
static int answer_file(struct command *command, const struct api_file *file) {
    struct file_source boards = {
        .base = {{.next = next_record, .read = read_record, .answer = answer_item}, command, false},
        .file = file};
    if (!answer_begin(command, api_file_splitter(file))) return EXIT_USAGE;
    int status = pipeline_run(&command->context, &boards.base.source);
    const char *notice = taquin_splitter_notice(api_file_splitter(file));
    context_begin_output(&command->context);
    if (notice && boards.has_begun && !boards.base.source.was_unreadable) complain("%s", notice);
    context_end_output(&command->context);
    return status;
}

/* ---- Choosing between them ------------------------------------------------------------------- */

static int refuse(const char *message) {
    complain("%s", message);
    return EXIT_USAGE;
}

/* Releases *text early, unless it is a request or is read in place. */
static int answer_text(struct command *command, struct api_file *file, char **text, size_t bytes) {
    const struct api_file_options *options = &command->file;
    struct span whole = {*text, bytes};
    enum api_form form = api_form_of(command->operation, whole);
    if (form == API_FORM_BATCH)
        return refuse("the input is JSON Lines with an \"op\"; use taquin batch for it");
    bool names_column = options->column || options->moves_column;
    bool is_row = names_column || (form == API_FORM_ROW && command->format == FORMAT_CSV);
    if (form != API_FORM_BOARDS && !is_row) {
        if (options->is_flat)
            return refuse("--flat is for a file of boards, not for a JSON request");
        if (options->has_pairs)
            return refuse("--pairs is for a file of boards, not for a JSON request");
        return answer_one(command, whole, form == API_FORM_ROW);
    }
    struct api_problem problem;
    bool is_open = command_check_part(command, api_file_pattern(file), &problem) &&
                   api_file_open(file, whole, options, &problem);
    if (!options->is_in_place) {
        free(*text);
        *text = NULL;
    }
    return is_open ? answer_file(command, file) : refuse(problem.detail);
}

/* `mapped` is as for cli_answer. */
static int answer_input(struct command *command, struct span mapped) {
    /* A misspelt value is found before any input is awaited. */
    struct api_input flags = command_input(command, SPAN(""));
    struct api_problem problem;
    struct api_file *file =
        api_file_new(&command->context.service, command->operation, &flags, &problem);
    if (!file) return refuse(problem.detail);
    command->file.is_in_place = mapped.start != NULL;
    char *text = (char *)mapped.start;
    size_t bytes = mapped.bytes;
    if (!text && open_input(command->path)) text = context_read_input(&command->context, &bytes);
    int status = text ? answer_text(command, file, &text, bytes) : EXIT_USAGE;
    if (!mapped.start) free(text);
    api_file_free(file);
    return status;
}

int cli_answer(struct command *command, struct span mapped) {
    return command_reads_input(command) ? answer_input(command, mapped)
                                        : answer_one(command, SPAN(""), false);
}

int cli_operation(const struct api_operation *operation, char **words) {
    struct command command = {.operation = operation};
    enum command_use use = command_parse(&command, words);
    if (use == COMMAND_HELPED) return EXIT_SUCCESS;
    if (use == COMMAND_BAD || !context_open(&command.context)) return EXIT_USAGE;
    return context_close(&command.context, cli_answer(&command, (struct span){0}));
}
