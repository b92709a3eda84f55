//! What a VGM plays on the YM2612's DAC, whether it writes each sample or starts a stream.

use super::{RATE, long};
use crate::wave::Wave;

/// A longer pause between two samples ends a hit.
const GAP: f64 = RATE / 100.0;
const FASTEST_STREAM: u32 = 100_000;

/// One drum, or any other unbroken run of samples.
pub struct Hit {
    /// When it starts.
    pub time: f64,
    /// At least one, unsigned.
    pub bytes: Vec<u8>,
    /// When each ends, from the start.
    pub ends: Vec<f32>,
}

impl Hit {
    /// In the VGM's samples.
    pub fn length(&self) -> f64 {
        self.ends.last().copied().unwrap_or(0.0).into()
    }

    /// Whether `other` is the same sample at much the same rate, and no shorter.
    pub fn is_start_of(&self, other: &Self) -> bool {
        let is_in_step = |place: usize| (self.ends[place] - other.ends[place]).abs() < 0.02 * self.ends[place] + 40.0;
        other.bytes.starts_with(&self.bytes) && [self.bytes.len() / 2, self.bytes.len() - 1].into_iter().all(is_in_step)
    }

    /// Each sample is the mean of what the DAC held in its time.
    pub fn wave(&self) -> Wave {
        let (mut samples, mut time) = (vec![0.0; self.length() as usize + 1], 0.0);
        for (&byte, &end) in self.bytes.iter().zip(&self.ends) {
            while time < f64::from(end) {
                let next = (time.floor() + 1.0).min(end.into());
                samples[time as usize] += (next - time) as f32 * (f32::from(byte) / 128.0 - 1.0);
                time = next;
            }
        }
        Wave { samples, rate: RATE }
    }
}

/// A part of the bank that plays by itself.
struct Stream {
    first: usize,
    count: usize,
    repeats: bool,
    is_reversed: bool,
    sent: usize,
    next_time: f64,
}

#[derive(Default)]
pub struct Dac {
    bank: Vec<u8>,
    blocks: Vec<std::ops::Range<usize>>,
    /// The byte of the bank that a write takes next.
    place: usize,
    stream_rate: u32,
    stream: Option<Stream>,
    hits: Vec<Hit>,
    /// When the last sample was written, while its hit can go on.
    last_write: Option<f64>,
}

impl Dac {
    pub fn add_block(&mut self, data: &[u8]) {
        self.blocks.push(self.bank.len()..self.bank.len() + data.len());
        self.bank.extend(data);
    }

    pub fn write(&mut self, time: u32, byte: u8) {
        self.run_stream_until(time);
        self.put(time.into(), byte);
    }

    pub fn write_from_bank(&mut self, time: u32) {
        self.write(time, self.bank.get(self.place).copied().unwrap_or(0x80));
        self.place += 1;
    }

    /// Obeys a seek, or one of the commands for streams. The DAC is one, so the streams' numbers do not count.
    pub fn command(&mut self, time: u32, command: &[u8]) -> Result<(), &'static str> {
        self.run_stream_until(time);
        let (first, count, repeats, is_reversed) = match *command {
            [0x90, _, chip, port, register] if (chip, port, register) != (2, 0, 0x2A) => {
                return Err("it streams samples to something other than the YM2612's DAC");
            }
            [0x91, _, _, step, _] if step > 1 => return Err("its streams skip bytes, which is not supported"),
            [0x92, ..] if long(command, 2) > FASTEST_STREAM => return Err("a stream is faster than 100 kHz"),
            [0x93, _, _, _, _, _, mode, ..] => {
                let (first, length) = (long(command, 2), long(command, 7) as usize);
                let count = match mode & 15 {
                    1 => length,
                    2 => length * self.stream_rate as usize / 1000,
                    _ => usize::MAX,
                };
                let last_first = self.stream.as_ref().map_or(0, |stream| stream.first);
                (if first == u32::MAX { last_first } else { first as usize }, count, mode & 0x80 != 0, mode & 0x10 != 0)
            }
            [0x95, _, low, high, flags] => {
                let block = self.blocks.get(usize::from(u16::from_le_bytes([low, high])));
                let block = block.ok_or("it starts a block of samples that it does not have")?;
                (block.start, block.len(), flags & 1 != 0, flags & 0x10 != 0)
            }
            _ => {
                match command[0] {
                    0x92 => self.stream_rate = long(command, 2),
                    0x94 => (self.stream, self.last_write) = (None, None),
                    0xE0 => (self.place, self.last_write) = (long(command, 1) as usize, None),
                    _ => {}
                }
                return Ok(());
            }
        };
        let count = count.min(self.bank.len().saturating_sub(first));
        (self.stream, self.last_write) =
            (Some(Stream { first, count, repeats, is_reversed, sent: 0, next_time: time.into() }), None);
        Ok(())
    }

    pub fn finish(mut self, time: u32) -> Vec<Hit> {
        self.run_stream_until(time);
        self.hits
    }

    fn run_stream_until(&mut self, time: u32) {
        let Some(mut stream) = self.stream.take() else { return };
        if self.stream_rate == 0 {
            stream.next_time = time.into();
        }
        while stream.next_time < time.into() && (stream.sent < stream.count || stream.repeats && stream.count != 0) {
            let place = stream.sent % stream.count;
            self.put(
                stream.next_time,
                self.bank[stream.first + if stream.is_reversed { stream.count - 1 - place } else { place }],
            );
            stream.sent += 1;
            stream.next_time += RATE / f64::from(self.stream_rate);
        }
        self.stream = Some(stream);
    }

    /// Until the next one comes, a sample is taken to last as long as the one before it.
    fn put(&mut self, time: f64, byte: u8) {
        match (self.last_write.replace(time), self.hits.last_mut()) {
            (Some(last), Some(hit)) if time - last <= GAP => {
                hit.ends.pop();
                hit.ends.extend([time, 2.0 * time - last].map(|end| (end - hit.time) as f32));
                hit.bytes.push(byte);
            }
            _ => self.hits.push(Hit { time, bytes: vec![byte], ends: vec![1.0] }),
        }
    }
}
