#include "text/brackets.h"

#include "text/quoting.h"

#include <stdlib.h>

/* How many more brackets a line opens than it closes, before any comment. */
static int64_t bracket_balance(const char *at, const char *stop, struct meter *meter) {
    int64_t balance = 0;
    for (; at < stop && *at != COMMENT_MARK && meter_spend(meter, WORK_BYTE); at++)
        balance += bracket_step(*at);
    return balance;
}

/* A search for closing brackets from the line at `first` has failed, with the line that ends at
 * `stop`. Marks every line between from which it would fail too, so that none is made again. */
static void mark_unclosed(struct line_ends *ends, const char *first, const char *stop) {
    const char *text = ends->text.start;
    if (!ends->unclosed) ends->unclosed = calloc(ends->text.bytes / 8 + 1, 1);
    ends->out_of_memory |= !ends->unclosed;
    /* The least depth at the end of any line from this one on, counted from this one's start. */
    int64_t least = 0;
    for (bool is_last = true; ends->unclosed && meter_spend(ends->meter, WORK_CELL);
         is_last = false) {
        const char *newline = memrchr(first, '\n', (size_t)(stop - first));
        const char *at = newline ? newline + 1 : first;
        least = bracket_balance(at, stop, ends->meter) + (least < 0 ? least : 0);
        /* The last line may have ended this search, but does not end its own. */
        if (least > 0 && !is_last) ends->unclosed[(at - text) / 8] |= 1 << (at - text) % 8;
        if (!newline) return;
        stop = newline;
    }
}

const char *line_end_from(struct line_ends *ends, const char *first) {
    const char *first_end = strchrnul(first, '\n');
    const char *text_end = ends->text.start + ends->text.bytes;
    ptrdiff_t offset = first - ends->text.start;
    if (ends->unclosed && ends->unclosed[offset / 8] >> offset % 8 & 1) return first_end;
    const char *stop = first_end;
    int64_t depth = bracket_balance(first, stop, ends->meter);
    while (depth > 0 && stop + 1 < text_end && meter_spend(ends->meter, WORK_CELL)) {
        const char *at = stop + 1;
        stop = strchrnul(at, '\n');
        depth += bracket_balance(at, stop, ends->meter);
        if (stop == at || (at[0] == '[' && at[1] == '[')) break;
    }
    if (depth <= 0) return stop;
    mark_unclosed(ends, first, stop);
    return first_end;
}

const char *item_end(const char *at, const char *end, const char *stops, struct meter *meter) {
    bool may_quote = true;
    for (int64_t depth = 0; at < end && meter_spend(meter, WORK_CELL); at++) {
        if (*at == COMMENT_MARK) at = strchrnul(at, '\n');
        if (at >= end) return end;
        if ((depth == 0 || *at == '\n') && strchr(stops, *at)) break;
        const char *close = may_quote && is_quote(*at) ? label_closing_quote(at, end, meter) : NULL;
        /* As in CSV, only double quotes hold a line break; the other is an apostrophe. */
        if (close && (*at == '"' || !memchr(at, '\n', (size_t)(close - at)))) at = close;
        if ((depth += bracket_step(*at)) < 0) break;
        may_quote = !is_letter(*at) && !is_digit(*at);
    }
    return at;
}

struct span item_inside(struct span item) {
    for (item = span_stripped(item, " \t\n"); item.bytes > 0 && *item.start == COMMENT_MARK;) {
        const char *next = memchr(item.start, '\n', item.bytes);
        size_t comment = next ? (size_t)(next - item.start) : item.bytes;
        item = span_stripped((struct span){item.start + comment, item.bytes - comment}, " \t\n");
    }
    bool is_quoted =
        item.bytes > 1 && is_quote(*item.start) && item.start[item.bytes - 1] == *item.start;
    return is_quoted ? (struct span){item.start + 1, item.bytes - 2} : item;
}
