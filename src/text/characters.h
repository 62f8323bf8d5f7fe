/* The characters of a text that is valid UTF-8.
 *
 * A typographic or full-width character plays the part of its ASCII kin: "，" separates cells as
 * "," does. The text itself is never folded, so two labels that differ stay different. */
#ifndef TAQUIN_TEXT_CHARACTERS_H
#define TAQUIN_TEXT_CHARACTERS_H

#include "text/meter.h"
#include "text/span.h"

/* The kin of characters that have none in ASCII. A stroke is a piece of a drawn border. */
enum { KIN_OTHER = 0x80, KIN_STROKE };

struct character {
    uint8_t kin;
    uint8_t bytes;
};

/* The slow half of character_at. */
struct character character_beyond_ascii(const char *at);

static inline struct character character_at(const char *at) {
    uint8_t byte = (uint8_t)*at;
    return byte < 0x80 ? (struct character){byte, 1} : character_beyond_ascii(at);
}

/* Where the character before `at` starts. */
static inline const char *character_before(const char *at) {
    while ((*--at & 0xc0) == 0x80) continue;
    return at;
}

static inline bool is_digit(int kin) {
    return kin >= '0' && kin <= '9';
}

static inline bool is_letter(int kin) {
    return (kin | 32) >= 'a' && (kin | 32) <= 'z';
}

static inline bool is_quote(int kin) {
    return kin == '"' || kin == '\'';
}

static inline bool is_opening_bracket(int kin) {
    return kin == '[' || kin == '(' || kin == '{';
}

static inline bool is_closing_bracket(int kin) {
    return kin == ']' || kin == ')' || kin == '}';
}

/* A span without white space at its ends, and without the characters there whose kin is among
 * `marks`. */
struct span span_stripped(struct span span, const char *marks);

static inline struct span span_trimmed(struct span span) {
    return span_stripped(span, "");
}

/* Writes the kin of each character, and a 0 after them. False if they are `room` or more. */
bool span_fold(struct span span, char *kin, size_t room);

/* The length of the first character as a person sees it, which is a grapheme cluster. */
size_t grapheme_bytes(struct span text, struct meter *meter);
size_t grapheme_count(struct span text, struct meter *meter);

/* A copy of a text that a 0 follows, in which "\n" ends every line and "\r" is only white space.
 * It has the same length. Release it with free. NULL when out of memory. */
char *text_copy(struct span text);
/* The same change, in place, to some whole characters of a text that a 0 follows. It writes nothing
 * to a text that it has changed before. */
void text_unify_line_ends(char *text, size_t bytes);

/* Sets *composed to a label in Unicode's form NFC, to be released with free; or to NULL if the
 * label has that form already. False, with the error, past a limit or when out of memory. */
bool label_compose(struct span label, char **composed, const char *field, taquin_error *error);

#endif
