/* Sets as the bits of a word. */
#ifndef TAQUIN_CORE_BITS_H
#define TAQUIN_CORE_BITS_H

#include <stdint.h>

/* The population count. x86-64's baseline has no instruction for it, and the builtin is then a slow
 * library call; compilers turn this form into the instruction where they may use it. */
static inline uint32_t bits_count(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* The next larger word with as many bits set (Gosper's hack). `bits` is not 0. */
static inline uint64_t bits_next_set(uint64_t bits) {
    uint64_t carried = bits + (bits & -bits);
    return carried | (bits ^ carried) >> 2 >> __builtin_ctzll(bits);
}

#endif
