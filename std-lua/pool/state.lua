-- What all pools have in common: their names and groups, the limit, preloading and culling.

local chain = require("core.chain")
local definitions = require("core.definitions")
local failure = require("core.failure")
local scope = require("core.scope")
local timers = require("core.timers")

local state = {}

---@class PoolState
---@field handle table What the game holds. It owns the pool's timers and assets.
---@field kind PoolKind
---@field name? string
---@field group string
---@field live Chain Of the kind's keys.
---@field idle integer
---@field limit number
---@field recycle? boolean
---@field cull? neap.CullOptions
---@field culling? table The timer, while the total is above `cull.above`.
---@field is_alive boolean
---@field is_listed boolean Whether it can be found. One that a reload has replaced cannot, but goes on working.
---@field note? fun(what: string) Writes to the log.
---@field [string] any The kind's own.

---What differs between pools of nodes and of objects.
---@class PoolKind
---@field set_up fun(pool: PoolState)
---@field refresh? fun(pool: PoolState) The scripts have been reloaded.
---@field add_idle fun(pool: PoolState, count: integer)
---@field drop_idle fun(pool: PoolState, count: integer, first: Failure?): Failure?
---@field spawn fun(pool: PoolState, lead: any, rest: table): any
---@field why_foreign fun(thing: any): string? The end of a sentence, if it cannot be adopted.
---@field enter fun(pool: PoolState, thing: any) Lists it as live.
---@field standing fun(pool: PoolState, thing: any): string? "live", "released", or nil if it is foreign.
---@field thing_at fun(key: any): any
---@field life_of fun(pool: PoolState, thing: any): table An owner that ends when the thing is released.
---@field release fun(pool: PoolState, thing: any, first: Failure?): Failure?
---@field find fun(thing: any): PoolState?

---The pools that can be found, oldest first.
state.listed = chain.new()
---@type table<string, PoolState>
state.named = {}

---@param pool PoolState
---@param is_listed boolean
function state.set_listed(pool, is_listed)
  if pool.is_listed == is_listed then return end
  pool.is_listed = is_listed
  chain[is_listed and "add" or "remove"](state.listed, pool)
  if pool.name and (is_listed or state.named[pool.name] == pool) then
    state.named[pool.name] = is_listed and pool or nil
  end
end

---@param pool PoolState
---@return integer
function state.total(pool) return pool.live.count + pool.idle end

---Whether one more may be live, after recycling the oldest if need be. That one's hooks may take the room again.
---@param pool PoolState
---@return boolean
function state.make_room(pool)
  local live = pool.live
  if live.count < pool.limit then return true end
  if pool.recycle then failure.rethrow(pool.kind.release(pool, pool.kind.thing_at(live.oldest))) end
  return live.count < pool.limit and pool.is_alive
end

---@param pool PoolState
local function cull_some(pool)
  local cull = pool.cull --[[@as neap.CullOptions]]
  local count = math.min(cull.max or math.huge, pool.idle, state.total(pool) - cull.above)
  local first = pool.kind.drop_idle(pool, count)
  if state.total(pool) <= cull.above and pool.culling then first = scope.finish(pool.culling, "done", first) end
  if count > 0 and pool.note then first = failure.attempt(first, nil, pool.note, "culled " .. count) end
  failure.rethrow(first)
end

---Call this when a pool may have grown.
---@param pool PoolState
function state.watch_total(pool)
  local cull = pool.cull
  if not cull or state.total(pool) <= cull.above or pool.culling and scope.is_active(pool.culling) then return end
  pool.culling = timers.every(pool.handle, cull.interval or 1, function() cull_some(pool) end)
end

---@param pool PoolState
---@param options neap.PreloadOptions
function state.preload(pool, options)
  local left, per_frame = options.count, options.per_frame or math.huge
  local function make_some()
    -- Counting down, and not only up to the total, lets it end even if culling takes as many away.
    local count = math.min(left, options.count - state.total(pool), per_frame)
    if count <= 0 then return end
    left = left - count
    pool.kind.add_idle(pool, count)
    state.watch_total(pool)
    if left > 0 then timers.after_frames(pool.handle, 1, make_some) end
    if pool.note then pool.note("preloaded " .. count) end
  end
  if options.delay then
    timers.after(pool.handle, options.delay, make_some)
  else
    make_some()
  end
end

---What is live, oldest first.
---@param pool PoolState
---@return any[]
function state.list(pool)
  local list = chain.list(pool.live)
  for index, key in ipairs(list) do
    list[index] = pool.kind.thing_at(key)
  end
  return list
end

---@param pool PoolState
---@param first? Failure
---@return Failure?
function state.release_all(pool, first)
  for _, thing in ipairs(state.list(pool)) do
    if pool.kind.standing(pool, thing) == "live" then first = pool.kind.release(pool, thing, first) end
  end
  return first
end

---@param pool PoolState
---@param first? Failure
---@return Failure?
function state.destroy(pool, first)
  if not pool.is_alive then return first end
  pool.is_alive = false
  state.set_listed(pool, false)
  first = state.release_all(pool, scope.close(pool.handle, first))
  return pool.kind.drop_idle(pool, pool.idle, first)
end

---Has each pool read its prefab again.
---@param first? Failure
---@return Failure?
function state.refresh_all(first)
  for _, pool in ipairs(chain.list(state.listed)) do
    if pool.kind.refresh then first = failure.attempt(first, nil, pool.kind.refresh, pool) end
  end
  return first
end
table.insert(definitions.after_reload, state.refresh_all)

return state
