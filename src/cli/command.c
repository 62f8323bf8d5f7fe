#include "cli/command.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void print_help(const struct api_operation *operation) {
    static const char *const placeholders[] = {"[true|false]", "N",     NULL,  "TEXT",
                                               "BOARD",        "MOVES", "JSON"};
    printf("Usage: taquin %s [FLAGS]%s\n\n%s.\n", operation->name,
           operation->text_field ? " [FILE]" : "", operation->summary);
    if (operation->text_field)
        printf("It reads one or many boards, or a JSON request, from FILE or standard input,\n"
               "unless --%s is given.\n",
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
    if (operation->text_field) {
        flags_describe("flat", NULL, "read cells as one stream, whatever the line breaks");
        flags_describe("pairs", NULL,
                       strcmp(operation->text_field, "target") == 0
                           ? "boards come in twos: a start and its target"
                           : "boards come in twos: a start and its goal");
        flags_describe("column", "NAME", "the board's column in a table with a header");
        context_describe_encoding();
    }
    if (plain_has_parts(operation))
        flags_describe("print", "length|moves", "print only that, one line for each board");
    flags_describe("json", NULL, "print each reply as the HTTP route would");
    context_describe_flags();
}

static bool add_argument(struct command *command, struct flags *flags, struct flag *flag) {
    const struct api_field *const *field = command->operation->fields;
    while (*field && strcmp((*field)->name, flag->name) != 0) field++;
    if (!*field)
        return complain("unknown flag '%s'; see taquin %s --help", flag->word,
                        command->operation->name);
    if (command->argument_count == MAX_ARGUMENTS) return complain("too many flags");
    if (!flags_take_value(flags, flag, (*field)->type == API_BOOLEAN)) return false;
    command->arguments[command->argument_count++] = (struct api_argument){
        (*field)->name, strlen((*field)->name), flag->value, flag->value ? strlen(flag->value) : 0};
    return true;
}

static bool take_part(struct command *command, struct flags *flags, struct flag *flag) {
    if (!plain_has_parts(command->operation))
        return complain("--print is for solve and magic-board, not %s", command->operation->name);
    if (command->part != PLAIN_WHOLE) return complain("--print is given twice");
    if (!flags_take_value(flags, flag, false)) return false;
    if (strcasecmp(flag->value, "length") == 0) command->part = PLAIN_LENGTH;
    if (strcasecmp(flag->value, "moves") == 0) command->part = PLAIN_MOVES;
    return command->part != PLAIN_WHOLE ||
           complain("--print must be length or moves, not '%s'", flag->value);
}

static bool take_column(struct command *command, struct flags *flags, struct flag *flag) {
    if (command->column) return complain("--column is given twice");
    if (!flags_take_value(flags, flag, false)) return false;
    command->column = flag->value;
    return *command->column || complain("--column needs a name");
}

static bool take_flag(struct command *command, struct flags *flags, struct flag *flag) {
    enum flag_use use = context_take_flag(&command->context, flags, flag);
    bool takes_boards = command->operation->text_field != NULL;
    if (use == FLAG_OTHER && takes_boards)
        use = context_take_encoding(&command->context, flags, flag);
    if (use != FLAG_OTHER) return use == FLAG_TAKEN;
    if (strcmp(flag->word, "--json") == 0) return command->prints_json = true;
    if (strcmp(flag->word, "--flat") == 0 && takes_boards) return command->is_flat = true;
    if (strcmp(flag->word, "--pairs") == 0 && takes_boards) return command->has_pairs = true;
    if (strcmp(flag->name, "column") == 0 && takes_boards) return take_column(command, flags, flag);
    if (strcmp(flag->name, "print") == 0) return take_part(command, flags, flag);
    if (*flag->name) return add_argument(command, flags, flag);
    if (command->path || !takes_boards)
        return complain("unexpected '%s'; %s takes %s file", flag->word, command->operation->name,
                        takes_boards ? "one" : "no");
    command->path = flag->word;
    return true;
}

const char *command_argument(const struct command *command, const char *name) {
    for (size_t i = 0; name && i < command->argument_count; i++)
        if (strcmp(command->arguments[i].name, name) == 0) return command->arguments[i].value;
    return NULL;
}

bool command_reads_input(const struct command *command) {
    const char *field = command->operation->text_field;
    return field && !command_argument(command, field);
}

const char *command_file_flag(const struct command *command) {
    if (command->has_pairs) return "--pairs";
    return command->column ? "--column" : NULL;
}

static bool check_combination(const struct command *command) {
    const char *field = command->operation->text_field;
    if (command->part != PLAIN_WHOLE && command->prints_json)
        return complain("give --print or --json, not both");
    if (command_reads_input(command)) return true;
    if (command->path) return complain("give a file or --%s, not both", field);
    const char *flag = command->context.encoding ? "--encoding" : command_file_flag(command);
    return !flag || complain("%s is for a file of boards, not for --%s", flag, field);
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
    return check_combination(command) ? COMMAND_RUN : COMMAND_BAD;
}
