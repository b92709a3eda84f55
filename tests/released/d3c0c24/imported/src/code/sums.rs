//! From code/sums.codeblock.

use super::*;

pub fn sums(world: &mut World<Workshop>) {
    world.game.got = (world.game.type_value + 1) / 256;
    world.game.sum = world.game.sum * 31 + world.game.got;
    world.game.got = (((((Word(-25) / 10 * LIMIT % 7) << 3) >> 1) & 127) | 256) ^ 5;
    world.game.sum = world.game.sum * 31 + world.game.got;
    world.game.got = -world.game.type_value / world.game.small;
    world.game.small = (Word(200) + LIMIT).byte();
    world.game.sum = world.game.sum * 31 + world.game.small + world.game.got;
    world.game.big = world.game.big * 2 - Long::from(world.game.sum);
    world.game.got = Word::from(world.game.big / 1000);
    world.game.half = world.game.half * fx!(5) + fx!(0.25);
    world.game.got = Word::from(world.game.half * fx!(4) + Fx::from(world.game.got));
    world.game.sum = world.game.sum * 31 + world.game.got;
    world.game.half = Fx::from(world.game.got);
    world.game.big = Long::from(Word::from(world.game.half));
    world.game.big += 100000;
    world.game.got = Word(1);
    while world.game.got <= 3 {
        world.game.got.store(
            (world.game.got - 1).element_of(&world.game.list) + Word(world.game.got.element_of(&SQUARES)),
            &mut world.game.list,
        );
        world.game.got += 1;
    }
    world.game.sum = world.game.sum * 31 + Word(3).element_of(&world.game.list) + Word(99).element_of(&world.game.list);
    world.game.got = Word(0);
    'again: loop {
        world.game.got += 2;
        if world.game.got < 7 && !world.game.big.has_bit(30) || world.game.got.has_bit(1) {
            continue 'again;
        }
        world.game.stack.push(world.game.got);
        world.game.got = world.game.small.abs();
        world.game.got = world.game.got.sqrt();
        world.game.sum = world.game.sum * 31 + world.game.got;
        world.game.got = Word(Point::new((world.game.got).0, (Word(-4)).0).steps() as i16);
        world.game.got = Word(Point::new((world.game.got).0, (Word(12)).0).length());
        Vector { x: world.game.math_x, y: world.game.math_y } =
            turned(Vector::new(fx!(8), world.game.half), world.game.got);
        world.game.got = Word::from(world.game.math_x);
        world.game.sum = world.game.sum * 31 + world.game.got;
        let popped = world.game.stack.pop().unwrap_or_default();
        world.game.got = popped;
        world.game.dice = world.roll(6);
        world.game.sum = world.game.sum * 31 + world.game.got + world.game.dice;
        return;
    }
}
