/* Judges a grid as a magic board: eight distinct labels, flat or in two rows. */
#include "text/label_list.h"

#include "core/error.h"

bool labels_are_same(struct span first, struct span second) {
    if (first.bytes == 1 && second.bytes == 1) return *first.start == *second.start;
    int64_t numbers[2];
    if (span_to_number(first, &numbers[0]) && span_to_number(second, &numbers[1]))
        return numbers[0] == numbers[1];
    return span_equals(first, second);
}

static bool check_labels(const struct grid *grid, const char *field, taquin_error *error) {
    const struct cell *cells = grid->tokens.cells;
    char places[2][PLACE_BYTES];
    if (grid->tokens.cell_count != LABEL_LIST_COUNT)
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the %s has %zu labels, but the magic board has 8", field,
                         grid->tokens.cell_count);
    if (grid->row_cells == 2)
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the %s has four rows of two, but the magic board has two rows of four",
                         field);
    for (size_t cell = 0; cell < LABEL_LIST_COUNT; cell++) {
        if (cells[cell].text.bytes == 0)
            return error_set(error, TAQUIN_INVALID_BOARD, field,
                             "%s of the %s is empty, but the magic board has no blank",
                             grid_place(grid, cell, places[0]), field);
        for (size_t other = 0; other < cell; other++)
            if (labels_are_same(cells[other].text, cells[cell].text))
                return error_set(error, TAQUIN_INVALID_BOARD, field,
                                 "label %.*s appears twice in the %s (%s and %s)",
                                 QUOTE(cells[cell].text), field, grid_place(grid, other, places[0]),
                                 grid_place(grid, cell, places[1]));
    }
    return true;
}

/* Takes the labels of the list's reading, if that was read. */
static bool take_labels(struct label_list *list, bool is_read, const char *field,
                        taquin_error *error) {
    const struct grid *grid = &list->reading.grid;
    if (!is_read || !check_labels(grid, field, error)) return false;
    for (size_t cell = 0; cell < LABEL_LIST_COUNT; cell++)
        list->labels[cell] = grid->tokens.cells[cell].text;
    list->in_rows = grid->row_cells > 0;
    return true;
}

static bool read_list(struct label_list *list, struct passage passage, const char *field,
                      struct meter *meter, taquin_error *error) {
    struct grid_rules rules = {.field = field, .has_no_blank = true};
    if (take_labels(list, reading_of_text(&list->reading, passage.text, &rules, meter, error),
                    field, error))
        return true;
    error->line = passage.line + (error->line ? error->line - 1 : 0);
    return false;
}

static enum verdict weigh(const struct judge *judge, struct span text, struct shape *shape) {
    struct label_list list = {0};
    taquin_error error;
    bool is_read = read_list(&list, (struct passage){text, 1}, judge->field, judge->meter, &error);
    *shape = (struct shape){
        .cells = LABEL_LIST_COUNT, .height = 2, .is_packed = list.reading.grid.is_packed};
    bool are_usual = is_read;
    for (int64_t cell = 0, number = 0; are_usual && cell < LABEL_LIST_COUNT; cell++)
        are_usual =
            span_to_number(list.labels[cell], &number) && number >= 1 && number <= LABEL_LIST_COUNT;
    reading_free(&list.reading);
    return are_usual ? VERDICT_GOOD : is_read ? VERDICT_UNSHAPED : VERDICT_BAD;
}

struct judge label_list_judge(const char *field, struct meter *meter) {
    return (struct judge){
        .weigh = weigh, .meter = meter, .field = field, .width = 4, .height = 2, .is_magic = true};
}

static bool take_record(void *context, const struct taquin_record *record, taquin_error *error) {
    struct label_lists *lists = context;
    struct meter *meter = lists->judge.meter;
    if (record->fault.code != TAQUIN_OK) {
        *error = record->fault;
        return false;
    }
    struct stated_size size = record->size;
    if (size.width && size.height && size.width * size.height != LABEL_LIST_COUNT)
        return error_set(error, TAQUIN_INVALID_BOARD, lists->judge.field,
                         "the text states the size %dx%d, but the magic board has two rows of four",
                         size.width, size.height);
    lists->ignored_count = record_list_ignored(record, lists->ignored, 0);
    lists->has_start = record->goal.text.start != NULL;
    return (!lists->has_start || read_list(&lists->start, record->board, "start", meter, error)) &&
           read_list(&lists->board, lists->has_start ? record->goal : record->board,
                     lists->judge.field, meter, error);
}

bool label_lists_read(struct label_lists *lists, const taquin_spelling *spelling, const char *field,
                      struct meter *meter, taquin_error *error) {
    lists->judge = label_list_judge(field, meter);
    if (spelling->text)
        return document_read_one(&lists->document,
                                 (struct span){spelling->text, spelling->text_bytes}, &lists->judge,
                                 take_record, lists, error);
    struct grid_rules rules = {.field = field, .has_no_blank = true};
    return take_labels(&lists->board,
                       reading_of_cells(&lists->board.reading, spelling, &rules, meter, error),
                       field, error);
}

bool label_lists_read_record(struct label_lists *lists, const struct taquin_record *record,
                             struct meter *meter, taquin_error *error) {
    lists->judge = label_list_judge("target", meter);
    return take_record(lists, record, error);
}

void label_lists_free(struct label_lists *lists) {
    reading_free(&lists->board.reading);
    reading_free(&lists->start.reading);
    document_free(&lists->document);
}
