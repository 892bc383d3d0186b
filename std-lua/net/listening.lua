-- The handlers of servers and connections. They are subscriptions like any other, to a packet or to a word.

local check = require("core.check")
local events = require("core.events")
local failure = require("core.failure")
local packets = require("net.packets")
local strict = require("core.strict")

local listening = {}

---@param title string Who complains.
---@param owner table|false
---@param state net.Peer|net.Host
---@param event any
---@param callback any
---@return neap.Handle
function listening.on(title, owner, state, event, callback)
  local words = { connect = true, disconnect = true, data = state.config.is_raw or nil }
  words[state.peers and "refuse" or "reconnecting"] = true
  if packets.is_packet(event) then
    if state.config.is_raw then failure.raise('%s: a raw transport has no packets; listen to "data"', title) end
  elseif not words[event] then
    local hint = type(event) == "string" and strict.hint(event, words) or ""
    failure.raise("%s: 'event' must be a packet or the name of an event, not %s%s", title, strict.show(event), hint)
  end
  if not check.is_callable(callback) then
    failure.raise("%s: 'callback' must be a function, not %s", title, strict.show(callback))
  end
  return (events.on(owner, state.handle, event, callback))
end

---@param first Failure?
---@param listeners table[]
---@return Failure?
local function call(first, listeners, a, b, c)
  -- The first round is written out, for the reason that `core.few` gives.
  local count = #listeners
  first = events.call(first, listeners[1], a, b, c)
  if count == 1 then return first end
  for index = 2, count do
    first = events.call(first, listeners[index], a, b, c)
  end
  return first
end

---Calls the listeners of a connection's server, and then its own.
---@param first Failure?
---@param peer net.Peer
---@param event any
---@return Failure?
---@return boolean # Whether there were any.
function listening.tell(first, peer, event, a, b, c)
  local shared = peer.server and events.listeners(peer.server.handle, event)
  if shared then first = call(first, shared, a, b, c) end
  local own = events.listeners(peer.handle, event)
  if own then first = call(first, own, a, b, c) end
  return first, (shared or own) ~= nil
end

return listening
