/* A title is taken word by word, a word being a run of letters or a run of digits. */
#include "text/titles.h"

#include "core/goals.h"

enum { MAX_SHORT_TITLE_WORDS = 3, MAX_WORDS = MAX_TITLE_BYTES };

/* Lists the words. A capital after a small letter starts a new one, as in "goalState". */
static size_t words_of(struct span title, struct span words[MAX_WORDS]) {
    size_t count = 0;
    if (title.bytes == 0 || title.bytes > MAX_TITLE_BYTES) return 0;
    const char *end = title.start + title.bytes;
    for (const char *at = title.start; at < end && *at != COMMENT_MARK;) {
        const char *first = at++;
        if (is_digit(*first)) {
            while (at < end && is_digit(*at)) at++;
        } else if (is_letter(*first)) {
            while (at < end && is_letter(*at) && (*at >= 'a' || at[-1] < 'a')) at++;
        } else if (at < end && memcmp(first, "×", 2) == 0) {
            at++;
        } else if (*first != '*') {
            continue;
        }
        words[count++] = (struct span){first, (size_t)(at - first)};
    }
    return count;
}

bool word_is_among(struct span word, const char *words) {
    for (size_t bytes = 0; *words; words += bytes + (words[bytes] == ' ')) {
        bytes = strcspn(words, " ");
        if (bytes == word.bytes && strncasecmp(words, word.start, bytes) == 0) return true;
    }
    return false;
}

#define START_WORDS "start starting initial init source src from startstate initialstate"
#define GOAL_WORDS "goal target goalstate targetstate"
#define REPORT_WORDS "reached found moves steps distance length depth"

/* How many of the words come before a remark in brackets, as in "Goal (5 moves away)". */
static size_t words_before_remark(const struct span *words, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (words[i].start[-1] == '(' || words[i].start[-1] == '[') return i;
    return count;
}

enum title_role title_role(struct span title, bool is_label) {
    struct span words[MAX_WORDS];
    size_t count = words_of(title, words);
    size_t main_count = words_before_remark(words, count);
    bool says_start = false;
    bool says_goal = false;
    bool goal_leads = false;
    bool is_instruction = false;
    for (size_t i = 0; i < count; i++) {
        /* A report, such as "goal reached in 6 moves", is about a board that came before. */
        if (i < main_count && word_is_among(words[i], REPORT_WORDS)) return TITLE_OTHER;
        /* Nor does "slide the tiles to reach the goal" title one. */
        is_instruction |= i > 0 && !says_goal && word_is_among(words[i], "to reach into towards");
        says_start |= word_is_among(words[i], START_WORDS);
        says_goal |= word_is_among(words[i], GOAL_WORDS);
        /* These are goals in "final state" and in "end:", but not in "final level". */
        if (word_is_among(words[i], "final end desired solved"))
            says_goal |= i + 1 < count ? word_is_among(words[i + 1], BOARD_WORDS)
                                       : is_label && count == 1 && !span_is(words[i], "solved");
        goal_leads |= says_goal && !says_start;
    }
    if (says_start && says_goal && count <= 2 * (size_t)MAX_SHORT_TITLE_WORDS)
        return goal_leads ? TITLE_GOAL_START : TITLE_START_GOAL;
    if (says_start == says_goal || (main_count > MAX_SHORT_TITLE_WORDS && !is_label))
        return TITLE_OTHER;
    if (says_start) return TITLE_START;
    return is_instruction && !title_goal_name(title).start ? TITLE_OTHER : TITLE_GOAL;
}

bool title_answers_start(struct span title) {
    struct span words[MAX_WORDS];
    size_t count = words_before_remark(words, words_of(title, words));
    if (count == 1 && span_is(words[0], "to")) return true;
    return title_role(title, true) == TITLE_GOAL ||
           (count > 0 && count <= MAX_SHORT_TITLE_WORDS &&
            word_is_among(words[count - 1], "final end finish dest destination"));
}

bool title_ends_with(struct span title, const char *last_words) {
    struct span words[MAX_WORDS];
    size_t count = words_of(title, words);
    return count > 0 && word_is_among(words[count - 1], last_words);
}

struct span title_goal_name(struct span title) {
    for (int goal = 0; goal < GOAL_COUNT && title.bytes <= MAX_TITLE_BYTES; goal++) {
        size_t bytes = strlen(GOAL_NAMES[goal]);
        for (size_t at = 0; at + bytes <= title.bytes && title.start[at] != COMMENT_MARK; at++)
            if (span_is((struct span){title.start + at, bytes}, GOAL_NAMES[goal]))
                return (struct span){title.start + at, bytes};
    }
    return (struct span){0};
}

/* 0 unless the word at `index` could be a side. */
static uint16_t side_at(const struct span *words, size_t count, size_t index) {
    int64_t side = 0;
    bool is_side =
        index < count && span_to_number(words[index], &side) && side >= 2 && side <= UINT16_MAX;
    return is_side ? (uint16_t)side : 0;
}

struct stated_size title_size(struct span title) {
    struct span words[MAX_WORDS];
    size_t count = words_of(title, words);
    struct stated_size product = {.may_turn = true};
    struct stated_size named = {0};
    size_t products = 0;
    /* The numbers stand before their names in "2 rows, 8 columns", and else after them. */
    bool numbers_lead = count > 0 && !is_digit(*words[count - 1].start);
    for (size_t i = 0; i < count; i++) {
        uint16_t before = i > 0 ? side_at(words, count, i - 1) : 0;
        uint16_t after = side_at(words, count, i + 1);
        if (before && after && word_is_among(words[i], "x × * by")) {
            product.width = before;
            product.height = after;
            products++;
        }
        if (word_is_among(words[i], WIDTH_WORDS)) named.width = numbers_lead ? before : after;
        if (word_is_among(words[i], HEIGHT_WORDS)) named.height = numbers_lead ? before : after;
    }
    if (count == 2 && word_is_among(words[0], "size side")) named.height = side_at(words, count, 1);
    /* "size 9" and "size 15" count cells or tiles, and bind nothing. */
    if (count == 2 && span_is(words[0], "size") && named.height >= 8) named.height = 0;
    return products == 1 ? product : named;
}
