-- Shortcuts: an action or a control that clicks a widget, wherever the focus is.

local failure = require("core.failure")
local input = require("native.input")
local native = require("native.gate")
local reach = require("ui.reach")
local reactions = require("ui.reactions")
local roles = require("ui.roles")
local roots = require("ui.roots")
local scope = require("core.scope")
local tree = require("ui.tree")
local widget = require("ui.widget")

local shortcuts = {}

---@class neap.WidgetSpec
---@field shortcut? string|neap.Observable An action or a control that clicks it, wherever the focus is.

---Those that have had one, oldest first.
---@type neap.Widget[]
local holders = {}

---@param self neap.Widget
local function forget(self) table.remove(holders, tree.index_of(holders, self)) end

widget.extend("neap.WidgetSpec", {
  shortcut = {
    verify = function(name)
      local source, why = input.find(name)
      if not source then failure.raise("Widget: 'shortcut' has an %s", why) end
    end,
    apply = function(self)
      if tree.index_of(holders, self) then return end
      holders[#holders + 1] = self
      scope.defer(self, forget, self)
    end,
  },
})

---Clicks the widget, in the highest root, whose shortcut this press is. Gives whether there was one.
---@param control integer
---@return boolean
function shortcuts.press(control)
  local best, highest = nil, 0
  for _, self in ipairs(holders) do
    local name = self.shortcut
    local is_match = name and (name == roles.names[control] or (native.chord_length(name, control) or 0) > 0)
    local height = is_match and reach.is_reachable(self) and tree.index_of(roots.all, roots.of(self)) or 0
    if height > highest then
      best, highest = self, height
    end
  end
  if best then reactions.activate(best) end
  return best ~= nil
end

return shortcuts
