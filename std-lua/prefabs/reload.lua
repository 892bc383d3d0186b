-- Taking up edited prefab and scene files. A file is read again with all that contain it, and if any of them
-- then has a mistake, none changes.

local components = require("core.components")
local failure = require("core.failure")
local library = require("prefabs.library")
local live = require("prefabs.live")
local modules = require("core.modules")

local reload = {}

---The edited files that are not in effect. They are tried again with each later save.
---@type table<string, "edited">
local waiting = {}

---Adds the files that contain a stale one, and gives all their paths in order.
---@param stale table<string, string>
---@return string[]
local function spread(stale)
  local users, paths = {}, {}
  for path, entry in pairs(library.files) do
    for used in pairs(entry.uses) do
      users[used] = users[used] or {}
      table.insert(users[used], path)
    end
  end
  for path in pairs(stale) do
    paths[#paths + 1] = path
  end
  for _, path in ipairs(paths) do
    for _, user in ipairs(users[path] or {}) do
      if not stale[user] then
        stale[user], paths[#paths + 1] = "affected", user
      end
    end
  end
  table.sort(paths)
  return paths
end

---Puts files into effect, together or not at all.
---@param ... table<string, string> Their paths, and whether each is "edited" or "affected".
---@return Session
local function attempt(...)
  local stale = {}
  for _, paths in ipairs({ ... }) do
    for path, how in pairs(paths) do
      stale[path] = how
    end
  end
  local session = library.session(true, stale)
  for _, path in ipairs(spread(stale)) do
    library.read_top(session, path)
  end
  if session.problems[1] then return session end
  library.keep(session)
  for path, how in pairs(stale) do
    if how == "edited" then waiting[path] = nil end
  end
  -- Pools first, as a hook may spawn from one.
  local pools = package.loaded["pool.state"]
  local problem = live.update(stale, pools and pools.refresh_all())
  if problem then failure.log(problem) end
  return session
end

---Takes up an edited file, or raises.
---@param path string
function reload.file(path)
  waiting[path] = nil
  local is_alone = next(waiting) == nil
  local session = attempt(waiting, { [path] = "edited" })
  if session.problems[1] and not is_alone then session = attempt({ [path] = "edited" }) end
  if not session.problems[1] then return end
  waiting[path] = "edited"
  library.raise(session)
end

---A reload of the scripts may mend a file, or change which type a module returns.
function reload.follow_scripts()
  local affected = {}
  for path, entry in pairs(library.files) do
    for module, kind in pairs(entry.kinds) do
      local returned = modules.package.loaded[module:gsub("/", ".")]
      if components.by_name[kind.name] ~= kind or returned ~= kind.type then affected[path] = "affected" end
    end
  end
  if next(waiting) and not attempt(affected, waiting).problems[1] or not next(affected) then return end
  local session = attempt(affected)
  if session.problems[1] then require("native.system").log("error", table.concat(session.problems, "\n")) end
end

return reload
