//! Standard MIDI files, as one list of timed messages. rustysynth's own sequencer cannot seek.

use super::container::{big_endian, take};
use super::{CUT_SHORT, within_limit};
use crate::Result;

/// The rate at which MIDI is synthesised.
pub(super) const RATE: u32 = 44_100;
const MOST_EVENTS: usize = 2_000_000;
/// On average. A MIDI cable carries about a thousand.
const MOST_MESSAGES_A_SECOND: f64 = 20_000.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Message {
    pub frame: u64,
    pub status: u8,
    pub data: [u8; 2],
}

enum Event {
    Channel(u8, [u8; 2]),
    /// Microseconds in a beat.
    Tempo(u64),
    EndOfTrack,
}

/// Gives the messages in order, and the length in frames.
pub(super) fn parse(mut bytes: &[u8]) -> Result<(Vec<Message>, u64)> {
    let (_, header) = chunk(&mut bytes)?;
    let header = header.get(..6).ok_or(CUT_SHORT)?;
    let [format, mut tracks, division] = [0, 2, 4].map(|at| big_endian(&header[at..at + 2]));
    if format > 1 {
        return Err(format!("expected MIDI of format 0 or 1, found {format}"));
    }
    if !(1..0x8000).contains(&division) {
        return Err("expected MIDI that is timed in beats".into());
    }
    let mut events = Vec::new();
    while tracks > 0 {
        if let (b"MTrk", track) = chunk(&mut bytes)? {
            read_track(track, &mut events)?;
            tracks -= 1;
        }
    }
    events.sort_by_key(|&(pulse, _)| pulse);

    let (mut messages, mut tempo, mut seconds, mut last_pulse, mut frame) = (Vec::new(), 500_000, 0.0, 0, 0);
    for (pulse, event) in events {
        seconds += (pulse - last_pulse) as f64 * tempo as f64 / (1e6 * division as f64);
        (last_pulse, frame) = (pulse, (seconds * f64::from(RATE)).round() as u64);
        match event {
            Event::Channel(status, data) => messages.push(Message { frame, status, data }),
            Event::Tempo(new) => tempo = new,
            Event::EndOfTrack => {}
        }
    }
    let frames = within_limit(frame)?;
    if messages.len() as f64 > seconds * MOST_MESSAGES_A_SECOND {
        return Err(format!("past the limit of {MOST_MESSAGES_A_SECOND} MIDI messages a second"));
    }
    Ok((messages, frames))
}

fn chunk<'a>(bytes: &mut &'a [u8]) -> Result<(&'a [u8], &'a [u8])> {
    let (name, size) = take(bytes, 8)?.split_at(4);
    Ok((name, take(bytes, big_endian(size) as usize)?))
}

fn variable_length(bytes: &mut &[u8]) -> Result<u64> {
    let count = bytes.iter().take(4).position(|&byte| byte < 0x80).ok_or(CUT_SHORT)? + 1;
    Ok(take(bytes, count)?.iter().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)))
}

fn counted<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8]> {
    let size = variable_length(bytes)?;
    take(bytes, size as usize)
}

fn read_track(mut bytes: &[u8], events: &mut Vec<(u64, Event)>) -> Result<()> {
    let (mut pulse, mut running_status) = (0, None);
    while !bytes.is_empty() {
        if events.len() >= MOST_EVENTS {
            return Err(format!("past the limit of {MOST_EVENTS} MIDI events"));
        }
        pulse += variable_length(&mut bytes)?;
        let status = match bytes.first() {
            Some(0x80..) => take(&mut bytes, 1)?[0],
            _ => running_status.ok_or(CUT_SHORT)?,
        };
        match status {
            0xff => match (take(&mut bytes, 1)?[0], counted(&mut bytes)?) {
                (0x2f, _) => break,
                (0x51, tempo @ [_, _, _]) => events.push((pulse, Event::Tempo(big_endian(tempo)))),
                _ => {}
            },
            0xf0 | 0xf7 => _ = counted(&mut bytes)?,
            0xf1.. => return Err(CUT_SHORT.into()),
            _ => {
                let data = take(&mut bytes, if matches!(status, 0xc0..=0xdf) { 1 } else { 2 })?;
                events.push((pulse, Event::Channel(status, [data[0] & 0x7f, data[data.len() - 1] & 0x7f])));
                running_status = Some(status);
            }
        }
    }
    events.push((pulse, Event::EndOfTrack));
    Ok(())
}
