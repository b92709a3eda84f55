/* What the lowered program builds on. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef long long s64;
typedef u8 *pointer;

#define INLINE static inline __attribute__((always_inline))
#define BARRIER() asm volatile("" ::: "memory")

/* From memory.s and arithmetic.s. */
void copy_bytes(u32 to, u32 from, u32 length) asm("memcpy");
void move_bytes(u32 to, u32 from, u32 length) asm("memmove");
void fill_bytes(u32 to, u32 byte, u32 length) asm("memset");
u64 multiply_u32(u32 a, u32 b) asm("__m68k_rt_multiply_u32") __attribute__((const));
u64 multiply_s32(u32 a, u32 b) asm("__m68k_rt_multiply_s32") __attribute__((const));

/* Written in C, these would turn into 32-bit library calls whenever GCC simplified the casts. */

INLINE u32 multiply_u16(u16 a, u16 b) {
    u32 product;
    asm("mulu.w %2,%0" : "=d"(product) : "%0"(a), "dmi"(b));
    return product;
}

INLINE u32 multiply_s16(u16 a, u16 b) {
    u32 product;
    asm("muls.w %2,%0" : "=d"(product) : "%0"(a), "dmi"(b));
    return product;
}

INLINE u32 multiply_32_by_u16(u32 a, u16 b) {
    return multiply_u16(a, b) + (multiply_u16(a >> 16, b) << 16);
}

INLINE u32 multiply_32(u32 a, u32 b) {
    return multiply_u16(a, b) + ((multiply_u16(a >> 16, b) + multiply_u16(a, b >> 16)) << 16);
}

/* The remainder is in the high half and the quotient in the low. Volatile, so that GCC never moves
   it ahead of the test for zero. */
INLINE u32 divide_s16(s32 a, u16 b) {
    asm volatile("divs.w %1,%0" : "+d"(a) : "dmi"(b));
    return a;
}

/* The 68000 has no instructions for these. The counts of zeros need a number other than zero. */

static u32 leading_zeros(u32 x) {
    u16 half = x >> 16, count = 0;
    if (!half) half = x, count = 16;
    if (half < 0x0100) half <<= 8, count += 8;
    if (half < 0x1000) half <<= 4, count += 4;
    if (half < 0x4000) half <<= 2, count += 2;
    return count + (half < 0x8000);
}

static u32 trailing_zeros(u32 x) {
    u16 half = x, count = 0;
    if (!half) half = x >> 16, count = 16;
    if (!(half & 0xFF)) half >>= 8, count += 8;
    if (!(half & 0xF)) half >>= 4, count += 4;
    if (!(half & 3)) half >>= 2, count += 2;
    return count + !(half & 1);
}

static u32 count_ones(u32 x) {
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    u16 half = x + (x >> 16);
    half = (half & 0x0F0F) + (half >> 4 & 0x0F0F);
    return (u8)(half + (half >> 8));
}

/* GCC would clear the other half as well. */
INLINE u16 high_half(u32 x) {
    asm("swap %0" : "+d"(x));
    return x;
}

INLINE u32 swap_bytes(u32 x) {
    asm("ror.w #8,%0\n\tswap %0\n\tror.w #8,%0" : "+d"(x));
    return x;
}

static u32 reverse_bits(u32 x) {
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    return swap_bytes((x & 0x0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F));
}

/* An address register extends a word for nothing. GCC would clear the top half first, if it saw the sign. */
INLINE s32 word_offset(s16 bytes) {
    asm("" : "+d"(bytes));
    return bytes;
}
