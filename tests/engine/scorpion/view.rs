use super::*;

#[test]
fn the_camera_keeps_to_the_level_and_a_warp_takes_actors_along() {
    let (console, _) = starring::<Extra>();
    let world = &mut *console.world();
    world.set_camera_x(9999);
    world.set_camera_y(30);
    assert_eq!([world.camera_x(), world.camera_y()], [704, 30]);
    world.warp_camera(700, 40);
    assert_eq!((place(world, ACTOR), world.map_size()), ([96, 60], Point::new(64, 32)));
}

#[test]
fn the_camera_follows_by_its_mask_and_its_box() {
    let (mut console, _) = starring::<Hero>();
    console.world().set_camera_follow(2);
    console.world().set_camera_box([Word(0), Word(10), Word(0), Word(0)]);
    console.world().set_x(ACTOR, 200);
    console.world().set_y(ACTOR, 200);
    assert_eq!(console.run(9).world().camera.position(), Point::new(30, 0));
}

#[test]
fn the_spawn_area_moves_and_resizes_by_parts() {
    let console = field();
    let world = &mut *console.world();
    world.set_spawn_area_width(100);
    world.set_spawn_area_x(-5);
    world.set_spawn_area_y(7);
    world.set_spawn_area_height(60);
    assert_eq!(world.spawn_window(), Rect::new(-5, 7, 100, 60));
}

#[test]
fn a_fade_counts_as_out_from_its_start() {
    let console = field();
    assert_eq!(console.world().is_faded_out(), FALSE);
    console.world().colours.fade_to(0, 50);
    assert_eq!(console.world().is_faded_out(), TRUE);
}

#[test]
fn a_die_shows_every_side_and_no_other() {
    let console = field();
    let sides = std::collections::BTreeSet::from_iter((0..99).map(|_| console.world().roll(4).0));
    assert_eq!(Vec::from_iter(sides), [1, 2, 3, 4]);
}
