//! `--renderer gpu`, off screen and in a window, and what happens with no adapter.

use crate::scratch::{Scratch, color_at};
use std::path::Path;
use std::sync::LazyLock;

/// A red left half and a green right half, until a test of the window presses a key.
const HALVES: &str = r##"
gw.window.title = "halves"
local left = gw.view:add_rect { x = 0, y = 0, size = { 32, 48 }, color = "#ff0000" }
gw.view:add_rect { x = 32, y = 0, size = { 32, 48 }, color = "#00ff00" }
function gw.update()
  if gw.input.pressed("a") then left.visible = false end
  if gw.input.pressed("e") then error("on purpose") end
  if gw.input.pressed("q") then gw.quit(0) end
end
"##;

/// False, and a note, on a machine with no adapter.
pub fn has_adapter() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| {
        let output = Scratch::with_main("").command("game --headless --frames 0 --renderer gpu").output().unwrap();
        !String::from_utf8_lossy(&output.stderr).contains("found no")
    });
    if !*FOUND {
        crate::skip::skip("there is no GPU adapter");
    }
    *FOUND
}

#[test]
fn the_benchmark_takes_few_draw_calls_and_gives_the_software_picture() {
    if !has_adapter() {
        return;
    }
    let (scratch, game) = (Scratch::new(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench/game"));
    for workload in ["swarm", "scroll", "quiet"] {
        let [(software, expected), (gpu, found)] = ["software", "gpu"].map(|renderer| {
            let options = format!("--headless --frames 3 --renderer {renderer} --stats s.json --screenshot s.png");
            let output = scratch.command(&options).arg(&game).args(["--", workload]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stderr), "");
            (scratch.json("s.json"), scratch.image("s.png"))
        });
        assert_eq!((&gpu["renderer"], &gpu["state_hash"]), (&"gpu".into(), &software["state_hash"]));
        assert!((3..=3 * 4).contains(&gpu["draw_calls"].as_u64().unwrap()), "{workload}: {gpu}");
        let distance = found.pixels().iter().zip(expected.pixels()).map(|(a, &b)| a.distance(b)).max().unwrap();
        assert!(distance <= 3, "{workload} is {distance} from the software picture");
    }
}

#[test]
fn a_gpu_picture_may_be_slightly_off_and_a_software_one_may_not() {
    if !has_adapter() {
        return;
    }
    let scratch = Scratch::with_main("");
    scratch.write("game/tests/it.lua", "gw.test('it', function() gw.expect_picture('it') end)");
    scratch.run("test game --accept", 0);
    for (background, status) in [("#102033", 0), ("#102034", 1)] {
        scratch.write("game/game.json", format!(r#"{{ "size": [64, 48], "background": "{background}" }}"#));
        scratch.run("test game --renderer gpu", status);
        scratch.run("test game", 1);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use crate::display::Display;
    use crate::running::Running;
    use std::process::Command;

    fn without_drivers(scratch: &Scratch, mut command: Command) -> Running {
        command.env("VK_ICD_FILENAMES", scratch.path("none")).env("VK_DRIVER_FILES", scratch.path("none"));
        Running::spawn(command)
    }

    #[test]
    fn with_no_adapter_gpu_fails_and_auto_warns_once() {
        let scratch = Scratch::with_main("print('ready')");
        let mut game = without_drivers(&scratch, scratch.command("game --headless --renderer gpu"));
        assert!(game.line().starts_with("--renderer gpu: found no"));
        assert_eq!(game.status(), 1);

        let Some(display) = Display::start() else { return };
        let mut game = without_drivers(&scratch, display.command(&scratch, "game --frames 2 --stats s.json"));
        assert!(game.line().ends_with("adapter; drawing with the software renderer"));
        assert_eq!((game.line().as_str(), game.status()), ("ready", 0));
        assert_eq!(scratch.json("s.json")["renderer"], "software");
    }

    #[test]
    fn only_the_gpu_renderer_loads_a_driver_off_screen() {
        for (renderer, loads) in [("auto", false), ("software", false), ("gpu", true)] {
            let scratch = Scratch::with_main("");
            let mut command = scratch.command(&format!("game --headless --frames 1 --renderer {renderer}"));
            let log = command.env("LD_DEBUG", "files").output().unwrap().stderr;
            assert_eq!(String::from_utf8_lossy(&log).contains("libvulkan"), loads, "{renderer}");
        }
    }

    #[test]
    fn a_window_shows_the_gpu_frame_through_resizing_hiding_and_an_error() {
        let Some(display) = has_adapter().then(Display::start).flatten() else { return };
        let scratch = Scratch::with_main(HALVES);
        let mut game =
            Running::spawn(display.command(&scratch, "game --renderer gpu --stats s.json --screenshot s.png"));
        // It opens at ten times 64 x 48.
        display.shows([319, 479], |color| color == 0xff0000);
        display.shows([320, 0], |color| color == 0x00ff00);
        display.xdotool("search --name halves windowsize --sync %1 328 96");
        display.shows([99, 50], |color| color == 0);
        display.shows([100, 50], |color| color == 0xff0000);
        display.shows([164, 50], |color| color == 0x00ff00);
        display.xdotool("search --name halves windowunmap --sync %1 windowmap --sync %1 windowfocus --sync %1 key a");
        display.shows([100, 50], |color| color == 0x102030);
        display.xdotool("key q");
        assert_eq!(game.status(), 0);
        assert_eq!(scratch.json("s.json")["renderer"], "gpu");
        assert_eq!(color_at(&scratch.image("s.png"), 40, 0), 0x00ff00);

        let mut game = Running::spawn(display.command(&scratch, "game --renderer gpu"));
        display.shows([639, 479], |color| color == 0x00ff00);
        display.xdotool("search --name halves windowfocus --sync %1 key e");
        assert!(game.line().contains("on purpose"));
        display.shows([639, 479], |color| color != 0x00ff00);
    }
}
