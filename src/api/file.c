#include "api/file.h"

#include "api/operation.h"

#include <stdlib.h>

enum { NO_COLUMN = -1, MAX_BLANK_BYTES = 256 };

static const char *const ANSWER_COLUMNS[] = {"moves", "answer", "solution", NULL};

struct api_file {
    struct api_request *pattern; /* the flags' fields, which each record's request copies */
    taquin_splitter *splitter;
    taquin_read_options options;
    struct spelling goal;
    const char *move_columns[2];
    /* The column that sets each of the operation's fields for its row, or NO_COLUMN. The reader
     * obeys a board's own columns itself, so the second list is only for a table without boards. */
    int columns[MAX_FIELDS], columns_without_board[MAX_FIELDS];
    int size_column;
    bool has_columns, describes_boards; /* whether either list, or the second, has a column */
};

struct api_file *api_file_new(const struct api_service *service,
                              const struct api_operation *operation, const struct api_input *flags,
                              struct api_problem *problem) {
    struct api_file *file = calloc(1, sizeof *file);
    if (!file) {
        api_fail_no_memory(problem);
        return NULL;
    }
    struct api_request *pattern = file->pattern = request_new(service, operation, problem);
    bool is_good =
        pattern && fields_from_arguments(pattern, flags->arguments, flags->argument_count, problem);
    if (is_good) pattern->is_plain = flags->is_plain;
    if (is_good) return file;
    api_file_free(file);
    return NULL;
}

static int column_named(const struct api_file *file, const char *name) {
    for (int column = 0; taquin_splitter_column(file->splitter, (size_t)column); column++)
        if (strcasecmp(taquin_splitter_column(file->splitter, (size_t)column), name) == 0)
            return column;
    return NO_COLUMN;
}

/* Lets the column `name` set a field, if both exist. */
static void bind(struct api_file *file, int *columns, const char *field, const char *name) {
    int index = field_index(file->pattern->operation, span_of(field));
    int column = column_named(file, name);
    if (index < 0 || column == NO_COLUMN) return;
    columns[index] = column;
    file->has_columns = true;
    file->describes_boards |= columns == file->columns_without_board;
    taquin_splitter_keep_column(file->splitter, (size_t)column);
}

static bool bind_answers(struct api_file *file, struct api_problem *problem) {
    const char *found = NULL;
    for (const char *const *name = file->options.move_columns; *name; name++) {
        if (column_named(file, *name) == NO_COLUMN) continue;
        if (found)
            return api_fail(problem, API_INVALID_FIELD, "moves",
                            "the table has the columns '%s' and '%s'; choose the one to check with "
                            "--moves-column",
                            found, *name);
        found = *name;
    }
    if (!found && file->move_columns[0])
        return api_fail(problem, API_INVALID_FIELD, "moves", "no column is named '%.60s'",
                        file->move_columns[0]);
    if (!found)
        return api_fail(
            problem, API_INVALID_FIELD, "moves",
            "'moves' is missing: give --moves, or a table with a column 'moves', 'answer' or "
            "'solution', or name its column with --moves-column");
    bind(file, file->columns, "moves", found);
    return true;
}

static bool bind_columns(struct api_file *file, struct api_problem *problem) {
    static const char *const BOARD_COLUMNS[] = {"scramble", "goal", "blank", "width", "height"};
    for (int i = 0; i < MAX_FIELDS; i++)
        file->columns[i] = file->columns_without_board[i] = NO_COLUMN;
    for (size_t i = 0; i < sizeof BOARD_COLUMNS / sizeof *BOARD_COLUMNS; i++)
        bind(file, file->columns_without_board, BOARD_COLUMNS[i], BOARD_COLUMNS[i]);
    file->size_column = column_named(file, "size");
    bool takes_answers = file->pattern->operation->takes_answers;
    if (!takes_answers && column_named(file, "scramble") == NO_COLUMN) return true;
    bind(file, file->columns, "notation", "notation");
    bind(file, file->columns, "mover", "mover");
    if (!takes_answers) return true;
    if (!text_is_given(&file->pattern->shared.moves)) return bind_answers(file, problem);
    for (const char *const *name = ANSWER_COLUMNS; *name; name++)
        if (column_named(file, *name) != NO_COLUMN)
            return api_fail(problem, API_INVALID_FIELD, "moves",
                            "the table has answers in its column '%s', so do not give --moves too",
                            *name);
    return true;
}

static struct api_request *copy_pattern(const struct api_file *file, struct api_problem *problem) {
    size_t bytes = file->pattern->operation->request_bytes;
    struct api_request *request = malloc(bytes);
    if (!request) api_fail_no_memory(problem);
    return request ? memcpy(request, file->pattern, bytes) : NULL;
}

/* Reads the flags as a request of their own, to find a fault that every record would have. A field
 * that is only missing is none, since the records may give it. */
