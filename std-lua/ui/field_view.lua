-- What a text field shows, and where.
--
-- Its window clips a page, which is moved to scroll. On the page lie the selection, a label and the caret. The label's
-- text may differ from the field's: it is bullets for a password, and has what the input method is composing.

local editor = require("ui.field_editor")
local lettering = require("ui.lettering")
local native = require("native.text")
local pen = require("native.pen")
local values = require("ui.values")
local widget = require("ui.widget")

local view = {}

---@class FieldParts
---@field editor Editor
---@field window neap.Widget
---@field page neap.Widget
---@field label neap.Widget
---@field placeholder neap.Widget
---@field caret neap.Widget
---@field selection neap.Widget Holds a bar for each stretch.
---@field underline neap.Widget The same, for the composition.
---@field width? number Of the window, once it is laid out.
---@field height? number
---@field bleed? number
---@field scroll_x number
---@field scroll_y number
---@field follows_caret? boolean Whether the next arrangement scrolls to the caret.
---@field composition string
---@field composition_caret integer
---@field goal_x? number The x to which up and down keep.
---@field moved_at number When the caret last moved, from which it blinks.
---@field has_focus? boolean
---@field is_committing? boolean
---@field grip? { text: string, from: integer, to: integer, clicks: integer } What the last press selected.

local BULLET, CARET_WIDTH, UNDERLINE_HEIGHT = "\u{2022}", 1.5, 1
---In ems: how far above and below a single line its ink still shows.
local BLEED = 0.25
---So that the label does not inherit a limit.
local ALL_LINES = 2 ^ 31
local SHARES = { left = 0, center = 0.5, right = 1, start = 0, ["end"] = 1 }

---@param self neap.Widget
---@return FieldParts
function view.parts(self) return (widget.parts(self)) end

---Has the field arranged again before it is next drawn.
---@param self neap.Widget
function view.invalidate(self) values.mark_stale(self[1]) end

local Window = widget.kind({
  name = "text_field_window",
  children = true,
  resized = function(window, width, height)
    local field = window[1].host.face
    local parts = view.parts(field)
    parts.width, parts.height, parts.follows_caret = width, height, parts.follows_caret or parts.width ~= nil
    view.invalidate(field)
  end,
})

---@param self neap.Widget
---@param parts FieldParts
function view.build(self, parts)
  local create = widget.create
  parts.scroll_x, parts.scroll_y, parts.composition, parts.composition_caret, parts.moved_at = 0, 0, "", 0, 0
  parts.selection, parts.underline = create("row", { left = 0, top = 0 }), create("row", { left = 0, top = 0 })
  parts.label = create("label", { left = 0, top = 0, max_lines = ALL_LINES })
  parts.caret = create("row", { style = "text_field_caret", left = 0, top = 0, width = CARET_WIDTH })
  parts.page = create("row", { left = 0, top = 0, parts.selection, parts.label, parts.underline, parts.caret })
  parts.placeholder = create("label", { style = "text_field_placeholder", left = 0, right = 0, top = 0 })
  parts.window = widget.part(self, create(Window, { clip = true, shrink = 1, parts.placeholder, parts.page }))
end

---The place in the label's text for one in the field's, where nothing is being composed.
---@param self neap.Widget
---@param at integer
---@return integer
function view.to_shown(self, at)
  if not self.password then return at end
  return native.count(view.parts(self).editor.text, at) * #BULLET
end

