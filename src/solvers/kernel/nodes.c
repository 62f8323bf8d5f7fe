#include "solvers/kernel/nodes.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WORDS = 16, MAX_NODES = 1 << 24 };

/* Most searches take under a millisecond, and faulting fresh pages in would be a fifth of that. So
 * a few blocks of the usual size are kept for the next search, whichever thread makes it. */
enum { BLOCK_WORDS = 1 << 16, SPARE_BLOCKS = 16 };
static uint32_t *_Atomic spare_blocks[SPARE_BLOCKS];

static bool has_usual_block(const struct node_stack *stack) {
    return (size_t)stack->stride * stack->fields <= BLOCK_WORDS;
}

static uint32_t *take_block(void) {
    for (int i = 0; i < SPARE_BLOCKS; i++) {
        uint32_t *block = spare_blocks[i] ? atomic_exchange(&spare_blocks[i], NULL) : NULL;
        if (block) return block;
    }
    return malloc(BLOCK_WORDS * sizeof(uint32_t));
}

void node_stack_free(struct node_stack *stack) {
    uint32_t *block = stack->words;
    for (int i = 0; i < SPARE_BLOCKS && block && has_usual_block(stack); i++)
        if (!spare_blocks[i]) block = atomic_exchange(&spare_blocks[i], block);
    free(block);
}

bool node_stack_grow(struct node_stack *stack, uint32_t fields, uint32_t count) {
    if (count >= MAX_NODES) return false;
    /* One field more lets the trail grow. */
    struct node_stack grown = {.count = stack->count,
                               .fields = fields > stack->fields ? fields + 1 : stack->fields};
    /* Arrays lie an odd number of cache lines apart, so that they spread over the cache's sets. */
    grown.stride = ((BLOCK_WORDS / grown.fields / LINE_WORDS - 1) | 1) * LINE_WORDS;
    if (grown.stride < count + MAX_LANES) grown.stride = (2 * count / LINE_WORDS | 1) * LINE_WORDS;
    grown.words = has_usual_block(&grown)
                      ? take_block()
                      : malloc((size_t)grown.stride * grown.fields * sizeof(uint32_t));
    if (!grown.words) return false;
    for (uint32_t field = 0; field < stack->fields && stack->count > 0; field++)
        memcpy(node_stack_field(&grown, field), node_stack_field(stack, field),
               stack->count * sizeof(uint32_t));
    node_stack_free(stack);
    *stack = grown;
    return true;
}
