//! The blitter. Its registers can be reached only through [`Idle`], so none is written while it is busy.

use crate::chip::Address;
use crate::custom;
use crate::profile::count_blit;

const CONTROL: u16 = 0x040;
const MASKS: u16 = 0x044;
const C: u16 = 0x048;
const B: u16 = 0x04C;
const A: u16 = 0x050;
const D: u16 = 0x054;
const SIZE: u16 = 0x058;
const C_MODULO: u16 = 0x060;
const B_MODULO: u16 = 0x062;
const A_MODULO: u16 = 0x064;
const D_MODULO: u16 = 0x066;

/// From A.
pub const COPY: u16 = 0x09F0;
const A_TO_D: u32 = (COPY as u32) << 16;
const ALL_CHANNELS: u16 = 0x0F00;
const DESCENDING: u32 = 2;
/// B where A is set, and C elsewhere.
pub const COOKIE_CUT: u16 = 0x0FCA;

/// The most lines in one blit, counting each plane's.
pub const TALLEST: u16 = 1023;

/// A blit's size, as its register has it.
#[inline(always)]
pub const fn size(words: u16, lines: u16) -> u16 {
    lines << 6 | words & 63
}

/// Proof that the blitter has finished. Starting it uses that up.
pub struct Idle(());

#[inline(always)]
pub fn wait() -> Idle {
    #[cfg(target_arch = "m68k")]
    // SAFETY: the routine is in `system.s`. Around a loop in Rust, GCC would put its variables on the stack.
    unsafe {
        core::arch::asm!(
            "btst #6,{status}", "jeq 2f", "jsr __amiga_wait_for_blitter", "2:",
            status = const custom::BASE + custom::DMACONR as usize,
        );
    }
    Idle(())
}

/// A rectangle of a bitmap.
#[derive(Clone, Copy)]
pub struct Lines {
    pub start: Address,
    /// The bytes to skip after each line.
    pub modulo: u16,
}

/// Up to 15 pixels, as the blitter's controls have them.
#[derive(Clone, Copy)]
pub struct Shift(u16);

impl Shift {
    #[inline(always)]
    pub fn of(pixels: u16) -> Self {
        // If the compiler knew how small it is, it would shift the long way round.
        Self((m68k_rt::in_word(pixels) as u16).rotate_right(4))
    }
}

/// Draws the next lines of a picture that has [started sliding](Idle::start_sliding), moved right. The blitter's other
/// pointers go on from where they have got to.
///
/// # Safety
/// As for [`Idle::copy`], and there has been no other blit since.
#[inline(always)]
pub unsafe fn slide_on(has_mask: bool, from: Address, shift: Shift, size: u16) {
    let idle = wait();
    if has_mask {
        idle.set(CONTROL + 2, shift.0);
        idle.set(B, from.0);
    } else {
        idle.set(CONTROL, COPY | shift.0);
        idle.set(A, from.0);
    }
    idle.set(SIZE, size);
    count_blit(size, if has_mask { 8 } else { 4 });
}

impl Idle {
    #[inline(always)]
    fn set<T: Copy>(&self, register: u16, value: T) {
        // SAFETY: only its size starts the blitter, and the callers of the functions that set that answer for the blit.
        unsafe { custom::write_any(register, value) }
    }

