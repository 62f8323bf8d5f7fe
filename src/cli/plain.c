#include "cli/plain.h"

#include "api/json.h"

#include <string.h>

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static const char *text_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(member(object, name));
    return text ? text : "";
}

static double number_of(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(member(object, name));
}

static void start_note(FILE *notes) {
    if (ftell(notes) > 0) fputs("; ", notes);
}

/* So that the board reads back: the blank is 0 or _, and an odd label is quoted. */
static int spell_label(char *text, size_t room, const cJSON *label) {
    const char *word = cJSON_GetStringValue(label);
    if (!word) return snprintf(text, room, "%.0f", label->valuedouble);
    if (!*word) return snprintf(text, room, "_");
    const char *quote = !word[strcspn(word, " \t,;|/()[]{}#:=")] ? ""
                        : strchr(word, '"')                      ? "'"
                                                                 : "\"";
    return snprintf(text, room, "%s%s%s", quote, word, quote);
}

static void print_row(FILE *out, const cJSON *row, int width) {
    for (const cJSON *label = row->child; label; label = label->next) {
        char text[4200];
        spell_label(text, sizeof text, label);
        fprintf(out, "%*s%s", width, text, label->next ? " " : "");
    }
}

static void print_grid(FILE *out, const cJSON *board) {
    int width = 0;
    for (const cJSON *row = board->child; row; row = row->next)
        for (const cJSON *label = row->child; label; label = label->next)
            if (spell_label(NULL, 0, label) > width) width = spell_label(NULL, 0, label);
    for (const cJSON *row = board->child; row; row = row->next) {
        print_row(out, row, width);
        fputc('\n', out);
    }
}

static void print_scatter(const cJSON *reply, FILE *out, FILE *notes) {
    (void)notes;
    fprintf(out, "%.0f\n", number_of(reply, "scatter"));
}

/* Prints the status in place of the moves, and returns false, unless there are moves. */
static bool print_status(const cJSON *reply, FILE *out, FILE *notes) {
    bool is_solved = member(reply, "moves") != NULL;
    if (!is_solved) fprintf(out, "%s\n", text_of(reply, "status"));
    if (strcmp(text_of(reply, "status"), "undecided") == 0) {
        start_note(notes);
        fprintf(notes, "%s; at least %.0f moves are needed", text_of(reply, "reason"),
                number_of(reply, "lower_bound"));
    } else if (cJSON_IsFalse(member(reply, "optimal")) && !member(reply, "stages")) {
        start_note(notes);
        fprintf(notes, "%.0f moves, not proven shortest; at least %.0f are needed",
                number_of(reply, "length"), number_of(reply, "lower_bound"));
        if (member(reply, "missing_table"))
            fprintf(notes, " (the table %s would help)", text_of(reply, "missing_table"));
    }
    return is_solved;
}

static void print_solve(const cJSON *reply, FILE *out, FILE *notes) {
    if (!print_status(reply, out, notes)) return;
    const cJSON *item = NULL;
    if (!member(reply, "solutions")) fprintf(out, "%s\n", text_of(reply, "moves"));
    cJSON_ArrayForEach (item, member(reply, "solutions")) fprintf(out, "%s\n", item->valuestring);
    cJSON_ArrayForEach (item, member(reply, "route")) {
        fputc('\n', out);
        print_grid(out, item);
    }
}

static void print_hint(const cJSON *reply, FILE *out, FILE *notes) {
    if (!print_status(reply, out, notes)) return;
    const cJSON *next = NULL;
    cJSON_ArrayForEach (next, member(reply, "next"))
        fprintf(out, "%s%s", text_of(next, "move"), next->next ? " " : "");
    fputc('\n', out);
}

static void print_losses(const cJSON *reply, FILE *out) {
    bool is_single = strcmp(text_of(reply, "metric"), "single") == 0;
    const cJSON *before = member(reply, "optimal_length");
    const char *lead = "; lost ground at move ";
    size_t number = 1;
    for (const cJSON *after = member(reply, "distances")->child; after && is_single;
         before = after, after = after->next, number++)
        if (cJSON_GetNumberValue(after) > cJSON_GetNumberValue(before)) {
            fprintf(out, "%s%zu", lead, number);
            lead = ", ";
        }
}

