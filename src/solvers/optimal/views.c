#include "solvers/optimal/views.h"

enum { FLIP_ACROSS = 1, FLIP_DOWN = 2, TRANSPOSE = 4 };

static int mirrored(const struct board *board, int mirror, int cell) {
    int x = cell % board->width;
    int y = cell / board->width;
    if (mirror & FLIP_ACROSS) x = board->width - 1 - x;
    if (mirror & FLIP_DOWN) y = board->height - 1 - y;
    return mirror & TRANSPOSE ? x * board->height + y : y * board->width + x;
}

static bool fit(const struct contents *contents, const struct layout *layout,
                const struct board *board, int transpose, struct view *view) {
    for (int mirror = transpose; mirror < transpose + TRANSPOSE; mirror++) {
        int home = mirrored(board, mirror, board->goal_blank);
        for (size_t i = 0; i < contents->partition_count; i++) {
            view->partition = &contents->partitions[i];
            if (view->partition->layout != layout || view->partition->blank_home != home) continue;
            for (int cell = 0; cell < board_cells(board); cell++)
                view->cells[cell] = (uint8_t)mirrored(board, mirror, cell);
            return true;
        }
    }
    return false;
}

int views_find(const struct contents *contents, const struct board *board, taquin_metric metric,
               struct view views[MAX_VIEWS]) {
    int count = 0;
    for (size_t i = 0; i < contents->partition_count; i++) {
        const struct partition *partition = &contents->partitions[i];
        const struct layout *layout = partition->layout;
        if (layout->metric != metric || (i > 0 && partition[-1].layout == layout)) continue;
        bool fits = partition->width == board->width && partition->height == board->height;
        bool fits_turned = partition->width == board->height && partition->height == board->width;
        if (fits && count < MAX_VIEWS) count += fit(contents, layout, board, 0, &views[count]);
        if (fits_turned && count < MAX_VIEWS)
            count += fit(contents, layout, board, TRANSPOSE, &views[count]);
    }
    return count;
}

static bool is_kept_by(const struct board *board, int mirror) {
    for (int cell = 0; cell < board_cells(board); cell++)
        if (board->tiles[mirrored(board, mirror, cell)] !=
            mirrored(board, mirror, board->tiles[cell]))
            return false;
    return mirrored(board, mirror, board->blank) == board->blank;
}

bool board_is_symmetric(const struct board *board) {
    return board->width == board->height &&
           (is_kept_by(board, TRANSPOSE) || is_kept_by(board, TRANSPOSE | FLIP_ACROSS | FLIP_DOWN));
}
