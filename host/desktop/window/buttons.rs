//! The engine's buttons for winit's keys and mouse buttons.

use gondwana_runtime::input::Button as B;
use winit::event::MouseButton;
use winit::keyboard::KeyCode::{self, *};

#[rustfmt::skip]
const KEYS: &[(KeyCode, B)] = &[
    (KeyA, B::A), (KeyB, B::B), (KeyC, B::C), (KeyD, B::D), (KeyE, B::E), (KeyF, B::F), (KeyG, B::G), (KeyH, B::H),
    (KeyI, B::I), (KeyJ, B::J), (KeyK, B::K), (KeyL, B::L), (KeyM, B::M), (KeyN, B::N), (KeyO, B::O), (KeyP, B::P),
    (KeyQ, B::Q), (KeyR, B::R), (KeyS, B::S), (KeyT, B::T), (KeyU, B::U), (KeyV, B::V), (KeyW, B::W), (KeyX, B::X),
    (KeyY, B::Y), (KeyZ, B::Z), (Digit0, B::Digit0), (Digit1, B::Digit1), (Digit2, B::Digit2), (Digit3, B::Digit3),
    (Digit4, B::Digit4), (Digit5, B::Digit5), (Digit6, B::Digit6), (Digit7, B::Digit7), (Digit8, B::Digit8),
    (Digit9, B::Digit9), (F1, B::F1), (F2, B::F2), (F3, B::F3), (F4, B::F4), (F5, B::F5), (F6, B::F6), (F7, B::F7),
    (F8, B::F8), (F9, B::F9), (F10, B::F10), (F11, B::F11), (F12, B::F12), (ArrowLeft, B::Left), (ArrowRight, B::Right),
    (ArrowUp, B::Up), (ArrowDown, B::Down), (Space, B::Space), (Enter, B::Enter), (Escape, B::Escape), (Tab, B::Tab),
    (Backspace, B::Backspace), (Insert, B::Insert), (Delete, B::Delete), (Home, B::Home), (End, B::End),
    (PageUp, B::PageUp), (PageDown, B::PageDown), (Minus, B::Minus), (Backslash, B::Backslash),
    (Semicolon, B::Semicolon), (Comma, B::Comma), (Period, B::Period), (Slash, B::Slash), (CapsLock, B::CapsLock),
    (NumLock, B::NumLock), (ScrollLock, B::ScrollLock), (PrintScreen, B::PrintScreen), (Pause, B::Pause),
    (Equal, B::Equals), (BracketLeft, B::LeftBracket), (BracketRight, B::RightBracket), (Quote, B::Apostrophe),
    (Backquote, B::Grave), (ContextMenu, B::Menu), (ShiftLeft, B::LeftShift), (ShiftRight, B::RightShift),
    (ControlLeft, B::LeftCtrl), (ControlRight, B::RightCtrl), (AltLeft, B::LeftAlt), (AltRight, B::RightAlt),
    (SuperLeft, B::LeftSuper), (SuperRight, B::RightSuper), (Numpad0, B::Keypad0), (Numpad1, B::Keypad1),
    (Numpad2, B::Keypad2), (Numpad3, B::Keypad3), (Numpad4, B::Keypad4), (Numpad5, B::Keypad5), (Numpad6, B::Keypad6),
    (Numpad7, B::Keypad7), (Numpad8, B::Keypad8), (Numpad9, B::Keypad9), (NumpadAdd, B::KeypadPlus),
    (NumpadSubtract, B::KeypadMinus), (NumpadMultiply, B::KeypadMultiply), (NumpadDivide, B::KeypadDivide),
    (NumpadDecimal, B::KeypadPeriod), (NumpadEnter, B::KeypadEnter),
];

pub fn of_key(code: KeyCode) -> Option<B> {
    KEYS.iter().find(|key| key.0 == code).map(|key| key.1)
}

pub fn of_mouse(button: MouseButton) -> Option<B> {
    match button {
        MouseButton::Left => Some(B::MouseLeft),
        MouseButton::Right => Some(B::MouseRight),
        MouseButton::Middle => Some(B::MouseMiddle),
        MouseButton::Back => Some(B::MouseBack),
        MouseButton::Forward => Some(B::MouseForward),
        MouseButton::Other(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gondwana_formats::Named;

    #[test]
    fn every_named_key_can_be_pressed_by_one_real_key() {
        let mut reached: Vec<_> = KEYS.iter().filter_map(|key| of_key(key.0)).collect();
        reached.sort();
        assert_eq!(reached, B::ALL.iter().copied().filter(|button| button.is_key()).collect::<Vec<_>>());
    }
}
