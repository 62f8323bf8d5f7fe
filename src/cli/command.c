#include "cli/command.h"

#include <inttypes.h>
#include <unistd.h>

/* ---- Help ------------------------------------------------------------------------------------ */

static void describe_field(const struct api_field *field) {
    static const char *const PLACEHOLDERS[] = {
        [API_BOOLEAN] = "[true|false]", [API_INTEGER] = "N",   [API_TEXT] = "TEXT",
        [API_BOARD] = "BOARD",          [API_MOVES] = "MOVES", [API_OBJECT] = "JSON"};
    char choices[64] = "";
    for (const char *const *choice = field->choices; choice && *choice; choice++) {
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", used ? "|" : "", *choice);
    }
    char help[256];
    int used = snprintf(help, sizeof help, "%s", field->help);
    size_t room = sizeof help - (size_t)used;
    if (field->choices)
        snprintf(help + used, room, " (default %s)", field->choices[field->fallback]);
    if (field->type == API_BOOLEAN && field->fallback)
        snprintf(help + used, room, " (default true)");
    if (field->type == API_INTEGER && field->fallback != API_ABSENT)
        snprintf(help + used, room, " (default %" PRId64 ")", field->fallback);
    flags_describe(field->name, field->choices ? choices : PLACEHOLDERS[field->type], help);
}

static void describe_input(const struct api_operation *operation) {
    flags_describe("flat", NULL, "read cells as one stream, whatever the line breaks");
    flags_describe("pairs", NULL,
                   operation->reads_magic_boards ? "boards come in twos: a start and its target"
                                                 : "boards come in twos: a start and its goal");
    flags_describe("column", "NAME", "the column of a table that holds the boards");
    if (operation->takes_answers)
        flags_describe("moves_column", "NAME", "the column of a table that holds the answers");
    context_describe_encoding();
}

static void print_help(const struct api_operation *operation) {
    printf("Usage: taquin %s [FLAGS]%s\n\n%s.\n", operation->name,
           operation->body_field ? " [FILE]" : "", operation->summary);
    if (operation->body_field)
        printf(
            "Without --%s it reads FILE or standard input: boards, a table, or a JSON request.\n",
            operation->body_field->name);
    if (operation->takes_answers)
        puts("Without --moves it reads each answer from a row of a table.");
    putchar('\n');
    for (const struct api_field *const *field = operation->fields; *field; field++)
        describe_field(*field);
    putchar('\n');
    if (operation->body_field) describe_input(operation);
    if (operation->has_parts)
        flags_describe("print", "length|moves", "print only that, one line for each board");
    flags_describe("json", NULL, "print each reply as the HTTP route would");
    flags_describe("csv", NULL, "print a table, with one row for each board");
    flags_describe("bom", NULL, "start the CSV with a byte order mark, for Excel");
    context_describe_flags();
}

/* ---- Flags ----------------------------------------------------------------------------------- */

static bool take_field(struct command *command, struct flags *flags, struct flag *flag) {
    const struct api_field *const *field = command->operation->fields;
    while (*field && strcmp((*field)->name, flag->name) != 0) field++;
    if (!*field)
        return complain("unknown flag '%s'; see taquin %s --help", flag->word,
                        command->operation->name);
    if (command->argument_count == MAX_ARGUMENTS) return complain("too many flags");
    if (!flags_take_value(flags, flag, (*field)->type == API_BOOLEAN)) return false;
    command->arguments[command->argument_count++] =
        (struct api_argument){span_of((*field)->name), span_of(flag->value)};
    return true;
}

static bool take_part(struct command *command, struct flags *flags, struct flag *flag) {
    if (!command->operation->has_parts)
        return complain("--print is for solve and magic-board, not %s", command->operation->name);
    if (command->part != API_WHOLE_ANSWER) return complain("--print is given twice");
    if (!flags_take_value(flags, flag, false)) return false;
    if (strcasecmp(flag->value, "length") == 0) command->part = API_ONLY_LENGTH;
    if (strcasecmp(flag->value, "moves") == 0) command->part = API_ONLY_MOVES;
    return command->part != API_WHOLE_ANSWER ||
           complain("--print must be length or moves, not '%s'", flag->value);
}

static bool take_column(const char **column, const char *name, struct flags *flags,
                        struct flag *flag) {
    if (*column) return complain("%s is given twice", name);
    if (!flags_take_value(flags, flag, false)) return false;
    *column = flag->value;
    return **column || complain("%s needs a name", name);
}

static bool take_format(struct command *command, enum output_format format) {
    if (command->format != FORMAT_PLAIN && command->format != format)
        return complain("give --json or --csv, not both");
    command->format = format;
    return true;
}

