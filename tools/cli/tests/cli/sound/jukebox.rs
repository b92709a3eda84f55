//! A game with no picture, whose buttons work the sound and the store.
#![no_std]

use telson::{Actor, Buttons, Game, Kind, Pan, Player, Save, Script, Sound, Voicing, World};

telson::game!(Jukebox with Nobody);

#[derive(Default, Hash)]
pub struct Jukebox;

#[derive(Default, Hash)]
struct Nobody;

impl Actor for Nobody {
    const KIND: Kind = Kind::still();
}

const CONTROLS: &[(Buttons, fn(&mut Sound))] = &[
    (Buttons::UP, |sound| sound.play_music(music::SCALE)),
    (Buttons::DOWN, |sound| sound.play_music(music::MODULE)),
    (Buttons::LEFT, Sound::pause_music),
    (Buttons::RIGHT, Sound::resume_music),
    (Buttons::MODE, Sound::stop_music),
    (Buttons::A, |sound| sound.play_effect(effect::LOW)),
    (Buttons::B, |sound| sound.play_effect(effect::MIDDLE)),
    (Buttons::C, |sound| sound.play_effect(effect::HIGH)),
    (Buttons::X, |sound| sound.set_music_volume(4)),
    (Buttons::Y, |sound| sound.set_music_volume(Sound::FULL)),
];

/// Those of the second pad.
const FINER_CONTROLS: &[(Buttons, fn(&mut Sound))] = &[
    (Buttons::UP, |sound| sound.fade_out_music(60)),
    (Buttons::DOWN, |sound| sound.fade_in_music(music::MODULE, 40)),
    (Buttons::LEFT, Sound::stop_effects),
    (Buttons::RIGHT, |sound| sound.play_effect(effect::ZAP)),
    (Buttons::START, |sound| sound.play_jingle(effect::ZAP)),
    (Buttons::A, |sound| sound.play_effect(effect::MOTOR)),
    (Buttons::B, |sound| sound.adjust_effect(effect::MOTOR, Voicing::PLAIN.volume(4))),
    (Buttons::C, |sound| sound.adjust_effect(effect::MOTOR, Voicing::PLAIN.pitch(7).pan(Pan::Left))),
    (Buttons::X, |sound| sound.stop_effect(effect::MOTOR)),
    (Buttons::Y, |sound| sound.play_jingle(effect::LOW)),
    (Buttons::Z, |sound| sound.play_effect_with(effect::HIGH, Voicing { volume: 8, pan: Pan::Right, pitch: -5 })),
];

/// `tests/released` has saves of this, so neither it nor the game's name may change.
#[derive(serde::Serialize, serde::Deserialize)]
struct Visits(u16);

impl Save for Visits {
    const VERSION: u8 = 1;
}

impl Game for Jukebox {
    fn on_start(world: &mut World<Self>) {
        telson::warn!("ready");
        world.start_game_script(async |script| {
            script.wait_for_marker(marker::module::TURN).await;
            telson::info!("marker on frame {}", script.frame());
        });
        world.start_game_script(async |script| {
            loop {
                script.sleep(1).await;
                for (player, controls) in [(Player::One, CONTROLS), (Player::Two, FINER_CONTROLS)] {
                    let pad = script.pad(player);
                    for (_, work) in controls.iter().filter(|(button, _)| pad.pressed(*button)) {
                        script.with(|world| work(&mut world.sound));
                    }
                }
                let pad = script.pad(Player::One);
                if pad.held(Buttons::Z) {
                    (0..20_000_u16).for_each(|count| _ = core::hint::black_box(count));
                }
                if pad.pressed(Buttons::START) {
                    count_visit(script).await;
                }
            }
        });
    }
}

async fn count_visit(script: Script<Jukebox>) {
    let visits = script.load().await.unwrap_or_else(|error| {
        telson::info!("load: {}", error.message());
        Visits(0)
    });
    match script.save(&Visits(visits.0 + 1)).await {
        Ok(()) => telson::info!("visit {}", visits.0 + 1),
        Err(error) => telson::info!("save: {}", error.message()),
    }
    script.with(World::end_credit);
}
