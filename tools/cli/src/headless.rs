//! The files that a headless run reads and writes.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use miette::{IntoDiagnostic, Result};
use telson_emulators::sound;
use telson_host::Input;
use telson_machine::{Ending, Recording, Request, files, say};

use crate::arguments::HeadlessArguments;

pub fn request(frames: u32, arguments: &HeadlessArguments) -> Result<Request> {
    let input = arguments.input.as_ref().map(Input::load).transpose().into_diagnostic()?.unwrap_or_default();
    Ok(Request { frames, input, screenshot: arguments.screenshot.is_some(), sound: arguments.wav.is_some() })
}

/// Saves the files that were asked for, and prints the ending.
pub fn report(frames: u32, arguments: &HeadlessArguments, recording: Recording) -> Result<()> {
    if let Some((path, picture)) = arguments.screenshot.as_ref().zip(recording.picture) {
        files::write(path, files::png(&picture)?)?;
    }
    if let Some(path) = &arguments.wav {
        files::write(path, wav_file(&recording.sound).into_diagnostic()?)?;
    }
    if let Some(path) = &arguments.trace {
        let lines = recording.steps.iter().map(|(frame, step)| format!("{frame} {step}\n"));
        files::write(path, lines.collect::<String>())?;
    }
    let Ending { state, lost_frames } = recording.ending?;
    say(format_args!("frames={frames} lost={lost_frames}\nstate={state:08x}"));
    Ok(())
}

fn wav_file(sound: &[[i16; 2]]) -> hound::Result<Vec<u8>> {
    let format =
        WavSpec { channels: 2, sample_rate: sound::RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut file = Vec::new();
    let mut writer = WavWriter::new(Cursor::new(&mut file), format)?;
    sound.as_flattened().iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(file)
}
