/* Vectors of signed 16-bit numbers, at the level that LANES names in lanes.h.
 *
 * `shorts` holds SHORTS of them, and takes the ordinary operators. It must be aligned.
 *
 * A `tally` is a 32-bit sum that is still spread over a vector. It starts as {0}:
 *
 *   tally_add(t, x)            t plus all of x
 *   tally_dot(t, a, b)         t plus the dot product of two aligned arrays of DOT_SHORTS
 *   tally_total(t)             its value */
#ifndef TAQUIN_RUNTIME_SHORTS_H
#define TAQUIN_RUNTIME_SHORTS_H

#include "runtime/lanes.h"

enum { SHORTS = LANES == 1 ? 8 : 2 * LANES, DOT_SHORTS = 16 };
typedef int16_t shorts __attribute__((vector_size(2 * SHORTS), may_alias));
typedef int32_t tally __attribute__((vector_size(LANES <= 4 ? 16 : 32)));

#if LANES <= 4

LANES_INLINE int32_t tally_total(tally sum) {
    return sum[0] + sum[1] + sum[2] + sum[3];
}

LANES_INLINE shorts shorts_relu(shorts value) {
    return value & (value > 0);
}

#if LANES == 4

LANES_INLINE tally tally_add(tally sum, shorts value) {
    return sum + (tally)weigh_halves((lanes)value, lanes_all(0x00010001));
}

LANES_INLINE tally tally_dot(tally sum, const int16_t *first, const int16_t *second) {
    const shorts *left = (const shorts *)first;
    const shorts *right = (const shorts *)second;
    return sum + (tally)weigh_halves((lanes)left[0], (lanes)right[0]) +
           (tally)weigh_halves((lanes)left[1], (lanes)right[1]);
}

#else

LANES_INLINE tally tally_add(tally sum, shorts value) {
    /* Each 32-bit lane holds two of the numbers, which shifts take out with their signs. */
    typedef uint32_t halves __attribute__((vector_size(sizeof(tally))));
    return sum + ((tally)value >> 16) + ((tally)((halves)value << 16) >> 16);
}

LANES_INLINE tally tally_dot(tally sum, const int16_t *first, const int16_t *second) {
    int32_t product = 0;
    for (int i = 0; i < DOT_SHORTS; i++) product += first[i] * second[i];
    return sum + (tally){product};
}

#endif
#else

LANES_INLINE int32_t tally_total(tally sum) {
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128((__m256i)sum),
                                 _mm256_extracti128_si256((__m256i)sum, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}

LANES_INLINE tally tally_dot(tally sum, const int16_t *first, const int16_t *second) {
    return sum + (tally)_mm256_madd_epi16(*(const __m256i *)first, *(const __m256i *)second);
}

#if LANES == 8

LANES_INLINE shorts shorts_relu(shorts value) {
    return (shorts)_mm256_max_epi16((__m256i)value, _mm256_setzero_si256());
}

LANES_INLINE tally tally_add(tally sum, shorts value) {
    return sum + (tally)_mm256_madd_epi16((__m256i)value, _mm256_set1_epi16(1));
}

#else

LANES_INLINE shorts shorts_relu(shorts value) {
    return (shorts)_mm512_max_epi16((__m512i)value, _mm512_setzero_si512());
}

LANES_INLINE tally tally_add(tally sum, shorts value) {
    __m512i pairs = _mm512_madd_epi16((__m512i)value, _mm512_set1_epi16(1));
    return sum + (tally)_mm512_castsi512_si256(pairs) + (tally)_mm512_extracti64x4_epi64(pairs, 1);
}

#endif
#endif

#endif
