/* Takes cells from the lexer a piece at a time, and spells each board anew for the board reader. */
#include "text/stream.h"

#include "core/error.h"
#include "text/grid.h"
#include "text/quoting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The tokenizer takes only so many cells at once, so a longer line is cut at a space. */
enum { MAX_PIECE_BYTES = 1 << 16, DEFAULT_SIDE = 4 };

struct stream {
    struct span text;
    const struct judge *judge;
    size_t width, cells;
    bool is_packed;
    struct span count; /* the number in front, until the first record has reported it */
    size_t board_count;
    const char *at;
    struct tokens tokens; /* of the piece before `at` */
    size_t next_cell;
    struct span rest;    /* of a packed word */
    const char *counted; /* up to where lines have been counted */
    uint32_t line;
};

static bool scan_piece(struct stream *stream) {
    size_t left = (size_t)(stream->text.start + stream->text.bytes - stream->at);
    if (left == 0 || stream->tokens.fault) return false;
    struct span piece = {stream->at, left < MAX_PIECE_BYTES ? left : MAX_PIECE_BYTES};
    const char *stop = memchr(piece.start, '\n', piece.bytes);
    if (!stop && piece.bytes < left) {
        stop = piece.start + piece.bytes;
        stop += strcspn(stop, memchr(piece.start, COMMENT_MARK, piece.bytes) ? "\n" : " \t\n,;");
    }
    if (stop) piece.bytes = (size_t)(stop - piece.start);
    stream->at += piece.bytes + (piece.bytes < left);
    stream->next_cell = 0;
    return tokens_scan(&stream->tokens, piece);
}

static bool next_word(struct stream *stream, struct span *word) {
    for (;;) {
        while (stream->next_cell == stream->tokens.cell_count)
            if (!scan_piece(stream)) return false;
        const struct cell *cell = &stream->tokens.cells[stream->next_cell++];
        *word = cell->text;
        if (word->bytes > 0 || cell->is_quoted) return true;
    }
}

static bool next_cell(struct stream *stream, struct span *cell) {
    if (stream->rest.bytes == 0 && !next_word(stream, &stream->rest)) return false;
    *cell = stream->rest;
    if (stream->is_packed && cell->bytes > 0)
        cell->bytes = text_character_bytes(*cell, stream->tokens.meter);
    stream->rest = (struct span){cell->start + cell->bytes, stream->rest.bytes - cell->bytes};
    return true;
}

static void rewind_stream(struct stream *stream) {
    stream->at = stream->text.start;
    stream->next_cell = stream->tokens.cell_count = 0;
}

/* Words are packed cells when nearly none is a blank or a digit, and a first number is no cell
 * when only the cells after it make whole boards. */
static void survey(struct stream *stream) {
    size_t words = 0;
    size_t short_words = 0;
    size_t characters = 0;
    struct span first = {"", 0};
    for (struct span word; next_word(stream, &word); words++) {
        if (words == 0) first = word;
        short_words += words > 0 && (word.bytes == 1 || is_blank_mark(word));
        characters += text_character_count(word, stream->tokens.meter);
    }
    stream->is_packed = short_words == 0 && (words % stream->cells > 1 || words < stream->cells ||
                                             characters % stream->cells <= first.bytes);
    size_t after_first = stream->is_packed ? characters - first.bytes : words - 1;
    int64_t count = 0;
    bool is_number = words > 1 && span_to_number(first, &count);
    bool is_whole = (stream->is_packed ? characters : words) % stream->cells == 0;
    rewind_stream(stream);
    stream->board_count = after_first / stream->cells;
    if (is_number && !is_whole && after_first % stream->cells == 0)
        next_word(stream, &stream->count);
}

