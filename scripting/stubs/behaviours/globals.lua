---@meta

---Shared by every behaviour, and kept when the scene changes.
---@type table<any, any>
Global = {}

---Read-only. All of it follows game time.
---@class GameTime
---@field deltaTime number The scene's seconds in this tick.
---@field fixedDeltaTime number 1/60.
---@field fps integer The tick rate.
---@field timeInSeconds number
---@field osTime integer
GameTime = {}

---Keys by their place on a US keyboard.
---@class Key
---@field A integer
---@field B integer
---@field C integer
---@field D integer
---@field E integer
---@field F integer
---@field G integer
---@field H integer
---@field I integer
---@field J integer
---@field K integer
---@field L integer
---@field M integer
---@field N integer
---@field O integer
---@field P integer
---@field Q integer
---@field R integer
---@field S integer
---@field T integer
---@field U integer
---@field V integer
---@field W integer
---@field X integer
---@field Y integer
---@field Z integer
---@field Alpha0 integer
---@field Alpha1 integer
---@field Alpha2 integer
---@field Alpha3 integer
---@field Alpha4 integer
---@field Alpha5 integer
---@field Alpha6 integer
---@field Alpha7 integer
---@field Alpha8 integer
---@field Alpha9 integer
---@field Space integer
---@field Escape integer
---@field Enter integer
---@field Tab integer
---@field Backspace integer
---@field Left integer
---@field Right integer
---@field Up integer
---@field Down integer
---@field LShift integer
---@field RShift integer
---@field LCtrl integer
---@field RCtrl integer
---@field LAlt integer
---@field RAlt integer
Key = {}

---Fixed for the whole tick.
---@class Input
---@field MouseLeft integer
---@field MouseMiddle integer
---@field MouseRight integer
Input = {}

---Whether the key is held.
---@param key integer
---@return boolean
function Input.GetKey(key) end

---Whether the key was pressed in this tick.
---@param key integer
---@return boolean
function Input.GetKeyDown(key) end

---Whether the key was released in this tick.
---@param key integer
---@return boolean
function Input.GetKeyUp(key) end

---A key that is held.
---@return integer?
function Input.GetAnyKey() end

---A key that was pressed in this tick.
---@return integer?
function Input.GetAnyKeyDown() end

---A key that was released in this tick.
---@return integer?
function Input.GetAnyKeyUp() end

---Whether the button is held.
---@param button integer
---@return boolean
function Input.GetMouseButton(button) end

---Whether the button was pressed in this tick.
---@param button integer
---@return boolean
function Input.GetMouseButtonDown(button) end

---Whether the button was released in this tick.
---@param button integer
---@return boolean
function Input.GetMouseButtonUp(button) end

---Whether both are held.
---@param a integer
---@param b integer
---@return boolean
function Input.GetDoubleKey(a, b) end

---Whether both are held, and one was pressed in this tick.
---@param a integer
---@param b integer
---@return boolean
function Input.GetDoubleKeyDown(a, b) end

---@param key integer
---@return string
function Input.GetKeyName(key) end

---In screen pixels.
---@return Vector2
function Input.GetMousePosition() end

---The arguments go through `tostring`, with a space between them.
---@class Debug
Debug = {}

---Shows a line on the screen for 8 seconds, and prints it.
---@param ... any
function Debug.Print(...) end

---Writes a line to standard error.
---@param ... any
function Debug.LogInfo(...) end

---Writes a line to standard error.
---@param ... any
function Debug.LogWarning(...) end

---Writes a line to standard error.
---@param ... any
function Debug.LogError(...) end

---Writes a line to standard error.
---@param ... any
function Debug.LogCritical(...) end

---The open scene.
---@class Game
---@field gravity number Pulls entities to the ground, times their `gravityScale`. Default 0.
---@field levelName string Read-only.
Game = {}

---@param name string
---@return Entity?
function Game.FindEntity(name) end

---@param name string
---@return Entity[]
function Game.FindEntities(name) end

---@param tag string
---@return Entity?
function Game.FindEntityWithTag(tag) end

---@param tag string
---@return Entity[]
function Game.FindEntitiesWithTag(tag) end

---By its `id`, its sprite, or its sprite's `id` in the open scene.
---@param key integer|string|gw.Sprite
---@return Entity?
function Game.GetEntity(key) end

---@return Entity[]
function Game.GetEntities() end

---Opens a scene at the end of the tick.
---@param name string
function Game.LoadLevel(name) end
