use super::InputEvent::{Down, Focus, PointerMove, Up, Wheel};
use super::*;
use glam::DVec2;

/// Runs a tick and gives down, pressed and released.
fn tick(state: &mut InputState, name: &str, events: &[InputEvent]) -> [bool; 3] {
    state.apply(&TickInput { events: events.to_vec() });
    [state.down(name), state.pressed(name), state.released(name)].map(Result::unwrap)
}

#[test]
fn a_held_key_is_pressed_once_however_it_repeats() {
    let state = &mut InputState::default();
    assert_eq!(tick(state, "a", &[Down(Button::A)]), [true, true, false]);
    assert_eq!(tick(state, "a", &[Down(Button::A)]), [true, false, false]);
    assert_eq!(state.changes(), []);
    assert_eq!(tick(state, "a", &[Up(Button::A)]), [false, false, true]);
}

#[test]
fn a_press_shorter_than_a_tick_is_seen_once() {
    let state = &mut InputState::default();
    assert_eq!(tick(state, "space", &[Down(Button::Space), Up(Button::Space)]), [true; 3]);
    assert_eq!(tick(state, "space", &[]), [false; 3]);
}

#[test]
fn losing_focus_releases_everything() {
    let state = &mut InputState::default();
    tick(state, "a", &[Down(Button::RightStickDown), Down(Button::A)]);
    assert_eq!(tick(state, "a", &[Focus(false), Up(Button::A)]), [false, false, true]);
    assert_eq!(state.changes(), [Up(Button::A), Up(Button::RightStickDown), Focus(false)]);
}

#[test]
fn an_action_hides_its_key_and_acts_as_one_button() {
    let state = &mut InputState::default();
    state.bind("left", &["a".into(), "left".into()]).unwrap();
    assert_eq!(state.buttons_of("left").unwrap(), [Button::A, Button::Left]);
    assert_eq!(tick(state, "left", &[Down(Button::A)]), [true, true, false]);
    assert_eq!(state.axis("left", "right"), Ok(-1.0));
    assert_eq!(tick(state, "left", &[Down(Button::Left), Up(Button::A)]), [true, false, false]);
    assert_eq!(tick(state, "left", &[Up(Button::Left)]), [false, false, true]);
}

#[test]
fn unknown_names_offer_the_nearest_and_bind_nothing() {
    let state = &mut InputState::default();
    assert!(state.bind("jump", &["spcae".into()]).unwrap_err().contains("'space'"));
    assert!(state.down("jump").is_err());
    state.bind("jump", &["space".into()]).unwrap();
    assert!(state.down("jmup").unwrap_err().contains("'jump'"));
    assert!(state.bind("leap", &["jump".into()]).is_err());
}

#[test]
fn the_pointer_stays_and_the_wheel_sums_over_one_tick() {
    let state = &mut InputState::default();
    let wheel = Wheel { x: 0.0, y: 1.0 };
    tick(state, "a", &[PointerMove { x: 3.0, y: 4.0 }, wheel.clone(), wheel]);
    assert_eq!(state.wheel(), DVec2::new(0.0, 2.0));
    tick(state, "a", &[PointerMove { x: f64::NAN, y: 0.0 }]);
    assert_eq!((state.pointer(), state.wheel()), (DVec2::new(3.0, 4.0), DVec2::ZERO));
}

#[test]
fn impossible_pads_and_numbers_are_passed_over() {
    let state = &mut InputState::default();
    let events = [
        InputEvent::PadConnected { pad: 0, name: String::new() },
        InputEvent::PadDisconnected { pad: 0 },
        InputEvent::PadButton { pad: MOST_PADS + 1, button: Button::PadSouth, is_down: true },
        InputEvent::PadButton { pad: 1, button: Button::A, is_down: true },
        InputEvent::Stick { pad: 1, side: Side::Left, x: f64::NAN, y: 1.0 },
        InputEvent::Trigger { pad: 1, side: Side::Left, value: f64::INFINITY },
        InputEvent::Touch { id: 1, x: f64::NAN, y: 0.0 },
        InputEvent::TouchEnd { id: 2, is_cancelled: false },
        InputEvent::Repeat(Button::A),
    ];
    assert_eq!(tick(state, "a", &events), [false; 3]);
    assert_eq!(state.signals(), []);
    assert_eq!(state.down_on("pad_south", Some(0)), Ok(false));
}
