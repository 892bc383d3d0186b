-- Tabs, and the page of the one that is chosen. Each page is a script in pages/.

local parts = require("widgets.parts")
local say = require("say")

local ui, mvc = neap.ui, neap.mvc

local PAGES = {
  { name = "controls", build = require("pages.controls") },
  { name = "layout", build = require("pages.layout") },
  { name = "text", build = require("pages.text") },
  { name = "lists", build = require("pages.lists") },
  { name = "panels", build = require("pages.panels") },
}

local Gallery = ui.panel("Gallery", {
  modal = true,
  scrim = false,
  back = true,
  hides = "layer",
  transition = "scale",
  cache = true, -- It opens again as it was left.
})

-- What must outlast an edit is made here, since `build` runs again after each.
function Gallery:init()
  self.page = mvc.value("controls")
  self.wind = mvc.value(12)
  self.is_anchored = mvc.value(false)
  self.rating = mvc.value(3)
  self.crew = mvc.list({ "Ada", "Bruno", "Chidi" })
end

function Gallery:opened() self:find(self.page.value .. "_tab"):focus() end

function Gallery:build()
  local tabs, pages = ui.column({ width = 170, gap = 4 }), ui.stack({ grow = 1, basis = 0 })
  for _, page in ipairs(PAGES) do
    local is_chosen = mvc.derive({ self.page }, function(name) return name == page.name end)
    tabs:add(ui.button({
      id = page.name .. "_tab",
      text = say.text(page.name),
      style = "tab",
      selected = is_chosen,
      on_click = function() self.page.value = page.name end,
    }))
    pages:add(ui.stack({ visible = is_chosen, page.build(self) }))
  end
  return parts.window(self, "gallery", ui.row({ height = 470, gap = 20, tabs, pages }))
end
