//! Claims the second CIA's timers, and has the system keep the sound going while it has the machine.

use super::library::{Library, cia, exec, poke};
use crate::sound;

/// The system's `Interrupt`: a node in a list, some data, and the code.
type Interrupt = [u16; 11];
const NODE_TYPE: u32 = 8;
const CODE: u32 = 18;
const IS_AN_INTERRUPT: u8 = 2;

static mut INTERRUPTS: [Interrupt; 2] = [[0; _]; 2];

fn call(function: i32, timer: u32) -> u32 {
    let interrupt = (&raw mut INTERRUPTS).expose_provenance() as u32 + timer * size_of::<Interrupt>() as u32;
    let handlers: [extern "C" fn(); 2] = [sound::on_tick, sound::on_delay];
    // SAFETY: the timer has a handler, so it is one of the two, and its node is the system's until it is removed.
    unsafe {
        poke(interrupt + NODE_TYPE, IS_AN_INTERRUPT);
        poke(interrupt + CODE, handlers[timer as usize]);
        Library::open(exec::OPEN_RESOURCE, c"ciab.resource").call_on(function, interrupt, [timer, 0, 0, 0])
    }
}

/// Says whether both were free.
pub fn claim() -> bool {
    let claimed = (0..2).take_while(|&timer| call(cia::ADD_ICR_VECTOR, timer) == 0).count();
    if claimed == 1 {
        call(cia::REM_ICR_VECTOR, 0);
    }
    claimed == 2
}

pub fn give_up() {
    sound::silence();
    (0..2).for_each(|timer| _ = call(cia::REM_ICR_VECTOR, timer));
}
