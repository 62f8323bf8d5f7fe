#include "text/likeness.h"

#include "text/grid.h"

#include <stdlib.h>

/* Of the model, only so many labels are looked at. */
enum { SAMPLED_LABELS = 8, MAX_SAMPLED_BYTES = 256 };

/* Takes the next label off a text, roughly. It is empty at the end. */
static struct span next_label(struct span *rest, bool is_packed, struct meter *meter) {
    static const char ENDS[] = " \t\n,;|/\"'[](){}";
    const char *at = rest->start;
    const char *end = at + rest->bytes;
    while (at < end && strchr(ENDS, *at) && meter_spend(meter, WORK_BYTE)) at++;
    struct span label = {at, 0};
    if (at < end && *at != COMMENT_MARK && is_packed)
        at += text_character_bytes((struct span){at, (size_t)(end - at)}, meter);
    while (!is_packed && at < end && *at != COMMENT_MARK && !strchr(ENDS, *at) &&
           meter_spend(meter, WORK_BYTE))
        at++;
    label.bytes = (size_t)(at - label.start);
    *rest = (struct span){at, (size_t)(end - at)};
    return label;
}

/* A tile of the model: no letter if it has others, so that hex digits count as numbers. */
static struct span sample_tile(const struct model *model, struct meter *meter) {
    struct span sample = SPAN("1");
    bool has_sample = false;
    struct span rest = model->text;
    if (rest.bytes > MAX_SAMPLED_BYTES) rest.bytes = MAX_SAMPLED_BYTES;
    for (int i = 0; i < SAMPLED_LABELS; i++) {
        struct span label = next_label(&rest, model->is_packed, meter);
        bool is_wrapper = rest.bytes > 0 && *rest.start == '(';
        if (is_blank_mark(label) || is_wrapper) continue;
        if (!has_sample || is_digit(*label.start)) sample = label;
        has_sample = true;
        if (!is_letter(*sample.start)) break;
    }
    return sample;
}

/* The value that a label has among tiles that are numbered or lettered like `sample`; or -1. */
static int64_t value_beside(struct span label, struct span sample) {
    int64_t number = -1;
    if (label.bytes == 1 && is_letter(*label.start))
        return (*label.start | 32) - 'a' + (is_letter(*sample.start) ? 1 : 10);
    return span_to_number(label, &number) ? number : -1;
}

bool line_is_like(const struct model *model, struct span line, struct meter *meter) {
    enum { LONGEST_SLIP = 3 }; /* "8O" is a mistyped tile, and "five" a word */
    int64_t cells = (int64_t)model->cells;
    int64_t width = model->row_cells ? (int64_t)model->row_cells : cells;
    int64_t lowest = model->row_cells ? cells : 0;
    struct span sample = sample_tile(model, meter);
    int64_t count = 0;
    int64_t fitting = 0;  /* tiles that such a row or board would have */
    int64_t familiar = 0; /* tiles that the model has */
    bool has_word = false;
    struct span rest = line;
    for (struct span label; (label = next_label(&rest, model->is_packed, meter)).bytes > 0;) {
        if (++count > width + 1) return false;
        int64_t value = value_beside(label, sample);
        has_word |= value < 0 && label.bytes > LONGEST_SLIP;
        fitting += value >= lowest && value <= lowest + width;
        bool is_other_case = is_letter(*label.start) && is_letter(*sample.start) &&
                             (*label.start ^ *sample.start) & 32;
        familiar += is_blank_mark(label) || (value > 0 && value < cells && !is_other_case);
    }
    /* A packed row has no space, but for a gap in place of a cell. */
    struct span bare = span_trimmed(line);
    if (model->is_packed && memchr(bare.start, ' ', bare.bytes) && count >= width) return false;
    if (!is_plain_label(sample)) return count == width;
    return llabs(count - width) <= 1 &&
           (2 * fitting >= width + has_word ||
            (!has_word && count == width && familiar + (count > 3) >= count));
}
