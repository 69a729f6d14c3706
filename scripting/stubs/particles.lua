---@meta

---@class gw.Surface
local Surface = {}

---Adds an empty pool of particles.
---@param options? gw.ParticlesOptions
---@return gw.Particles
function Surface:add_particles(options) end

---`{ min, max }`, from which each particle takes a value at random, or one number for all.
---@alias gw.Range number|number[]

---How particles are spread over an emitter's jitter.
---@alias gw.SpawnShape "rectangle"|"ellipse"|"ring"|"gaussian"

---A pool of particles. They and its emitters are in the pixels of its layer or view; its own position and size are its
---bounds. Its `blend` is `"add"` by default.
---@class gw.Particles: gw.Drawing
---@field capacity integer The most that can be alive; new ones are dropped while it is full. Default 2000, at most 1,000,000.
---@field count integer How many are alive. Read-only.
---@field emit_scale number Multiplies the rate of every emitter, so 0 lets the living finish. Default 1.
---@field tint gw.Color Multiplies the colour of new particles. Default white.
---@field frame? gw.Frame The picture of new particles. Default nil: circles.
---@field seed integer Writing it restarts the random numbers. By default it follows from the run's seed.
local Particles = {}

---Adds an emitter, which goes when the pool does.
---@param options? gw.EmitterOptions
---@return gw.Emitter
function Particles:add_emitter(options) end

---Its emitters, oldest first.
---@return gw.Emitter[]
function Particles:emitters() end

---Adds particles at once, as any emitter or a table of an emitter's options would make them.
---@param emitter gw.Emitter|gw.EmitterOptions
---@param count integer
---@param options? { position: gw.Pair? }
---@return integer added Fewer than `count` if the pool filled.
function Particles:burst(emitter, count, options) end

---Removes every live particle.
function Particles:clear() end

---A copy of a live particle, counting from the oldest.
---@param index integer
---@return gw.Particle?
function Particles:particle(index) end

---The acceleration of new particles, in pixels a second squared. Default 0, 400.
---@return number x
---@return number y
function Particles:gravity() end

---Changes the acceleration of new particles.
---@param x number
---@param y number
function Particles:set_gravity(x, y) end

---The rectangle outside which, past the cull margin, particles are removed. Nothing if there is none.
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function Particles:bounds() end

---Sets its position and size. With no arguments, no particle is removed for its position.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function Particles:set_bounds(x, y, width, height) end

---How far outside the bounds a particle may go. Default 32, 32.
---@return number x
---@return number y
function Particles:cull_margin() end

---Changes how far outside the bounds a particle may go.
---@param x number
---@param y number
function Particles:set_cull_margin(x, y) end

---@class gw.ParticlesOptions: gw.DrawingOptions
---@field bounds? gw.Area
---@field capacity? integer
---@field gravity? gw.Pair
---@field cull_margin? gw.Pair
---@field emit_scale? number
---@field tint? gw.Color
---@field frame? gw.Frame
---@field seed? integer

---One particle. An `on_spawn` hook may change any field.
---@class gw.Particle
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field gravity_x number
---@field gravity_y number
---@field age number In seconds.
---@field life number The age at which it goes.
---@field size number A circle's radius, or the longer side of a frame, at birth.
---@field end_size? number
---@field rotation number
---@field spin number
---@field max_speed? number
---@field damping number
---@field color gw.Color
---@field end_color? gw.Color
---@field tint gw.Color
---@field fade boolean
---@field blend gw.Blend
---@field frame? gw.Frame

---An emitter or a reveal source: a point in pixels that shows nothing itself.
---@class gw.Spot: gw.Object
---@field x number
---@field y number
---@field lifetime? number The seconds until it is removed. Default nil: never.
local Spot = {}

---Its centre.
---@return number x
---@return number y
function Spot:position() end

---Moves its centre.
---@param x number
---@param y number
function Spot:set_position(x, y) end

---Keeps it on the centre of a target until that is removed, as a drawing's `follow` does.
---@param target gw.FollowTarget
---@param options? gw.FollowOptions
function Spot:follow(target, options) end

---Ends any follow.
function Spot:unfollow() end

---@class gw.SpotOptions: gw.ObjectOptions
---@field x? number
---@field y? number
---@field position? gw.Pair
---@field lifetime? number
---@field follow? gw.Sprite|gw.Composite|gw.Drawing

