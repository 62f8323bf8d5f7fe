/* `taquin batch`: JSON Lines in and out, a line at a time. */
#include "app/encoding.h"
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
    char *converted; /* what `file` reads, if the input was not UTF-8 */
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
    struct api_request *request =
        api_line_read(&batch->context.service, (struct api_slice){item->text, item->text_bytes},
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
    api_request_free(request);
}

/* Input in another encoding than UTF-8 is read to its end before the first line runs. */
static bool convert_input(struct batch *batch) {
    if (!encoding_needs_converting(batch->context.encoding)) return true;
    size_t bytes = 0;
    batch->converted = context_read_input(&batch->context, &bytes);
    if (!batch->converted) return false;
    FILE *file = fmemopen(batch->converted, bytes, "r");
    if (!file) return complain("out of memory");
    batch->file = file;
    batch->file_bytes = (double)bytes;
    return true;
}

static int run_file(struct batch *batch, const char *path) {
    batch->file = stdin;
    if (!open_input(path)) return EXIT_USAGE;
    struct stat file;
    if (fstat(fileno(batch->file), &file) == 0 && S_ISREG(file.st_mode))
        batch->file_bytes = (double)file.st_size;
    int status = convert_input(batch) ? pipeline_run(&batch->context, &batch->source) : EXIT_USAGE;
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
            context_describe_encoding();
            context_describe_flags();
            return EXIT_SUCCESS;
        }
        enum flag_use use = context_take_flag(&batch.context, &flags, &flag);
        if (use == FLAG_OTHER) use = context_take_encoding(&batch.context, &flags, &flag);
        if (use == FLAG_TAKEN || strcmp(flag.word, "--json") == 0) continue;
        if (use == FLAG_OTHER && (*flag.name || path))
            complain("unexpected '%s'; see taquin batch --help", flag.word);
        if (*flag.name || path) return EXIT_USAGE;
        path = flag.word;
    }
    if (!context_open(&batch.context)) return EXIT_USAGE;
    return context_close(&batch.context, run_file(&batch, path));
}
