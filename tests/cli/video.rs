//! Video, held to what ffmpeg makes of the same files.
#![cfg(feature = "video")]

use crate::running::Running;
use crate::scratch::{Scratch, color_at};
use crate::sound::mix::{Mix, assert_near};
use gondwana_formats::Image;
use std::fs;
use std::process::Command;

const AV1: &str = "-c:v libaom-av1 -cpu-used 8 -g 10";
/// 400 Hz for the first half second, and 800 Hz for the second.
const TONES: &str = "-f lavfi -i aevalsrc=0.5*sin(2*PI*400*t*(1+gte(t\\,0.5))):s=48000:d=1";
const PATTERN: &str = "-f lavfi -i testsrc2=s=64x48:r=30:d=1";

/// Nothing, and a note, if there is no ffmpeg.
fn game(script: &str) -> Option<Scratch> {
    if Command::new("ffmpeg").arg("-version").output().is_err() {
        crate::skip::skip("it needs ffmpeg");
        return None;
    }
    Some(Scratch::with_main(&format!("local video = gw.view:add_video {{ path = 'clip.webm' }} {script}")))
}

#[track_caller]
fn ffmpeg(scratch: &Scratch, arguments: &str) {
    let mut command = Command::new("ffmpeg");
    let output = command.current_dir(scratch.path("")).arg("-y").args(arguments.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "ffmpeg {arguments}\n{}", String::from_utf8_lossy(&output.stderr));
}

fn distance(one: &Image, other: &Image) -> u8 {
    assert_eq!(one.rect(), other.rect());
    one.pixels().iter().zip(other.pixels()).map(|(a, b)| a.distance(*b)).max().unwrap()
}

fn picture_after(scratch: &Scratch, ticks: u32) -> Image {
    assert_eq!(scratch.run(&format!("game --headless --frames {ticks} --screenshot shot.png"), 0).err, "");
    scratch.image("shot.png")
}

#[test]
fn pictures_match_ffmpegs_within_three_levels() {
    let Some(scratch) = game("video.loop = true") else { return };
    for (kind, sampling) in [
        ("yuv420p", ""),
        ("yuv420p -colorspace bt709", ""),
        ("yuv420p -color_range pc", ""),
        ("yuv444p -colorspace bt709", ""),
        ("gbrp", ""),
        ("gray", ""),
        // Only for 8 bits does ffmpeg take the nearest chroma by default.
        ("yuv420p10le", "-sws_flags neighbor+full_chroma_int"),
    ] {
        ffmpeg(&scratch, &format!("{PATTERN} {AV1} -pix_fmt {kind} game/clip.webm"));
        ffmpeg(&scratch, &format!("-i game/clip.webm {sampling} -pix_fmt rgb24 -start_number 0 %d.png"));
        for (ticks, picture) in [(0, 0), (27, 13), (64, 2)] {
            let apart = distance(&picture_after(&scratch, ticks), &scratch.image(&format!("{picture}.png")));
            assert!(apart <= 3, "{kind}: picture {picture} is {apart} off");
        }
    }
}

#[test]
fn the_sound_is_in_step_through_a_seek_a_pause_and_a_loop() {
    let script = "video.loop = true
        gw.after(1.25, function() video:seek(0.75) end)
        gw.after(1.75, function() video:pause() end)";
    let Some(scratch) = game(script) else { return };
    for codec in ["libopus", "libopus -af pan=stereo|c0=c0|c1=c0", "libvorbis"] {
        ffmpeg(&scratch, &format!("{PATTERN} {TONES} {AV1} -c:a {codec} game/clip.webm"));
        let mix = Mix::of(&scratch, "game --frames 120");
        let spans = [0.02..0.48, 0.52..0.98, 1.02..1.24, 1.27..1.46, 1.52..1.74];
        assert_near(spans.clone().map(|span| mix.pitch(span)), [400.0, 800.0, 400.0, 800.0, 400.0], 2.0);
        spans.into_iter().for_each(|span| assert_near(mix.level(span), [0.5; 2], 0.03));
        assert_eq!(mix.peak(1.76..2.0), [0.0; 2], "{codec}");
    }
}

