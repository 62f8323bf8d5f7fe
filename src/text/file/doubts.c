#include "text/file/doubts.h"

/* The width that is assumed for a board that is too bad to have one. */
enum { USUAL_WIDTH = 3 };

/* Reads a board into the file's trial, and returns its width; or 0 if it has none. */
static size_t width_of(struct file_reader *file, const struct passage *board,
                       struct stated_size size) {
    file_try(file, board, size);
    if (file->options.rules.is_magic) file->trial.grid.row_cells = TAQUIN_MAGIC_CELLS / 2;
    return written_width(&file->trial);
}

/* ---- Only inert text is dropped -------------------------------------------------------------- */

/* Refuses a title that holds as many cells as a row of the board next to it. */
static void check_stray_cells(struct file_reader *file, const struct block *block,
                              const struct passage *board, struct stated_size size) {
    if (!board->text.start || goal_named(board->text) != GOAL_COUNT) return;
    size_t width = width_of(file, board, size);
    const struct grid *grid = &file->trial.grid;
    if (width < 2) width = USUAL_WIDTH;
    bool has_letters = false;
    for (size_t i = 0; i < grid->tokens.cell_count; i++)
        has_letters |=
            grid->tokens.cells[i].kind == CELL_LETTER && !cell_is_x(&grid->tokens.cells[i]);
    bool has_row = (has_letters ? block->stray.letters : block->stray.numbers) >= width;
    size_t word_cells = file->trial.has_rows ? width : grid->tokens.cell_count;
    bool has_packed_row = grid->is_packed && block->stray.first_word == word_cells;
    if (!has_row && !has_packed_row) return;
    struct excerpt title = has_row ? block->with_cells : block->with_packed_word;
    file_refuse(
        file, title.line,
        "'%.*s' holds cells, so it cannot be dropped as a title or a remark. Put '# ' before "
        "the part that is a remark; for a start and a goal on one line, give --pairs",
        QUOTE(span_trimmed(title.text)));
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
    enum { MAX_COMPARED_CELLS = 1024 };
    const struct written_board *trial = &file->trial;
    if (file_try(file, board, (struct stated_size){0}) != BOARD_GOOD) return false;
    if (!trial->labels.has_order || written_cells(trial) > MAX_COMPARED_CELLS) return false;
    if (file->options.rules.is_magic) {
        /* The usual start, whose second row is read in either direction. */
        const struct cell *cells = trial->grid.tokens.cells;
        return cells[0].value == 1 && cells[1].value == 2 && cells[2].value == 3 &&
               cells[3].value == 4;
    }
    int width = (int)written_width(trial);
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
        file_refuse(
            file, mention.line,
            "'%.*s' speaks of a start or a goal, but is not a title that taquin knows. Title "
            "a goal 'Goal:', or give --pairs; if no board here is a goal, give --goal",
            QUOTE(mention.text));
    if (records > 1 && !has_goal_keys) check_first_two(doubts, file);
}
