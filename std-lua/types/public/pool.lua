---@meta _
-- Generated from Neap's source; edits here are lost.

---A whole number from 0 to 1,000,000.
---@alias neap.PoolSize integer

---@class neap.CullOptions
---@field above neap.PoolSize Idle ones are destroyed while the total is above this.
---@field interval neap.Period? Seconds between two rounds. 1 by default.
---@field max neap.Count? The most that one round destroys.

---Hands out nodes or objects, and takes them back to use again.
---@class neap.Pool
---@field name string? Read-only, as are the others.
---@field group string
---@field live integer How many are in use.
---@field idle integer How many are ready for use.
---@field total integer Both together.
---@field alive boolean False once it has been destroyed.
local Pool = {}

---Begins a life, and returns the node or object; nil at the limit. A pool of a prefab takes what
---`neap.scene.spawn` takes after the prefab. A pool of objects hands its arguments to `reset`.
---@param ... any
---@return any
function Pool:spawn(...) end

---Takes a node or object back: now or, returning a timer, after `delay` seconds unless it is back by then.
---For a node it is the same as `destroy`, but that releasing anything twice is an error.
---@param thing any
---@param delay neap.NonNegative?
---@return neap.Handle?
function Pool:release(thing, delay) end

---Releases all that is live, oldest first.
function Pool:release_all() end

---Counts a node or object that was made elsewhere as live, and returns it; nil at the limit.
---@generic T
---@param thing T
---@return T?
function Pool:adopt(thing) end

---A new list of what is live, oldest first.
---@return any[]
function Pool:list() end

---Destroys all that it has, live or idle. Calling it twice is safe.
function Pool:destroy() end

---@class neap.PoolOptions
---@field prefab neap.Prefab? For a pool of nodes. It is read now, and after each reload.
---@field create (fun(): any)? For a pool of objects: makes a new one.
---@field reset (fun(object: any, ...: any))? Readies an object for each life, with the arguments of `spawn`.
---@field destroy (fun(object: any))? Called when the pool lets go of an object for good.
---@field name string? Unique among pools.
---@field group string? "default" by default.
---@field preload neap.PoolSize|neap.PreloadOptions? How many to make ready. It runs no hooks.
---@field limit neap.Count? The most that are live at once.
---@field recycle boolean? At the limit, `spawn` releases the oldest live one in place of returning nil.
---@field cull neap.CullOptions? Destroys idle ones over time. By default all are kept.
---@field log boolean? Writes what it does to the log, with the tag "pool".

---@class neap.PreloadOptions
---@field count neap.PoolSize The total to reach.
---@field per_frame neap.Count? Makes no more than this in one frame.
---@field delay neap.NonNegative? Seconds before it begins.

---Pools of a prefab's nodes, or of any Lua objects. Components cannot tell that their node is from one.
---@class neap.pool
neap.pool = {}

---Makes a pool. It lives until it or its group is destroyed, or with the scope that owns it.
---@param options neap.PoolOptions
---@return neap.Pool
function neap.pool.new(options) end

---The pool with this name, the oldest with this prefab, or the one that has this node, component or object.
---@param what any
---@return neap.Pool?
function neap.pool.find(what) end

---A new list of the pools of a group, or of all, oldest first.
---@param group string?
---@return neap.Pool[]
function neap.pool.list(group) end

---Destroys the pools of a group, newest first.
---@param group string
function neap.pool.destroy_group(group) end
