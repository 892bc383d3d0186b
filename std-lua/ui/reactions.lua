-- What a widget does for the game when the player uses it: its callbacks, and the game's events for sounds.

local events = require("core.events")
local handlers = require("ui.handlers")
local widget = require("ui.widget")

local reactions = {}

---@class neap.WidgetSpec
---@field on_click? fun(widget: neap.Widget) It was clicked, tapped, or accepted while it had the focus.
---@field on_hover? fun(widget: neap.Widget, is_over: boolean) The mouse came or left.
---@field on_press? fun(widget: neap.Widget, x: number, y: number) The left button or a finger went down on it.
---@field on_move? fun(widget: neap.Widget, x: number, y: number) That has moved, on it or not.
---@field on_release? fun(widget: neap.Widget, x: number, y: number) That was let go, or lost.
---@field on_input? fun(widget: neap.Widget, control: string): any A press for it or a child. `true` takes it.
---@field selected? boolean|neap.Observable Gives it its style's `selected` look, as for the tab that is open.

widget.extend("neap.WidgetSpec", {
  on_click = { solid = true },
  on_hover = { solid = true },
  on_press = { solid = true },
  on_move = { solid = true },
  on_release = { solid = true },
  on_input = {},
  selected = { default = false, apply = function(self, is_on) widget.set_state(self, "selected", is_on) end },
})

---Emits one of the game's `widget_*` events.
---@param event string
---@param ... any
function reactions.announce(event, ...) events.emit(events.game, event, ...) end

---Calls one of a widget's callbacks, if it has it and is still alive.
---@param self neap.Widget
---@param name string
---@param ... any
---@return any
function reactions.call(self, name, ...)
  local callback = self.alive and self[name]
  return callback and (callback(self, ...))
end

---Calls one of its kind's handlers in the same way.
---@param self neap.Widget
---@param name string
---@param ... any
---@return any
function reactions.handle(self, name, ...)
  local handler = self.alive and handlers.of(self)[name]
  return handler and (handler(self, ...))
end

---@param self neap.Widget
---@return boolean
function reactions.is_clickable(self) return (handlers.of(self).activate or self.on_click) ~= nil end

---Does what a click does.
---@param self neap.Widget
function reactions.activate(self)
  reactions.announce("widget_clicked", self)
  reactions.handle(self, "activate")
  reactions.call(self, "on_click")
end

---Sets a widget's `value` as the player does, and tells the game if that has changed it.
---@param self neap.Widget
---@param value any
function reactions.change(self, value)
  local old = self.value
  if value == old then return end
  widget.write(self, "value", value)
  if not self.alive or self.value == old then return end
  value = self.value
  reactions.announce("widget_changed", self, value)
  reactions.call(self, "on_change", value)
end

return reactions
