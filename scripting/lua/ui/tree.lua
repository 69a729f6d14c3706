-- Which widgets there are, what holds what, and the one order in which they are drawn and hit.

local native = require "ui.native"

---A widget's own state. Its properties are fields too, and the game holds only `handle`.
---@class ui.Widget
---@field class ui.Class
---@field handle any
---@field parent? ui.Widget
---@field opener? ui.Widget The widget whose drop-down or keyboard this is.
---@field children ui.Widget[]
---@field look ui.Look
---@field x? number With `y`: the position that it was given, which overrules its anchor on that axis.
---@field y? number
---@field left number With `top`, `width` and `height`: where it is on its surface.
---@field top number
---@field width number
---@field height number
---@field [string] any

local tree = {}

local OPENED_Z = 30450

---The widgets that are in no container, from back to front: by z, then by when they were made, shown or activated.
---@type ui.Widget[]
tree.roots = {}

---@type table<any, ui.Widget>
tree.by_handle = setmetatable({}, { __mode = "k" })

---@param w ui.Widget
function tree.unlink(w)
  local list = w.parent and w.parent.children or tree.roots
  for index = #list, 1, -1 do
    if list[index] == w then
      table.remove(list, index)
      break
    end
  end
  w.parent = nil
end

---Puts a widget last in a container, or else in front of the others of its z.
---@param w ui.Widget
---@param parent ui.Widget?
function tree.link(w, parent)
  w.parent = parent
  if parent then
    parent.children[#parent.children + 1] = w
    tree.each(w, function(inner) inner.surface = parent.surface end)
  else
    local index = #tree.roots
    while index > 0 and tree.roots[index].z > w.z do index = index - 1 end
    table.insert(tree.roots, index + 1, w)
  end
  local holder = parent or w.opener
  native.tie(w.handle, holder and holder.handle or w.surface, w.lasts_with)
end

---Visits a widget and then all that is in it.
---@param w ui.Widget
---@param visit fun(w: ui.Widget)
function tree.each(w, visit)
  visit(w)
  for _, child in ipairs(w.children) do tree.each(child, visit) end
end

---A copy of the roots, for loops that run the game's handlers.
---@return ui.Widget[]
function tree.snapshot() return table.move(tree.roots, 1, #tree.roots, 1, {}) end

---@param w ui.Widget
---@return ui.Widget
function tree.root_of(w) return w.parent and tree.root_of(w.parent) or w end

---@param w ui.Widget?
---@param outer ui.Widget
---@return boolean
function tree.is_within(w, outer)
  while w and w ~= outer do w = w.parent or w.opener end
  return w ~= nil
end

---The z of what a widget opens: above it, and above dialogs and toasts.
---@param w ui.Widget
---@return number
function tree.z_above(w) return math.max(tree.root_of(w).z + 1, OPENED_Z) end

---@param w ui.Widget
---@return boolean
function tree.is_valid(w) return native.is_valid(w.handle) end

---Whether the player can see it.
---@param w ui.Widget
---@return boolean
function tree.is_shown(w)
  if not w.visible or w.concealed then return false end
  if w.parent then return not w.removed and tree.is_shown(w.parent) end
  local surface = w.surface
  return tree.is_valid(w) and surface.visible and (surface.kind == "view" or surface.scene == gw.scene)
end

---@param w ui.Widget
---@return boolean
function tree.is_enabled(w) return w.enabled and (not w.parent or tree.is_enabled(w.parent)) end

---The frontmost modal widget that is shown.
---@return ui.Widget?
function tree.modal()
  for index = #tree.roots, 1, -1 do
    local root = tree.roots[index]
    if root.modal and tree.is_shown(root) then return root end
  end
end

---Whether input may reach it.
---@param w ui.Widget
---@return boolean
function tree.is_usable(w)
  if not (tree.is_shown(w) and tree.is_enabled(w)) then return false end
  local modal = tree.modal()
  return not modal or tree.is_within(w, modal)
end

---Tells a widget's listeners. They may do anything, such as remove it.
---@param w ui.Widget
---@param name string
---@param event table?
---@return boolean is_handled Whether a handler marked it so.
---@return boolean is_heard
function tree.emit(w, name, event)
  event = event or {}
  event.target = w.handle
  local is_heard = native.notify(w.handle, name, event)
  return event.handled == true, is_heard
end

return tree
