#include "cli/board_file.h"

#include "cli/answer.h"
#include "cli/interrupt.h"

#include <stdlib.h>
#include <string.h>

/* The boards before the first that can be read. */
struct survey {
    size_t faults;
    uint32_t line; /* of the first fault */
    struct api_problem problem;
    bool is_hopeless; /* they are all that the file holds */
};

struct board_file {
    struct source source; /* first, so that a source leads to its file */
    struct command *command;
    taquin_read_options options;
    taquin_splitter *splitter;
    size_t count;      /* of the boards that this splitter has given */
    struct item first; /* if it has a record, the survey took it and it is still to be answered */
    struct survey survey;
    taquin_error error; /* that ended the splitter */
};

static bool next_board(struct source *source, struct item *item, const char **fault) {
    struct board_file *file = (struct board_file *)source;
    if (file->first.record) {
        *item = file->first;
        file->first.record = NULL;
        return true;
    }
    taquin_error error = {0};
    item->record = taquin_splitter_next_record(file->splitter, &error);
    if (item->record) {
        item->line = taquin_record_line(item->record);
        item->progress = taquin_splitter_progress(file->splitter);
        file->count++;
        return true;
    }
    if (error.code == TAQUIN_OK && file->count > 0) return false;
    file->error = error;
    *fault = error.code ? file->error.message : "the input holds no board";
    return false;
}

static void run_board(struct source *source, struct item *item, const taquin_budget *budget,
                      struct output output) {
    const struct board_file *file = (struct board_file *)source;
    struct api_problem problem;
    struct api_request *request = answer_read_board(file->command, item, &problem);
    if (request && answer_print(file->command, request, true, item, budget, output, &problem))
        return;
    if (file->survey.is_hopeless) output.notes = NULL;
    answer_refuse(file->command, item, &problem, output);
}

/* Starts at the first board, anew if need be. False after a complaint. */
static bool start_splitter(struct board_file *file, const char *text, size_t bytes) {
    bool is_magic = strcmp(file->command->operation->text_field, "target") == 0;
    taquin_split how = is_magic ? TAQUIN_SPLIT_MAGIC_LINES : TAQUIN_SPLIT_LINES;
    if (file->command->is_flat) how = is_magic ? TAQUIN_SPLIT_MAGIC_STREAM : TAQUIN_SPLIT_STREAM;
    taquin_error error;
    taquin_splitter_free(file->splitter);
    file->splitter = taquin_splitter_new(text, bytes, how, &file->options, &error);
    file->count = 0;
    return file->splitter || complain("%s", error.message);
}

/* ---- Whether any board can be read ----------------------------------------------------------- */

static bool is_unreadable(const struct command *command, const struct item *board,
                          struct api_problem *problem) {
    struct api_request *request = answer_read_board(command, board, problem);
    bool is_read = request != NULL;
    api_request_free(request);
    return !is_read && (problem->code == API_INVALID_BOARD || problem->code == API_LIMIT_EXCEEDED);
}

/* Reads up to the first good board. Rather than hold the faults before it, which may be any number,
 * the splitter starts again. False after a complaint or a signal. */
static bool survey_boards(struct board_file *file, const char *text, size_t bytes) {
    struct survey *survey = &file->survey;
    const char *fault = NULL;
    struct item board = {0};
    struct api_problem problem;
    while (!is_stopping && next_board(&file->source, &board, &fault) &&
           is_unreadable(file->command, &board, &problem)) {
        if (survey->faults++ == 0) {
            survey->line = answer_fault_line(&board, &problem);
            survey->problem = problem;
        }
        taquin_record_free(board.record);
        board = (struct item){0};
    }
    if (board.record && survey->faults == 0) {
        file->first = board;
        return true;
    }
    survey->is_hopeless = !board.record;
    taquin_record_free(board.record);
    if (fault) return complain("%s", fault);
    if (is_stopping) return false;
    return (survey->is_hopeless && !file->command->prints_json) ||
           start_splitter(file, text, bytes);
}

static int refuse_file(struct board_file *file) {
    const struct survey *survey = &file->survey;
    /* A program that reads the JSON expects a line for each board. */
    if (file->command->prints_json) pipeline_run(&file->command->context, &file->source);
    char more[96] = "";
    if (survey->faults > 1)
        snprintf(more, sizeof more, " (and %zu more %s; no board could be read)",
                 survey->faults - 1, survey->faults == 2 ? "fault" : "faults");
    context_begin_output(&file->command->context);
    complain("line %u: %s%s", survey->line, survey->problem.detail, more);
    context_end_output(&file->command->context);
    return EXIT_USAGE;
}

/* ---- The file -------------------------------------------------------------------------------- */

/* Finds the faults that the flags have with any board. */
static bool check_flags(const struct command *command) {
    struct api_problem problem;
    struct api_request *request = answer_read_body(command, (struct api_slice){"", 0}, &problem);
    bool is_read = request != NULL;
    api_request_free(request);
    return is_read || strcmp(problem.field, command->operation->text_field) == 0 ||
           complain("%s", problem.detail);
}

static int side_named(const struct command *command, const char *name) {
    const char *value = command_argument(command, name);
    long side = value ? strtol(value, NULL, 10) : 0;
    return side > 0 && side <= TAQUIN_MAX_SIDE ? (int)side : 0;
}

int run_file(struct command *command, char *text, size_t bytes) {
    struct board_file file = {.source = {.next = next_board, .run = run_board},
                              .command = command,
                              .options = TAQUIN_READ_OPTIONS_INIT};
    const char *goal = command_argument(command, "goal");
    taquin_spelling goal_spelling = {.text = goal, .text_bytes = goal ? strlen(goal) : 0};
    file.options.goal = goal ? &goal_spelling : NULL;
    file.options.blank = command_argument(command, "blank");
    file.options.width = side_named(command, "width");
    file.options.height = side_named(command, "height");
    file.options.column = command->column;
    file.options.pairs = command->has_pairs;
    bool is_ready = check_flags(command) && start_splitter(&file, text, bytes) &&
                    survey_boards(&file, text, bytes);
    free(text);
    int status = EXIT_USAGE;
    if (is_ready)
        status = file.survey.is_hopeless ? refuse_file(&file)
                                         : pipeline_run(&command->context, &file.source);
    const char *notice =
        is_ready && !file.survey.is_hopeless ? taquin_splitter_notice(file.splitter) : NULL;
    context_begin_output(&command->context);
    if (notice) complain("%s", notice);
    context_end_output(&command->context);
    taquin_record_free(file.first.record);
    taquin_splitter_free(file.splitter);
    return status;
}
