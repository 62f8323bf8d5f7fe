#include "solvers/best/network.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights files are little-endian");

/* The path is from the top of the source tree, where make runs the compiler. */
#define EMBED_WEIGHTS(side)                                                                        \
    __asm__(".pushsection .rodata\n.balign 64\ntaquin_weights_" #side ":\n"                        \
            ".incbin \"src/solvers/best/weights-" #side ".bin\"\n.popsection");                    \
    extern const int16_t taquin_weights_##side[] __attribute__((visibility("hidden")))

EMBED_WEIGHTS(5);
EMBED_WEIGHTS(6);
EMBED_WEIGHTS(7);

struct network network_for(int side) {
    static const int16_t *const weights[] = {taquin_weights_5, taquin_weights_6, taquin_weights_7};
    if (side < NETWORK_MIN_SIDE) side = NETWORK_MIN_SIDE;
    const int16_t *rows = weights[side - NETWORK_MIN_SIDE];
    size_t cells = (size_t)side * (size_t)side;
    return (struct network){side, rows, rows + cells * cells * NETWORK_UNITS};
}
