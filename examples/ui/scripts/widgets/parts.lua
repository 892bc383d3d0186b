-- Pieces that several screens share. A function that returns widgets is all that such a piece needs.

local device = require("device")
local options = require("options")
local say = require("say")

local ui = neap.ui

local parts = {}

---A screen's frame: a title and a way back, above its body, above a hint for the device in use.
---@param panel neap.Panel
---@param name string Its texts are `NAME`, `NAME_keyboard` and `NAME_pad`.
---@param body neap.Widget
---@return neap.Widget
function parts.window(panel, name, body)
  local hint = neap.mvc.derive({ device }, function(kind) return name .. "_" .. kind end)
  return ui.column({
    style = "window",
    anchor = "center",
    ui.row({
      align = "center",
      justify = "space_between",
      ui.label({ text = say.text(name), style = "title" }),
      ui.button({ id = "back", text = say.text("back"), on_click = function() panel:close() end }),
    }),
    body,
    ui.label({ id = "hint", text = say.text(hint), style = "caption", text_align = "center" }),
  })
end

---A group of widgets under a caption.
---@param title string The key of its text.
---@param spec neap.ContainerSpec
---@return neap.Widget
function parts.card(title, spec)
  spec.style, spec.padding, spec.gap = "card", 16, spec.gap or 12
  table.insert(spec, 1, ui.label({ text = say.text(title), style = "caption" }))
  return ui.column(spec)
end

---A control beside its name.
---@param name string The key of its text.
---@param control neap.Widget
---@return neap.Widget
function parts.field(name, control)
  control.grow = 1
  return ui.row({ align = "center", gap = 12, ui.label({ text = say.text(name), width = 150 }), control })
end

---A text field with a keyboard on the screen, which a pad's accept opens, and so does the button beside it.
---@param panel neap.Panel
---@param spec neap.TextFieldSpec
---@return neap.Widget
function parts.typed(panel, spec)
  local field = ui.text_field(spec)
  local function open_keyboard() panel:open("Keyboard", { panel = panel, id = spec.id }) end
  field.grow = 1
  field.on_click = function()
    if device.value == "pad" then open_keyboard() end
  end
  local button = ui.button({ id = spec.id .. "_keys", text = "⌨", focusable = false, on_click = open_keyboard })
  button.tooltip = say.text("screen_keyboard")
  return ui.row({ gap = 8, align = "start", field, button })
end

---@return neap.Widget
function parts.languages()
  return ui.drop_down({
    id = "language",
    value = options.language,
    options = {
      { value = "en", text = "English" },
      { value = "es", text = "Español" },
      { value = "ar", text = "العربية" },
    },
  })
end

return parts
