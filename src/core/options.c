#include "core/options.h"

#include "core/error.h"

#include <string.h>

bool options_check(const void *given, const char *type_name, taquin_error *error) {
    if (!given || *(const size_t *)given > sizeof(size_t)) return true;
    return error_set(error, TAQUIN_INVALID_ARGUMENT, NULL,
                     "the 'size' of a %s is %zu; set the struct up with %s_init", type_name,
                     *(const size_t *)given, type_name);
}

void options_adopt(void *defaults, const void *given) {
    if (!given) return;
    size_t ours = *(const size_t *)defaults;
    size_t theirs = *(const size_t *)given;
    size_t shared = ours < theirs ? ours : theirs;
    if (shared > sizeof(size_t))
        memcpy((size_t *)defaults + 1, (const size_t *)given + 1, shared - sizeof(size_t));
}

bool options_take(void *defaults, const void *given, const char *type_name, taquin_error *error) {
    options_adopt(defaults, given);
    return options_check(given, type_name, error);
}

bool options_take_read(taquin_read_options *chosen, const taquin_read_options *given,
                       taquin_error *error) {
    *chosen = (taquin_read_options)TAQUIN_READ_OPTIONS_INIT;
    return options_take(chosen, given, "taquin_read_options", error) &&
           options_check_budget(chosen->budget, error);
}

bool options_check_metric(taquin_metric metric, taquin_error *error) {
    return (unsigned)metric <= TAQUIN_METRIC_MULTI ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, "metric", "unknown metric");
}

/* ---- The defaults, for callers that cannot use the macros ------------------------------------ */

static void set_up(void *options, size_t size, const void *defaults) {
    if (size < sizeof size) return;
    memset(options, 0, size);
    *(size_t *)options = size;
    options_adopt(options, defaults);
}

void taquin_budget_init(taquin_budget *budget, size_t size) {
    static const taquin_budget DEFAULTS = TAQUIN_BUDGET_INIT;
    set_up(budget, size, &DEFAULTS);
}

void taquin_read_options_init(taquin_read_options *options, size_t size) {
    static const taquin_read_options DEFAULTS = TAQUIN_READ_OPTIONS_INIT;
    set_up(options, size, &DEFAULTS);
}

void taquin_style_init(taquin_style *style, size_t size) {
    static const taquin_style DEFAULTS = TAQUIN_STYLE_INIT;
    set_up(style, size, &DEFAULTS);
}

void taquin_tables_options_init(taquin_tables_options *options, size_t size) {
    static const taquin_tables_options DEFAULTS = TAQUIN_TABLES_OPTIONS_INIT;
    set_up(options, size, &DEFAULTS);
}

void taquin_solve_options_init(taquin_solve_options *options, size_t size) {
    static const taquin_solve_options DEFAULTS = TAQUIN_SOLVE_OPTIONS_INIT;
    set_up(options, size, &DEFAULTS);
}

void taquin_verify_options_init(taquin_verify_options *options, size_t size) {
    static const taquin_verify_options DEFAULTS = TAQUIN_VERIFY_OPTIONS_INIT;
    set_up(options, size, &DEFAULTS);
}

void taquin_scramble_options_init(taquin_scramble_options *options, size_t size) {
    static const taquin_scramble_options DEFAULTS = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    set_up(options, size, &DEFAULTS);
}

void taquin_magic_options_init(taquin_magic_options *options, size_t size) {
    static const taquin_magic_options DEFAULTS = TAQUIN_MAGIC_OPTIONS_INIT;
    set_up(options, size, &DEFAULTS);
}
