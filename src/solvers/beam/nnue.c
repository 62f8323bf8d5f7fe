#include "solvers/beam/nnue.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights files are little-endian");

/* The path is from the top of the source tree, where make runs the compiler. */
#define EMBED_WEIGHTS(side)                                                                        \
    __asm__(".pushsection .rodata\n.balign 64\ntaquin_weights_" #side ":\n"                        \
            ".incbin \"src/solvers/beam/weights-" #side ".bin\"\n.popsection");                    \
    extern const int16_t taquin_weights_##side[] __attribute__((visibility("hidden")))

EMBED_WEIGHTS(5);
EMBED_WEIGHTS(6);
EMBED_WEIGHTS(7);

struct nnue nnue_for(int side) {
    static const int16_t *const images[] = {taquin_weights_5, taquin_weights_6, taquin_weights_7};
    if (side < NNUE_MIN_SIDE) side = NNUE_MIN_SIDE;
    return nnue_at(images[side - NNUE_MIN_SIDE], side);
}
