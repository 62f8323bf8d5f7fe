#include "text/keys.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* A longer title is no key, and states no size. */
enum { MAX_TITLE_CHARACTERS = 120 };

/* Each list has a space before and after each word. */
static const char *const KEY_WORDS[] = {
    [KEY_START] = " start starting initial from src ",
    [KEY_GOAL] = " goal target ",
    [KEY_END] = " final end solved to dest destination ",
    [KEY_BOARD] = " board state grid puzzle position configuration matrix ",
    [KEY_BLANK] = " blank ",
    [KEY_WIDTH] = " width columns cols ",
    [KEY_HEIGHT] = " height rows ",
    [KEY_SIZE] = " size ",
};
/* Words before a key that change nothing, as in "int goal[9] =". */
static const char FILLERS[] = " the int const let var self ";

/* Whether the first `bytes` of `word`, which is in lower case, are a word of the list. */
static bool is_listed(const char *word, size_t bytes, const char *list) {
    for (list++; *list; list += strcspn(list, " ") + 1)
        if (*list == *word && strncmp(list, word, bytes) == 0 && list[bytes] == ' ') return true;
    return false;
}

static enum key key_of_word(const char *word, size_t bytes) {
    for (enum key key = KEY_START; key <= KEY_SIZE; key++)
        if (is_listed(word, bytes, KEY_WORDS[key])) return key;
    return NO_KEY;
}

static size_t letters_at(const char *at) {
    size_t count = 0;
    while (is_letter(at[count])) count++;
    return count;
}

/* Writes a title's ASCII kin in lower case, with "x" for "×". False if it is too long. */
static bool fold(struct span title, char folded[MAX_TITLE_CHARACTERS + 1]) {
    if (!span_fold(title, folded, MAX_TITLE_CHARACTERS + 1)) return false;
    for (const char *at = title.start; *folded; at += character_at(at).bytes, folded++) {
        if (is_letter(*folded)) *folded |= 32;
        if (character_at(at).bytes == 2 && memcmp(at, "×", 2) == 0) *folded = 'x';
    }
    return true;
}

static bool is_side(long number) {
    return number >= 2 && number <= TAQUIN_MAX_SIDE;
}

/* Reads "8x2" or "8 x 2" at a digit, and returns where it ends; or NULL. */
static char *read_sides(char *at, struct stated_size *size) {
    long width = strtol(at, &at, 10);
    at += *at == ' ';
    if (*at++ != 'x') return NULL;
    at += *at == ' ';
    long height = is_digit(*at) ? strtol(at, &at, 10) : 0;
    if (!is_side(width) || !is_side(height) || is_letter(*at)) return NULL;
    *size = (struct stated_size){(uint16_t)width, (uint16_t)height, .may_turn = true};
    return at;
}

/* Leaves only the letters of a folded caption, without its fillers, its size and its subscripts.
 * False if it has another number, or letters beyond ASCII. */
static bool keep_letters(char *caption) {
    char *kept = caption;
    for (char *at = caption; *at;) {
        size_t letters = letters_at(at);
        if (letters > 0 && !is_listed(at, letters, FILLERS))
            kept = (char *)memmove(kept, at, letters) + letters;
        if (*at == '[' && kept > caption) at += strcspn(at + 1, "]");
        if (is_digit(*at) || (uint8_t)*at == KIN_OTHER)
            at = read_sides(at, &(struct stated_size){0});
        else
            at += letters > 0 ? letters : 1;
        if (!at) return false;
    }
    *kept = '\0';
    return true;
}

enum key key_of(struct span caption) {
    char letters[MAX_TITLE_CHARACTERS + 1];
    if (!fold(caption, letters) || !keep_letters(letters)) return NO_KEY;
    size_t count = strlen(letters);
    /* A key's word, alone or before a word for a board. */
    for (size_t first = count; first >= 2; first--) {
        bool has_noun = first < count;
        if (has_noun && !is_listed(letters + first, count - first, KEY_WORDS[KEY_BOARD])) continue;
        enum key key = key_of_word(letters, first);
        if (key == KEY_END && has_noun) return KEY_GOAL;
        if (key != NO_KEY && (!has_noun || key <= KEY_BOARD)) return key;
    }
    return NO_KEY;
}

