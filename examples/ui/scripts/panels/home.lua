-- The title menu. It is not modal, so the boat behind it gets all that the menu has no use for.

local bindings = require("bindings")
local device = require("device")
local options = require("options")
local parts = require("widgets.parts")
local say = require("say")

local ui = neap.ui

local Home = ui.panel("Home", { transition = "fade" })

---@param id string Also the key of its text.
---@param image string
---@param on_click function
---@return neap.Widget
local function entry(id, image, on_click)
  return ui.button({
    id = id,
    style = "home_button",
    on_click = on_click,
    ui.image({ image = ("assets/images/%s.png"):format(image), width = 44 }),
    ui.label({ text = say.text(id) }),
  })
end

---@param kind Device
---@return neap.Widget
local function hint(kind)
  local labels = {}
  for _, binding in ipairs(bindings.all) do
    labels[binding.name] = bindings.label(binding, kind)
  end
  return ui.label({
    id = "hint",
    text = say.markup("home_hint", labels),
    visible = neap.mvc.derive({ device }, function(now) return now == kind end),
    anchor = "bottom",
  })
end

function Home:ask_to_quit()
  local _, is_sure = neap.task.await(self:open("Confirm", { question = say.text("quit_question"), yes = "quit" }))
  if is_sure == true then neap.quit() end
end

function Home:build()
  local gallery = entry("gallery", "chart", function() ui.open("Gallery") end)
  local inventory = entry("inventory", "chest", function() ui.open("Inventory") end)
  local languages = parts.languages()
  gallery.autofocus, inventory.shortcut, languages.anchor = true, "inventory", "top_right"
  return ui.stack({
    padding = 28,
    ui.column({
      anchor = "left",
      margin = { 64, 0 },
      align = "start",
      ui.label({ text = say.text("title"), style = "logo" }),
      ui.label({ id = "welcome", text = say.markup("welcome", { name = options.name }), style = "tagline" }),
      ui.column({
        width = 320,
        margin = { 0, 36, 0, 24 },
        gap = 10,
        gallery,
        inventory,
        entry("settings", "gear", function() ui.open("Settings") end),
        entry("quit", "anchor", function() self:task(self.ask_to_quit, self) end),
      }),
    }),
    languages,
    hint("keyboard"),
    hint("pad"),
  })
end
