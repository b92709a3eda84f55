//! What a frame's calls for sound become.

use telson::hal::SoundOrder::{self, Adjust, Jingle, Pause, Resume, Stop, StopEffect, StopEffects, Voiced, Volume};
use telson::{Effect, Kind, Marker, Music, Pan, Sound, Voicing, fx};
use telson_host::Console;

use crate::lab::*;

lab_game!(Concert in Lab: );

actor!(Extra = Kind::traveller(fx!(1)));

fn orders(calls: impl FnOnce(&mut Sound)) -> Vec<SoundOrder> {
    let [mut console, mut silent]: [Console<Concert>; 2] = [(); 2].map(|()| playing(open(20, 14)));
    calls(&mut console.world().sound);
    let orders = console.run(1).sound_orders().to_vec();
    assert_eq!(console.run(1).sound_orders(), []);
    assert_eq!(console.state(), silent.run(2).state());
    orders
}

#[test]
fn only_the_outcome_of_a_frames_calls_for_music_is_passed_on() {
    let paused_at_once = orders(|sound| {
        sound.play_music(Music(1));
        sound.play_music(Music(2));
        sound.pause_music();
        sound.set_music_volume(200);
    });
    assert_eq!(paused_at_once, [Volume(Sound::FULL), SoundOrder::Music(Music(2)), Pause]);
    assert_eq!(orders(|sound| [Sound::pause_music, Sound::stop_music].iter().for_each(|call| call(sound))), [Stop]);
    assert_eq!(orders(Sound::resume_music), [Resume]);
}

#[test]
fn a_frame_starts_its_four_most_important_effects_once_each() {
    let effect = |id: u8| Effect::new(id.into(), id, &0);
    let played = orders(|sound| [5, 5, 1, 7, 3, 0, 9].into_iter().for_each(|id| sound.play_effect(effect(id))));
    assert_eq!(played, [5, 9, 7, 3].map(|id| SoundOrder::Effect(effect(id))));
}

#[test]
fn every_order_has_bytes_of_its_own_and_none_is_a_bioss_command() {
    let music = (0..Music::LIMIT as u16).map(|id| SoundOrder::Music(Music(id)));
    let effects = (0..Effect::LIMIT as u16).map(|id| SoundOrder::Effect(Effect::new(id, 0, &0)));
    let mut seen = std::collections::HashSet::new();
    for order in (0..=Sound::FULL).map(Volume).chain([Pause, Resume, Stop]).chain(music).chain(effects) {
        let mut bytes = Vec::new();
        order.encode(|byte| bytes.push(byte));
        assert!(matches!(bytes[..], [0x20..0x33 | 0x40..=0xFF] | [0x34..0x40, 0x40..=0xFF]), "{order:?}");
        assert!(seen.insert(bytes), "{order:?}");
    }
}

fn effect(id: u16) -> Effect {
    Effect::new(id, 0, &0).with_pitch_range(5)
}

/// The orders of the frames after some calls, each with its frame.
fn timeline(console: &mut Console<Concert>, frames: u32, calls: impl FnOnce(&mut Sound)) -> Vec<(u32, SoundOrder)> {
    calls(&mut console.world().sound);
    (1..=frames).flat_map(|frame| Vec::from_iter(console.run(1).sound_orders().iter().map(|&it| (frame, it)))).collect()
}

#[test]
fn a_fade_is_one_order_for_each_step_of_volume() {
    let console = &mut playing(open(20, 14));
    let down = timeline(console, 50, |sound| sound.fade_music_to(12, 40));
    assert_eq!(down, [(6, 15), (16, 14), (26, 13), (36, 12)].map(|(frame, volume)| (frame, Volume(volume))));
    let out = timeline(console, 9, |sound| sound.fade_out_music(2));
    assert_eq!(out, [(1, Volume(6)), (2, Volume(0)), (2, Stop)]);
    let music = (1, SoundOrder::Music(Music(1)));
    assert_eq!(timeline(console, 9, |sound| sound.play_music(Music(1))), [(1, Volume(12)), music]);
    let up = timeline(console, 9, |sound| sound.fade_in_music(Music(1), 3));
    assert_eq!(up, [(1, Volume(4)), music, (2, Volume(8)), (3, Volume(12))]);

    timeline(console, 9, |sound| sound.fade_out_music(20));
    assert_eq!(timeline(console, 30, |sound| sound.play_music(Music(1))), [(1, Volume(12)), music]);
    assert_eq!(timeline(console, 9, |sound| sound.fade_music_to(0, 0)), [(1, Volume(0))]);
}

