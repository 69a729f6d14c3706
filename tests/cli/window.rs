//! Plays in a real window, on an X server of the test's own. Each step waits for the game to print what it saw.

use crate::display::Display;
use crate::scratch::Scratch;

const ECHO: &str = r#"
gw.window.title = "echo"
local last
gw.on("focus", function() print("focus changed") end)
function gw.update()
  local x, y = gw.input.pointer()
  if gw.tick == 1 then print("ready") end
  if gw.input.pressed("mouse_left") then print("click " .. math.floor(x) .. " " .. math.floor(y)) end
  local _, notches = gw.input.wheel()
  if notches ~= 0 then print(("wheel %g"):format(notches)) end
  if gw.input.pressed("a") then print("a down") end
  if gw.input.released("a") then print("a up") end
  if gw.input.pressed("backslash") or gw.input.pressed("slash") then print("extra key") end
  if last ~= nil and last ~= gw.window.fullscreen then print("fullscreen") end
  last = gw.window.fullscreen
  if gw.input.pressed("escape") then gw.quit(5) end
  if gw.time > 60 then error("an awaited event never came") end
end
"#;

#[test]
fn keys_and_clicks_reach_the_game_through_a_scaled_window() {
    let Some(display) = Display::start() else { return };
    let xdotool = |script| display.xdotool(script);
    let scratch = Scratch::with_main(ECHO);
    let mut game = display.play(&scratch, "game --screenshot shot.png");
    assert_eq!(game.line(), "ready");

    // It opens at ten times 64 x 48.
    xdotool("search --name echo windowfocus --sync mousemove --window %1 325 105 click 1");
    assert_eq!(game.line(), "click 32 10");
    xdotool("search --name echo windowsize --sync %1 328 96 mousemove --window %1 111 41 click 1");
    assert_eq!(game.line(), "click 5 20");
    xdotool("click 4");
    assert_eq!(game.line(), "wheel 1");
    xdotool("key a");
    assert_eq!([game.line(), game.line()], ["a down", "a up"]);
    // By their codes: the extra keys of ISO, Brazilian and Japanese keyboards.
    for script in ["key 94", "key 97", "key 132"] {
        xdotool(script);
        assert_eq!(game.line(), "extra key");
    }
    xdotool("key F11");
    assert_eq!(game.line(), "fullscreen");
    xdotool("key Escape");
    assert_eq!(game.status(), 5);
    assert_eq!(scratch.image("shot.png").width(), 64);
}
