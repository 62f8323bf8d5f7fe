#include "text/file/file_reader.h"

#include "core/error.h"
#include "text/board/goal_match.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool file_refuse(struct file_reader *file, uint32_t line, const char *format, ...) {
    if (file_is_refused(file)) return false;
    char message[sizeof file->refusal.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(&file->refusal, TAQUIN_INVALID_BOARD, file->options.rules.field, "line %u: %s", line,
              message);
    file->refusal.line = line;
    return false;
}

bool file_scan(struct file_reader *file, struct span text, uint32_t line) {
    file->tokens.meter = file->options.meter;
    if (tokens_scan(&file->tokens, text)) return true;
    if (file_is_refused(file)) return false;
    taquin_error fault;
    tokens_fail(&file->tokens, file->options.rules.field, &fault);
    file_refuse(file, line, "%s", fault.message);
    file->refusal.code = fault.code;
    return false;
}

enum board_outcome file_try(struct file_reader *file, const struct passage *passage,
                            struct stated_size size) {
    const struct board_rules *rules = &file->options.rules;
    enum board_outcome outcome =
        written_board_read(&file->trial, passage, size, rules, file->options.meter, NULL);
    if (outcome != BOARD_GOOD || !rules->goal) return outcome;
    struct goal_match match;
    bool is_matched = goal_match(&match, &file->trial, rules->goal, NULL);
    free(match.cells);
    return is_matched ? BOARD_GOOD : BOARD_BAD;
}

size_t file_board_width(const struct file_reader *file) {
    if (file->options.rules.is_magic) return TAQUIN_MAGIC_CELLS / 2;
    return file->options.rules.width || !file->options.rules.goal
               ? file->options.rules.width
               : written_width(file->options.rules.goal);
}

size_t file_board_cells(const struct file_reader *file) {
    if (file->options.rules.is_magic) return TAQUIN_MAGIC_CELLS;
    return file->options.rules.goal ? written_cells(file->options.rules.goal)
                                    : file->options.rules.width * file->options.rules.height;
}

void file_reader_free(struct file_reader *file) {
    tokens_free(&file->tokens);
    written_board_free(&file->trial);
}
