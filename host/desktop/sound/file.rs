//! `--audio-out`: the mix of a run, in game time, as a 16-bit stereo WAV file.

use anyhow::{Error, Result, anyhow};
use gondwana_runtime::Mixer;
use gondwana_scripting::Engine;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

const RATE: u32 = 44_100;
/// A WAV file's size must fit in 32 bits.
const MOST_FRAMES: u64 = (u32::MAX as u64 - 64) / 4;

/// It is a whole file after every tick, so it outlasts an error in the game, or Ctrl+C.
pub struct AudioFile {
    path: PathBuf,
    writer: WavWriter<BufWriter<File>>,
    mixer: Mixer,
    frames: u64,
    block: Vec<[f32; 2]>,
}

fn cannot_write(path: &Path, reason: impl Display) -> Error {
    anyhow!("{}: cannot write: {reason}", path.display())
}

impl AudioFile {
    pub fn create(path: &Path) -> Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| cannot_write(path, error))?;
        let spec = WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let writer = WavWriter::create(path, spec).map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.into(), writer, mixer: Mixer::new(RATE), frames: 0, block: Vec::new() })
    }

    /// Adds the time that leads up to the next tick, so that what a tick plays begins at its `gw.time`.
    pub fn before_tick(&mut self, engine: &Engine) -> Result<()> {
        let end = (engine.next_tick_time() * f64::from(RATE)).round() as u64;
        if end > MOST_FRAMES {
            return Err(cannot_write(&self.path, "past the limit of 4 GiB for a WAV file"));
        }
        let start = std::mem::replace(&mut self.frames, end);
        self.block.resize(end.saturating_sub(start) as usize, [0.0; 2]);
        self.mixer.follow(&engine.audio().cues());
        self.mixer.render(&mut self.block);
        let mut samples = self.writer.get_i16_writer(2 * self.block.len() as u32);
        // The cast saturates, so 1 becomes 32767.
        self.block.as_flattened().iter().for_each(|sample| samples.write_sample((sample * 32768.0).round() as i16));
        samples.flush().and_then(|()| self.writer.flush()).map_err(|error| cannot_write(&self.path, error))
    }
}
