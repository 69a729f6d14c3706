-- A stable table.sort: a merge sort over short runs sorted by insertion.
--
-- It is in Lua because Lua calls a comparator faster than C does. Every loop is bounded by positions alone, so an
-- inconsistent comparator gives some order of the same elements, and one that fails loses none.
--
-- Each step comes twice, with a comparator and with `<`: a call for each `<` would double the time.

local error, type, move, tointeger = error, type, table.move, math.tointeger

local RUN = 6
local LONGEST = 0x7ffffffe

---@alias Less fun(a: any, b: any): any

---Sorts list[first..last] by swaps, so that the list is whole whenever the comparator runs.
---@param list any[]
---@param first integer
---@param last integer
---@param less? Less
local function insertion_sort(list, first, last, less)
  if less then
    for next = first + 1, last do
      local item = list[next]
      for at = next - 1, first, -1 do
        local before = list[at]
        if not less(item, before) then break end
        list[at], list[at + 1] = item, before
      end
    end
  else
    for next = first + 1, last do
      local item = list[next]
      for at = next - 1, first, -1 do
        local before = list[at]
        if item < before then
          list[at], list[at + 1] = item, before
        else
          break
        end
      end
    end
  end
end

---Merges from[first..middle] and from[middle + 1..last] into the same places of `to`. Ties go to the left.
---@param from any[]
---@param to any[]
---@param first integer
---@param middle integer
---@param last integer
---@param less? Less
local function merge(from, to, first, middle, last, less)
  local i, j = first, middle + 1
  local left, right = from[i], from[j]
  if less then
    if less(right, from[middle]) then
      for at = first, last do
        if less(right, left) then
          to[at], j = right, j + 1
          if j > last then break end
          right = from[j]
        else
          to[at], i = left, i + 1
          if i > middle then break end
          left = from[i]
        end
      end
    end
  elseif right < from[middle] then
    for at = first, last do
      if right < left then
        to[at], j = right, j + 1
        if j > last then break end
        right = from[j]
      else
        to[at], i = left, i + 1
        if i > middle then break end
        left = from[i]
      end
    end
  end
  local shift = j - middle - 1
  for at = i, middle do to[at + shift] = from[at] end
  for at = j, last do to[at] = from[at] end
end

---Sorts to[first..last], given that `from` holds the same elements there. The two swap roles at each level.
---@param from any[]
---@param to any[]
---@param first integer
---@param last integer
---@param less? Less
local function merge_sort(from, to, first, last, less)
  if last - first < RUN then
    return insertion_sort(to, first, last, less)
  end
  local middle = (first + last) // 2
  merge_sort(to, from, first, middle, less)
  merge_sort(to, from, middle + 1, last, less)
  return merge(from, to, first, middle, last, less)
end

---@param list any[]
---@param less? Less
local function sort(list, less)
  if type(list) ~= "table" then
    error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 2)
  elseif less ~= nil and type(less) ~= "function" then
    error("bad argument #2 to 'sort' (function expected, got " .. type(less) .. ")", 2)
  end
  local count = tointeger(#list) or error("object length is not an integer", 2)
  if count <= 2 * RUN then
    return insertion_sort(list, 1, count, less)
  elseif count > LONGEST then
    error("bad argument #1 to 'sort' (array too big)", 2)
  end
  local sorted = move(list, 1, count, 1, {})
  merge_sort(move(sorted, 1, count, 1, {}), sorted, 1, count, less)
  move(sorted, 1, count, 1, list)
end

rawset(table, "sort", sort)
