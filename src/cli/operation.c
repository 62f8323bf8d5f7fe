/* An operation as a subcommand: its fields are flags, and its input is any number of boards. */
#include "cli/cli.h"
#include "cli/pipeline.h"
#include "cli/plain.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ARGUMENTS = 32 };

struct command {
    struct source source; /* first, so that a source leads to its command */
    const struct api_operation *operation;
    struct context context;
    struct api_argument arguments[MAX_ARGUMENTS];
    size_t argument_count;
    const char *path;
    bool prints_json, is_flat;
    taquin_splitter *splitter; /* NULL when the flags are the whole request */
    size_t count;
};

static void print_help(const struct api_operation *operation) {
    static const char *const placeholders[] = {"[true|false]", "N",     NULL,  "TEXT",
                                               "BOARD",        "MOVES", "JSON"};
    printf("Usage: taquin %s [FLAGS]%s\n\n%s.\n", operation->name,
           operation->text_field ? " [FILE]" : "", operation->summary);
    if (operation->text_field)
        printf("It reads one or many boards from FILE or standard input, unless --%s is given.\n",
               operation->text_field);
    putchar('\n');
    for (const struct api_field *const *field = operation->fields; *field; field++) {
        char choices[64] = "";
        for (const char *const *choice = (*field)->choices; choice && *choice; choice++) {
            size_t used = strlen(choices);
            snprintf(choices + used, sizeof choices - used, "%s%s", used ? "|" : "", *choice);
        }
        flags_describe((*field)->name, *choices ? choices : placeholders[(*field)->type],
                       (*field)->help);
    }
    putchar('\n');
    if (operation->text_field)
        flags_describe("flat", NULL, "read cells as one stream, whatever the line breaks");
    flags_describe("json", NULL, "print each reply as the HTTP route would");
    context_describe_flags();
}

static bool add_argument(struct command *command, struct flags *flags, struct flag *flag) {
    const struct api_field *const *field = command->operation->fields;
    while (*field && strcmp((*field)->name, flag->name) != 0) field++;
    if (!*field)
        return complain("unknown flag '%s'; see taquin %s --help", flag->word,
                        command->operation->name);
    if (command->argument_count == MAX_ARGUMENTS - 1) return complain("too many flags");
    if (!flags_take_value(flags, flag, (*field)->type == API_BOOLEAN)) return false;
    command->arguments[command->argument_count++] = (struct api_argument){
        (*field)->name, strlen((*field)->name), flag->value, flag->value ? strlen(flag->value) : 0};
    return true;
}

static bool take_flag(struct command *command, struct flags *flags, struct flag *flag) {
    enum flag_use use = context_take_flag(&command->context, flags, flag);
    if (use != FLAG_OTHER) return use == FLAG_TAKEN;
    bool takes_boards = command->operation->text_field != NULL;
    if (strcmp(flag->word, "--json") == 0) return command->prints_json = true;
    if (strcmp(flag->word, "--flat") == 0 && takes_boards) return command->is_flat = true;
    if (*flag->name) return add_argument(command, flags, flag);
    if (command->path || !takes_boards)
        return complain("unexpected '%s'; %s takes %s file", flag->word, command->operation->name,
                        takes_boards ? "one" : "no");
    command->path = flag->word;
    return true;
}

static const char *argument_named(const struct command *command, const char *name) {
    for (size_t i = 0; name && i < command->argument_count; i++)
        if (strcmp(command->arguments[i].name, name) == 0) return command->arguments[i].value;
    return NULL;
}

static struct api_request *read_request(const struct command *command, const struct item *item,
                                        struct api_problem *problem) {
    struct api_argument arguments[MAX_ARGUMENTS];
    memcpy(arguments, command->arguments, sizeof arguments);
    struct api_input input = {"", 0, arguments, command->argument_count, false};
    const char *field = command->operation->text_field;
    if (item && command->splitter)
        arguments[input.argument_count++] =
            (struct api_argument){field, strlen(field), item->text, item->text_bytes};
    return api_request_read(&command->context.service, command->operation, &input, problem);
}

static bool next_board(struct source *source, struct item *item) {
    struct command *command = (struct command *)source;
    taquin_spelling board = {.text = ""};
    taquin_error error = {0};
    bool has_board = command->splitter
                         ? taquin_splitter_next(command->splitter, &board, &item->line, &error)
                         : command->count == 0;
    if (has_board) item->text = strndup(board.text, item->text_bytes = board.text_bytes);
    if (item->text && command->splitter)
        item->progress = taquin_splitter_progress(command->splitter);
    if (item->text) return ++command->count;
    if (!has_board && error.code == TAQUIN_OK && command->count > 0) return false;
    item->status = EXIT_USAGE;
    item->note = strdup(has_board || error.code ? "out of memory" : "the input holds no board");
    return false;
}

