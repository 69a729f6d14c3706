-- load, loadfile and dofile: source text only, and no file but the game's.

---@type fun(path: string, env?: table): function
local load_existing = ...
local stock_load, error, pcall, type = load, error, pcall, type

---@param path any
---@param caller string
local function check_path(path, caller)
  if type(path) ~= "string" then
    error("bad argument #1 to '" .. caller .. "' (string expected, got " .. type(path) .. ")", 3)
  end
end

---The environment travels as `...`, because Lua tells a nil one from none.
---@param chunk string|fun(): string?
---@param name? string
---@param _ any The mode, which is always text.
---@param ... table
---@return function?, string?
function _G.load(chunk, name, _, ...)
  if type(chunk) ~= "string" and type(chunk) ~= "function" then
    error("bad argument #1 to 'load' (string or function expected, got " .. type(chunk) .. ")", 2)
  end
  return stock_load(chunk, name, "t", ...)
end

---@param path string
---@param _ any The mode, which is always text.
---@param ... table
---@return function?, string?
function _G.loadfile(path, _, ...)
  check_path(path, "loadfile")
  local loaded, result = pcall(load_existing, path, ...)
  if loaded then
    return result
  end
  return nil, result --[[@as string]]
end

---@param path string
---@return any ...
function _G.dofile(path)
  check_path(path, "dofile")
  return load_existing(path)()
end