#[test]
fn a_voicing_is_kept_within_limits_and_joins_a_start_in_its_frame() {
    let (wild, tame) = (Voicing::PLAIN.volume(99).pitch(-128), Voicing::PLAIN.pitch(-5));
    assert_eq!(orders(|sound| sound.adjust_effect(effect(1), wild)), [Adjust(effect(1), tame)]);
    let started = orders(|sound| {
        sound.play_effect(effect(1));
        sound.adjust_effect(effect(1), Voicing::PLAIN.pan(Pan::Left));
        sound.adjust_effect(effect(1), wild);
    });
    assert_eq!(started, [Voiced(effect(1), tame)]);
    let withdrawn = orders(|sound| {
        sound.play_effect(effect(1));
        sound.play_effect_with(effect(1), wild);
        sound.stop_effect(effect(1));
    });
    assert_eq!(withdrawn, [StopEffect(effect(1))]);
}

#[test]
fn controls_wait_their_turn_and_no_stop_is_lost() {
    let console = &mut playing(open(20, 14));
    let again = timeline(console, 5, |sound| {
        (1..=3).for_each(|id| sound.stop_effect(effect(id)));
        [3, 4].into_iter().for_each(|id| sound.play_effect(effect(id)));
    });
    let [stop, start] = [StopEffect, SoundOrder::Effect].map(|order| move |frame, id| (frame, order(effect(id))));
    assert_eq!(again, [stop(1, 1), stop(1, 2), start(1, 4), stop(2, 3), start(2, 3)]);
    let crowded = timeline(console, 9, |sound| {
        sound.stop_effect(effect(0));
        (1..20).for_each(|id| sound.play_effect_with(effect(id), Voicing::PLAIN));
        sound.stop_effect(effect(20));
    });
    assert_eq!((crowded.len(), crowded[0], crowded[7]), (8, stop(1, 0), stop(4, 20)));
    assert_eq!(orders(|sound| (0..9).for_each(|id| sound.stop_effect(effect(id)))), [StopEffects]);
}

#[test]
fn a_jingle_holds_music_unless_that_has_markers() {
    for (music, holds) in [(Music(1), true), (Music(7), false)] {
        let orders = orders(|sound| {
            sound.play_music(music);
            sound.play_jingle(effect(2));
        });
        assert_eq!(orders, [SoundOrder::Music(music), Jingle { effect: effect(2), holds }]);
    }
}

#[test]
fn markers_come_by_the_frames_that_their_music_has_played_for() {
    const BEAT: Marker = Marker { music: Music(7), at: 2 * Marker::FRAME, every: 21 * Marker::FRAME / 2 };
    const CHORUS: Marker = Marker { at: 15 * Marker::FRAME, every: 0, ..BEAT };
    let mut console: Console<Concert> = playing(open(20, 14));
    let start = console.world().frame() + 1;
    console.world().start_script(async move |script| {
        script.play_music(Music(7));
        for marker in [BEAT, BEAT, CHORUS, CHORUS, BEAT, BEAT] {
            script.wait_for_marker(marker).await;
            script.with(|world| world.game.log.push((world.frame() - start).to_string()));
        }
    });
    console.run(30).world().sound.pause_music();
    console.run(100).world().sound.resume_music();
    assert_eq!(console.run(20).world().game.log, ["2", "13", "15", "15", "23", "134"]);
    assert_eq!([BEAT, CHORUS].map(|marker| console.world().times_passed(marker)), [5, 1]);
    console.world().sound.play_music(Music(1));
    assert_eq!(console.world().times_passed(BEAT), 0);
    assert_eq!(console.run(30).world().times_passed(BEAT), 0);
}

#[test]
fn an_effects_settings_come_before_it() {
    let bytes = |order: SoundOrder| {
        let mut bytes = Vec::new();
        order.encode(|byte| bytes.push(byte));
        bytes
    };
    let voicing = Voicing { volume: 0, pan: Pan::Left, pitch: -24 };
    assert_eq!(bytes(Adjust(effect(129), voicing)), [0x3C, 0x83, 0x3D, 0x90, 0x3E, 0x7F, 0x3F, 0x68, 0x34, 0x81]);
    assert_eq!(bytes(Voiced(effect(1), Voicing::PLAIN)), [0x81]);
    assert_eq!(bytes(Jingle { effect: effect(1), holds: true }), [0x3C, 0x81, 0x81]);
    assert_eq!(bytes(StopEffects), [0x33]);
}
