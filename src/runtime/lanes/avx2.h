/* The primitives of lanes.h for eight lanes. */
#ifndef TAQUIN_RUNTIME_LANES_AVX2_H
#define TAQUIN_RUNTIME_LANES_AVX2_H

#include <immintrin.h>

#define LANES_TARGET CPU_TARGET_AVX2

LANES_INLINE lanes lanes_pick(const uint32_t *table, uint32_t size, lanes index) {
    (void)size;
    return (lanes)_mm256_permutevar8x32_epi32(_mm256_loadu_si256((const __m256i *)table),
                                              (__m256i)index);
}

LANES_INLINE uint32_t lanes_bits(lanes mask) {
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

/* For each set of lanes, a nibble for each member: its lane. */
#define PACK_LANE(set, lane)                                                                       \
    (((set) >> (lane)&1U) * (lane) << 4 * __builtin_popcount((set) & ((1U << (lane)) - 1)))
#define PACK_1(set)                                                                                \
    (PACK_LANE(set, 1) | PACK_LANE(set, 2) | PACK_LANE(set, 3) | PACK_LANE(set, 4) |               \
     PACK_LANE(set, 5) | PACK_LANE(set, 6) | PACK_LANE(set, 7))
#define PACK_4(set) PACK_1(set), PACK_1((set) + 1), PACK_1((set) + 2), PACK_1((set) + 3)
#define PACK_16(set) PACK_4(set), PACK_4((set) + 4), PACK_4((set) + 8), PACK_4((set) + 12)
#define PACK_64(set) PACK_16(set), PACK_16((set) + 16), PACK_16((set) + 32), PACK_16((set) + 48)
static const uint32_t PACKINGS[256] = {PACK_64(0), PACK_64(64), PACK_64(128), PACK_64(192)};

LANES_INLINE void lanes_pack(uint32_t *to, lanes value, uint32_t bits) {
    lanes sources = PACKINGS[bits] >> (lanes){0, 4, 8, 12, 16, 20, 24, 28};
    _mm256_storeu_si256((__m256i *)to,
                        _mm256_permutevar8x32_epi32((__m256i)value, (__m256i)sources));
}

LANES_INLINE lanes lanes_weigh(lanes value, uint32_t bytes, uint32_t halves) {
    __m256i pairs = _mm256_maddubs_epi16((__m256i)value, _mm256_set1_epi32((int)bytes));
    return (lanes)_mm256_madd_epi16(pairs, _mm256_set1_epi32((int)halves));
}

/* Looks each nibble up. */
LANES_INLINE lanes lanes_popcount_bytes(lanes value) {
    __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return (lanes)_mm256_shuffle_epi8(table, (__m256i)(value & 0x0f0f0f0f)) +
           (lanes)_mm256_shuffle_epi8(table, (__m256i)(value >> 4 & 0x0f0f0f0f));
}

LANES_INLINE lanes lanes_bit(lanes place) {
    return 1U << place;
}

#endif