static void report(const struct command *command, struct item *item,
                   const struct api_problem *problem, FILE *out, FILE *notes) {
    char json[API_PROBLEM_JSON_BYTES];
    if (command->prints_json) fprintf(out, "%.*s\n", (int)api_problem_json(problem, json), json);
    fputs(problem->detail, notes);
    item->status = EXIT_USAGE;
    /* A fault in the flags would be every board's. */
    item->is_fatal = problem->code == API_INVALID_FIELD;
    bool is_in_board = strcmp(problem->field, "board") == 0 && !command->is_flat;
    if (item->line && problem->line && is_in_board) item->line += problem->line - 1;
    if (item->is_fatal) item->line = 0;
}

static void answer(const struct command *command, struct item *item, const taquin_budget *budget,
                   FILE *out, FILE *notes) {
    struct api_problem problem;
    struct api_reply reply = {0};
    struct api_request *request = read_request(command, item, &problem);
    bool is_answered = request && api_request_run(request, budget, 0, &reply, &problem);
    if (is_answered && command->prints_json) fprintf(out, "%s\n", reply.json);
    if (is_answered && !command->prints_json &&
        !plain_print(command->operation, &reply, out, notes))
        is_answered = api_fail(&problem, API_OUT_OF_MEMORY, NULL, "out of memory");
    item->status = reply.outcome == API_ANSWERED ? EXIT_SUCCESS : EXIT_UNSOLVED;
    if (!is_answered) report(command, item, &problem, out, notes);
    api_request_free(request);
    free(reply.json);
}

static void run_board(struct source *source, struct item *item, const taquin_budget *budget) {
    size_t note_bytes = 0;
    FILE *out = open_memstream(&item->output, &item->output_bytes);
    FILE *notes = open_memstream(&item->note, &note_bytes);
    if (out && notes) answer((struct command *)source, item, budget, out, notes);
    bool is_whole = out && notes && !ferror(out);
    if (out) is_whole &= fclose(out) == 0;
    if (notes) fclose(notes);
    if (is_whole && note_bytes > 0) return;
    free(item->note);
    item->note = is_whole ? NULL : strdup("out of memory");
    if (!is_whole) item->status = EXIT_USAGE;
}

/* Finds faults in the flags before any input is awaited. */
static bool check_flags(const struct command *command) {
    struct api_problem problem;
    struct api_request *request = read_request(command, NULL, &problem);
    bool is_read = request != NULL;
    api_request_free(request);
    return is_read || strcmp(problem.field, command->operation->text_field) == 0 ||
           complain("%s", problem.detail);
}

static int side_named(const struct command *command, const char *name) {
    const char *value = argument_named(command, name);
    long side = value ? strtol(value, NULL, 10) : 0;
    return side > 0 && side <= TAQUIN_MAX_SIDE ? (int)side : 0;
}

static int run_file(struct command *command) {
    const char *goal = argument_named(command, "goal");
    taquin_spelling goal_spelling = {.text = goal, .text_bytes = goal ? strlen(goal) : 0};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.goal = goal ? &goal_spelling : NULL;
    options.blank = argument_named(command, "blank");
    options.width = side_named(command, "width");
    options.height = side_named(command, "height");
    bool is_magic = strcmp(command->operation->text_field, "target") == 0;
    taquin_split how = is_magic ? TAQUIN_SPLIT_MAGIC_LINES : TAQUIN_SPLIT_LINES;
    if (command->is_flat) how = is_magic ? TAQUIN_SPLIT_MAGIC_STREAM : TAQUIN_SPLIT_STREAM;
    FILE *file = check_flags(command) ? open_input(command->path) : NULL;
    size_t bytes = 0;
    char *text = file ? read_all(file, &bytes) : NULL;
    if (file) fclose(file);
    taquin_error error;
    if (text) command->splitter = taquin_splitter_new(text, bytes, how, &options, &error);
    if (text && !command->splitter) complain("%s", error.message);
    free(text);
    int status = command->splitter ? pipeline_run(&command->context, &command->source) : EXIT_USAGE;
    taquin_splitter_free(command->splitter);
    return status;
}

int cli_operation(const struct api_operation *operation, char **words) {
    struct command command = {.source = {next_board, run_board}, .operation = operation};
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        if (strcmp(flag.name, "help") == 0) {
            print_help(operation);
            return EXIT_SUCCESS;
        }
        if (!take_flag(&command, &flags, &flag)) return EXIT_USAGE;
    }
    bool reads_file = operation->text_field && !argument_named(&command, operation->text_field);
    if (command.path && !reads_file)
        complain("give a file or --%s, not both", operation->text_field);
    if ((command.path && !reads_file) || !context_open(&command.context)) return EXIT_USAGE;
    int status = reads_file ? run_file(&command) : pipeline_run(&command.context, &command.source);
    context_close(&command.context);
    return status;
}
