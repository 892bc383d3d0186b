-- Placing a menu or a tooltip beside what it belongs to.

local screen = require("native.screen").public

local popups = {}

---Room between a popup and its widget, and at the screen's edges.
local GAP = 4
popups.GAP = GAP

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
