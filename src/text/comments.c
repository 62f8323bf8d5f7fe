/* A mark starts a comment only where it cannot be part of a board: '#' may be a cell, and "//" may
 * end a row. Each is told by counting labels, roughly, on its line and on the lines beside it. */
#include "text/comments.h"

#include "text/grid.h"
#include "text/quoting.h"

#include <ctype.h>

#define SEPARATORS " \t,;|/[](){}"

/* The labels of a piece of a line. Those of a single word are its characters. */
struct tally {
    size_t count;
    uint64_t values; /* a bit for each tile's value, modulo 64 */
    int64_t highest;
    bool is_packed, has_word, has_blank, has_repeat, has_letter, has_lower_case;
};

static void count_label(struct tally *tally, struct span label) {
    int64_t value = 0;
    tally->count++;
    if (span_equals(label, SPAN("#"))) return;
    tally->has_blank |= is_blank_mark(label);
    tally->has_word |= !is_plain_label(label);
    tally->has_lower_case |= islower((uint8_t)*label.start);
    tally->has_letter |= is_letter(*label.start) && !is_blank_mark(label);
    if (is_blank_mark(label)) return;
    if (!span_to_number(label, &value)) value = (*label.start | 32) - 'a' + 10;
    tally->has_repeat |= tally->values >> (value & 63) & 1 && value < 64;
    tally->values |= (uint64_t)(value < 64) << (value & 63);
    if (value > tally->highest) tally->highest = value;
}

static struct tally tally_of(const char *at, const char *end, struct meter *meter) {
    struct tally tally = {0};
    struct span word = {0};
    for (; at < end && meter_spend(meter, WORK_CELL); at++) {
        if (strchr(SEPARATORS, *at)) continue;
        word.start = at;
        while (at < end && !strchr(SEPARATORS, *at) && meter_spend(meter, WORK_BYTE)) at++;
        word.bytes = (size_t)(at - word.start);
        count_label(&tally, word);
    }
    if (tally.count != 1 || word.bytes > MAX_TITLE_BYTES) return tally;
    tally = (struct tally){.is_packed = true};
    for (size_t i = 0; i < word.bytes; i++) count_label(&tally, (struct span){word.start + i, 1});
    return tally;
}

/* The line in hand, with the text around it. */
struct place {
    const char *text, *line, *line_end;
    bool blank_is_hash;
    struct meter *meter;
};

/* Moves `line` to the start of the line below or above, and tallies that up to any comment. */
static struct tally neighbour(const struct place *place, const char **line, bool is_below) {
    const char *edge = is_below ? strchr(*line, '\n') : *line > place->text ? *line - 1 : NULL;
    if (!edge) return (struct tally){0};
    if (!is_below) edge = memrchr(place->text, '\n', (size_t)(edge - place->text));
    *line = edge ? edge + 1 : place->text;
    return tally_of(*line, *line + strcspn(*line, is_below ? "\n#" : "\n\r"), place->meter);
}

/* Whether the line, with '#' as a cell, is one more row of those around it: as long as they are,
 * and with tiles that they lack and have room for. */
static bool is_further_row(const struct place *place, const struct tally *line) {
    enum { MAX_ROWS = 8, LETTER_OFFSET = 9 };
    uint64_t values = 0;
    int64_t rows = 0;
    bool has_lower_case = false;
    for (int is_below = 0; is_below < 2; is_below++)
        for (const char *at = place->line; rows < MAX_ROWS; rows++) {
            struct tally other = neighbour(place, &at, is_below);
            if (other.count != line->count || other.is_packed != line->is_packed ||
                other.has_word || (values & other.values))
                break;
            values |= other.values;
            has_lower_case |= other.has_lower_case;
        }
    /* What is left of fewer rows would be refused anyway. */
    bool may_leave_board = rows >= 2 || (rows == 1 && line->count >= 4);
    int64_t room = (rows + 1) * (int64_t)line->count + (line->has_letter ? LETTER_OFFSET : 0);
    return may_leave_board && !(values & line->values) && line->has_lower_case <= has_lower_case &&
           (line->highest <= room || rows == MAX_ROWS);
}

