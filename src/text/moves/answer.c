#include "text/moves/answer.h"

#include "core/error.h"
#include "text/utf8.h"

#include <stdlib.h>

enum { MAX_TITLE_BYTES = 120, MAX_NUMBER_DIGITS = 8 };

/* What a model is asked to put around its final answer. */
static const struct {
    const char *open, *close;
} BOXES[] = {{"\\boxed{", "}"}, {"<answer>", "</answer>"}};
enum { BOX_COUNT = sizeof BOXES / sizeof *BOXES };

static const char *const NEGATIONS[] = {"not", "never", "wrong", "incorrect", NULL};
/* After the first move, a title may only number a part of the answer. */
static const char *const PART_NAMES[] = {"step", "move", "slide", "row", "part", "stage", NULL};

static void start_at(struct answer_text *answer, const char *start, const char *end) {
    answer->at = start;
    answer->end = end;
    answer->numbered = 0;
    answer->stated_length = -1;
    answer->is_closed = false;
    /* In "U' R" the quote is a prime. In a list, the first quote comes before any move. */
    const char *quote = start + strcspn(start, "'\"");
    bool follows_move = quote > start && (is_letter(quote[-1]) || is_digit(quote[-1]));
    answer->has_single_quotes = quote < end && *quote == '\'' && !follows_move;
}

bool answer_open(struct answer_text *answer, struct span text, taquin_error *error) {
    meter_expect(answer->meter, text.bytes);
    if (!utf8_check(text.start, text.bytes, TAQUIN_INVALID_MOVES, "moves", error)) return false;
    answer->text = (struct span){text_copy(text), text.bytes};
    if (!answer->text.start) return error_no_memory(error);
    start_at(answer, answer->text.start, span_end(answer->text));
    return true;
}

void answer_close(struct answer_text *answer) {
    free((char *)answer->text.start);
}

size_t answer_place(const struct answer_text *answer, const char *at) {
    size_t place = 1;
    for (const char *byte = answer->text.start; byte < at; byte++) place += (*byte & 0xc0) != 0x80;
    return place;
}

int arrow_at(const char *at, size_t *bytes) {
    /* Ordinary, half-width and emoji arrows, each in the order of the steps. */
    static const char ARROWS[] = "↑→↓←￪￫￬￩⬆➡⬇⬅";
    static const char EMOJI_SELECTOR[] = "\xef\xb8\x8f";
    for (size_t i = 0; (uint8_t)*at >= 0x80 && ARROWS[3 * i]; i++) {
        if (strncmp(at, ARROWS + 3 * i, 3) != 0) continue;
        *bytes = strncmp(at + 3, EMOJI_SELECTOR, 3) == 0 ? 6 : 3;
        return (int)(i % 4);
    }
    return -1;
}

static bool pass_text(struct answer_text *answer, const char *text) {
    bool is_there =
        (*answer->at | 32) == (*text | 32) && strncasecmp(answer->at, text, strlen(text)) == 0;
    if (is_there) answer->at += strlen(text);
    return is_there;
}

bool answer_pass_word(struct answer_text *answer, const char *word) {
    const char *start = answer->at;
    if (pass_text(answer, word) && !is_letter(*answer->at)) return true;
    answer->at = start;
    return false;
}

static size_t letters_at(const char *at) {
    size_t count = 0;
    while (count < MAX_TITLE_BYTES && is_letter(at[count])) count++;
    return count;
}

/* Passes the opening of a code fence with its language, of a LaTeX command, or of a tag. */
static bool pass_wrapper(struct answer_text *answer, bool is_first) {
    const char *at = answer->at;
    /* A box after some moves is another answer. */
    for (size_t i = 0; i < BOX_COUNT && !is_first; i++)
        if (strncasecmp(at, BOXES[i].open, strlen(BOXES[i].open)) == 0) return false;
    if (*at == '<') return pass_text(answer, "<answer>") || pass_text(answer, "</answer>");
    if (*at == '\\') {
        size_t letters = letters_at(at + 1);
        bool is_wrapper = letters > 0 ? at[1 + letters] == '{' : at[1] && strchr("[](),; ", at[1]);
        if (is_wrapper) answer->at += 2 + letters;
        return is_wrapper;
    }
    if (!pass_text(answer, "```")) return false;
    struct span language = {answer->at, letters_at(answer->at)};
    bool ends_line = *span_end(language) == '\n' || *span_end(language) == '\r';
    if (ends_line && !answer->is_moves(answer, language)) answer->at += language.bytes;
    return true;
}

bool answer_pass_decoration(struct answer_text *answer, bool is_first) {
    struct character character = character_at(answer->at);
    if (!meter_spend(answer->meter, WORK_BYTE) || answer->at >= answer->end) return false;
    if (is_digit(character.kin)) return false;
    if (pass_wrapper(answer, is_first) || pass_text(answer, "->") || pass_text(answer, "=>"))
        return true;
    if (!is_first && (answer_pass_word(answer, "then") || answer_pass_word(answer, "and")))
        return true;
    if (character.kin == '#' || strncmp(answer->at, "//", 2) == 0) {
        answer->at = end_of_line(answer->at, answer->end);
        return true;
    }
    bool is_typographic_quote = character.kin == '\'' && character.bytes > 1 && is_first;
    answer->has_single_quotes |= is_typographic_quote;
    bool is_list_quote = character.kin == '\'' && answer->has_single_quotes;
    bool is_full_stop = strncmp(answer->at, "。", 3) == 0;
    bool is_mark = character.kin < KIN_OTHER && strchr(" \t\r\n,;[](){}\"-.!*_`$", character.kin);
    if (is_mark || is_list_quote || is_full_stop) answer->at += character.bytes;
    return is_mark || is_list_quote || is_full_stop;
}

