#include "text/cell.h"

enum { MAX_DIGITS = 18, MAX_NUMBER_BYTES = 64 };

static int digit_value(char c) {
    if (is_digit(c)) return c - '0';
    return is_letter(c) ? (c | 32) - 'a' + 10 : 99;
}

/* Reads "1.5E+01", as spreadsheets and NumPy write 15. `mark` is the E. strtod would depend on the
 * locale. */
static bool read_scientific(const char *text, const char *mark, int64_t *number) {
    if (!is_digit(*text) || !is_digit(mark[2]) || !is_digit(mark[3])) return false;
    if (mark > text + 1 && text[1] != '.') return false;
    int exponent = 10 * (mark[2] - '0') + mark[3] - '0';
    if (exponent >= MAX_DIGITS) return false;
    *number = *text - '0';
    const char *at = text + 2;
    for (; exponent > 0; exponent--) {
        if (at < mark && !is_digit(*at)) return false;
        *number = 10 * *number + (at < mark ? *at++ - '0' : 0);
    }
    return at >= mark || at + strspn(at, "0") == mark;
}

static bool read_number(const char *text, int64_t *number) {
    size_t bytes = strlen(text);
    if (bytes > 4 && strncasecmp(text + bytes - 4, "e+", 2) == 0)
        return read_scientific(text, text + bytes - 4, number);
    bool is_negative = *text == '-';
    const char *first = text + is_negative;
    bool is_hex = bytes <= 6 && strncasecmp(first, "0x", 2) == 0;
    int base = is_hex ? 16 : 10;
    if (is_hex) first += 2;
    const char *at = first;
    for (*number = 0; at - first < MAX_DIGITS && digit_value(*at) < base; at++)
        *number = *number * base + digit_value(*at);
    if (is_negative) *number = -*number;
    if (at == first) return false;
    if (*at != '.') return *at == '\0';
    /* In "1.000" the three zeros may be thousands. */
    size_t zeros = strspn(at + 1, "0");
    return zeros != 3 && at[1 + zeros] == '\0';
}

static bool is_blank_mark(struct span label, const char *kin) {
    static const char *const MARKS[] = {"__", "___", "--", "null", "none", "nan"};
    if (kin[1] == '\0' && strchr("._*-", *kin)) return true;
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++)
        if (strcasecmp(kin, MARKS[i]) == 0) return true;
    return span_equals(label, SPAN("•")) || span_equals(label, SPAN("·"));
}

static enum cell_kind kind_of(struct span label, int64_t *value) {
    char kin[MAX_NUMBER_BYTES + 1];
    if (label.bytes == 0) return CELL_EMPTY;
    if (!span_fold(label, kin, sizeof kin)) return CELL_WORD;
    if (kin[1] == '\0' && is_letter(*kin)) {
        *value = (*kin | 32) - 'a' + 1;
        return CELL_LETTER;
    }
    int64_t number = 0;
    if (read_number(kin, &number)) {
        *value = number;
        return CELL_NUMBER;
    }
    if (strcmp(kin, "?") == 0) return CELL_WILDCARD;
    return is_blank_mark(label, kin) ? CELL_BLANK_MARK : CELL_WORD;
}

void cell_classify(struct cell *cell) {
    bool is_one_digit = cell->text.bytes == 1 && is_digit(*cell->text.start);
    cell->value = is_one_digit ? *cell->text.start - '0' : 0;
    cell->kind = is_one_digit ? CELL_NUMBER : kind_of(span_trimmed(cell->text), &cell->value);
}