bool title_mentions_goal(struct span title) {
    bool has_number = false;
    bool has_end_word = false;
    char word[16];
    size_t letters = 0;
    for (size_t i = 0; i <= title.bytes; i++) {
        char c = (char)(i < title.bytes ? title.start[i] : ' ');
        if (is_letter(c) && letters < sizeof word) word[letters++] = (char)(c | 32);
        if (is_letter(c)) continue;
        has_number = has_number || is_digit(c);
        /* "to" and "from" are too common to say anything. */
        bool is_telling = letters > 2 && !is_listed(word, letters, " from ");
        enum key key = is_telling ? key_of_word(word, letters) : NO_KEY;
        if (key == KEY_START || key == KEY_GOAL) return true;
        has_end_word = has_end_word || key == KEY_END;
        letters = 0;
    }
    /* "Solved in 7 moves" is about the board above. */
    return has_end_word && !has_number;
}

bool titles_are_alike(struct span first, struct span second) {
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < first.bytes && is_digit(first.start[i])) i++;
        while (j < second.bytes && is_digit(second.start[j])) j++;
        if (i == first.bytes || j == second.bytes) return i == first.bytes && j == second.bytes;
        if (first.start[i] != second.start[j]) return false;
    }
}

enum named_goal goal_named(struct span text) {
    char name[MAX_TITLE_CHARACTERS + 1];
    if (text.bytes > 64 || !fold(span_stripped(text, "\"',;.*`"), name)) return GOAL_COUNT;
    char *gap = strpbrk(name, " _");
    if (gap) *gap = '-';
    enum named_goal goal = 0;
    while (goal < GOAL_COUNT && strcmp(name, GOAL_NAMES[goal]) != 0) goal++;
    return goal;
}

struct span goal_name_at_end(struct span title) {
    enum { LONGEST_NAME = 16 };
    for (size_t i = title.bytes > LONGEST_NAME ? title.bytes - LONGEST_NAME : 0; i < title.bytes;
         i++) {
        struct span end = span_between(title.start + i, span_end(title));
        if (strchr(" \t,;", *end.start) && goal_named(end) != GOAL_COUNT) return end;
    }
    return (struct span){0};
}

/* The size of "8-puzzle", "15 puzzle" or "the 24-puzzle". */
static struct stated_size size_of_puzzle_name(char *title) {
    char *at = strncmp(title, "the ", 4) == 0 ? title + 4 : title;
    long tiles = is_digit(*at) ? strtol(at, &at, 10) : 0;
    at += *at == '-' || *at == ' ';
    uint16_t side = 3;
    while (side < TAQUIN_MAX_SIDE && side * side <= tiles) side++;
    bool is_name = side * side - 1 == tiles && strcmp(at, "puzzle") == 0;
    return is_name ? (struct stated_size){side, side, .may_turn = true} : (struct stated_size){0};
}

/* The size of a title that has only words for sides, and a number for each. */
static struct stated_size size_of_named_sides(char *title) {
    struct stated_size size = {0};
    enum key key = NO_KEY;
    long number = 0;
    for (char *at = title; *at;) {
        size_t letters = letters_at(at);
        if (letters > 0) key = key_of_word(at, letters);
        bool is_second_number = is_digit(*at) && number > 0;
        if (is_second_number || (letters > 0 && key < KEY_WIDTH)) return (struct stated_size){0};
        if (is_digit(*at))
            number = strtol(at, &at, 10);
        else
            at += letters > 0 ? letters : 1;
        if (key == NO_KEY || number == 0) continue;
        if (key == KEY_WIDTH && is_side(number)) size.width = (uint16_t)number;
        if (key == KEY_HEIGHT && is_side(number)) size.height = (uint16_t)number;
        if (key == KEY_SIZE && number <= UINT16_MAX) size.number = (uint32_t)number;
        key = NO_KEY;
        number = 0;
    }
    return key == NO_KEY && number == 0 ? size : (struct stated_size){0};
}

struct stated_size title_size(struct span title) {
    char folded[MAX_TITLE_CHARACTERS + 1];
    struct stated_size size = {0};
    if (!fold(span_stripped(title, ":=*"), folded)) return size;
    for (char *at = folded; *at; at++) {
        struct stated_size found;
        bool starts_number = is_digit(*at) && (at == folded || !isalnum((uint8_t)at[-1]));
        if (!starts_number || !read_sides(at, &found)) continue;
        bool is_another = size.width && (size.width != found.width || size.height != found.height);
        if (is_another) return (struct stated_size){0};
        size = found;
    }
    if (!size_is_stated(size)) size = size_of_puzzle_name(folded);
    return size_is_stated(size) ? size : size_of_named_sides(folded);
}
