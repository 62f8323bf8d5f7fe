#include "core/label_list.h"

#include "core/error.h"
#include "core/read/split.h"

struct request {
    struct label_list *list;
    const char *field;
};

bool labels_are_same(struct span first, struct span second) {
    if (first.bytes == 1 && second.bytes == 1) return *first.start == *second.start;
    int64_t numbers[2];
    if (span_to_number(first, &numbers[0]) && span_to_number(second, &numbers[1]))
        return numbers[0] == numbers[1];
    return span_equals(first, second);
}

static bool check_labels(const struct sheet *sheet, const char *field, taquin_error *error) {
    const struct cell *cells = sheet->tokens.cells;
    char places[2][PLACE_BYTES];
    if (sheet->tokens.cell_count != LABEL_LIST_COUNT)
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the %s has %zu labels, but the magic board has 8", field,
                         sheet->tokens.cell_count);
    if (sheet->row_cells == 2)
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the %s has four rows of two, but the magic board has two rows of four",
                         field);
    for (size_t cell = 0; cell < LABEL_LIST_COUNT; cell++) {
        if (cells[cell].text.bytes == 0)
            return error_set(error, TAQUIN_INVALID_BOARD, field,
                             "%s of the %s is empty, but the magic board has no blank",
                             sheet_place(sheet, cell, places[0]), field);
        for (size_t other = 0; other < cell; other++)
            if (labels_are_same(cells[other].text, cells[cell].text))
                return error_set(error, TAQUIN_INVALID_BOARD, field,
                                 "label %.*s appears twice in the %s (%s and %s)",
                                 QUOTE(cells[cell].text), field,
                                 sheet_place(sheet, other, places[0]),
                                 sheet_place(sheet, cell, places[1]));
    }
    return true;
}

static enum verdict judge(void *context, struct reading *reading, taquin_error *error) {
    const struct request *request = context;
    if (!check_labels(&reading->sheet, request->field, error)) return VERDICT_BAD;
    for (size_t cell = 0; cell < LABEL_LIST_COUNT; cell++)
        request->list->labels[cell] = reading->sheet.tokens.cells[cell].text;
    request->list->in_rows = reading->sheet.row_cells > 0;
    return VERDICT_GOOD;
}

bool label_list_read_one(struct label_list *list, const taquin_spelling *spelling,
                         const char *field, taquin_error *error) {
    *list = (struct label_list){0};
    struct sheet_rules rules = {field, NULL, true};
    struct request request = {list, field};
    if (reading_find(&list->reading, spelling, &rules, judge, &request, error)) return true;
    label_list_free(list);
    return false;
}

bool label_list_read(struct label_list *list, const taquin_spelling *spelling, const char *field,
                     taquin_error *error) {
    if (label_list_read_one(list, spelling, field, error)) return true;
    if (spelling->text) split_blame_several_magic(spelling, error);
    return false;
}

void label_list_free(struct label_list *list) {
    reading_free(&list->reading);
}
