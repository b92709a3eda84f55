use super::*;

/// The direction and the speed of a new `A` after each order in turn, with a player up and to its left.
fn after<A: ActorType<Game = Ported>, const N: usize>(orders: [Word; N]) -> [(i16, [i16; 2]); N] {
    let console = field();
    enter::<Hero>(&console, Point::new(20, 20));
    enter::<A>(&console, START);
    let world = &mut *console.world();
    orders.map(|order| {
        world.set_direction(ACTOR, order);
        (world.direction(ACTOR).0, speed(world, ACTOR))
    })
}

#[test]
fn looking_only_turns_and_moving_also_sets_off() {
    let seen = after::<Bolt, _>([LOOK_UP, MOVE_DOWN_LEFT, STOP_MOVING, RESUME_MOVING, LOOK_AT_PLAYER, RESET_MOVEMENT]);
    assert_eq!(seen, [(1, [2, 0]), (6, [-2, 2]), (6, [0, 0]), (6, [-2, 2]), (0, [-2, 2]), (0, [-2, -2])]);
}

#[test]
fn one_that_falls_turns_only_sideways_and_looks_the_way_that_it_falls() {
    let seen = after::<Walker, _>([MOVE_AT_PLAYER, JUMP_MOVEMENT, STOP_MOVING]);
    assert_eq!(seen, [(6, [-1, 0]), (0, [-1, -3]), (0, [0, -3])]);
}

#[test]
fn each_mask_has_the_bits_of_its_three_directions() {
    let bits = |mask: Word| Vec::from_iter((0..9).filter(|&bit| mask.has_bit(bit)));
    let masks = [LOOK_MASK_LEFT, LOOK_MASK_RIGHT, LOOK_MASK_UP, LOOK_MASK_DOWN];
    assert_eq!(masks.map(bits), [[0, 3, 6], [2, 5, 8], [0, 1, 2], [6, 7, 8]]);
}

#[test]
fn a_vector_turns_clockwise() {
    let ahead = Vector::new(fx!(4), Fx::ZERO);
    let turns = [90, 180, -90, 720].map(|degrees| turned(ahead, degrees).floor());
    assert_eq!(turns, [(0, 4), (-4, 0), (0, -4), (4, 0)].map(|(x, y)| Point::new(x, y)));
}
