-- Servers and connections that a top-level statement has made. When the statement is edited and asks for the same
-- address again, it gets the one that is there, with the new options, so that nobody is disconnected.

local definitions = require("core.definitions")
local failure = require("core.failure")
local native = require("native.net")
local scope = require("core.scope")

local keeping = {}

---By key, those whose statement has been withdrawn by the reload that is under way.
---@type table<string, table[]>
local standing = {}
---How many runs of statements hold each: two, for as long as a reload may still fail.
---@type table<table, integer>
local holders = setmetatable({}, { __mode = "k" })

---@param key string
---@param state table
local function stand_down(key, state)
  for index = #(standing[key] or {}), 1, -1 do
    if standing[key][index] == state then table.remove(standing[key], index) end
  end
end

---What `open` gives, or what an earlier version of the running statement got for the same key.
---@param key string
---@param config net.Config
---@param open fun(): table?, string?
---@return any handle, string? message
function keeping.claim(key, config, open)
  local state, message = scope.ambient and standing[key] and table.remove(standing[key], 1), nil
  if state and scope.is_active(state.handle) then
    definitions.when_final(function(first)
      for name, value in pairs(config) do
        state.config[name] = value
      end
      native.configure(state.link, config.settings)
      return first
    end)
  else
    state, message = open()
  end
  if not state then return nil, message end
  if not scope.ambient then return state.handle end
  holders[state] = (holders[state] or 0) + 1
  local function let_go(handle)
    holders[state] = holders[state] - 1
    stand_down(key, state)
    if holders[state] == 0 then failure.rethrow(scope.finish(handle, "cancelled")) end
  end
  local function withdraw()
    standing[key] = standing[key] or {}
    table.insert(standing[key], state)
    return function() stand_down(key, state) end
  end
  scope.tie(scope.ambient, state.handle, let_go, withdraw)
  return state.handle
end

return keeping
