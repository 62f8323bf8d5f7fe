/* A text as records. This is the one way in for every door, and the whole pipeline:
 *
 *   decode (text.h), mark comments (comments.h)
 *   decide the form once: a bare board, a table (table.h), or else a listing (listing.h), whose
 *     lines are lexed (lines.h), cut into boards (cut.h) and freed of columns (columns.h)
 *   give out records (record.h), each to be read as a grid of cells (reading.h) */
#ifndef TAQUIN_TEXT_DOCUMENT_H
#define TAQUIN_TEXT_DOCUMENT_H

#include "text/listing.h"
#include "text/table.h"

enum document_form { FORM_BARE, FORM_TABLE, FORM_LISTING };

struct document {
    const struct judge *judge;
    struct path text;
    struct passage comment; /* the first that starts with "//" */
    enum document_form form;
    size_t records_done;
    struct table table;
    struct listing listing;
};

/* Decodes the text and marks its comments. The document starts zeroed, and the judge must outlive
 * it. Release it with document_free, whatever happens. */
bool document_decode(struct document *document, struct span raw, const struct judge *judge,
                     taquin_error *error);
/* Decides the form of a decoded text. False when out of memory. */
bool document_open(struct document *document, taquin_error *error);
/* Writes the next record, which points into the document. False at the end. */
bool document_next(struct document *document, struct taquin_record *record);
/* How much of the text is behind it, from 0 to 1. */
double document_progress(const struct document *document);
void document_free(struct document *document);

/* Reads a record into the context, or writes the error. A later call replaces what it has read. */
typedef bool record_reader(void *context, const struct taquin_record *record, taquin_error *error);

/* Reads a text that must hold just one record, into a document that starts zeroed and is to be
 * released whatever happens. `error` is not NULL. */
bool document_read_one(struct document *document, struct span raw, const struct judge *judge,
                       record_reader *read, void *context, taquin_error *error);

#endif
