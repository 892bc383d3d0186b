-- Emits the events of the input that a frame has let in.

local events = require("core.events")
local native = require("native.input")

---@param event? string
---@param subject? string
---@param ... number
---@return boolean # Whether there was one.
local function emit(event, subject, ...)
  if not event then return false end
  if subject then
    events.emit(events.game, event, subject, ...)
  else
    events.emit(events.game, event, ...)
  end
  return true
end

-- Each is taken before it is emitted, so after a failure this goes on with the next.
return function()
  repeat
  until not emit(native.next_notice())
end
