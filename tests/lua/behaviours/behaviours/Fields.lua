public number speed = -1.5
public int count = 3 public bool armed = true
public string title = "public int no = 1" -- public int neither = 2
public Vector3 aim = Vector3(0, 1,
  -2)
public Vector4 glow
public enum(Idle, Walk, Run) gait = Walk
public Key use = Key.E
public Entity target
public Script friend = nil
public Transform anchor
public Texture skin
public float zero

countAtLoad = count
local public = { public = 1 }
public.public = 2
_G.ordinary = public.public

local secret = 0

function Bump(self, by)
  secret = secret + by
  return secret, self
end

function Fail() return nothing.here end
