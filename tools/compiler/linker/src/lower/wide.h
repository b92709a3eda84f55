
/* Integers of more than 64 bits: arrays of 32-bit words, lowest first, with spare bits zero. Each
   operation takes the place for its result, then the width, then its operands. */

#define WIDE_TYPE(count) typedef struct { u32 word[count]; } wide##count;
WIDE_TYPE(2) WIDE_TYPE(3) WIDE_TYPE(4) WIDE_TYPE(5) WIDE_TYPE(6) WIDE_TYPE(7) WIDE_TYPE(8)

#define WIDE(type, operation, ...) ({ type result; wide_##operation(result.word, __VA_ARGS__); result; })
#define WORDS(bits) (((bits) + 31) >> 5)
#define EACH_WORD(i) for (s32 i = 0; i < WORDS(bits); i++)

INLINE wide2 wide_of(u64 a) { return (wide2){{a, a >> 32}}; }
INLINE u64 wide_low(const u32 *a) { return (u64)a[1] << 32 | a[0]; }
INLINE void wide_trim(u32 *r, s32 bits) { r[WORDS(bits) - 1] &= ~0u >> (-bits & 31); }
INLINE u32 wide_bit(const u32 *a, s32 bit) { return a[bit >> 5] >> (bit & 31) & 1; }

/* All ones if the number is signed and negative, else zero. */
static u32 wide_fill(s32 bits, const u32 *a, u32 is_signed) { return is_signed ? -wide_bit(a, bits - 1) : 0; }

/* Any word of the number, which continues with zeros below and with `fill` above. */
static u32 wide_word(s32 bits, const u32 *a, s32 i, u32 fill) {
    if (i < 0) return 0;
    if (i >= WORDS(bits)) return fill;
    return i == bits >> 5 ? a[i] | fill << (bits & 31) : a[i];
}

static void wide_resize(u32 *r, s32 bits, const u32 *a, s32 old_bits, u32 is_signed) {
    u32 fill = wide_fill(old_bits, a, is_signed);
    EACH_WORD(i) r[i] = wide_word(old_bits, a, i, fill);
    wide_trim(r, bits);
}

static void wide_and(u32 *r, s32 bits, const u32 *a, const u32 *b) { EACH_WORD(i) r[i] = a[i] & b[i]; }
static void wide_or(u32 *r, s32 bits, const u32 *a, const u32 *b) { EACH_WORD(i) r[i] = a[i] | b[i]; }
static void wide_xor(u32 *r, s32 bits, const u32 *a, const u32 *b) { EACH_WORD(i) r[i] = a[i] ^ b[i]; }

static void wide_add(u32 *r, s32 bits, const u32 *a, const u32 *b) {
    u64 carry = 0;
    EACH_WORD(i) r[i] = carry = (carry >> 32) + a[i] + b[i];
    wide_trim(r, bits);
}

static void wide_subtract(u32 *r, s32 bits, const u32 *a, const u32 *b) {
    s64 borrow = 0;
    EACH_WORD(i) r[i] = borrow = (borrow >> 32) + a[i] - b[i];
    wide_trim(r, bits);
}

static void wide_multiply(u32 *r, s32 bits, const u32 *a, const u32 *b) {
    EACH_WORD(i) r[i] = 0;
    EACH_WORD(i) {
        u64 carry = 0;
        for (s32 j = 0; a[i] && i + j < WORDS(bits); j++)
            r[i + j] = carry = (carry >> 32) + r[i + j] + (b[j] ? multiply_u32(a[i], b[j]) : 0);
    }
    wide_trim(r, bits);
}

/* Takes `bits` bits from bit `start`, which may be outside the number. */
static void wide_window(u32 *r, s32 bits, const u32 *a, s32 start, u32 fill) {
    u32 low = wide_word(bits, a, start >> 5, fill), offset = start & 31;
    EACH_WORD(i) {
        u32 high = wide_word(bits, a, (start >> 5) + i + 1, fill);
        r[i] = offset ? low >> offset | high << (32 - offset) : low;
        low = high;
    }
    wide_trim(r, bits);
}

static void wide_shift_left(u32 *r, s32 bits, const u32 *a, s32 count) { wide_window(r, bits, a, -count, 0); }

static void wide_shift_right(u32 *r, s32 bits, const u32 *a, s32 count, u32 is_signed) {
    wide_window(r, bits, a, count, wide_fill(bits, a, is_signed));
}

static s32 wide_compare(s32 bits, const u32 *a, const u32 *b, u32 is_signed) {
    s32 signs = wide_fill(bits, a, is_signed) - wide_fill(bits, b, is_signed);
    if (signs) return signs;
    for (s32 i = WORDS(bits); i--;)
        if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}

/* Copies the number, and negates it if `fill` is all ones. */
static void wide_negate_if(u32 *r, s32 bits, const u32 *a, u32 fill) {
    u32 carry = fill & 1;
    EACH_WORD(i) r[i] = (a[i] ^ fill) + carry, carry &= !r[i];
    wide_trim(r, bits);
}

/* Long division of the magnitudes, a bit at a time. The rest never exceeds the dividend, so it fits. */
static void wide_long_division(u32 *quotient, u32 *rest, s32 bits, const u32 *a, const u32 *b, u32 is_signed) {
    u32 a_fill = wide_fill(bits, a, is_signed), b_fill = wide_fill(bits, b, is_signed);
    wide8 dividend, divisor;
    wide_negate_if(dividend.word, bits, a, a_fill);
    wide_negate_if(divisor.word, bits, b, b_fill);
    EACH_WORD(i) quotient[i] = rest[i] = 0;

    s32 bit = WORDS(bits) * 32;
    while (bit && !dividend.word[(bit >> 5) - 1]) bit -= 32;
    while (bit--) {
        u32 carry = wide_bit(dividend.word, bit);
        EACH_WORD(i) {
            u32 word = rest[i];
            rest[i] = word + word + carry;
            carry = (s32)word < 0;
        }
        if (wide_compare(bits, rest, divisor.word, 0) >= 0) {
            wide_subtract(rest, bits, rest, divisor.word);
            quotient[bit >> 5] |= 1u << (bit & 31);
        }
    }
    wide_negate_if(quotient, bits, quotient, a_fill ^ b_fill);
    wide_negate_if(rest, bits, rest, a_fill);
}

static void wide_divide(u32 *r, s32 bits, const u32 *a, const u32 *b, u32 is_signed) {
    wide8 rest;
    wide_long_division(r, rest.word, bits, a, b, is_signed);
}

static void wide_remainder(u32 *r, s32 bits, const u32 *a, const u32 *b, u32 is_signed) {
    wide8 quotient;
    wide_long_division(quotient.word, r, bits, a, b, is_signed);
}