---@param self neap.Widget
---@param at integer
---@return integer
function view.from_shown(self, at)
  return self.password and native.skip(view.parts(self).editor.text, at / #BULLET) or at
end

---The width that the text has, which leaves room for a caret at its end.
---@param parts FieldParts
---@return number?
local function room_of(parts) return parts.width and math.max(parts.width - CARET_WIDTH, 1) end

---@param self neap.Widget
---@return number
local function bleed_of(self) return self.multiline and 0 or BLEED * self.font_size end

---Gives the pen the label's text, for `native.text` to answer questions about.
---@param self neap.Widget
---@return string
function view.write(self)
  local parts = view.parts(self)
  local text = parts.editor.text
  if self.password then
    text = BULLET:rep(native.count(text, #text))
  elseif parts.composition ~= "" then
    local from, to = editor.range(parts.editor)
    text = text:sub(1, from) .. parts.composition .. text:sub(to + 1)
  end
  lettering.write(self, text, self.multiline and room_of(parts) or nil)
  return text
end

---The caret that is nearest to a point of the screen.
---@param self neap.Widget
---@param x number
---@param y number
---@return integer at, boolean trails
function view.caret_near(self, x, y)
  local parts = view.parts(self)
  local left, top, width = parts.window:rect()
  local scale = width > 0 and (parts.width or width) / width or 1
  view.write(self)
  local at, trails = native.nearest((x - left) * scale + parts.scroll_x, (y - top) * scale + parts.scroll_y)
  return view.from_shown(self, at), trails
end

---Gives `holder` a bar for each stretch.
---@param holder neap.Widget
---@param style string
---@param stretches number[] The left, top and width of each.
---@param drop number From the top of a line to that of a bar.
---@param height number
local function show_bars(holder, style, stretches, drop, height)
  local bars = holder[1].children
  for index = #bars, #stretches / 3 + 1, -1 do
    bars[index].face:destroy()
  end
  for index = 1, #stretches / 3 do
    local bar = bars[index] and bars[index].face
      or widget.part(holder[1].host.face, widget.create("row", { style = style }), holder)
    bar.left, bar.top = stretches[index * 3 - 2], stretches[index * 3 - 1] + drop
    bar.width, bar.height = stretches[index * 3], height
  end
end

---@param value number
---@param low number Wins over `high`.
---@param high number
---@return number
local function clamp(value, low, high) return math.max(math.min(value, high), low) end

---Scrolls to the caret if it has moved, and no further than the text reaches. A line that is short is aligned.
---@param self neap.Widget
---@param x number Of the caret.
---@param top number
---@param line_height number
local function scroll(self, x, top, line_height)
  local parts, width, height = view.parts(self), pen.measure()
  local room, is_rtl = room_of(parts), select(3, native.line(0, false))
  if not room then return end
  if parts.follows_caret and parts.has_focus then
    parts.scroll_x = clamp(parts.scroll_x, x - room, x)
    parts.scroll_y = math.min(math.max(parts.scroll_y, top + line_height - parts.height), top)
  elseif not parts.has_focus then
    parts.scroll_x = is_rtl and math.huge or 0
  end
  parts.follows_caret = false
  local align = self.text_align
  local share = is_rtl and (align == "start" or align == "end") and 1 - SHARES[align] or SHARES[align]
  parts.scroll_x = width <= room and (width - room) * share or clamp(parts.scroll_x, 0, width - room)
  parts.scroll_y = self.multiline and clamp(parts.scroll_y, 0, height - parts.height) or -bleed_of(self)
end

---Brings the parts up to date.
---@param self neap.Widget
function view.arrange(self)
  local parts, is_multiline = view.parts(self), self.multiline
  local has_focus = parts.has_focus or false
  local text, is_composing, from, to = view.write(self), parts.composition ~= "", editor.range(parts.editor)
  local at, trails = view.to_shown(self, parts.editor.at), parts.editor.trails
  from, to = view.to_shown(self, from), view.to_shown(self, to)
  if is_composing then
    to, at, trails = from + #parts.composition, from + parts.composition_caret, true
  end
  local x, top, line_height = native.caret(at, trails)
  -- Spaces at the end of a wrapped line lie outside it.
  if is_multiline then x = clamp(x, 0, room_of(parts) or x) end
  scroll(self, x, top, line_height)
  local stretches =
    native.stretches(from, has_focus and to or from, parts.scroll_y, parts.scroll_y + (parts.height or 0))

  show_bars(parts.selection, "text_field_selection", is_composing and {} or stretches, 0, line_height)
  local drop = line_height - UNDERLINE_HEIGHT
  show_bars(parts.underline, "text_field_caret", is_composing and stretches or {}, drop, UNDERLINE_HEIGHT)
  local label, caret, lines = parts.label, parts.caret, is_multiline and self.lines or 1
  label.text, label.wrap, label.width = text, is_multiline, is_multiline and room_of(parts) or nil
  caret.visible, caret.offset_x, caret.offset_y, caret.height = has_focus, x, top, line_height
  parts.page.offset_x, parts.page.offset_y = -parts.scroll_x, -parts.scroll_y
  local window, placeholder, bleed = parts.window, parts.placeholder, bleed_of(self)
  placeholder.visible, placeholder.max_lines, placeholder.top = text == "", lines, bleed
  if bleed ~= parts.bleed then window.margin = { 0, -bleed } end
  window.height, window.grow, parts.bleed = lines * line_height + 2 * bleed, is_multiline and 1 or 0, bleed
end

---Scrolls a field of several lines, and tells whether it could.
---@param self neap.Widget
---@param lines number Downwards.
---@return boolean
function view.scroll_by(self, lines)
  local parts = view.parts(self)
  if not self.multiline or not parts.height then return false end
  view.write(self)
  local old, line_height, height = parts.scroll_y, select(3, native.caret(0, false)), select(2, pen.measure())
  parts.scroll_y = clamp(old + lines * line_height, 0, height - parts.height)
  view.invalidate(self)
  return parts.scroll_y ~= old
end

return view
