/* Reads a titled board in each encoding that needs iconv, through an installed library. */
#include <stdio.h>
#include <string.h>
#include <taquin.h>

static bool reads_title(const char *text, size_t bytes) {
    taquin_error error = {.message = "the title is garbled"};
    taquin_spelling board = {.text = text, .text_bytes = bytes};
    taquin_puzzle *puzzle = taquin_puzzle_read(&board, NULL, &error);
    const char *title = puzzle ? taquin_puzzle_ignored(puzzle, 0) : NULL;
    bool is_right = title && strcmp(title, "Café €") == 0;
    if (!is_right) fprintf(stderr, "%s\n", error.message);
    taquin_puzzle_free(puzzle);
    return is_right;
}

int main(void) {
    static const char windows[] = "Caf\xe9 \x80\n1 2/3 0";
    static const uint16_t wide[] = u"\uFEFFCafé €\n1 2/3 0";
    bool are_read = reads_title(windows, sizeof windows - 1) &&
                    reads_title((const char *)wide, sizeof wide - sizeof *wide);
    return are_read ? 0 : 1;
}
