/* One cell as it was written, and what its label could mean. */
#ifndef TAQUIN_TEXT_CELL_H
#define TAQUIN_TEXT_CELL_H

#include "text/characters.h"

enum cell_kind {
    CELL_EMPTY,
    CELL_NUMBER,     /* a whole number, also as "07", "7.0", "7E+00" or "0x7" */
    CELL_LETTER,     /* its value is 1 for A or a */
    CELL_BLANK_MARK, /* such as "_" or "null" */
    CELL_WILDCARD,   /* "?" */
    CELL_WORD        /* anything else */
};

struct cell {
    struct span text; /* without its quotes */
    int64_t value;    /* of a number or a letter; else 0 */
    uint32_t line;    /* within the text that was scanned, from 1 */
    uint8_t kind;     /* an enum cell_kind */
    uint8_t depth;    /* how many brackets are open around it */
    char separator;   /* the last of , ; | / or a tab since the cell before; or 0 */
    bool is_quoted;
};

/* Sets a cell's kind and value from its text. */
void cell_classify(struct cell *cell);

static inline struct cell cell_of(struct span text) {
    struct cell cell = {.text = text};
    cell_classify(&cell);
    return cell;
}

/* Whether a cell is one of the usual spellings of the blank, other than "x". */
static inline bool cell_is_blank(const struct cell *cell) {
    if (cell->kind == CELL_NUMBER) return cell->value == 0 || cell->value == -1;
    return cell->kind == CELL_EMPTY || cell->kind == CELL_BLANK_MARK;
}

/* An "x" is the blank only where nothing else is. */
static inline bool cell_is_x(const struct cell *cell) {
    return cell->kind == CELL_LETTER && cell->value == 'x' - 'a' + 1;
}

/* Whether two cells spell one label: the same text, or the same number. */
static inline bool cells_are_same(const struct cell *first, const struct cell *second) {
    if (first->kind == CELL_NUMBER && second->kind == CELL_NUMBER)
        return first->value == second->value;
    return span_equals(first->text, second->text);
}

/* The text that a cell came from, with its quotes. Only for a cell that is fresh from the lexer. */
static inline struct span cell_source(const struct cell *cell) {
    if (!cell->is_quoted) return cell->text;
    const char *end = span_end(cell->text);
    return span_between(character_before(cell->text.start), end + character_at(end).bytes);
}

#endif
