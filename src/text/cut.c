/* Lines are rows of one grid while they hold new labels, and boards of their own when they repeat
 * them. Rows of plain tiles are cut by that alone. Only a line that could also be a title or a
 * number is put to the judge. */
#include "text/cut.h"

#include "core/board.h"
#include "text/likeness.h"
#include "text/titled_pairs.h"

#include <stdlib.h>

/* A number of this many digits is a board, mistyped or not, and never a count. */
enum { FEWEST_PACKED_CELLS = 7 };

/* How often the judge is asked about runs of lines that overlap, which keeps the work linear. */
enum { MAX_TRIALS = 8 };

/* Trials that may still be made before the line `end` is reached. */
struct allowance {
    size_t end;
    int trials;
};

struct cutter {
    struct lines *lines;
    const struct judge *judge;
    bool is_sized;     /* by the caller or by a line so far, so that grids need not be square */
    struct span sides; /* the last line of two sides */
    struct allowance grids;
    struct allowance paragraphs[2]; /* by whether they start with prose: those hold the others */
};

static bool states_size(const struct line *line) {
    return line->size.width || line->size.height;
}

static enum verdict weigh(const struct cutter *cutter, size_t first, size_t end) {
    struct shape shape;
    return cutter->judge->weigh(cutter->judge, lines_text(cutter->lines, first, end), &shape);
}

/* The lines from `first` to `end` as a board that one more row might belong to. */
static struct model model_of(const struct lines *lines, size_t first, size_t end) {
    const struct line *line = &lines->at[first];
    struct model model = {.text = line->text,
                          .row_cells = end - first > 1 ? line->cells : line->row_cells,
                          .is_packed = line->is_packed};
    for (size_t i = first; i < end; i++) model.cells += lines->at[i].cells;
    /* The first row may be one short, with a gap. */
    if (end - first > 1 && line[1].cells == line->cells + 1) model.row_cells++, model.cells++;
    return model;
}

/* Whether the line is two sides above a wider board. */
static bool heads_wider(const struct lines *lines, size_t index) {
    return lines->at[index].is_pair && index + 1 < lines->count && lines->at[index + 1].cells > 2;
}

/* How the line `end` compares with the grid from `first` on, just above it. */
struct fit {
    size_t first, end;
    size_t width;  /* of the grid, whose first row may be one short */
    size_t off;    /* by how many cells the line misses that */
    bool repeats;  /* most of its labels are in the grid already */
    bool is_other; /* it is spelt otherwise, or is too far off for a slip */
    bool may_end;  /* the grid is square, or need not be */
};

/* Whether labels may repeat within the grid that has so many rows from `first` on: under such a
 * goal of a known shape, or where a title calls it a start or a goal and those rows are not yet
 * one. */
static bool may_repeat(const struct cutter *cutter, size_t first, size_t rows) {
    const struct line *top = &cutter->lines->at[first];
    if (cutter->judge->may_repeat) return cutter->judge->height > 0;
    return first > 0 && (top[-1].role == TITLE_START || top[-1].role == TITLE_GOAL) &&
           !cutter->judge->is_magic && rows < top->cells &&
           (rows > 1 || weigh(cutter, first, first + 1) == VERDICT_BAD);
}

static struct fit fit_of(const struct cutter *cutter, size_t first, size_t end) {
    const struct line *top = &cutter->lines->at[first];
    const struct line *next = &cutter->lines->at[end];
    struct fit fit = {.first = first, .end = end, .width = cutter->judge->width};
    size_t rows = end - first;
    if (!fit.width) fit.width = top->cells + (top[1].cells == top->cells + 1);
    fit.off = (size_t)llabs((int64_t)next->cells - (int64_t)fit.width);
    fit.repeats = next->echo >= (int32_t)first && !may_repeat(cutter, first, rows);
    fit.is_other = fit.off > 1 || next->is_packed != top->is_packed;
    fit.may_end = rows > 1 && !cutter->judge->height && (rows >= fit.width || cutter->is_sized);
    return fit;
}

/* Rows may be double-spaced, so an empty line ends a grid only with some other sign. */
static bool gap_ends_grid(const struct lines *lines, const struct fit *fit) {
    const struct line *top = &lines->at[fit->first];
    const struct line *next = &lines->at[fit->end];
    bool is_full = fit->end - fit->first >= fit->width && !top[1].follows_gap;
    return next->follows_gap &&
           (fit->repeats || fit->is_other || is_full || top->is_prose || next->is_prose);
}

