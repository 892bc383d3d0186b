-- A popup that the gallery opens with one rule or transition after another.

local say = require("say")

local ui = neap.ui

local Note = ui.panel("Note", { layer = "popup", modal = true, transition = "fade" })

function Note:build(text)
  return ui.column({
    style = "panel",
    anchor = "center",
    width = 380,
    padding = 28,
    gap = 18,
    ui.image({ image = "assets/images/chart.png", height = 88 }),
    ui.label({ text = text, text_align = "center" }),
    ui.button({ id = "close", text = say.text("close"), style = "primary", on_click = function() self:close() end }),
  })
end
