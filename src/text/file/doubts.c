#include "text/file/doubts.h"

/* The width that is assumed for a board that is too bad to have one. */
enum { USUAL_WIDTH = 3 };
/* A larger board is not compared with titles or with the named goals. */
enum { MAX_COMPARED_CELLS = 1024 };

/* Reads a board into the file's trial, and returns its width; or 0 if it has none. */
static size_t width_of(struct file_reader *file, const struct passage *board,
                       struct stated_size size) {
    file_try(file, board, size);
    if (file->options.rules.is_magic) file->trial.grid.row_cells = TAQUIN_MAGIC_CELLS / 2;
    return written_width(&file->trial);
}

/* ---- Only inert text is dropped -------------------------------------------------------------- */

static void refuse_title(struct file_reader *file, struct excerpt title) {
    file_refuse(
        file, title.line,
        "'%.*s' holds cells, so it cannot be dropped as a title or a remark. Put '# ' before "
        "the part that is a remark; for a start and a goal on one line, give --pairs",
        QUOTE(span_trimmed(title.text)));
}

/* Refuses a title that holds as many cells as a row of the board next to it. */
static void check_stray_cells(struct file_reader *file, const struct block *block,
                              const struct passage *board, struct stated_size size) {
    if (!board->text.start || goal_named(board->text) != GOAL_COUNT) return;
    size_t width = width_of(file, board, size);
    const struct grid *grid = &file->trial.grid;
    if (width < 2) width = USUAL_WIDTH;
    bool has_letter_tiles = false;
    for (size_t i = 0; i < grid->tokens.cell_count; i++)
        has_letter_tiles |=
            grid->tokens.cells[i].kind == CELL_LETTER && !cell_is_x(&grid->tokens.cells[i]);
    bool has_row = (has_letter_tiles ? block->stray.letters : block->stray.numbers) >= width;
    size_t word_cells = file->trial.has_rows ? width : grid->tokens.cell_count;
    bool has_packed_row = grid->is_packed && block->stray.first_word == word_cells;
    if (!has_row && !has_packed_row) return;
    refuse_title(file, has_row ? block->with_cells : block->with_packed_word);
}

static bool is_on_board(const struct tokens *board, const struct cell *label) {
    for (size_t i = 0; i < board->cell_count; i++)
        if (cells_are_same(&board->cells[i], label)) return true;
    return false;
}

/* How many characters a word has, if each is "_" or a label as the board writes it; else 0. */
static size_t packed_labels(const struct tokens *board, struct span word, struct meter *meter) {
    size_t count = 0;
    for (; word.bytes > 0; count++) {
        struct span character = {word.start, grapheme_bytes(word, meter)};
        size_t cell = 0;
        while (cell < board->cell_count && !span_equals(board->cells[cell].text, character)) cell++;
        if (cell == board->cell_count && *character.start != '_') return 0;
        word = span_between(span_end(character), span_end(word));
    }
    return count;
}

static bool has_letters(struct span text) {
    for (size_t i = 0; i < text.bytes; i++)
        if (is_letter(text.start[i]) || (uint8_t)text.start[i] >= 0x80) return true;
    return false;
}

/* Whether the tokens of a title hold a row of the labels of the file's trial board. One word of
 * such letters may be a title by chance, as "pack" is; two words, or one with the blank, are not.
 */
static bool holds_row_of_labels(struct file_reader *file, size_t width) {
    const struct tokens *labels = &file->trial.grid.tokens;
    size_t run = 0;
    size_t packed_rows = 0;
    for (size_t i = 0; i < file->tokens.cell_count; i++) {
        const struct cell *cell = &file->tokens.cells[i];
        meter_spend(file->options.meter, (1 + cell->text.bytes) * labels->cell_count);
        size_t packed = packed_labels(labels, cell->text, file->options.meter);
        run = cell->kind != CELL_NUMBER && is_on_board(labels, cell) ? run + 1 : 0;
        if (packed == width) packed_rows += span_has(cell->text, '_') ? 2 : 1;
        if (run == width || packed_rows >= 2 ||
            (packed == labels->cell_count && cell->kind == CELL_WORD))
            return true;
    }
    return false;
}

