/* The public splitter: a document, given out record by record. */
#include "core/error.h"
#include "core/options.h"
#include "core/printable.h"
#include "text/puzzle_reader.h"

#include <stdio.h>
#include <stdlib.h>

enum { NOTICE_ITEMS = 4, NOTICE_BYTES = 512 };

struct taquin_splitter {
    struct meter meter;
    struct puzzle_reader reader;
    struct document document;
    struct dropped dropped; /* from all records so far */
    char notice[NOTICE_BYTES];
};

taquin_splitter *taquin_splitter_new(const char *text, size_t text_bytes, taquin_split how,
                                     const taquin_read_options *options, taquin_error *error) {
    taquin_read_options chosen;
    if (!options_take_read(&chosen, options, error)) return NULL;
    taquin_splitter *splitter = calloc(1, sizeof *splitter);
    if (!splitter) {
        error_no_memory(error);
        return NULL;
    }
    meter_start(&splitter->meter, chosen.budget);
    bool is_magic = how == TAQUIN_SPLIT_MAGIC_LINES || how == TAQUIN_SPLIT_MAGIC_STREAM;
    bool is_stream = how == TAQUIN_SPLIT_STREAM || how == TAQUIN_SPLIT_MAGIC_STREAM;
    struct file_options magic = {.rules = {.field = "target", .is_magic = true},
                                 .has_goal = chosen.goal != NULL,
                                 .has_pairs = chosen.pairs,
                                 .column = chosen.column,
                                 .meter = &splitter->meter};
    taquin_error fault;
    bool is_open =
        is_magic || puzzle_reader_open(&splitter->reader, &chosen, true, &splitter->meter, &fault);
    splitter->document.file.options = is_magic ? magic : splitter->reader.options;
    splitter->document.is_in_place = chosen.in_place;
    if (is_open &&
        document_open(&splitter->document, (struct span){text, text_bytes}, is_stream, &fault))
        return splitter;
    if (error) *error = fault;
    taquin_splitter_free(splitter);
    return NULL;
}

taquin_record *taquin_splitter_next_record(taquin_splitter *splitter, taquin_error *error) {
    taquin_record *record = malloc(sizeof *record);
    if (!record) {
        error_no_memory(error);
        return NULL;
    }
    /* A time limit runs from the start of each call. */
    splitter->meter.is_timing = false;
    bool has_record = document_next(&splitter->document, record, error);
    dropped_add_all(&splitter->dropped, &record->dropped);
    if (!splitter->document.file.options.rules.is_magic) record->reader = &splitter->reader;
    if (has_record) return record;
    taquin_record_free(record);
    return NULL;
}

const char *taquin_splitter_column(const taquin_splitter *splitter, size_t index) {
    const struct document *document = &splitter->document;
    bool has_column = document->form == FORM_TABLE && index < document->table->header.count;
    return has_column ? document->table->header.names[index].start : NULL;
}

void taquin_splitter_keep_column(taquin_splitter *splitter, size_t index) {
    if (taquin_splitter_column(splitter, index)) splitter->document.table->is_kept[index] = true;
}

const char *taquin_splitter_notice(taquin_splitter *splitter) {
    const struct dropped *dropped = &splitter->dropped;
    char *at = splitter->notice;
    for (size_t i = 0; i < dropped->count && i < NOTICE_ITEMS; i++)
        at += sprintf(at, "%s '%.*s' (line %u)", i ? "," : "ignored",
                      QUOTE(dropped->pieces[i].text), dropped->pieces[i].line);
    if (dropped->count > NOTICE_ITEMS) sprintf(at, " and %zu more", dropped->count - NOTICE_ITEMS);
    make_printable(splitter->notice);
    return dropped->count > 0 ? splitter->notice : NULL;
}

double taquin_splitter_progress(const taquin_splitter *splitter) {
    return document_progress(&splitter->document);
}

void taquin_splitter_free(taquin_splitter *splitter) {
    if (!splitter) return;
    document_free(&splitter->document);
    puzzle_reader_close(&splitter->reader);
    free(splitter);
}
