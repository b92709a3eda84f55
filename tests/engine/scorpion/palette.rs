use super::*;

const PALETTE: [Colour; 2] = [Colour::hex(0x102030), Colour::hex(0xFFFFFF)];

#[test]
fn an_entry_changes_and_changes_back_and_one_that_is_missing_does_nothing() {
    let (mut console, red) = (field(), Colour::hex(0xFF0000));
    [-1, 0, 1, 2].into_iter().for_each(|index| console.world().set_colour(&PALETTE, index, red));
    console.world().reset_colour(&PALETTE, 0);
    assert_eq!(console.run(1).swaps(), [(PALETTE[1], red)]);
}

#[test]
fn channels_come_apart_and_mix_within_their_range() {
    assert_eq!([channels(&PALETTE, 0), channels(&PALETTE, 2)], [[16, 32, 48], [0; 3]]);
    assert_eq!(mixed(Word(-5), Word(128), Word(999)), Colour::hex(0x0080FF));
}
