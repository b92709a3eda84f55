//! Scripted input, in the form that a headless run adds to a game's image.

use super::Extras;
use crate::Buttons;

/// A number of frames to run, and both pads' buttons on each of them.
///
/// As words, it is the frame count (high word first), the frames between checkpoints or zero, then runs of three: a length in frames, the
/// first pad's buttons and the second's. After the last run, no button is held. A run of no length may follow, and
/// then runs of nine for the [`Extras`].
#[derive(Clone, Debug)]
pub struct Replay<'words> {
    frames: u32,
    checkpoint_frames: u16,
    /// How many frames can run before the state is next looked at.
    until_checkpoint: u16,
    /// What the states at the checkpoints so far come to.
    pub(crate) trail: u32,
    runs: &'words [[u16; 3]],
    used_of_run: u16,
    extras: &'words [[u16; 9]],
    used_of_extras: u16,
}

impl<'words> Replay<'words> {
    /// The words for a run of `frames`, where `runs` gives lengths in frames and the buttons held for them.
    pub fn encode(frames: u32, runs: impl IntoIterator<Item = (u32, [Buttons; 2])>) -> impl Iterator<Item = u16> {
        let longest = u32::from(u16::MAX);
        let runs = runs.into_iter().flat_map(move |(length, [one, two])| {
            (0..length)
                .step_by(longest as usize)
                .flat_map(move |start| [(length - start).min(longest) as u16, one.bits(), two.bits()])
        });
        [(frames >> 16) as u16, frames as u16, 0].into_iter().chain(runs)
    }

    /// The words to add to those, for the other input.
    pub fn encode_extras(runs: impl IntoIterator<Item = (u32, Extras)>) -> impl Iterator<Item = u16> {
        let longest = u32::from(u16::MAX);
        let runs = runs.into_iter().flat_map(move |(length, extras)| {
            let parts = (0..length).step_by(longest as usize).map(move |start| (length - start).min(longest) as u16);
            parts.flat_map(move |length| [length].into_iter().chain(extras.to_words()))
        });
        [0; 3].into_iter().chain(runs)
    }

    /// Makes the state that such words end with depend also on the state after every so many frames.
    pub fn add_checkpoints(words: &mut [u16], frames: u16) {
        words[2] = frames;
    }

    /// Reads what [`encode`](Self::encode) wrote.
    pub fn decode(words: &'words [u16]) -> Option<Self> {
        let (&[high, low, checkpoint_frames], runs) = words.split_first_chunk()?;
        let frames = u32::from(high) << 16 | u32::from(low);
        let runs = runs.as_chunks::<3>().0;
        let count = runs.iter().position(|&[length, ..]| length == 0).unwrap_or(runs.len());
        Some(Self {
            frames,
            checkpoint_frames,
            until_checkpoint: checkpoint_frames.saturating_sub(1),
            trail: 0,
            runs: &runs[..count],
            used_of_run: 0,
            extras: runs.get(count + 1..).unwrap_or_default().as_flattened().as_chunks().0,
            used_of_extras: 0,
        })
    }

    /// How many frames to run.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// How many frames can run next with the same buttons, and those buttons. Asks for the state at a checkpoint.
    #[cold]
    #[inline(never)]
    pub(crate) fn next_span(&mut self, played: u32, state: &dyn Fn() -> u32) -> Option<(u16, [Buttons; 2])> {
        let mut most = u16::try_from(self.frames.checked_sub(played).filter(|&left| left != 0)?).unwrap_or(u16::MAX);
        if self.checkpoint_frames == 0 {
            return Some(self.take_run(most));
        }
        if self.until_checkpoint == 0 {
            self.trail = self.trail.rotate_left(1).wrapping_add(state());
            self.until_checkpoint = self.checkpoint_frames;
        }
        most = most.min(self.until_checkpoint);
        Some(self.take_run(most)).inspect(|(frames, _)| self.until_checkpoint -= frames)
    }

    /// The buttons for the next frame.
    pub fn next_pads(&mut self) -> [Buttons; 2] {
        self.take_run(1).1
    }

    fn take_run(&mut self, most: u16) -> (u16, [Buttons; 2]) {
        let Some((&[length, one, two], later)) = self.runs.split_first() else { return (most, [Buttons::NONE; 2]) };
        let frames = most.min(length - self.used_of_run);
        self.used_of_run += frames;
        if self.used_of_run == length {
            (self.runs, self.used_of_run) = (later, 0);
        }
        (frames, [Buttons::from_bits(one), Buttons::from_bits(two)])
    }

    /// The other input for the next frame.
    pub fn next_extras(&mut self) -> Extras {
        let Some((&[length, ref words @ ..], later)) = self.extras.split_first() else { return Extras::NONE };
        self.used_of_extras += 1;
        if self.used_of_extras >= length {
            (self.extras, self.used_of_extras) = (later, 0);
        }
        Extras::from_words(*words)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn runs_longer_than_a_word_come_back_whole() {
        let (idle, jump) = ([Buttons::NONE; 2], [Buttons::A, Buttons::LEFT]);
        let words: Vec<u16> = Replay::encode(100_000, [(70_000, idle), (0, jump), (2, jump)]).collect();
        let mut replay = Replay::decode(&words).unwrap();
        let jumps: Vec<u32> = (1..=replay.frames()).filter(|_| replay.next_pads() == jump).collect();
        assert_eq!(jumps, [70_001, 70_002]);
    }

    #[test]
    fn only_the_states_at_checkpoints_leave_a_trail() {
        let trail = |every, states: [u32; 4]| {
            let mut words = Vec::from_iter(Replay::encode(4, []));
            Replay::add_checkpoints(&mut words, every);
            let mut replay = Replay::decode(&words).unwrap();
            let mut played = 0;
            while let Some((frames, _)) = replay.next_span(played, &|| states[played as usize]) {
                played += u32::from(frames);
            }
            replay.trail
        };
        assert_eq!([trail(0, [1, 2, 3, 4]), trail(2, [1, 2, 3, 4])], [0, trail(2, [9, 2, 9, 4])]);
        assert_ne!(trail(2, [1, 2, 3, 4]), trail(2, [1, 9, 3, 4]));
    }
}
