use super::*;

#[test]
fn a_type_spawns_at_a_pixel_or_nudged_into_a_cell_and_becomes_new() {
    let console = field();
    let world = &mut *console.world();
    world.spawn_at(Extra::TYPE, 30, 40);
    assert_eq!(place(world, NEW), [30, 40]);
    world.spawn_in(Extra::TYPE, 2, 3);
    assert_eq!(place(world, NEW), [40, 64]);
    world.spawn_at(Word(99), 1, 1);
    assert_eq!((world.handle_of(NEW), world.actor_count()), (None, Word(2)));
}

#[test]
fn a_shot_leaves_the_muzzle_as_a_child() {
    let (console, hero) = starring::<Hero>();
    let world = &mut *console.world();
    world.set_direction(ACTOR, LOOK_LEFT);
    world.shoot(ACTOR, Bolt::TYPE);
    assert_eq!([place(world, NEW), speed(world, NEW)], [[94, 48], [-2, 0]]);
    world.release(ACTOR, Bolt::TYPE);
    assert_eq!([place(world, NEW), speed(world, NEW)], [[94, 48], [2, 0]]);
    assert_eq!(world.children(hero).count(), 2);
}

#[test]
fn one_too_many_of_a_type_destroys_the_oldest() {
    let console = field();
    (1..=4).for_each(|x| console.world().spawn_at(Bolt::TYPE, x, 0));
    assert_eq!(Vec::from_iter(console.world().actors().map(|(_, body)| body.point().x)), [3, 4]);
}

#[test]
fn a_locked_child_starts_at_its_nudge_and_follows_its_offset_variables() {
    let (mut console, _) = starring::<Extra>();
    console.world().spawn_from(ACTOR, Shield::TYPE);
    assert_eq!(place(&console.run(1).world(), NEW), [105, 47]);
    console.world().set_var(NEW, 4, -20);
    assert_eq!(place(&console.run(1).world(), NEW), [80, 47]);
}
