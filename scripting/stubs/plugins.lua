---@meta

---Registers hooks, which run in the order added, and calls `load`. A table or a name that is already registered is
---passed over, and gives the plugin that has it.
---@param plugin gw.PluginOptions
---@return gw.Plugin
function gw.add_plugin(plugin) end

---@class gw.PluginOptions: gw.ObjectOptions
---@field version? string
---@field on_error? "disable"|"stop" Whether a hook's error is logged and ends the plugin's hooks (the default), or is an error of the game's.
---@field load? fun(plugin: gw.Plugin) Runs at once.
---@field input? fun(event: gw.InputEvent): boolean? Runs for each input event, as the tick begins. Returning true takes the event from the game and from later plugins.
---@field before_tick? fun(dt: number) Runs after the input and before `gw.update`.
---@field after_tick? fun(dt: number) Runs after the `"post"` timers.
---@field before_draw? fun(dt: number) Runs last in every tick, whether or not a frame is then drawn.
---@field after_draw? fun(dt: number) Runs before the next tick or the game's end, and so after any frame.
---@field shutdown? fun() Runs after the `quit` event.

---Registered hooks. Removing it ends them, and does not call `shutdown`.
---@class gw.Plugin: gw.Object
---@field version? string Read-only.
---@field failed boolean Whether an error has ended its hooks. Read-only.

---The table that `gw.on` would give, with the event's name.
---@class gw.InputEvent: gw.KeyEvent, gw.TextEvent, gw.PointerButtonEvent, gw.FocusEvent, gw.PadEvent, gw.SwipeEvent, gw.PinchEvent
---@field type string Such as `"key_down"`.
