#include "core/read/stream.h"

#include "core/read/sheet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The tokenizer takes only so many cells at once, so a longer line is cut at a space. */
enum { MAX_PIECE_BYTES = 1 << 16 };

struct stream {
    struct span text;
    size_t width, cells;
    bool is_flat, is_packed;
    const char *at;
    struct tokens tokens; /* of the piece before `at` */
    size_t next_cell;
    struct span rest; /* of a packed word */
    char *board;
};

static bool scan_piece(struct stream *stream) {
    size_t left = (size_t)(stream->text.start + stream->text.bytes - stream->at);
    if (left == 0 || stream->tokens.fault) return false;
    struct span piece = {stream->at, left < MAX_PIECE_BYTES ? left : MAX_PIECE_BYTES};
    const char *stop = memchr(piece.start, '\n', piece.bytes);
    if (!stop && piece.bytes < left) {
        stop = piece.start + piece.bytes;
        stop += strcspn(stop, memchr(piece.start, '#', piece.bytes) ? "\n" : " \t\n,;");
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
    if (stream->is_packed && cell->bytes > 0) cell->bytes = text_character_bytes(*cell);
    stream->rest = (struct span){cell->start + cell->bytes, stream->rest.bytes - cell->bytes};
    return true;
}

static void rewind_stream(struct stream *stream) {
    stream->at = stream->text.start;
    stream->next_cell = stream->tokens.cell_count = 0;
}

/* Words are packed cells when nearly none is a blank or a digit, and a first number is a case count
 * when the cells after it make whole boards, or as many as it says. */
static void survey(struct stream *stream) {
    size_t words = 0;
    size_t short_words = 0;
    size_t characters = 0;
    struct span first = {"", 0};
    for (struct span word; next_word(stream, &word); words++) {
        if (words == 0) first = word;
        short_words += words > 0 && (word.bytes == 1 || is_blank_mark(word));
        characters += text_character_count(word);
    }
    stream->is_packed = short_words == 0 && (words % stream->cells > 1 || words < stream->cells ||
                                             characters % stream->cells <= first.bytes);
    size_t after_first = stream->is_packed ? characters - first.bytes : words - 1;
    int64_t count = 0;
    bool is_number = words > 1 && span_to_number(first, &count);
    bool is_whole = (stream->is_packed ? characters : words) % stream->cells == 0;
    rewind_stream(stream);
    if (is_number && !is_whole && after_first % stream->cells == 0) next_word(stream, &first);
}

struct stream *stream_new(struct span text, size_t width, size_t height, bool is_flat) {
    struct stream *stream = malloc(sizeof *stream);
    if (!stream) return NULL;
    *stream = (struct stream){.text = text,
                              .width = width,
                              .cells = width * height,
                              .is_flat = is_flat,
                              .at = text.start};
    survey(stream);
    return stream;
}

bool stream_next(struct stream *stream, struct span *board, const char **source) {
    free(stream->board);
    stream->board = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&stream->board, &bytes);
    if (!out) return false;
    size_t count = 0;
    for (struct span cell; count < stream->cells && next_cell(stream, &cell); count++) {
        if (count == 0) *source = cell.start;
        char quote = memchr(cell.start, '"', cell.bytes) ? '\'' : '"';
        if (count > 0) fputc(count % stream->width || stream->is_flat ? ' ' : '/', out);
        if (cell.bytes > 0 && is_plain_label(cell))
            fwrite(cell.start, 1, cell.bytes, out);
        else
            fprintf(out, "%c%.*s%c", quote, (int)cell.bytes, cell.start, quote);
    }
    if (fclose(out) != 0 || stream->tokens.fault) return false;
    *board = (struct span){count > 0 ? stream->board : NULL, bytes};
    return true;
}

void stream_free(struct stream *stream) {
    if (!stream) return;
    tokens_free(&stream->tokens);
    free(stream->board);
    free(stream);
}
