-- A keyboard on the screen, for a pad or a mouse. Its data names the text field that it types into.

local say = require("say")

local ui = neap.ui

local Keyboard = ui.panel("Keyboard", { layer = "popup", modal = true, scrim = false, transition = "slide_bottom" })

local KEYS = "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-"

function Keyboard:init() self.is_shifted = neap.mvc.value(false) end

---@param data { panel: neap.Panel, id: string }
function Keyboard:build(data)
  -- The field is looked up each time, since an edit of its panel's script replaces it.
  local function field() return data.panel:find(data.id) end

  local keys = ui.grid({ columns = 10, gap = 6, width = 600 })
  for key in KEYS:gmatch(".") do
    local text = neap.mvc.derive({ self.is_shifted }, function(is_shifted) return is_shifted and key:upper() or key end)
    keys:add(ui.button({
      id = "key_" .. key,
      text = text,
      autofocus = key == "q",
      on_click = function() field():insert(text.value) end,
    }))
  end

  local function shift() self.is_shifted.value = not self.is_shifted.value end
  local function erase()
    local from, to = field():selection()
    field():select(from == to and math.max(from - 1, 0) or from, to)
    field():insert("")
  end
  local function close() self:close() end

  keys:add(ui.button({ id = "shift", text = "⇧", column_span = 2, selected = self.is_shifted, on_click = shift }))
  keys:add(ui.button({ id = "space", text = "␣", column_span = 4, on_click = function() field():insert(" ") end }))
  keys:add(ui.button({ id = "erase", text = "⌫", column_span = 2, shortcut = "pad:west", on_click = erase }))
  keys:add(ui.button({ id = "done", text = say.text("done"), style = "primary", column_span = 2, on_click = close }))
  return ui.column({ style = "panel", anchor = "bottom", margin = 12, padding = 14, keys })
end
