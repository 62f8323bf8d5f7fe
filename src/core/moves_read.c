#include "core/error.h"
#include "core/options.h"
#include "core/path.h"
#include "core/puzzle.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NO_STEP = -1, MAX_COUNT_DIGITS = 15 };

static const char LETTERS[] = "NESWURDLneswurdl";
static const char *const WORDS[] = {"north", "east", "south", "west", "up", "right",
                                    "down",  "left", "↑",     "→",    "↓",  "←"};

struct reader {
    const char *text, *at;
    bool is_list; /* it starts with a bracket or a quote, so a ' is no prime */
    size_t max_count, count;
    struct path bytes; /* steps, or tiles */
    const char *first_letter;
    taquin_error *error;
};

static size_t place_of(const struct reader *reader, const char *at) {
    size_t place = 1;
    for (const char *c = reader->text; c < at; c++) place += !is_continuation_byte(*c);
    return place;
}

static bool count_moves(struct reader *reader, size_t more) {
    reader->count += more;
    return reader->count <= reader->max_count ||
           error_set(reader->error, TAQUIN_LIMIT_EXCEEDED, "moves",
                     "there are at least %zu moves; the limit is %zu", reader->count,
                     reader->max_count);
}

/* False at the end of the text. */
static bool pass_separators(struct reader *reader, const char *separators) {
    for (reader->at += strspn(reader->at, separators); *reader->at == '#';) {
        reader->at += strcspn(reader->at, "\n");
        reader->at += strspn(reader->at, separators);
    }
    return *reader->at != '\0';
}

static bool fail_unknown(const struct reader *reader) {
    struct span rest = {reader->at, strnlen(reader->at, 64)};
    rest.bytes = text_character_bytes(rest);
    return error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                     "'%.*s' (character %zu) is not a move; use NESW, UDLR or words such as 'up', "
                     "or give notation 'tiles' for tile labels",
                     QUOTE(rest), place_of(reader, reader->at));
}

static int read_step(struct reader *reader) {
    bool may_be_word = !is_letter(reader->at[0]) ||
                       (is_letter(reader->at[1]) && strchr("aeiopAEIOP", reader->at[1]));
    for (size_t i = 0; may_be_word && i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strncasecmp(reader->at, WORDS[i], strlen(WORDS[i])) != 0) continue;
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
    for (*count = 0; is_digit(*reader->at); reader->at++)
        if (reader->at - start < MAX_COUNT_DIGITS)
            *count = 10 * *count + (size_t)(*reader->at - '0');
    return *count > 0 || error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                                   "the count at character %zu is 0", place_of(reader, start));
}

/* A count follows its letter, as in R2U, unless the word starts with one, as in 2RU. */
static bool read_word(struct reader *reader, const char *separators, int flip) {
    bool counts_lead = is_digit(*reader->at);
    while (*reader->at && *reader->at != '#' && !strchr(separators, *reader->at)) {
        const char *start = reader->at;
        size_t count = 1;
        if (counts_lead && !read_count(reader, &count)) return false;
        if (!*reader->at || strchr(separators, *reader->at)) reader->at = start;
        int step = read_step(reader);
        if (step == NO_STEP || (!counts_lead && !read_count(reader, &count))) return false;
        if (!count_moves(reader, count)) return false;
        if (!path_reserve(&reader->bytes, count)) return error_no_memory(reader->error);
        memset(reader->bytes.steps + reader->bytes.count, step ^ flip, count);
        reader->bytes.count += count;
    }
    return true;
}

static bool read_steps(struct reader *reader, taquin_mover mover) {
    const char *separators = reader->is_list ? " \t\n,;[]\"'" : " \t\n,;";
    while (pass_separators(reader, separators))
        if (!read_word(reader, separators, mover == TAQUIN_MOVER_TILE ? step_opposite(0) : 0))
            return false;
    return true;
}

static bool read_tiles(struct reader *reader, const taquin_puzzle *puzzle) {
    static const char separators[] = " \t\n,;[]";
    while (pass_separators(reader, separators)) {
        const char *at = reader->at;
        const char *close = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        struct span label = close ? (struct span){at + 1, (size_t)(close - at - 1)}
                                  : (struct span){at, strcspn(at, separators)};
        reader->at = close ? close + 1 : at + label.bytes;
        int tile = puzzle_find_tile(puzzle, label);
        if (tile < 0)
            return error_set(reader->error, TAQUIN_INVALID_MOVES, "moves",
                             "'%.*s' (move %zu) is not a tile of this board", QUOTE(label),
                             reader->count + 1);
        if (!count_moves(reader, 1)) return false;
        uint16_t name = (uint16_t)tile;
        if (!path_append(&reader->bytes, (const uint8_t *)&name, sizeof name))
            return error_no_memory(reader->error);
    }
    return true;
}

taquin_moves *taquin_moves_read(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                                const taquin_style *style, size_t max_count, taquin_error *error) {
    taquin_style chosen = TAQUIN_STYLE_INIT;
    options_adopt(&chosen, style);
    char *decoded = text_decode(text, text_bytes, TAQUIN_INVALID_MOVES, "moves", error);
    if (!decoded) return NULL;
    struct reader reader = {.text = decoded, .at = decoded, .max_count = max_count, .error = error};
    char first = decoded[strspn(decoded, " \t\n")];
    reader.is_list = first == '[' || first == '"' || first == '\'';
    bool by_tiles = chosen.notation == TAQUIN_TILES;
    bool is_read = by_tiles ? read_tiles(&reader, puzzle) : read_steps(&reader, chosen.mover);
    free(decoded);
    taquin_moves *moves = is_read && path_reserve(&reader.bytes, 0) ? malloc(sizeof *moves) : NULL;
    if (!moves) {
        if (is_read) error_no_memory(error);
        path_free(&reader.bytes);
        return NULL;
    }
    const void *bytes = reader.bytes.steps;
    *moves = (taquin_moves){reader.count, by_tiles ? NULL : bytes, by_tiles ? bytes : NULL};
    return moves;
}

void taquin_moves_free(taquin_moves *moves) {
    if (!moves) return;
    free((void *)moves->steps);
    free((void *)moves->tiles);
    free(moves);
}
