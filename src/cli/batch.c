/* `taquin batch`: JSON Lines in and out, a line at a time. */
#include "app/encoding.h"
#include "cli/cli.h"
#include "cli/pipeline.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct batch_source {
    struct source source; /* first, so that a source leads to its batch */
    struct context *context;
    FILE *file;
    char *converted; /* what `file` reads, if the input was not UTF-8 */
    double file_bytes, read_bytes;
    uint32_t line;
    bool has_begun; /* a line that is not blank has been read */
    struct api_problem fault;
};

/* Passes white space, and so waits for the next line. */
static bool is_at_end(struct batch_source *batch) {
    int byte = getc(batch->file);
    for (; isspace(byte); byte = getc(batch->file)) batch->line += byte == '\n';
    return ungetc(byte, batch->file) == EOF;
}

/* A pipe's writer may be waiting for this line's reply, so look past it only as a last resort. */
static bool check_start(struct batch_source *batch, struct span line) {
    batch->has_begun = true;
    return api_batch_check_start(line, true, &batch->fault) ||
           (api_batch_check_start(line, false, &batch->fault) && !is_at_end(batch));
}

static bool next_line(struct source *source, struct item *item, const char **fault) {
    struct batch_source *batch = (struct batch_source *)source;
    size_t room = 0;
    for (;;) {
        ssize_t bytes = getline(&item->text, &room, batch->file);
        if (bytes < 0) break;
        batch->line++;
        batch->read_bytes += (double)bytes;
        struct span line;
        if (!api_batch_next_line(&(struct span){item->text, (size_t)bytes}, &line)) continue;
        item->line = batch->line;
        if (!batch->has_begun && !check_start(batch, line)) {
            *fault = batch->fault.detail;
            return false;
        }
        item->text_bytes = line.bytes;
        memmove(item->text, line.start, line.bytes);
        source->progress = batch->file_bytes > 0 ? batch->read_bytes / batch->file_bytes : -1;
        return true;
    }
    api_fail(&batch->fault, API_INTERNAL, NULL, "cannot read the input: %s", strerror(errno));
    if (!feof(batch->file)) *fault = batch->fault.detail;
    return false;
}

static void print_answer(struct api_answer answer, struct item_output *output) {
    struct span json = api_answer_json(&answer);
    sink_put(output->answer, json.start, json.bytes);
    sink_put(output->answer, "\n", 1);
    free(answer.json);
    output->status = answer.outcome == API_ANSWERED ? EXIT_SUCCESS : EXIT_UNSOLVED;
    if (!answer.is_refused) return;
    output->status = EXIT_USAGE;
    api_note(&output->notes, "refused; its reply says why");
}

static struct api_request *read_line(struct source *source, const struct item *item,
                                     const taquin_budget *budget, struct item_output *output) {
    const struct batch_source *batch = (struct batch_source *)source;
    struct span line = {item->text, item->text_bytes};
    struct api_answer refusal;
    struct api_request *request =
        api_call_read(&batch->context->service, NULL, line, budget, &refusal);
    if (!request) print_answer(refusal, output);
    return request;
}

static void answer_line(struct source *source, const struct item *item, struct api_request *request,
                        const taquin_budget *budget, struct item_output *output) {
    (void)source;
    (void)item;
    print_answer(api_call_finish(request, budget, NULL), output);
}

/* Input in another encoding than UTF-8 is read to its end before the first line runs. */
static bool convert_input(struct batch_source *batch) {
    if (!encoding_needs_converting(batch->context->encoding)) return true;
    size_t bytes = 0;
    batch->converted = context_read_input(batch->context, &bytes);
    if (!batch->converted) return false;
    FILE *file = fmemopen(batch->converted, bytes, "r");
    if (!file) return complain("out of memory");
    batch->file = file;
    batch->file_bytes = (double)bytes;
    return true;
}

static int run_file(struct batch_source *batch, const char *path) {
    batch->file = stdin;
    if (!open_input(path)) return EXIT_USAGE;
    struct stat file;
    if (fstat(fileno(batch->file), &file) == 0 && S_ISREG(file.st_mode))
        batch->file_bytes = (double)file.st_size;
    bool is_ready = convert_input(batch);
    batch->source.may_block = batch->file_bytes == 0;
    int status = is_ready ? pipeline_run(batch->context, &batch->source) : EXIT_USAGE;
    if (batch->file != stdin) fclose(batch->file);
    free(batch->converted);
    return status;
}

int cli_answer_batch(struct context *context, const char *path) {
    struct batch_source batch = {
        .source = {.next = next_line, .read = read_line, .answer = answer_line},
        .context = context};
    return run_file(&batch, path);
}

int cli_batch(char **words) {
    struct context context = {0};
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
        enum flag_use use = context_take_flag(&context, &flags, &flag);
        if (use == FLAG_OTHER) use = context_take_encoding(&context, &flags, &flag);
        if (use == FLAG_TAKEN || strcmp(flag.word, "--json") == 0) continue;
        if (use == FLAG_OTHER && (*flag.name || path))
            complain("unexpected '%s'; see taquin batch --help", flag.word);
        if (*flag.name || path) return EXIT_USAGE;
        path = flag.word;
    }
    if (!context_open(&context)) return EXIT_USAGE;
    return context_close(&context, cli_answer_batch(&context, path));
}
