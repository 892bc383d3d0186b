-- "Press a key": waiting for the control that the player wants for an action.

local answer = require("input.answers")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.actions")
local scope = require("core.scope")

local rebinding = {}

local CALLER = "neap.input.rebind"
local STATE, REQUEST, CHOSEN = scope.STATE, 5, 6

---The one that is waiting.
---@type table?
local current

---@param request table
local function listen(request) answer(CALLER, native.listen(request.device, request.player, request.cancel)) end

local Rebinding = scope.handle_class("a rebinding", {
  retime = function(handle)
    if handle[STATE] == "paused" then return native.stop_listening() end
    listen(handle[REQUEST])
  end,
  stop = function(handle)
    if current ~= handle then return end
    current = nil
    native.stop_listening()
  end,
  outcome = function(handle)
    if handle[CHOSEN] then return true, handle[CHOSEN] end
    return nil, handle[STATE]
  end,
})

frame.add_once("input", function()
  local handle = current
  local control = handle and native.take_heard()
  if not handle or not control then return end
  local request = handle[REQUEST]
  local is_wanted = true
  for _, cancel in ipairs(request.cancel) do
    is_wanted = is_wanted and control ~= cancel
  end
  -- The action may have been edited away while the player was thinking.
  if not is_wanted or not native.substitute(request.action, request.direction, control) then
    failure.rethrow(scope.finish(handle, "cancelled"))
    return
  end
  handle[CHOSEN] = control
  scope.complete(handle, function()
    if request.on_complete then request.on_complete(control) end
  end)
end)

---@param action string
---@param options neap.RebindOptions
---@return neap.Handle
function rebinding.start(action, options)
  answer(CALLER, native.controls(action, options.direction))
  local request = { action = action, cancel = { "key:escape" } }
  for key, value in pairs(options) do
    request[key] = value
  end
  listen(request)
  local handle, earlier = setmetatable({ "running", false, false, false, request, false }, Rebinding), current
  current = scope.adopt(scope.ambient, handle)
  if earlier then failure.rethrow(scope.finish(earlier, "cancelled")) end
  return handle
end

return rebinding
