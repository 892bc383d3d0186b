-- Loading assets in the background.

local loads = require("loading.loads")
local scope = require("core.scope")

---Assets that are loading in the background. Awaiting it gives `true` and the asset, or a list for a list of paths; or
---nil and why not. A scope that owns it cancels it, or holds the assets once they are there.
---@class neap.Load: neap.Handle
---@field progress number From 0 to 1. It never goes back.
---@field asset neap.Asset? Once it is done, if one path was given.
---@field assets neap.Asset[]? Once it is done, in the order of the paths.
---@field error string? Why it failed.

local STATE = loads.STATE

local Load = loads.class("a load", {
  asset = function(handle) return not handle[STATE].is_list and handle[STATE].result or nil end,
  assets = function(handle) return handle[STATE].loaded end,
})

---@param owner table
---@param loaded neap.Asset[]
local function hand_over(owner, loaded)
  for _, asset in ipairs(loaded) do
    scope.own(owner, asset)
  end
end

local own_handle = Load.__own

function Load.__own(owner, handle)
  if handle[STATE].loaded then return (hand_over(owner, handle[STATE].loaded)) end
  table.insert(handle[STATE].keepers, owner)
  own_handle(owner, handle)
end

---@param paths string|string[]
---@return neap.Load
return function(paths)
  local plan = { is_list = type(paths) == "table", keepers = {} }
  plan.paths = type(paths) == "table" and table.move(paths, 1, #paths, 1, {}) or { paths }
  function plan.conclude(loaded)
    plan.loaded = loaded
    for _, owner in ipairs(plan.keepers) do
      hand_over(owner, loaded)
    end
    return plan.is_list and loaded or loaded[1]
  end
  return (scope.adopt(scope.ambient, loads.start(Load, plan)))
end
