#include "solvers/ida/reflection.h"

#include "core/symmetry.h"

static int mirrored(const struct board *board, unsigned symmetry, int cell) {
    return symmetry_cell(symmetry, board->width, board->height, cell);
}

/* Tries the four flips, each with the given transposition. */
static bool fit(const struct pdb_set *pdb_set, const struct layout *layout,
                const struct board *board, unsigned transpose, struct reflection *reflection) {
    for (unsigned symmetry = transpose; symmetry < transpose + SYMMETRY_TRANSPOSE; symmetry++) {
        int home = mirrored(board, symmetry, board->goal_blank);
        for (size_t i = 0; i < pdb_set->partition_count; i++) {
            reflection->partition = &pdb_set->partitions[i];
            if (reflection->partition->layout != layout ||
                reflection->partition->blank_home != home)
                continue;
            for (int cell = 0; cell < board_cells(board); cell++)
                reflection->cells[cell] = (uint8_t)mirrored(board, symmetry, cell);
            return true;
        }
    }
    return false;
}

int reflections_find(const struct pdb_set *pdb_set, const struct board *board, taquin_metric metric,
                     struct reflection reflections[MAX_REFLECTIONS]) {
    int count = 0;
    for (size_t i = 0; i < pdb_set->partition_count; i++) {
        const struct partition *partition = &pdb_set->partitions[i];
        const struct layout *layout = partition->layout;
        if (layout->metric != metric || (i > 0 && partition[-1].layout == layout)) continue;
        bool fits = partition->width == board->width && partition->height == board->height;
        bool fits_turned = partition->width == board->height && partition->height == board->width;
        if (fits && count < MAX_REFLECTIONS)
            count += fit(pdb_set, layout, board, 0, &reflections[count]);
        if (fits_turned && count < MAX_REFLECTIONS)
            count += fit(pdb_set, layout, board, SYMMETRY_TRANSPOSE, &reflections[count]);
    }
    return count;
}

static bool is_kept_by(const struct board *board, unsigned symmetry) {
    for (int cell = 0; cell < board_cells(board); cell++)
        if (board->tiles[mirrored(board, symmetry, cell)] !=
            mirrored(board, symmetry, board->tiles[cell]))
            return false;
    return mirrored(board, symmetry, board->blank) == board->blank;
}

bool board_is_symmetric(const struct board *board) {
    return board->width == board->height &&
           (is_kept_by(board, SYMMETRY_TRANSPOSE) ||
            is_kept_by(board, SYMMETRY_TRANSPOSE | SYMMETRY_FLIP_ACROSS | SYMMETRY_FLIP_DOWN));
}