/* A grid ends where its labels start to repeat or its rows change, but not before it may. */
static bool cells_end_grid(const struct lines *lines, const struct fit *fit) {
    const struct line *top = &lines->at[fit->first];
    const struct line *next = &lines->at[fit->end];
    if (fit->end == fit->first + 1) {
        /* Among short rows, even one that is two off is a slip. */
        bool are_short = !top->has_word && !next->has_word && !top->is_packed && fit->width < 10;
        return fit->repeats || fit->off > (are_short ? 2 : 1) || next->is_packed != top->is_packed;
    }
    if (fit->may_end) return fit->repeats || fit->is_other || (states_size(next) && next->has_word);
    /* One that is short of rows ends only at the next board's number or sides. */
    return fit->is_other && fit->end + 1 < lines->count &&
           ((next->is_number && fit->width > 2) || heads_wider(lines, fit->end));
}

/* Whether a line with words is a row rather than a sentence. A grid that may end asks more. */
static bool words_are_row(const struct cutter *cutter, const struct fit *fit) {
    const struct line *top = &cutter->lines->at[fit->first];
    const struct line *next = &cutter->lines->at[fit->end];
    if (!next->is_prose && !next->is_packed) return true;
    if (fit->off == 0 && !fit->is_other && may_repeat(cutter, fit->first, fit->end - fit->first))
        return true;
    bool is_like = top->is_prose || !next->is_prose || (next->is_half_plain && fit->off == 0);
    if (fit->may_end)
        is_like =
            fit->off == 0 && (top->has_word || next->has_digits) && top->is_prose == next->is_prose;
    if (is_like && !fit->is_other) return true;
    struct model model = model_of(cutter->lines, fit->first, fit->end);
    model.row_cells = fit->width;
    return line_is_like(&model, next->text, cutter->judge->meter);
}

/* Whether the line `end` is one more row, right or wrong, of the grid from `first` on. */
static bool continues(const struct cutter *cutter, size_t first, size_t end) {
    const struct line *next = &cutter->lines->at[end];
    if (next->stands_alone || next->is_caption || next->role) return false;
    struct fit fit = fit_of(cutter, first, end);
    if (gap_ends_grid(cutter->lines, &fit) || cells_end_grid(cutter->lines, &fit)) return false;
    return !next->has_word || words_are_row(cutter, &fit);
}

/* The index past the grid that starts at `first`, which may be just that line. */
static size_t grid_end(const struct cutter *cutter, size_t first) {
    const struct judge *judge = cutter->judge;
    const struct line *top = &cutter->lines->at[first];
    size_t end = first + 1;
    if (top->stands_alone || (top->is_packed && top->cells < 2) ||
        (judge->width && top->cells > judge->width + 1))
        return end;
    while (end < cutter->lines->count && end - first != judge->height &&
           end - first <= TAQUIN_MAX_SIDE && meter_spend(judge->meter, WORK_LINE) &&
           continues(cutter, first, end))
        end++;
    return end;
}

/* The index past the lines from `first` on that no gap, title or sentence parts. */
static size_t paragraph_end(const struct cutter *cutter, size_t first) {
    const struct line *at = cutter->lines->at;
    size_t end = first + 1;
    while (end < cutter->lines->count && !at[end].follows_gap && !at[end].is_caption &&
           !at[end].role && (at[first].is_prose || !at[end].is_prose) &&
           meter_spend(cutter->judge->meter, WORK_CELL))
        end++;
    return end;
}

static bool may_try(struct allowance *allowance, size_t first) {
    if (first >= allowance->end) allowance->trials = MAX_TRIALS;
    return allowance->trials-- > 0;
}

/* Whether the line could be a title or a number, as well as the start of a board. */
static bool is_doubtful(const struct line *line) {
    if (line->stands_alone && !line->is_prose) return false;
    if (line->is_number && line->is_packed)
        return line->cells < FEWEST_PACKED_CELLS || line->follows_caption;
    return line->is_prose || line->is_packed || line->is_number || states_size(line) ||
           (line->follows_caption && !line->has_digits);
}

/* Whether lines that do not read are a board all the same, rather than a title above one. */
static bool are_bad_grid(const struct cutter *cutter, size_t first, size_t end) {
    const struct line *top = &cutter->lines->at[first];
    if (end - first < 2 || (top->is_prose && !cutter->judge->has_word_labels)) return false;
    if (top->is_pair ? top[1].cells != 2 : top->has_word && top[1].cells != top->cells)
        return false;
    return weigh(cutter, first + 1, grid_end(cutter, first + 1)) == VERDICT_BAD;
}