/* Words and letters look like any title, until they are compared with the labels of a board. */
static void check_stray_labels(struct file_reader *file, struct excerpt title,
                               const struct passage *board, struct stated_size size) {
    if (!has_letters(board->text) && !span_has(title.text, '_')) return;
    if (!board->text.start || goal_named(board->text) != GOAL_COUNT) return;
    size_t width = width_of(file, board, size);
    if (width < 2 || written_cells(&file->trial) > MAX_COMPARED_CELLS) return;
    if (file_scan(file, title.text, title.line) && holds_row_of_labels(file, width))
        refuse_title(file, title);
}

/* ---- Numbers on a line of their own ---------------------------------------------------------- */

static void refuse_number(struct file_reader *file, struct excerpt number, const char *advice) {
    file_refuse(
        file, number.line,
        "the number %.*s is not the size of the next board, an index that counts up, or the "
        "count of the boards. %s",
        QUOTE(number.text), advice);
}

/* Whether a number follows one of those above the board before, which is then explained too. */
static bool counts_up(struct doubts *doubts, int64_t number) {
    bool follows = false;
    for (size_t i = 0; i < doubts->last_number_count; i++)
        follows = follows || doubts->last_numbers[i] + 1 == number;
    for (size_t i = 0; follows && i < doubts->unexplained_count; i++)
        if (cell_of(doubts->unexplained[i].text).value + 1 == number)
            doubts->unexplained[i] = doubts->unexplained[--doubts->unexplained_count];
    return follows;
}

static void check_numbers(struct doubts *doubts, struct file_reader *file,
                          const struct block *block) {
    static const char ADVICE[] = "Correct it, or put '# ' before it";
    if (!block->board.text.start || block->number_count > MAX_NUMBERS) {
        refuse_number(file, block->numbers[0], ADVICE);
        return;
    }
    /* A bad board gets its own message. */
    bool has_shape = width_of(file, &block->board, block->size) > 0;
    bool has_size = false;
    int64_t numbers[MAX_NUMBERS];
    for (size_t i = block->number_count; i-- > 0;) {
        numbers[i] = cell_of(block->numbers[i].text).value;
        if (counts_up(doubts, numbers[i]) || !has_shape) continue;
        if (!has_size && written_size_is(&file->trial, (size_t)numbers[i]))
            has_size = true;
        else if (doubts->last_number_count == 0)
            doubts->unexplained[doubts->unexplained_count++] = block->numbers[i];
        else
            refuse_number(file, block->numbers[i], ADVICE);
    }
    memcpy(doubts->last_numbers, numbers, block->number_count * sizeof *numbers);
    doubts->last_number_count = block->number_count;
}

static void check_count(const struct doubts *doubts, struct file_reader *file, size_t records) {
    for (size_t i = 0; i < doubts->unexplained_count; i++) {
        size_t number = (size_t)cell_of(doubts->unexplained[i].text).value;
        if (number == records || number == doubts->blocks) continue;
        refuse_number(file, doubts->unexplained[i],
                      2 * number == records
                          ? "If it counts pairs of a start and a goal, give --pairs"
                          : "Is a board or a row missing?");
    }
}

/* ---- Goals that are not titled as such ------------------------------------------------------- */

