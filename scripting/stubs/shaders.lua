---@meta

---Makes a shader. Each has values of its own for its parameters, and any number of things can share one.
---@param name string A `.wgsl` file of the game's, or `"flash"`, `"outline"`, `"palette"`, `"dissolve"`, `"grayscale"`, `"blur"`, `"bloom"`, `"crt"` or `"ripple"`.
---@param parameters? table<string, any> The first values of its properties.
---@return gw.Shader
function gw.shader(name, parameters) end

---A WGSL effect. Each field of its `Params` is a property too, and can be tweened. It lasts while anything holds it.
---@class gw.Shader: gw.Object
---@field image? gw.Frame What `image(uv)` samples. Default nil: nothing.
---@field margin number How many pixels it may draw outside a sprite or a drawing, up to 256. Default 0, or what a built-in one needs.
---@field [string] any

---One shader, or up to 8 that run in order.
---@alias gw.Shaders gw.Shader|gw.Shader[]

---@class gw.Sprite
---@field shader? gw.Shaders Takes its frame, at the frame's own size. Default nil.
local Sprite = {}

---Gives it one colour all over, which fades back to its own.
---@param options? gw.FlashOptions
function Sprite:flash(options) end

---@class gw.FlashOptions
---@field color? gw.Color Its alpha is how strong it starts. Default white.
---@field duration? number Seconds. Default 0.2.
---@field easing? gw.Easing Default `"linear"`.

---@class gw.Drawing
---@field shader? gw.Shaders Takes it as it would be on the screen. Default nil.

---@class gw.Stage
---@field shader? gw.Shaders Takes all that it shows, as one picture of the view's size. Default nil.

---@class gw.SpriteOptions
---@field shader? gw.Shaders

---@class gw.DrawingOptions
---@field shader? gw.Shaders

---@class gw.LayerOptions
---@field shader? gw.Shaders

---@class gw.ViewOptions
---@field shader? gw.Shaders
