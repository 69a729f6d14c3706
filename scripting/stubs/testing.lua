---@meta

---Tests only. Declares a test, which runs in a fresh engine after the game's own start-up.
---@param name string
---@param body fun()
function gw.test(name, body) end

---Tests only. Runs ticks.
---@param count? integer Default 1.
function gw.step(count) end

---Tests only. Fails unless the values are equal. Tables are compared deeply.
---@param actual any
---@param expected any
---@param tolerance? number How far numbers may differ, at every depth. Default 0.
function gw.expect(actual, expected, tolerance) end

---Tests only. Draws the present state and gives the colour of one screen pixel, in 0..255.
---@param x number
---@param y number
---@return integer r
---@return integer g
---@return integer b
function gw.pixel(x, y) end

---Tests only. Draws the present state, and fails unless it equals `tests/NAME.png`.
---@param name string
function gw.expect_picture(name) end

---Tests only. Holds a button, or an action's first button, from the next tick until it is released.
---@param name gw.Button|string
function gw.input.press(name) end

---Tests only. Lets go of a button, or all of an action's, in the next tick.
---@param name gw.Button|string
function gw.input.release(name) end

---Tests only. Moves the pointer to a screen pixel in the next tick.
---@param x number
---@param y number
function gw.input.set_pointer(x, y) end

---Tests only. Turns the wheel by these notches in the next tick.
---@param x number
---@param y number
function gw.input.scroll(x, y) end

---Tests only. Raises a `text` event in the next tick. No key goes down.
---@param text string
function gw.input.type(text) end

---Tests only. Gives the window focus, or takes it away, in the next tick.
---@param focused boolean
function gw.input.set_focus(focused) end
