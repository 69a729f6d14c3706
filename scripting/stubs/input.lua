---@meta

---@class gw
---@field on fun(event: "key_down", handler: fun(event: gw.KeyEvent)): gw.Subscription A key has gone down. Holding it does not repeat this.
---@field on fun(event: "key_up", handler: fun(event: gw.KeyEvent)): gw.Subscription A key has come up.
---@field on fun(event: "text", handler: fun(event: gw.TextEvent)): gw.Subscription Characters have been typed.
---@field on fun(event: "pointer_down", handler: fun(event: gw.PointerButtonEvent)): gw.Subscription A mouse button has gone down.
---@field on fun(event: "pointer_up", handler: fun(event: gw.PointerButtonEvent)): gw.Subscription A mouse button has come up.
---@field on fun(event: "pointer_move", handler: fun(event: gw.PointerEvent)): gw.Subscription The pointer has moved.
---@field on fun(event: "wheel", handler: fun(event: gw.WheelEvent)): gw.Subscription The wheel has turned.
---@field on fun(event: "focus", handler: fun(event: gw.FocusEvent)): gw.Subscription The window has gained or lost focus. Losing it releases everything.

---Keys, buttons and actions. Their state is fixed for the whole tick.
---@class gw.input
gw.input = {}

---Whether it is held. A press shorter than a tick is down for that one tick.
---@param name gw.Button|string A button or an action.
---@return boolean
function gw.input.down(name) end

---Whether it went down in this tick.
---@param name gw.Button|string A button or an action.
---@return boolean
function gw.input.pressed(name) end

---Whether it came up in this tick.
---@param name gw.Button|string A button or an action.
---@return boolean
function gw.input.released(name) end

---1 while only `positive` is down, -1 while only `negative` is, and otherwise 0.
---@param negative gw.Button|string
---@param positive gw.Button|string
---@return number
function gw.input.axis(negative, positive) end

---Where the pointer is, in screen pixels. It may be outside the frame.
---@return number x
---@return number y
function gw.input.pointer() end

---The notches that the wheel turned in this tick: positive to the right, and away from the player.
---@return number x
---@return number y
function gw.input.wheel() end

---Defines or replaces an action, which is down while any of its buttons is. It hides a key of the same name.
---@param action string
---@param buttons gw.Button[]
function gw.input.bind(action, buttons) end

---@class gw.KeyEvent
---@field key gw.Button

---@class gw.TextEvent
---@field text string What was typed, after the keyboard's layout is applied.

---@class gw.PointerEvent
---@field x number In screen pixels.
---@field y number In screen pixels.

---@class gw.PointerButtonEvent: gw.PointerEvent
---@field button gw.Button Such as `"mouse_left"`.

---@class gw.WheelEvent
---@field x number Notches to the right.
---@field y number Notches away from the player.

---@class gw.FocusEvent
---@field focused boolean

---A key by its position on a US keyboard, a mouse button or a pad control.
---@alias gw.Button "a"|"b"|"c"|"d"|"e"|"f"|"g"|"h"|"i"|"j"|"k"|"l"|"m"|"n"|"o"|"p"|"q"|"r"|"s"|"t"|"u"|"v"|"w"|"x"|"y"|"z"|"0"|"1"|"2"|"3"|"4"|"5"|"6"|"7"|"8"|"9"|"f1"|"f2"|"f3"|"f4"|"f5"|"f6"|"f7"|"f8"|"f9"|"f10"|"f11"|"f12"|"left"|"right"|"up"|"down"|"space"|"enter"|"escape"|"tab"|"backspace"|"insert"|"delete"|"home"|"end"|"page_up"|"page_down"|"minus"|"equals"|"left_bracket"|"right_bracket"|"backslash"|"semicolon"|"apostrophe"|"grave"|"comma"|"period"|"slash"|"left_shift"|"right_shift"|"left_ctrl"|"right_ctrl"|"left_alt"|"right_alt"|"left_super"|"right_super"|"caps_lock"|"num_lock"|"scroll_lock"|"print_screen"|"pause"|"menu"|"keypad_0"|"keypad_1"|"keypad_2"|"keypad_3"|"keypad_4"|"keypad_5"|"keypad_6"|"keypad_7"|"keypad_8"|"keypad_9"|"keypad_plus"|"keypad_minus"|"keypad_multiply"|"keypad_divide"|"keypad_period"|"keypad_enter"|"mouse_left"|"mouse_right"|"mouse_middle"|"mouse_back"|"mouse_forward"|"pad_south"|"pad_east"|"pad_west"|"pad_north"|"pad_left"|"pad_right"|"pad_up"|"pad_down"|"pad_start"|"pad_select"|"pad_guide"|"pad_left_shoulder"|"pad_right_shoulder"|"pad_left_trigger"|"pad_right_trigger"|"pad_left_stick"|"pad_right_stick"|"left_stick_left"|"left_stick_right"|"left_stick_up"|"left_stick_down"|"right_stick_left"|"right_stick_right"|"right_stick_up"|"right_stick_down"
