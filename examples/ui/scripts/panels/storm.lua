-- A warning, which lies above every other layer.

local say = require("say")

local ui = neap.ui

local Storm = ui.panel("Storm", { layer = "warning", modal = true, transition = "slide_top" })

function Storm:build()
  return ui.row({
    style = "panel",
    anchor = "top",
    margin = 28,
    gap = 20,
    align = "center",
    background = "#4a1c28",
    border_color = "#c9404d",
    ui.image({ image = "assets/images/lantern.png", width = 52 }),
    ui.label({ text = say.text("storm"), style = "heading" }),
    ui.button({ id = "close", text = say.text("close"), style = "danger", on_click = function() self:close() end }),
  })
end
