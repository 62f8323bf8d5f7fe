#include "api/reply.h"

#include "app/escape.h"
#include "core/printable.h"
#include "text/quoting.h"

#include <stdarg.h>
#include <utf8proc.h>

const char *const STATUS_NAMES[] = {[TAQUIN_SOLVED] = "solved",
                                    [TAQUIN_UNSOLVABLE] = "unsolvable",
                                    [TAQUIN_EXCEEDS_MAX_MOVES] = "exceeds_max_moves",
                                    [TAQUIN_UNDECIDED] = "undecided"};

/* ---- JSON ------------------------------------------------------------------------------------ */

void write_if_known(struct writer *writer, const char *key, int64_t number) {
    if (number == TAQUIN_UNKNOWN)
        write_raw(writer, key, "null", 4);
    else
        write_integer(writer, key, number);
}

void write_path(struct writer *writer, const char *key, const struct api_request *request,
                taquin_path path) {
    taquin_style style = request_style(request);
    writer_note(writer, path_spell(request->puzzle, path, &style, write_string_begin(writer, key)));
    write_string_end(writer);
}

void write_played(struct writer *writer, const char *key, const struct api_request *request,
                  struct playback *playback, taquin_path path) {
    taquin_style style = request_style(request);
    playback_spell(playback, path, &style, write_string_begin(writer, key));
    write_string_end(writer);
}

void write_label(struct writer *writer, const char *key, const taquin_puzzle *puzzle, int tile) {
    const char *label = taquin_puzzle_label(puzzle, tile);
    if (taquin_puzzle_is_numeric(puzzle))
        write_numeral(writer, key, label);
    else
        write_string(writer, key, label);
}

void write_board(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                 const uint16_t *tiles) {
    int width = taquin_puzzle_width(puzzle);
    int cells = puzzle_cells(puzzle);
    bool may_be_free = !tiles && taquin_puzzle_leaves_room(puzzle);
    write_open(writer, key, '[');
    for (int first = 0; first < cells && !writer_failed(writer); first += width) {
        write_open(writer, NULL, '[');
        for (int cell = first; cell < first + width; cell++) {
            if (may_be_free && taquin_puzzle_is_free_cell(puzzle, cell))
                write_string(writer, NULL, "?");
            else
                write_label(writer, NULL, puzzle, tiles ? tiles[cell] : cell);
        }
        write_close(writer, ']');
    }
    write_close(writer, ']');
}

const char *api_request_ignored(const struct api_request *request, size_t index) {
    return request->puzzle ? taquin_puzzle_ignored(request->puzzle, index)
                           : request->ignored[index];
}

void write_ignored(struct writer *writer, const struct api_request *request) {
    if (!api_request_ignored(request, 0)) return;
    write_open(writer, "ignored", '[');
    for (size_t i = 0; api_request_ignored(request, i); i++)
        write_string(writer, NULL, api_request_ignored(request, i));
    write_close(writer, ']');
}

void write_shape(struct writer *writer, const struct api_request *request) {
    write_integer(writer, "width", taquin_puzzle_width(request->puzzle));
    write_integer(writer, "height", taquin_puzzle_height(request->puzzle));
    write_ignored(writer, request);
}

void write_style(struct writer *writer, const struct api_request *request) {
    write_string(writer, "notation", NOTATION_FIELD.choices[request->shared.notation]);
    write_string(writer, "mover", MOVER_FIELD.choices[request->shared.mover]);
    write_string(writer, "metric", METRIC_FIELD.choices[request->shared.metric]);
}

/* ---- Plain text ------------------------------------------------------------------------------ */

