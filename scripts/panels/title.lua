local Records = require("managers.records")
local look = require("look")

local ui = neap.ui

---Closes with the screen to go to.
---@class Title: neap.Panel
local Title = ui.panel("Title", { modal = true, scrim = false, transition = "fade" })

local HELP = {
  "Arrows or WASD steer · Space fires · Shift creeps · X bombs · Esc pauses",
  "Only the ship's core can be hit. Graze bullets to raise your multiplier",
}

function Title:choose_difficulty()
  self:task(function()
    local _, is_chosen = neap.task.await(self:open("Difficulty"))
    if is_chosen == true then self:close("diving") end
  end)
end

function Title:build()
  return ui.column({
    justify = "center",
    gap = 26,
    ui.image({ image = "assets/images/logo.png", align_self = "center" }),
    ui.column({
      align = "center",
      gap = 10,
      ui.button({ text = "Dive", autofocus = true, on_click = function() self:choose_difficulty() end }),
      ui.button({ text = "Watch", on_click = function() self:close("attract") end }),
      ui.button({ text = "Scores", on_click = function() self:open("Scores", {}) end }),
      ui.button({ text = "Options", on_click = function() self:open("Options") end }),
      ui.button({ text = "Quit", shortcut = "leave", on_click = function() neap.quit() end }),
    }),
    ui.label({
      text = "Best " .. look.figure(Records:best()),
      color = look.GOLD,
      text_align = "center",
      visible = Records:best() > 0,
    }),
    ui.label({
      text = table.concat(HELP, "\n"),
      style = "caption",
      line_spacing = 1.7,
      anchor = "bottom",
      width = "100%",
      padding = 14,
      background = look.DEEP .. "c0",
    }),
  })
end
