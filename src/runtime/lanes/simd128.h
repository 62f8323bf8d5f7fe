/* The primitives of lanes.h for four lanes: SSE4, NEON and WebAssembly's SIMD. Each of the three
 * supplies a few operations, and the rest is built on those:
 *
 *   shuffle_bytes(table, i)   byte i of the table, for each byte of i, which is below 16
 *   weigh_halves(x, h)        h0 x0 + h1 x1, over signed halves */
#ifndef TAQUIN_RUNTIME_LANES_SIMD128_H
#define TAQUIN_RUNTIME_LANES_SIMD128_H

#define LANES_TARGET CPU_TARGET_SIMD128

typedef uint16_t lane_halves __attribute__((vector_size(16)));

#if defined(CPU_X86)
#include <immintrin.h>

LANES_INLINE lanes shuffle_bytes(lanes table, lanes index) {
    return (lanes)_mm_shuffle_epi8((__m128i)table, (__m128i)index);
}

LANES_INLINE lanes weigh_halves(lanes value, lanes halves) {
    return (lanes)_mm_madd_epi16((__m128i)value, (__m128i)halves);
}

LANES_INLINE uint32_t lanes_bits(lanes mask) {
    return (uint32_t)_mm_movemask_ps((__m128)mask);
}

/* A float with the exponent n is 2^n. */
LANES_INLINE lanes lanes_bit(lanes place) {
    return (lanes)_mm_cvttps_epi32((__m128)((place + 127) << 23));
}

#elif defined(__aarch64__)
#include <arm_neon.h>

LANES_INLINE lanes shuffle_bytes(lanes table, lanes index) {
    return (lanes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
}

LANES_INLINE lanes weigh_halves(lanes value, lanes halves) {
    int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)value), vget_low_s16((int16x8_t)halves));
    return (lanes)vpaddq_s32(low, vmull_high_s16((int16x8_t)value, (int16x8_t)halves));
}

LANES_INLINE uint32_t lanes_bits(lanes mask) {
    return vaddvq_u32((uint32x4_t)(mask & (lanes){1, 2, 4, 8}));
}

LANES_INLINE lanes lanes_bit(lanes place) {
    return 1U << place;
}

#else
#include <wasm_simd128.h>

LANES_INLINE lanes shuffle_bytes(lanes table, lanes index) {
    return (lanes)wasm_i8x16_swizzle((v128_t)table, (v128_t)index);
}

LANES_INLINE lanes weigh_halves(lanes value, lanes halves) {
    return (lanes)wasm_i32x4_dot_i16x8((v128_t)value, (v128_t)halves);
}

LANES_INLINE uint32_t lanes_bits(lanes mask) {
    return (uint32_t)wasm_i32x4_bitmask((v128_t)mask);
}

/* Byte j of a lane is the bit number place - 8 j of a byte, or 0 if a byte has no such bit. */
LANES_INLINE lanes lanes_bit(lanes place) {
    v128_t places = wasm_i8x16_shuffle((v128_t)place, (v128_t)place, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8,
                                       8, 8, 12, 12, 12, 12);
    v128_t in_byte = wasm_i8x16_sub(places, wasm_i32x4_splat(0x18100800));
    return (lanes)wasm_i8x16_swizzle((v128_t)(lanes){0x08040201, 0x80402010}, in_byte);
}

#endif

/* The byte indices of a lane's word, for a shuffle. */
#define WORD_BYTES(lane) (0x03020100U + 0x04040404U * (lane))

LANES_INLINE lanes lanes_pick(const uint32_t *table, uint32_t size, lanes index) {
    lanes halves[2];
    memcpy(halves, table, sizeof halves);
    lanes bytes = (index & 3) * 0x04040404 + WORD_BYTES(0);
    lanes lower = shuffle_bytes(halves[0], bytes);
    if (size <= 4) return lower;
    lanes is_upper = (lanes)((signed_lanes)(index << 29) >> 31);
    return lower ^ ((lower ^ shuffle_bytes(halves[1], bytes)) & is_upper);
}

LANES_INLINE void lanes_pack(uint32_t *to, lanes value, uint32_t bits) {
    enum { A = WORD_BYTES(0), B = WORD_BYTES(1), C = WORD_BYTES(2), D = WORD_BYTES(3) };
    static const lanes PACKINGS[16] = {{A},    {A},       {B},       {A, B},      {C},    {A, C},
                                       {B, C}, {A, B, C}, {D},       {A, D},      {B, D}, {A, B, D},
                                       {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
    value = shuffle_bytes(value, PACKINGS[bits]);
    memcpy(to, &value, sizeof value);
}

LANES_INLINE lanes lanes_weigh(lanes value, uint32_t bytes, uint32_t halves) {
    lanes weights = (lanes){0} + bytes;
    lane_halves even = (lane_halves)(value & 0x00ff00ff) * (lane_halves)(weights & 0x00ff00ff);
    lane_halves odd = ((lane_halves)value >> 8) * ((lane_halves)weights >> 8);
    return weigh_halves((lanes)(even + odd), (lanes){0} + halves);
}

/* Looks each nibble up. */
LANES_INLINE lanes lanes_popcount_bytes(lanes value) {
    const lanes table = {0x02010100, 0x03020201, 0x03020201, 0x04030302};
    return shuffle_bytes(table, value & 0x0f0f0f0f) + shuffle_bytes(table, value >> 4 & 0x0f0f0f0f);
}

#endif
