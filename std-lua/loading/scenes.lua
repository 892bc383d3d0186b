-- Loading what a scene needs in the background, and then spawning it.

local data = require("core.data")
local loads = require("loading.loads")
local outliving = require("loading.outliving")
local scenes = require("scene.scenes")
local scope = require("core.scope")
local spawn = require("scene.spawn")
local survey = require("loading.survey")

local background = {}

---A scene whose files are loading in the background. Awaiting it gives `true` and the scene, or nil and why not.
---@class neap.SceneLoad: neap.Handle
---@field progress number From 0 to 1. It never goes back.
---@field scene neap.Node? Once it is done.
---@field error string? Why it failed.

local SceneLoad = loads.class("a scene's load", { scene = function(handle) return handle[loads.STATE].result end })

---@param node neap.Node
---@param owner table|false The top-level statement that asked for the scene, with which it is then replaced.
local function give_to(node, owner)
  local outer = scope.ambient
  scope.ambient = owner
  spawn.give_to_ambient(node)
  scope.ambient = outer
end

---@param how "load"|"switch" The function of `neap.scene` to call at the end.
---@param parent neap.Node|false
---@param prefab neap.Prefab
---@param overrides? neap.Spec
---@param ... any
---@return neap.SceneLoad
function background.start(how, parent, prefab, overrides, ...)
  if overrides and overrides.prefab then require("core.failure").raise("overrides cannot have a 'prefab'") end
  prefab, overrides = data.copy(prefab), data.copy(overrides)
  local arguments, rival = { n = select("#", ...), ... }, scenes.last_switched(parent)
  local plan = {}
  plan.paths, plan.is_optional = survey(prefab, overrides)
  function plan.is_obsolete()
    if parent and not parent.alive then return true end
    local newest = how == "switch" and scenes.last_switched(parent)
    return newest and newest ~= rival
  end
  function plan.conclude(loaded, owner)
    local node = require("neap.scene")[how](prefab, overrides, unpack(arguments, 1, arguments.n))
    if not node.alive then return node end
    for _, asset in ipairs(loaded) do
      scope.own(node, asset)
      outliving.credit(node, asset)
    end
    give_to(node, owner)
    return node
  end
  local handle = scope.adopt(scope.ambient, loads.start(SceneLoad, plan))
  if how == "switch" then scenes.expect_switch(parent, handle) end
  return handle
end

---Gives a head start to the loads that spawning a prefab will make, for as long as `owner` lasts.
---@param owner table
---@param spec neap.Spec
function background.prepare(owner, spec)
  local plan = { is_quiet = true, conclude = function() end }
  plan.paths, plan.is_optional = survey(spec)
  if plan.paths[1] then scope.adopt(owner, loads.start(SceneLoad, plan)) end
end

return background
