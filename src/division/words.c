#include "division/words.h"

#include "core/decimal.h"

static const char LETTERS[] = {
    [TAQUIN_NORTH] = 'N', [TAQUIN_EAST] = 'E', [TAQUIN_SOUTH] = 'S', [TAQUIN_WEST] = 'W'};

struct span take_word(struct words *words) {
    words->is_bad |= words->rest.bytes < 2 || *words->rest.start != ' ';
    if (words->is_bad) return SPAN("");
    const char *start = words->rest.start + 1;
    const char *end = memchr(start, ' ', words->rest.bytes - 1);
    if (!end) end = span_end(words->rest);
    words->rest = span_between(end, span_end(words->rest));
    return span_between(start, end);
}

int64_t take_number(struct words *words, int64_t least, int64_t most) {
    struct span word = take_word(words);
    size_t first = word.bytes > 1 && *word.start == '-';
    int64_t number = 0;
    for (size_t i = first; i < word.bytes && !words->is_bad; i++) {
        int digit = word.start[i] - '0';
        words->is_bad = digit < 0 || digit > 9 || __builtin_mul_overflow(number, 10, &number) ||
                        __builtin_add_overflow(number, digit, &number);
    }
    if (first && !words->is_bad) number = -number;
    words->is_bad |= word.bytes == 0 || number < least || number > most;
    return words->is_bad ? least : number;
}

void take_steps(struct words *words, struct path *path) {
    struct span word = take_word(words);
    if (span_equals(word, SPAN("-"))) return;
    words->is_bad |= !path_reserve(path, word.bytes);
    for (size_t i = 0; i < word.bytes && !words->is_bad; i++) {
        int step = 0;
        while (step < (int)sizeof LETTERS && LETTERS[step] != word.start[i]) step++;
        words->is_bad = step == sizeof LETTERS || !path_push(path, step);
    }
}

void put_word(struct text_sink out, const char *word) {
    sink_put(out, " ", 1);
    sink_puts(out, word ? word : "-");
}

void put_number(struct text_sink out, int64_t number) {
    char digits[DECIMAL_BYTES];
    put_word(out, decimal_of(number, digits));
}

void put_steps(struct text_sink out, const uint8_t *steps, size_t count) {
    put_word(out, count > 0 ? "" : NULL);
    char piece[256];
    for (size_t done = 0; done < count;) {
        size_t bytes = 0;
        while (bytes < sizeof piece && done < count) piece[bytes++] = LETTERS[steps[done++]];
        sink_put(out, piece, bytes);
    }
}
