//! Drawing a frame during the next one's ticks.

use super::*;

/// Each reading of the clock takes this many milliseconds. The frame's blue is the count of ticks.
fn counting_game(creep: u64) -> Rig {
    let main = "function gw.update() gw.background = string.format('#0000%02x', gw.tick + 1) end";
    Rig::start(Memory { main, creep: Duration::from_millis(creep), ..Memory::default() }, None)
}

fn blue(drawn: &mut dyn Backbuffer) -> u8 {
    drawn.frame().pixels()[0].channels()[2]
}

/// For each of some frames, whether it presented what its own last tick had left.
fn punctuality(rig: &mut Rig, frames: usize) -> Vec<bool> {
    Vec::from_iter((0..frames).map(|_| {
        let mut shown = None;
        rig.pass(20);
        let present = |drawn: &mut dyn Backbuffer, _: Option<&Image>| {
            shown = Some(blue(drawn));
            Ok(())
        };
        rig.player.frame(&mut rig.input, present).unwrap();
        shown == Some(rig.player.with_picture(|drawn, _| blue(drawn.unwrap())))
    }))
}

#[test]
fn a_game_that_keeps_up_shows_each_frame_at_once() {
    assert_eq!(punctuality(&mut counting_game(1), 8), [true; 8]);
}

#[test]
fn a_late_game_shows_each_frame_after_the_next_ones_ticks_until_it_is_paused() {
    let mut rig = counting_game(10);
    assert_eq!(punctuality(&mut rig, 6), [true, true, true, false, false, false]);
    let before = rig.player.with_picture(|drawn, _| blue(drawn.unwrap()));
    rig.obey(Control::Step);
    assert_eq!(punctuality(&mut rig, 1), [true]);
    assert_eq!(rig.player.with_picture(|drawn, _| blue(drawn.unwrap())), before + 1);
}
