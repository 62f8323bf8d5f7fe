/* Lines are rows of one grid when they hold different labels, and boards of their own when they
 * hold the same ones. */
#include "core/read/split.h"

#include "core/error.h"
#include "core/label_list.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "core/read/stream.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { DEFAULT_SIDE = 4, LABEL_BITS = 1 << 20, MAX_PREFACE_LINES = READING_MAX_IGNORED - 1 };

enum line_kind { LINE_END, LINE_EMPTY, LINE_NUMBER, LINE_TITLE, LINE_ROW, LINE_BOARD };

/* A line, with those that follow while its brackets are open. */
struct line {
    enum line_kind kind;
    struct span text;
    size_t cells;
    bool is_packed;
};

struct taquin_splitter {
    char *text;
    const char *at, *end;
    const char *counted; /* up to where lines have been counted */
    uint32_t line;
    bool is_magic, has_started;
    const taquin_read_options *given;
    size_t width, height;
    struct tokens tokens; /* of the line last looked at */
    struct stream *stream;
    bool out_of_memory;
    uint8_t *seen; /* a bit for the hash of each label of the grid in hand */
};

static bool reads_alone(const taquin_splitter *splitter, struct span text) {
    taquin_spelling spelling = {.text = text.start, .text_bytes = text.bytes};
    taquin_error error;
    if (splitter->is_magic) {
        struct label_list list;
        bool is_read = label_list_read_one(&list, &spelling, "target", &error);
        if (is_read) label_list_free(&list);
        return is_read;
    }
    taquin_puzzle *puzzle = puzzle_read_one(&spelling, splitter->given, &error);
    free(puzzle);
    return puzzle != NULL;
}

/* The end of the line at `at`, or of the one that closes its brackets before an empty line. */
static const char *logical_end(const char *at, const char *end) {
    const char *first_end = NULL;
    for (int depth = 0, lines = 0; at < end && lines <= MAX_CELLS; lines++) {
        const char *stop = at + strcspn(at, "\n");
        for (const char *c = at; c < stop && *c != '#'; c++)
            depth += (*c == '[' || *c == '(' || *c == '{') - (*c == ']' || *c == ')' || *c == '}');
        if (depth <= 0) return stop;
        if (first_end && (stop == at || (*at == '[' && at[1] == '['))) break;
        if (!first_end) first_end = stop;
        at = stop + 1;
    }
    return first_end ? first_end : end;
}

static void classify(const taquin_splitter *splitter, struct line *line) {
    const struct tokens *tokens = &splitter->tokens;
    const struct row *row = &tokens->rows[tokens->row_count - 1];
    size_t filled = 0;
    size_t semicolons = 0;
    struct span word = {0};
    for (const struct cell *cell = tokens->cells + row->first;
         cell < tokens->cells + tokens->cell_count; cell++) {
        if (cell->text.bytes > 0) word = cell->text, filled++;
        semicolons += cell->follows_semicolon;
    }
    line->is_packed = (filled == 1 && row->count == 1) ||
                      (filled == 2 && row->count == 2 && !is_plain_label(word) &&
                       text_character_count(row->text) <= 8);
    line->cells = line->is_packed ? text_character_count(span_trimmed(row->text)) : filled;
    bool has_rows = tokens->row_count > 1U + tokens->rows[0].is_caption ||
                    (semicolons > 0 && semicolons + 1 < filled && filled >= 4);
    bool may_be_row_strings =
        filled > 1 &&
        (!is_plain_label(word) || (word.bytes > 2 && *word.start != '0') ||
         tokens->cells[row->first].is_quoted) &&
        text_character_count(word) > 1 &&
        text_character_count(word) == text_character_count(tokens->cells[row->first].text);
    if (has_rows || (may_be_row_strings && reads_alone(splitter, line->text)))
        line->kind = LINE_BOARD;
    else if (row_is_number(tokens, row))
        line->kind = LINE_NUMBER;
    else
        line->kind = row_is_title(tokens, row) ? LINE_TITLE : LINE_ROW;
}

