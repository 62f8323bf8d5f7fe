/* The primitives of lanes.h for one lane, in plain C. */
#ifndef TAQUIN_RUNTIME_LANES_PORTABLE_H
#define TAQUIN_RUNTIME_LANES_PORTABLE_H

#define LANES_TARGET

LANES_INLINE lanes lanes_pick(const uint32_t *table, uint32_t size, lanes index) {
    (void)size;
    return table[index & 7];
}

LANES_INLINE uint32_t lanes_bits(lanes mask) {
    return mask & 1;
}

LANES_INLINE void lanes_pack(uint32_t *to, lanes value, uint32_t bits) {
    (void)bits;
    *to = value;
}

LANES_INLINE lanes lanes_popcount_bytes(lanes value) {
    value -= value >> 1 & 0x55555555;
    value = (value & 0x33333333) + (value >> 2 & 0x33333333);
    return (value + (value >> 4)) & 0x0f0f0f0f;
}

LANES_INLINE lanes lanes_bit(lanes place) {
    return 1U << place;
}

LANES_INLINE lanes lanes_weigh(lanes value, uint32_t bytes, uint32_t halves) {
    lanes sum = 0;
#pragma GCC unroll 4
    for (int shift = 0; shift < 32; shift += 8)
        sum += (value >> shift & 255) * (bytes >> shift & 255) * (halves >> (shift & 16) & 0xffff);
    return sum;
}

#endif
