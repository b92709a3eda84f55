//! Fields of every width at odd offsets.

use core::hint::black_box;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Record {
    kind: u8,
    x: i16,
    next: Option<&'static u16>,
    score: u32,
    time: u64,
    scale: f32,
    id: u128,
    end: u16,
}

#[inline(never)]
fn age(record: &mut Record) {
    record.x -= i16::from(record.kind);
    record.score += u32::from(*{ record.next }.unwrap_or(&1));
    record.time = record.time.rotate_left(13);
    record.scale *= 1.5;
    record.id += u128::from(record.time) << 40;
    record.end ^= record.score as u16;
}

pub fn check() -> u32 {
    let mut records = black_box(
        [Record {
            kind: 200,
            x: 5,
            next: Some(&0x1234),
            score: 0xFFFF,
            time: 0x0123_4567_89AB,
            scale: 0.3,
            id: 9,
            end: 1,
        }; 3],
    );
    for index in black_box([0, 1, 1, 2, 1]) {
        age(&mut records[index]);
    }
    records.iter().fold(0, |hash: u32, r| {
        hash.rotate_left(7)
            ^ r.x as u32
            ^ r.score
            ^ (r.time >> 20) as u32
            ^ r.scale.to_bits()
            ^ (r.id >> 70) as u32
            ^ u32::from(r.end)
    })
}
