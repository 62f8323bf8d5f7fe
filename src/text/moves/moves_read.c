/* Reading an answer's moves, in each notation. What stands around them is in answer.h. */
#include "text/moves/moves_read.h"

#include "core/error.h"
#include "text/board/puzzle_labels.h"
#include "text/moves/answer.h"
#include "text/moves/move_list.h"

#include <stdlib.h>

enum { MAX_COUNT_DIGITS = 15, MAX_PLACE = 99999, MAX_NUMBER_BYTES = 64 };

static const char LETTERS[] = "NESWURDL";
static const char *const WORDS[] = {"north", "east",  "south", "west",
                                    "up",    "right", "down",  "left"};

struct move_reader {
    struct answer_text answer;
    struct move_list *list;
    bool is_first; /* no move has come yet */
    bool claims_unsolvable;
    char first_letter;    /* it decides between NESW and UDLR */
    bool has_arrow_moves; /* the arrows in this answer are moves or directions, not separators */
    size_t longest_label;
    struct quote_finder quotes;
};

static bool fail_at(const struct move_reader *reader, const char *at, const char *problem) {
    struct span rest = span_between(at, span_end(reader->answer.text));
    if (rest.bytes > 64) rest = span_between(at, character_before(at + 64));
    struct span character = {at, grapheme_bytes(rest, reader->answer.meter)};
    return error_set(reader->list->error, TAQUIN_INVALID_MOVES, "moves",
                     "'%.*s' (character %zu) %s", QUOTE(character),
                     answer_place(&reader->answer, at), problem);
}

/* ---- Letters, words and arrows --------------------------------------------------------------- */

/* Passes a word for a direction, or else a letter. Returns its index in LETTERS, or -1. */
static int pass_direction(const char **at, bool *is_word) {
    struct character character = character_at(*at);
    *is_word = is_letter(**at) && is_letter((*at)[1]) && strchr("aeiop", (*at)[1] | 32);
    for (int i = 0; *is_word && i < 8; i++) {
        if ((**at | 32) != *WORDS[i] || strncasecmp(*at, WORDS[i], strlen(WORDS[i])) != 0) continue;
        *at += strlen(WORDS[i]);
        return i;
    }
    *is_word = false;
    const char *letter = is_letter(character.kin) ? strchr(LETTERS, character.kin & ~32) : NULL;
    if (letter) *at += character.bytes;
    return letter ? (int)(letter - LETTERS) : -1;
}

/* Leaves the count alone where there is none. */
static void pass_count(const char **at, size_t *count) {
    for (int digits = 0; is_digit(character_at(*at).kin); *at += character_at(*at).bytes) {
        if (digits++ == 0) *count = 0;
        if (digits <= MAX_COUNT_DIGITS) *count = 10 * *count + (character_at(*at).kin - '0');
    }
}

static bool is_word_character(const char *at) {
    uint8_t kin = character_at(at).kin;
    return is_letter(kin) || is_digit(kin);
}

/* Whether a word is only directions and counts, and does not mix NESW with UDLR. */
static bool is_direction_word(const struct answer_text *answer, struct span word) {
    (void)answer;
    unsigned families = 0;
    size_t count = 0;
    const char *at = word.start;
    for (pass_count(&at, &count); at < span_end(word); pass_count(&at, &count)) {
        bool is_word = false;
        int index = pass_direction(&at, &is_word);
        if (index < 0) return arrow_at(at, &count) >= 0;
        families |= is_word ? 4 : 1U << (index / STEP_COUNT);
    }
    return families != 0 && (families & 3) != 3;
}

