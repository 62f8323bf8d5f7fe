#include "cli/answer.h"

#include "app/csv.h"

#include <stdlib.h>

/* One request, and where its answer goes. */
struct answering {
    const struct command *command;
    const taquin_record *record; /* or NULL */
    struct api_request *request; /* or NULL */
    struct item_output *output;
};

/* ---- CSV ------------------------------------------------------------------------------------- */

static bool is_input_column(const taquin_splitter *splitter, const char *name) {
    for (size_t i = 0; splitter && taquin_splitter_column(splitter, i); i++)
        if (strcasecmp(taquin_splitter_column(splitter, i), name) == 0) return true;
    return false;
}

/* Prints the name of a reply's column, with "result_" before it as often as it takes to be new. */
static bool print_result_name(const taquin_splitter *splitter, const char *name, const char *end) {
    char *unique = strdup(name);
    while (unique && is_input_column(splitter, unique)) {
        char *taken = unique;
        if (asprintf(&unique, "result_%s", taken) < 0) unique = NULL;
        free(taken);
    }
    if (!unique) return complain("out of memory");
    printf("%s%s", unique, end);
    free(unique);
    return true;
}

bool answer_begin(struct command *command, taquin_splitter *splitter) {
    for (size_t i = 0; command->keeps_columns && splitter && taquin_splitter_column(splitter, i);
         i++)
        taquin_splitter_keep_column(splitter, i);
    if (command->format != FORMAT_CSV) return true;
    if (command->writes_bom) fputs("\xef\xbb\xbf", stdout);
    if (!command->operation->columns) return true;
    while (splitter && taquin_splitter_column(splitter, command->input_columns)) {
        csv_put_text(text_sink_of_file(stdout),
                     span_of(taquin_splitter_column(splitter, command->input_columns)), ",");
        taquin_splitter_keep_column(splitter, command->input_columns++);
    }
    if (command->input_columns == 0) fputs("board,", stdout);
    for (const char *const *name = command->operation->columns; *name; name++)
        if (!print_result_name(splitter, *name, ",")) return false;
    return print_result_name(splitter, "error", "\n");
}

/* For an input that is no table: the board as it was written, unless that took several lines. */
static void print_board_cell(const struct answering *answering) {
    const struct command *command = answering->command;
    struct span written = span_of(command_argument(command, command->operation->body_field->name));
    if (answering->record)
        written.start = taquin_record_field(answering->record, 0, &written.bytes);
    const taquin_puzzle *puzzle = answering->request ? answering->request->puzzle : NULL;
    struct text_buffer line = {0};
    if (puzzle && (!written.start || span_has(written, '\n'))) {
        api_print_board(text_sink_of_buffer(&line), puzzle, taquin_puzzle_tiles(puzzle), NULL);
        written = (struct span){line.text, line.bytes};
    }
    csv_put_text(answering->output->answer, written, ",");
    free(line.text);
}

/* `json` is the reply, in which the index has found the columns; or NULL, with the error. */
static void print_row(const struct answering *answering, const char *json,
                      const struct member_index *index, const char *error) {
    const struct command *command = answering->command;
    struct text_sink out = answering->output->answer;
    if (command->input_columns == 0) print_board_cell(answering);
    for (size_t column = 0; column < command->input_columns; column++) {
        struct span field;
        field.start = taquin_record_field(answering->record, column, &field.bytes);
        csv_put_text(out, field, ",");
    }
    for (size_t i = 0; command->operation->columns[i]; i++) {
        if (json && index->offsets[i])
            csv_put_json(out, json + index->offsets[i], ",");
        else
            sink_put(out, ",", 1);
    }
    csv_put_text(out, span_of(error), "\n");
}

/* ---- Answers --------------------------------------------------------------------------------- */

/* Prints the reply as a line of JSON, or as a row of CSV. */
static bool print_reply(const struct answering *answering, struct api_problem *problem) {
    bool is_csv = answering->command->format == FORMAT_CSV;
    struct member_index index = {.names = answering->command->operation->columns};
    struct writer writer = {.index = is_csv ? &index : NULL};
    if (!api_request_write(answering->request, (struct span){0}, &writer, problem)) return false;
    if (is_csv) {
        print_row(answering, writer.text, &index, "");
    } else {
        sink_put(answering->output->answer, writer.text, writer.bytes);
        sink_put(answering->output->answer, "\n", 1);
    }
    free(writer.text);
    return true;
}

/* A file has one note at its end for all that was dropped, and JSON has `ignored`. */
static void note_ignored(const struct answering *answering) {
    if (answering->record || answering->command->format == FORMAT_JSON) return;
    char list[sizeof answering->output->notes.text] = "";
    for (size_t i = 0; api_request_ignored(answering->request, i); i++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s'%s'", i ? ", " : "",
                 api_request_ignored(answering->request, i));
    }
    if (*list) api_note(&answering->output->notes, "ignored %s", list);
}

static bool run_and_print(struct answering *answering, const taquin_budget *budget,
                          struct api_problem *problem) {
    const struct command *command = answering->command;
    struct api_request *request = answering->request;
    struct item_output *output = answering->output;
    struct api_plain plain = {output->answer, &output->notes, command->part};
    request->plain = &plain;
    note_ignored(answering);
    bool has_run = api_request_run(request, budget, 0, problem);
    context_clear_progress((struct context *)&command->context);
    if (!has_run) return false;
    output->status = request->outcome == API_ANSWERED ? EXIT_SUCCESS : EXIT_UNSOLVED;
    if (!request->is_plain) return print_reply(answering, problem);
    if (request->is_unsolvable) output->unsolvable = unsolvable_of(request);
    return api_request_print(request, &plain, problem);
}

static void print_problem(const struct answering *answering, const struct api_problem *problem) {
    const struct command *command = answering->command;
    struct item_output *output = answering->output;
    if (command->format == FORMAT_JSON) {
        char json[API_PROBLEM_JSON_BYTES];
        sink_put(output->answer, json, api_problem_json(problem, json));
        sink_puts(output->answer, "\n");
    } else if (command->format == FORMAT_CSV && command->operation->columns) {
        print_row(answering, NULL, NULL, problem->detail);
    } else if (answering->record) {
        sink_puts(output->answer, problem->code == API_MISSING ? "missing\n" : "invalid\n");
    }
    api_note(&output->notes, "%s", problem->detail);
    output->status = EXIT_USAGE;
    output->is_unreadable = !answering->request;
    if (output->line && problem->line) output->line = problem->line;
}

void answer_request(const struct command *command, const taquin_record *record,
                    struct api_request *request, struct api_problem *problem,
                    const taquin_budget *budget, struct item_output *output) {
    struct answering answering = {command, record, request, output};
    if (!request || !run_and_print(&answering, budget, problem)) print_problem(&answering, problem);
    api_request_free(request);
}