static bool is_named_goal(struct file_reader *file, const struct passage *board) {
    const struct written_board *trial = &file->trial;
    if (file_try(file, board, (struct stated_size){0}) != BOARD_GOOD) return false;
    if (!trial->labels.has_order || written_cells(trial) > MAX_COMPARED_CELLS) return false;
    if (file->options.rules.is_magic) {
        /* The usual start, whose second row is read in either direction. */
        const struct cell *cells = trial->grid.tokens.cells;
        return cells[0].value == 1 && cells[1].value == 2 && cells[2].value == 3 &&
               cells[3].value == 4;
    }
    /* A flat board whose width is yet unknown is compared as one row. */
    int width = (int)(written_width(trial) > 0 ? written_width(trial) : written_cells(trial));
    uint16_t homes[MAX_COMPARED_CELLS];
    for (enum named_goal goal = 0; goal < GOAL_COUNT; goal++) {
        goal_cells(goal, width, (int)written_cells(trial) / width, homes);
        size_t home = 0;
        while (home < trial->labels.tile_count && trial->labels.tiles[home].cell == homes[home])
            home++;
        if (home == trial->labels.tile_count) return true;
    }
    return false;
}

/* Two boards under different titles, in any language, may be a start and its goal. */
static void check_first_two(const struct doubts *doubts, struct file_reader *file) {
    const struct excerpt *titles = doubts->first_titles;
    bool take_turns = doubts->blocks == 2 ||
                      (titles[0].text.start && titles_are_alike(titles[0].text, titles[2].text));
    if (!titles[1].text.start || titles_are_alike(titles[0].text, titles[1].text) || !take_turns)
        return;
    for (size_t i = 0; i < 2; i++)
        if (titles[i].text.start && is_named_goal(file, &doubts->first_boards[i]))
            file_refuse(
                file, titles[i].line,
                "the board titled '%.*s' looks like a goal. If it is one, title it 'Goal:', "
                "or give --pairs when it follows its start; if not, give --goal",
                QUOTE(titles[i].text));
}

void doubts_check_block(struct doubts *doubts, struct file_reader *file,
                        const struct block *block) {
    if (block->stray.numbers > 1 || block->stray.letters > 1 || block->stray.first_word > 1) {
        check_stray_cells(file, block, &doubts->last_board, doubts->last_size);
        check_stray_cells(file, block, &block->board, block->size);
    }
    for (size_t i = 0; i < block->dropped.count && i < MAX_DROPPED; i++) {
        check_stray_labels(file, block->dropped.pieces[i], &doubts->last_board, doubts->last_size);
        check_stray_labels(file, block->dropped.pieces[i], &block->board, block->size);
    }
    if (block->number_count > 0 && (block->board.text.start || doubts->blocks > 0))
        check_numbers(doubts, file, block);
    bool repeats_word_row = block->word_row.text.start && doubts->last_word_row.text.start &&
                            span_equals(block->word_row.text, doubts->last_word_row.text);
    if (repeats_word_row && !size_is_stated(block->size) && !file_board_cells(file))
        file_refuse(
            file, block->word_row.line,
            "'%.*s' stands in both the start and the goal, so it could be a row or a remark. "
            "If it is a row, state the size, as in '3x4'; if not, put '# ' before it",
            QUOTE(block->word_row.text));
    if (!doubts->mention.text.start) doubts->mention = block->mention;
    if (!block->board.text.start) return;
    if (doubts->blocks < 2) doubts->first_boards[doubts->blocks] = block->board;
    if (doubts->blocks < 3) doubts->first_titles[doubts->blocks] = block->title;
    doubts->last_board = block->board;
    doubts->last_size = block->size;
    doubts->last_word_row = block->word_row;
    doubts->blocks++;
}

void doubts_finish(const struct doubts *doubts, struct file_reader *file, size_t records,
                   bool has_goal_keys) {
    check_count(doubts, file, records);
    if (file->options.has_goal || file->options.has_pairs) return;
    struct excerpt mention = doubts->mention;
    if (mention.text.start && (records > 1 || goal_name_at_end(mention.text).start))
        file_refuse(file, mention.line,
                    "'%.*s' speaks of a start or a goal, but is not a title that taquin knows. Put "
                    "'Goal:' alone above a goal, below its start; or give --pairs. If no board "
                    "here is a goal, give --goal",
                    QUOTE(mention.text));
    if (records > 1 && !has_goal_keys) check_first_two(doubts, file);
}
