-- Styles that lie over the default theme. Save this file, and the running game takes them up.

local options = require("options")

local ui = neap.ui

ui.theme({
  window = { extends = "panel", background = "#171b2b", width = 1080, padding = { 28, 20 }, gap = 16, shadow = 30 },
  logo = { font_size = 84, color = "#fff3d4" },
  tagline = { font_size = 20, color = "#c9cdf2" },
  home_button = {
    background = "#10152cb8",
    radius = 14,
    padding = { 16, 10 },
    gap = 16,
    justify = "start",
    font_size = 22,
    focused = { background = "#2b3566e6" },
  },
  tab = { extends = "flat", justify = "start", padding = { 14, 11 } },
  caption = { font_size = 14 },
  toast = { extends = "panel", background = "#17503f", border_color = "#2f9572", padding = { 20, 12 } },
  item_slot = { extends = "slot", width = 76, height = 76, radius = 10 },
  key_cap = { width = 150, background = "#11141e", border_color = "#414c6a" },
  star = { radius = 6, padding = 3, hover = { scale = 1.15 } },
})

-- A theme is a handle, so cancelling one and laying another over the rest switches between them.
local accented
options.accent:watch(nil, function(accent)
  if accented then accented:cancel() end
  accented = ui.theme({
    primary = { background = accent },
    button = { selected = { background = accent } },
    tab = { selected = { background = accent } },
    toggle_track = { checked = { background = accent } },
    slider_fill = { background = accent },
    progress_bar_fill = { background = accent },
    menu_item = { focused = { background = accent } },
    list_row = { selected = { background = accent .. "55" } },
  })
end)
