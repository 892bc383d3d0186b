-- "Press a key". It closes with the control that was pressed, or with nothing if the player gives up or waits.

local say = require("say")

local ui = neap.ui

local Listen = ui.panel("Listen", { layer = "popup", modal = true, transition = "fade" })

local SECONDS = 5
local CANCEL = { "key:escape", "pad:east", "mouse:left" }

---@param data { binding: Binding, device: Device }
function Listen:init(data)
  self.time_left = neap.mvc.value(1)
  self:tween(self.time_left, SECONDS, { value = 0 }, { ease = "linear", on_complete = function() self:close() end })
  local options = { direction = data.binding.direction, device = data.device, cancel = CANCEL }
  local rebinding = self:own(neap.input.rebind(data.binding.action, options))
  self:task(function()
    local is_chosen, control = neap.task.await(rebinding)
    self:close(is_chosen and control or nil)
  end)
end

---@param data { binding: Binding, device: Device }
function Listen:build(data)
  return ui.column({
    style = "panel",
    anchor = "center",
    width = 460,
    padding = 28,
    gap = 16,
    text_align = "center",
    ui.label({ text = say.text(data.binding.name), style = "title" }),
    ui.label({ text = say.text("press_" .. data.device) }),
    ui.progress_bar({ value = self.time_left, height = 6 }),
    ui.label({ text = say.text("give_up"), style = "caption" }),
  })
end
