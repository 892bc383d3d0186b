local tally = require("tally")

local ui, mvc = neap.ui, neap.mvc

---@class Arena.Hud: neap.Panel
local Hud = ui.panel("Hud")

function Hud:build()
  local progress = mvc.derive(
    { mvc.field(tally, "wave"), mvc.field(tally, "beetles") },
    function(wave, beetles) return wave == 0 and "Get ready" or ("Wave %d: %d left"):format(wave, beetles) end
  )
  return ui.stack({
    ui.column({
      style = "panel",
      anchor = "top_left",
      margin = 12,
      solid = false,
      ui.label({ id = "progress", text = progress }),
      ui.progress_bar({ id = "health", value = mvc.field(tally, "health"), max = tally.health, width = 180 }),
    }),
    ui.label({
      anchor = "bottom",
      margin = 12,
      color = "#39404d",
      text = "WASD run    Space jump    Click or J swing    Arrows or right-drag look",
    }),
  })
end