struct stream *stream_new(struct span text, const struct judge *judge) {
    struct stream *stream = malloc(sizeof *stream);
    if (!stream) return NULL;
    size_t width = judge->width ? judge->width : DEFAULT_SIDE;
    *stream = (struct stream){.text = text,
                              .judge = judge,
                              .width = width,
                              .cells = width * (judge->height ? judge->height : width),
                              .at = text.start,
                              .counted = text.start,
                              .line = 1,
                              .tokens.meter = judge->meter};
    survey(stream);
    return stream;
}

static uint32_t line_at(struct stream *stream, const char *at) {
    while (stream->counted < at && meter_spend(stream->tokens.meter, WORK_BYTE))
        stream->line += *stream->counted++ == '\n';
    return stream->line;
}

/* Spells the next board, in rows unless it is the magic board's. Returns its line, or 0 at the end.
 */
static uint32_t spell_board(struct stream *stream, FILE *out) {
    uint32_t line = 0;
    struct span cell;
    for (size_t count = 0; count < stream->cells && next_cell(stream, &cell); count++) {
        if (!meter_spend(stream->tokens.meter, WORK_LINE + cell.bytes)) break;
        if (count == 0) line = line_at(stream, cell.start);
        if (count > 0) fputc(count % stream->width || stream->judge->is_magic ? ' ' : '/', out);
        bool is_quoted =
            !stream->is_packed && stream->tokens.cells[stream->next_cell - 1].is_quoted;
        if (cell.bytes > 0 && is_plain_label(cell))
            fwrite(cell.start, 1, cell.bytes, out);
        else if (is_quoted && is_quote(cell.start[-1]))
            fwrite(cell.start - 1, 1, cell.bytes + 2, out); /* as it was written, quotes and all */
        else
            label_write_quoted(cell.start, cell.bytes, text_sink_of_file(out));
    }
    return line;
}

/* Drops the number in front if it is the count of the boards or of their pairs, or their size. */
static void take_count(struct stream *stream, struct taquin_record *record) {
    int64_t number = 0;
    uint32_t line = line_at(stream, stream->count.start);
    span_to_number(stream->count, &number);
    size_t value = (size_t)number;
    if (value != stream->board_count &&
        (!stream->judge->pairs || 2 * value != stream->board_count) &&
        value != stream->cells / stream->width && value != stream->cells &&
        value + 1 != stream->cells)
        record_refuse(record, stream->judge->field, line,
                      "the first number, %.*s, is neither the boards' size nor their count, which "
                      "is %zu; is a cell or a board missing?",
                      QUOTE(stream->count), stream->board_count);
    record_ignore(record, stream->count, line);
    stream->count.start = NULL;
}

bool stream_next(struct stream *stream, struct taquin_record *record, taquin_error *error) {
    *record = (struct taquin_record){0};
    if (stream->count.start) take_count(stream, record);
    size_t bytes = 0;
    FILE *out = open_memstream(&record->own_text, &bytes);
    if (!out) return error_no_memory(error);
    record->board.line = spell_board(stream, out);
    size_t board_bytes = (size_t)ftell(out);
    fputc('\n', out);
    if (stream->judge->pairs) record->goal.line = spell_board(stream, out);
    bool is_spelled = (fclose(out) == 0 || error_no_memory(error)) &&
                      (!stream->tokens.fault || grid_fail_on(&stream->tokens, "board", error));
    if (!is_spelled || !record->board.line) {
        free(record->own_text);
        record->own_text = NULL;
        return false;
    }
    record->board.text = (struct span){record->own_text, board_bytes};
    if (record->goal.line)
        record->goal.text =
            (struct span){record->own_text + board_bytes + 1, bytes - board_bytes - 1};
    else if (stream->judge->pairs)
        record_refuse(record, stream->judge->field, record->board.line,
                      "this board has no second one to make a pair with");
    return true;
}

double stream_progress(const struct stream *stream) {
    return (double)(stream->counted - stream->text.start + 1) / (double)(stream->text.bytes + 1);
}

void stream_free(struct stream *stream) {
    if (stream) tokens_free(&stream->tokens);
    free(stream);
}