/* Takes a flag that says how the input is read. */
static enum flag_use take_input_flag(struct command *command, struct flags *flags,
                                     struct flag *flag) {
    bool is_good = true;
    if (strcmp(flag->word, "--flat") == 0)
        command->file.is_flat = true;
    else if (strcmp(flag->word, "--pairs") == 0)
        command->file.has_pairs = true;
    else if (strcmp(flag->name, "column") == 0)
        is_good = take_column(&command->file.column, "--column", flags, flag);
    else if (strcmp(flag->name, "moves_column") == 0 && command->operation->takes_answers)
        is_good = take_column(&command->file.moves_column, "--moves-column", flags, flag);
    else
        return context_take_encoding(&command->context, flags, flag);
    return is_good ? FLAG_TAKEN : FLAG_BAD;
}

static bool take_flag(struct command *command, struct flags *flags, struct flag *flag) {
    enum flag_use use = context_take_flag(&command->context, flags, flag);
    bool takes_boards = command->operation->body_field != NULL;
    if (use == FLAG_OTHER && takes_boards) use = take_input_flag(command, flags, flag);
    if (use != FLAG_OTHER) return use == FLAG_TAKEN;
    if (strcmp(flag->word, "--json") == 0) return take_format(command, FORMAT_JSON);
    if (strcmp(flag->word, "--csv") == 0) return take_format(command, FORMAT_CSV);
    if (strcmp(flag->word, "--bom") == 0) {
        command->writes_bom = true;
        return true;
    }
    if (strcmp(flag->name, "print") == 0) return take_part(command, flags, flag);
    if (*flag->name) return take_field(command, flags, flag);
    if (command->path || !takes_boards)
        return complain("unexpected '%s'; %s takes %s file", flag->word, command->operation->name,
                        takes_boards ? "one" : "no");
    command->path = flag->word;
    return true;
}

/* ---- What the flags mean together ------------------------------------------------------------ */

const char *command_argument(const struct command *command, const char *name) {
    for (size_t i = 0; i < command->argument_count; i++) {
        const struct api_argument *argument = &command->arguments[i];
        if (strcmp(argument->name.start, name) == 0)
            return argument->value.start ? argument->value.start : "true";
    }
    return NULL;
}

struct api_input command_input(const struct command *command, struct span body) {
    return (struct api_input){.body = body,
                              .arguments = command->arguments,
                              .argument_count = command->argument_count,
                              .are_flags = true,
                              .is_plain =
                                  command->format == FORMAT_PLAIN || command->part == API_CSV_ROWS};
}

/* The name of the flag that gives the board, or NULL. */
static const char *board_flag(const struct command *command) {
    const char *field = command->operation->body_field->name;
    const char *from_solution = command_argument(command, "from_solution");
    if (command_argument(command, field)) return field;
    if (command_argument(command, "scramble")) return "scramble";
    bool is_off = !from_solution || strcasecmp(from_solution, "false") == 0 ||
                  strcmp(from_solution, "0") == 0;
    return is_off ? NULL : "from-solution";
}

bool command_reads_input(const struct command *command) {
    if (!command->operation->body_field) return false;
    if (!board_flag(command)) return true;
    /* Nobody types a table of answers; at a keyboard, --moves has been forgotten. */
    bool needs_answers = command->operation->takes_answers && !command_argument(command, "moves");
    return needs_answers && (command->path || !isatty(STDIN_FILENO));
}

bool command_check_part(const struct command *command, const struct api_request *request,
                        struct api_problem *problem) {
    bool is_one_line = command->part == API_ONLY_LENGTH || command->part == API_ONLY_MOVES;
    const char *field = is_one_line ? api_request_field_with_lines(request) : NULL;
    return !field ||
           api_fail(problem, API_INVALID_FIELD, field,
                    "--print gives one line for each board, so it cannot show '%s'", field);
}

static bool check_output(const struct command *command) {
    if (command->part != API_WHOLE_ANSWER && command->format != FORMAT_PLAIN)
        return complain("give --print or %s, not both",
                        command->format == FORMAT_JSON ? "--json" : "--csv");
    return !command->writes_bom || command->format == FORMAT_CSV || complain("--bom is for --csv");
}

static bool check_input(const struct command *command) {
    if (command->file.moves_column && command_argument(command, "moves"))
        return complain("give --moves or --moves-column, not both");
    if (!command->operation->body_field || command_reads_input(command)) return true;
    if (command->path) return complain("give a file or --%s, not both", board_flag(command));
    const char *flag = NULL;
    if (command->file.column) flag = "--column";
    if (command->file.has_pairs) flag = "--pairs";
    if (command->context.encoding) flag = "--encoding";
    return !flag || complain("%s is for a file of boards, not for --%s", flag, board_flag(command));
}

enum command_use command_parse(struct command *command, char **words) {
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        if (strcmp(flag.name, "help") == 0) {
            print_help(command->operation);
            return COMMAND_HELPED;
        }
        if (!take_flag(command, &flags, &flag)) return COMMAND_BAD;
    }
    if (!check_output(command) || !check_input(command)) return COMMAND_BAD;
    if (command->format == FORMAT_CSV && !command->operation->columns) command->part = API_CSV_ROWS;
    return COMMAND_RUN;
}
