-- Which assets came to be held during a scene, and still were at the end of the frame in which it ended.
-- The inspector tells of them. It takes a look at all assets when a scene begins and ends, unless the game is shipped.

local frame = require("core.frame")
local native = require("native.census")
local settings = require("settings")
local slots = require("scene.slots")

local outliving = {}

---@class SceneRecord
---@field name string
---@field held string What `outliving.held` gave before it was built.
---@field own? table<integer, true> By id, the assets that were loaded for it ahead of that.

---By their top nodes, the scenes that have not ended.
---@type table<table, SceneRecord>
outliving.living = {}
---By an asset's id, the name of the scene that it has outlived.
---@type table<integer, string>
outliving.outlived = {}

---Those that have ended in this frame; nil until one ever has.
---@type SceneRecord[]?
local ended

---Which assets are held, for `begin`.
---@return string
function outliving.held() return settings.shipped and "" or native.held() end

---@param node table
---@param prefab neap.Prefab
---@param held string
function outliving.begin(node, prefab, held)
  if settings.shipped then return end
  local first = slots.component_at(slots.components[node[0]], 1)
  local name = slots.extras[node[0]].name or type(prefab) == "string" and prefab
  name = name or first and require("core.components").kind_of(first).name or "(no name)"
  outliving.living[node] = { name = name, held = held }
end

---An asset was loaded for this scene before it began.
---@param node table
---@param asset table
function outliving.credit(node, asset)
  local record = outliving.living[node]
  if not record then return end
  record.own = record.own or {}
  record.own[asset[1]] = true
end

---It runs after the host has brought the counts up to date.
local function judge()
  if not ended or not ended[1] then return end
  local held, outlived = native.held(), outliving.outlived
  for id = 0, #held - 1 do
    if held:byte(id + 1) == 0 then
      outlived[id] = nil
    else
      for _, record in ipairs(ended) do
        if record.held:byte(id + 1) ~= 1 or record.own and record.own[id] then outlived[id] = record.name end
      end
    end
  end
  ended = {}
end

---@param node table The top of a scene that is ending.
function outliving.finish(node)
  if not outliving.living[node] then return end
  if not ended then frame.add("finish", { run = judge }) end
  ended = ended or {}
  ended[#ended + 1], outliving.living[node] = outliving.living[node], nil
end

return outliving
