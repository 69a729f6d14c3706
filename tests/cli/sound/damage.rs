//! Damaged files are refused by name, or play; they never stop the program.

use super::files::{game, midi, soundfont};
use super::mix::Mix;
use crate::scratch::Scratch;
use std::fs;

const TRY_EACH: &str = "
    for _, name in ipairs(gw.list('bad')) do
      local ok, sound = pcall(function()
        if name:find('sf2') then return gw.sound('tune.mid', { soundfont = 'bad/' .. name }) end
        return gw.sound('bad/' .. name, { soundfont = 'font.sf2' })
      end)
      if ok then sound:play{ loop = true, speed = 4, time = sound.duration - 0.1 } else print(sound) end
    end";

fn originals() -> (Scratch, Vec<(String, Vec<u8>)>) {
    let scratch = game(TRY_EACH);
    scratch.write("game/tune.mid", midi());
    scratch.write("game/font.sf2", soundfont(69));
    let names = ["tone.wav", "tone.ogg", "tone.mp3", "tone.flac", "long.ogg", "long.mp3", "long.flac"];
    let mut files =
        names.map(|name| (name.into(), fs::read(scratch.path(&format!("game/sfx/{name}"))).unwrap())).to_vec();
    files.extend([("tune.mid".into(), midi()), ("font.sf2".into(), soundfont(69))]);
    (scratch, files)
}

/// The errors, each of which must name its file.
fn refusals(scratch: &Scratch) -> Vec<String> {
    let printed = scratch.run("game --headless --frames 3 --audio-out out.wav --script-timeout 0", 0);
    assert_eq!((printed.err.as_str(), Mix::read(scratch).left.len()), ("", 2205));
    let errors: Vec<_> = printed.out.lines().map(String::from).collect();
    errors.iter().for_each(|error| assert!(error.contains(" bad/") && !error.contains("internal"), "{error}"));
    errors
}

/// Gives each Ogg page its right checksum, so that damage to it reaches the decoder.
fn seal_pages(bytes: &mut [u8]) {
    let mut starts: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"OggS")).collect();
    starts.push(bytes.len());
    for page in starts.windows(2).filter(|page| page[1] - page[0] > 26) {
        let page = &mut bytes[page[0]..page[1]];
        page[22..26].fill(0);
        let add_bit = |sum: u32, _| sum << 1 ^ if sum >> 31 == 1 { 0x04c1_1db7 } else { 0 };
        let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, add_bit));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let (scratch, files) = originals();
    for (name, bytes) in &files {
        for length in [0, 3, 13, 40, bytes.len() / 3, bytes.len() * 2 / 3] {
            // Nothing tells a cut WAV from one that was written to a pipe.
            if name.ends_with(".wav") && length > 40 {
                continue;
            }
            scratch.write(&format!("game/bad/{length}-{name}"), &bytes[..length]);
        }
    }
    let errors = refusals(&scratch);
    for file in scratch.path("game/bad").read_dir().unwrap() {
        let name = format!("bad/{}:", file.unwrap().file_name().display());
        assert!(errors.iter().any(|error| error.contains(&name)), "{name} was taken");
    }
}

#[test]
fn sizes_that_lie_are_refused() {
    let (scratch, files) = originals();
    /// A file, a mark in it, how far past that to write, what to write, and the complaint.
    type Lie = (&'static str, &'static [u8], usize, &'static [u8], &'static str);
    let lies: [Lie; 7] = [
        ("tone.wav", b"fmt ", 4, &[0xff; 4], "'fmt ' chunk declares 4294967295 bytes"),
        ("tone.wav", b"fmt ", 12, &[1, 0, 0, 0], "expected a sample rate"),
        ("tone.flac", b"fLaC", 22, &[0xff; 4], "past the limit of 268435456 samples"),
        ("long.mp3", b"Xing", 8, &[0, 1, 0, 0], "cut short or damaged"),
        ("tone.ogg", b"\x05vorbis", 11, &[0xff; 5], "cut short or damaged"),
        ("tune.mid", b"MTrk", 4, &[0x7f; 4], "cut short or damaged"),
        ("font.sf2", b"smpl", 4, &[0xfe; 4], "'smpl' chunk declares"),
    ];
    for (index, (name, mark, offset, lie, _)) in lies.into_iter().enumerate() {
        let mut bytes = files.iter().find(|(known, _)| known == name).unwrap().1.clone();
        let at = bytes.windows(mark.len()).position(|window| window == mark).unwrap() + offset;
        bytes[at..at + lie.len()].copy_from_slice(lie);
        seal_pages(&mut bytes);
        scratch.write(&format!("game/bad/{index}-{name}"), bytes);
    }
    let errors = refusals(&scratch);
    assert_eq!(errors.len(), lies.len(), "{errors:#?}");
    errors.iter().zip(lies).for_each(|(error, (.., wanted))| assert!(error.contains(wanted), "{error}"));
}

#[test]
fn random_damage_never_stops_the_game() {
    let ((scratch, files), mut random) = (originals(), fastrand::Rng::with_seed(1));
    for (name, original) in &files {
        for number in 0..40 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..5) {
                // Mostly in the headers, where a byte counts for most.
                let reach = bytes.len().min([64, 4000, usize::MAX][random.usize(..3)]);
                bytes[random.usize(..reach)] = [0, 0xff, random.u8(..)][random.usize(..3)];
            }
            seal_pages(&mut bytes);
            scratch.write(&format!("game/bad/{number}-{name}"), bytes);
        }
    }
    assert!((40..340).contains(&refusals(&scratch).len()));
    assert!(!scratch.run("check game", 1).err.contains("panicked"));
}
