/* Reading moves: a sliding board's steps or tiles, and the magic board's operations. */
#include "text/moves_read.h"

#include "core/error.h"
#include "core/options.h"
#include "core/path.h"
#include "text/puzzle_labels.h"
#include "text/quoting.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NO_STEP = -1, MAX_COUNT_DIGITS = 15, FILL_BYTES = 1 << 16 };

/* Kinds of byte, as bits. */
enum { SEPARATOR = 1, BRACKET = 2, DOUBLE_QUOTE = 4, SINGLE_QUOTE = 8, NEWLINE = 16, END = 32 };
enum { LIST_MARKS = BRACKET | DOUBLE_QUOTE | SINGLE_QUOTE };

static const uint8_t KINDS[256] = {
    [' '] = SEPARATOR,    ['\t'] = SEPARATOR,    [','] = SEPARATOR,
    [';'] = SEPARATOR,    ['['] = BRACKET,       [']'] = BRACKET,
    ['"'] = DOUBLE_QUOTE, ['\''] = SINGLE_QUOTE, ['\n'] = SEPARATOR | NEWLINE,
    ['\0'] = END};

static const char LETTERS[] = "NESWURDLneswurdl";
static const char *const WORDS[] = {"north", "east", "south", "west", "up", "right",
                                    "down",  "left", "↑",     "→",    "↓",  "←"};

struct reader {
    struct path decoded;
    const char *at;
    unsigned separators; /* the kinds of byte that stand between moves */
    size_t max_count, count;
    bool only_counts;
    struct path bytes; /* steps, or tiles */
    const char *first_letter;
    struct meter *meter;
    taquin_error *error;
};

/* Decodes the text. Release reader->decoded whatever happens. */
static bool start_reader(struct reader *reader, struct span raw) {
    bool is_decoded = text_decode(&reader->decoded, raw, TAQUIN_INVALID_MOVES, "moves",
                                  reader->meter, reader->error);
    reader->at = text_span(&reader->decoded).start;
    return is_decoded;
}

/* Counts in characters, from 1. */
static size_t place_of(const struct reader *reader, const char *at) {
    size_t place = 1;
    for (const char *c = text_span(&reader->decoded).start;
         c < at && meter_spend(reader->meter, WORK_BYTE); c++)
        place += !is_continuation_byte(*c);
    return place;
}

static bool count_moves(struct reader *reader, size_t more) {
    reader->count += more;
    return reader->count <= reader->max_count ||
           error_set(reader->error, TAQUIN_LIMIT_EXCEEDED, "moves",
                     "there are at least %zu moves; the limit is %zu", reader->count,
                     reader->max_count);
}

static bool is_kind(char c, unsigned kinds) {
    return KINDS[(uint8_t)c] & kinds;
}

/* The first byte from `at` on that is of one of `kinds`, or the end. Unlike strcspn, it polls. */
static const char *find_kind(const struct reader *reader, const char *at, unsigned kinds) {
    while (!is_kind(*at, kinds | END) && meter_spend(reader->meter, WORK_BYTE)) at++;
    return at;
}

/* Passes comments too. False at the end of the text, or once the meter has halted. */
static bool pass_separators(struct reader *reader) {
    while (meter_spend(reader->meter, WORK_BYTE)) {
        if (*reader->at == '#')
            reader->at = find_kind(reader, reader->at, NEWLINE);
        else if (is_kind(*reader->at, reader->separators))
            reader->at++;
        else
            return *reader->at != '\0';
    }
    return false;
}

static struct span next_character(const struct reader *reader) {
    struct span rest = {reader->at, strnlen(reader->at, 64)};
    return (struct span){rest.start, text_character_bytes(rest, reader->meter)};
}

static bool fail_unknown(const struct reader *reader) {
    struct span character = next_character(reader);
    return error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                     "'%.*s' (character %zu) is not a move; use NESW, UDLR or words such as 'up', "
                     "or give notation 'tiles' for tile labels",
                     QUOTE(character), place_of(reader, reader->at));
}

