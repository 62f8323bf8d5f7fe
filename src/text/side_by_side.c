#include "text/side_by_side.h"

#include "text/columns.h"

/* Writes the left or the right halves of the rows, with a slash between. False if a row has none.
 */
static bool gather(struct path *out, const struct line *rows, size_t count, int side,
                   struct meter *meter) {
    for (size_t i = 0; i < count; i++) {
        struct span halves[2];
        if (!columns_halve(rows[i].text, halves, meter)) return false;
        struct span half = span_before_comment(span_stripped(halves[side], " \t|"));
        if (i > 0) path_push(out, '/');
        path_append(out, (const uint8_t *)half.start, half.bytes);
    }
    return true;
}

bool lines_part_side_by_side(struct lines *lines, struct path *text, const struct judge *judge) {
    struct path boards = {0};
    for (size_t first = 1; first < lines->count; first++) {
        struct line *rows = &lines->at[first];
        enum title_role title = rows[-1].role;
        if (rows->use != LINE_BOARD || (title != TITLE_START_GOAL && title != TITLE_GOAL_START))
            continue;
        size_t count = lines_board_end(lines, first) - first;
        struct span whole = lines_text(lines, first, first + count);
        boards.count = 0;
        if (count < 2 || judge_reads(judge, whole, NULL) ||
            !gather(&boards, rows, count, 0, judge->meter))
            continue;
        size_t left_bytes = boards.count;
        path_push(&boards, '\n');
        if (!gather(&boards, rows, count, 1, judge->meter) || boards.count > whole.bytes ||
            boards.out_of_memory)
            continue;
        memcpy(text->steps + (whole.start - text_span(text).start), boards.steps, boards.count);
        /* The first row's line stands for the left board, and the others for the right one. */
        rows[0].text = (struct span){whole.start, left_bytes};
        for (size_t i = 1; i < count; i++)
            rows[i].text =
                (struct span){whole.start + left_bytes + 1, boards.count - left_bytes - 1};
        rows[1].use = LINE_BOARD;
        rows[1].number = rows[0].number;
        rows[0].role = title == TITLE_START_GOAL ? TITLE_START : TITLE_GOAL;
        rows[1].role = title == TITLE_START_GOAL ? TITLE_GOAL : TITLE_START;
    }
    bool has_memory = !boards.out_of_memory;
    path_free(&boards);
    return has_memory;
}