/* Passes one direction, and sets the letter in which to report it. NO_STEP after an error. */
static int read_direction(struct move_reader *reader, char *letter) {
    const char *start = reader->answer.at;
    size_t bytes = 0;
    int arrow = arrow_at(start, &bytes);
    if (arrow >= 0) {
        reader->answer.at += bytes;
        *letter = LETTERS[arrow + (reader->list->style.notation == TAQUIN_UDLR ? STEP_COUNT : 0)];
        return arrow;
    }
    bool is_word = false;
    int index = pass_direction(&reader->answer.at, &is_word);
    if (index < 0) {
        fail_at(reader, start,
                "is not a move; use NESW, UDLR or words such as 'up', or give "
                "notation 'tiles' for tile labels");
        return NO_STEP;
    }
    *letter = LETTERS[index];
    if (!is_word && !reader->first_letter) reader->first_letter = *letter;
    bool is_udlr = index >= STEP_COUNT;
    if (is_word || is_udlr == (strchr("URDL", reader->first_letter) != NULL))
        return index % STEP_COUNT;
    fail_at(reader, start, "does not go with the letters before it: use NESW or UDLR, not both");
    return NO_STEP;
}

static bool continues_word(const struct move_reader *reader) {
    size_t bytes = 0;
    const char *at = reader->answer.at;
    if (at >= reader->answer.end) return false;
    return is_word_character(at) || (reader->has_arrow_moves && arrow_at(at, &bytes) >= 0);
}

/* A count follows its letter, as in R2U, unless the word starts with one, as in 2RU. */
static bool read_direction_word(struct move_reader *reader) {
    struct answer_text *answer = &reader->answer;
    bool counts_lead = is_digit(character_at(answer->at).kin);
    int flip = reader->list->style.mover == TAQUIN_MOVER_TILE ? step_opposite(0) : 0;
    do {
        const char *start = answer->at;
        size_t count = 1;
        char letter = 0;
        if (!meter_spend(answer->meter, WORK_CELL)) return false;
        if (counts_lead) pass_count(&answer->at, &count);
        if (!continues_word(reader)) answer->at = start;
        int step = read_direction(reader, &letter);
        if (step == NO_STEP) return false;
        if (!counts_lead) pass_count(&answer->at, &count);
        if (count == 0) return fail_at(reader, start, "has the count 0");
        if (!move_list_add_steps(reader->list, step ^ flip, count, letter)) return false;
    } while (continues_word(reader));
    return true;
}

/* Passes an arrow that stands between two moves which are not arrows. */
static bool pass_arrow_between(struct move_reader *reader) {
    size_t bytes = 0;
    if (reader->has_arrow_moves || reader->is_first) return false;
    if (arrow_at(reader->answer.at, &bytes) != TAQUIN_EAST) return false;
    const char *next = reader->answer.at + bytes;
    next += strspn(next, " \t\r\n");
    if (next >= reader->answer.end || arrow_at(next, &bytes) >= 0) return false;
    reader->answer.at = next;
    return true;
}

/* Reads a word of moves, or passes what is none. */
static bool read_letters(struct move_reader *reader) {
    struct answer_text *answer = &reader->answer;
    size_t bytes = 0;
    bool is_arrow = arrow_at(answer->at, &bytes) >= 0;
    if (is_arrow && reader->is_first) reader->has_arrow_moves = true;
    if (pass_arrow_between(reader) || answer_pass_decoration(answer, reader->is_first)) return true;
    if (answer_pass_number(answer, reader->is_first)) return true;
    struct span word = {answer->at, 0};
    while (word.bytes < MAX_NUMBER_BYTES && is_word_character(span_end(word)))
        word.bytes += character_at(span_end(word)).bytes;
    bool may_be_title =
        !is_arrow && word.bytes < MAX_NUMBER_BYTES && !is_direction_word(answer, word);
    if (may_be_title && answer_pass_title(answer, reader->is_first)) return true;
    bool has_letters = word.bytes > 0 && !is_digit(character_at(answer->at).kin);
    if (!reader->is_first &&
        (is_arrow ? !reader->has_arrow_moves : has_letters && reader->has_arrow_moves))
        return fail_at(reader, answer->at,
                       "mixes arrows with other moves; write all moves as arrows, or none");
    const char *after_count = answer->at;
    pass_count(&after_count, &bytes);
    if (reader->is_first && arrow_at(after_count, &bytes) >= 0) reader->has_arrow_moves = true;
    reader->is_first = false;
    return read_direction_word(reader);
}

/* ---- Tiles and taps -------------------------------------------------------------------------- */

