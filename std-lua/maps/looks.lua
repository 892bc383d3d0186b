-- What objects look like: their tile, their text, or the editor's marker.

local draw = require("neap.draw")
local files = require("maps.files")
local native = require("native.maps")
local system = require("native.system")

local looks = {}

---The fields of a node that shows a tile object as it is now.
---@param level Level
---@param saved SavedObject
---@return neap.Spec
function looks.picture(level, saved)
  local picture = native.picture(level.file.opened, saved.cell, { saved.width, saved.height }, level.time)
  local scale_x, scale_y = unpack(picture.scale)
  local sprite = {
    image = files.image(level.file, picture.image),
    region = picture.region,
    pivot = picture.pivot,
    flip_x = scale_x < 0,
    flip_y = scale_y < 0,
    color = saved.layer.tint,
    blend = saved.layer.blend,
    filter = level.spec.filter,
  }
  local rotation = saved.rotation + picture.rotation
  return { rotation = rotation, scale_x = math.abs(scale_x), scale_y = math.abs(scale_y), sprite = sprite }
end

local MARKER_LINE, MARKER_FILL = "#a0a0a4", "#a0a0a432"

---The children of a node that marks an object that has only a shape.
---@param saved SavedObject
---@return neap.Spec[]
function looks.marker(saved)
  local points, kind = saved.points, saved.shape == "polyline" and "line" or "polygon"
  local is_spot = not saved.shape:find("^poly") and saved.width == 0 and saved.height == 0
  local function shape(color, stroke)
    if is_spot then return { kind = "circle", radius = 5, color = color, stroke = stroke } end
    return { kind = kind, points = points, color = color, stroke = stroke }
  end
  local children = { { x = 1, y = 1, shape = shape("#000000", 2) }, { shape = shape(MARKER_LINE, 2) } }
  if kind == "polygon" then table.insert(children, 2, { shape = shape(MARKER_FILL) }) end
  return children
end

---@param file MapFile
---@param problem string
local function warn_once(file, problem)
  if not file.has_warned[problem] then system.log("warn", ("%s: %s"):format(file.path, problem)) end
  file.has_warned[problem] = true
end

local SIDES = { left = 0, top = 0, center = 0.5, right = 1, bottom = 1 }
---How far down a line of text each kind of stroke runs.
local STROKES = { { "underline", 0.87 }, { "strikeout", 0.53 } }

---The lines that a text breaks into, as near as breaking at spaces tells.
---@param text string
---@param layout neap.DrawTextOptions
---@param width? number
---@return string[]
local function lines_of(text, layout, width)
  local lines = {}
  for paragraph in (text .. "\n"):gmatch("(.-)\n") do
    local line = ""
    for gap, word in paragraph:gmatch("(%s*)(%S+)") do
      local is_full = width and line ~= "" and draw.measure(line .. gap .. word, layout) > width
      if is_full then table.insert(lines, line) end
      line = is_full and word or line .. gap .. word
    end
    table.insert(lines, line)
  end
  return lines
end

---The children of a node that shows a text object.
---@param level Level
---@param saved SavedObject
---@return neap.Spec[]
function looks.text(level, saved)
  local block, color = saved.text, {}
  local font = level.spec.fonts[block.font]
  if not font and block.font ~= "sans-serif" then
    warn_once(
      level.file,
      ("the font %q is not among the tilemap's 'fonts', so the built-in one stands in"):format(block.font)
    )
  end
  for channel = 1, 4 do
    color[channel] = block.color[channel] * saved.layer.tint[channel]
  end
  local across, down, layout = SIDES[block.halign], SIDES[block.valign], { font = font, size = block.size }
  local x, y, width =
    (across - 0.5) * saved.width, (down - 0.5) * saved.height, block.wraps and saved.width > 0 and saved.width or nil
  local text = { text = block.text, font = font, size = block.size, width = width, align = block.halign }
  text.color, text.pivot = color, { across, down }
  local children = { { x = x, y = y, text = text } }
  for _, stroke in ipairs(STROKES) do
    local lines = block[stroke[1]] and lines_of(block.text, layout, width) or {}
    for index, line in ipairs(lines) do
      local length, height = draw.measure(line, layout)
      local shape = { kind = "rect", width = length, height = block.size / 16, pivot = { across, 0.5 }, color = color }
      table.insert(children, { x = x, y = y + height * (index - 1 + stroke[2] - down * #lines), shape = shape })
    end
  end
  return children
end

return looks
