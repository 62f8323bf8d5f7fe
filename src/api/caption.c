/* The viewer chooses the font, so widths are guessed from Unicode's: one column, or two for East
 * Asian characters and emoji. */
#include "api/caption.h"

#include "app/escape.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

enum { ROOM = 82, MAX_LINES = 4, MAX_COLUMNS = 12, MAX_LINE_BYTES = 200, MAX_TOOLTIP_LINES = 20 };
/* A line of East Asian characters may end anywhere, once it has so many columns. */
enum { FREE_BREAK_COLUMNS = 6 };
/* In font sizes: the width of most characters, that of the widest, and a line's height. */
#define NARROW 0.68
#define WIDE 1.1
#define LINE_HEIGHT 1.2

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

/* Takes a line of about so many columns off a text: up to a space if there is one, and never
 * through a grapheme cluster unless that alone is too long. */
static struct caption_line take_line(const char **text, int max_columns) {
    struct caption_line line = {.start = *text};
    struct caption_line to_space = {0};
    utf8proc_int32_t state = 0;
    for (utf8proc_int32_t last = 0, point = 0; line.start[line.bytes]; last = point) {
        utf8proc_ssize_t bytes =
            utf8proc_iterate((const uint8_t *)line.start + line.bytes, -1, &point);
        bool starts_cluster =
            line.bytes == 0 || utf8proc_grapheme_break_stateful(last, point, &state);
        int columns = !starts_cluster ? 0 : utf8proc_charwidth(point) == 2 ? 2 : 1;
        if (point == ' ') to_space = line;
        if (line.bytes > MAX_LINE_BYTES ||
            (line.bytes > 0 && line.columns + columns > max_columns)) {
            line.splits_word = point != ' ' && (columns < 2 || line.columns < FREE_BREAK_COLUMNS);
            if (to_space.bytes > 0) line = to_space;
            break;
        }
        line.bytes += bytes > 0 ? (size_t)bytes : 1;
        line.columns += columns;
        bool is_wide = columns == 2 || (point > 0 && point < 128 && strchr("MWmw@%", point));
        line.width += !columns ? 0 : is_wide ? WIDE : NARROW;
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

void caption_write(struct text_sink out, const char *label) {
    struct caption_layout layout = choose_layout(label);
    if (*layout.rest) {
        const char *end = label;
        for (int i = 0; i < MAX_TOOLTIP_LINES; i++) take_line(&end, MAX_COLUMNS);
        sink_puts(out, "<title>");
        put_text(out, label, (size_t)(end - label));
        sink_puts(out, *end ? "…</title>" : "</title>");
        const char *last = layout.lines[MAX_LINES - 1].start;
        layout.lines[MAX_LINES - 1] = take_line(&last, MAX_COLUMNS - 1);
    }
    for (int i = 0; i < layout.count; i++) {
        /* The baseline lies about a third of the font size below the middle. */
        double baseline = (LINE_HEIGHT * (i - (layout.count - 1) / 2.0) + 0.35) * layout.font;
        sink_printf(out, "<text y=\"%ld\"", lround(baseline));
        if (layout.font < CAPTION_FONT) sink_printf(out, " font-size=\"%d\"", (int)layout.font);
        sink_puts(out, ">");
        put_text(out, layout.lines[i].start, layout.lines[i].bytes);
        sink_puts(out, *layout.rest && i + 1 == layout.count ? "…</text>" : "</text>");
    }
}