/* Whether two sides stand above just such a grid as they say, and so are no row of it. */
static bool heads_its_rows(const struct cutter *cutter, size_t first) {
    const struct lines *lines = cutter->lines;
    const struct line *top = &lines->at[first];
    if (!top->is_pair || first + 1 == lines->count || top[1].cells != 2) return false;
    /* Right below a board it is a row, unless the same sides stood above that. */
    if (!top->follows_gap && top[-1].use > LINE_NUMBER && !span_equals(top->text, cutter->sides))
        return false;
    if (top->size.width != 2 && top->size.height != 2) return false;
    size_t cells = (size_t)top->size.width * top->size.height;
    size_t end = first + 1 + cells / 2;
    if (end > lines->count || lines->at[end - 1].echo > (int32_t)first) return false;
    bool grid_ends = end == lines->count || lines->at[end].follows_gap || lines->at[end].is_prose ||
                     span_equals(lines->at[end].text, top->text);
    struct shape shape;
    return grid_ends && judge_reads(cutter->judge, lines_text(lines, first + 1, end), &shape) &&
           shape.cells == cells;
}

/* The index past the board that starts at `first`, or `first` if none does. */
static size_t board_end(struct cutter *cutter, size_t first) {
    const struct line *top = &cutter->lines->at[first];
    if (top->is_caption || heads_its_rows(cutter, first)) return first;
    bool may_be_grid = may_try(&cutter->grids, first);
    size_t end = may_be_grid || !is_doubtful(top) ? grid_end(cutter, first) : first + 1;
    /* A count above two sides is no 2x2 board with a gap, if more follows. */
    if (top->is_number && first + 2 < cutter->lines->count && top[1].is_pair &&
        !top[2].follows_gap && (top[2].is_caption || top[2].cells > 3))
        return first;
    /* A board in an unusual layout, such as one cell a line, is found as a whole paragraph. */
    if (may_try(&cutter->paragraphs[top->is_prose], first)) {
        size_t whole = cutter->paragraphs[top->is_prose].end = paragraph_end(cutter, first);
        if (whole > end && weigh(cutter, first, whole) >= VERDICT_UNSHAPED) return whole;
    }
    /* Two boards side by side repeat each other's labels. */
    bool is_double =
        first > 0 && top[-1].role >= TITLE_START_GOAL && !top->stands_alone && !top->is_prose;
    if (is_double && weigh(cutter, first, end) == VERDICT_BAD &&
        paragraph_end(cutter, first) - first <= top->cells)
        return paragraph_end(cutter, first);
    if (!is_doubtful(top)) return end;
    /* No board has under four cells, so the judge is spared a long run of small numbers. */
    if (end == first + 1 && top->is_packed && top->is_number && top->cells < 3) return first;
    struct shape shape;
    enum verdict verdict =
        cutter->judge->weigh(cutter->judge, lines_text(cutter->lines, first, end), &shape);
    /* A title of the right length passes for a row of labels, so the next row must have words, or
     * some word must come twice. */
    if (verdict == VERDICT_UNMATCHED && top->is_prose && end > first + 1 && !top[1].is_prose &&
        !shape.repeats_words)
        verdict = VERDICT_BAD;
    if (verdict != VERDICT_BAD || are_bad_grid(cutter, first, end)) return end;
    if (end > cutter->grids.end) cutter->grids.end = end;
    return end > first + 1 && !states_size(top) && weigh(cutter, first, first + 1) == VERDICT_GOOD
               ? first + 1
               : first;
}

/* Makes a board of the lines, and of those just above that may be its mistyped first rows. */
static void mark_board(const struct cutter *cutter, size_t first, size_t end) {
    struct line *at = cutter->lines->at;
    struct model model = model_of(cutter->lines, first, end);
    int verdict = -1; /* not asked yet */
    for (; first > 0 && model.row_cells && !at[first].follows_gap; first--) {
        const struct line *above = &at[first - 1];
        if (above->use > LINE_NUMBER || above->is_caption || above->role || states_size(above) ||
            (above->is_number && (!model.is_packed || above->cells < 2)))
            break;
        if (line_is_like(&model, above->text, cutter->judge->meter)) continue;
        /* Where the board is bad anyway, a line of its width is likely the cause. */
        if (above->is_packed != model.is_packed || above->cells < 3 ||
            above->cells != model.row_cells || !(above->is_half_plain || above->is_packed))
            break;
        if (verdict < 0) verdict = (int)weigh(cutter, first, end);
        bool is_numbered = at[first].has_digits && !at[first].has_word;
        if (verdict > (is_numbered ? VERDICT_UNMATCHED : VERDICT_BAD)) break;
    }
    at[first].use = LINE_BOARD;
    while (++first < end) at[first].use = LINE_MORE;
}

