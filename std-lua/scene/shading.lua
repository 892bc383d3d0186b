-- What a node's material and its post effect share. Their data is only in the host.
-- A game holds a view, `{ node, uniforms, textures }`, and those two hold `{ node, view }`.

local assets = require("core.assets")
local check = require("core.check")
local color = require("core.color")
local data = require("core.data")
local failure = require("core.failure")
local native = require("native.material")
local parts = require("scene.parts")
local slots = require("scene.slots")
local strict = require("core.strict")

local shading = {}

local UNIFORMS, TEXTURES, OWNER = 2, 3, 2
local NONE = {}
local STOCK = {}
for name in require("declared").type("neap.StockShader"):gmatch("%a+") do
  STOCK[name] = true
end

---@param source? string|neap.Asset
---@param key string
---@return integer
function shading.shader_id(source, key)
  if not source then failure.raise("a %s needs a 'shader'", key) end
  if type(source) == "string" and not STOCK[source] and not source:find("[./]") then
    failure.raise("there is no stock shader '%s'%s", source, strict.hint(source, STOCK))
  end
  return assets.id(source --[[@as string]], "shader")
end

---@param value any
---@param count integer
---@return boolean
local function is_list(value, count)
  if not data.is_plain(value) or #value ~= count then return false end
  for key, item in next, value do
    if type(key) ~= "number" or not check.is_finite(item) then return false end
  end
  return true
end

---Sets a uniform of the host's draft.
---@param name string
---@param value any
local function write_uniform(name, value)
  local count, is_array, is_bool = native.shape(name)
  local is_single, takes_color = count == 1 and not is_array, count >= 3 and not is_array
  if is_bool and type(value) == "boolean" then
    native.add_number(value and 1 or 0)
  elseif is_single and not is_bool and check.is_finite(value) then
    native.add_number(value)
  elseif not is_single and is_list(value, count) then
    for index = 1, count do
      native.add_number(value[index])
    end
  elseif takes_color and color.is_valid(value) then
    for index = 1, count do
      native.add_number((select(index, color.unpack(value))))
    end
  elseif value ~= nil then
    local list = ("a list of %d finite numbers%s"):format(count, takes_color and " or a colour" or "")
    local expected = is_bool and "a boolean" or is_single and "a finite number" or list
    failure.raise("the uniform '%s' must be %s, not %s", name, expected, strict.show(value))
  end
  native.set_uniform(name)
end

---@param name string
---@return neap.UniformValue
local function read_uniform(name)
  local count, is_array, is_bool = native.shape(name)
  if is_bool then return native.number(name, 1) ~= 0 end
  if count == 1 and not is_array then return native.number(name, 1) or 0 end
  local numbers = {}
  for index = 1, count do
    numbers[index] = native.number(name, index)
  end
  return numbers
end

local check_image = check.checker("a material", "texture", "string|neap.Asset|nil")

---@param name string
---@param image any
local function write_texture(name, image)
  check_image(image)
  native.set_texture(name, image and assets.id(image, "image"))
end

---@param name string
---@return neap.Asset?
local function read_texture(name) return assets.by_id[native.texture(name)] end

---@param write fun(name: string, value: any)
---@param values table?
local function write_all(write, values)
  for name, value in next, values or NONE do
    write(name, value)
  end
end

---A map's layers are its node's children, so a material there covers them unless it is told not to.
---@param slot integer
---@param subtree boolean?
---@return boolean
local function covers_subtree(slot, subtree)
  if subtree ~= nil then return subtree end
  return (slots.extras[slot] or NONE).tilemap ~= nil
end

---@param key "material"|"post_effect"
---@param spec_type string
---@return Part
function shading.define(key, spec_type)
  local is_effect, checkers = key == "post_effect", check.fields("Node." .. key, spec_type)

  ---Makes the host's draft a copy of what a view shows.
  ---@param view table
  ---@return integer slot
  local function take(view)
    local slot = parts.slot_of(view, key)
    native.copy(slot, is_effect)
    return slot
  end

  ---The metatable of the uniforms or the textures, whose fields are what the shader declares.
  ---@param title string
  ---@param place integer Among the results of `native.names`.
  local function values_class(title, place, read, write)
    local class = strict.class(title, NONE, NONE)
    function class.__index(values, name)
      take(values[OWNER])
      return (read(tostring(name)))
    end
    function class.__newindex(values, name, value)
      local slot = take(values[OWNER])
      write(tostring(name), value)
      native.attach(slot, is_effect)
    end
    function class.__pairs(values)
      take(values[OWNER])
      local fields = {}
      for _, name in ipairs((select(place, native.names()))) do
        fields[name] = read(name)
      end
      return next, fields
    end
    return class
  end
  local Uniforms = values_class("a set of uniforms", 1, read_uniform, write_uniform)
  local Textures = values_class("a set of textures", 2, read_texture, write_texture)

  local function values_of(view, place, class)
    view[place] = view[place] or setmetatable({ view[1], view }, class)
    return view[place]
  end

  local readers = {
    shader = function() return assets.by_id[native.modes()] end,
    uniforms = function(view) return values_of(view, UNIFORMS, Uniforms) end,
    textures = function(view) return values_of(view, TEXTURES, Textures) end,
    subtree = not is_effect and function() return (select(2, native.modes())) end or nil,
  }
  local writers = {
    shader = function(shader) native.set_modes(shading.shader_id(shader, key), (select(2, native.modes()))) end,
    uniforms = function(uniforms)
      native.clear(false)
      write_all(write_uniform, uniforms)
    end,
    textures = function(textures)
      native.clear(true)
      write_all(write_texture, textures)
    end,
    subtree = function(subtree, slot) native.set_modes(native.modes(), covers_subtree(slot, subtree)) end,
  }

  local getters, setters = {}, {}
  for name, read in pairs(readers) do
    getters[name] = function(view)
      take(view)
      return (read(view))
    end
    setters[name] = function(view, value)
      checkers[name](value)
      local slot = take(view)
      writers[name](value, slot)
      native.attach(slot, is_effect)
    end
  end
  local class = strict.class("a " .. key, NONE, getters, setters)

  local function get(slot) return slots.extras[slot] and slots.extras[slot][key] end

  local function set(slot, spec)
    if spec then
      local shader = shading.shader_id(spec.shader, key)
      native.begin(shader)
      if covers_subtree(slot, spec.subtree) then native.set_modes(shader, true) end
      write_all(write_uniform, spec.uniforms)
      write_all(write_texture, spec.textures)
      native.attach(slot, is_effect)
      slots.extras_of(slot)[key] = get(slot) or setmetatable({ slots.handles[slot], false, false }, class)
    elseif get(slot) then
      native.detach(slot, is_effect)
      slots.extras[slot][key] = nil
    end
  end

  return { get = get, set = set }
end

---Adds the assets that the spec of a material or a post effect names to `used`.
---@param spec neap.PostEffectSpec
---@param key string
---@param used table<table, true>
function shading.list_assets(spec, key, used)
  if spec.shader then used[assets.by_id[shading.shader_id(spec.shader, key)]] = true end
  for _, image in pairs(spec.textures or NONE) do
    used[assets.by_id[assets.id(image, "image")]] = true
  end
end

return shading
