#include "text/file/outline.h"

#include "text/board/rows.h"

/* Beside other text, fewer cells than these are taken for values, as in "Time: 2.13". */
enum { FEWEST_SPACED = 6, FEWEST_PACKED = 8, FEWEST_CELLS = 4 };
enum { MAX_PACKED_BYTES = 1024, MAX_ROW_STRINGS = 16 };

static bool is_label(const struct file_reader *file, const struct cell *cell) {
    if (cell->kind != CELL_WORD) return true;
    const struct written_board *goal = file->options.rules.goal;
    if (goal && labels_find(&goal->labels, cell) != NO_CELL) return true;
    /* A spreadsheet's error, such as #REF!, stands where a cell should. */
    bool is_error =
        *cell->text.start == '#' && cell->text.bytes > 1 && is_letter(cell->text.start[1]);
    return is_error || cell_is_named_blank(cell, &file->options.rules);
}

static bool is_blank(const struct file_reader *file, const struct cell *cell) {
    if (file->options.rules.blank.start && cell_is_named_blank(cell, &file->options.rules))
        return true;
    return cell_is_blank(cell) || cell_is_x(cell);
}

/* Counts one cell of a text that has `cells` in all. */
static inline void count_cell(struct outline *outline, const struct file_reader *file,
                              const struct cell *cell, size_t cells) {
    bool is_a_blank = is_blank(file, cell);
    outline->blanks += is_a_blank;
    outline->small_cells += is_a_blank || cell->value <= (int64_t)cells;
    if (!is_a_blank && cell->value > outline->largest) outline->largest = cell->value;
}

/* ---- Packed words ---------------------------------------------------------------------------- */

/* Outlines some words as if each character were a cell. Returns whether they look like a whole
 * board: all characters but one are different, and small enough. */
static bool outline_characters(struct outline *outline, const struct file_reader *file,
                               const struct cell *words, size_t count) {
    *outline = (struct outline){.is_packable = true};
    for (size_t i = 0; i < count; i++) {
        if (words[i].text.bytes > MAX_PACKED_BYTES) return outline->is_packable = false;
        outline->cells += (uint32_t)grapheme_count(words[i].text, file->options.meter);
    }
    uint64_t seen = 0;
    for (const struct cell *word = words; word < words + count; word++) {
        if (is_capitalised(word->text) && !file->options.rules.goal) outline->is_packable = false;
        for (struct span rest = word->text; rest.bytes > 0;) {
            struct cell cell =
                cell_of((struct span){rest.start, grapheme_bytes(rest, file->options.meter)});
            rest = span_between(span_end(cell.text), span_end(rest));
            outline->is_packable = outline->is_packable && is_label(file, &cell);
            count_cell(outline, file, &cell, outline->cells);
            if (cell.value <= outline->cells || cell_is_x(&cell))
                seen |= UINT64_C(1) << (cell.value + (cell.kind == CELL_LETTER ? 10 : 0));
        }
    }
    bool has_known_size = outline->cells == file_board_cells(file);
    size_t fewest = file->is_lenient || count > 1 ? FEWEST_CELLS : FEWEST_PACKED;
    bool is_permutation =
        (uint32_t)__builtin_popcountll(seen) + 1 >= outline->cells && outline->cells >= fewest;
    return outline->is_packable && (is_permutation || (has_known_size && file->options.rules.goal));
}

/* How many cells a field stands for: 0 for a word, and more than 1 for a whole board. */
static inline size_t cells_in(const struct file_reader *file, const struct cell *cell) {
    if (cell->text.bytes < FEWEST_CELLS) return is_label(file, cell);
    if (cell->kind == CELL_WORD && is_label(file, cell)) return 1;
    struct outline packed;
    if (outline_characters(&packed, file, cell, 1)) return packed.cells;
    /* A spreadsheet quotes a board that has separators. */
    bool starts_board = is_digit(*cell->text.start) || is_opening_bracket(*cell->text.start);
    if (!cell->is_quoted || cell->kind != CELL_WORD || !starts_board)
        return cell->kind != CELL_WORD;
    return cell->text.bytes > 2 * (size_t)FEWEST_PACKED ? FEWEST_PACKED : 1;
}

/* Outlines a piece that is one word, or two around a gap; or a board whose rows are words, as in
 * "413 025 786" and "AB/C_". */
