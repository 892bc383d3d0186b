local look = require("look")
local tally = require("tally")

local ui = neap.ui

---Closes with the screen to go to. The autopilot plays behind it, undimmed.
---@class Title: neap.Panel
local Title = ui.panel("Title", { modal = true, scrim = false, transition = "fade" })

function Title:build()
  return look.band("U N D E R T O W", look.CYAN, {
    ui.row({
      gap = 16,
      ui.button({ text = "Options", on_click = function() self:open("Options") end }),
      ui.button({ text = "Dive", style = "primary", autofocus = true, on_click = function() self:close("diving") end }),
      ui.button({ text = "Quit", shortcut = "leave", on_click = function() neap.quit() end }),
    }),
    ui.label({ text = "Arrows or WASD steer  ·  Space fires  ·  Shift creeps  ·  Esc pauses", style = "caption" }),
    ui.label({ text = "Best " .. tally.best, color = look.GOLD, visible = tally.best > 0 }),
  })
end