static bool passes_any(struct answer_text answer, const char *const *words) {
    for (; *words; words++)
        if (answer_pass_word(&answer, *words)) return true;
    return false;
}

/* Takes the letters and digits at the answer's place, which may be none. */
static struct span take_word(struct answer_text *answer) {
    struct span word = {answer->at, 0};
    while (answer->at < answer->end && word.bytes < MAX_TITLE_BYTES) {
        struct character next = character_at(answer->at);
        bool is_in_word =
            is_letter(next.kin) || is_digit(next.kin) || next.kin == KIN_OTHER || next.kin == '\'';
        if (!is_in_word) break;
        word.bytes += next.bytes;
        answer->at += next.bytes;
    }
    return word;
}

bool answer_pass_title(struct answer_text *answer, bool is_first) {
    if (!is_first && !passes_any(*answer, PART_NAMES)) return false;
    struct answer_text rest = *answer;
    bool has_word = false;
    size_t words = 0;
    size_t moves_in_a_row = 0;
    bool ends_with_number = false;
    while (rest.at < rest.end && rest.at - answer->at < MAX_TITLE_BYTES && *rest.at != '\n') {
        struct character character = character_at(rest.at);
        bool is_end = character.kin == ':' || character.kin == '=';
        if (!is_first && (words > 2 || (is_end && !ends_with_number))) return false;
        if (has_word && (is_end || (is_first && answer_pass_word(&rest, "is")))) {
            answer->at = rest.at + (is_end ? character.bytes : *rest.at == ':');
            return true;
        }
        if (passes_any(rest, NEGATIONS)) return false;
        struct span word = take_word(&rest);
        if (word.bytes > 3 && memcmp(span_end(word) - 2, "'t", 2) == 0) return false;
        if (word.bytes == 0) rest.at += character.bytes;
        if (word.bytes == 0) continue;
        /* A title may hold one number, as "Step 1" does, and may name the notation. */
        bool is_notation = span_is_like(word, SPAN("udlr")) || span_is_like(word, SPAN("nesw"));
        bool is_moves = answer->is_moves(answer, word) && !(has_word && is_notation);
        moves_in_a_row = is_moves ? moves_in_a_row + 1 : 0;
        if (is_moves && (!has_word || !is_digit(*word.start) || moves_in_a_row > 1)) return false;
        ends_with_number = is_digit(span_end(word)[-1]);
        has_word = has_word || !is_digit(*word.start);
        words++;
    }
    if (!is_first) return false;
    /* On a line of its own, the usual title needs no colon. */
    return answer_pass_word(answer, "answer") || answer_pass_word(answer, "solution") ||
           answer_pass_word(answer, "moves");
}

bool answer_pass_number(struct answer_text *answer, bool is_first) {
    struct answer_text rest = *answer;
    uint32_t number = 0;
    for (; is_digit(*rest.at) && rest.at - answer->at < MAX_NUMBER_DIGITS; rest.at++)
        number = 10 * number + (uint32_t)(*rest.at - '0');
    if (rest.at == answer->at) return false;
    bool counts_up = number == answer->numbered + 1 && (is_first || answer->numbered > 0);
    bool has_mark =
        *rest.at == ')' || *rest.at == ':' || (*rest.at == '.' && !is_digit(rest.at[1]));
    /* A last "1." is the tile 1 and a full stop. */
    const char *next = has_mark ? rest.at + 1 + strspn(rest.at + 1, " \t") : rest.end;
    if (counts_up && next < rest.end && !strchr("\r\n", next[strspn(next, "*_`")])) {
        answer->numbered = number;
        answer->at = next;
        return true;
    }
    if (!pass_text(&rest, " ") || answer->stated_length >= 0) return false;
    bool says_moves = answer_pass_word(&rest, "moves") || answer_pass_word(&rest, "move");
    if (!says_moves && !answer_pass_word(&rest, "steps")) return false;
    /* In "2 steps right" and "up (2 steps)" the number is a count, and in "1 2 3 moves" a tile. */
    bool is_heading = is_first && (strchr(":)\r\n", *rest.at) || strncmp(rest.at, "**", 2) == 0);
    bool is_footing =
        !is_first && (answer->at[-1] == '\n' || (answer->at[-1] == '(' && says_moves));
    if (!is_heading && !is_footing) return false;
    answer->stated_length = number;
    answer->is_closed = is_footing;
    answer->at = rest.at + (*rest.at == ':');
    return true;
}

bool answer_pass_claim(struct answer_text *answer) {
    return answer_pass_word(answer, "unsolvable") || answer_pass_word(answer, "impossible") ||
           answer_pass_word(answer, "no solution");
}

bool answer_narrow_to_box(struct answer_text *answer) {
    size_t kind = 0;
    while (kind < BOX_COUNT && !strstr(answer->text.start, BOXES[kind].open)) kind++;
    if (kind == BOX_COUNT) return false;
    const char *start = strstr(answer->text.start, BOXES[kind].open) + strlen(BOXES[kind].open);
    if (strstr(start, BOXES[kind].open)) return false;
    const char *close = BOXES[kind].close;
    const char *end = start;
    for (size_t depth = 0; *end && (depth > 0 || strncmp(end, close, strlen(close)) != 0); end++) {
        if (*end == '{') depth++;
        if (*end == '}' && depth > 0) depth--;
    }
    if (!*end) return false;
    start_at(answer, start, end);
    return true;
}