static void outline_as_packed(struct outline *outline, const struct file_reader *file) {
    const struct cell *words = file->tokens.cells + outline->first;
    bool starts_with_label = words->kind == CELL_WORD && is_label(file, words);
    if (starts_with_label && outline->fields > 1 && !words->is_quoted) return;
    bool are_rows = outline->fields > 1 && outline->fields <= MAX_ROW_STRINGS;
    bool are_set_apart = outline->has_rows || (words->is_quoted && words->depth > 0);
    for (size_t i = 0; i < outline->fields && are_rows; i++)
        are_rows = words[i].text.bytes > (are_set_apart ? 1 : 2);
    /* Rows with separators of their own are quoted. */
    outline->has_rows |=
        are_rows && words->is_quoted && words->kind == CELL_WORD && outline->is_plain;
    if (!are_rows && (outline->fields > 2 || outline->has_rows || words->is_quoted)) return;
    struct outline packed;
    bool is_board = outline_characters(&packed, file, words, outline->fields) && are_rows;
    outline->is_packable = packed.is_packable && outline->fields <= 2;
    outline->characters = outline->is_packable || outline->fields == 1 ? packed.cells : 0;
    outline->has_rows |= is_board;
    if (is_board) outline->kind = OUTLINE_CELLS;
    if (outline->fields > 1 && !is_board) return;
    outline->cells = packed.cells;
    outline->small_cells = packed.small_cells;
    outline->blanks = packed.blanks;
    outline->largest = packed.largest;
}

/* ---- Runs of cells --------------------------------------------------------------------------- */

/* Fields next to each other. */
struct run {
    uint32_t first, end;
    size_t cells;
};

/* The run of cells, inside the same brackets, that stands for the most cells. *labels counts the
 * fields that are in any run. */
static struct run longest_run(const struct file_reader *file, struct run all, size_t *labels) {
    const struct cell *cells = file->tokens.cells;
    struct run longest = {all.first, all.first, 0};
    struct run run = longest;
    for (uint32_t i = all.first; i < all.end; i++) {
        size_t count = cells_in(file, &cells[i]);
        if (run.end != i || cells[i].depth != cells[run.first].depth) run = (struct run){i, i, 0};
        if (count == 0) continue;
        ++*labels;
        run.end++;
        run.cells += count;
        if (run.cells > longest.cells) longest = run;
    }
    return longest;
}

static void measure(struct outline *outline, const struct file_reader *file, struct run run) {
    const struct cell *cells = file->tokens.cells;
    outline->first = run.first;
    outline->fields = run.end - run.first;
    outline->cells = (uint32_t)run.cells;
    outline->blanks = 0;
    outline->largest = 0;
    /* A packed board's characters are small. */
    outline->small_cells = outline->cells - outline->fields;
    for (uint32_t i = run.first; i < run.end; i++) count_cell(outline, file, &cells[i], run.cells);
    outline->first_value = cells[run.first].value;
    outline->last_value = cells[run.end - 1].value;
}

static void measure_stray(struct outline *outline, const struct file_reader *file, uint32_t first,
                          uint32_t end) {
    struct stray_cells run = {0};
    for (const struct cell *cell = file->tokens.cells + first; cell < file->tokens.cells + end;
         cell++) {
        if (cell->kind == CELL_EMPTY) continue;
        size_t count = cells_in(file, cell);
        bool is_tile = count > 0 && (count > 1 || cell->value < MAX_CELLS);
        bool is_letter_tile = cell->kind == CELL_LETTER && !cell_is_x(cell);
        run.numbers = is_tile && !is_letter_tile ? run.numbers + (uint32_t)count : 0;
        run.letters = is_tile ? run.letters + 1 : 0;
        stray_cells_add(&outline->stray, run);
    }
}

/* The characters of a first word that has no small letters, as a packed row has none. */
static uint32_t packed_first_word(const struct file_reader *file, const struct cell *word) {
    for (size_t i = 0; i < word->text.bytes && !is_digit(*word->text.start); i++)
        if (word->text.start[i] >= 'a' && word->text.start[i] <= 'z') return 0;
    bool may_be_row =
        is_digit(*word->text.start) || is_letter(*word->text.start) || file->options.rules.goal;
    return may_be_row && word->text.bytes <= MAX_PACKED_BYTES
               ? (uint32_t)grapheme_count(word->text, file->options.meter)
               : 0;
}

static bool looks_like_board(const struct outline *outline, const struct file_reader *file) {
    if (outline->cells < FEWEST_CELLS) return false;
    if (outline->cells == file_board_cells(file)) return true;
    bool is_long = outline->cells >= FEWEST_SPACED || outline->has_rows || file->is_lenient;
    bool has_named_blank = file->options.rules.blank.start && outline->blanks > 0;
    return is_long && (are_mostly_small(outline->small_cells, outline->cells) || has_named_blank);
}

