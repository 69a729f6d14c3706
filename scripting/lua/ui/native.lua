-- What the widgets need from the engine beyond the public API. `src/api/ui.rs` fills this table in.

---@class ui.Native
---@field new_handle fun(metatable: table, events: string[]): any
---@field tie fun(handle: any, holder: any, target: any) It is valid while both are; with no holder it is removed.
---@field is_valid fun(handle: any): boolean
---@field subscribe fun(handle: any, event: string, handler: function): gw.Subscription
---@field notify fun(handle: any, name: string, event: table): boolean Gives whether anyone listens.
---@field drop_listeners fun(handle: any)
---@field owe_layout fun() Has the engine call `ui.settle` before it next draws.
---@field least_screen_size fun(): integer, integer The frame's size before it has grown to a window.
---@field unrounding fun(target: any): number, number How far a sprite or a composite is drawn from its `rect`.
---@field read fun(type_name: string, value: any): any, string? The value in its usual form, or nil and what is wrong.
---@field expected fun(what: string, value: any): string
---@field unknown fun(what: string, name: string, known: string[]): string
---@field warn fun(message: string)
---@field fail fun(message: string) Raises an error at the game's line.
return {}
