/* Chooses a text's encoding, and has iconv convert what is not UTF-8 already. */
#include "text/encoding.h"

#include "core/error.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum encoding encoding_of(const char *raw, size_t bytes) {
    if (bytes < 2) return ENCODING_UNMARKED;
    if (memcmp(raw, "\xff\xfe", 2) == 0 || (raw[0] && !raw[1])) return ENCODING_UTF_16LE;
    if (memcmp(raw, "\xfe\xff", 2) == 0 || (!raw[0] && raw[1])) return ENCODING_UTF_16BE;
    return bytes >= 3 && memcmp(raw, "\xef\xbb\xbf", 3) == 0 ? ENCODING_UTF_8 : ENCODING_UNMARKED;
}

/* Neither a byte of Windows-1252 nor a unit of UTF-16 makes more than three bytes. */
size_t encoding_copy_bytes(enum encoding encoding, size_t bytes) {
    return 3 * (encoding_is_utf16(encoding) ? bytes / 2 : bytes) + 1;
}

static bool may_go_on(const taquin_budget *budget, taquin_error *error) {
    return !budget || !budget->should_stop || !budget->should_stop(budget->context) ||
           error_set(error, TAQUIN_STOPPED, NULL, "stopped before the text was read");
}

/* Whether a multi-byte character could be Windows-1252 by chance. There, an accented letter before
 * punctuation makes one, as in CAFÉ” or Gruß“. UTF-8's own Latin letters, which start with 0xC2 to
 * 0xC5, are never taken for that. */
static bool may_be_chance(const uint8_t *character, size_t bytes) {
    /* … ‘ ’ “ ” – — ™, the no-break space, « ® » */
    static const char punctuation[] = "\x85\x91\x92\x93\x94\x96\x97\x99\xa0\xab\xae\xbb";
    for (size_t i = 1; i < bytes; i++)
        if (!strchr(punctuation, character[i])) return false;
    return character[0] > 0xc5;
}

/* What a text holds when it is read as UTF-8. */
struct survey {
    const uint8_t *stray; /* the first byte that is part of no character, or NULL */
    bool is_utf8;         /* it is marked so, or holds a multi-byte character that is no chance */
};

static const uint8_t *past_ascii(const uint8_t *at, const uint8_t *end) {
    while (at < end && *at < 0x80) at++;
    return at;
}

/* Ends early once both are found. False when stopped. */
static bool survey_text(struct survey *survey, const uint8_t *at, const uint8_t *end,
                        const taquin_budget *budget, taquin_error *error) {
    while (at < end && !(survey->stray && survey->is_utf8)) {
        const uint8_t *stop = end - at > ENCODING_PIECE_BYTES ? at + ENCODING_PIECE_BYTES : end;
        while ((at = past_ascii(at, stop)) < stop) {
            utf8proc_int32_t point = 0;
            utf8proc_ssize_t bytes = utf8proc_iterate(at, end - at, &point);
            if (bytes < 1 && !survey->stray) survey->stray = at;
            if (bytes > 1 && !survey->is_utf8) survey->is_utf8 = !may_be_chance(at, (size_t)bytes);
            at += bytes > 1 ? bytes : 1;
        }
        if (at < end && !may_go_on(budget, error)) return false;
    }
    return true;
}

static bool fail_stray(const uint8_t *start, const uint8_t *stray, taquin_error *error) {
    uint32_t line = 1;
    for (const uint8_t *at = start; at < stray; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    error_set(error, TAQUIN_INVALID_ARGUMENT, NULL,
              "the text is UTF-8, but its byte %td (0x%02X, on its line %u) is not; save all of it "
              "as UTF-8",
              stray - start + 1, *stray, line);
    error->line = line;
    return false;
}

/* Converts `text` into its copy, which has room, a piece at a time. */
static bool run_iconv(iconv_t converter, struct utf8_text *text, bool is_utf16,
                      const taquin_budget *budget, taquin_error *error) {
    char *in = (char *)text->start;
    char *out = text->copy;
    for (size_t left = text->bytes, polled = left; left > 0;) {
        /* iconv stops between two characters when this much is written. */
        size_t room = ENCODING_PIECE_BYTES;
        bool is_invalid = iconv(converter, &in, &left, &out, &room) == (size_t)-1 && errno != E2BIG;
        if (is_invalid && is_utf16)
            return error_set(error, TAQUIN_INVALID_ARGUMENT, NULL, "invalid UTF-16 at byte %td",
                             in - text->start + 1);
        if (is_invalid) {
            /* Five bytes mean nothing in Windows-1252. They may well stand in a comment. */
            out = stpcpy(out, "\uFFFD");
            in++;
            left--;
        }
        /* An invalid byte costs a call, so it is worth polling sooner than a piece's end. */
        if (polled - left < ENCODING_PIECE_BYTES / 8) continue;
        polled = left;
        if (left > 0 && !may_go_on(budget, error)) return false;
    }
    *out = '\0';
    text->start = text->copy;
    text->bytes = (size_t)(out - text->copy);
    return true;
}

static bool convert(struct utf8_text *text, enum encoding encoding, const taquin_budget *budget,
                    taquin_error *error) {
    static const char *const names[] = {[ENCODING_UNMARKED] = "WINDOWS-1252",
                                        [ENCODING_UTF_16LE] = "UTF-16LE",
                                        [ENCODING_UTF_16BE] = "UTF-16BE"};
    iconv_t converter = iconv_open("UTF-8", names[encoding]);
    if ((intptr_t)converter == -1)
        return errno == ENOMEM
                   ? error_no_memory(error)
                   : error_set(error, TAQUIN_INVALID_ARGUMENT, NULL,
                               "this system's iconv cannot read %s; save the text as UTF-8",
                               names[encoding]);
    text->copy = malloc(encoding_copy_bytes(encoding, text->bytes));
    bool is_done = text->copy
                       ? run_iconv(converter, text, encoding_is_utf16(encoding), budget, error)
                       : error_no_memory(error);
    iconv_close(converter);
    if (is_done) return true;
    free(text->copy);
    text->copy = NULL;
    return false;
}

bool encoding_to_utf8(struct utf8_text *text, const char *raw, size_t bytes, enum encoding encoding,
                      const taquin_budget *budget, taquin_error *error) {
    *text = (struct utf8_text){.start = raw, .bytes = bytes};
    if (!encoding_is_utf16(encoding)) {
        const uint8_t *start = (const uint8_t *)raw;
        struct survey survey = {.is_utf8 = encoding == ENCODING_UTF_8};
        if (!survey_text(&survey, start, start + bytes, budget, error)) return false;
        if (!survey.stray) return true;
        if (survey.is_utf8) return fail_stray(start, survey.stray, error);
    }
    return convert(text, encoding, budget, error);
}
