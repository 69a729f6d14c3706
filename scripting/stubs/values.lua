---@meta

---`"#rrggbb"`, `"#rrggbbaa"`, or `{ r, g, b, a }` in 0..1, where `a` is optional. A colour reads back as a string.
---@alias gw.Color string|number[]|{ r: number, g: number, b: number, a: number? }

---Two numbers: `{ x, y }` or `{ width, height }`.
---@alias gw.Pair number[]

---A rectangle: `{ x, y, width, height }`.
---@alias gw.Area number[]

---Pixels on each side: by name, where a side left out is 0; as `{ left, top, right, bottom }`; or one number for all.
---@alias gw.Sides number|number[]|{ left: number?, top: number?, right: number?, bottom: number? }

---@alias gw.AlignX "left"|"center"|"right"

---@alias gw.AlignY "top"|"middle"|"bottom"

---How a picture is combined with what is beneath it.
---@alias gw.Blend "normal"|"add"|"multiply"|"screen"

---How a scaled or rotated picture is sampled.
---@alias gw.Filter "nearest"|"linear"
