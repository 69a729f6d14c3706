---@meta

---The engine. Times are in seconds and angles in degrees clockwise. Cells and frames count from 0, lists from 1.
---@class gw
---@field load? fun() A callback that the game may define. It runs once, after the top level of `main.lua`.
---@field update? fun(dt: number) A callback that the game may define. It runs every tick, and `dt` is always the length of a tick.
---@field reloaded? fun(path: string) A callback that the game may define, for when one of its files has been reloaded.
---@field args string[] The game's arguments from the command line.
---@field tick integer The number of this tick: 0 in `gw.load` and 1 in the first update. Read-only.
---@field time number Seconds of ticks so far, whether paused or not. Read-only.
---@field paused boolean Freezes the scene and its cameras. `gw.update`, input and view drawings go on.
---@field time_scale number The speed of the scene, from 0 to 1000. Default 1.
---@field background gw.Color What is behind every view. It starts as `background` in `game.json`.
---@field filter gw.Filter How scaled and rotated pictures are sampled. It starts as `filter` in `game.json`.
---@field on fun(event: "sprite_created", handler: fun(event: gw.SpriteCreatedEvent), options?: gw.Listening): gw.Subscription A sprite has been made.
---@field on fun(event: "scene_opened", handler: fun(event: gw.SceneOpenedEvent), options?: gw.Listening): gw.Subscription A scene has been opened.
---@field on fun(event: "quit", handler: fun(event: table), options?: gw.Listening): gw.Subscription The game is ending.
---@field on fun(event: "error", handler: fun(event: { message: string, traceback: string }), options?: gw.Listening): gw.Subscription An error is ending a shipped game. The handler may still write a save.
gw = {}

---The size of the logical frame, in pixels, whatever the size of the window.
---@return integer width
---@return integer height
function gw.screen_size() end

---Ends the game after this tick. The first status given stands.
---@param status? integer From 0 to 255. Default 0.
function gw.quit(status) end

---What the game asks of its window. In a headless run these are stored and have no effect.
---@class gw.window
---@field title string It starts as `title` in `game.json`.
---@field fullscreen boolean Default false.
---@field cursor_visible boolean Default true.
---@field text_input boolean Turns on the system's input method, which may then keep keys from the game. Default false.
gw.window = {}

---Says where typed text is shown, in screen pixels, so that an input method puts its candidates beside it.
---@param x number
---@param y number
---@param w number
---@param h number
function gw.window.set_text_input_rect(x, y, w, h) end

---@class gw.SpriteCreatedEvent
---@field sprite gw.Sprite
---@field target gw.Sprite The same sprite.

---@class gw.SceneOpenedEvent
---@field scene gw.Scene
---@field target gw.Scene The same scene.

---The options of `gw.on`.
---@class gw.Listening
---@field owner? gw.Object The subscription ends when this is removed.