/* "#REF!", "#N/A", "#DIV/0!", "#NAME?" and "####". */
static bool is_spreadsheet_error(const char *hash) {
    size_t name = strspn(hash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const char *after = hash + 1 + name;
    if (name == 0) return strchr(",;", hash[strspn(hash, "#")]) && hash[strspn(hash, "#")];
    return (name >= 3 && (*after == '!' || *after == '?') && strchr(" \t,;|\n", after[1])) ||
           strncmp(hash, "#N/A", 4) == 0;
}

static bool hash_is_cell(const struct place *place, const char *hash) {
    if (is_spreadsheet_error(hash) || hash[1] == '|') return true;
    struct tally line = tally_of(place->line, place->line_end, place->meter);
    bool starts_line = hash == place->line + strspn(place->line, " \t");
    if (place->blank_is_hash && (!starts_line || !line.has_word)) return true;
    const char *above = place->line;
    const char *below = place->line;
    if (place->blank_is_hash)
        return line.count == neighbour(place, &above, false).count ||
               line.count == neighbour(place, &below, true).count;
    if (line.has_word || line.has_repeat) return false;
    if (line.count > 1 && is_further_row(place, &line)) return true;
    /* Or it is the blank that a board on one line lacks, with tiles on both sides. */
    return !starts_line && !line.has_blank && line.highest + 1 == (int64_t)line.count;
}

/* Whether "//" has a row on either side. `row` is where the one before it starts. */
static bool slashes_end_row(const struct place *place, const char *row, const char *slashes) {
    struct tally before = tally_of(row, slashes, place->meter);
    struct tally after =
        tally_of(slashes + 2, slashes + 2 + strcspn(slashes + 2, "/\n"), place->meter);
    return before.count > 1 && before.count == after.count && before.has_word == after.has_word &&
           !(before.values & after.values && !before.has_word);
}

/* Where the line's comment starts, or NULL. Only its first '#' can be a cell by its place. */
static const char *find_comment(const struct place *place) {
    const char *row = place->line;
    bool has_hash_cell = false;
    for (const char *at = place->line; at < place->line_end; at++) {
        if (!meter_spend(place->meter, WORK_BYTE)) return NULL;
        if (is_quote(*at) && (at == place->line || strchr(SEPARATORS, at[-1]))) {
            const char *close = label_closing_quote(at, place->line_end, place->meter);
            if (close && strchr(SEPARATORS "#\n", close[1])) at = close;
        } else if (*at == '#') {
            if (!(has_hash_cell ? is_spreadsheet_error(at) : hash_is_cell(place, at))) return at;
            has_hash_cell = true;
            at += strspn(at + 1, "#");
        } else if (*at == '/') {
            if (at[1] == '/' && !slashes_end_row(place, row, at)) return at;
            at += at[1] == '/';
            row = at + 1;
        }
    }
    return NULL;
}

/* Whether a comment is "goal", "goal: snail" or "goal: " and tiles, rather than prose. */
static bool titles_goal(struct span comment, struct meter *meter) {
    struct span title = {comment.start, strcspn(comment.start, ":=\n")};
    if (title_role(title, false) != TITLE_GOAL) return false;
    struct span rest = {title.start + title.bytes, comment.bytes - title.bytes};
    rest = span_stripped(rest, ":= \t");
    struct tally tally = tally_of(rest.start, rest.start + rest.bytes, meter);
    return rest.bytes == title_goal_name(rest).bytes || (!tally.has_word && tally.has_blank) ||
           (!tally.has_word && !tally.has_lower_case && tally.count >= 4);
}

struct passage comments_mark(struct path *text, struct span blank, struct meter *meter) {
    char *start = (char *)text->steps;
    struct passage first = {0};
    if (!memchr(start, '#', text->count) && !strstr(start, "//")) return first;
    struct place place = {.text = start,
                          .line = start,
                          .blank_is_hash = blank.bytes > 0 && *blank.start == '#',
                          .meter = meter};
    for (uint32_t line = 1; place.line < start + text->count && meter_spend(meter, WORK_LINE);
         line++, place.line = place.line_end + 1) {
        place.line_end = strchrnul(place.line, '\n');
        const char *found = find_comment(&place);
        if (!found) continue;
        char *mark = start + (found - start);
        size_t mark_bytes = strspn(mark, "#/");
        struct span comment = {mark + mark_bytes, (size_t)(place.line_end - mark) - mark_bytes};
        if (found == place.line + strspn(place.line, " \t") && titles_goal(comment, meter)) {
            memset(mark, ' ', mark_bytes);
            continue;
        }
        if (*mark == '/' && !first.text.start) first = (struct passage){comment, line};
        *mark = COMMENT_MARK;
    }
    return first;
}