/* The tile that a text names, or -1. */
static int tile_named(const struct move_reader *reader, struct span label) {
    const taquin_puzzle *puzzle = reader->list->puzzle;
    /* A search takes up to 16 comparisons. */
    meter_spend(reader->answer.meter, 16 * WORK_CELL + label.bytes);
    int tile = label.bytes > 0 ? puzzle_find_tile(puzzle, label) : -1;
    char *composed = NULL;
    if (tile < 0 && puzzle->kind == LABELS_WORDS) label_compose(label, &composed, "moves", NULL);
    if (composed) tile = puzzle_find_tile(puzzle, span_of(composed));
    free(composed);
    return tile;
}

static bool is_tile_word(const struct answer_text *answer, struct span word) {
    const struct move_reader *reader = answer->context;
    bool has_direction = word.bytes > 1 && is_digit(*word.start) && is_direction_word(answer, word);
    return has_direction || tile_named(reader, word) >= 0;
}

/* The text from the reader's place up to a space or one of `stops`; or up to where it is longer
 * than any label. */
static struct span word_until(const struct move_reader *reader, const char *stops,
                              bool stops_at_arrows) {
    struct span word = {reader->answer.at, 0};
    for (size_t bytes = 0;
         span_end(word) < reader->answer.end && word.bytes <= reader->longest_label;) {
        struct character character = character_at(span_end(word));
        if (character.kin <= ' ' || strchr(stops, character.kin)) break;
        if (stops_at_arrows && arrow_at(span_end(word), &bytes) >= 0) break;
        word.bytes += character.bytes;
    }
    return word;
}

/* Passes a label, and returns its tile; or -1, and passes nothing. A label is first taken as it is,
 * and then without the marks that may be stuck to it. */
static int pass_tile(struct move_reader *reader) {
    struct answer_text *answer = &reader->answer;
    struct span word = word_until(reader, ",;[]", false);
    const char *close = is_quote(character_at(answer->at).kin)
                            ? quote_finder_closing(&reader->quotes, answer->at, answer->end)
                            : NULL;
    if (close) {
        struct string_pool pool = {0};
        struct span label = span_between(answer->at + character_at(answer->at).bytes, close);
        int tile = *close != '"' || quote_undo(&label, QUOTES_OF_CSV, &pool)
                       ? tile_named(reader, label)
                       : -1;
        pool_free(&pool);
        if (tile >= 0) answer->at = close + character_at(close).bytes;
        return tile;
    }
    int tile = tile_named(reader, word);
    if (tile < 0) word = word_until(reader, ",;[](){}\"'-=.!*_`$<\\", true);
    if (tile < 0) tile = tile_named(reader, word);
    /* "7D" */
    size_t digits = strspn(word.start, "0123456789");
    if (tile < 0 && digits > 0 && digits < word.bytes && is_letter(word.start[digits])) {
        word.bytes = digits;
        tile = tile_named(reader, word);
    }
    if (tile >= 0) answer->at = span_end(word);
    return tile;
}

/* Passes the direction after a tile, as in "7D", "7 down" and "7 (down)"; or returns NO_STEP. */
static int pass_tile_direction(struct move_reader *reader) {
    struct answer_text *answer = &reader->answer;
    const char *start = answer->at + strspn(answer->at, " (-");
    const char *past = start;
    size_t bytes = 0;
    bool is_word = false;
    int index = reader->has_arrow_moves ? arrow_at(start, &bytes) : -1;
    past += bytes;
    if (index < 0) index = pass_direction(&past, &is_word);
    bool is_next_tile = start > answer->at && tile_named(reader, span_between(start, past)) >= 0;
    if (index < 0 || is_next_tile || past > answer->end || (bytes == 0 && is_letter(*past)))
        return NO_STEP;
    bool starts_label = start > answer->at && bytes == 0 &&
                        reader->list->puzzle->kind == LABELS_WORDS &&
                        character_at(past).kin > ' ' && !strchr(",;.)", *past);
    if (starts_label) return NO_STEP;
    answer->at = past;
    return index % STEP_COUNT;
}

