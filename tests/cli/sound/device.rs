//! Plays in a window, through ALSA set up by the test: with no device, or with one that writes to a pipe.

use super::files::game;
use crate::display::Display;
use crate::running::Running;
use crate::scratch::Scratch;
use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::time::{Duration, Instant};

fn command(display: &Display, scratch: &Scratch, alsa: &str, arguments: &str) -> Command {
    scratch.write("alsa.conf", alsa);
    let mut command = display.command(scratch, &format!("game --renderer software {arguments}"));
    command.env("ALSA_CONFIG_PATH", scratch.path("alsa.conf"));
    command
}

#[test]
fn with_no_device_there_is_one_warning_and_the_game_goes_on() {
    let Some(display) = Display::start() else { return };
    let scratch = game("gw.sound('beep'):play():on('complete', function() print(gw.tick) gw.quit() end)");
    let run = |arguments| {
        let output = command(&display, &scratch, "", arguments).output().unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    assert_eq!(run(""), ["30\n", "warning: no sound device could be opened; the game goes on in silence\n"]);
    assert_eq!(run("--audio-out out.wav"), ["30\n", ""]);
    scratch.write("game/main.lua", "");
    assert_eq!(run("--frames 3"), ["", ""]);
}

/// Reads samples, which are floats, until a run of them all have this value.
#[track_caller]
fn hears(pipe: &mut File, level: f32) {
    let (deadline, mut bytes) = (Instant::now() + Duration::from_secs(120), [0; 16_384]);
    loop {
        pipe.read_exact(&mut bytes).unwrap();
        if bytes.as_chunks().0.iter().all(|&sample| (f32::from_ne_bytes(sample) - level).abs() < 1e-4) {
            return;
        }
        assert!(Instant::now() < deadline, "the level never became {level}");
    }
}

#[test]
fn a_mono_device_plays_both_sides() {
    let Some(display) = Display::start() else { return };
    let scratch = game("gw.sound('dc.wav'):play{ loop = true, pan = 1 }");
    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    let alsa = r#"pcm.!default { type multi bindings.0 { slave a channel 0 }
        slaves.a { channels 1 pcm { type file slave.pcm { type null } file "pipe" format raw } } }"#;
    let _running = Running::spawn(command(&display, &scratch, alsa, ""));
    hears(&mut File::open(scratch.path("pipe")).unwrap(), 0.25);
}

#[test]
fn a_device_plays_except_while_the_game_stands_still_and_may_go() {
    let Some(display) = Display::start() else { return };
    let scratch = game(
        "gw.window.title = 'loud' gw.sound('dc.wav'):play{ loop = true }
         function gw.update()
           if gw.tick == 1 then print('ready') end
           if gw.input.pressed('e') then error('oops') end
           if gw.input.pressed('q') then gw.quit(5) end
         end",
    );
    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    let alsa = r#"pcm.!default { type file slave.pcm { type null } file "pipe" format raw }"#;
    let mut running = Running::spawn(command(&display, &scratch, alsa, ""));
    let (mut pipe, loud) = (File::open(scratch.path("pipe")).unwrap(), 0.5 * std::f32::consts::FRAC_1_SQRT_2);
    assert_eq!(running.line(), "ready");
    hears(&mut pipe, loud);
    display.xdotool("search --name loud windowfocus --sync");
    for (key, level) in [("F7", 0.0), ("F7", loud), ("e", 0.0), ("F5", loud)] {
        display.xdotool(&format!("key {key}"));
        hears(&mut pipe, level);
    }
    drop(pipe);
    let lines = running.until("warning");
    assert_eq!(lines.last().unwrap(), "warning: the sound device has gone; the game goes on in silence");
    assert!(!lines.concat().contains("ALSA"), "{lines:#?}");
    display.xdotool("key q");
    assert_eq!(running.status(), 5);
}
