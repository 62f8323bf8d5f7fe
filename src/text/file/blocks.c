#include "text/file/blocks.h"

void blocks_start(struct block_reader *reader, struct file_reader *file, struct span text) {
    const struct written_board *goal = file->options.rules.goal;
    /* With a wildcard, a goal does not show which words the boards hold. */
    bool has_unknown_words = goal && goal->labels.has_wildcards && goal->grid.tokens.has_words;
    *reader = (struct block_reader){
        .walker = {.file = file,
                   .position = {.at = text.start, .end = span_end(text), .line = 1},
                   .expects_words =
                       file->is_lenient || file->options.rules.is_goal || has_unknown_words}};
}

/* ---- What stands around a board -------------------------------------------------------------- */

static void state_size(struct block_reader *reader, struct stated_size size, uint32_t line) {
    struct stated_size *known = &reader->walker.size;
    /* "width: 8" and "height: 2" may stand on two lines. */
    bool adds_side = !known->is_inherited && (!size.width || !size.height) && !size.number;
    if (adds_side && !size.width) size.width = known->width;
    if (adds_side && !size.height) size.height = known->height;
    size.line = line;
    *known = size;
}

static void refuse_unused_key(struct block_reader *reader) {
    if (!reader->key.text.start || reader->key_kind == KEY_END) return;
    file_refuse(reader->walker.file, reader->key.line,
                "'%.*s' is not followed by a board or by the name of a goal. Put the start or the "
                "goal right after its title, or delete the title",
                QUOTE(reader->key.text));
}

/* Drops a title or a remark, and notes the size that it states and what could be in doubt. */
static void drop_text(struct block_reader *reader, struct block *block, struct span text,
                      uint32_t line) {
    if (text.bytes == 0) return;
    struct stated_size size = title_size(text);
    if (size_is_stated(size)) state_size(reader, size, line);
    if (!block->mention.text.start && title_mentions_goal(text))
        block->mention = (struct excerpt){span_trimmed(text), line};
    dropped_add(&block->dropped, text, line);
}

static void note_stray_cells(struct block *block, const struct text_line *line) {
    struct stray_cells stray = line->outline.stray;
    struct excerpt whole = {line->text, line->number};
    bool is_longest = stray.numbers > block->stray.numbers || stray.letters > block->stray.letters;
    if (is_longest) block->with_cells = whole;
    if (stray.first_word && !block->stray.first_word) block->with_packed_word = whole;
    stray_cells_add(&block->stray, stray);
}

static void take_title(struct block_reader *reader, struct block *block,
                       const struct text_line *line) {
    if (!size_is_stated(title_size(line->text))) {
        refuse_unused_key(reader);
        reader->key.text.start = NULL;
        block->role = NO_KEY;
        block->title = (struct excerpt){span_trimmed(line->text), line->number};
        note_stray_cells(block, line);
    }
    drop_text(reader, block, line->text, line->number);
}

static void take_number(struct block *block, const struct text_line *line) {
    if (block->number_count < MAX_NUMBERS)
        block->numbers[block->number_count] =
            (struct excerpt){span_stripped(line->text, ",;|"), line->number};
    block->number_count++;
    dropped_add(&block->dropped, line->text, line->number);
}

/* Takes a line such as "8 2" as a size, unless it is more likely a row of two. */
static bool take_sides(struct block_reader *reader, struct block *block,
                       const struct text_line *line) {
    const struct outline *outline = &line->outline;
    struct line_walker *walker = &reader->walker;
    struct position ahead = walker->position;
    struct text_line next;
    if (!lines_next(walker->file, &ahead, &next)) return false;
    bool is_like_next =
        next.outline.kind == OUTLINE_CELLS && next.outline.fields == outline->fields;
    bool knows_size = file_board_width(walker->file) ||
                      (size_is_stated(walker->size) && !walker->size.is_inherited);
    bool has_such_side =
        outline->first_value == outline->fields || outline->last_value == outline->fields;
    if (is_like_next && (knows_size || !has_such_side)) return false;
    struct stated_size size = {(uint16_t)outline->first_value, (uint16_t)outline->last_value,
                               .may_turn = true};
    state_size(reader, size, line->number);
    dropped_add(&block->dropped, line->text, line->number);
    return true;
}

/* Takes a line that numbers the columns of rows which start with their own numbers. */
static bool take_ruler(struct block_reader *reader, struct block *block,
                       const struct text_line *line) {
    struct text_line next;
    if (!line->outline.is_ruler || !walker_peek(&reader->walker, &next)) return false;
    if (next.outline.kind != OUTLINE_CELLS || next.outline.first_value > 1) return false;
    if (next.outline.fields != line->outline.fields + 1) return false;
    reader->has_ruler = true;
    dropped_add(&block->dropped, line->text, line->number);
    return true;
}