static void print_verify(const cJSON *reply, FILE *out, FILE *notes) {
    (void)notes;
    const cJSON *illegal = member(reply, "illegal_move");
    double length = number_of(reply, "length");
    if (illegal)
        fprintf(out, "illegal at move %.0f (%s): %s", number_of(illegal, "index") + 1,
                text_of(illegal, "move"), text_of(illegal, "reason"));
    else
        fprintf(out, "%s %.0f %s",
                cJSON_IsTrue(member(reply, "solves")) ? "solves in" : "not solved after", length,
                length == 1 ? "move" : "moves");
    if (member(reply, "solves_with_mover"))
        fprintf(out, "; it would solve with --mover %s", text_of(reply, "solves_with_mover"));
    if (cJSON_IsNumber(member(reply, "optimal_length")))
        fprintf(out, "; the shortest takes %.0f", number_of(reply, "optimal_length"));
    if (cJSON_IsNull(member(reply, "optimal_length"))) fputs("; the shortest is not known", out);
    if (member(reply, "distances")) print_losses(reply, out);
    fputc('\n', out);
}

static void print_scramble(const cJSON *reply, FILE *out, FILE *notes) {
    const cJSON *dealt = NULL;
    cJSON_ArrayForEach (dealt, member(reply, "boards")) {
        for (const cJSON *row = member(dealt, "board")->child; row; row = row->next) {
            print_row(out, row, 0);
            fputc(row->next ? '/' : '\n', out);
        }
    }
    if (!member(reply, "reason")) return;
    start_note(notes);
    fprintf(notes, "dealt only %d: %s", cJSON_GetArraySize(member(reply, "boards")),
            text_of(reply, "reason"));
    if (member(reply, "missing_table"))
        fprintf(notes, " (the table %s would help)", text_of(reply, "missing_table"));
}

static void print_magic(const cJSON *reply, FILE *out, FILE *notes) {
    if (print_status(reply, out, notes))
        fprintf(out, "%.0f\n%s\n", number_of(reply, "length"), text_of(reply, "moves"));
    const cJSON *board = NULL;
    cJSON_ArrayForEach (board, member(reply, "route")) {
        print_row(out, board, 0);
        fputc('\n', out);
    }
    const cJSON *check = member(reply, "check");
    if (check)
        fprintf(out, "the given moves %s\n",
                cJSON_IsTrue(member(check, "optimal"))  ? "are a shortest solution"
                : cJSON_IsTrue(member(check, "solves")) ? "solve it, but are not shortest"
                                                        : "do not solve it");
}

/* Judges' counts and sizes are too common to mention. */
static void note_titles(const cJSON *reply, FILE *notes) {
    const cJSON *text = NULL;
    cJSON_ArrayForEach (text, member(reply, "ignored")) {
        if (!text->valuestring[strspn(text->valuestring, "0123456789 ")]) continue;
        start_note(notes);
        fprintf(notes, "ignored '%s'", text->valuestring);
    }
}

bool plain_print(const struct api_operation *operation, const struct api_reply *reply, FILE *out,
                 FILE *notes) {
    static const struct {
        const char *name;
        void (*print)(const cJSON *reply, FILE *out, FILE *notes);
    } forms[] = {{"scatter", print_scatter},   {"solve", print_solve},
                 {"hint", print_hint},         {"verify", print_verify},
                 {"scramble", print_scramble}, {"magic-board", print_magic}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        if (strcmp(forms[i].name, operation->name) != 0) continue;
        cJSON *json = json_parse_own(reply->json);
        if (!json) return false;
        note_titles(json, notes);
        forms[i].print(json, out, notes);
        cJSON_Delete(json);
        return true;
    }
    return fprintf(out, "%s\n", reply->json) > 0;
}
