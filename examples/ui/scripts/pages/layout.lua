-- Containers and pictures.

local items = require("items")
local parts = require("widgets.parts")
local say = require("say")

local ui = neap.ui

local ANCHORS = { "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right" }
local SHOWN = { "cutlass", "harpoon", "hat", "helmet", "compass", "pearl", "lantern", "tonic", "fish", "coins" }

---@param text string
---@param spec neap.ContainerSpec
---@return neap.Widget
local function block(text, spec)
  spec.background, spec.radius, spec.padding, spec.justify = "#3b4a7c", 6, { 8, 6 }, "center"
  spec[1] = ui.label({ text = text, font_size = 13, text_align = "center" })
  return ui.column(spec)
end

---@return neap.Widget
return function()
  local frame_width = neap.mvc.value(300)
  return ui.grid({
    columns = 2,
    gap = 14,
    parts.card("rows", {
      ui.row({
        grow = 1,
        gap = 8,
        block("width = 100", { width = 100 }),
        ui.column({
          grow = 1,
          gap = 8,
          block("grow = 1", { grow = 1 }),
          ui.row({ grow = 1, gap = 8, block("grow = 1", { grow = 1 }), block("grow = 3", { grow = 3 }) }),
        }),
      }),
    }),
    parts.card("anchors", {
      ui.stack({
        style = "slot",
        height = 170,
        padding = 8,
        items = ANCHORS,
        each = function(anchor) return block(anchor, { anchor = anchor }) end,
      }),
    }),
    parts.card("images", {
      ui.grid({
        columns = 5,
        gap = 12,
        items = SHOWN,
        each = function(name) return ui.image({ image = items[name].image, height = 64, tooltip = say.text(name) }) end,
      }),
    }),
    parts.card("nine_slice", {
      ui.nine_slice({
        id = "frame",
        image = "assets/images/frame.png",
        borders = 32,
        border_scale = 0.6,
        width = frame_width,
        height = 110,
        padding = 16,
        align_self = "center",
        justify = "center",
        ui.label({ text = say.text("corners"), text_align = "center", color = "#ffe9b8" }),
      }),
      ui.slider({ id = "frame_width", value = frame_width, min = 170, max = 370 }),
    }),
  })
end
