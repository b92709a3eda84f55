//! Music as samples and the notes that play them, free of any machine's limits.

use telson_notes::Band;
pub use telson_notes::{Beat, Filter, Sample, Sounding};

use crate::wave::{Stream, Wave};

const RATE: f64 = 48_000.0;

/// A piece of music.
pub struct Notes {
    /// What its notes play.
    pub samples: Vec<Sample>,
    /// At least one.
    pub beats: Vec<Beat>,
    /// The beat that follows the last, if it repeats.
    pub repeat_from: Option<usize>,
}

impl Notes {
    /// The loudest note gets the full volume.
    pub(crate) fn at_full_volume(mut self) -> Self {
        let mut voices = Vec::from_iter(self.beats.iter_mut().flat_map(|beat| &mut beat.voices));
        let loudest = voices.iter().map(|voice| voice.volume).fold(f32::MIN_POSITIVE, f32::max);
        voices.iter_mut().for_each(|voice| voice.volume /= loudest);
        self
    }

    /// At 48 kHz.
    pub fn render(&self) -> Stream {
        let (mix, starts) = self.mix();
        Stream::of_mix(mix, self.repeat_from.map(|beat| starts[beat]))
    }

    /// What makes a mix of it as loud as other music.
    pub fn gain(&self) -> f32 {
        self.mix().0.gain()
    }

    /// Also returns where each beat starts.
    fn mix(&self) -> (Wave, Vec<usize>) {
        let (mut band, mut mix, mut starts, mut time) = (Band::default(), Vec::new(), Vec::new(), 0.0);
        for beat in &self.beats {
            let start = mix.len();
            starts.push(start);
            time += RATE * beat.seconds();
            mix.resize(time.round() as usize, 0.0);
            band.begin(&beat.voices);
            band.add(&self.samples, RATE, &mut mix[start..]);
        }
        (Wave { samples: mix, rate: RATE }, starts)
    }
}

impl From<Stream> for Notes {
    /// One long note, on a channel for each ear.
    fn from(Stream { intro, body }: Stream) -> Self {
        const TEMPO: u16 = 125;
        let parts = || intro.iter().chain(&body);
        let (seconds, rate) = (parts().map(Wave::seconds).sum::<f64>(), parts().next().map_or(1.0, |part| part.rate));
        let beat = |number| {
            let strike = (number == 0).then_some(0);
            let sounding = |voice| Sounding { voice, sample: 0, strike, rate: rate as f32, volume: 1.0, filter: None };
            Beat { tempo: TEMPO, has_filter: false, voices: [0, 1].map(sounding).into() }
        };
        let last = (seconds / beat(0).seconds()) as usize + 2;
        let (beats, repeat_from) = ((0..=last).map(beat).collect(), body.is_some().then_some(last));
        let [once, repeat] = [intro, body].map(|part| part.map_or(Vec::new(), |part| part.samples));
        Self { samples: vec![Sample { once, repeat }], beats, repeat_from }
    }
}
