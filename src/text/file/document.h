/* A text as records. Every door comes in here, and docs/boards.md gives the grammar:
 *
 *     file    = one board | table | listing       the form is decided once, before any record
 *     table   = title* header row*                table.h, table_rows.h
 *     listing = block*                            listing.h, doubts.h
 *     block   = title* [key] board                blocks.h
 *     board   = line | row+                       extent.h, columns.h, lines.h
 *
 * A record's board is then read by written_board.h. */
#ifndef TAQUIN_TEXT_FILE_DOCUMENT_H
#define TAQUIN_TEXT_FILE_DOCUMENT_H

#include "text/file/listing.h"
#include "text/file/stream.h"
#include "text/file/table.h"

enum document_form { FORM_ONE_BOARD, FORM_TABLE, FORM_LISTING, FORM_STREAM };

struct document {
    struct file_reader file;
    struct span text; /* its own copy, unless `is_in_place` */
    bool is_in_place; /* as in taquin_read_options */
    enum document_form form;
    size_t records_done;
    struct table *table; /* or NULL */
    struct listing listing;
    struct stream stream;
};

/* Takes a text into a document that is zeroed but for `file.options` and `is_in_place`, and decides
 * its form. With `is_stream`, line breaks mean nothing. False if the text is refused. Release the
 * document whatever happens. */
bool document_open(struct document *document, struct span text, bool is_stream,
                   taquin_error *error);
/* Writes the next record, which points into the document and is to be released. False at the end,
 * where the error's code is TAQUIN_OK, or on a failure. */
bool document_next(struct document *document, struct taquin_record *record, taquin_error *error);
/* How much of the text is behind it, from 0 to 1. */
double document_progress(const struct document *document);
void document_free(struct document *document);

/* Reads a record into the context, or writes the error. It may be called twice. */
typedef bool record_reader(void *context, const struct taquin_record *record, taquin_error *error);

/* Holds what a spelling was read from, for as long as the result points into it. It starts zeroed.
 */
struct spelling_source {
    char *text;
    struct span *cells;
    struct document *document;
    struct taquin_record record;
};

/* Reads a spelling that must hold just one record. `error` is not NULL. Release the source whatever
 * happens. */
bool spelling_read_one(struct spelling_source *source, const taquin_spelling *spelling,
                       const struct file_options *options, record_reader *read, void *context,
                       taquin_error *error);
void spelling_source_free(struct spelling_source *source);

#endif