#[test]
fn the_command_in_a_refusal_makes_a_file_that_plays() {
    let Some(scratch) = game("") else { return };
    for (codecs, found) in [("-c:v libvpx-vp9", "found VP9"), ("-c:v mpeg4 -f mp4", "found MP4")] {
        // The encoder that is advised takes nothing smaller.
        ffmpeg(&scratch, &format!("-f lavfi -i testsrc2=s=64x64:r=30:d=0.2 {TONES} {codecs} game/clip.webm"));
        scratch.run("check game", 1).complains_of(found);
        let printed = scratch.run("game --headless --frames 1", 1);
        let (_, command) =
            printed.complains_of("clip.webm: ").err.lines().next().unwrap().split_once("ffmpeg ").unwrap();
        ffmpeg(&scratch, &command.replace("FILE", "game/clip.webm"));
        fs::rename(scratch.path("NEW.webm"), scratch.path("game/clip.webm")).unwrap();
        assert_eq!(scratch.run("check game", 0).err, "");
    }
}

#[test]
fn a_damaged_file_is_refused_or_played_and_never_ends_the_process() {
    let Some(scratch) = game("") else { return };
    ffmpeg(&scratch, &format!("{PATTERN} {TONES} {AV1} -c:a libopus whole.webm"));
    let (whole, mut random, mut refused) =
        (fs::read(scratch.path("whole.webm")).unwrap(), fastrand::Rng::with_seed(1), 0);
    for round in 0..60 {
        let mut bytes = whole.clone();
        match round % 6 {
            0 => bytes.truncate(random.usize(..bytes.len() * 9 / 10)),
            _ => (0..1 << (round % 6)).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..)),
        }
        scratch.write("game/clip.webm", bytes);
        let output = scratch.command("game --headless --frames 70 --audio-out out.wav").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)) && !said.contains("panicked"), "round {round}: {said}");
        assert!(if said.is_empty() { round % 6 != 0 } else { said.contains("ffmpeg -i") }, "round {round}: {said}");
        refused += usize::from(!said.is_empty());
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn a_video_plays_from_a_bundle_and_reloads_when_saved() {
    let Some(scratch) = game("gw.every(0.05, function() print(video.duration) end)") else { return };
    ffmpeg(&scratch, &format!("-f lavfi -i color=white:s=64x48:d=1 {AV1} game/clip.webm"));
    ffmpeg(&scratch, &format!("-f lavfi -i color=white:s=64x48:d=2 {AV1} longer.webm"));
    scratch.run("pack game -o game.gaf", 0);
    scratch.run("game.gaf --headless --frames 1 --screenshot shot.png", 0);
    assert_eq!(color_at(&scratch.image("shot.png"), 30, 20), 0xff_ffff);

    let mut running = Running::spawn(scratch.command("game --headless --watch"));
    assert_eq!(running.line(), "1.0");
    scratch.write("game/clip.webm", "half a file");
    running.until("ffmpeg -i");
    fs::copy(scratch.path("longer.webm"), scratch.path("game/clip.webm")).unwrap();
    running.until("2.0");
}

#[test]
fn only_a_game_with_a_video_needs_a_runtime_with_the_decoder() {
    let Some(scratch) = game("") else { return };
    ffmpeg(&scratch, &format!("{PATTERN} {AV1} game/clip.webm"));
    scratch.write("runtimes/linux", "\x7fELF plain");
    let pack =
        |runtime: &str, status| scratch.run(&format!("pack game --target linux --runtime {runtime} -o out"), status);
    pack("runtimes", 1).complains_of("./dev dist linux-video");
    pack("runtimes/linux", 1).complains_of("it plays no video; pack with linux-video");
    scratch.write("runtimes/linux-video", "\x7fELF video (AV1 in WebM)");
    pack("runtimes", 0);
    assert!(fs::read(scratch.path("out")).unwrap().starts_with(b"\x7fELF video"));

    scratch.write("game/main.lua", "");
    fs::rename(scratch.path("game/clip.webm"), scratch.path("clip.webm")).unwrap();
    scratch.write("other/main.lua", "-- Another game.");
    scratch.run("pack other -o media.gaf", 0);
    scratch.run("add media.gaf clip.webm", 0);
    fs::rename(scratch.path("media.gaf"), scratch.path("game/media.zip")).unwrap();
    pack("runtimes/linux", 1).complains_of("it plays no video");

    fs::remove_file(scratch.path("game/media.zip")).unwrap();
    pack("runtimes", 0);
    assert!(fs::read(scratch.path("out")).unwrap().starts_with(b"\x7fELF plain"));
}
