-- Covers all but warnings while something takes its time. The mask layer has no "back".

local say = require("say")

local ui = neap.ui

local Loading = ui.panel("Loading", { layer = "mask", modal = true, scrim = false, transition = "fade" })

function Loading:init()
  self.progress = neap.mvc.value(0)
  self:tween(self.progress, 1.6, { value = 1 }, { on_complete = function() self:close() end })
end

function Loading:build()
  return ui.column({
    background = "#0b1230",
    align = "center",
    justify = "center",
    gap = 20,
    ui.image({ image = "assets/images/boat.png", width = 160 }),
    ui.label({ text = say.text("loading"), style = "heading" }),
    ui.progress_bar({ value = self.progress, width = 360 }),
  })
end