/* The first line from `at` on that is not a comment or a border. */
static struct line line_at(taquin_splitter *splitter, const char *at) {
    while (at < splitter->end) {
        struct line line = {
            LINE_BOARD, {at, (size_t)(logical_end(at, splitter->end) - at)}, 0, false};
        if (!tokens_scan(&splitter->tokens, line.text)) {
            splitter->out_of_memory |= splitter->tokens.fault == TAQUIN_OUT_OF_MEMORY;
            splitter->tokens.cell_count = 0;
            return line;
        }
        if (splitter->tokens.row_count > 0) {
            classify(splitter, &line);
            return line;
        }
        struct span bare = span_trimmed(line.text);
        line.kind = LINE_EMPTY;
        if (bare.bytes == 0 || (!splitter->tokens.has_border && *bare.start != '#')) return line;
        at += line.text.bytes + 1;
    }
    return (struct line){LINE_END, {splitter->end, 0}, 0, false};
}

static struct line line_after(taquin_splitter *splitter, const struct line *line) {
    const char *end = line->text.start + line->text.bytes;
    return line_at(splitter, end + (end < splitter->end));
}

static size_t hash_of(struct span label) {
    int64_t number = 0;
    if (span_to_number(label, &number)) return (size_t)number % (LABEL_BITS / 2);
    return LABEL_BITS / 2 + XXH3_64bits(label.start, label.bytes) % (LABEL_BITS / 2);
}

/* Marks or unmarks the labels of a line, and returns how many were marked already. */
static size_t mark_labels(taquin_splitter *splitter, const struct line *line, bool marked) {
    size_t count = 0;
    if (!tokens_scan(&splitter->tokens, line->text)) return 0;
    for (size_t i = 0; i < splitter->tokens.cell_count; i++)
        for (struct span rest = splitter->tokens.cells[i].text; rest.bytes > 0;) {
            struct span label = {rest.start,
                                 line->is_packed ? text_character_bytes(rest) : rest.bytes};
            rest = (struct span){rest.start + label.bytes, rest.bytes - label.bytes};
            size_t hash = hash_of(label);
            count += splitter->seen[hash / 8] >> hash % 8 & 1;
            splitter->seen[hash / 8] &= (uint8_t) ~(1 << hash % 8);
            splitter->seen[hash / 8] |= (uint8_t)(marked << hash % 8);
        }
    return count;
}

static bool may_be_row(const struct line *line) {
    return line->kind >= LINE_NUMBER && line->kind <= LINE_ROW;
}

static bool starts_grid(taquin_splitter *splitter, const struct line *first) {
    if (!may_be_row(first) || first->cells < 2 - (size_t)!first->is_packed) return false;
    struct line second = line_after(splitter, first);
    if (!may_be_row(&second)) return false;
    if (splitter->is_magic) return first->cells == 4 && second.cells == 4;
    if (splitter->width && first->cells > splitter->width + 1) return false;
    size_t fewer = first->cells < second.cells ? first->cells : second.cells;
    size_t slack = first->kind == LINE_ROW && second.kind == LINE_ROW && fewer < 9 ? 2 : 1;
    if (first->cells + second.cells - 2 * fewer > slack || first->is_packed != second.is_packed)
        return false;
    mark_labels(splitter, first, true);
    size_t shared = mark_labels(splitter, &second, false);
    mark_labels(splitter, first, false);
    return 2 * shared <= fewer;
}

/* The last row of a grid. It ends where its labels start to repeat, but not before it is square. */
static struct line last_of_grid(taquin_splitter *splitter, const struct line *first) {
    struct line last = *first;
    size_t width = splitter->width ? splitter->width : first->cells;
    size_t rows = 1;
    mark_labels(splitter, first, true);
    for (; rows != splitter->height; rows++) {
        struct line next = line_after(splitter, &last);
        if (!may_be_row(&next)) break;
        if (rows == 1 && !splitter->width && next.cells == width + 1) width++;
        bool repeats = 2 * mark_labels(splitter, &next, true) > next.cells;
        bool is_other =
            next.cells + 1 < width || next.cells > width + 1 || next.is_packed != first->is_packed;
        bool may_end = !splitter->height && (rows >= width || splitter->width);
        if ((may_end && (repeats || is_other)) ||
            (is_other && next.kind == LINE_NUMBER && next.is_packed && width > 2)) {
            mark_labels(splitter, &next, false);
            break;
        }
        last = next;
    }
    struct line line = *first;
    for (size_t row = 0; row < rows; row++, line = line_after(splitter, &line))
        mark_labels(splitter, &line, false);
    return last;
}

