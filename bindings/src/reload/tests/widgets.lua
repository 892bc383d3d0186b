local driver = ...
local case, edit, eq, frames, list, refused =
  driver.case, driver.edit, driver.eq, driver.frames, driver.list, driver.refused

local THEMED = {
  looks = "return { card = { gap = 1, radius = 2 } }",
  m = [[
local ui = neap.ui
ui.theme(require("looks"))
ui.theme({ title = { font_size = 50 } })
local Card = ui.panel("Card")
function Card:build() return ui.row({ style = "card", ui.label({ id = "title", style = "title" }) }) end]],
}

case("an edited theme restyles open widgets, and what it no longer sets goes back", THEMED, function()
  require("m")
  local panel = neap.ui.open("Card")
  edit("looks", "gap = 1, radius = 2", "gap = 5")
  list({ panel.root.gap, panel.root.radius }, "5 8")
  edit("m", "50", "60")
  eq(panel:find("title").font_size, 60)
  edit("m", "ui.theme({ title = { font_size = 60 } })", "")
  eq(panel:find("title").font_size, 28)
end)

case("a reload that fails leaves the theme as it was", THEMED, function()
  require("m")
  local panel = neap.ui.open("Card")
  refused("m", "50 } })", "60 } })\nerror('no')")
  refused("looks", "gap", "gpa")
  list({ panel:find("title").font_size, panel.root.gap, neap.ui.label({ style = "title" }).font_size }, "50 1 50")
end)

local STAT = {
  other = "return 1",
  stat = [[
local ui = neap.ui
return ui.widget("Stat", { value = 0, unit = "m" }, function(_, properties)
  local extras = ui.scroll_view({ id = "extras", height = 10 })
  return ui.row({ id = "inside", gap = 1, ui.label({ id = "value", text = properties.value }), extras }), extras
end)]],
}

local function show_stat()
  local stat = require("stat")({ value = 3, neap.ui.stack({ id = "child", height = 100 }) })
  neap.ui.panel("Holder").build = function() return stat end
  neap.ui.open("Holder")
  stat:find("extras").scroll_y = 20
  frames(1)
  return stat
end

case("an edited kind is rebuilt inside, with its properties, children and scrolling", STAT, function()
  local stat = show_stat()
  local inside, child = stat:find("inside"), stat:find("child")
  require("other")
  edit("other", "1", "2")
  eq(stat:find("inside"), inside)
  edit("stat", "gap = 1", "gap = 2")
  list({ inside.alive, stat:find("inside").gap, stat:find("value").text, stat:find("extras").scroll_y }, "false 2 3 20")
  eq(child.parent, stat:find("extras"))
  edit("stat", 'unit = "m"', 'unit = "km", extra = 7')
  stat.value = 4
  list({ stat.unit, stat.extra, stat:find("value").text }, "km 7 4")
end)

case("a kind whose edit fails to build keeps its inside", STAT, function()
  local stat = show_stat()
  local inside = stat:find("inside")
  pcall(edit, "stat", "gap = 1", "gpa = 1")
  stat.value = 4
  frames(1)
  list({ stat:find("inside") == inside, stat:find("value").text, stat:find("child").alive }, "true 4 true")
end)

local CLOSER = [[
local Closer = neap.ui.panel("Closer")
function Closer:build() return neap.ui.button({ on_click = function() self:close() end }) end]]

case("what a closed panel was built with does not keep it in memory", { m = CLOSER }, function()
  require("m")
  local seen, count = setmetatable({}, { __mode = "k" }), 0
  for _ = 1, 20 do
    seen[neap.ui.open("Closer")] = true
    neap.ui.close("Closer")
  end
  frames(2)
  collectgarbage()
  collectgarbage()
  for _ in pairs(seen) do
    count = count + 1
  end
  assert(count < 5, count .. " are left")
end)
