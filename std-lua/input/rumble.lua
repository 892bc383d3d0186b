-- Rumble. Each motor of a player's pads turns as fast as the strongest running rumble asks.

local chain = require("core.chain")
local failure = require("core.failure")
local native = require("native.devices")
local scope = require("core.scope")
local timers = require("core.timers")

local rumble = {}

local MAX_RUMBLES = 1024
local EVERYBODY, UNSCALED = 0, { unscaled = true }
local STATE, PLAYER, STRONG, WEAK = scope.STATE, 5, 6, 7

local active = chain.new()

---@param changed table
local function follow(changed)
  local strong, weak = 0, 0
  for _, handle in ipairs(chain.list(active)) do
    if handle[PLAYER] == changed[PLAYER] and handle[STATE] == "running" then
      strong, weak = math.max(strong, handle[STRONG]), math.max(weak, handle[WEAK])
    end
  end
  native.set_rumble(changed[PLAYER], strong, weak)
end

local Rumble = scope.handle_class("a rumble", {
  retime = follow,
  stop = function(handle)
    chain.remove(active, handle)
    follow(handle)
  end,
})

---@param seconds number
---@param options neap.RumbleOptions
---@return neap.Handle
function rumble.start(seconds, options)
  if active.count >= MAX_RUMBLES then failure.rethrow(scope.finish(active.oldest, "cancelled")) end
  local handle = { "running", false, false, false, options.player or EVERYBODY, options.strong or 1, options.weak or 1 }
  chain.add(active, setmetatable(handle, Rumble))
  follow(scope.adopt(scope.ambient, handle))
  timers.after(handle, seconds, function() failure.rethrow(scope.finish(handle, "done")) end, UNSCALED)
  return handle
end

return rumble
