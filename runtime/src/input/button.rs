//! Everything that a player can hold down.

use gondwana_formats::{Named, named_enum};

named_enum! {
    /// A key by its position on a US keyboard, a mouse button or a pad control, in that order.
    pub enum Button as "key" {
        A = "a", B = "b", C = "c", D = "d", E = "e", F = "f", G = "g", H = "h", I = "i", J = "j", K = "k", L = "l",
        M = "m", N = "n", O = "o", P = "p", Q = "q", R = "r", S = "s", T = "t", U = "u", V = "v", W = "w", X = "x",
        Y = "y", Z = "z",
        Digit0 = "0", Digit1 = "1", Digit2 = "2", Digit3 = "3", Digit4 = "4", Digit5 = "5", Digit6 = "6", Digit7 = "7",
        Digit8 = "8", Digit9 = "9",
        F1 = "f1", F2 = "f2", F3 = "f3", F4 = "f4", F5 = "f5", F6 = "f6", F7 = "f7", F8 = "f8", F9 = "f9", F10 = "f10",
        F11 = "f11", F12 = "f12",
        Left = "left", Right = "right", Up = "up", Down = "down", Space = "space", Enter = "enter", Escape = "escape",
        Tab = "tab", Backspace = "backspace", Insert = "insert", Delete = "delete", Home = "home", End = "end",
        PageUp = "page_up", PageDown = "page_down",
        Minus = "minus", Equals = "equals", LeftBracket = "left_bracket", RightBracket = "right_bracket",
        Backslash = "backslash", Semicolon = "semicolon", Apostrophe = "apostrophe", Grave = "grave", Comma = "comma",
        Period = "period", Slash = "slash",
        LeftShift = "left_shift", RightShift = "right_shift", LeftCtrl = "left_ctrl", RightCtrl = "right_ctrl",
        LeftAlt = "left_alt", RightAlt = "right_alt", LeftSuper = "left_super", RightSuper = "right_super",
        CapsLock = "caps_lock", NumLock = "num_lock", ScrollLock = "scroll_lock", PrintScreen = "print_screen",
        Pause = "pause", Menu = "menu",
        Keypad0 = "keypad_0", Keypad1 = "keypad_1", Keypad2 = "keypad_2", Keypad3 = "keypad_3", Keypad4 = "keypad_4",
        Keypad5 = "keypad_5", Keypad6 = "keypad_6", Keypad7 = "keypad_7", Keypad8 = "keypad_8", Keypad9 = "keypad_9",
        KeypadPlus = "keypad_plus", KeypadMinus = "keypad_minus", KeypadMultiply = "keypad_multiply",
        KeypadDivide = "keypad_divide", KeypadPeriod = "keypad_period", KeypadEnter = "keypad_enter",
        MouseLeft = "mouse_left", MouseRight = "mouse_right", MouseMiddle = "mouse_middle", MouseBack = "mouse_back",
        MouseForward = "mouse_forward",
        PadSouth = "pad_south", PadEast = "pad_east", PadWest = "pad_west", PadNorth = "pad_north",
        PadLeft = "pad_left", PadRight = "pad_right", PadUp = "pad_up", PadDown = "pad_down", PadStart = "pad_start",
        PadSelect = "pad_select", PadGuide = "pad_guide",
        PadLeftShoulder = "pad_left_shoulder", PadRightShoulder = "pad_right_shoulder",
        PadLeftTrigger = "pad_left_trigger", PadRightTrigger = "pad_right_trigger", PadLeftStick = "pad_left_stick",
        PadRightStick = "pad_right_stick",
        LeftStickLeft = "left_stick_left", LeftStickRight = "left_stick_right", LeftStickUp = "left_stick_up",
        LeftStickDown = "left_stick_down", RightStickLeft = "right_stick_left", RightStickRight = "right_stick_right",
        RightStickUp = "right_stick_up", RightStickDown = "right_stick_down",
    }
}

impl Button {
    pub fn is_key(self) -> bool {
        self < Self::MouseLeft
    }

    pub fn is_mouse(self) -> bool {
        (Self::MouseLeft..Self::PadSouth).contains(&self)
    }

    pub fn is_pad(self) -> bool {
        self >= Self::PadSouth
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ButtonSet([u64; Button::ALL.len().div_ceil(64)]);

impl ButtonSet {
    pub fn of(buttons: &[Button]) -> Self {
        let mut set = Self::default();
        buttons.iter().for_each(|&button| set.set(button, true));
        set
    }

    pub fn contains(self, button: Button) -> bool {
        self.0[button as usize / 64] >> (button as usize % 64) & 1 == 1
    }

    pub fn set(&mut self, button: Button, present: bool) {
        let (word, bit) = (&mut self.0[button as usize / 64], 1 << (button as usize % 64));
        *word = if present { *word | bit } else { *word & !bit };
    }

    /// Says whether that changed anything.
    pub fn change(&mut self, button: Button, present: bool) -> bool {
        let was_present = self.contains(button);
        self.set(button, present);
        was_present != present
    }

    pub fn buttons(self) -> impl Iterator<Item = Button> {
        Button::ALL.iter().copied().filter(move |&button| self.contains(button))
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}