static bool check_flags(const struct api_file *file, struct api_problem *problem) {
    if (file->describes_boards || file->size_column != NO_COLUMN) return true;
    struct api_request *request = copy_pattern(file, problem);
    if (!request) return false;
    bool is_read = request_prepare(request, NULL, problem);
    api_request_free(request);
    if (is_read) return true;
    int index = field_index(file->pattern->operation, span_of(problem->field));
    return index < 0 || !(file->pattern->given_fields >> index & 1);
}

bool api_file_open(struct api_file *file, struct span text, const struct api_file_options *options,
                   struct api_problem *problem) {
    struct api_request *pattern = file->pattern;
    const struct api_operation *operation = pattern->operation;
    if (operation->check && !operation->check(pattern, problem)) return false;
    if (!request_read_options(pattern, &file->options, &file->goal, problem)) return false;
    file->options.pairs = options->has_pairs;
    file->options.column = options->column;
    file->options.budget = options->budget;
    file->options.in_place = options->is_in_place;
    file->move_columns[0] = options->moves_column;
    bool needs_answers = operation->takes_answers && !text_is_given(&pattern->shared.moves);
    file->options.move_columns =
        needs_answers && !options->moves_column ? ANSWER_COLUMNS : file->move_columns;
    taquin_split how = options->is_flat ? TAQUIN_SPLIT_STREAM : TAQUIN_SPLIT_LINES;
    if (operation->reads_magic_boards)
        how = options->is_flat ? TAQUIN_SPLIT_MAGIC_STREAM : TAQUIN_SPLIT_MAGIC_LINES;
    taquin_error error;
    file->splitter = taquin_splitter_new(text.start, text.bytes, how, &file->options, &error);
    if (!file->splitter) return api_fail_as(problem, &error);
    return bind_columns(file, problem) && check_flags(file, problem);
}

const struct api_request *api_file_pattern(const struct api_file *file) {
    return file->pattern;
}

taquin_splitter *api_file_splitter(const struct api_file *file) {
    return file->splitter;
}

static struct span field_in(const taquin_record *record, int column) {
    struct span text = {0};
    if (column != NO_COLUMN) text.start = taquin_record_field(record, (size_t)column, &text.bytes);
    return text;
}

/* An empty cell leaves a field as the flags have it, but an empty answer or scramble is no moves.
 */
static bool set_fields(struct api_request *request, const int *columns, const taquin_record *record,
                       struct api_problem *problem) {
    for (int index = 0; request->operation->fields[index]; index++) {
        struct span text = field_in(record, columns[index]);
        bool is_moves = request->operation->fields[index]->type == API_MOVES;
        if (!text.start || (text.bytes == 0 && !is_moves)) continue;
        if (!field_replace(request, index, text, problem)) return false;
    }
    return true;
}

/* Sets the sides from a size such as "5x4", or "4" for a square. */
static bool set_size(struct api_request *request, struct span size, struct api_problem *problem) {
    if (size.bytes == 0) return true;
    const char *cross = memchr(size.start, 'x', size.bytes);
    struct span width = cross ? span_between(size.start, cross) : size;
    struct span height = cross ? span_between(cross + 1, span_end(size)) : size;
    return field_replace(request, field_index(request->operation, SPAN("width")), width, problem) &&
           field_replace(request, field_index(request->operation, SPAN("height")), height, problem);
}

/* For a row of a table that has no boards. `blank` receives a copy of that label. */
static bool describe_board(struct api_request *request, const struct api_file *file,
                           const taquin_record *record, char blank[MAX_BLANK_BYTES],
                           struct api_problem *problem) {
    if (!set_size(request, field_in(record, file->size_column), problem)) return false;
    if (!set_fields(request, file->columns_without_board, record, problem)) return false;
    struct span *label = &request->shared.blank.text;
    if (!label->start) return true;
    snprintf(blank, MAX_BLANK_BYTES, "%.*s", (int)label->bytes, label->start);
    *label = span_of(blank);
    return true;
}

struct api_request *api_file_request(const struct api_file *file, const taquin_record *record,
                                     const taquin_budget *budget, struct api_problem *problem) {
    struct api_request *request = copy_pattern(file, problem);
    if (!request) return NULL;
    char blank[MAX_BLANK_BYTES];
    bool is_read = !file->has_columns || set_fields(request, file->columns, record, problem);
    if (taquin_record_has_board(record))
        request->record = record;
    else
        is_read = is_read && describe_board(request, file, record, blank, problem);
    struct reading_budget reading;
    if (is_read &&
        request_prepare(request, reading_budget_start(&reading, request->service, budget), problem))
        return request;
    /* The lines of a board that a flag gives are not the file's. */
    if (!request->record) problem->line = 0;
    api_request_free(request);
    return NULL;
}

void api_file_free(struct api_file *file) {
    if (!file) return;
    taquin_splitter_free(file->splitter);
    api_request_free(file->pattern);
    free(file->goal.storage);
    free(file);
}
