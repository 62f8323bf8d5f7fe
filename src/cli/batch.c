/* `taquin batch`: JSON Lines in and out, a line at a time. */
#include "cli/cli.h"
#include "cli/pipeline.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct batch {
    struct source source; /* first, so that a source leads to its batch */
    struct context context;
    FILE *file;
    enum encoding encoding; /* of the lines in `file` */
    char *converted;        /* what `file` reads, if the input was UTF-16 */
    double file_bytes, read_bytes;
    uint32_t line;
    bool has_begun; /* a line that is not blank has been read */
    struct api_problem fault;
};

/* Passes white space, and so waits for the next line. */
static bool is_at_end(struct batch *batch) {
    int byte = 0;
    while ((byte = getc(batch->file)) != EOF && isspace(byte)) batch->line += byte == '\n';
    return ungetc(byte, batch->file) == EOF;
}

/* A pipe's writer may be waiting for this line's reply, so look past it only as a last resort. */
static bool check_start(struct batch *batch, struct api_slice line) {
    batch->has_begun = true;
    return api_batch_check_start(line, true, &batch->fault) ||
           (api_batch_check_start(line, false, &batch->fault) && !is_at_end(batch));
}

static bool next_line(struct source *source, struct item *item, const char **fault) {
    struct batch *batch = (struct batch *)source;
    size_t room = 0;
    for (ssize_t bytes = 0; (bytes = getline(&item->text, &room, batch->file)) >= 0;) {
        batch->line++;
        batch->read_bytes += (double)bytes;
        struct api_slice line;
        if (!api_batch_next_line(&(struct api_slice){item->text, (size_t)bytes}, &line)) continue;
        item->line = batch->line;
        if (!batch->has_begun && !check_start(batch, line)) {
            *fault = batch->fault.detail;
            return false;
        }
        memmove(item->text, line.start, item->text_bytes = line.bytes);
        item->progress = batch->file_bytes > 0 ? batch->read_bytes / batch->file_bytes : -1;
        return true;
    }
    api_fail(&batch->fault, API_INTERNAL, NULL, "cannot read the input: %s", strerror(errno));
    if (!feof(batch->file)) *fault = batch->fault.detail;
    return false;
}

static void run_line(struct source *source, struct item *item, const taquin_budget *budget,
                     struct output output) {
    const struct batch *batch = (struct batch *)source;
    struct api_problem problem;
    struct api_slice id = {0};
    struct api_json reply = {0};
    struct api_request *request = NULL;
    struct utf8_text text;
    if (api_decode(&text, (struct api_slice){item->text, item->text_bytes}, batch->encoding, budget,
                   &problem))
        request = api_line_read(&batch->context.service, (struct api_slice){text.start, text.bytes},
                                budget, &id, &problem);
    if (request && api_request_run(request, budget, 0, &problem) &&
        api_request_json(request, id, NULL, &reply, &problem)) {
        item->status = request->outcome == API_ANSWERED ? EXIT_SUCCESS : EXIT_UNSOLVED;
    } else {
        item->status = EXIT_USAGE;
        item->is_fatal = !api_line_refusal(id, &problem, &reply);
        fputs(item->is_fatal ? "out of memory" : "refused; its reply says why", output.notes);
    }
    if (reply.text) fprintf(output.answer, "%s\n", reply.text);
    free(reply.text);
    free(text.copy);
    api_request_free(request);
}

/* Never reads past the first line, which a pipe's writer may wait to see answered. C promises only
 * one byte of pushback, but glibc and musl give more. */
static enum encoding peek_encoding(FILE *file) {
    char start[ENCODING_MARK_BYTES];
    size_t count = 0;
    for (int byte = 0; count < sizeof start && byte != '\n' && (byte = getc(file)) != EOF;)
        start[count++] = (char)byte;
    for (size_t i = count; i-- > 0;) ungetc((unsigned char)start[i], file);
    return encoding_of(start, count);
}

static bool convert_utf16(struct batch *batch) {
    batch->encoding = peek_encoding(batch->file);
    if (!encoding_is_utf16(batch->encoding)) return true;
    size_t bytes = 0;
    char *raw = read_all(batch->file, &bytes);
    if (!raw) return false;
    struct api_problem problem = {.detail = "out of memory"};
    struct utf8_text text;
    api_decode(&text, (struct api_slice){raw, bytes}, batch->encoding, NULL, &problem);
    free(raw);
    batch->converted = text.copy;
    FILE *file = text.copy ? fmemopen(text.copy, text.bytes, "r") : NULL;
    if (!file) return complain("%s", problem.detail);
    batch->file = file;
    batch->file_bytes = (double)text.bytes;
    batch->encoding = ENCODING_UTF_8;
    return true;
}

static int run_file(struct batch *batch, const char *path) {
    batch->file = stdin;
    if (!open_input(path)) return EXIT_USAGE;
    struct stat file;
    if (fstat(fileno(batch->file), &file) == 0 && S_ISREG(file.st_mode))
        batch->file_bytes = (double)file.st_size;
    int status = convert_utf16(batch) ? pipeline_run(&batch->context, &batch->source) : EXIT_USAGE;
    if (batch->file != stdin) fclose(batch->file);
    free(batch->converted);
    return status;
}

int cli_batch(char **words) {
    struct batch batch = {.source = {.next = next_line, .run = run_line}};
    const char *path = NULL;
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        if (strcmp(flag.name, "help") == 0) {
            puts("Usage: taquin batch [FLAGS] [FILE]\n\n"
                 "Run JSON requests, one a line, from FILE or standard input, and print their "
                 "replies in order.\nEach names its operation, and may have an id:\n\n"
                 "  {\"op\": \"solve\", \"id\": 1, \"board\": \"1 2 3/4 5 6/0 7 8\"}\n");
            context_describe_flags();
            return EXIT_SUCCESS;
        }
        enum flag_use use = context_take_flag(&batch.context, &flags, &flag);
        if (use == FLAG_TAKEN || strcmp(flag.word, "--json") == 0) continue;
        if (use == FLAG_OTHER && (*flag.name || path))
            complain("unexpected '%s'; see taquin batch --help", flag.word);
        if (*flag.name || path) return EXIT_USAGE;
        path = flag.word;
    }
    if (!context_open(&batch.context)) return EXIT_USAGE;
    return context_close(&batch.context, run_file(&batch, path));
}
