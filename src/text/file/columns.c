#include "text/file/columns.h"

enum { MAX_BEFORE = 3, MAX_AFTER = 5, SAMPLE_LINES = 24, LINES_SEARCHED = 4 * SAMPLE_LINES };

struct sample {
    struct text_line lines[SAMPLE_LINES];
    size_t count;
    struct stated_size size;
};

/* How well dropping some fields works on the sample. */
struct choice {
    uint32_t before, after;
    size_t boards;        /* the lines that are then boards */
    size_t second_boards; /* those on which a dropped field is a board too */
};

static bool is_board_without(struct file_reader *file, const struct text_line *line,
                             struct stated_size size, struct choice choice) {
    uint32_t dropped = choice.before + choice.after;
    if (line->outline.fields <= dropped) return false;
    struct passage passage = line_passage(line, choice.before, choice.after);
    enum board_outcome outcome = file_try(file, &passage, size);
    if (dropped == 0) return outcome != BOARD_BAD;
    bool has_usual_labels = !file->options.rules.is_magic || file->trial.labels.has_order;
    return outcome == BOARD_GOOD && has_usual_labels && written_cells(&file->trial) > dropped;
}

static struct choice try_choice(struct file_reader *file, const struct sample *sample,
                                struct choice choice) {
    for (size_t i = 0; i < sample->count; i++) {
        /* A choice must work on half of the lines. */
        if (2 * (choice.boards + sample->count - i) < sample->count) break;
        const struct text_line *line = &sample->lines[i];
        if (!is_board_without(file, line, sample->size, choice)) continue;
        choice.boards++;
        choice.second_boards +=
            line->outline.cells > written_cells(&file->trial) + choice.before + choice.after;
    }
    return choice;
}

/* One line alone cannot show that a field is a column, if it could also be a mistyped tile. */
static bool could_be_tile(const struct file_reader *file, const struct text_line *line,
                          struct choice choice) {
    const struct outline *outline = &line->outline;
    if (file->options.rules.is_magic && outline->cells == TAQUIN_MAGIC_CELLS + 1) return true;
    bool is_packed = outline->cells > outline->fields;
    return choice.after > 0 && !is_packed && outline->last_value <= outline->fields;
}

/* "9 1 2 3 4 5 6 7 8 0" is not a board of 1 to 9 with a 0 after it. */
static bool drops_only_blank(const struct text_line *line, struct choice choice) {
    return choice.after > 0 && line->outline.blanks == 1 && line->outline.last_value == 0;
}

/* Whether the two fields before a board are different, and could be its sides. */
static bool could_be_sides(struct file_reader *file, const struct text_line *line,
                           struct choice choice) {
    if (choice.before < 2 || !file_scan(file, line->body, line->number)) return false;
    const struct cell *sides = file->tokens.cells + line->outline.first + choice.before - 2;
    int64_t cells = line->outline.cells - choice.before - choice.after;
    bool are_small = sides[0].value > 1 && sides[0].value < cells && sides[1].value < cells;
    return are_small && sides[0].value != sides[1].value && sides[1].value > 1 &&
           sides[0].value * sides[1].value == cells && !line->outline.has_rows &&
           !file_board_width(file);
}

static void take_sample(struct sample *sample, struct file_reader *file, struct position position) {
    for (size_t i = 0; i < LINES_SEARCHED && sample->count < SAMPLE_LINES; i++) {
        struct text_line *line = &sample->lines[sample->count];
        if (!lines_next(file, &position, line)) break;
        bool is_as_long = 2 * line->outline.cells > sample->lines->outline.cells;
        sample->count += line->outline.kind == OUTLINE_CELLS && is_as_long;
    }
}

void columns_decide(struct columns *columns, struct file_reader *file, const struct text_line *line,
                    struct position position, struct stated_size size) {
    if (line->outline.cells <= 2 * columns->cells) return;
    struct sample sample;
    sample.lines[0] = *line;
    sample.count = 1;
    sample.size = size;
    take_sample(&sample, file, position);
    /* The fewest dropped fields come first, and win a tie. */
    struct choice best = try_choice(file, &sample, (struct choice){0});
    bool is_tied = false;
    for (uint32_t dropped = 1; dropped <= MAX_BEFORE + MAX_AFTER; dropped++) {
        bool is_beaten = best.boards == sample.count;
        for (uint32_t before = 0; before <= dropped && before <= MAX_BEFORE && !is_beaten;
             before++) {
            if (dropped - before > MAX_AFTER) continue;
            struct choice choice =
                try_choice(file, &sample, (struct choice){before, dropped - before, 0, 0});
            if (2 * choice.boards < sample.count || choice.boards < best.boards) continue;
            if (choice.boards == 1 && drops_only_blank(line, choice)) continue;
            is_tied =
                choice.boards == best.boards && (is_tied || best.before + best.after == dropped);
            if (choice.boards > best.boards) best = choice;
        }
    }
    if (2 * best.second_boards > best.boards)
        file_refuse(
            file, line->number,
            "this line holds two boards. If they are a start and its goal, give --pairs; if "
            "not, put each on its own line");
    if (best.boards == 1 && could_be_tile(file, line, best)) best = (struct choice){0};
    if ((is_tied && best.boards > 0) || could_be_sides(file, line, best))
        file_refuse(file, line->number,
                    "this line has more numbers than a board, and it is not clear which are extra "
                    "or what they mean. Give --width, add a header, or delete the extra numbers");
    *columns = (struct columns){best.before, best.after, 2 * best.boards > sample.count,
                                line->outline.cells};
}