/* ---- Keys ------------------------------------------------------------------------------------ */

static void set_role(struct block_reader *reader, struct block *block, enum key key,
                     struct span caption, uint32_t line) {
    refuse_unused_key(reader);
    reader->key = (struct excerpt){span_trimmed(caption), line};
    reader->key_kind = key;
    block->role = key == KEY_END ? KEY_GOAL : key;
    struct stated_size size = title_size(caption);
    if (size_is_stated(size)) state_size(reader, size, line);
}

/* Takes a key and a goal's name with no mark between them, as in "goal snail". */
static bool take_named_goal(struct block_reader *reader, struct block *block,
                            const struct text_line *line) {
    struct span text = span_trimmed(line->text);
    struct span name = goal_name_at_end(text);
    if (!name.start || key_of(span_between(text.start, name.start)) != KEY_GOAL) return false;
    set_role(reader, block, KEY_GOAL, text, line->number);
    block->board = (struct passage){.text = name, .line = line->number};
    return true;
}

/* Takes "blank: 8" or "width: 4". */
static void take_setting(struct block_reader *reader, struct block *block,
                         const struct text_line *line, enum key key) {
    bool is_usable = key == KEY_BLANK ? line->outline.fields == 1 && !line->outline.has_rows
                                      : size_is_stated(title_size(line->text));
    if (!is_usable)
        file_refuse(reader->walker.file, line->number,
                    "'%.*s' does not give a usable %s. Correct this line, or delete it",
                    QUOTE(span_trimmed(line->text)),
                    key == KEY_BLANK ? "label for the blank" : "size");
    if (key == KEY_BLANK)
        reader->blank = span_stripped(line->body, "\"',;");
    else
        drop_text(reader, block, line->text, line->number);
}

/* ---- Boards ---------------------------------------------------------------------------------- */

static void drop_columns(struct block *block, struct file_reader *file,
                         const struct text_line *line, const struct columns *columns) {
    if (!file_scan(file, line->body, line->number)) return;
    const struct cell *first = file->tokens.cells + line->outline.first;
    const struct cell *end = first + line->outline.fields;
    if (columns->before > 0)
        dropped_add(&block->dropped,
                    span_between(first->text.start, span_end(first[columns->before - 1].text)),
                    line->number);
    if (columns->after > 0)
        dropped_add(&block->dropped,
                    span_between((end - columns->after)->text.start, span_end(end[-1].text)),
                    line->number);
}

static bool holds_pair(const struct file_reader *file, const struct outline *outline) {
    if (!file->options.has_pairs || outline->fields == 0 || outline->fields % 2 != 0) return false;
    if (file_board_cells(file)) return outline->cells == 2 * file_board_cells(file);
    bool are_two_words = outline->fields == 2 && !outline->has_rows;
    return are_two_words || outline->blanks == 2 ||
           (outline->is_plain && 2 * outline->largest <= outline->cells);
}

static void take_line_board(struct line_walker *walker, struct block *block,
                            const struct text_line *line) {
    uint32_t fields = line->outline.fields;
    struct columns *columns = &walker->columns;
    block->board = line_passage(line, 0, 0);
    if (line->second.bytes > 0) {
        block->goal = (struct passage){.text = line->second, .line = line->number};
    } else if (holds_pair(walker->file, &line->outline)) {
        block->board = line_passage(line, 0, fields / 2);
        block->goal = line_passage(line, fields / 2, 0);
    } else if (!line->is_element && block->role != KEY_GOAL) {
        columns_decide(columns, walker->file, line, walker->position, walker->size);
        uint32_t dropped = columns->before + columns->after;
        if (dropped == 0 || fields <= dropped) return;
        block->board = line_passage(line, columns->before, columns->after);
        drop_columns(block, walker->file, line, columns);
    }
}

static void take_board(struct block_reader *reader, struct block *block,
                       const struct text_line *line) {
    struct line_walker *walker = &reader->walker;
    if (!extent_take_grid(walker, line, &block->board, &block->word_row)) {
        drop_text(reader, block, line->remark, line->number);
        note_stray_cells(block, line);
        take_line_board(walker, block, line);
    } else if (reader->has_ruler) {
        block->board.form = PASSAGE_NUMBERED_ROWS;
        block->board.first = line->outline.first + 1;
    }
    bool is_all_cells =
        line->outline.kind == OUTLINE_TEXT || (line->outline.has_rows && line->remark.bytes == 0);
    bool has_words = is_all_cells && !line->outline.is_plain;
    if (block->role == KEY_GOAL && has_words) walker->expects_words = true;
}

/* ---- Lines ----------------------------------------------------------------------------------- */

