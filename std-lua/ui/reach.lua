-- Which widgets the player can get at.

local roots = require("ui.roots")
local widget = require("ui.widget")

local reach = {}

---The widget around one, or nil if there is none or it has been destroyed.
---@param self neap.Widget
---@return neap.Widget?
function reach.parent_of(self) return self.alive and self.parent or nil end

---Whether `inner` is `outer`, or lies in it.
---@param outer neap.Widget
---@param inner neap.Widget?
---@return boolean
function reach.contains(outer, inner)
  while inner and inner ~= outer do
    inner = reach.parent_of(inner)
  end
  return inner ~= nil
end

---The first of `self` and the widgets around it that passes the test.
---@generic T
---@param self neap.Widget?
---@param test fun(widget: neap.Widget, detail: T): any
---@param detail? T
---@return neap.Widget?
function reach.nearest(self, test, detail)
  while self and self.alive do
    if test(self, detail) then return self end
    self = reach.parent_of(self)
  end
  return nil
end

---The topmost modal root that takes input.
---@return WidgetRoot?
function reach.modal()
  for index = #roots.all, 1, -1 do
    local root = roots.all[index]
    if root.modal and root.shown and root.interactive then return root end
  end
  return nil
end

---Whether a root takes input, and no modal one lies above it.
---@param root WidgetRoot?
---@return boolean
function reach.is_open(root)
  for index = #roots.all, 1, -1 do
    local other = roots.all[index]
    if other.shown and other.interactive then
      if other == root then return true end
      if other.modal then break end
    end
  end
  return false
end

---@param self neap.Widget
---@return boolean
local function is_hidden(self) return not self.visible end

---Whether it is alive, and it and all around it are visible, whatever the state of its root.
---@param self neap.Widget
---@return boolean
function reach.is_visible(self) return self.alive and not reach.nearest(self, is_hidden) end

---Whether it is also enabled.
---@param self neap.Widget
---@return boolean
function reach.is_usable(self) return widget.is_enabled(self) and reach.is_visible(self) end

---Whether input can reach it now.
---@param self neap.Widget
---@return boolean
function reach.is_reachable(self) return reach.is_usable(self) and reach.is_open(roots.of(self)) end

---@param self neap.Widget
---@return number x, number y
function reach.middle(self)
  local x, y, width, height = self:rect()
  return x + width / 2, y + height / 2
end

return reach
