#include "text/file/stream.h"

#include <assert.h>

/* The lexer takes only so many cells at once, so a longer line is cut at a separator. */
enum { MAX_PIECE_BYTES = 1 << 16, DEFAULT_SIDE = 4 };

static uint32_t line_at(struct stream *stream, const char *at) {
    if (at > stream->counted) stream->line += count_line_feeds(span_between(stream->counted, at));
    if (at > stream->counted) stream->counted = at;
    return stream->line;
}

static bool scan_piece(struct stream *stream) {
    const char *end = span_end(stream->text);
    if (stream->at == end) return false;
    const char *most = end - stream->at > MAX_PIECE_BYTES ? stream->at + MAX_PIECE_BYTES : end;
    const char *stop = end_of_line(stream->at, most);
    if (stop == most) stop += strcspn(stop, " \t\n,;");
    struct span piece = span_between(stream->at, stop);
    stream->next_word = 0;
    if (!file_scan(stream->file, piece, line_at(stream, stream->at))) return false;
    if (stream->file->tokens.comment) stop = end_of_line(stop, end);
    stream->at = stop + (stop < end);
    return true;
}

/* NULL at the end. */
static const struct cell *next_word(struct stream *stream) {
    const struct tokens *tokens = &stream->file->tokens;
    for (;;) {
        while (stream->next_word == tokens->cell_count)
            if (!scan_piece(stream)) return NULL;
        const struct cell *word = &tokens->cells[stream->next_word++];
        if (word->kind != CELL_EMPTY || word->is_quoted) return word;
    }
}

/* The text of the next cell; its `start` is NULL at the end. */
static struct span next_cell(struct stream *stream) {
    const struct cell *word = stream->rest.bytes == 0 ? next_word(stream) : NULL;
    if (!stream->is_packed) return word ? cell_source(word) : (struct span){0};
    if (word) stream->rest = word->text;
    if (stream->rest.bytes == 0) return (struct span){0};
    struct span cell = {stream->rest.start,
                        grapheme_bytes(stream->rest, stream->file->options.meter)};
    stream->rest = span_between(span_end(cell), span_end(stream->rest));
    return cell;
}

static void rewind_stream(struct stream *stream) {
    stream->at = stream->counted = stream->text.start;
    stream->line = 1;
    stream->next_word = stream->file->tokens.cell_count = 0;
}

/* Drops the number in front, which must be the count of the boards or of their pairs, or a size. */
static void take_count(struct stream *stream, size_t boards) {
    const struct cell *word = next_word(stream);
    if (!word) return;
    stream->count = (struct excerpt){word->text, line_at(stream, word->text.start)};
    size_t number = (size_t)word->value;
    size_t cells = (size_t)stream->size.width * stream->size.height;
    bool is_count = number == boards || (stream->file->options.has_pairs && 2 * number == boards);
    bool is_size = number == stream->size.height || number == cells || number + 1 == cells;
    if (!is_count && !is_size)
        file_refuse(stream->file, stream->count.line,
                    "the first number, %zu, is neither the boards' size nor their count, which is "
                    "%zu; is a cell or a board missing?",
                    number, boards);
}

/* Words are packed cells when none is a blank or a digit, and a first number is no cell when only
 * the cells after it make whole boards. */
static void survey(struct stream *stream, size_t cells) {
    assert(cells > 0);
    size_t words = 0;
    size_t short_words = 0;
    size_t characters = 0;
    struct cell first = {0};
    for (const struct cell *word = next_word(stream); word; word = next_word(stream), words++) {
        if (words == 0) first = *word;
        short_words += words > 0 && (word->text.bytes == 1 || cell_is_blank(word));
        characters += grapheme_count(word->text, stream->file->options.meter);
    }
    bool words_make_boards = words >= cells && words % cells <= 1;
    stream->is_packed =
        short_words == 0 && (!words_make_boards || characters % cells <= first.text.bytes);
    size_t all = stream->is_packed ? characters : words;
    size_t after_first = stream->is_packed ? characters - first.text.bytes : words - 1;
    rewind_stream(stream);
    if (words > 1 && first.kind == CELL_NUMBER && all % cells != 0 && after_first % cells == 0)
        take_count(stream, after_first / cells);
}

void stream_open(struct stream *stream, struct file_reader *file, struct span text) {
    size_t width = file_board_width(file) ? file_board_width(file) : DEFAULT_SIDE;
    size_t height = file->options.rules.height ? file->options.rules.height : width;
    if (file_board_width(file) && file_board_cells(file) >= width)
        height = file_board_cells(file) / width;
    *stream = (struct stream){
        .file = file, .text = text, .size = {(uint16_t)width, (uint16_t)height, .line = 1}};
    file->tokens.has_no_comments = span_has(file->options.rules.blank, '#');
    rewind_stream(stream);
    survey(stream, width * height);
}

/* Its `text.start` is NULL at the end. */
static struct passage next_board(struct stream *stream) {
    struct passage board = {.form = stream->is_packed ? PASSAGE_CHARACTERS : PASSAGE_WORDS};
    for (size_t i = 0; i < (size_t)stream->size.width * stream->size.height; i++) {
        struct span cell = next_cell(stream);
        if (!cell.start) break;
        if (i == 0) board.line = line_at(stream, cell.start);
        board.text = span_between(i == 0 ? cell.start : board.text.start, span_end(cell));
    }
    return board;
}

bool stream_next(struct stream *stream, struct taquin_record *record) {
    dropped_add(&record->dropped, stream->count.text, stream->count.line);
    stream->count.text.bytes = 0;
    record->board = next_board(stream);
    record->size = stream->size;
    record->size.line = record->board.line;
    if (stream->file->options.has_pairs) record->goal = next_board(stream);
    if (stream->file->options.has_pairs && !record->goal.text.start)
        record->fault = "this board has no second one to make a pair with";
    return record->board.text.start && !file_is_refused(stream->file);
}
