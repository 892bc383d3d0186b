-- What lies in a root of its own but belongs to a widget: a menu, a tooltip, or the ghost of a drag.

local screen = require("native.screen").public
local theme = require("ui.theme")

local popups = {}

---Room between a popup and its widget, and at the screen's edges.
local GAP = 4
popups.GAP = GAP

---Adds to a popup's spec the fonts that its widget has in place of the theme's, which may lack the characters.
---@param self neap.Widget
---@param spec table
---@return table spec
function popups.with_fonts(self, spec)
  for _, name in ipairs({ "font", "fallback_fonts" }) do
    if self.alive and self[name] ~= theme.base()[name] then spec[name] = self[name] end
  end
  return spec
end

---Moves a root widget that lies at the top left of the screen to below a rectangle or, where there is more room and
---it does not fit, above it.
---@param popup neap.Widget
---@param x number Where its left edge is wanted.
---@param top number The rectangle's.
---@param bottom number
function popups.place(popup, x, top, bottom)
  local _, _, width, height = popup:rect()
  local screen_width, screen_height = screen.size()
  local is_below = bottom + height + 2 * GAP <= screen_height or screen_height - bottom >= top
  local y = is_below and bottom + GAP or top - GAP - height
  popup.offset_x = math.floor(math.max(math.min(x, screen_width - GAP - width), GAP) + 0.5)
  popup.offset_y = math.floor(math.max(math.min(y, screen_height - GAP - height), GAP) + 0.5)
end

return popups
