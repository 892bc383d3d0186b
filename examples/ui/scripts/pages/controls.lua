-- What the player works. No callback keeps these in step: those that share an observable value follow each other.

local Rating = require("widgets.rating")
local options = require("options")
local parts = require("widgets.parts")
local say = require("say")

local ui, mvc = neap.ui, neap.mvc

local MAX_KNOTS = 40

---@param style? string
---@param id string Also the key of its text.
---@return neap.Widget
local function button(style, id)
  return ui.button({
    id = id,
    style = style,
    text = say.text(id),
    tooltip = say.text("style_tip", { style = style or "button" }),
    on_click = function() ui.open("Toast", say.text("clicked", { what = say.text(id) })) end,
  })
end

---@param gallery neap.Panel
---@return neap.Widget
return function(gallery)
  local is_under_way = mvc.derive({ gallery.is_anchored }, function(is_anchored) return not is_anchored end)
  local ports = { "Bergen", "Cádiz", "Lamu", "Muscat", "Nagasaki", "Valparaíso" }
  return ui.grid({
    columns = 2,
    gap = 14,
    parts.card("buttons", {
      column_span = 2,
      ui.row({
        gap = 10,
        wrap = true,
        button("primary", "set_sail"),
        button(nil, "wait"),
        button("danger", "scuttle"),
        button("flat", "skip"),
        ui.button({ text = say.text("locked"), enabled = false, tooltip = say.text("locked_tip") }),
      }),
    }),
    parts.card("values", {
      ui.toggle({ id = "anchored", text = say.text("at_anchor"), value = gallery.is_anchored }),
      ui.slider({ id = "wind", value = gallery.wind, max = MAX_KNOTS, step = 1, enabled = is_under_way }),
      ui.progress_bar({
        value = gallery.wind,
        max = MAX_KNOTS,
        height = 26,
        ui.label({ id = "knots", text = say.text("knots", { gallery.wind }), anchor = "center", font_size = 14 }),
      }),
      ui.drop_down({ id = "port", options = ports, placeholder = say.text("choose_port") }),
    }),
    parts.card("fields", {
      parts.typed(gallery, { id = "name", value = options.name, max_length = 16, placeholder = say.text("name") }),
      parts.typed(gallery, { id = "password", password = true, placeholder = say.text("password") }),
      parts.typed(gallery, { id = "log", multiline = true, lines = 3, placeholder = say.text("log") }),
    }),
    parts.card("own_widget", {
      column_span = 2,
      ui.row({
        align = "center",
        gap = 16,
        Rating({ value = gallery.rating }),
        ui.label({ id = "stars", text = say.text("stars", { gallery.rating }) }),
      }),
    }),
  })
end
