-- The meshes that scripts make, and freeing those with no name.
--
-- A mesh has no file to be loaded from again, so it may go only when nothing can ask for it. For one with no name, that
-- is when the collector has taken its handle. Scripts are not told its path, so none can tell, and a run repeats.

local assets = require("core.assets")
local facts = require("models.facts")
local frame = require("core.frame")
local native = require("native.models")

local meshes = {}

---About the kilobytes that a mesh takes in the host for each number of its positions.
local KILOBYTES_PER_NUMBER = 1 / 64

---The ids of the meshes with no name that have not been freed.
---@type table<integer, true>
local nameless = {}
---Empty once the collector has finished a cycle.
local witness = setmetatable({}, { __mode = "v" })

frame.add_once("late_update", function()
  if witness[1] then return end
  witness[1] = {}
  for id in pairs(nameless) do
    if not assets.by_id[id] and native.free_mesh(id) then
      nameless[id] = nil
      facts.forget(id)
    end
  end
end)

---@param spec neap.MeshSpec
---@return neap.Asset
function meshes.define(spec)
  local mesh = assets.load(native.define_mesh(spec))
  if spec.name then return mesh end
  nameless[assets.id(mesh, "model")] = true
  assets.let_be_collected(mesh, "mesh:")
  -- The collector sees only the handle, and a script that reuses its lists makes no other garbage.
  collectgarbage("step", math.ceil(#spec.positions * KILOBYTES_PER_NUMBER))
  return mesh
end

return meshes
