-- A pool as a game holds it.

local check = require("core.check")
local failure = require("core.failure")
local scope = require("core.scope")
local state = require("pool.state")
local strict = require("core.strict")
local timers = require("core.timers")

local STATE = 1

---Hands out nodes or objects, and takes them back to use again.
---@class neap.Pool
---@field name string? Read-only, as are the others.
---@field group string
---@field live integer How many are in use.
---@field idle integer How many are ready for use.
---@field total integer Both together.
---@field alive boolean False once it has been destroyed.
---@field package [integer] any
local Pool = {}

---@param title string
---@param handle table
---@return PoolState
local function living(title, handle)
  local pool = handle[STATE]
  if not pool.is_alive then failure.raise("Pool:%s: the pool has been destroyed", title) end
  return pool
end

local NO_ARGUMENTS = { n = 0 }

---It has no `...`, at which the JIT would give up on any trace that begins below it.
---@param handle table
---@param lead any The first argument.
---@param rest table The others, with their number in `n`.
---@return any
local function spawn(handle, lead, rest)
  local pool = living("spawn", handle)
  local thing = pool.kind.spawn(pool, lead, rest)
  if pool.cull then state.watch_total(pool) end
  if pool.note then pool.note(thing and "spawned one" or "is at its limit") end
  return thing
end

---Begins a life, and returns the node or object; nil at the limit. A pool of a prefab takes what
---`neap.scene.spawn` takes after the prefab. A pool of objects hands its arguments to `reset`.
---@param ... any
---@return any
function Pool:spawn(...)
  local count = select("#", ...) - 1
  return (spawn(self, ..., count > 0 and { n = count, select(2, ...) } or NO_ARGUMENTS))
end

---Takes a node or object back: now or, returning a timer, after `delay` seconds unless it is back by then.
---For a node it is the same as `destroy`, but that releasing anything twice is an error.
---@param thing any
---@param delay? neap.NonNegative
---@return neap.Handle?
function Pool:release(thing, delay)
  local pool = self[STATE]
  if not pool.is_alive then return nil end
  local kind = pool.kind
  local standing = kind.standing(pool, thing)
  if standing == "released" then failure.raise("Pool:release: this one has already been released") end
  if not standing then failure.raise("Pool:release: %s is not from this pool", strict.show(thing)) end
  if not delay then return failure.rethrow(kind.release(pool, thing)) end
  return (timers.after(kind.life_of(pool, thing), delay, function() failure.rethrow(kind.release(pool, thing)) end))
end

---Releases all that is live, oldest first.
function Pool:release_all() failure.rethrow(state.release_all(self[STATE])) end

---Counts a node or object that was made elsewhere as live, and returns it; nil at the limit.
---@generic T
---@param thing T
---@return T?
function Pool:adopt(thing)
  local pool = living("adopt", self)
  local why = pool.kind.why_foreign(thing)
  if why then failure.raise("Pool:adopt: 'thing' %s", why) end
  -- The hooks of one that is recycled may do anything to it.
  if not state.make_room(pool) or pool.kind.why_foreign(thing) then return nil end
  pool.kind.enter(pool, thing)
  state.watch_total(pool)
  if pool.note then pool.note("adopted one") end
  return thing
end

---A new list of what is live, oldest first.
---@return any[]
function Pool:list() return (state.list(self[STATE])) end

---Destroys all that it has, live or idle. Calling it twice is safe.
function Pool:destroy() failure.rethrow(state.destroy(self[STATE])) end

local class = strict.class("a pool", Pool, {
  name = function(handle) return handle[STATE].name end,
  group = function(handle) return handle[STATE].group end,
  live = function(handle) return handle[STATE].live.count end,
  idle = function(handle) return handle[STATE].idle end,
  total = function(handle) return state.total(handle[STATE]) end,
  alive = function(handle) return handle[STATE].is_alive end,
})
check.define("neap.Pool", "a pool", function(value) return debug.getmetatable(value) == class end)

---@type ScopeTraits
class.__scope = {
  is_open = function(handle) return handle[STATE].is_alive end,
  rate = function() return 1 end,
}

function class.__own(owner, handle) scope.tie(owner, handle, Pool.destroy) end

---@param pool PoolState
---@return neap.Pool
return function(pool) return setmetatable({ pool }, class) end
