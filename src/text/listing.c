#include "text/listing.h"

#include "text/cut.h"
#include "text/side_by_side.h"

static bool starts_passage(const struct line *line) {
    return line->use == LINE_BOARD || line->use == LINE_GOAL;
}

/* The index of the first board or goal from `index` on, or the count of lines. */
static size_t next_passage(const struct lines *lines, size_t index) {
    while (index < lines->count && !starts_passage(&lines->at[index])) index++;
    return index;
}

static struct passage passage_at(const struct lines *lines, size_t first) {
    return (struct passage){lines_text(lines, first, lines_board_end(lines, first)),
                            lines->at[first].number};
}

static int64_t number_on(const struct line *line) {
    struct span text = span_before_comment(line->text);
    int64_t number = -1;
    return span_to_number(span_stripped(text, " \t,;|\"'[](){}"), &number) ? number : -1;
}

/* ---- The form -------------------------------------------------------------------------------- */

/* Makes the line the goal's name that it holds, as "goal snail" does. */
static bool become_goal_name(struct line *line) {
    struct span name = title_goal_name(line->text);
    if (line->role != TITLE_GOAL || line->is_caption || !name.start) return false;
    line->text = name;
    line->use = LINE_BOARD;
    return true;
}

/* Gives each board the role of the nearest title above it that has one. */
static void pass_roles_down(struct lines *lines) {
    enum title_role role = TITLE_OTHER;
    bool mentions_start = false; /* a title since the last board does, however long it is */
    bool follows_start = false;  /* a title of the last board did */
    for (size_t i = 0; i < lines->count; i++) {
        struct line *line = &lines->at[i];
        if (line->use == LINE_BOARD) {
            line->role = (uint8_t)role;
            follows_start = mentions_start && role != TITLE_GOAL;
            role = TITLE_OTHER;
            mentions_start = false;
        }
        if (line->use != LINE_TITLE || line->follows_caption) continue;
        bool is_last = i + 1 == lines->count;
        bool heads_board = !is_last && line[1].use == LINE_BOARD;
        /* A caption with a value of its own, as in "target: 20", titles no board. */
        if (!is_last && line[1].follows_caption && !heads_board) continue;
        struct span text = span_trimmed(line->text);
        if (line->role || heads_board) mentions_start |= title_role(text, true) == TITLE_START;
        bool is_sentence = line->is_prose && memchr(text.start, ' ', text.bytes);
        if (!line->role && heads_board && is_sentence && !line[1].follows_gap)
            line->role = (uint8_t)title_role(text, true);
        if (!line->role && heads_board && !role && follows_start && title_answers_start(text))
            line->role = TITLE_GOAL;
        if (!become_goal_name(line) && (line->role == TITLE_START || line->role == TITLE_GOAL))
            role = line->role;
    }
}

/* Tells goals from boards. Goals with no board beside them are boards themselves. */
static void find_goals(struct listing *listing, const struct judge *judge) {
    struct lines *lines = &listing->lines;
    size_t roles[3] = {0};
    for (size_t i = 0; (i = next_passage(lines, i)) < lines->count; i++) roles[lines->at[i].role]++;
    bool has_starts = roles[TITLE_START] > 0;
    bool follows_board = false;
    for (size_t i = 0; (i = next_passage(lines, i)) < lines->count; i++) {
        struct line *line = &lines->at[i];
        bool is_goal = line->role == TITLE_GOAL && roles[TITLE_OTHER] + roles[TITLE_START] > 0;
        if (line->role == TITLE_OTHER)
            is_goal = (judge->pairs && follows_board && !listing->columns.holds_pairs) ||
                      (judge->is_magic && has_starts && listing->board_count > 0 && !judge->pairs);
        if (is_goal) line->use = LINE_GOAL;
        ++*(is_goal ? &listing->goal_count : &listing->board_count);
        /* Goals follow their boards, unless the text starts with one and ends with a board. */
        listing->goals_follow = is_goal;
        follows_board = !is_goal;
    }
    size_t first = next_passage(lines, 0);
    listing->goals_follow |= first < lines->count && lines->at[first].use == LINE_BOARD;
    listing->record_count = listing->board_count;
    if (judge->is_magic && listing->goal_count > listing->board_count)
        listing->record_count = listing->goal_count;
}

/* Whether numbers that count up by one stand above two boards or more. Of several above a board,
 * the index may be the first or the last, the other being its size or the count. */
static void find_indices(struct listing *listing) {
    const struct lines *lines = &listing->lines;
    int64_t candidates[2] = {-1, -1}; /* for the first index */
    size_t boards = 0;
    bool is_found[2] = {false, false};
    for (size_t i = 0; i < lines->count && boards < 2; i++) {
        const struct line *line = &lines->at[i];
        boards += line->use == LINE_BOARD;
        if (line->use != LINE_NUMBER || line->follows_caption) continue;
        if (boards == 0) candidates[0] = candidates[1], candidates[1] = number_on(line);
        for (int j = 0; j < 2 && boards == 1; j++)
            is_found[j] |= candidates[j] >= 0 && number_on(line) == candidates[j] + 1;
    }
    listing->has_indices = boards == 2 && (is_found[0] || is_found[1]);
    listing->first_index = candidates[!is_found[0]];
}

