/* The primitives of lanes.h for sixteen lanes. */
#ifndef TAQUIN_RUNTIME_LANES_AVX512_H
#define TAQUIN_RUNTIME_LANES_AVX512_H

#include <immintrin.h>

#define LANES_TARGET CPU_TARGET_AVX512

LANES_INLINE lanes lanes_pick(const uint32_t *table, uint32_t size, lanes index) {
    (void)size;
    __m512i twice = _mm512_broadcast_i64x4(_mm256_loadu_si256((const __m256i *)table));
    return (lanes)_mm512_permutexvar_epi32((__m512i)index, twice);
}

LANES_INLINE uint32_t lanes_bits(lanes mask) {
    return _mm512_movepi32_mask((__m512i)mask);
}

/* Compressing straight into memory is very slow on some processors. On others, the form that zeroes
 * the remaining lanes waits for its target register's last value. */
LANES_INLINE void lanes_pack(uint32_t *to, lanes value, uint32_t bits) {
    _mm512_storeu_si512(
        to, _mm512_mask_compress_epi32((__m512i)value, (__mmask16)bits, (__m512i)value));
}

LANES_INLINE lanes lanes_weigh(lanes value, uint32_t bytes, uint32_t halves) {
    __m512i pairs = _mm512_maddubs_epi16((__m512i)value, _mm512_set1_epi32((int)bytes));
    return (lanes)_mm512_madd_epi16(pairs, _mm512_set1_epi32((int)halves));
}

/* Looks each nibble up. */
LANES_INLINE lanes lanes_popcount_bytes(lanes value) {
    __m512i table =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return (lanes)_mm512_shuffle_epi8(table, (__m512i)(value & 0x0f0f0f0f)) +
           (lanes)_mm512_shuffle_epi8(table, (__m512i)(value >> 4 & 0x0f0f0f0f));
}

LANES_INLINE lanes lanes_bit(lanes place) {
    return 1U << place;
}

#endif
