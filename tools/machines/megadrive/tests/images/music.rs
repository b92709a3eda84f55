//! Follows a stream as the Z80 would, through the windows that the HAL would give it.

use std::path::Path;

use telson_assets::Project;
use telson_machine::Cache;
use telson_machine_megadrive::sound::packing::{BLOCK, LINK};
use telson_machine_megadrive::sound::{Sounds, convert};
use telson_machine_megadrive::space::Space;
use telson_megadrive::mapper::{BANK_BYTES, MUSIC_WINDOW};

use crate::vdp::rom_of;

/// The opcode, and the volume.
const START_STREAM: [u8; 2] = [0x1B, 16];

/// The blocks of samples that a tune starts with.
fn play(sounds: &Sounds, tune: usize, mut space: Space, blocks: usize) -> Vec<u8> {
    let (parts, rom) = (sounds.store(&mut space).unwrap().tune_parts, rom_of(&space));
    let address = |block: &[u8]| BLOCK * usize::from(u16::from_le_bytes([block[0], block[1]]));
    let score = &rom[address(&rom[0x2000 + 4 * (1 + tune)..])..];
    let mut next = address(&score.windows(4).find(|op| op.starts_with(&START_STREAM)).unwrap()[2..]);
    let (mut banks, mut ahead, mut heard) = (Vec::from_iter(0..8), (tune, MUSIC_WINDOW), Vec::new());
    while heard.len() < BLOCK * blocks {
        if let Some(part) = parts.get(ahead.0).filter(|_| next / BANK_BYTES == ahead.1) {
            let other = ahead.1 ^ 1;
            (banks[ahead.1], banks[other]) = (part.bank.into(), parts[usize::from(part.next)].bank.into());
            ahead = (part.next.into(), other);
        }
        match rom[banks[next / BANK_BYTES] * BANK_BYTES + next % BANK_BYTES..][..BLOCK] {
            [LINK, 0, 0, ..] => break,
            [LINK, ref place @ ..] => next = address(place),
            ref block => {
                heard.extend(block);
                next += BLOCK;
            }
        }
    }
    heard
}

#[test]
fn streams_sound_the_same_through_a_mapper_as_they_loop_or_end() {
    let mut project =
        Project::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../examples/platformer")).unwrap();
    project.effects.clear();
    project.music.retain(|tune| tune.position >= 8);
    project.music.iter_mut().for_each(|tune| tune.files.retain(|file| file.machine.is_none()));
    // A module that is no smaller than its recording is streamed.
    project.music.iter_mut().flat_map(|tune| &mut tune.files).for_each(|file| file.bytes.resize(1 << 20, 0));
    let sounds = convert(&project, &Cache::NONE).unwrap();
    let mut lengths = Vec::new();
    for tune in 0..project.music.len() {
        let mut space = Space::with_mapper(0, 1);
        // The parts then lie in several banks.
        (0..12).for_each(|_| _ = space.reserve_far(BANK_BYTES - 33_000));
        let heard = play(&sounds, tune, Space::plain(0), 10_000);
        assert!(heard == play(&sounds, tune, space, 10_000));
        lengths.push(heard.len() / BLOCK);
    }
    assert!(lengths.contains(&10_000) && lengths.iter().any(|length| (1..10_000).contains(length)), "{lengths:?}");
}
