local look = require("look")
local tally = require("tally")

local ui = neap.ui

---Closes with the screen to go to.
---@class GameOver: neap.Panel
local GameOver = ui.panel("GameOver", { modal = true, transition = "fade" })

function GameOver:build()
  local score = (tally.is_record and "A new best: %d" or "You scored %d"):format(tally.points)
  return look.band("GAME OVER", look.PINK, {
    ui.label({ text = score, font_size = 26, color = look.GOLD }),
    ui.row({
      gap = 16,
      ui.button({
        text = "Dive again",
        style = "primary",
        autofocus = true,
        on_click = function() self:close("diving") end,
      }),
      ui.button({ text = "To the title", shortcut = "leave", on_click = function() self:back() end }),
    }),
  })
end

function GameOver:back() self:close("title") end
