-- The `self` of a state or a leaf: an open table that is a scope until it is closed.

local behaviour = require("core.behaviour")
local components = require("core.components")
local scope = require("core.scope")

local getmetatable = debug.getmetatable

local context = {}

---Where a `self` keeps its machine or tree.
local AGENT = behaviour.INDEX
context.AGENT = AGENT

---@param self table
---@param key any
local function next_field(self, key)
  local following, value = next(self, key)
  if following == AGENT then return next(self, following) end
  return following, value
end

---@type ScopeTraits
local OPEN = { is_open = function() return true end, rate = function(self) return scope.rate_of(self[AGENT]) end }
---@type ScopeTraits
local CLOSED = { is_open = function() return false end, rate = function() return false end }

---The metatable of a kind of `self`.
---@param title string
---@param extra table<string, function> Its methods beyond those of a scope.
---@return table
function context.class(title, extra)
  local methods = behaviour.base()
  for name, method in pairs(extra) do
    methods[name] = method
  end
  local function class_with(traits)
    return {
      __index = function(self, key) return key == "brain" and rawget(self, AGENT) or methods[key] end,
      __pairs = function(self) return next_field, self end,
      __show = function() return title end,
      __metatable = title,
      __scope = traits,
      __is_public_scope = true,
      __is_context = true,
    }
  end
  local class = class_with(OPEN)
  class.closed = class_with(CLOSED)
  return class
end

---@param class table
---@param agent table
---@param board table
---@param owner table|false|nil
---@param node table|false|nil
---@return table
function context.new(class, agent, board, owner, node)
  return setmetatable({ board = board, owner = owner or nil, node = node or nil, [AGENT] = agent }, class)
end

---Ends what an open `self` owns, and refuses it more.
---@param self table
---@param first? Failure
---@return Failure?
function context.close(self, first)
  debug.setmetatable(self, getmetatable(self).closed)
  return (scope.close(self, first))
end

---The node that an owner is, or is on.
---@param owner? table
---@return table?
function context.node_of(owner)
  if not owner then return nil end
  if components.kind_of(owner) or getmetatable(owner).__is_context then return owner.node end
  local nodes = package.loaded["scene.node"]
  return nodes and nodes.is_node(owner) and owner or nil
end

return context