void api_note(struct api_notes *notes, const char *format, ...) {
    char note[sizeof notes->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    snprintf(notes->text + notes->bytes, sizeof notes->text - notes->bytes, "%s%s",
             notes->bytes > 0 ? "; " : "", note);
    make_printable(notes->text);
    notes->bytes = strlen(notes->text);
}

void print_integer(struct text_sink out, int64_t number, const char *end) {
    char digits[DECIMAL_BYTES];
    sink_puts(out, decimal_of(number, digits));
    sink_puts(out, end);
}

/* The context is the sink that takes the escaped text. */
static bool put_escaped(void *out, const char *text, size_t bytes) {
    return escape_unprintable(text, bytes, *(struct text_sink *)out);
}

void print_text(struct text_sink out, const char *text) {
    escape_unprintable(text, strlen(text), out);
}

void print_label(struct text_sink out, const char *label) {
    label_write(*label ? label : "_", LABEL_IN_BOARD, (struct text_sink){put_escaped, &out});
}

bool print_path(struct text_sink out, const struct api_request *request,
                const taquin_puzzle *puzzle, taquin_path path, const char *end) {
    taquin_style style = request_style(request);
    struct text_sink escaping = {put_escaped, &out};
    bool is_spelled =
        path_spell(puzzle, path, &style, notation_names_tiles(style.notation) ? escaping : out);
    bool has_given_up = !sink_puts(out, end);
    return is_spelled || has_given_up;
}

static bool has_unprintable_label(const taquin_puzzle *puzzle) {
    for (int tile = 0; tile < puzzle_cells(puzzle) && !taquin_puzzle_is_numeric(puzzle); tile++)
        if (!is_printable(taquin_puzzle_label(puzzle, tile))) return true;
    return false;
}

/* Only in brackets does an escape read back, and so such a board is printed as JSON. */
static void print_json_board(struct text_sink out, const taquin_puzzle *puzzle,
                             const uint16_t *tiles, const char *blank) {
    int width = taquin_puzzle_width(puzzle);
    for (int cell = 0; cell < puzzle_cells(puzzle); cell++) {
        bool is_named_blank = blank && tiles[cell] == taquin_puzzle_blank_tile(puzzle);
        sink_puts(out, cell == 0 ? "[[\"" : cell % width == 0 ? "\"],[\"" : "\",\"");
        const char *label = is_named_blank ? blank : taquin_puzzle_label(puzzle, tiles[cell]);
        escape_json_string(label, strlen(label), out);
    }
    sink_puts(out, "\"]]");
}

void api_print_board(struct text_sink out, const taquin_puzzle *puzzle, const uint16_t *tiles,
                     const char *blank) {
    if (has_unprintable_label(puzzle)) {
        print_json_board(out, puzzle, tiles, blank);
        return;
    }
    int width = taquin_puzzle_width(puzzle);
    for (int cell = 0, cells = puzzle_cells(puzzle); cell < cells; cell++) {
        bool is_named_blank = blank && tiles[cell] == taquin_puzzle_blank_tile(puzzle);
        const char *label = is_named_blank ? blank : taquin_puzzle_label(puzzle, tiles[cell]);
        if (cell > 0) sink_put(out, cell % width == 0 ? "/" : " ", 1);
        label_write(*label ? label : "_", LABEL_IN_BOARD, out);
    }
}

/* Adds the columns that a piece of valid UTF-8 takes on a terminal. */
static bool add_columns(void *total, const char *text, size_t bytes) {
    for (const char *end = text + bytes; text < end;) {
        utf8proc_int32_t point = 0;
        text += utf8proc_iterate((const uint8_t *)text, end - text, &point);
        *(size_t *)total += (size_t)utf8proc_charwidth(point);
    }
    return true;
}

static size_t label_columns(const char *label) {
    size_t columns = 0;
    print_label((struct text_sink){add_columns, &columns}, label);
    return columns;
}

bool print_route(struct text_sink out, const taquin_puzzle *puzzle, taquin_path path) {
    int width = taquin_puzzle_width(puzzle);
    size_t cell_columns = 0;
    for (int tile = 0; tile < puzzle_cells(puzzle); tile++) {
        size_t columns = label_columns(taquin_puzzle_label(puzzle, tile));
        if (columns > cell_columns) cell_columns = columns;
    }
    struct playback playback;
    bool has_memory = playback_start(&playback, puzzle);
    for (size_t made = 0; has_memory && made <= path.count; made++) {
        if (made > 0) playback_step(&playback, path.steps[made - 1]);
        sink_puts(out, "\n");
        for (int cell = 0; cell < puzzle_cells(puzzle); cell++) {
            const char *label = taquin_puzzle_label(puzzle, playback.tiles[cell]);
            for (size_t i = label_columns(label); i < cell_columns; i++) sink_puts(out, " ");
            print_label(out, label);
            sink_puts(out, (cell + 1) % width == 0 ? "\n" : " ");
        }
    }
    playback_free(&playback);
    return has_memory;
}
