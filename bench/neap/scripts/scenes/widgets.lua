-- A screen of widgets that stands still, with bound labels, images, buttons and bars. It has no twin. Its work is the
-- number of layouts after the first frame.

local field = require("field")

local ui = neap.ui
local WIDGETS_IN_A_CELL = 5

local function cell(index)
  return ui.row({
    style = "card",
    padding = 3,
    gap = 4,
    align = "center",
    font_size = 11,
    ui.image({ image = field.IMAGE, width = 10 }),
    ui.label({ text = neap.mvc.value(index), width = 24 }),
    ui.progress_bar({ value = index % 10 / 10, min_width = 0, grow = 1 }),
    ui.button({ text = "Buy", padding = 4 }),
  })
end

return function(count)
  local Screen, first_layouts = ui.panel("Screen"), 0
  function Screen.build()
    local grid = ui.grid({ columns = 8, gap = 2 })
    for index = 1, math.ceil(count / WIDGETS_IN_A_CELL) do
      grid:add(cell(index))
    end
    return grid
  end
  ui.open("Screen")
  return {
    update = function()
      if neap.time.frame <= 2 then first_layouts = ui.stats().layouts end
    end,
    work = function() return ui.stats().layouts - first_layouts end,
  }
end
