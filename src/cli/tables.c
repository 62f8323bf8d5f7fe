/* `taquin tables build|list|verify`. */
#include "app/machine.h"
#include "cli/cli.h"
#include "cli/context.h"
#include "cli/interrupt.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NAMES = 32 };

struct tables_command {
    struct context context;
    const char *words[MAX_NAMES]; /* the action, then the names */
    size_t count;
    bool is_deep;
};

static void print_help(void) {
    puts("Usage: taquin tables build|list|verify [NAME...]\n\n"
         "  build    make the tables that are missing, damaged or outdated (default: the default "
         "ones)\n"
         "  list     show every table, its size and what it is for\n"
         "  verify   check the files and change nothing (default: the default and the stored "
         "ones)\n");
    flags_describe("deep", NULL,
                   "with verify: check every entry too, which is slower than a build");
    context_describe_flags();
}

static bool is_in_memory_only(taquin_tables *tables, const char *name) {
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
        if (strcmp(info.name, name) == 0) return info.in_memory_only;
    return false;
}

static bool build_table(const struct tables_command *request, const taquin_table_info *info) {
    const struct context *context = &request->context;
    taquin_budget budget = context_budget(context);
    int64_t start_ms = clock_now_ms();
    taquin_error error;
    if (!taquin_tables_build(context->service.tables, info->name, &budget, &error))
        return complain("%s", error.message);
    if (is_in_memory_only(context->service.tables, info->name))
        return complain("the table %s was not stored", info->name);
    printf("%-15s ready in %.1f s\n", info->name, (double)(clock_now_ms() - start_ms) / 1000);
    return true;
}

static bool list_table(const struct tables_command *request, const taquin_table_info *info) {
    (void)request;
    char size[32] = "missing";
    if (info->state != TAQUIN_TABLE_MISSING)
        snprintf(size, sizeof size, "%.1f MB", (double)info->bytes / 1e6);
    printf("%-15s %-9s %10s  %s\n", info->name, info->is_default ? "default" : "optional", size,
           info->purpose);
    return true;
}

static bool verify_table(const struct tables_command *request, const taquin_table_info *info) {
    taquin_budget budget = context_budget(&request->context);
    taquin_tables_options options = TAQUIN_TABLES_OPTIONS_INIT;
    options.folder = taquin_tables_folder(request->context.service.tables);
    options.deep_verify = request->is_deep ? &budget : NULL;
    taquin_error error;
    taquin_tables *tables = taquin_tables_open(&options, &error);
    bool is_sound = tables && taquin_tables_verify(tables, info->name, &error);
    taquin_tables_close(tables);
    printf("%-15s %s\n", info->name, is_sound ? "ok" : error.message);
    return is_sound;
}

static bool is_named(const struct tables_command *request, const char *name) {
    for (size_t i = 1; i < request->count; i++)
        if (strcmp(request->words[i], name) == 0) return true;
    return false;
}

static bool check_names(const struct tables_command *request) {
    taquin_tables *tables = request->context.service.tables;
    for (size_t word = 1; word < request->count; word++) {
        bool is_known = false;
        taquin_table_info info;
        for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
            is_known |= strcmp(info.name, request->words[word]) == 0;
        taquin_error error;
        if (!is_known && !taquin_tables_verify(tables, request->words[word], &error))
            return complain("%s", error.message);
    }
    return true;
}

static int run(struct tables_command *request) {
    const char *name = request->count ? request->words[0] : "";
    bool (*action)(const struct tables_command *, const taquin_table_info *) = NULL;
    if (strcmp(name, "build") == 0) action = build_table;
    if (strcmp(name, "list") == 0) action = list_table;
    if (strcmp(name, "verify") == 0) action = verify_table;
    if (!action) complain("tables needs build, list or verify; see taquin tables --help");
    if (!action || !check_names(request)) return EXIT_USAGE;
    if (request->is_deep && action != verify_table) {
        complain("--deep goes with verify; see taquin tables --help");
        return EXIT_USAGE;
    }
    taquin_tables *tables = request->context.service.tables;
    if (action == list_table) printf("In %s:\n", taquin_tables_folder(tables));
    int status = EXIT_SUCCESS;
    taquin_table_info info;
    for (size_t i = 0; !is_stopping && taquin_tables_describe(tables, i, &info); i++) {
        /* A folder that an earlier release filled is sound without the fallbacks. */
        bool is_needed = info.is_default && !(info.is_fallback && action == verify_table);
        bool can_be_verified = action == verify_table && info.state != TAQUIN_TABLE_MISSING;
        bool is_implied = is_needed || action == list_table || can_be_verified;
        if (request->count > 1 ? !is_named(request, info.name) : !is_implied) continue;
        if (!action(request, &info)) status = EXIT_FAILURE;
        fflush(stdout);
    }
    return status;
}

int cli_tables(char **words) {
    struct tables_command request = {0};
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        if (strcmp(flag.name, "help") == 0) {
            print_help();
            return EXIT_SUCCESS;
        }
        if (strcmp(flag.name, "deep") == 0 && !flag.value) {
            request.is_deep = true;
            continue;
        }
        enum flag_use use = context_take_flag(&request.context, &flags, &flag);
        if (use == FLAG_TAKEN) continue;
        bool is_unexpected = *flag.name || request.count == MAX_NAMES;
        if (use == FLAG_OTHER && is_unexpected)
            complain("unexpected '%s'; see taquin tables --help", flag.word);
        if (is_unexpected) return EXIT_USAGE;
        request.words[request.count++] = flag.word;
    }
    if (!context_open(&request.context)) return EXIT_USAGE;
    return context_close(&request.context, run(&request));
}
