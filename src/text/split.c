/* The public splitter: a document or a stream of cells, given out record by record. */
#include "core/error.h"
#include "core/options.h"
#include "core/printable.h"
#include "text/label_list.h"
#include "text/puzzle_reader.h"
#include "text/stream.h"

#include <stdio.h>
#include <stdlib.h>

enum { NOTICE_ITEMS = 4, NOTICE_BYTES = 512 };

struct taquin_splitter {
    struct meter meter;
    struct puzzle_reader *reader; /* NULL for the magic board */
    struct judge judge;
    struct document document;
    struct stream *stream; /* NULL unless line breaks mean nothing */
    struct passage ignored[NOTICE_ITEMS];
    size_t ignored_count; /* of all so far */
    char notice[NOTICE_BYTES];
};

static bool start(taquin_splitter *splitter, struct span raw, taquin_split how,
                  taquin_read_options *options, taquin_error *error) {
    if (how == TAQUIN_SPLIT_MAGIC_LINES || how == TAQUIN_SPLIT_MAGIC_STREAM) {
        splitter->judge = label_list_judge("target", &splitter->meter);
        splitter->judge.column = options->column;
        splitter->judge.pairs = options->pairs;
    } else {
        splitter->reader = puzzle_reader_new(options, true, &splitter->meter, error);
        /* Bad options are not the splitter's to report: reading each record will. */
        if (!splitter->reader && error->code != TAQUIN_OUT_OF_MEMORY)
            splitter->reader = puzzle_reader_new(&(taquin_read_options)TAQUIN_READ_OPTIONS_INIT,
                                                 true, &splitter->meter, error);
        if (!splitter->reader) return false;
        splitter->judge = puzzle_reader_judge(splitter->reader);
    }
    if (!document_decode(&splitter->document, raw, &splitter->judge, error)) return false;
    if (how == TAQUIN_SPLIT_LINES || how == TAQUIN_SPLIT_MAGIC_LINES)
        return document_open(&splitter->document, error);
    splitter->stream = stream_new(text_span(&splitter->document.text), &splitter->judge);
    return splitter->stream || error_no_memory(error);
}

taquin_splitter *taquin_splitter_new(const char *text, size_t text_bytes, taquin_split how,
                                     const taquin_read_options *options, taquin_error *error) {
    taquin_read_options chosen = TAQUIN_READ_OPTIONS_INIT;
    options_adopt(&chosen, options);
    taquin_splitter *splitter = calloc(1, sizeof *splitter);
    if (!splitter) {
        error_no_memory(error);
        return NULL;
    }
    meter_start(&splitter->meter, chosen.budget);
    taquin_error fault;
    bool is_started = start(splitter, (struct span){text, text_bytes}, how, &chosen, &fault);
    if (meter_finish(&splitter->meter, &fault) && is_started) return splitter;
    if (error) *error = fault;
    taquin_splitter_free(splitter);
    return NULL;
}

/* False at the end, where the error's code is TAQUIN_OK. Release the record's own text. */
static bool next_record(taquin_splitter *splitter, taquin_record *record, taquin_error *error) {
    /* A time limit runs from the start of each call. */
    splitter->meter.is_timing = false;
    error_set(error, TAQUIN_OK, NULL, "there are no more boards");
    bool has_record = splitter->stream ? stream_next(splitter->stream, record, error)
                                       : document_next(&splitter->document, record);
    if (!meter_finish(&splitter->meter, error)) {
        free(record->own_text);
        return false;
    }
    for (size_t i = 0; has_record && i < record->ignored_count; i++, splitter->ignored_count++)
        if (splitter->ignored_count < NOTICE_ITEMS)
            splitter->ignored[splitter->ignored_count] = record->ignored[i];
    return has_record;
}

taquin_record *taquin_splitter_next_record(taquin_splitter *splitter, taquin_error *error) {
    taquin_record *record = malloc(sizeof *record);
    if (record ? next_record(splitter, record, error) : error_no_memory(error)) return record;
    free(record);
    return NULL;
}

/* Appends a piece of the decoded text, less its comments. */
const char *taquin_splitter_notice(taquin_splitter *splitter) {
    size_t count = splitter->ignored_count;
    char *at = splitter->notice;
    for (size_t i = 0; i < count && i < NOTICE_ITEMS; i++)
        at += sprintf(at, "%s '%.*s' (line %u)", i ? "," : "ignored",
                      QUOTE(splitter->ignored[i].text), splitter->ignored[i].line);
    if (count > NOTICE_ITEMS) sprintf(at, " and %zu more", count - NOTICE_ITEMS);
    make_printable(splitter->notice);
    return count > 0 ? splitter->notice : NULL;
}

double taquin_splitter_progress(const taquin_splitter *splitter) {
    return splitter->stream ? stream_progress(splitter->stream)
                            : document_progress(&splitter->document);
}

void taquin_splitter_free(taquin_splitter *splitter) {
    if (!splitter) return;
    stream_free(splitter->stream);
    document_free(&splitter->document);
    puzzle_reader_free(splitter->reader);
    free(splitter);
}
