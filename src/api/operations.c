/* The table of operations. Each row is defined in its own file in operations/. */
#include "api/api.h"

extern const struct api_operation SCATTER_OPERATION, SOLVE_OPERATION, HINT_OPERATION,
    VERIFY_OPERATION, SCRAMBLE_OPERATION, MAGIC_BOARD_OPERATION, RENDER_OPERATION;

static const struct api_operation *const OPERATIONS[] = {
    &SCATTER_OPERATION,  &SOLVE_OPERATION,       &HINT_OPERATION,   &VERIFY_OPERATION,
    &SCRAMBLE_OPERATION, &MAGIC_BOARD_OPERATION, &RENDER_OPERATION,
};

enum { OPERATION_COUNT = sizeof OPERATIONS / sizeof(const struct api_operation *) };

const struct api_operation *api_operation_at(size_t index) {
    return index < OPERATION_COUNT ? OPERATIONS[index] : NULL;
}

const struct api_operation *api_operation_named(const char *name) {
    size_t index = 0;
    while (index < OPERATION_COUNT && strcmp(OPERATIONS[index]->name, name) != 0) index++;
    return api_operation_at(index);
}
