-- Sheets, whether Aseprite described them or they are a grid, and the clips that are made from them.

local assets = require("core.assets")
local failure = require("core.failure")
local native = require("native.sheet")

local sheets = {}

---@class neap.SheetFrame
---@field region neap.Rect In the image.
---@field trim [number, number, number, number] The empty pixels that were cut off the left, top, right and bottom.
---@field duration number In seconds.

---@class neap.Slice
---@field data? string The artist's note.
---@field keys neap.SliceKey[] In the order of their frames.

---@class neap.SliceKey
---@field frame integer It holds from this frame of the sheet until the next key.
---@field bounds neap.Rect In the untrimmed frame.
---@field center? neap.Rect The middle part of a nine-slice, from the corner of `bounds`.
---@field pivot? [number, number] From the corner of `bounds`.

---It is never changed: a reload makes another.
---@class SpriteSheet
---@field asset neap.Asset
---@field version integer
---@field image neap.Asset
---@field image_id integer
---@field count integer
---@field frames neap.SheetFrame[] A grid makes each when it is first read.
---@field clips table<string, neap.ClipSpec>
---@field slices table<string, neap.Slice>

---@class SheetClip
---@field sheet SpriteSheet
---@field frames integer[] Of the sheet.
---@field durations number[]
---@field is_reversed boolean
---@field is_pingpong boolean
---@field loops number
---@field cycle number The seconds of two legs.

local MAX_CLIP_FRAMES = 65536
local NO_FRAMES, NO_TRIM, GRID_FRAME_SECONDS = {}, { 0, 0, 0, 0 }, 0.1

---By asset, or for a grid by a text of its image and measures.
---@type table<any, SpriteSheet>
local known = setmetatable({}, { __mode = "v" })

---The sheet of an Aseprite export, as its file is now.
---@param asset neap.Asset
---@return SpriteSheet
function sheets.exported(asset)
  local id = assets.id(asset, "sheet")
  local sheet, version = known[asset], native.version(id)
  if sheet and sheet.version == version then return sheet end
  local data, image = native.read(asset.path)
  data.asset, data.version, data.count = asset, version, #data.frames
  data.image_id = assets.id(image, "image")
  data.image, known[asset] = assets.by_id[data.image_id], data
  return data
end

---@param image neap.Asset
---@param spec neap.AnimationSpec
---@return SpriteSheet
local function grid(image, spec)
  local size = spec.frame_size or failure.raise("an animation of the image '%s' needs a 'frame_size'", image.path)
  local id, width, height, margin, spacing = assets.id(image, "image"), size[1], size[2], spec.margin, spec.spacing
  local key, version = ("%d %d %d %d %d"):format(id, width, height, margin, spacing), native.version(id)
  if known[key] and known[key].version == version then return known[key] end

  local columns = math.floor((image.width - margin + spacing) / (width + spacing))
  local rows = math.floor((image.height - margin + spacing) / (height + spacing))
  if columns < 1 or rows < 1 then
    failure.raise(
      "no frame of %dx%d fits in '%s', which is %dx%d",
      width,
      height,
      image.path,
      image.width,
      image.height
    )
  end
  local function cut(frames, number)
    local x, y = (number - 1) % columns * (width + spacing), math.floor((number - 1) / columns) * (height + spacing)
    frames[number] =
      { region = { margin + x, margin + y, width, height }, trim = NO_TRIM, duration = GRID_FRAME_SECONDS }
    return frames[number]
  end
  local sheet = { asset = image, version = version, image = image, image_id = id, count = columns * rows }
  sheet.frames, sheet.clips, sheet.slices, known[key] = setmetatable({}, { __index = cut }), {}, {}, sheet
  return sheet
end

---The sheet that an animation names, as its file is now.
---@param spec neap.AnimationSpec With its defaults.
---@return SpriteSheet
function sheets.of(spec)
  local asset = assets.handle(spec.sheet or failure.raise("an animation needs a 'sheet'"))
  if asset.kind == "image" then return (grid(asset, spec)) end
  local sheet = sheets.exported(asset)
  if spec.frame_size then failure.raise("'frame_size' is for an image, but '%s' has its own frames", asset.path) end
  return sheet
end

---Raises unless a clip can be made.
---@param sheet SpriteSheet
---@param name? string
---@param spec neap.ClipSpec
function sheets.check_clip(sheet, name, spec)
  local from, to, frames, problem = spec.from or 1, spec.to or sheet.count, spec.frames, nil
  local last, length = math.max(from, to), frames and #frames or to - from + 1
  for _, number in ipairs(frames or NO_FRAMES) do
    last = math.max(last, number)
  end
  if frames and (spec.from or spec.to) then
    problem = "has 'frames', so it cannot have 'from' or 'to'"
  elseif last > sheet.count then
    problem = ("has the frame %d, but '%s' has only %d"):format(last, sheet.asset.path, sheet.count)
  elseif length < 1 then
    problem = frames and "has no frames" or "has 'from' after 'to'; use direction = \"reverse\""
  elseif length > MAX_CLIP_FRAMES then
    problem = ("has %d frames, and the limit is %d"):format(length, MAX_CLIP_FRAMES)
  elseif spec.durations and #spec.durations ~= length then
    problem = ("has %d frames, but %d durations"):format(length, #spec.durations)
  end
  if problem then failure.raise("%s %s", name and ("the clip '%s'"):format(name) or "the animation", problem) end
end

---@param sheet SpriteSheet
---@param spec neap.ClipSpec One that has been checked.
---@param fps? number For a clip that has none of its own.
---@return SheetClip
function sheets.make_clip(sheet, spec, fps)
  local frames, durations, total, from = {}, {}, 0, spec.from or 1
  fps = spec.fps or fps
  for index = 1, spec.frames and #spec.frames or (spec.to or sheet.count) - from + 1 do
    frames[index] = spec.frames and spec.frames[index] or from + index - 1
    durations[index] = spec.durations and spec.durations[index]
      or fps and 1 / fps
      or sheet.frames[frames[index]].duration
    total = total + durations[index]
  end
  local direction = spec.direction
  local is_pingpong = #frames > 1 and (direction == "pingpong" or direction == "pingpong_reverse")
  return {
    sheet = sheet,
    frames = frames,
    durations = durations,
    is_reversed = direction == "reverse" or direction == "pingpong_reverse",
    is_pingpong = is_pingpong,
    loops = spec.loops or math.huge,
    cycle = 2 * total - (is_pingpong and durations[1] + durations[#frames] or 0),
  }
end

---The key of a slice that holds at a frame, if one does.
---@param slice neap.Slice
---@param frame integer
---@return neap.SliceKey?
function sheets.key_at(slice, frame)
  for index = #slice.keys, 1, -1 do
    if slice.keys[index].frame <= frame then return slice.keys[index] end
  end
  return nil
end

return sheets
