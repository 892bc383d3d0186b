-- Binding actions. While files are watched, what a top-level statement binds lies over what was there, and is
-- taken back when that statement is edited or deleted, or when the reload that ran it fails.

local answer = require("input.answers")
local definitions = require("core.definitions")
local native = require("native.actions")
local scope = require("core.scope")

local bindings = {}

local PLAY = 0
local statements = PLAY

---Each call is a definition under a name of its own, so none is ever revised.
---@type DefinitionKind
local STATEMENT = {
  create = function() return {} end,
  revise = function() end,
  remove = function(name, first)
    native.withdraw(tonumber(name) --[[@as integer]])
    return first
  end,
}

---The number under which to bind now.
---@return integer
local function origin()
  if not scope.is_at_top_level() then return PLAY end
  statements = statements + 1
  definitions.define(STATEMENT, tostring(statements))
  return statements
end

---@param action string
---@param controls neap.Controls
---@param options? neap.BindOptions
function bindings.bind(action, controls, options)
  local places, values, keys = {}, { controls = {} }, { "controls" }
  for _, given in ipairs({ controls, options }) do
    for key, value in pairs(given) do
      table.insert(type(key) == "number" and places or keys, key)
      if type(key) == "string" then values[key] = value end
    end
  end
  table.sort(places)
  table.sort(keys)
  for index, place in ipairs(places) do
    values.controls[index] = controls[place]
  end
  answer("neap.input.bind", native.bind(origin(), action, keys, values))
end

---@param path string
function bindings.load(path) answer("neap.input.load", native.load(origin(), path)) end

return bindings
