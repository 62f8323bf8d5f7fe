#include "text/document.h"

#include "core/error.h"
#include "text/comments.h"
#include "text/lexer.h"
#include "text/reading.h"

#include <stdlib.h>

/* Of a text that should be one record, so many are read to see what is wrong with it. */
enum { RECORDS_EXAMINED = 4 };

bool document_decode(struct document *document, struct span raw, const struct judge *judge,
                     taquin_error *error) {
    document->judge = judge;
    if (!text_decode(&document->text, raw, TAQUIN_INVALID_BOARD, judge->field, judge->meter, error))
        return false;
    document->comment = comments_mark(&document->text, judge->blank, judge->meter);
    return true;
}

/* The form of a text that is no bare board. One in which no board is found counts as a bad one. */
static bool decide_form(struct document *document, size_t max_lines, taquin_error *error) {
    struct span text = text_span(&document->text);
    document->records_done = 0;
    if (table_open(&document->table, text, document->judge)) {
        document->form = FORM_TABLE;
        return true;
    }
    if (!listing_open(&document->listing, &document->text, max_lines, document->judge))
        return error_no_memory(error);
    if (document->listing.board_count > 0 || document->listing.lines.count == 0)
        document->form = FORM_LISTING;
    return true;
}

bool document_open(struct document *document, taquin_error *error) {
    const struct judge *judge = document->judge;
    struct shape shape;
    return (!judge->column && !judge->pairs &&
            judge->weigh(judge, text_span(&document->text), &shape) == VERDICT_GOOD) ||
           decide_form(document, SIZE_MAX, error);
}

bool document_next(struct document *document, struct taquin_record *record) {
    /* The fault's message is long, and need not be cleared. */
    memset(record, 0, offsetof(struct taquin_record, fault.field));
    bool is_first = document->records_done++ == 0;
    if (is_first && document->comment.text.start)
        record_ignore(record, document->comment.text, document->comment.line);
    if (document->form == FORM_TABLE) return table_next(&document->table, document->judge, record);
    if (document->form == FORM_LISTING)
        return listing_next(&document->listing, document->judge, record);
    record->board = (struct passage){text_span(&document->text), 1};
    return is_first;
}

double document_progress(const struct document *document) {
    if (document->form == FORM_LISTING)
        return (double)(document->listing.next + 1) / (double)(document->listing.lines.count + 1);
    struct span text = text_span(&document->text);
    if (document->form == FORM_BARE || document->table.at >= text.start + text.bytes) return 1;
    return (double)(document->table.at - text.start) / (double)text.bytes;
}

void document_free(struct document *document) {
    free(document->listing.lines.at);
    path_free(&document->text);
}

/* Words the refusal of a text of several records. `error` comes as that of the whole text as one
 * board, which says most when the records are only its pieces. */
static bool refuse_several(struct document *document, struct taquin_record *record,
                           record_reader *read, void *context, taquin_error *error) {
    size_t good = 0;
    size_t dropped = 0;
    taquin_error first_fault = {0};
    taquin_error fault;
    /* The first two records have been fetched. */
    for (size_t i = 0; i < 2 || (i < RECORDS_EXAMINED && document_next(document, &record[1]));
         i++) {
        const struct taquin_record *next = &record[i > 0];
        dropped += next->ignored_count;
        if (!read(context, next, &fault)) {
            if (first_fault.code == TAQUIN_OK) first_fault = fault;
        } else if (++good == 2) {
            error_set(
                error, TAQUIN_INVALID_BOARD, document->judge->field,
                "the text holds several boards (the second starts on line %u); send one, title "
                "its goal, or use /batch with a request for each",
                next->board.line);
            error->line = next->board.line;
            return false;
        }
    }
    if (good > 0 || dropped > 0) *error = first_fault;
    return false;
}

bool document_read_one(struct document *document, struct span raw, const struct judge *judge,
                       record_reader *read, void *context, taquin_error *error) {
    if (!reading_check_size(raw.bytes, judge->field, error)) return false;
    if (!document_decode(document, raw, judge, error)) return false;
    /* Nearly every text is a bare board, and is read here at the first attempt. */
    struct taquin_record records[2];
    document_next(document, &records[0]);
    bool is_bare = read(context, &records[0], error);
    if (is_bare && !judge->column) return true;
    if (!is_bare && error->code != TAQUIN_INVALID_BOARD && error->code != TAQUIN_LIMIT_EXCEEDED)
        return false;
    if (!decide_form(document, MAX_TOKENS, error) || document->form == FORM_BARE ||
        !document_next(document, &records[0]))
        return false;
    if (document_next(document, &records[1]))
        return refuse_several(document, records, read, context, error);
    return document->listing.lines.count < MAX_TOKENS && read(context, &records[0], error);
}
