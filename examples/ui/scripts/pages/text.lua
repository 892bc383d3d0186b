-- Colours, outlines, wrapping, ellipses and languages.

local options = require("options")
local parts = require("widgets.parts")
local say = require("say")

local ui = neap.ui

---@return neap.Widget
return function()
  local width = neap.mvc.value(370)
  return ui.grid({
    columns = 2,
    gap = 14,
    parts.card("language", {
      parts.languages(),
      -- The name is the player's, so tags that are typed into it are shown as they are.
      ui.label({ id = "found", text = say.markup("found", { name = options.name }), font_size = 18 }),
      ui.label({
        text = say.text("critical"),
        font_size = 34,
        color = "#ffd36b",
        text_outline = 3,
        text_outline_color = "#8c2a3c",
      }),
    }),
    parts.card("directions", {
      ui.label({
        text = "تغادر السفينة الميناء عند الفجر، وتعود بعد 12 يومًا محمّلة بالتوابل.",
        font_size = 20,
      }),
      ui.label({ text = { "The harbour, ", { text = "الميناء", color = "#7be3f5" }, ", opens at dawn." } }),
      ui.label({ text = "Λιμάνι · Гавань · Höfn", color = "#98a2b8" }),
    }),
    parts.card("wrapping", {
      ui.slider({ id = "text_width", value = width, min = 140, max = 370 }),
      ui.label({ text = say.text("story"), width = width, max_lines = 3 }),
      ui.row({ style = "divider", width = width }),
      ui.label({ id = "cut", text = say.text("story"), width = width, max_lines = 1 }),
    }),
    parts.card("scrolling", {
      ui.scroll_view({
        id = "tale",
        height = 170,
        gap = 10,
        padding = { 8, 6, 14, 6 },
        items = { "story", "story_2", "story_3" },
        each = function(key) return ui.label({ text = say.text(key), line_spacing = 1.25 }) end,
      }),
    }),
  })
end