---Makes particles. Each takes a copy of the settings, so a change leaves the living alone. Until it is given a position,
---it keeps to the centre of its pool.
---@class gw.Emitter: gw.Spot
---@field particles gw.Particles Its pool. Read-only.
---@field enabled boolean Whether it emits by itself. Default true.
---@field rate number Particles a second. Default 200.
---@field spawn_shape gw.SpawnShape Default `"rectangle"`.
---@field inner_fraction number The inner radius of a ring, as a share of the jitter. Default 0.9.
---@field deviation number The standard deviation of a gaussian, as a share of the jitter. Default 0.45.
---@field max_speed? number In pixels a second. Default nil: none, as is 0 or less.
---@field damping number Each second, velocity is multiplied by e to the minus this. Default 0.
---@field color gw.Color Default `"#c8c8ff"`.
---@field end_color? gw.Color The colour that a particle has reached when its life ends. Default nil: `color`.
---@field fade boolean Whether alpha falls to 0 over a particle's life. Default true.
---@field tint? gw.Color Default nil: its pool's.
---@field frame? gw.Frame Default nil: its pool's.
---@field blend? gw.Blend Default nil: its pool's.
---@field on_spawn? fun(particle: gw.Particle) Called with each new particle, last of all.
---@field on_update? fun(emitter: gw.Emitter, dt: number) Called in each tick before it emits.
---@field on fun(self: gw.Emitter, event: "removed", handler: fun(event: gw.Event)): gw.Subscription It has been removed.
local Emitter = {}

---Half the width and height of where particles start. Default 0, 0. With one of them 0, the shape is a line.
---@return number x
---@return number y
function Emitter:jitter() end

---Changes where particles start.
---@param x number
---@param y number
function Emitter:set_jitter(x, y) end

---Its own gravity. By default nothing: its pool's.
---@return number? x
---@return number? y
function Emitter:gravity() end

---Replaces its pool's gravity, or with no arguments goes back to that.
---@param x? number
---@param y? number
function Emitter:set_gravity(x, y) end

---The seconds that a particle lives. Default 0.6 to 1.4.
---@return number min
---@return number max
function Emitter:life() end

---Changes the range of lives.
---@param min number
---@param max? number
function Emitter:set_life(min, max) end

---The velocity across at birth, in pixels a second. Default -120 to 120.
---@return number min
---@return number max
function Emitter:vx() end

---Changes the range of velocities across.
---@param min number
---@param max? number
function Emitter:set_vx(min, max) end

---The velocity down at birth, in pixels a second. Default -300 to -180.
---@return number min
---@return number max
function Emitter:vy() end

---Changes the range of velocities down.
---@param min number
---@param max? number
function Emitter:set_vy(min, max) end

---The speed at birth, which with `angle` takes the place of `vx` and `vy`. By default nothing.
---@return number? min
---@return number? max
function Emitter:speed() end

---Changes the range of speeds, or with no arguments takes it away.
---@param min? number
---@param max? number
function Emitter:set_speed(min, max) end

---The direction of `speed`, in degrees clockwise from the right. Default 0 to 360.
---@return number min
---@return number max
function Emitter:angle() end

---Changes the range of directions.
---@param min number
---@param max? number
function Emitter:set_angle(min, max) end

---A circle's radius, or the longer side of a frame, at birth. Default 3 to 7.
---@return number min
---@return number max
function Emitter:particle_size() end

---Changes the range of sizes at birth.
---@param min number
---@param max? number
function Emitter:set_particle_size(min, max) end

---The size when life ends. By default nothing: a circle grows by half, and a frame stays as it is.
---@return number? min
---@return number? max
function Emitter:end_size() end

---Changes the range of last sizes, or with no arguments takes it away.
---@param min? number
---@param max? number
function Emitter:set_end_size(min, max) end

---A frame's angle at birth, in degrees clockwise. Default 0 to 360.
---@return number min
---@return number max
function Emitter:rotation() end

---Changes the range of angles at birth.
---@param min number
---@param max? number
function Emitter:set_rotation(min, max) end

---How fast a frame turns, in degrees a second. Default -180 to 180.
---@return number min
---@return number max
function Emitter:spin() end

---Changes the range of spins.
---@param min number
---@param max? number
function Emitter:set_spin(min, max) end

---@class gw.EmitterOptions: gw.SpotOptions
---@field enabled? boolean
---@field rate? number
---@field life? gw.Range
---@field vx? gw.Range
---@field vy? gw.Range
---@field speed? gw.Range
---@field angle? gw.Range
---@field particle_size? gw.Range
---@field end_size? gw.Range
---@field rotation? gw.Range
---@field spin? gw.Range
---@field jitter? gw.Pair
---@field spawn_shape? gw.SpawnShape
---@field inner_fraction? number
---@field deviation? number
---@field gravity? gw.Pair
---@field max_speed? number
---@field damping? number
---@field color? gw.Color
---@field end_color? gw.Color
---@field fade? boolean
---@field tint? gw.Color
---@field frame? gw.Frame
---@field blend? gw.Blend
---@field on_spawn? fun(particle: gw.Particle)
---@field on_update? fun(emitter: gw.Emitter, dt: number)