static bool is_square(size_t number) {
    size_t side = 3;
    while (side * side < number) side++;
    return side * side == number;
}

/* Whether slashes or brackets cut the tokens into rows of one length, as in "sky sky/_ sea". */
static bool is_rectangle(const struct tokens *tokens) {
    for (size_t i = 1; i < tokens->row_count; i++)
        if (tokens->rows[i].count != tokens->rows->count) return false;
    return tokens->row_count > 1 && tokens->rows->count > 1;
}

static bool is_ruler(const struct tokens *tokens, struct run all, struct span text) {
    const struct cell *cells = tokens->cells;
    bool has_corner = all.first > 0 || *text.start == ' ';
    if (!has_corner || all.end - all.first < 2 || cells[all.first].value > 1) return false;
    for (uint32_t i = all.first + 1; i < all.end; i++)
        if (cells[i].kind != cells[i - 1].kind || cells[i].value != cells[i - 1].value + 1)
            return false;
    return true;
}

/* Takes a run as a board, and the words beside it as a caption and a remark. */
static void take_run(struct outline *outline, const struct file_reader *file, struct span text,
                     struct run all, struct run run) {
    const struct cell *cells = file->tokens.cells;
    outline->kind = OUTLINE_CELLS;
    if (run.first > all.first)
        outline->before = span_between(text.start, span_end(cell_source(&cells[run.first - 1])));
    if (run.end < all.end)
        outline->after = span_between(cell_source(&cells[run.end]).start, span_end(text));
    measure_stray(outline, file, all.first, run.first);
    measure_stray(outline, file, run.end, all.end);
}

void outline_make(struct outline *outline, struct file_reader *file, struct span text,
                  bool is_whole_line) {
    struct tokens *tokens = &file->tokens;
    *outline = (struct outline){.has_rows = tokens->row_count > 1};
    rows_split_at_dashes(tokens);
    if (tokens->row_count == 0) return;
    outline->has_separators = tokens->rows->has_separators;
    struct run all = {0, (uint32_t)tokens->cell_count, 0};
    while (all.first + 1 < all.end && tokens->cells[all.first].kind == CELL_EMPTY) all.first++;
    while (all.first + 1 < all.end && tokens->cells[all.end - 1].kind == CELL_EMPTY) all.end--;
    size_t fields = all.end - all.first;
    size_t labels = 0;
    struct run run = longest_run(file, all, &labels);
    outline->is_plain = labels == fields;
    /* If all the fields would make a board, a word among them is a mistyped cell. */
    bool has_typo = 2 * labels > fields && (is_square(fields) || fields == file_board_cells(file));
    bool has_words_beside = run.cells > 0 && run.end - run.first < fields && !is_rectangle(tokens);
    if (has_words_beside && (!has_typo || is_square(run.cells))) {
        measure(outline, file, run);
        if (looks_like_board(outline, file)) {
            take_run(outline, file, text, all, run);
            return;
        }
    }
    all.cells = fields + run.cells - (run.end - run.first);
    measure(outline, file, all);
    bool is_short =
        fields == 1 && all.cells == 1 && tokens->cells[all.first].text.bytes < FEWEST_PACKED;
    bool is_cells = 2 * labels > fields && (is_whole_line || looks_like_board(outline, file));
    bool is_list_of_rows = is_rectangle(tokens) && tokens->cells->depth > 1 &&
                           tokens->cells[tokens->cell_count - 1].depth > 1;
    if (is_list_of_rows) outline->is_plain = true;
    if (is_list_of_rows || (is_rectangle(tokens) && outline->blanks > 0)) is_cells = true;
    outline->kind = is_cells ? OUTLINE_CELLS : OUTLINE_TEXT;
    if (is_cells && is_short && tokens->cells[all.first].kind != CELL_WORD)
        outline->kind =
            tokens->cells[all.first].kind == CELL_NUMBER ? OUTLINE_NUMBER : OUTLINE_TEXT;
    outline->is_ruler = is_ruler(tokens, all, text);
    outline_as_packed(outline, file);
    if (outline->kind != OUTLINE_TEXT) return;
    outline->repeats_word =
        fields > 1 && cells_are_same(&tokens->cells[all.first], &tokens->cells[all.first + 1]);
    outline->stray.first_word =
        is_whole_line ? packed_first_word(file, &tokens->cells[all.first]) : 0;
    measure_stray(outline, file, all.first, all.end);
}
