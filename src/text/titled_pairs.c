#include "text/titled_pairs.h"

/* The lines below a title that may be its grid. */
struct run {
    size_t first, rows;
};

static bool titles_a_side(const struct line *line) {
    return line->role == TITLE_START || line->role == TITLE_GOAL;
}

/* The labels that a line has as a row of words, of which two short ones pass for a packed row. */
static size_t words_in(const struct line *line) {
    struct span text = span_trimmed(line->text);
    return line->is_packed ? 1 + (memchr(text.start, ' ', text.bytes) != NULL) : line->cells;
}

/* Whether a line below a row is no mistyped row: it ends as a sentence does, has only one word, or
 * has too many. */
static bool is_sentence(const struct line *line) {
    struct span text = span_trimmed(line->text);
    if (!line->is_prose || text.bytes < 2) return false;
    const char *last = text.start + text.bytes - 1;
    size_t width = words_in(line - 1);
    return ((*last == '.' || *last == '!') && is_letter(last[-1])) ||
           (words_in(line) == 1 && width > 1) || words_in(line) > width + 1;
}

/* It ends at an empty line, a title or a sentence. */
static struct run run_below(const struct lines *lines, size_t title) {
    struct run run = {.first = title + 1};
    for (; run.first + run.rows < lines->count; run.rows++) {
        const struct line *line = &lines->at[run.first + run.rows];
        if (line->is_caption || line->role) break;
        if (run.rows > 0 && (line->follows_gap || is_sentence(line))) break;
    }
    return run;
}

/* Cuts a run down to so many rows, if the next line is words of another count than a row has. */
static struct run without_remark(const struct lines *lines, struct run run, size_t rows) {
    if (rows == 0 || run.rows <= rows) return run;
    const struct line *next = &lines->at[run.first + rows];
    if (next->is_prose && words_in(next) != words_in(next - 1)) run.rows = rows;
    return run;
}

static struct span text_of(const struct lines *lines, struct run run) {
    return lines_text(lines, run.first, run.first + run.rows);
}

static size_t rows_with_words(const struct lines *lines, struct run run) {
    size_t count = 0;
    for (size_t row = 0; row < run.rows; row++) count += lines->at[run.first + row].has_word;
    return count;
}

static bool are_pair(const struct lines *lines, struct run start, struct run goal,
                     const struct judge *judge) {
    if (start.rows < 2 || start.rows != goal.rows || rows_with_words(lines, start) == 0)
        return false;
    struct stated_size size = lines->at[start.first - 1].size;
    return judge->rows_of_pair(judge, text_of(lines, start), text_of(lines, goal), size) ==
           start.rows;
}

static bool are_alike(const struct line *first, const struct line *second) {
    return span_equals(span_trimmed(first->text), span_trimmed(second->text));
}

/* Whether the pair's words could as well be a header or a remark beside plain tiles: each line of
 * them stands in both grids, as far from the top or the bottom, and no word comes twice. */
static bool may_be_remark(const struct lines *lines, struct run start, struct run goal,
                          const struct judge *judge) {
    if (rows_with_words(lines, start) == start.rows) return false;
    const struct line *ours = &lines->at[start.first];
    const struct line *theirs = &lines->at[goal.first];
    for (size_t row = 0; row < start.rows; row++)
        if (ours[row].has_word && !are_alike(&ours[row], &theirs[row]) &&
            !are_alike(&ours[row], &theirs[goal.rows - 1 - row]))
            return false;
    struct shape shape;
    return judge->weigh(judge, text_of(lines, start), &shape) == VERDICT_BAD ||
           !shape.repeats_words;
}

static void mark(struct lines *lines, struct run run) {
    for (size_t row = 0; row < run.rows; row++)
        lines->at[run.first + row].use = row == 0 ? LINE_BOARD : LINE_MORE;
}

void lines_mark_titled_pairs(struct lines *lines, const struct judge *judge) {
    if (!judge->rows_of_pair) return;
    struct run above = {0};
    enum title_role above_role = TITLE_OTHER;
    for (size_t i = 0; i < lines->count && meter_spend(judge->meter, WORK_CELL); i++) {
        if (!titles_a_side(&lines->at[i])) continue;
        struct run run = run_below(lines, i);
        enum title_role role = lines->at[i].role;
        struct run start = role == TITLE_START ? run : above;
        struct run goal = role == TITLE_START ? above : run;
        start = without_remark(lines, start, goal.rows);
        goal = without_remark(lines, goal, start.rows);
        if (above_role != TITLE_OTHER && role != above_role &&
            are_pair(lines, start, goal, judge)) {
            mark(lines, start);
            mark(lines, goal);
            lines->at[start.first].needs_size = may_be_remark(lines, start, goal, judge);
        }
        above = run;
        above_role = role;
    }
}
