/* The viewer chooses the font, so no width can be known here. Each line therefore states its
 * length, and the viewer scales the glyphs to that. The length comes from the line's columns on a
 * terminal. In a monospaced font that is the true length, so most labels are hardly scaled. */
#include "api/caption.h"

#include "app/escape.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

enum { ROOM = 82, MAX_LINES = 4, MAX_COLUMNS = 12, MAX_LINE_BYTES = 200, MAX_TOOLTIP_LINES = 20 };
/* A line of East Asian characters may end anywhere, once it has so many columns. */
enum { FREE_BREAK_COLUMNS = 6 };
enum { MAX_SHORT_DIGITS = 6 };
/* In font sizes: the width of a column, of a character that takes two, of a digit in the picture's
 * own font, and a line's height. */
#define NARROW 0.6
#define WIDE 1.1
#define DIGIT 0.7
#define LINE_HEIGHT 1.2
/* How far the baseline lies below the middle of a line. */
#define BASELINE 0.35

struct caption_line {
    const char *start;
    size_t bytes;
    int columns;
    double width; /* in font sizes */
    bool splits_word;
};

static bool put_markup(void *context, const char *text, size_t bytes) {
    struct text_sink out = *(struct text_sink *)context;
    size_t unsent = 0;
    for (size_t i = 0; i < bytes; i++) {
        /* XML has no way to write U+FFFE or U+FFFF. */
        bool is_banned =
            bytes - i >= 3 && memcmp(text + i, "\xef\xbf", 2) == 0 && (uint8_t)text[i + 2] >= 0xbe;
        if (!is_banned && !strchr("&<>", text[i])) continue;
        out.put(out.context, text + unsent, i - unsent);
        if (is_banned) {
            sink_puts(out, "?");
            i += 2;
        } else {
            sink_printf(out, "&#%d;", text[i]);
        }
        unsent = i + 1;
    }
    return out.put(out.context, text + unsent, bytes - unsent);
}

static void put_text(struct text_sink out, const char *text, size_t bytes) {
    escape_unprintable(text, bytes, (struct text_sink){put_markup, &out});
}

void caption_write_text(struct text_sink out, const char *text) {
    put_text(out, text, strlen(text));
}

/* The columns that a code point adds to its line. `cluster_columns` are those of its grapheme
 * cluster so far; 0 if it starts one. */
static int columns_added(utf8proc_int32_t point, int cluster_columns) {
    enum { EMOJI_SELECTOR = 0xfe0f };
    const utf8proc_property_t *property = utf8proc_get_property(point);
    if (cluster_columns == 0) return property->charwidth == 2 ? 2 : 1;
    bool makes_emoji =
        point == EMOJI_SELECTOR || property->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
    return makes_emoji && cluster_columns == 1;
}

/* Takes a line of about so many columns off a text: up to a space if there is one, and never
 * through a grapheme cluster unless that alone is too long. */
static struct caption_line take_line(const char **text, int max_columns) {
    struct caption_line line = {.start = *text};
    struct caption_line to_space = {0};
    utf8proc_int32_t state = 0;
    int cluster_columns = 0;
    for (utf8proc_int32_t last = 0, point = 0; line.start[line.bytes]; last = point) {
        utf8proc_ssize_t bytes =
            utf8proc_iterate((const uint8_t *)line.start + line.bytes, -1, &point);
        bool starts_cluster =
            line.bytes == 0 || utf8proc_grapheme_break_stateful(last, point, &state);
        if (starts_cluster) cluster_columns = 0;
        int columns = columns_added(point, cluster_columns);
        cluster_columns += columns;
        if (point == ' ') to_space = line;
        bool is_full = starts_cluster && line.bytes > 0 && line.columns + columns > max_columns;
        if (is_full || line.bytes > MAX_LINE_BYTES) {
            line.splits_word = point != ' ' && (columns < 2 || line.columns < FREE_BREAK_COLUMNS);
            if (to_space.bytes > 0) line = to_space;
            break;
        }
        line.bytes += bytes > 0 ? (size_t)bytes : 1;
        line.columns += columns;
        if (columns > 0)
            line.width += cluster_columns == 2 ? WIDE - (columns == 1) * NARROW : NARROW;
        /* A vowel sign that stands beside its letter, as in Devanagari. */
        if (utf8proc_category(point) == UTF8PROC_CATEGORY_MC) line.width += NARROW / 2;
    }
    *text += line.bytes + strspn(*text + line.bytes, " ");
    return line;
}

