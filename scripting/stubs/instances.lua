---@meta

---@class gw.Surface
local Surface = {}

---Adds a drawing of many small pictures that move by themselves, such as clouds or snow.
---@param options? gw.InstancesOptions
---@return gw.Instances
function Surface:add_instances(options) end

---Many pictures, clipped to its rectangle if it has a size. Each tick they move and spin, and then the hooks run.
---@class gw.Instances: gw.Drawing
---@field frame? gw.Frame For the instances that have none of their own.
---@field filter? gw.Filter Default nil: `gw.filter`.
---@field count integer How many it has. Writing it adds instances, or removes the newest.
---@field initialize? fun(instance: gw.Instance, index: integer) Called for each new instance, after its options are set.
---@field update? fun(instance: gw.Instance, dt: number) Called for each instance every tick.
---@field should_recycle? fun(instance: gw.Instance): boolean Asked next, if there is a `recycle` too.
---@field recycle? fun(instance: gw.Instance) Called when `should_recycle` says so, to start the instance anew.
local Instances = {}

---Adds an instance above the others, at the drawing's position unless it is given one.
---@param options? gw.InstanceOptions
---@return gw.Instance
function Instances:add(options) end

---Its instances, in draw order.
---@return gw.Instance[]
function Instances:instances() end

---@class gw.InstancesOptions: gw.DrawingOptions
---@field bounds? gw.Area Its position and size.
---@field frame? gw.Frame
---@field filter? gw.Filter
---@field count? integer
---@field initialize? fun(instance: gw.Instance, index: integer)
---@field update? fun(instance: gw.Instance, dt: number)
---@field should_recycle? fun(instance: gw.Instance): boolean
---@field recycle? fun(instance: gw.Instance)

---One picture of a `gw.Instances`, in the pixels of that drawing's layer or view.
---@class gw.Instance: gw.Object
---@field x number Its left edge.
---@field y number Its top edge.
---@field vx number In pixels a second.
---@field vy number In pixels a second.
---@field frame? gw.Frame Default: its drawing's.
---@field rotation number Degrees clockwise about its centre.
---@field spin number Degrees a second.
---@field tint gw.Color Multiplies its colours. Default white.
---@field opacity number From 0 to 1. Default 1.
---@field visible boolean Default true.
---@field tag any For the game's own use.
local Instance = {}

---Its top-left.
---@return number x
---@return number y
function Instance:position() end

---Moves its top-left.
---@param x number
---@param y number
function Instance:set_position(x, y) end

---Its size in pixels. Default: its frame's.
---@return number width
---@return number height
function Instance:size() end

---Gives it a size.
---@param width number
---@param height number
function Instance:set_size(width, height) end

---In pixels a second.
---@return number vx
---@return number vy
function Instance:velocity() end

---Sets its velocity in pixels a second.
---@param vx number
---@param vy number
function Instance:set_velocity(vx, vy) end

---Its position and size.
---@return number x
---@return number y
---@return number width
---@return number height
function Instance:rect() end

---@class gw.InstanceOptions: gw.ObjectOptions
---@field x? number
---@field y? number
---@field vx? number
---@field vy? number
---@field position? gw.Pair
---@field size? gw.Pair
---@field velocity? gw.Pair
---@field frame? gw.Frame
---@field rotation? number
---@field spin? number
---@field tint? gw.Color
---@field opacity? number
---@field visible? boolean
---@field tag? any
