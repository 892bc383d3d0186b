-- Options and controls. Nothing is to be applied or saved: each change holds at once, and in later runs.

local bindings = require("bindings")
local options = require("options")
local parts = require("widgets.parts")
local say = require("say")

local ui = neap.ui

local Settings = ui.panel("Settings", {
  modal = true,
  scrim = false,
  back = true,
  hides = "layer",
  transition = "scale",
})

---@param question neap.Observable
---@param yes string
---@return boolean
function Settings:confirm(question, yes)
  local _, is_sure = neap.task.await(self:open("Confirm", { question = question, yes = yes }))
  return is_sure == true
end

---@param binding Binding
---@param device Device
function Settings:rebind(binding, device)
  local old = bindings.control(binding, device)
  local is_chosen, new = neap.task.await(self:open("Listen", { binding = binding, device = device }))
  if not is_chosen or not new then return end

  -- The engine has bound it already. That is taken back until it has passed the checks.
  bindings.set(binding, device, old)
  local label, rival = neap.input.label(new), bindings.rival(binding, new)
  if bindings.is_reserved(new) then
    ui.open("Toast", say.text("reserved", { control = label }))
    return
  elseif rival then
    local question = say.text("swap_question", { control = label, action = say.text(rival.name) })
    if not self:confirm(question, "swap") then return end
    bindings.set(rival, device, old)
  end
  bindings.set(binding, device, new)
end

function Settings:reset()
  if self:confirm(say.text("reset_question"), "reset") then bindings.reset() end
end

---@return neap.Widget
function Settings:general()
  local accents = {
    { value = "#3d74f0", text = say.text("blue") },
    { value = "#16917f", text = say.text("green") },
    { value = "#a24fd8", text = say.text("violet") },
  }
  return parts.card("general", {
    grow = 1,
    basis = 0,
    gap = 18,
    parts.field("name", parts.typed(self, { id = "name", value = options.name, max_length = 16 })),
    parts.field("language", parts.languages()),
    parts.field("accent", ui.drop_down({ id = "accent", value = options.accent, options = accents })),
    parts.field("volume", ui.slider({ id = "volume", value = options.volume, max = 100, step = 5, autofocus = true })),
    parts.field("fullscreen", ui.toggle({ id = "fullscreen", value = options.fullscreen })),
  })
end

---@return neap.Widget
function Settings:controls()
  local grid = ui.grid({
    columns = { "1fr", "auto", "auto" },
    gap = 10,
    align = "center",
    ui.row(),
    ui.label({ text = say.text("keyboard"), style = "caption", text_align = "center" }),
    ui.label({ text = say.text("pad"), style = "caption", text_align = "center" }),
  })
  for _, binding in ipairs(bindings.all) do
    grid:add(ui.label({ text = say.text(binding.name) }))
    for _, device in ipairs({ "keyboard", "pad" }) do
      grid:add(ui.button({
        id = binding.name .. "_" .. device,
        style = "key_cap",
        text = bindings.label(binding, device),
        on_click = function() self:task(self.rebind, self, binding, device) end,
      }))
    end
  end
  local reset =
    ui.button({ id = "reset", text = say.text("reset"), on_click = function() self:task(self.reset, self) end })
  return parts.card("controls", { grow = 1, basis = 0, grid, ui.row({ justify = "end", reset }) })
end

function Settings:build()
  local body = ui.row({ gap = 14, self:general(), self:controls() })
  return parts.window(self, "settings", body)
end
