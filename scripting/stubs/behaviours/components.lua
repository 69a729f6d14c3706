---@meta

---In world pixels: x is right, z is down the screen, and y is height above the ground.
---@class Transform
---@field isValid boolean Read-only.
---@field position Vector3 The feet: the bottom centre of the sprite's rectangle.
---@field rotation Vector4 A quaternion. Only its turn about y, the facing, shows.
---@field scale Vector3 x and z are the sprite's width and height.
---@field forward Vector3 Read-only.
---@field right Vector3 Read-only.
---@field up Vector3 Read-only.
local Transform = {}

---@param by Vector3
function Transform:AddPosition(by) end

---Faces a point. Height is ignored unless `yawOnly` is false.
---@param target Vector3|Entity|Transform
---@param yawOnly? boolean
function Transform:LookAt(target, yawOnly) end

---A zero direction changes nothing.
---@param direction Vector3
---@param yawOnly? boolean
function Transform:LookDirection(direction, yawOnly) end

---@param target Vector3|Entity|Transform
---@return number
function Transform:DistanceTo(target) end

---Without height.
---@param target Vector3|Entity|Transform
---@return number
function Transform:DistanceTo2D(target) end

---@param target Vector3|Entity|Transform
---@return Vector3
function Transform:DirectionTo(target) end

---Without height.
---@param target Vector3|Entity|Transform
---@return Vector3
function Transform:DirectionTo2D(target) end

---The sprite's movement.
---@class Rigidbody
---@field isValid boolean Read-only.
---@field velocity Vector3 Pixels a second. Writing it ends a move or a follow.
---@field isStatic boolean The sprite's `immovable`. Gravity leaves it alone.
---@field mass number Default 1.
---@field gravityScale number Times `Game.gravity`. Default 9.8.
---@field friction number The pixels a second lost each second along the ground. Default 0.
---@field isGrounded boolean Whether its height is 0. Read-only.
local Rigidbody = {}

---@param by Vector3
function Rigidbody:AddVelocity(by) end

---Adds the impulse divided by the mass.
---@param impulse Vector3
function Rigidbody:AddImpulse(impulse) end

function Rigidbody:Stop() end

---One of an entity's pictures. With all its slots empty, it shows the sprite's own frame.
---@class Sprite
---@field isValid boolean Read-only.
---@field isActive boolean False hides it.
---@field offset Vector3 From the feet, turned with the facing.
---@field color Vector4 x, y and z multiply the picture. w has no effect.
---@field sideCount integer 0 for one side, 1 for eight and 2 for four.
---@field isStatic boolean Turns the picture with the facing, about the feet.
---@field mirrorSides boolean Swaps the east and west sides.
---@field alphaMode "blend"|"cutout" A cutout has no partial transparency.
---@field shownSlot integer The slot that the facing picks. Read-only.
---@field northTextureFileName string Slot 0: facing down the screen, the front view.
---@field northEastTextureFileName string Slot 1: facing down and right.
---@field eastTextureFileName string Slot 2: facing right.
---@field southEastTextureFileName string Slot 3: facing up and right.
---@field southTextureFileName string Slot 4: facing up, the back view.
---@field southWestTextureFileName string Slot 5: facing up and left.
---@field westTextureFileName string Slot 6: facing left.
---@field northWestTextureFileName string Slot 7: facing down and left.
local Sprite = {}

---Slots are 0 to 7.
---@param slot integer
---@return string
function Sprite:GetTextureFileName(slot) end

---@param slot integer
---@param fileName string
function Sprite:SetTextureFileName(slot, fileName) end

---@param slot integer
function Sprite:ClearTextureFileName(slot) end

function Sprite:ClearAllTextureFileNames() end

---The sprite's collision type and rectangle.
---@class Collider
---@field isValid boolean Read-only.
---@field isActive boolean
---@field isTrigger boolean
---@field scale Vector3 x and z are the rectangle's width and height. A new one stands on the feet.

---The sprite's animation.
---@class Flipbook
---@field isValid boolean Read-only.
---@field isPlaying boolean Read-only.
---@field flipbookFileName string The animation's name. A new one rewinds, and plays only if the last was playing.
---@field speed number Default 1; 0 or less freezes.
local Flipbook = {}

---Goes on, or starts the named animation unless it is playing.
---@param name? string
---@param restart? boolean
function Flipbook:Play(name, restart) end

function Flipbook:Pause() end

function Flipbook:Resume() end

---Rewinds, and shows the first frame.
function Flipbook:Stop() end

---The frame's place in the animation, from `"0"`; `""` with no animation.
---@return string
function Flipbook:GetFrame() end

---@param name string|integer
function Flipbook:SetFrame(name) end

---One voice, which ends with the sprite.
---@class AudioSource
---@field isValid boolean Read-only.
---@field soundFileName string A sound's key or path.
---@field gain number From 0 to 1.
---@field pitch number From 0.25 to 4.
---@field pan number From -1 to 1.
---@field looping boolean
---@field isPlaying boolean Read-only.
local AudioSource = {}

---Starts from the beginning, in place of what it was playing.
---@param name? string
function AudioSource:Play(name) end

---Plays once, over what it is playing.
---@param name? string
function AudioSource:PlayOneShot(name) end

function AudioSource:Pause() end

function AudioSource:Resume() end

function AudioSource:Stop() end