/* The lines from `first` up to an empty one, if together they are one board; else an empty span. */
static struct span whole_paragraph(taquin_splitter *splitter, const struct line *first) {
    struct line last = *first;
    struct line next = *first;
    for (size_t cells = 0; next.kind > LINE_EMPTY; next = line_after(splitter, &last)) {
        cells += next.kind == LINE_BOARD ? MAX_CELLS / 2 : next.cells;
        if (cells > 2 * MAX_CELLS) return (struct span){0};
        last = next;
    }
    struct span text = {first->text.start,
                        (size_t)(last.text.start - first->text.start) + last.text.bytes};
    return reads_alone(splitter, text) ? text : (struct span){0};
}

/* The last line of the board that starts at `first`, or that `first` is the preface of. */
static struct line last_of_board(taquin_splitter *splitter, struct line first, bool is_fresh) {
    struct line line = first;
    for (int count = 0; count <= MAX_PREFACE_LINES && line.kind > LINE_EMPTY; count++) {
        bool is_size = line.kind == LINE_ROW && line.cells == 2 && count == 0 &&
                       line_after(splitter, &line).cells > 2;
        if (!is_size && starts_grid(splitter, &line)) return last_of_grid(splitter, &line);
        bool is_preface = is_size || line.kind == LINE_NUMBER || line.kind == LINE_TITLE;
        if (!is_preface || reads_alone(splitter, line.text))
            return is_fresh || count == 0 ? line : first;
        /* A long word or number may be a mistyped board, and must not pass for a title. */
        if (line.is_packed && line.kind == LINE_NUMBER && line.cells >= 7) break;
        line = line_after(splitter, &line);
    }
    return first;
}

/* Passes a case count, and titles that stand apart, at the top of a text. */
static void pass_heading(taquin_splitter *splitter) {
    for (int count = 0; count < 2 * MAX_PREFACE_LINES; count++) {
        struct line line = line_at(splitter, splitter->at);
        struct line next = line_after(splitter, &line);
        bool is_count = line.kind == LINE_NUMBER && line.cells < 7 &&
                        !starts_grid(splitter, &line) && !whole_paragraph(splitter, &line).start;
        bool is_heading = line.kind == LINE_TITLE && next.kind == LINE_EMPTY &&
                          !reads_alone(splitter, line.text) && (!line.is_packed || line.cells < 8);
        if (next.kind == LINE_END || (!is_count && !is_heading && line.kind != LINE_EMPTY)) return;
        splitter->at = next.text.start;
        if (is_count) return;
    }
}

static struct span next_by_lines(taquin_splitter *splitter) {
    struct span whole = {splitter->at, (size_t)(splitter->end - splitter->at)};
    bool is_fresh = !splitter->has_started;
    splitter->has_started = true;
    if (is_fresh && reads_alone(splitter, whole)) {
        splitter->at = splitter->end;
        return whole;
    }
    if (is_fresh) pass_heading(splitter);
    struct line first = line_at(splitter, splitter->at);
    for (; first.kind == LINE_EMPTY; is_fresh = true) first = line_after(splitter, &first);
    if (first.kind == LINE_END) return (struct span){0};
    struct span last = is_fresh ? whole_paragraph(splitter, &first) : (struct span){0};
    if (!last.start) last = last_of_board(splitter, first, is_fresh).text;
    const char *end = last.start + last.bytes;
    splitter->at = end + (end < splitter->end);
    return (struct span){first.text.start, (size_t)(end - first.text.start)};
}