static bool read_tile(struct move_reader *reader) {
    struct answer_text *answer = &reader->answer;
    if (answer_pass_number(answer, reader->is_first)) return true;
    const char *start = answer->at;
    int tile = *start == '#' ? -1 : pass_tile(reader);
    if (tile >= 0) {
        reader->is_first = false;
        return move_list_add_tile(reader->list, tile, pass_tile_direction(reader));
    }
    if (pass_arrow_between(reader) || answer_pass_decoration(answer, reader->is_first) ||
        answer_pass_title(answer, reader->is_first))
        return true;
    struct span word = word_until(reader, ",;[]\"", false);
    return error_set(reader->list->error, TAQUIN_INVALID_MOVES, "moves",
                     "'%.*s' (character %zu) is not a tile of this board", QUOTE(word),
                     answer_place(answer, start));
}

/* Reads "2,1" or "2, 1". */
static bool read_cell(struct move_reader *reader) {
    struct answer_text *answer = &reader->answer;
    const char *start = answer->at;
    if (answer_pass_number(answer, reader->is_first)) return true;
    if (pass_arrow_between(reader) || answer_pass_decoration(answer, reader->is_first)) return true;
    size_t place[2] = {SIZE_MAX, SIZE_MAX};
    pass_count(&answer->at, &place[0]);
    if (answer->at == start && answer_pass_title(answer, reader->is_first)) return true;
    if (character_at(answer->at).kin == ',') {
        answer->at += character_at(answer->at).bytes;
        answer->at += *answer->at == ' ';
        pass_count(&answer->at, &place[1]);
    }
    reader->is_first = false;
    if (place[0] > MAX_PLACE || place[1] > MAX_PLACE ||
        start[start > answer->text.start ? -1 : 0] == '-')
        return fail_at(reader, start, "does not start a cell; write each as row,column from 0");
    return move_list_add_tap(reader->list, (int64_t)place[0], (int64_t)place[1]);
}

/* ---- A whole answer -------------------------------------------------------------------------- */

/* After tiles, arrows are directions if one points another way than right, or ends the answer. */
static bool has_arrow_directions(const struct answer_text *answer) {
    bool ends_with_arrow = false;
    for (const char *at = answer->at; at < answer->end; at++) {
        size_t bytes = 0;
        int arrow = arrow_at(at, &bytes);
        if (arrow >= 0 && arrow != TAQUIN_EAST) return true;
        ends_with_arrow = arrow >= 0 || (ends_with_arrow && !is_digit(*at) && !is_letter(*at) &&
                                         (uint8_t)*at < 0xc0);
    }
    return ends_with_arrow;
}

/* Passes a line that is only a number, above letters. Returns it, or -1. */
static int64_t pass_length_line(struct answer_text *answer) {
    size_t length = 0;
    const char *past = answer->at + strspn(answer->at, " \r\n");
    const char *digits = past;
    pass_count(&past, &length);
    if (past == digits || past[strspn(past, " \r")] != '\n') return -1;
    answer->at = past;
    return (int64_t)length;
}

static bool read_answer(struct move_reader *reader) {
    struct answer_text *answer = &reader->answer;
    taquin_notation notation = reader->list->style.notation;
    bool uses_labels = notation == TAQUIN_TILES || notation == TAQUIN_TAPS;
    reader->is_first = true;
    reader->claims_unsolvable = false;
    reader->first_letter = 0;
    reader->quotes = (struct quote_finder){0};
    reader->has_arrow_moves = uses_labels && has_arrow_directions(answer);
    if (!move_list_start(reader->list)) return false;
    if (notation < TAQUIN_TILES) answer->stated_length = pass_length_line(answer);
    bool (*read_move)(struct move_reader *) = uses_labels ? read_tile : read_letters;
    if (notation == TAQUIN_CELLS) read_move = read_cell;
    while (answer->at < answer->end && meter_spend(answer->meter, WORK_CELL)) {
        const char *start = answer->at;
        size_t count = reader->list->count;
        bool may_claim =
            reader->is_first && !reader->claims_unsolvable &&
            !(uses_labels && tile_named(reader, word_until(reader, ",;[]", false)) >= 0);
        if (may_claim && answer_pass_claim(answer)) reader->claims_unsolvable = true;
        if (answer->at == start && !read_move(reader)) return false;
        if (answer->is_closed && reader->list->count > count)
            return fail_at(reader, start, "follows the length of the whole answer");
        if (reader->claims_unsolvable && !reader->is_first)
            return fail_at(reader, start, "follows a claim that there is no solution");
    }
    /* A tap may be several steps. */
    int64_t steps = (int64_t)reader->list->count;
    if (answer->stated_length < 0 || answer->stated_length == steps) return true;
    if (notation > TAQUIN_TILES && answer->stated_length < steps) return true;
    return error_set(reader->list->error, TAQUIN_INVALID_MOVES, "moves",
                     "the answer gives its length as %lld, but has %lld moves",
                     (long long)answer->stated_length, (long long)steps);
}

