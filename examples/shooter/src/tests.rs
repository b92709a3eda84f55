use telson::{Buttons, PanelSlot, Player};
use telson_host::{Console, Input};

use crate::{Shooter, Shot, panel};

#[test]
fn two_players_score_and_their_shots_leave_nothing_behind() {
    let mut console = Console::<Shooter>::new();
    let input = Input::load("demo.input").unwrap();
    let sleeping_at_first = console.play(&input, 100).world().dormant_count();
    assert!(Player::BOTH.iter().all(|&player| console.world().player(player).is_some()));
    for _ in 0..700 {
        let world = console.play(&input, 1).world();
        assert!(world.actors_of::<Shot>().count() <= 10 && world.dormant_count() <= sleeping_at_first);
    }
    let world = console.world();
    assert!(world.game.pilots.iter().all(|pilot| pilot.score > 0) && world.camera.position().x > 700);
}

#[test]
fn a_pilot_who_does_nothing_loses_and_can_start_again() {
    let mut console = Console::<Shooter>::new();
    console.run(30).hold(Buttons::START).run(1).hold(Buttons::NONE);
    assert!((0..200).any(|_| console.run(60).shows_panel(panel::GAME_OVER)));
    console.hold(Buttons::START).run(60);
    assert_eq!(console.text(PanelSlot::Main, 22).trim(), "▶ 1 PLAYER");
}
