-- Calling one hook on all components, type by type.
--
-- Each type gets a copy of the loop, so that the JIT compiles it for that type's hook alone. A
-- copy is made from the loop's bytecode, so the loops below use no upvalues. The JIT knows them by this
-- module's name, and adds prefetches: see bindings/luajit_lookahead.h.

local behaviour = require("core.behaviour")
local clock = require("core.clock")
local components = require("core.components")
local frame = require("core.frame")

local passes = {}

---Where the running pass is: the index of the instance whose hook was called last.
local cursor = { index = 0 }

---@alias Loop fun(kind: Kind, hook: function, cursor: { index: integer }, last: integer, clock: table)

---@type Loop
local function every_frame(kind, hook, at, last, time)
  local instances, rates, dt = kind.instances, kind.rates, time.dt
  for index = at.index + 1, last do
    local rate = rates[index]
    if rate then
      at.index = index
      hook(instances[index], dt * rate)
    end
  end
end

---@type Loop
local function at_interval(kind, hook, at, last, time)
  local instances, rates, elapsed, dt, due = kind.instances, kind.rates, kind.elapsed, time.dt, kind.interval
  for index = at.index + 1, last do
    local rate = rates[index]
    if rate then
      local since = (elapsed[index] or 0) + dt * rate
      elapsed[index] = since
      if since + time.ROUNDING >= due then
        at.index, elapsed[index] = index, 0
        hook(instances[index], since)
      end
    end
  end
end

---@type Loop
local function every_step(kind, hook, at, last, time)
  local instances, rates, dt = kind.instances, kind.rates, time.fixed_dt
  for index = at.index + 1, last do
    local rate = rates[index]
    if rate == 1 then
      at.index = index
      hook(instances[index], dt)
    elseif rate then
      at.index = index
      for _ = 1, time.fixed_repeats(rate) do
        if rates[index] then hook(instances[index], dt) end
      end
    end
  end
end

---The slot of the node whose component is drawing; false in a manager's `draw`.
---@type integer|false
passes.drawing_slot = false

---@type Loop
local function every_drawing(kind, hook, at, last)
  local instances, slots, class = kind.instances, kind.slots, kind.enabled_class
  local state, inherited = require("core.passes"), require("native.scene").inherited
  for index = at.index + 1, last do
    local instance = instances[index]
    if instance and debug.getmetatable(instance) == class then
      local _, is_shown = inherited(slots[index])
      if is_shown then
        at.index, state.drawing_slot = index, slots[index]
        hook(instance)
      end
    end
  end
end

---@param name string The hook and its stage.
---@param template Loop
local function add_pass(name, template)
  local function call_own_hook(instance, ...)
    local hook = instance[name]
    if hook then behaviour.callable(name, hook)(instance, ...) end
  end

  ---@type Kind[], integer[]
  local queue, lasts = {}, {}
  local at, count = 1, 0
  -- Two hooks may share a template, and must not share a copy.
  local key = call_own_hook

  local function begin()
    at, count, cursor.index, passes.drawing_slot = 1, 0, 0, false
    for _, kind in ipairs(components.in_order()) do
      if kind.count > kind.holes and (kind.has_own_hooks or rawget(kind.type, name)) then
        count = count + 1
        queue[count], lasts[count] = kind, kind.count
      end
    end
  end

  local function run()
    while at <= count do
      local kind = queue[at]
      local hook = kind.has_own_hooks and call_own_hook or rawget(kind.type, name)
      local wanted = name == "update" and kind.interval and at_interval or template
      local copy = kind.loops[key]
      -- The JIT gives up for good on a loop that seldom goes round, so a type that has grown starts afresh.
      if not copy or copy.template ~= wanted or kind.count > copy.count * 8 then
        copy = { template = wanted, count = kind.count, loop = load(string.dump(wanted)) }
        kind.loops[key] = copy
      end
      if frame.probe then frame.probe.own("component", kind.name, kind.count - kind.holes) end
      if hook then copy.loop(kind, behaviour.callable(name, hook), cursor, lasts[at], clock) end
      at, cursor.index = at + 1, 0
    end
    if frame.probe and count > 0 then frame.probe.disown() end
  end
  require("jit").off(run)

  local function culprit() return at <= count and queue[at].instances[cursor.index] or nil end
  frame.add(name, { begin = begin, run = run, culprit = culprit })
end

add_pass("fixed_update", every_step)
add_pass("update", every_frame)
add_pass("late_update", every_frame)
add_pass("draw", every_drawing)

frame.add("finish", {
  run = function()
    for _, kind in ipairs(components.in_order()) do
      if kind.holes * 4 > kind.count then components.compact(kind) end
    end
  end,
})

return passes
