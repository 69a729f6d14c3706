//! Plays MIDI messages on a SoundFont.

use super::midi::{Message, RATE};
use super::{Stereo, tamed};
use crate::Result;
use crate::assets::guard::guarded;
use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};
use std::sync::Arc;

const BLOCK: usize = 64;
const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;

/// It has no last frame: after the piece, its notes ring out.
pub(super) struct Synth {
    synthesizer: Synthesizer,
    messages: Arc<[Message]>,
    length: u64,
    frame: u64,
    next: usize,
}

impl Synth {
    /// Starts at `frame`, with the instruments and controls that were set before it, and the notes that are held.
    pub fn start(messages: Arc<[Message]>, length: u64, font: &Arc<SoundFont>, frame: u64) -> Result<Self> {
        guarded(|| {
            let synthesizer = Synthesizer::new(font, &SynthesizerSettings::new(RATE as i32));
            let next = messages.partition_point(|message| message.frame < frame);
            let synthesizer = synthesizer.map_err(|error| error.to_string())?;
            let mut synth = Self { synthesizer, messages: messages.clone(), length, frame, next };
            let mut held = vec![None; 16 * 128];
            for &message in &messages[..next] {
                let note = &mut held[usize::from(message.status & 0xf) * 128 + usize::from(message.data[0])];
                match message.status & 0xf0 {
                    NOTE_OFF => *note = None,
                    // Drums are often never let go.
                    NOTE_ON if usize::from(message.status & 0xf) == Synthesizer::PERCUSSION_CHANNEL => {}
                    NOTE_ON => *note = Some(message),
                    _ => synth.send(message),
                }
            }
            held.into_iter().flatten().for_each(|message| synth.send(message));
            Ok(synth)
        })?
    }

    fn send(&mut self, Message { status, data: [first, second], .. }: Message) {
        let (channel, command) = (status & 0xf, status & 0xf0);
        self.synthesizer.process_midi_message(channel.into(), command.into(), first.into(), second.into());
    }

    fn send_due(&mut self) {
        while let Some(&message) = self.messages.get(self.next).filter(|message| message.frame <= self.frame) {
            self.send(message);
            self.next += 1;
        }
    }

    pub fn read_until(&mut self, end: usize, looping: bool, out: &mut Vec<Stereo>) -> Result<()> {
        guarded(|| {
            while out.len() < end {
                self.send_due();
                if self.frame == self.length {
                    self.synthesizer.note_off_all(false);
                    self.synthesizer.reset_all_controllers();
                }
                if self.frame >= self.length && looping {
                    (self.frame, self.next) = (0, 0);
                    self.send_due();
                }
                let stop = self.messages.get(self.next).map_or(self.length, |message| message.frame);
                let until_stop = if stop > self.frame { (stop - self.frame) as usize } else { BLOCK };
                let count = until_stop.min(end - out.len()).min(BLOCK);
                let (mut left, mut right) = ([0.0; BLOCK], [0.0; BLOCK]);
                self.synthesizer.render(&mut left[..count], &mut right[..count]);
                out.extend(left.into_iter().zip(right).take(count).map(|(left, right)| [tamed(left), tamed(right)]));
                self.frame += count as u64;
            }
        })
    }
}
