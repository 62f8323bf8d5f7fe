#include "text/file/document.h"

#include "core/error.h"
#include "text/utf8.h"

#include <stdlib.h>

/* Whether a text may be read as one board before anything else is tried. That reading drops
 * nothing, and so wins. But a comment may be a key or hide a cell, and in a goal, whose labels may
 * be any words, a title would pass for a row. */
static bool may_be_one_board(struct span text, const struct file_options *options) {
    if (!grid_check_size(text.bytes, options->rules.field, NULL)) return false;
    if (options->column || options->has_pairs || span_has(text, '#')) return false;
    if (span_has(text, '/') && memmem(text.start, text.bytes, "//", 2)) return false;
    if (!options->rules.is_goal) return true;
    struct span first_words = {text.start, strcspn(text.start, ":=\n")};
    return key_of(first_words) == NO_KEY && !starts_json_objects(text);
}

static void decide_form(struct document *document) {
    struct file_reader *file = &document->file;
    document->table = calloc(1, sizeof *document->table);
    if (!document->table) {
        error_no_memory(&file->refusal);
    } else if (table_open(document->table, file, document->text)) {
        document->form = FORM_TABLE;
    } else {
        listing_open(&document->listing, file, document->text);
        /* A text in which no board is found counts as a bad board, for the sake of its message. */
        if (document->listing.record_count > 0) document->form = FORM_LISTING;
    }
}

static bool check_refusal(const struct document *document, taquin_error *error) {
    if (!meter_finish(document->file.options.meter, error)) return false;
    if (file_is_refused(&document->file) && error) *error = document->file.refusal;
    return !file_is_refused(&document->file);
}

/* The start of `rest`, in whole characters. A long text is passed piece by piece, with the meter
 * counting, so that a caller who has mapped it from a file can drop the pages behind. */
static struct span first_piece(struct span rest, struct meter *meter) {
    enum { PIECE_BYTES = 32 << 10 };
    size_t bytes = rest.bytes < PIECE_BYTES ? rest.bytes : PIECE_BYTES;
    /* 10xxxxxx continues a character of UTF-8. */
    while (bytes < rest.bytes && (rest.start[bytes] & 0xc0) == 0x80) bytes++;
    if (bytes < rest.bytes) meter_spend(meter, WORK_BYTE * bytes);
    return (struct span){rest.start, bytes};
}

/* A text as the lexer needs it: a copy, unless `is_in_place`. NULL with the error. */
static char *checked_text(struct span text, bool is_in_place, const struct file_options *options,
                          taquin_error *error) {
    const char *field = options->rules.field;
    meter_expect(options->meter, text.bytes);
    for (size_t done = 0; done < text.bytes;) {
        struct span piece =
            first_piece(span_between(text.start + done, span_end(text)), options->meter);
        done += piece.bytes;
        if (utf8_check(piece.start, piece.bytes, TAQUIN_INVALID_BOARD, field, NULL)) continue;
        /* Only the whole text gives the fault's line. */
        utf8_check(text.start, text.bytes, TAQUIN_INVALID_BOARD, field, error);
        return NULL;
    }
    char *own =
        is_in_place ? (char *)text.start : strndup(text.bytes ? text.start : "", text.bytes);
    if (!own) error_no_memory(error);
    /* Inside a JSON string, U+2028 ends no line. */
    if (!own || starts_json_objects(text)) return own;
    for (size_t done = 0; done < text.bytes;) {
        size_t bytes =
            first_piece(span_between(own + done, own + text.bytes), options->meter).bytes;
        text_unify_line_ends(own + done, bytes);
        done += bytes;
    }
    return own;
}

bool document_open(struct document *document, struct span text, bool is_stream,
                   taquin_error *error) {
    struct file_reader *file = &document->file;
    document->text =
        (struct span){checked_text(text, document->is_in_place, &file->options, error), text.bytes};
    if (!document->text.start) return false;
    struct passage whole = {.text = document->text, .line = 1};
    if (is_stream) {
        document->form = FORM_STREAM;
        stream_open(&document->stream, file, document->text);
    } else if (!may_be_one_board(whole.text, &file->options) ||
               file_try(file, &whole, (struct stated_size){0}) != BOARD_GOOD) {
        decide_form(document);
    }
    return check_refusal(document, error);
}

