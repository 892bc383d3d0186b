-- A node's sprite. Its data is only in the host, which shares equal sprites between nodes.

local assets = require("core.assets")
local check = require("core.check")
local failure = require("core.failure")
local native = require("native.pen")
local parts = require("scene.parts")
local pen = require("scene.pen")
local slots = require("scene.slots")
local strict = require("core.strict")

---A node's sprite. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Sprite: neap.SpriteSpec

---@type Part
local sprite = {} ---@diagnostic disable-line: missing-fields

---Puts the sprite behind a view in the pen.
---@param view table
---@return integer slot
local function take(view)
  local slot = parts.slot_of(view, "sprite")
  native.copy_sprite(slot)
  return slot
end

local readers = {
  image = function() return assets.by_id[native.sprite_modes()] end,
  flip_x = function() return (select(2, native.sprite_modes())) end,
  flip_y = function() return (select(3, native.sprite_modes())) end,
  blend = function() return pen.BLENDS[select(4, native.sprite_modes())] end,
  filter = function() return pen.FILTERS[select(5, native.sprite_modes())] end,
  color = function()
    local red, green, blue, alpha = native.sprite_numbers()
    return { red, green, blue, alpha }
  end,
  pivot = function()
    local x, y = select(5, native.sprite_numbers())
    return { x, y }
  end,
  region = function()
    local x, y, width, height = select(7, native.sprite_numbers())
    return x and { x, y, width, height }
  end,
}

local DEFAULTS = {
  flip_x = false,
  flip_y = false,
  blend = "normal",
  filter = pen.FILTER,
  color = "#ffffff",
  pivot = { 0.5, 0.5 },
}

local getters, setters, checkers = {}, {}, check.fields("Node.sprite", "neap.SpriteSpec")
for key, read in pairs(readers) do
  local change = {}
  getters[key] = function(view)
    take(view)
    return (read())
  end
  setters[key] = function(view, value)
    checkers[key](value)
    if key == "image" and not value then failure.raise("Node.sprite: a sprite needs an 'image'") end
    local image = key == "image" and assets.id(value, "image") or nil
    local slot = take(view)
    change[key] = value
    if value == nil then change[key] = DEFAULTS[key] end
    if key == "region" then native.set_region(nil, 0, 0, 0) end
    pen.style_sprite(change, image)
    native.attach(slot)
  end
end
local Sprite = strict.class("a sprite", {}, getters, setters)

function sprite.get(slot)
  if not native.has_sprite(slot) then return nil end
  local own = slots.extras_of(slot)
  own.sprite = own.sprite or setmetatable({ slots.handles[slot] }, Sprite)
  return own.sprite
end

function sprite.set(slot, spec)
  if spec then
    local animation = slots.extras[slot] and slots.extras[slot].animation and require("scene.animation")
    pen.sprite(animation and animation.image(slot) or spec.image or failure.raise("a sprite needs an 'image'"), spec)
    native.attach(slot)
    if animation then animation.show(slot) end
  else
    native.detach(slot, "sprite")
    if slots.extras[slot] then slots.extras[slot].sprite = nil end
  end
end

return sprite