/* One goal at the very end, below boards that are titled alike, is the goal of them all. */
static void find_common_goal(struct listing *listing) {
    const struct lines *lines = &listing->lines;
    size_t starts = 0;
    size_t last = 0;
    for (size_t i = 0; (i = next_passage(lines, i)) < lines->count; last = i++)
        starts += lines->at[i].role == TITLE_START;
    if (listing->goal_count == 1 && lines->at[last].use == LINE_GOAL &&
        lines->at[last].role == TITLE_GOAL && (starts == 0 || starts == listing->board_count))
        listing->standing = passage_at(lines, last);
}

bool listing_open(struct listing *listing, struct path *text, size_t max_lines,
                  const struct judge *judge) {
    *listing = (struct listing){0};
    if (!lines_scan(&listing->lines, text_span(text), max_lines, judge)) return false;
    lines_cut(&listing->lines, judge);
    pass_roles_down(&listing->lines);
    if (!lines_part_side_by_side(&listing->lines, text, judge)) return false;
    listing->columns = columns_decide(&listing->lines, judge);
    find_goals(listing, judge);
    find_indices(listing);
    find_common_goal(listing);
    return true;
}

/* ---- The records ----------------------------------------------------------------------------- */

/* The board below a preface, which is weighed once at most. */
struct below {
    struct span text;
    bool is_weighed, is_bad;
    struct shape shape;
};

/* Whether a number above a board is the count of boards, the board's index or its size. */
static bool is_explained(const struct listing *listing, int64_t number, struct below *board,
                         const struct judge *judge) {
    if (listing->has_indices && number == listing->first_index + (int64_t)listing->records_done)
        return true;
    if (listing->records_done == 0 &&
        (number == (int64_t)listing->record_count ||
         number == (int64_t)(listing->board_count + listing->goal_count)))
        return true;
    if (!board->is_weighed)
        board->is_bad = judge->weigh(judge, board->text, &board->shape) == VERDICT_BAD;
    board->is_weighed = true;
    /* A bad board's own fault says more. */
    if (board->is_bad) return true;
    size_t height = board->shape.height ? board->shape.height : listing->size.height;
    return number == (int64_t)height || number == (int64_t)board->shape.cells ||
           number + 1 == (int64_t)board->shape.cells;
}

/* Drops the title or number at `listing->next`, and returns the size that it states. */
static struct stated_size drop_line(struct listing *listing, size_t end,
                                    struct taquin_record *record) {
    size_t index = listing->next++;
    const struct line *line = &listing->lines.at[index];
    bool has_value = line->is_caption && listing->next < end && line[1].follows_caption;
    if (!has_value) {
        record_ignore(record, line->text, line->number);
        return line->size;
    }
    /* A caption and a value that is no board are one sentence, such as "size: 4 2". */
    struct span sentence = lines_text(&listing->lines, index, ++listing->next);
    record_ignore(record, sentence, line->number);
    bool gives_sides = line[1].is_pair && word_is_among(line->text, "size");
    return gives_sides ? line[1].size : title_size(sentence);
}

/* Takes in the titles and numbers from `listing->next` to `end`, which stand above `board`. Returns
 * whether they state a size. */
static bool take_preface(struct listing *listing, size_t end, struct span board,
                         const struct judge *judge, struct taquin_record *record) {
    struct stated_size size = {0};
    struct below below = {.text = board};
    while (listing->next < end) {
        const struct line *line = &listing->lines.at[listing->next];
        if (line->use == LINE_NUMBER && !is_explained(listing, number_on(line), &below, judge))
            record_refuse(record, judge->field, line->number,
                          "the number %.*s is not the size of the board below it, nor its index, "
                          "nor the count of boards, which is %zu; is a row or a board missing?",
                          QUOTE(span_trimmed(line->text)), listing->record_count);
        /* The width and the height may come on separate lines. */
        struct stated_size stated = drop_line(listing, end, record);
        if (stated.width) size.width = stated.width;
        if (stated.height) size.height = stated.height;
        if (stated.width || stated.height) size.may_turn = stated.may_turn;
    }
    if (size.width || size.height) listing->size = size;
    return size.width || size.height;
}