    /// # Safety
    /// The size has at least a word and a line, and that much of `to` is within one of the game's buffers.
    #[inline(always)]
    pub unsafe fn copy(self, from: Lines, to: Lines, size: u16) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.choose_copying().set_modulos(from.modulo, to.modulo).copy_alike(from.start, to.start, size) }
    }

    #[inline(always)]
    pub fn choose_copying(self) -> Self {
        self.set(CONTROL, A_TO_D);
        self.set(MASKS, u32::MAX);
        self
    }

    #[inline(always)]
    pub fn set_modulos(self, from: u16, to: u16) -> Self {
        self.set(A_MODULO, from);
        self.set(D_MODULO, to);
        self
    }

    /// For when the last blit was a copy with the same modulos.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    pub unsafe fn copy_alike(self, from: Address, to: Address, size: u16) {
        #[cfg(target_arch = "m68k")]
        // SAFETY: the caller's promise. The three registers are in a row.
        unsafe {
            core::arch::asm!(
                "move.l {from},({register})+", "move.l {to},({register})+", "move.w {size},({register})",
                from = in(reg) from.0, to = in(reg) to.0, size = in(reg) size,
                register = inout(reg_addr) custom::BASE as u32 + u32::from(A) => _,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        let _ = (from, to);
        count_blit(size, 4);
    }

    /// Copies lines moved right. The pixels that this frees at the start of each are left over from the line before.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    pub unsafe fn copy_rightward(self, from: Lines, to: Lines, shift: Shift, size: u16) {
        self.set(CONTROL, COPY | shift.0);
        self.set(CONTROL + 2, 0_u16);
        self.set(MASKS, u32::MAX);
        // SAFETY: the caller's promise is the same.
        unsafe { self.set_modulos(from.modulo, to.modulo).copy_alike(from.start, to.start, size) }
    }

    /// Sets each bit of `to` to the bit of `minterms` that the three sources' bits number, the first being the highest.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    pub unsafe fn combine(self, [a, b, c]: [Lines; 3], minterms: u8, to: Lines, size: u16) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.blit([ALL_CHANNELS | u16::from(minterms), 0, u16::MAX], [a, b, c, to], size) }
    }

    /// The same without a call.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    pub unsafe fn combine_inline(self, [a, b, c]: [Lines; 3], minterms: u8, to: Lines, size: u16) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.start([ALL_CHANNELS | u16::from(minterms), 0, u16::MAX], [a, b, c, to], size) }
    }

    /// Starts any blit, given its two controls, the mask of A's last word, and its channels from A to D.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(never)]
    pub unsafe fn blit(self, words: [u16; 3], channels: [Lines; 4], size: u16) {
        // SAFETY: the caller's promise is the same.
        unsafe { self.start(words, channels, size) }
    }

    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    unsafe fn start(self, [first, second, last_mask]: [u16; 3], [a, b, c, d]: [Lines; 4], size: u16) {
        [(CONTROL, first), (CONTROL + 2, second), (MASKS, u16::MAX), (MASKS + 2, last_mask)]
            .into_iter()
            .for_each(|(register, word)| self.set(register, word));
        for (pointer, modulo, lines) in [(A, A_MODULO, a), (B, B_MODULO, b), (C, C_MODULO, c), (D, D_MODULO, d)] {
            self.set(pointer, lines.start.0);
            self.set(modulo, lines.modulo);
        }
        self.set(SIZE, size);
        count_blit(size, 8);
    }

    /// Gets ready to draw a picture, which has this modulo, a few lines at a time. With a mask, the first word of each is left as it is.
    #[inline(always)]
    pub fn start_sliding(self, modulo: u16, mask: Option<Lines>, to: Lines) {
        self.set(D, to.start.0);
        let Some(mask) = mask else {
            self.choose_copying().set_modulos(modulo, to.modulo);
            return;
        };
        self.set(CONTROL, COOKIE_CUT);
        self.set(MASKS, 0xFFFF_u32);
        self.set(A, mask.start.0);
        self.set(C, to.start.0);
        self.set(B_MODULO, modulo);
        self.set(C_MODULO, to.modulo);
        self.set_modulos(mask.modulo, to.modulo);
    }

    /// Moves lines that have no gaps between them, and whose last word is at `last`, left by up to 15 pixels.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    pub unsafe fn shift_left(self, last: Address, pixels: u16, size: u16) {
        self.set(CONTROL, A_TO_D | u32::from(pixels) << 28 | DESCENDING);
        self.set(MASKS, u32::MAX);
        // SAFETY: the caller's promise is the same.
        unsafe { self.set_modulos(0, 0).copy_alike(last, last, size) }
    }

    /// Draws `picture` through `mask`, both moved right by `shift` pixels, over what is at `under` in a bitmap like
    /// that of `to`. `last_mask` is for the mask's last words.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    pub unsafe fn cut(
        self,
        picture: Lines,
        mask: Address,
        under: Address,
        to: Lines,
        [shift, last_mask]: [u16; 2],
        size: u16,
    ) {
        // If the compiler knew how small it is, it would shift the long way round.
        let shift = (m68k_rt::in_word(shift) as u16).rotate_right(4);
        // SAFETY: the caller's promise is the same.
        unsafe {
            self.start_cut(
                [shift | COOKIE_CUT, shift, last_mask],
                [to.modulo, picture.modulo],
                [under, picture.start, mask, to.start],
                size,
            )
        };
        count_blit(size, 8);
    }

    /// The same, but moved left and over what is at `to`. What passes the left edge is lost.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(never)]
    pub unsafe fn cut_leftward(self, picture: Lines, mask: Address, to: Lines, shift: u16, [words, lines]: [u16; 2]) {
        // The blitter shifts left only when it works backwards, from the last word.
        let last = |start: Address, modulo: u16| {
            start + u32::from(lines - 1) * u32::from(modulo.wrapping_add(2 * words)) + u32::from(2 * words - 2)
        };
        let [from, mask] = [picture.start, mask].map(|start| last(start, picture.modulo));
        let end = last(to.start, to.modulo);
        let controls = [shift << 12 | COOKIE_CUT, shift << 12 | DESCENDING as u16, u16::MAX >> shift];
        // SAFETY: the caller's promise is the same.
        unsafe { self.start_cut(controls, [to.modulo, picture.modulo], [end, from, mask, end], size(words, lines)) };
        count_blit(size(words, lines), 8);
    }

    /// The registers lie in the order of these arguments, and the compiler would spell out the address of each.
    ///
    /// # Safety
    /// As for [`copy`](Self::copy).
    #[inline(always)]
    unsafe fn start_cut(self, words: [u16; 3], modulos: [u16; 2], pointers: [Address; 4], size: u16) {
        #[cfg(target_arch = "m68k")]
        // SAFETY: the caller's promise. They are two blocks, since one would need nearly every register.
        unsafe {
            let mut register = custom::BASE as u32 + u32::from(CONTROL);
            core::arch::asm!(
                "move.w {bitmap},0x20({register})", "move.w {picture},0x22({register})",
                "move.w {picture},0x24({register})", "move.w {bitmap},0x26({register})",
                "move.w {0},({register})+", "move.w {1},({register})+", "move.w #-1,({register})+", "move.w {2},({register})+",
                in(reg_data) words[0], in(reg_data) words[1], in(reg_data) words[2],
                bitmap = in(reg) modulos[0], picture = in(reg) modulos[1], register = inout(reg_addr) register,
            );
            core::arch::asm!(
                "move.l {0},({register})+", "move.l {1},({register})+", "move.l {2},({register})+",
                "move.l {3},({register})+", "move.w {size},({register})",
                in(reg) pointers[0].0, in(reg) pointers[1].0, in(reg) pointers[2].0, in(reg) pointers[3].0,
                size = in(reg) size, register = inout(reg_addr) register => _,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        unreachable!("only an Amiga can blit {words:?}, {modulos:?}, {} and {size}", pointers[0].0);
    }
}