taquin_splitter *taquin_splitter_new(const char *text, size_t text_bytes, taquin_split how,
                                     const taquin_read_options *options, taquin_error *error) {
    char *decoded = text_decode(text, text_bytes, TAQUIN_INVALID_BOARD, "board", error);
    if (!decoded) return NULL;
    taquin_read_options chosen = TAQUIN_READ_OPTIONS_INIT;
    options_adopt(&chosen, options);
    bool is_magic = how == TAQUIN_SPLIT_MAGIC_LINES || how == TAQUIN_SPLIT_MAGIC_STREAM;
    bool is_stream = how == TAQUIN_SPLIT_STREAM || how == TAQUIN_SPLIT_MAGIC_STREAM;
    size_t width = is_magic ? 4 : (size_t)(chosen.width > 0 ? chosen.width : 0);
    size_t height = is_magic ? 2 : (size_t)(chosen.height > 0 ? chosen.height : 0);
    size_t stream_width = width ? width : DEFAULT_SIDE;
    struct span all = {decoded, strlen(decoded)};
    taquin_splitter *splitter = malloc(sizeof *splitter);
    if (splitter)
        *splitter = (taquin_splitter){
            .text = decoded,
            .at = decoded,
            .end = decoded + all.bytes,
            .counted = decoded,
            .line = 1,
            .is_magic = is_magic,
            .given = options,
            .width = width,
            .height = height,
            .stream = is_stream
                          ? stream_new(all, stream_width, height ? height : stream_width, is_magic)
                          : NULL,
            .seen = calloc(LABEL_BITS / 8, 1)};
    if (splitter && splitter->seen && (splitter->stream || !is_stream)) return splitter;
    if (!splitter) free(decoded);
    taquin_splitter_free(splitter);
    error_no_memory(error);
    return NULL;
}

bool taquin_splitter_next(taquin_splitter *splitter, taquin_spelling *board, uint32_t *line,
                          taquin_error *error) {
    struct span text = {0};
    if (splitter->stream)
        splitter->out_of_memory = !stream_next(splitter->stream, &text, &splitter->at);
    else
        text = next_by_lines(splitter);
    if (splitter->out_of_memory) return error_no_memory(error);
    if (!text.start) return error_set(error, TAQUIN_OK, NULL, "there are no more boards");
    for (const char *start = splitter->stream ? splitter->at : text.start;
         splitter->counted < start;)
        splitter->line += *splitter->counted++ == '\n';
    *board = (taquin_spelling){.text = text.start, .text_bytes = text.bytes};
    *line = splitter->line;
    return true;
}

double taquin_splitter_progress(const taquin_splitter *splitter) {
    return (double)(splitter->at - splitter->text + 1) /
           (double)(splitter->end - splitter->text + 1);
}

void taquin_splitter_free(taquin_splitter *splitter) {
    if (!splitter) return;
    tokens_free(&splitter->tokens);
    stream_free(splitter->stream);
    free(splitter->seen);
    free(splitter->text);
    free(splitter);
}

static void blame_several(const taquin_spelling *text, taquin_split how,
                          const taquin_read_options *options, taquin_error *error) {
    taquin_splitter *splitter =
        taquin_splitter_new(text->text, text->text_bytes, how, options, NULL);
    taquin_spelling board = {0};
    uint32_t line = 0;
    int count = 0;
    while (splitter && count < 2 && taquin_splitter_next(splitter, &board, &line, NULL) &&
           reads_alone(splitter, (struct span){board.text, board.text_bytes}))
        count++;
    taquin_splitter_free(splitter);
    if (count < 2) return;
    error_set(error, TAQUIN_INVALID_BOARD, how == TAQUIN_SPLIT_LINES ? "board" : error->field,
              "the text holds several boards (the second starts on line %u); send one, or use "
              "/batch with a request for each",
              line);
    error->line = line;
}

void split_blame_several(const taquin_spelling *text, const taquin_read_options *options,
                         taquin_error *error) {
    blame_several(text, TAQUIN_SPLIT_LINES, options, error);
}

void split_blame_several_magic(const taquin_spelling *text, taquin_error *error) {
    blame_several(text, TAQUIN_SPLIT_MAGIC_LINES, NULL, error);
}