static bool is_one_line_board(const struct lines *lines, size_t index) {
    return index < lines->count && lines->at[index].use == LINE_BOARD &&
           (index + 1 == lines->count || lines->at[index + 1].use != LINE_MORE);
}

static bool is_short_number(const struct line *line) {
    return line->is_number && line->cells < FEWEST_PACKED_CELLS;
}

/* What a lone word or number is depends on the text's other boards: "1230" is a number beside
 * larger boards, and "ABCDEFGHH" a mistyped board beside packed ones. */
static void compare_with_boards(struct lines *lines, struct meter *meter) {
    size_t sample = 0;
    while (sample < lines->count &&
           (lines->at[sample].use != LINE_BOARD ||
            (is_short_number(&lines->at[sample]) && is_one_line_board(lines, sample))))
        sample++;
    bool has_larger = sample < lines->count;
    if (!has_larger)
        for (sample = 0; sample < lines->count && lines->at[sample].use != LINE_BOARD;) sample++;
    if (sample == lines->count) return;
    struct model model = model_of(lines, sample, lines_board_end(lines, sample));
    model.row_cells = 0;
    for (size_t i = 0; i < lines->count && meter_spend(meter, WORK_CELL); i++) {
        struct line *line = &lines->at[i];
        if (is_one_line_board(lines, i) && is_short_number(line) && line->follows_caption &&
            has_larger && line->cells != model.cells)
            line->use = LINE_NUMBER;
        if (line->use > LINE_NUMBER || line->is_caption || line->role || states_size(line))
            continue;
        bool is_stray_word = line->is_packed && !line->is_prose && !line->is_number &&
                             !line->follows_gap && !line->follows_caption && i > 0 &&
                             is_one_line_board(lines, i - 1) && is_one_line_board(lines, i + 1);
        if (is_stray_word ||
            (is_one_line_board(lines, sample) && line->cells >= 4 &&
             line->is_packed == model.is_packed && line_is_like(&model, line->text, meter)))
            line->use = LINE_BOARD;
    }
}

/* Whether a line is a last row that is left over below a grid. The stray one may be any of them. */
static bool is_spare_row(const struct cutter *cutter, size_t index) {
    const struct line *line = &cutter->lines->at[index];
    bool is_last = index + 1 == cutter->lines->count || line[1].follows_gap || line[1].is_prose;
    return is_last && !line->follows_gap && line[-1].use == LINE_MORE && !line->is_prose &&
           !line->stands_alone && !line->role && line->is_packed == line[-1].is_packed &&
           line->cells == line[-1].cells && line->cells > 1 &&
           line->has_word <= line[-1].has_word &&
           (!line->is_pair || index + 1 == cutter->lines->count) &&
           weigh(cutter, index, index + 1) == VERDICT_BAD;
}

/* Whatever follows "goal:" is meant as one, but for a number of moves. After "start:", so is a long
 * word, but not a date or a time. */
static bool is_meant_as_board(const struct line *line) {
    if (!line->follows_caption || !line[-1].role) return false;
    if (line[-1].role != TITLE_GOAL) return !line->has_digits && line->cells >= 4;
    return !line->has_digits || (line->is_packed && line->cells >= FEWEST_PACKED_CELLS);
}

void lines_cut(struct lines *lines, const struct judge *judge) {
    struct cutter cutter = {
        .lines = lines, .judge = judge, .is_sized = judge->width > 0, .sides = SPAN("")};
    lines_mark_titled_pairs(lines, judge);
    for (size_t first = 0; first < lines->count && meter_spend(judge->meter, WORK_LINE);) {
        struct line *line = &lines->at[first];
        /* The title of a grid that is marked already. */
        if (first + 1 < lines->count && line[1].use == LINE_BOARD) {
            cutter.is_sized |= states_size(line);
            first = lines_board_end(lines, first + 1);
            continue;
        }
        if (is_spare_row(&cutter, first)) {
            lines->at[first++].use = LINE_MORE;
            continue;
        }
        size_t end = board_end(&cutter, first);
        if (end == first && is_meant_as_board(line)) end++;
        if (end > first) {
            mark_board(&cutter, first, end);
            cutter.paragraphs[0].trials = cutter.paragraphs[1].trials = 0;
            first = end;
            continue;
        }
        line->use = line->is_number ? LINE_NUMBER : LINE_TITLE;
        cutter.is_sized |= states_size(line);
        if (line->is_pair) cutter.sides = line->text;
        first++;
    }
    compare_with_boards(lines, judge->meter);
}