/* Takes the board or goal at `first`, with its preface and without its columns. */
static struct passage take_passage(struct listing *listing, size_t first, const struct judge *judge,
                                   struct taquin_record *record) {
    struct passage passage = passage_at(&listing->lines, first);
    size_t end = lines_board_end(&listing->lines, first);
    struct taquin_record beside = {0};
    if (end == first + 1 && !listing->lines.at[first].is_packed)
        columns_apply(&listing->columns, judge, &passage, &beside);
    bool is_sized = take_preface(listing, first, passage.text, judge, record);
    /* A size that was stated further up holds for the boards that have as many cells. */
    struct stated_size size = listing->size;
    struct shape shape;
    if (is_sized || (size.width && judge->weigh(judge, passage.text, &shape) != VERDICT_BAD &&
                     (!size.height || shape.cells == (size_t)size.width * size.height)))
        record->size = size;
    if (beside.size.width) record->size = beside.size;
    if (listing->lines.at[first].needs_size && !record->size.height && !judge->height)
        record_refuse(
            record, judge->field, passage.line,
            "a line of words stands alike in the start and the goal; if it is a row, state "
            "the size, as in 'Start 3x4:', and if not, set it apart by an empty line");
    if (beside.goal.text.start) record->goal = beside.goal;
    if (beside.fault.code && !record->fault.code) record->fault = beside.fault;
    for (size_t i = 0; i < beside.ignored_count; i++)
        record_ignore(record, beside.ignored[i].text, passage.line);
    listing->next = end;
    return passage;
}

/* The titles between the board at `first` and any number or board above it. */
static struct span titles_above(const struct listing *listing, size_t first) {
    size_t top = first;
    while (top > listing->next && listing->lines.at[top - 1].use == LINE_TITLE) top--;
    const char *start = listing->lines.at[top].text.start;
    return (struct span){start, (size_t)(listing->lines.at[first].text.start - start)};
}

/* Drops the sentences below the last board. A number there is left for a record of its own. */
static void take_ending(struct listing *listing, const struct judge *judge,
                        struct taquin_record *record) {
    const struct lines *lines = &listing->lines;
    size_t end = listing->next;
    while (end < lines->count && !lines->at[end].is_pair &&
           (lines->at[end].use == LINE_TITLE || lines->at[end].follows_caption))
        end++;
    if (take_preface(listing, end, SPAN(""), judge, record) && listing->record_count == 1 &&
        !record->size.width)
        record->size = listing->size;
}

/* A record of what is left over below the last board. */
static bool refuse_rest(struct listing *listing, const struct judge *judge,
                        struct taquin_record *record) {
    if (listing->next == listing->lines.count) return false;
    const struct line *line = &listing->lines.at[listing->next];
    record->board = (struct passage){line->text, line->number};
    record_refuse(record, judge->field, line->number,
                  "'%.*s' stands below the last board, and is neither a board nor a sentence",
                  QUOTE(span_trimmed(line->text)));
    listing->next = listing->lines.count;
    return true;
}

/* A passage that serves many records is read again for each, so it may be only so much longer than
 * the record's own. That keeps the work linear. */
static void check_shared(const struct listing *listing, struct passage shared, struct passage own,
                         struct taquin_record *record) {
    enum { FREE_BYTES = 1024, MAX_RATIO = 32 };
    if (listing->record_count > 1 && shared.text.bytes > FREE_BYTES + MAX_RATIO * own.text.bytes)
        record_refuse(record, "goal", own.line,
                      "this board is far too short to go with the one on line %u", shared.line);
}

bool listing_next(struct listing *listing, const struct judge *judge,
                  struct taquin_record *record) {
    const struct lines *lines = &listing->lines;
    size_t first = next_passage(lines, listing->next);
    bool is_leading = listing->records_done == 0 || !listing->goals_follow;
    bool has_goal_above = first < lines->count && lines->at[first].use == LINE_GOAL && is_leading;
    if (has_goal_above) {
        listing->standing = take_passage(listing, first, judge, record);
        first = next_passage(lines, listing->next);
    }
    if (first == lines->count) return refuse_rest(listing, judge, record);
    if (lines->at[first].use == LINE_GOAL) {
        /* One start of the magic board serves many targets. */
        record->board = record->goal = take_passage(listing, first, judge, record);
        if (judge->is_magic && listing->start.text.start)
            record->board = listing->start;
        else
            record_refuse(record, "goal", record->goal.line, "this goal has no board beside it");
        check_shared(listing, record->board, record->goal, record);
    } else {
        record->titles = titles_above(listing, first);
        record->goal = listing->standing;
        listing->start = record->board = take_passage(listing, first, judge, record);
        size_t next = next_passage(lines, listing->next);
        if (listing->goals_follow && next < lines->count && lines->at[next].use == LINE_GOAL) {
            record->goal = take_passage(listing, next, judge, record);
            if (has_goal_above && !span_equals(record->goal.text, listing->standing.text))
                record_refuse(record, "goal", record->goal.line,
                              "the board has a second goal, beside the one on line %u",
                              listing->standing.line);
        }
        check_shared(listing, record->goal, record->board, record);
        if (judge->pairs && !record->goal.text.start)
            record_refuse(record, judge->field, record->board.line,
                          "this board has no second one to make a pair with");
    }
    listing->records_done++;
    if (next_passage(lines, listing->next) == lines->count) take_ending(listing, judge, record);
    return true;
}
