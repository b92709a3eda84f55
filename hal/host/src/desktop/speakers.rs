//! Keeps the sound device a little ahead of what it plays.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Stream, StreamConfig};

use super::Result;
use crate::Playing;

/// Enough for a tick that comes late, besides what the device takes at once.
const SPARE_MILLISECONDS: usize = 50;

pub struct Speakers {
    queue: Shared,
    rate: u32,
    _stream: Stream,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    samples: VecDeque<[f32; 2]>,
    /// How many the device last took.
    helping: usize,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Speakers {
    pub fn open() -> Result<Self> {
        let device = cpal::default_host().default_output_device().ok_or("there is no device for it")?;
        let config: StreamConfig = device.default_output_config()?.into();
        let (rate, channels, queue) = (config.sample_rate, usize::from(config.channels), Shared::default());
        let source = queue.clone();
        let play = move |levels: &mut [f32], _: &_| {
            let mut queue = source.lock();
            queue.helping = levels.len() / channels;
            levels.fill(0.0);
            for speakers in levels.chunks_mut(channels) {
                match (speakers, queue.samples.pop_front().unwrap_or_default()) {
                    ([left, right, ..], sample) => [*left, *right] = sample,
                    (only, [left, right]) => only.fill((left + right) / 2.0),
                }
            }
        };
        let stream = device.build_output_stream(config, play, drop, None)?;
        stream.play()?;
        Ok(Self { queue, rate, _stream: stream })
    }

    pub fn feed(&self, game: &mut dyn Playing) {
        let lacking = {
            let queue = self.queue.lock();
            (queue.helping + self.rate as usize * SPARE_MILLISECONDS / 1000).saturating_sub(queue.samples.len())
        };
        let mut samples = vec![[0.0; 2]; lacking];
        game.sound(self.rate, &mut samples);
        self.queue.lock().samples.extend(samples);
    }
}
