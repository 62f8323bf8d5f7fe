/* SplitMix64. Seeded scrambles depend on every bit of it, so its output must never change. */
#ifndef TAQUIN_CORE_RANDOM_H
#define TAQUIN_CORE_RANDOM_H

#include <stdint.h>

/* Spreads every bit of `value` over the result; a bijection. */
static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

/* Any value is a valid state. */
static inline uint64_t random_next(uint64_t *state) {
    return random_mix(*state += 0x9e3779b97f4a7c15U);
}

/* Uniform over 0 to bound - 1, to within bound / 2^64. */
static inline uint32_t random_below(uint64_t *state, uint32_t bound) {
    return (uint32_t)(random_next(state) % bound);
}

#endif