/* Whether a line such as "n/a" or "TBD" stands for a board in a list that has no titles. A word
 * such as "Hard" is a title. */
static bool is_placeholder(const struct block_reader *reader, const struct text_line *line) {
    struct span word = span_trimmed(line->text);
    if (!reader->is_in_plain_list || line->gaps > 0 || line->caption.start || line->is_comment)
        return false;
    if (span_has(word, ' ') || (uint8_t)*word.start >= 0x80 || is_capitalised(word)) return false;
    struct text_line next;
    return !size_is_stated(title_size(word)) && walker_peek(&reader->walker, &next) &&
           next.outline.kind == OUTLINE_CELLS;
}

/* Takes a line that has no key, or whose key has been taken. */
static void take_line(struct block_reader *reader, struct block *block,
                      const struct text_line *line, bool is_value_of_key) {
    struct line_walker *walker = &reader->walker;
    enum outline_kind kind = line->outline.kind;
    walker->is_under_key = block->role != NO_KEY;
    if (block->role == KEY_GOAL && kind == OUTLINE_TEXT && goal_named(line->body) != GOAL_COUNT) {
        block->board = (struct passage){.text = line->body, .line = line->number};
        return;
    }
    if (is_value_of_key && kind == OUTLINE_TEXT && !extent_starts_board(walker, line)) {
        file_refuse(walker->file, line->number,
                    "'%.*s' is not a board, or one of the goals " GOAL_NAME_LIST
                    ". Correct this line, or delete it",
                    QUOTE(span_trimmed(line->body)));
        return;
    }
    if (kind == OUTLINE_TEXT && is_placeholder(reader, line)) {
        block->board = line_passage(line, 0, 0);
        return;
    }
    bool is_in_stack = walker->stacked_rows > 0;
    bool could_be_size = !is_in_stack && line_could_be_size(line);
    bool is_doubtful = !is_in_stack && !is_value_of_key && (kind != OUTLINE_CELLS || could_be_size);
    bool is_taken = extent_try_paragraph(walker, line, &block->board);
    if (!is_taken && could_be_size && take_sides(reader, block, line)) return;
    if (!is_taken && take_ruler(reader, block, line)) return;
    bool is_board = is_taken || !is_doubtful || could_be_size || extent_starts_board(walker, line);
    if (!is_board && kind == OUTLINE_NUMBER) take_number(block, line);
    if (!is_board && kind == OUTLINE_TEXT) take_title(reader, block, line);
    if (!is_board) return;
    if (line->caption.bytes > 0 && !is_value_of_key) {
        block->title = (struct excerpt){span_trimmed(line->caption), line->number};
        drop_text(reader, block, line->caption, line->number);
    }
    if (!is_taken) take_board(reader, block, line);
}

static void take_keyed_line(struct block_reader *reader, struct block *block,
                            const struct text_line *line) {
    bool is_text = line->outline.kind == OUTLINE_TEXT;
    struct span caption = line->caption.start || !is_text ? line->caption : line->text;
    bool closes_emphasis = span_equals(span_trimmed(line->body), SPAN("**"));
    bool has_value =
        line->caption.start && !closes_emphasis && (!is_text || line->outline.fields > 0);
    enum key key = caption.bytes > 0 ? key_of(caption) : NO_KEY;
    if (key == KEY_END && reader->last_role != KEY_START) {
        if (line->is_comment) return;
        key = NO_KEY;
    }
    if (key == KEY_START || key == KEY_GOAL || key == KEY_END) {
        set_role(reader, block, key, caption, line->number);
        if (has_value) take_line(reader, block, line, true);
    } else if (key >= KEY_BLANK && has_value && is_text) {
        take_setting(reader, block, line, key);
    } else if (!is_text || !take_named_goal(reader, block, line)) {
        take_line(reader, block, line, false);
    }
}

bool blocks_next(struct block_reader *reader, struct block *block) {
    struct line_walker *walker = &reader->walker;
    memset(block, 0, offsetof(struct block, numbers));
    block->dropped.count = 0;
    reader->key.text.start = NULL;
    reader->has_ruler = false;
    struct text_line line;
    while (!block->board.text.start && lines_next(walker->file, &walker->position, &line))
        take_keyed_line(reader, block, &line);
    if (!block->board.text.start) refuse_unused_key(reader);
    block->size = walker->size;
    block->blank = reader->blank;
    reader->last_role = block->role;
    reader->has_seen_title |= block->title.text.start || block->role != NO_KEY;
    reader->is_in_plain_list = !reader->has_seen_title && !span_has(block->board.text, '\n');
    /* A goal at the top leaves the size to the board that follows it. */
    if (block->role != KEY_GOAL) walker->size.is_inherited = true;
    return block->board.text.start && !file_is_refused(walker->file);
}
