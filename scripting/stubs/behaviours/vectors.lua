---@meta

---@class Vector2
---@field x number
---@field y number
---@field length number Read-only.
---@field lengthSquared number Read-only.
---@field normalized Vector2 Read-only.
---@operator add(Vector2): Vector2
---@operator sub(Vector2): Vector2
---@operator mul(Vector2|number): Vector2
---@operator div(Vector2|number): Vector2
---@operator unm: Vector2

---Takes every component, or none for zeros.
---@param x? number
---@param y? number
---@return Vector2
function Vector2(x, y) end

---@class Vector3
---@field x number
---@field y number
---@field z number
---@field length number Read-only.
---@field lengthSquared number Read-only.
---@field normalized Vector3 Read-only.
---@operator add(Vector3): Vector3
---@operator sub(Vector3): Vector3
---@operator mul(Vector3|number): Vector3
---@operator div(Vector3|number): Vector3
---@operator unm: Vector3

---Takes every component, or none for zeros.
---@param x? number
---@param y? number
---@param z? number
---@return Vector3
function Vector3(x, y, z) end

---@class Vector4
---@field x number
---@field y number
---@field z number
---@field w number
---@operator add(Vector4): Vector4
---@operator sub(Vector4): Vector4
---@operator mul(Vector4|number): Vector4
---@operator div(Vector4|number): Vector4
---@operator unm: Vector4

---Takes every component, or none for zeros.
---@param x? number
---@param y? number
---@param z? number
---@param w? number
---@return Vector4
function Vector4(x, y, z, w) end
