-- Pools of any Lua object, which the game's own functions create, reset and destroy.

local chain = require("core.chain")
local failure = require("core.failure")
local scope = require("core.scope")
local state = require("pool.state")
local strict = require("core.strict")

---@type PoolKind
local kind = {} ---@diagnostic disable-line: missing-fields

---The pool of each object, live or idle.
---@type table<any, PoolState>
local pools = setmetatable({}, { __mode = "kv" })

---One life of an object, which owns its delayed releases. It is made only if there is one.
local Life = scope.handle_class("a life", {})

local HAS_IDENTITY = { table = true, userdata = true, cdata = true, thread = true, ["function"] = true }

function kind.why_foreign(thing)
  if not HAS_IDENTITY[type(thing)] then return "must be an object, such as a table, not " .. strict.show(thing) end
  return pools[thing] and "is already in a pool" or nil
end

function kind.set_up(pool)
  pool.spare, pool.lives = {}, {}
end

---@param pool PoolState
---@param object any
local function put_idle(pool, object)
  pool.idle = pool.idle + 1
  pool.spare[pool.idle] = object
end

---@param pool PoolState
---@return any
local function take_idle(pool)
  local object = pool.spare[pool.idle]
  pool.spare[pool.idle], pool.idle = nil, pool.idle - 1
  return object
end

---@param pool PoolState
local function create(pool)
  local object = pool.create()
  local why = kind.why_foreign(object)
  if why then failure.raise("a pool's 'create' must return a new object, and what it returned %s", why) end
  pools[object] = pool
  put_idle(pool, object)
end

function kind.drop_idle(pool, count, first)
  for _ = 1, count do
    if pool.idle == 0 then break end
    local object = take_idle(pool)
    pools[object] = nil
    if pool.destroy then first = failure.attempt(first, nil, pool.destroy, object) end
  end
  return first
end

function kind.add_idle(pool, count)
  for _ = 1, count do
    failure.rethrow(failure.attempt(nil, nil, create, pool))
    if not pool.is_alive then return failure.rethrow(kind.drop_idle(pool, pool.idle)) end
  end
end

function kind.spawn(pool, lead, rest)
  if not state.make_room(pool) then return nil end
  if pool.idle == 0 then kind.add_idle(pool, 1) end
  if not pool.is_alive then return nil end
  local object = take_idle(pool)
  chain.add(pool.live, object)
  local problem = pool.reset and failure.attempt(nil, nil, pool.reset, object, lead, unpack(rest, 1, rest.n))
  -- The caller will not get it, so nobody would release it.
  if problem and chain.has(pool.live, object) then problem = kind.release(pool, object, problem) end
  failure.rethrow(problem)
  return object
end

function kind.enter(pool, object)
  pools[object] = pool
  chain.add(pool.live, object)
end

function kind.standing(pool, thing)
  if pools[thing] ~= pool then return nil end
  return chain.has(pool.live, thing) and "live" or "released"
end

function kind.thing_at(object) return object end

function kind.life_of(pool, object)
  pool.lives[object] = pool.lives[object] or setmetatable({ "running", false, false, false }, Life)
  return pool.lives[object]
end

function kind.release(pool, object, first)
  local life = pool.lives[object]
  chain.remove(pool.live, object)
  put_idle(pool, object)
  if life then
    pool.lives[object] = nil
    first = scope.finish(life, "done", first)
  end
  return pool.note and failure.attempt(first, nil, pool.note, "released one") or first
end

function kind.find(thing) return pools[thing] end

return kind
