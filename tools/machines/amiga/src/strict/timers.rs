//! The second CIA's two timers.

const CYCLES_A_COUNT: u64 = 10;
const RUNNING: u8 = 0x01;
const ONCE: u8 = 0x08;
const LOAD: u8 = 0x10;

#[derive(Clone, Copy, Default)]
struct Timer {
    /// Low byte first.
    latch: [u8; 2],
    cycles_left: u64,
    control: u8,
}

impl Timer {
    fn load(&mut self) {
        self.cycles_left = CYCLES_A_COUNT * u64::from(u16::from_le_bytes(self.latch));
    }
}

#[derive(Clone, Default)]
pub struct Timers {
    timers: [Timer; 2],
    alarms: u8,
}

impl Timers {
    pub fn read(&mut self, register: u16) -> u8 {
        if register == 0xD { std::mem::take(&mut self.alarms) } else { 0 }
    }

    pub fn write(&mut self, register: u16, byte: u8) {
        match usize::from(register) {
            register @ 4..8 => self.timers[register / 2 % 2].latch[register % 2] = byte,
            register @ 0xE.. => {
                let timer = &mut self.timers[register % 2];
                timer.control = byte;
                if byte & LOAD != 0 {
                    timer.load();
                }
            }
            _ => {}
        }
    }

    /// Says whether an alarm waits to be read.
    pub fn run_for(&mut self, cycles: u64) -> bool {
        for (timer, bit) in self.timers.iter_mut().zip([1, 2]).filter(|(timer, _)| timer.control & RUNNING != 0) {
            timer.cycles_left = timer.cycles_left.saturating_sub(cycles);
            if timer.cycles_left == 0 {
                self.alarms |= bit;
                timer.load();
                timer.control &= if timer.control & ONCE == 0 { !0 } else { !RUNNING };
            }
        }
        self.alarms != 0
    }
}
