/* `taquin batch`: JSON Lines in and out, a line at a time. */
#include "cli/cli.h"
#include "cli/pipeline.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct batch {
    struct source source; /* first, so that a source leads to its batch */
    struct context context;
    FILE *file;
    char *converted; /* what `file` reads, if the input was UTF-16 */
    double file_bytes, read_bytes;
    uint32_t line;
};

static bool next_line(struct source *source, struct item *item) {
    struct batch *batch = (struct batch *)source;
    size_t room = 0;
    for (ssize_t bytes = 0; (bytes = getline(&item->text, &room, batch->file)) >= 0;) {
        batch->line++;
        batch->read_bytes += (double)bytes;
        size_t offset = 0;
        const char *line = NULL;
        if (!api_batch_next_line(item->text, (size_t)bytes, &offset, &line, &item->text_bytes))
            continue;
        memmove(item->text, line, item->text_bytes);
        item->line = batch->line;
        item->progress = batch->file_bytes > 0 ? batch->read_bytes / batch->file_bytes : -1;
        return true;
    }
    if (!feof(batch->file) &&
        asprintf(&item->note, "cannot read the input: %s", strerror(errno)) < 0)
        item->note = NULL;
    item->status = feof(batch->file) ? EXIT_SUCCESS : EXIT_USAGE;
    free(item->text);
    item->text = NULL;
    return false;
}

static void run_line(struct source *source, struct item *item, const taquin_budget *budget) {
    struct api_reply reply;
    item->status = EXIT_USAGE;
    if (!api_batch_run_line(&((struct batch *)source)->context.service, item->text,
                            item->text_bytes, budget, &reply)) {
        item->note = strdup("out of memory");
        item->is_fatal = true;
        return;
    }
    item->output = reply.json;
    item->output[reply.json_bytes] = '\n';
    item->output_bytes = reply.json_bytes + 1;
    if (reply.outcome == API_REFUSED)
        item->note = strdup("refused; its reply says why");
    else
        item->status = reply.outcome == API_ANSWERED ? EXIT_SUCCESS : EXIT_UNSOLVED;
}

/* No UTF-8 starts with the bytes of UTF-16's byte order mark. */
static bool convert_utf16(struct batch *batch) {
    int first = ungetc(getc(batch->file), batch->file);
    if (first != 0xff && first != 0xfe) return true;
    size_t bytes = 0;
    char *text = read_all(batch->file, &bytes);
    if (!text) return false;
    struct api_problem problem = {.detail = "the input is neither UTF-8 nor UTF-16"};
    api_text_from_utf16(text, &bytes, &batch->converted, &problem);
    free(text);
    FILE *file = batch->converted ? fmemopen(batch->converted, bytes, "r") : NULL;
    if (!file) return complain("%s", problem.detail);
    fclose(batch->file);
    batch->file = file;
    batch->file_bytes = (double)bytes;
    return true;
}

static int run_file(struct batch *batch, const char *path) {
    batch->file = open_input(path);
    if (!batch->file) return EXIT_USAGE;
    struct stat file;
    if (fstat(fileno(batch->file), &file) == 0 && S_ISREG(file.st_mode))
        batch->file_bytes = (double)file.st_size;
    int status = convert_utf16(batch) ? pipeline_run(&batch->context, &batch->source) : EXIT_USAGE;
    fclose(batch->file);
    free(batch->converted);
    return status;
}

int cli_batch(char **words) {
    struct batch batch = {.source = {next_line, run_line}};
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
    int status = run_file(&batch, path);
    context_close(&batch.context);
    return status;
}