static int read_step(struct reader *reader) {
    bool may_be_word = !is_letter(reader->at[0]) ||
                       (is_letter(reader->at[1]) && strchr("aeiopAEIOP", reader->at[1]));
    for (size_t i = 0; may_be_word && i < sizeof WORDS / sizeof *WORDS; i++) {
        if ((*reader->at | 32) != (*WORDS[i] | 32) ||
            strncasecmp(reader->at, WORDS[i], strlen(WORDS[i])) != 0)
            continue;
        reader->at += strlen(WORDS[i]);
        return (int)(i % STEP_COUNT);
    }
    const char *letter = *reader->at ? strchr(LETTERS, *reader->at) : NULL;
    if (!letter) {
        fail_unknown(reader);
        return NO_STEP;
    }
    if (!reader->first_letter) reader->first_letter = letter;
    if (((letter - LETTERS) ^ (reader->first_letter - LETTERS)) & STEP_COUNT) {
        error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                  "'%c' (character %zu) does not go with '%c': use NESW or UDLR, not both", *letter,
                  place_of(reader, reader->at), *reader->first_letter);
        return NO_STEP;
    }
    reader->at++;
    return (int)((letter - LETTERS) % STEP_COUNT);
}

/* Leaves the count at 1 where there is none. */
static bool read_count(struct reader *reader, size_t *count) {
    const char *start = reader->at;
    if (!is_digit(*start)) return true;
    for (*count = 0; is_digit(*reader->at) && meter_spend(reader->meter, WORK_BYTE); reader->at++)
        if (reader->at - start < MAX_COUNT_DIGITS)
            *count = 10 * *count + (size_t)(*reader->at - '0');
    return *count > 0 || error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                                   "the count at character %zu is 0", place_of(reader, start));
}

/* A short text may stand for millions of steps, so they are written a piece at a time. */
static bool add_steps(struct reader *reader, int step, size_t count) {
    if (!count_moves(reader, count)) return false;
    if (reader->only_counts) return true;
    if (count == 1) return path_push(&reader->bytes, step) || error_no_memory(reader->error);
    if (!path_reserve(&reader->bytes, count)) return error_no_memory(reader->error);
    meter_expect(reader->meter, reader->count);
    for (size_t piece = 0; count > 0; count -= piece) {
        piece = count < FILL_BYTES ? count : FILL_BYTES;
        if (!meter_spend(reader->meter, piece / 8)) return false;
        memset(reader->bytes.steps + reader->bytes.count, step, piece);
        reader->bytes.count += piece;
    }
    return true;
}

/* A count follows its letter, as in R2U, unless the word starts with one, as in 2RU. */
static bool read_word(struct reader *reader, int flip) {
    bool counts_lead = is_digit(*reader->at);
    unsigned ends = reader->separators | END;
    while (*reader->at != '#' && !is_kind(*reader->at, ends)) {
        if (!meter_spend(reader->meter, WORK_CELL)) return false;
        const char *start = reader->at;
        size_t count = 1;
        if (counts_lead && !read_count(reader, &count)) return false;
        if (is_kind(*reader->at, ends)) reader->at = start;
        int step = read_step(reader);
        if (step == NO_STEP || (!counts_lead && !read_count(reader, &count))) return false;
        if (!add_steps(reader, step ^ flip, count)) return false;
    }
    return true;
}

/* What stands between moves that are letters. Only in a list, which starts with a bracket or a
 * quote, is a ' no prime. */
static unsigned letter_separators(const struct reader *reader) {
    const char *first = reader->at;
    while ((*first == ' ' || *first == '\t' || *first == '\n') &&
           meter_spend(reader->meter, WORK_BYTE))
        first++;
    return *first != ']' && is_kind(*first, LIST_MARKS) ? SEPARATOR | LIST_MARKS : SEPARATOR;
}

static bool read_steps(struct reader *reader, taquin_mover mover) {
    reader->separators = letter_separators(reader);
    while (pass_separators(reader))
        if (!read_word(reader, mover == TAQUIN_MOVER_TILE ? step_opposite(0) : 0)) return false;
    return true;
}

static struct span read_label(struct reader *reader) {
    const char *start = reader->at;
    struct span text = text_span(&reader->decoded);
    const char *close = is_quote(*start)
                            ? label_closing_quote(start, text.start + text.bytes, reader->meter)
                            : NULL;
    reader->at = close ? close + 1 : find_kind(reader, start, reader->separators);
    if (!close) return (struct span){start, (size_t)(reader->at - start)};
    /* The decoded text is the reader's own, and this part of it is not read again. */
    char *inside = (char *)start + 1;
    size_t bytes = (size_t)(close - inside);
    return (struct span){inside, *start == '"' ? label_unquote(inside, inside, bytes) : bytes};
}

