-- Events of the game and of nodes, delivered at once in the order of subscription.

local failure = require("core.failure")
local scope = require("core.scope")

local events = {}

local STATE, OWNER, CALLBACK, CHANNEL = scope.STATE, scope.OWNER, 5, 6

---The listeners to one event of one source. Ended ones stay in the list until they are half of it.
---Then a new list takes its place, so that a delivery in progress keeps the one it began with.
---@alias Channel { source: table, event: string, listeners: table[], ended: integer }

---The source of the game's own events.
events.game = {}

---@type table<table, table<string, Channel>>
local channels = { [events.game] = {} }

local Subscription = scope.handle_class("a subscription", {
  stop = function(subscription)
    local channel = subscription[CHANNEL]
    subscription[CALLBACK], channel.ended = false, channel.ended + 1
    if channel.ended * 2 <= #channel.listeners then return end
    local listeners = {}
    for _, listener in ipairs(channel.listeners) do
      if listener[CALLBACK] then listeners[#listeners + 1] = listener end
    end
    channel.listeners, channel.ended = listeners, 0
    if #listeners == 0 and channels[channel.source] then channels[channel.source][channel.event] = nil end
  end,
})

---@param source table
local function end_channels(source)
  local by_event, first = channels[source], nil
  channels[source] = nil
  for _, channel in pairs(by_event) do
    for _, listener in ipairs(channel.listeners) do
      first = scope.finish(listener, "cancelled", first)
    end
  end
  failure.rethrow(first)
end

---@param owner table|false
---@param source table `events.game`, or something live that can own handles, with which its listeners end.
---@param event string
---@param callback function
---@return neap.Handle
function events.on(owner, source, event, callback)
  local by_event = channels[source] or {}
  local channel = by_event[event] or { source = source, event = event, listeners = {}, ended = 0 }
  local subscription = setmetatable({ "running", false, false, false, callback, channel }, Subscription)
  by_event[event], channel.listeners[#channel.listeners + 1] = channel, subscription
  if not channels[source] then
    channels[source] = by_event
    scope.defer(source, end_channels, source)
  end
  return scope.adopt(owner, subscription)
end

---The subscriptions to an event, for a delivery that must be able to go on from inside a listener. Those
---that are added later come after the list's present end.
---@param source table
---@param event string
---@return table[]?
function events.listeners(source, event)
  local channel = channels[source] and channels[source][event]
  return channel and channel.listeners
end

---Calls one of `events.listeners`, unless it has ended or is paused.
---@param first Failure?
---@param listener table
---@param ... any
---@return Failure?
function events.call(first, listener, ...)
  if listener[STATE] ~= "running" then return first end
  first = failure.attempt(first, listener[OWNER], listener[CALLBACK], ...)
  return first and (failure.contain(first))
end

---All listeners hear the event, also if one fails; the first failure is then raised.
---@param source table
---@param event string
---@param ... any
function events.emit(source, event, ...)
  local by_event = channels[source]
  local channel = by_event and by_event[event]
  if not channel then return end
  local listeners, first = channel.listeners, nil
  for index = 1, #listeners do
    local listener = listeners[index]
    if listener[STATE] == "running" then first = failure.attempt(first, listener[OWNER], listener[CALLBACK], ...) end
    if first then first = failure.contain(first) end
  end
  failure.rethrow(first)
end

---@param subscription table
---@return string
function events.event_of(subscription) return subscription[CHANNEL].event end

return events
