//! How a note's pitch, or a square wave's level, changes from frame to frame.

/// `FROM`, `FROM>TO`, or either with `:FRAMES`.
fn slide(word: &str) -> Result<(f32, f32, Option<usize>), String> {
    let parse = || {
        let (values, frames) = word.split_once(':').map_or((word, None), |(values, frames)| (values, Some(frames)));
        let (from, to) = values.split_once('>').unwrap_or((values, values));
        let [from, to] = [from, to].map(|value| value.parse::<f32>().ok().filter(|value| value.abs() < 256.0));
        let frames = frames.map(|frames| frames.parse::<u16>().map(|frames| usize::from(frames.max(1))));
        Some((from?, to?, frames.transpose().ok()?))
    };
    parse().ok_or_else(|| format!("{word:?} is no part of an envelope"))
}

#[derive(Default)]
pub struct PitchEnvelope {
    /// In semitones, for each frame.
    offsets: Vec<f32>,
    repeat_from: Option<usize>,
    /// The last slide goes on for ever.
    last_slope: f32,
}

impl PitchEnvelope {
    pub fn read(words: &[String]) -> Result<Self, String> {
        let mut envelope = Self::default();
        for word in words {
            if word == "|" {
                envelope.repeat_from = Some(envelope.offsets.len());
            } else if let Some(vibrato) = word.strip_prefix('V') {
                let mut values = vibrato.split(':').map(|it| it.parse::<f32>().ok().filter(|it| it.abs() < 256.0));
                let [middle, depth, frames] = [0.0, 1.0, 5.0].map(|usual| values.next().flatten().unwrap_or(usual));
                let (peak, frames) = (middle + depth / 2.0, (frames as usize).max(1));
                envelope.repeat_from = Some(envelope.offsets.len());
                for (from, to, frames) in [(middle, peak, frames), (peak, -peak, 2 * frames), (-peak, middle, frames)] {
                    envelope.add(from, to, frames);
                }
            } else {
                let (from, to, frames) = slide(word)?;
                envelope.add(from, to, frames.unwrap_or((((to - from).abs() + 2.0) as usize / 16).max(1)));
            }
        }
        envelope.repeat_from.take_if(|start| *start == envelope.offsets.len());
        Ok(envelope)
    }

    fn add(&mut self, from: f32, to: f32, frames: usize) {
        let slope = (to - from) / frames as f32;
        self.offsets.extend((1..=frames).map(|frame| from + slope * frame as f32));
        self.last_slope = slope;
    }

    pub fn at(&self, frame: usize) -> f32 {
        let end = self.offsets.len();
        match self.repeat_from {
            _ if frame < end => self.offsets[frame],
            Some(start) => self.offsets[start + (frame - start) % (end - start)],
            None => self.offsets.last().unwrap_or(&0.0) + self.last_slope * (frame + 1 - end) as f32,
        }
    }
}

#[derive(Default)]
pub struct LevelEnvelope {
    /// Up to 15, for each frame.
    levels: Vec<u8>,
    /// The frames before it waits for the note to be let go.
    sustain: Option<usize>,
    repeat_from: Option<usize>,
}

/// A note's way through one.
#[derive(Clone, Copy)]
pub enum Phase {
    /// With the next frame, as are the two after it.
    Held(usize),
    /// It has been let go, and each level lasts one frame until the sustain has been passed.
    Hurrying(usize),
    Fading(usize),
    Silent,
}

impl LevelEnvelope {
    pub fn plain() -> Self {
        Self { levels: vec![15, 0], sustain: Some(1), repeat_from: None }
    }

    pub fn read(words: &[String]) -> Result<Self, String> {
        let (mut envelope, mut usual_frames) = (Self::default(), 1);
        for word in words {
            match (word.as_str(), word.strip_prefix("l:").and_then(|frames| frames.parse::<u8>().ok())) {
                ("|", _) => envelope.repeat_from = Some(envelope.levels.len()),
                ("/", _) => {
                    envelope.levels.resize(envelope.levels.len().max(1), 15);
                    envelope.sustain = Some(envelope.levels.len());
                }
                (_, Some(frames)) => usual_frames = usize::from(frames.max(1)),
                _ => {
                    let (from, to, frames) = slide(word)?;
                    let [from, to] = [from, to].map(|level| level.clamp(0.0, 15.0));
                    let frames =
                        frames.unwrap_or(if from == to { usual_frames } else { (to - from).abs() as usize + 1 });
                    let level = |left: usize| (to + (from - to) * left as f32 / (frames - 1).max(1) as f32 + 0.5) as u8;
                    envelope.levels.extend((0..frames).rev().map(level));
                }
            }
        }
        envelope.repeat_from.take_if(|start| *start == envelope.levels.len());
        Ok(if envelope.levels.is_empty() { Self::plain() } else { envelope })
    }

    /// A frame's level.
    pub fn step(&self, phase: &mut Phase) -> u8 {
        let end = self.levels.len();
        let onward = |frame: usize| if frame < end { frame } else { self.repeat_from.unwrap_or(end - 1) };
        let (frame, next) = match *phase {
            Phase::Held(frame) if Some(frame) == self.sustain => (frame - 1, *phase),
            Phase::Held(frame) => (onward(frame), Phase::Held(onward(frame) + 1)),
            Phase::Hurrying(frame) => {
                let last = self.levels.get(frame.wrapping_sub(1));
                let stop = self.sustain.filter(|&sustain| sustain >= frame).unwrap_or(end);
                match (frame..stop).find(|&later| Some(&self.levels[later]) != last) {
                    Some(frame) => (frame, Phase::Hurrying(frame + 1)),
                    None if stop < end => (stop, Phase::Fading(stop + 1)),
                    None => (end, Phase::Silent),
                }
            }
            Phase::Fading(frame) => (onward(frame), Phase::Fading(onward(frame) + 1)),
            Phase::Silent => (end, *phase),
        };
        *phase = next;
        self.levels.get(frame).copied().unwrap_or(0)
    }
}