static bool read_tiles(struct reader *reader, const taquin_puzzle *puzzle) {
    reader->separators = SEPARATOR | BRACKET;
    while (pass_separators(reader)) {
        struct span label = read_label(reader);
        /* The search takes up to 16 comparisons. */
        meter_spend(reader->meter, 16 * WORK_CELL);
        int tile = puzzle_find_tile(puzzle, label);
        if (tile < 0)
            return error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                             "'%.*s' (move %zu) is not a tile of this board", QUOTE(label),
                             reader->count + 1);
        if (!count_moves(reader, 1)) return false;
        if (reader->only_counts) continue;
        uint16_t name = (uint16_t)tile;
        if (!path_append(&reader->bytes, (const uint8_t *)&name, sizeof name))
            return error_no_memory(reader->error);
    }
    return true;
}

static bool read_operations(struct reader *reader, const char *letters) {
    reader->separators = letter_separators(reader) | BRACKET | DOUBLE_QUOTE;
    for (; pass_separators(reader); reader->at++) {
        char letter = *reader->at;
        if (!is_letter(letter) ||
            !(strchr(letters, letter | 32) || strchr(letters, letter & ~32))) {
            struct span character = next_character(reader);
            return error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                             "'%.*s' (move %zu) is not one of the operations %s", QUOTE(character),
                             reader->bytes.count + 1, letters);
        }
        if (!path_push(&reader->bytes, letter)) return error_no_memory(reader->error);
    }
    return true;
}

bool moves_read_operations(struct path *operations, struct span raw, const char *letters,
                           struct meter *meter, taquin_error *error) {
    struct reader reader = {.meter = meter, .error = error};
    bool is_read = start_reader(&reader, raw) && read_operations(&reader, letters);
    path_free(&reader.decoded);
    *operations = reader.bytes;
    return is_read;
}

taquin_moves *taquin_moves_read(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                                const taquin_style *style, size_t max_count, taquin_error *error) {
    return taquin_moves_read_within(puzzle, text, text_bytes, style, max_count, NULL, error);
}

/* Release the reader's bytes whatever happens. */
static bool read_moves(struct reader *reader, const taquin_puzzle *puzzle, struct span text,
                       const taquin_style *style) {
    if (!puzzle_check_notation(puzzle, style->notation, reader->error)) return false;
    bool is_read = start_reader(reader, text);
    if (is_read)
        is_read = style->notation == TAQUIN_TILES ? read_tiles(reader, puzzle)
                                                  : read_steps(reader, style->mover);
    path_free(&reader->decoded);
    return meter_finish(reader->meter, reader->error) && is_read;
}

int64_t taquin_moves_count(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                           const taquin_style *style, size_t max_count, const taquin_budget *budget,
                           taquin_error *error) {
    taquin_style chosen = TAQUIN_STYLE_INIT;
    options_adopt(&chosen, style);
    struct meter meter;
    meter_start(&meter, budget);
    struct reader reader = {
        .max_count = max_count, .only_counts = true, .meter = &meter, .error = error};
    bool is_read = read_moves(&reader, puzzle, (struct span){text, text_bytes}, &chosen);
    return is_read ? (int64_t)reader.count : -1;
}

taquin_moves *taquin_moves_read_within(const taquin_puzzle *puzzle, const char *text,
                                       size_t text_bytes, const taquin_style *style,
                                       size_t max_count, const taquin_budget *budget,
                                       taquin_error *error) {
    taquin_style chosen = TAQUIN_STYLE_INIT;
    options_adopt(&chosen, style);
    bool by_tiles = chosen.notation == TAQUIN_TILES;
    struct meter meter;
    meter_start(&meter, budget);
    struct reader reader = {.max_count = max_count, .meter = &meter, .error = error};
    bool is_read = read_moves(&reader, puzzle, (struct span){text, text_bytes}, &chosen);
    taquin_moves *moves = is_read && path_reserve(&reader.bytes, 0) ? malloc(sizeof *moves) : NULL;
    if (!moves) {
        if (is_read) error_no_memory(error);
        path_free(&reader.bytes);
        return NULL;
    }
    const void *bytes = reader.bytes.steps;
    *moves = (taquin_moves){
        .count = reader.count, .steps = by_tiles ? NULL : bytes, .tiles = by_tiles ? bytes : NULL};
    return moves;
}

void taquin_moves_free(taquin_moves *moves) {
    if (!moves) return;
    free((void *)moves->steps);
    free((void *)moves->tiles);
    free(moves);
}
