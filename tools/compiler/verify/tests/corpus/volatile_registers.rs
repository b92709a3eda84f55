//! A `volatile-register` block laid over memory.

use core::hint::black_box;

use volatile_register::{RO, RW, WO};

#[repr(C)]
struct Ports {
    data: RW<u32>,
    control: RW<u16>,
    status: RO<u8>,
    sound: WO<u8>,
}

#[repr(C, align(4))]
struct Memory(u32, u16, u8, u8);

pub fn check() -> u32 {
    let mut memory = Memory(0x1111_2222, 0x8004, 0x35, 9);
    // SAFETY: the layouts match, and `memory` is not used until the ports are done with.
    unsafe {
        let ports = &*black_box(&raw mut memory).cast::<Ports>();
        ports.sound.write(0);
        for _ in 0..5 {
            ports.control.modify(|control| control.rotate_left(3) | u16::from(ports.status.read()));
            ports.data.write(ports.data.read() + u32::from(ports.control.read()));
        }
    }
    memory.0 ^ u32::from(memory.1) ^ u32::from(memory.2 + memory.3) << 24
}