struct caption_layout {
    struct caption_line lines[MAX_LINES];
    int count;
    const char *rest; /* that did not fit */
    bool splits_word;
    double font;
};

static struct caption_layout lay_out(const char *label, int max_columns) {
    struct caption_layout layout = {.rest = label, .font = CAPTION_FONT};
    while (*layout.rest && layout.count < MAX_LINES) {
        struct caption_line line = layout.lines[layout.count++] =
            take_line(&layout.rest, max_columns);
        layout.splits_word |= line.splits_word;
        layout.font = fmin(layout.font, ROOM / fmax(line.width, LINE_HEIGHT * layout.count));
    }
    return layout;
}

/* The largest font that shows all, and splits no word that fits a line. */
static struct caption_layout choose_layout(const char *label) {
    struct caption_layout best = lay_out(label, MAX_COLUMNS);
    for (int columns = MAX_COLUMNS - 1; columns > 1 && best.font < CAPTION_FONT; columns--) {
        struct caption_layout other = lay_out(label, columns);
        if (*other.rest || other.splits_word > best.splits_word) break;
        if (other.font > best.font) best = other;
    }
    return best;
}

/* Whether the first letter that has a direction runs from right to left. */
static bool is_right_to_left(const char *label) {
    while (*label) {
        utf8proc_int32_t point = 0;
        label += utf8proc_iterate((const uint8_t *)label, -1, &point);
        int direction = utf8proc_get_property(point)->bidi_class;
        if (direction == UTF8PROC_BIDI_CLASS_L) return false;
        if (direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL) return true;
    }
    return false;
}

/* A short number, or one ASCII letter, fits in any font. False for any other label. */
static bool write_short(struct text_sink out, const char *label) {
    size_t bytes = strlen(label);
    bool is_number = bytes <= MAX_SHORT_DIGITS && strspn(label, "0123456789") == bytes;
    if (bytes != 1 && !is_number) return false;
    int font = (int)fmin(CAPTION_FONT, ROOM / (DIGIT * (double)bytes));
    sink_printf(out, "<text y=\"%ld\"", lround(BASELINE * font));
    if (font < CAPTION_FONT) sink_printf(out, " font-size=\"%d\"", font);
    sink_puts(out, ">");
    put_text(out, label, bytes);
    sink_puts(out, "</text>");
    return true;
}

void caption_write(struct text_sink out, const char *label) {
    if (write_short(out, label)) return;
    struct caption_layout layout = choose_layout(label);
    if (*layout.rest) {
        const char *end = label;
        for (int i = 0; i < MAX_TOOLTIP_LINES; i++) take_line(&end, MAX_COLUMNS);
        sink_puts(out, "<title>");
        put_text(out, label, (size_t)(end - label));
        sink_puts(out, *end ? "…</title>" : "</title>");
        const char *last = layout.lines[MAX_LINES - 1].start;
        layout.lines[MAX_LINES - 1] = take_line(&last, MAX_COLUMNS - 1);
        layout.lines[MAX_LINES - 1].width += NARROW;
    }
    for (int i = 0; i < layout.count; i++) {
        double baseline = (LINE_HEIGHT * (i - (layout.count - 1) / 2.0) + BASELINE) * layout.font;
        sink_printf(
            out,
            "<text y=\"%ld\" font-family=\"monospace\" font-size=\"%d\" textLength=\"%.1f\" "
            "lengthAdjust=\"spacingAndGlyphs\"%s>",
            lround(baseline), (int)layout.font,
            fmin(ROOM, layout.lines[i].width * (int)layout.font),
            is_right_to_left(label) ? " direction=\"rtl\"" : "");
        put_text(out, layout.lines[i].start, layout.lines[i].bytes);
        sink_puts(out, *layout.rest && i + 1 == layout.count ? "…</text>" : "</text>");
    }
}
