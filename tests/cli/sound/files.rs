//! The sound files of the tests.
//!
//! Those in `tests/lua/sound/sfx` are 400 Hz at half volume, encoded from [`tone`] and [`long`] with `oggenc -q 3`,
//! `lame -V 6` (and `-t` for `bare.mp3`) and `flac -8` (and `--lax -l 32` for `long.flac`).

use crate::scratch::Scratch;
use std::f64::consts::TAU;
use std::io::Cursor;
use std::path::Path;

/// Has the files of the Lua suite, its tones as WAV too, and `dc.wav`, whose every sample is 0.5.
pub fn game(script: &str) -> Scratch {
    let (scratch, suite) = (Scratch::with_main(script), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lua/sound"));
    for file in suite.join("sfx").read_dir().unwrap().map(Result::unwrap) {
        scratch.write(&format!("game/sfx/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    let sounds = r#"{ "Resources": [{ "Key": "beep", "FilePath": "sfx/beep.wav" },
                                    { "Key": "hum", "FilePath": "sfx/tone.ogg", "Volume": 0.5, "IsLooping": true }] }"#;
    scratch.write("game/sounds.gsnd", sounds);
    scratch.write("game/dc.wav", wav(8000, 1, vec![0.5; 4000]));
    scratch.write("game/sfx/tone.wav", tone());
    if script.contains("long.wav") {
        scratch.write("game/sfx/long.wav", long());
    }
    scratch
}

pub fn sine(pitch: f64, rate: u32, seconds: f64) -> Vec<f64> {
    let rate = f64::from(rate);
    (0..(seconds * rate) as u32).map(|at| 0.5 * (TAU * pitch * f64::from(at) / rate).sin()).collect()
}

fn tone() -> Vec<u8> {
    wav(22_050, 1, sine(400.0, 22_050, 0.5))
}

/// Long enough to be streamed: six seconds, of which the fifth is silent.
fn long() -> Vec<u8> {
    let mut samples = sine(400.0, 48_000, 6.0);
    samples[4 * 48_000..5 * 48_000].fill(0.0);
    wav(48_000, 1, samples)
}

pub fn wav(sample_rate: u32, channels: u16, samples: Vec<f64>) -> Vec<u8> {
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|sample| writer.write_sample((sample * 32768.0).round() as i16).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// Half a second of key 69, then half a second of key 81, with no reverb. The second is as long by a change of tempo.
pub fn midi() -> Vec<u8> {
    let track =
        |events: &[u8]| [b"MTrk", &(events.len() as u32 + 4).to_be_bytes(), events, &[0, 0xff, 0x2f, 0]].concat();
    let tempo = track(&[96, 0xff, 0x51, 3, 0x0f, 0x42, 0x40]);
    let notes = track(&[0, 0xc0, 0, 0, 0xb0, 91, 0, 0, 0x90, 69, 127, 96, 69, 0, 0, 81, 127, 48, 0x80, 81, 0]);
    [b"MThd\0\0\0\x06\0\x01\0\x02\0\x60".to_vec(), tempo, notes].concat()
}

/// One instrument, a looped sine that is 441 Hz at `root_key`.
pub fn soundfont(root_key: u8) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let list = |kind: &[u8], chunks: &[Vec<u8>]| chunk(b"LIST", &[kind, &chunks.concat()].concat());
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let record = |fields: &[u16]| [vec![0; 20], words(fields)].concat();
    let wave: Vec<_> = sine(441.0, 44_100, 0.01).iter().map(|sample| (sample * 65534.0) as i16 as u16).collect();
    let (instrument, sample_modes, sample_id) = (41, 54, 53);
    let tables = [
        chunk(b"phdr", &[record(&[0; 9]), record(&[0, 0, 1, 0, 0, 0, 0, 0, 0])].concat()),
        chunk(b"pbag", &words(&[0, 0, 1, 0])),
        chunk(b"pmod", &[0; 10]),
        chunk(b"pgen", &words(&[instrument, 0, 0, 0])),
        chunk(b"inst", &[record(&[0]), record(&[1])].concat()),
        chunk(b"ibag", &words(&[0, 0, 2, 0])),
        chunk(b"imod", &[0; 10]),
        chunk(b"igen", &words(&[sample_modes, 1, sample_id, 0, 0, 0])),
        // Start, end, the loop's two ends and the rate, in two words each; the root key; no link; mono.
        chunk(
            b"shdr",
            &[record(&[0, 0, 400, 0, 100, 0, 300, 0, 44_100, 0, root_key.into(), 0, 1]), vec![0; 46]].concat(),
        ),
    ];
    let lists = [
        list(b"INFO", &[chunk(b"ifil", &words(&[2, 1]))]),
        list(b"sdta", &[chunk(b"smpl", &words(&wave))]),
        list(b"pdta", &tables),
    ];
    chunk(b"RIFF", &[b"sfbk", &lists.concat()[..]].concat())
}