bool document_next(struct document *document, struct taquin_record *record, taquin_error *error) {
    record_start(record);
    bool has_record = false;
    switch (document->form) {
    case FORM_TABLE: has_record = table_next(document->table, record); break;
    case FORM_LISTING: has_record = listing_next(&document->listing, record); break;
    case FORM_STREAM: has_record = stream_next(&document->stream, record); break;
    default:
        record->board = (struct passage){.text = document->text, .line = 1};
        has_record = document->records_done == 0 && span_trimmed(document->text).bytes > 0;
    }
    document->records_done++;
    if (!check_refusal(document, error)) return false;
    return has_record || error_set(error, TAQUIN_OK, NULL, "there are no more boards");
}

double document_progress(const struct document *document) {
    const char *at = span_end(document->text);
    if (document->form == FORM_TABLE) at = document->table->position.at;
    if (document->form == FORM_LISTING) at = document->listing.reader.walker.position.at;
    if (document->form == FORM_STREAM) at = document->stream.at;
    return (double)(at - document->text.start + 1) / (double)(document->text.bytes + 1);
}

void document_free(struct document *document) {
    if (document->table) table_free(document->table);
    free(document->table);
    file_reader_free(&document->file);
    if (!document->is_in_place) free((char *)document->text.start);
}

/* ---- A spelling of one board ----------------------------------------------------------------- */

static bool take_cells(struct spelling_source *source, const taquin_spelling *spelling,
                       const struct file_options *options, taquin_error *error) {
    const char *field = options->rules.field;
    size_t count = spelling->cell_count;
    if (spelling->row_cells && count % spelling->row_cells)
        return error_set(error, TAQUIN_INVALID_BOARD, field, "%zu cells do not make rows of %zu",
                         count, spelling->row_cells);
    if (count > MAX_TOKENS)
        return tokens_fail(&(struct tokens){.fault = LEXER_TOO_MANY_CELLS}, field, error);
    source->cells = malloc((count + 1) * sizeof *source->cells);
    if (!source->cells) return error_no_memory(error);
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        struct span cell = source->cells[i] = span_of(spelling->cells[i]);
        bytes += cell.bytes;
        if (!grid_check_size(bytes, field, error)) return false;
        if (!utf8_check(cell.start, cell.bytes, TAQUIN_INVALID_BOARD, field, error)) return false;
    }
    meter_expect(options->meter, bytes + count);
    source->record.board = (struct passage){.text = SPAN(""),
                                            .form = PASSAGE_CELLS,
                                            .count = (uint32_t)count,
                                            .cells = source->cells,
                                            .row_cells = spelling->row_cells};
    return true;
}

/* Reads a text that is more than a board, or is a bad one. */
static bool read_only_record(struct spelling_source *source, struct span text,
                             const struct file_options *options, record_reader *read, void *context,
                             taquin_error *error) {
    struct document *document = source->document = calloc(1, sizeof *document);
    if (!document) return error_no_memory(error);
    document->file.options = *options;
    document->text = text;
    source->text = NULL;
    decide_form(document);
    if (!check_refusal(document, error)) return false;
    if (document->form == FORM_ONE_BOARD) return read(context, &source->record, error);
    if (!document_next(document, &source->record, error)) {
        if (error->code != TAQUIN_OK) return false;
        return error_set(error, TAQUIN_INVALID_BOARD, options->rules.field,
                         "the table has no rows");
    }
    if (!read(context, &source->record, error)) return false;
    struct taquin_record second;
    taquin_error end;
    bool has_second = document_next(document, &second, &end);
    if (has_second) {
        error_set(error, TAQUIN_INVALID_BOARD, options->rules.field,
                  "the text holds several boards (the second starts on line %u). Send one board, "
                  "title the second 'Goal:', or use /batch with a request for each",
                  second.board.line);
        error->line = second.board.line;
    }
    record_release(&second);
    return !has_second && check_refusal(document, error);
}

bool spelling_read_one(struct spelling_source *source, const taquin_spelling *spelling,
                       const struct file_options *options, record_reader *read, void *context,
                       taquin_error *error) {
    if (!spelling->text)
        return take_cells(source, spelling, options, error) &&
               read(context, &source->record, error);
    struct span text = {spelling->text, spelling->text_bytes};
    if (!grid_check_size(text.bytes, options->rules.field, error)) return false;
    text.start = source->text = checked_text(text, false, options, error);
    if (!source->text) return false;
    source->record.board = (struct passage){.text = text, .line = 1};
    if (may_be_one_board(text, options)) {
        if (read(context, &source->record, error)) return true;
        if (error->code == TAQUIN_OUT_OF_MEMORY || error->code == TAQUIN_STOPPED) return false;
    }
    return read_only_record(source, text, options, read, context, error);
}

void spelling_source_free(struct spelling_source *source) {
    record_release(&source->record);
    if (source->document) document_free(source->document);
    free(source->document);
    free(source->cells);
    free(source->text);
}
