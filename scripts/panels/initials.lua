local Records = require("managers.records")
local look = require("look")

local ui = neap.ui

---Asks for up to three letters, which are typed or picked from the screen. Its data is the rank to sign.
---@class Initials: neap.Panel
local Initials = ui.panel("Initials", { modal = true, transition = "fade" })

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

---@return neap.Widget
function Initials:field() return self.root:find("initials") end

function Initials:done()
  local initials = self:field().value
  if initials ~= "" then Records:sign(self.data, initials) end
  self:close("ranking")
end

function Initials:build(rank)
  local keys = ui.grid({ columns = 13, gap = 6 })
  for letter in LETTERS:gmatch(".") do
    keys:add(ui.button({ text = letter, style = "key", on_click = function() self:field():insert(letter) end }))
  end
  local function erase() self:field().value = self:field().value:sub(1, -2) end
  return look.band(rank == 1 and "New record" or "Rank " .. rank, look.GOLD, {
    ui.label({ text = "Sign with your initials", style = "caption" }),
    ui.text_field({
      id = "initials",
      autofocus = true,
      width = 170,
      font_size = 44,
      text_align = "center",
      max_length = 3,
      placeholder = Records:initials(),
      on_change = function(field, text) field.value = text:upper():gsub("[^A-Z0-9]", "") end,
      on_submit = function() self:done() end,
    }),
    keys,
    ui.row({
      gap = 16,
      ui.button({ text = "Erase", on_click = erase }),
      ui.button({ text = "Done", on_click = function() self:done() end }),
    }),
  })
end
