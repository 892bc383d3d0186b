local chain = require("core.chain")
local check = require("core.check")
local data = require("core.data")
local failure = require("core.failure")
local new_handle = require("pool.handle")
local node_pools = require("pool.nodes")
local object_pools = require("pool.objects")
local scope = require("core.scope")
local state = require("pool.state")

---Pools of a prefab's nodes, or of any Lua objects. Components cannot tell that their node is from one.
---@class neap.pool
local pools = {}

---A whole number from 0 to 1,000,000.
---@alias neap.PoolSize integer
check.define(
  "neap.PoolSize",
  "a whole number from 0 to 1000000",
  function(value) return type(value) == "number" and value % 1 == 0 and value >= 0 and value <= 1e6 end
)

---@class neap.PreloadOptions
---@field count neap.PoolSize The total to reach.
---@field per_frame? neap.Count Makes no more than this in one frame.
---@field delay? neap.NonNegative Seconds before it begins.

---@class neap.CullOptions
---@field above neap.PoolSize Idle ones are destroyed while the total is above this.
---@field interval? neap.Period Seconds between two rounds. 1 by default.
---@field max? neap.Count The most that one round destroys.

---@class neap.PoolOptions
---@field prefab? neap.Prefab For a pool of nodes. It is read now, and after each reload.
---@field create? fun(): any For a pool of objects: makes a new one.
---@field reset? fun(object: any, ...: any) Readies an object for each life, with the arguments of `spawn`.
---@field destroy? fun(object: any) Called when the pool lets go of an object for good.
---@field name? string Unique among pools.
---@field group? string "default" by default.
---@field preload? neap.PoolSize|neap.PreloadOptions How many to make ready. It runs no hooks.
---@field limit? neap.Count The most that are live at once.
---@field recycle? boolean At the limit, `spawn` releases the oldest live one in place of returning nil.
---@field cull? neap.CullOptions Destroys idle ones over time. By default all are kept.
---@field log? boolean Writes what it does to the log, with the tag "pool".

---@param options neap.PoolOptions
---@param preload_count integer
local function refuse_misfits(options, preload_count)
  local problem
  if (options.prefab == nil) == (options.create == nil) then
    problem = "needs either 'prefab' or 'create'"
  elseif options.prefab and (options.reset or options.destroy) then
    problem = "'reset' and 'destroy' go with 'create'; a prefab's components have 'init' and 'destroyed'"
  elseif options.recycle and not options.limit then
    problem = "'recycle' needs a 'limit'"
  elseif preload_count > (options.limit or math.huge) then
    problem = ("cannot preload %d with a limit of %d"):format(preload_count, options.limit)
  elseif state.named[options.name] then
    problem = ("there is already a pool named '%s'"):format(options.name)
  end
  if problem then failure.raise("neap.pool.new: %s", problem) end
end

---@param pool PoolState
---@return fun(what: string)
local function logger(pool)
  local log, options = require("neap.log"), { tag = "pool" }
  return function(what)
    log.info(("%s %s (%d live, %d idle)"):format(pool.name or "a pool", what, pool.live.count, pool.idle), options)
  end
end

---A pool whose statement is edited gives up its name to the new one, but goes on serving those who still hold it.
---@param pool PoolState
local function give_to_ambient(pool)
  local function withdraw(handle, withdrawn)
    withdrawn[handle] = true
    state.set_listed(pool, false)
    return function() state.set_listed(pool, pool.is_alive) end
  end
  local function retire()
    state.set_listed(pool, false)
    failure.rethrow(pool.kind.drop_idle(pool, pool.idle, scope.close(pool.handle)))
  end
  if scope.ambient then scope.tie(scope.ambient, pool.handle, retire, withdraw) end
end

---Makes a pool. It lives until it or its group is destroyed, or with the scope that owns it.
---@param options neap.PoolOptions
---@return neap.Pool
function pools.new(options)
  ---@type any
  local preload = data.copy(options.preload)
  if not data.is_plain(preload) then preload = { count = preload or 0 } end
  refuse_misfits(options, preload.count)
  ---@type PoolState
  local pool = { ---@diagnostic disable-line: missing-fields
    kind = options.prefab and node_pools or object_pools,
    prefab = options.prefab,
    create = options.create,
    reset = options.reset,
    destroy = options.destroy,
    name = options.name,
    group = options.group or "default",
    limit = options.limit or math.huge,
    recycle = options.recycle,
    cull = data.copy(options.cull),
    live = chain.new(),
    idle = 0,
    is_alive = true,
    is_listed = false,
  }
  pool.handle, pool.note = new_handle(pool), options.log and logger(pool) or nil
  pool.kind.set_up(pool)
  state.set_listed(pool, true)
  give_to_ambient(pool)
  local problem = failure.attempt(nil, nil, state.preload, pool, preload)
  if problem then failure.rethrow(state.destroy(pool, problem)) end
  return pool.handle
end

---The pool with this name, the oldest with this prefab, or the one that has this node, component or object.
---@param what any
---@return neap.Pool?
function pools.find(what)
  local pool = state.named[what] or object_pools.find(what) or node_pools.find(what)
  if pool or not data.is_plain(what) and type(what) ~= "string" then return pool and pool.handle end
  pool = state.listed.oldest
  while pool and pool.prefab ~= what do
    pool = state.listed.newer[pool]
  end
  return pool and pool.handle or nil
end

---@param group string?
---@return PoolState[]
local function members_of(group)
  local members = {}
  for _, pool in ipairs(chain.list(state.listed)) do
    if not group or pool.group == group then members[#members + 1] = pool end
  end
  return members
end

---A new list of the pools of a group, or of all, oldest first.
---@param group? string
---@return neap.Pool[]
function pools.list(group)
  local handles = {}
  for index, pool in ipairs(members_of(group)) do
    handles[index] = pool.handle
  end
  return handles
end

---Destroys the pools of a group, newest first.
---@param group string
function pools.destroy_group(group)
  local members, first = members_of(group), nil
  for index = #members, 1, -1 do
    first = state.destroy(members[index], first)
  end
  failure.rethrow(first)
end

return pools
