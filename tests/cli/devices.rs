//! Pads, fingers and typing in recordings, and typing in a real window.

use crate::scratch::{Scratch, fixture};
use std::fs;

/// Everything that it hears reaches the state's hash, and its draw hooks change that too.
const ECHO: &str = r#"
gw.window.title = "devices"
local label = gw.view:add_text {}
local function note(text)
  label.text = text
  print(text)
end
gw.add_plugin {
  input = function(event)
    local fields = {}
    for name, value in pairs(event) do fields[#fields + 1] = name ~= "type" and name .. "=" .. tostring(value) or nil end
    note(event.type .. " " .. table.concat(fields, " "))
  end,
  before_draw = function() label.x = math.random() + gw.input.stick("left") + gw.input.strength("pad_right_trigger") end,
  after_draw = function() label.y = math.random() + #gw.input.touches() end,
}
function gw.update()
  if gw.tick == 1 then print("ready") end
  if gw.input.released("f1") then
    gw.window.text_input = true
    gw.window.set_text_input_rect(4, 4, 1e9, 8)
  end
  if gw.input.pressed("escape") then gw.quit(5) end
end
"#;

#[test]
fn a_recording_of_pads_and_fingers_plays() {
    let scratch = Scratch::with_main(ECHO);
    scratch.write("old.rec", fs::read(fixture("format-1-devices.rec")).unwrap());
    let printed = scratch.run("game --headless --replay old.rec", 0);
    assert_eq!(printed.out, fs::read_to_string(fixture("format-1-devices.out")).unwrap());
}

#[cfg(target_os = "linux")]
#[test]
fn typing_repeats_and_replays_with_the_input_method_off_and_on() {
    let Some(display) = crate::display::Display::start() else { return };
    let scratch = Scratch::with_main(ECHO);
    let mut game = display.play(&scratch, "game --record run.rec");
    let mut heard = game.until("ready");
    display.xdotool("search --name devices windowfocus --sync keydown a");
    for awaited in ["key_down key=a", "text text=a", "key_repeat key=a", "text text=a"] {
        heard.extend(game.until(awaited));
    }
    display.xdotool("keyup a key F1");
    heard.extend(game.until("key_up key=f1"));
    display.xdotool("key b");
    heard.extend(game.until("text text=b"));
    display.xdotool("key Escape");
    heard.extend(game.until("key_down key=escape"));
    assert_eq!(game.status(), 5);
    heard.retain(|line| !line.contains("gamepads"));
    assert!(scratch.run("game --headless --replay run.rec", 5).out.starts_with(&heard.join("\n")));
}