bool moves_read(struct move_list *list, struct span text, bool *claims_unsolvable) {
    struct move_reader *reader = &(struct move_reader){.list = list};
    if (!puzzle_check_notation(list->puzzle, list->style.notation, list->error)) return false;
    reader->answer.meter = list->meter;
    reader->answer.context = reader;
    reader->answer.is_moves =
        list->style.notation < TAQUIN_TILES ? is_direction_word : is_tile_word;
    reader->longest_label = MAX_NUMBER_BYTES;
    for (int tile = 0;
         list->puzzle->kind == LABELS_WORDS && tile < board_cells(&list->puzzle->board); tile++) {
        /* Before it is composed, a label may be three times as long. */
        size_t bytes = 3 * strlen(taquin_puzzle_label(list->puzzle, tile));
        if (bytes > reader->longest_label) reader->longest_label = bytes;
    }
    bool is_read = answer_open(&reader->answer, text, list->error) && read_answer(reader);
    /* Beside prose, only the boxed part is the answer. */
    if (!is_read && list->error->code == TAQUIN_INVALID_MOVES && reader->answer.text.start &&
        answer_narrow_to_box(&reader->answer))
        is_read = read_answer(reader);
    answer_close(&reader->answer);
    *claims_unsolvable = reader->claims_unsolvable;
    return meter_finish(list->meter, list->error) && is_read;
}

/* ---- The magic board ------------------------------------------------------------------------- */

static bool is_operation_word(const struct answer_text *answer, struct span word) {
    uint8_t board[TAQUIN_MAGIC_CELLS] = {0};
    for (const char *at = word.start; at < span_end(word); at += character_at(at).bytes) {
        uint8_t kin = character_at(at).kin;
        if (!is_letter(kin) || !taquin_magic_apply(answer->context, (char)kin, board)) return false;
    }
    return word.bytes > 0;
}

bool moves_apply_operations(taquin_magic *magic, struct span text, struct meter *meter,
                            taquin_error *error) {
    struct answer_text answer = {.meter = meter, .is_moves = is_operation_word, .context = magic};
    bool is_read = answer_open(&answer, text, error);
    while (is_read && answer.at < answer.end && meter_spend(meter, WORK_LINE)) {
        bool is_first = magic->move_count == 0;
        struct span word = {answer.at, 0};
        while (is_letter(character_at(span_end(word)).kin))
            word.bytes += character_at(span_end(word)).bytes;
        if (!is_operation_word(&answer, word) &&
            (answer_pass_decoration(&answer, is_first) || answer_pass_number(&answer, is_first) ||
             answer_pass_title(&answer, is_first)))
            continue;
        do {
            struct character letter = character_at(answer.at);
            is_read = is_letter(letter.kin) &&
                      taquin_magic_apply(magic, (char)letter.kin, magic->reached);
            if (!is_read)
                error_set(error, TAQUIN_INVALID_MOVES, "moves",
                          "'%.*s' (move %zu) is not one of the operations %s", letter.bytes,
                          answer.at, magic->move_count + 1, magic->letters);
            magic->move_count++;
            answer.at += letter.bytes;
        } while (is_read && answer.at < span_end(word) && meter_spend(meter, WORK_LINE));
    }
    answer_close(&answer);
    return is_read;
}
