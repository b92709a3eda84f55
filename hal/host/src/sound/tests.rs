//! The music is a ramp, so its level tells how far it has got. An effect is one too, of a tenth of a second.

use telson::asset::{Effect, Music};
use telson::hal::SoundOrder::{self, *};
use telson::{Pan, Voicing};
use telson_notes::Sounding;

use super::mixer::HEADROOM;
use super::*;

const RATE: u32 = 8000;
const RAMP: Effect = Effect::new(0, 0, &0);
/// This one stays at a sixteenth for ever.
const HUM: Effect = Effect::new(1, 5, &0);

fn mixer(orders: &[SoundOrder]) -> Mixer {
    let ramp = |count: u32| Levels::new(&Vec::from_iter((0..count).map(|place| place as f32 / count as f32)));
    let note = Sounding { voice: 0, sample: 0, strike: None, rate: RATE as f32, volume: 1.0, filter: None };
    let beats = vec![Beat { tempo: 125, has_filter: false, voices: vec![note] }];
    let tune = Tune { samples: vec![[ramp(RATE), ramp(0)]], beats, repeat_from: None, gain: 1.0 };
    let effects = [[ramp(RATE / 10), ramp(0)], [ramp(0), Levels::new(&[1.0 / 16.0])]];
    let effects = effects.map(|sample| Packed::new(&Clip { sample, rate: RATE as f32 })).into();
    let mut mixer = Mixer::new(Box::leak(Box::new(Sounds { music: vec![Packed::new(&tune)], effects })));
    orders.iter().for_each(|&order| mixer.obey(order));
    mixer
}

/// Obeys, and gives the levels in hundredths after so many hundredths of a second.
fn after(mixer: &mut Mixer, orders: &[SoundOrder], time: usize) -> [i32; 2] {
    orders.iter().for_each(|&order| mixer.obey(order));
    let mut samples = [[0.0; 2]; RATE as usize / 100];
    (0..time).for_each(|_| mixer.mix(RATE, &mut samples));
    samples[samples.len() - 1].map(|level| (100.0 * level / HEADROOM).round() as i32)
}

#[test]
fn a_jingle_holds_the_music_or_lets_it_run_on() {
    for (holds, later) in [(true, 30), (false, 40)] {
        let mixer = &mut mixer(&[SoundOrder::Music(Music(0))]);
        assert_eq!(after(mixer, &[], 20), [20; 2]);
        assert_eq!(after(mixer, &[Jingle { effect: RAMP, holds }], 5), [50; 2]);
        assert_eq!(after(mixer, &[], 15), [later; 2]);
    }
}

#[test]
fn a_pause_outlasts_a_jingle_and_new_music_ends_its_hold() {
    let mixer = &mut mixer(&[SoundOrder::Music(Music(0)), Jingle { effect: RAMP, holds: true }, Pause]);
    assert_eq!(after(mixer, &[], 20), [0; 2]);
    assert_eq!(after(mixer, &[Resume, Jingle { effect: HUM, holds: true }], 20), [6; 2]);
    assert_eq!(after(mixer, &[SoundOrder::Music(Music(0))], 20), [26; 2]);
    assert_eq!(after(mixer, &[Stop, StopEffects], 2), [0; 2]);
}

#[test]
fn an_effect_has_its_voicing_until_it_is_adjusted_or_stopped() {
    let mixer = &mut mixer(&[Voiced(RAMP, Voicing::PLAIN.volume(8).pan(Pan::Left))]);
    assert_eq!(after(mixer, &[], 2), [10, 0]);
    assert_eq!(after(mixer, &[Adjust(RAMP, Voicing::PLAIN.pan(Pan::Right).pitch(12))], 2), [0, 60]);
    assert_eq!(after(mixer, &[SoundOrder::Effect(HUM), StopEffect(RAMP)], 2), [6; 2]);
    assert_eq!(after(mixer, &[], 500), [6; 2]);
}

#[test]
fn a_fifth_effect_needs_the_priority_of_one_of_the_four() {
    let mixer = &mut mixer(&[SoundOrder::Effect(HUM); 5]);
    assert_eq!(after(mixer, &[SoundOrder::Effect(RAMP)], 5), [25; 2]);
    assert_eq!(after(mixer, &[SoundOrder::Effect(Effect { priority: 5, ..RAMP })], 5), [69; 2]);
}
