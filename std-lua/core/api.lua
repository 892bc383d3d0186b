-- The `neap` global. Each of its modules is put together when a game first uses it, from
-- `neap/<name>.lua` and the public natives of that name.

local declared = require("declared")
local failure = require("core.failure")
local settings = require("settings")
local strict = require("core.strict")

local neap = require("neap")

---The modules that this build lacks, and the Cargo feature that would bring each.
local LEFT_OUT = settings.has_net and {} or { net = "net", patch = "net" }
if not settings.has_3d then LEFT_OUT.physics3d = "3d" end

---The names of the engine's modules that make up each public one.
---@type table<string, string[]>?
local parts_by_name

---@return table<string, string[]>
local function catalogue()
  if not parts_by_name then
    parts_by_name = {}
    for _, part in ipairs(declared.modules()) do
      local name = part:match("%.(.*)")
      parts_by_name[name] = parts_by_name[name] or {}
      table.insert(parts_by_name[name], part)
    end
  end
  return parts_by_name
end

---A file may give its table a metatable from `strict.class`, for fields that are computed. One that
---returns false is absent from this run.
---@param name string
---@return table?
local function assemble(name)
  if LEFT_OUT[name] then return nil end
  local module, natives = nil, {}
  for _, part in ipairs(catalogue()[name] or {}) do
    if part:find("^native%.") then
      natives = require(part).public
    else
      module = require(part)
    end
  end
  if module == false or not catalogue()[name] then return nil end
  module = module or {}
  for key, native in pairs(natives) do
    rawset(module, key, native)
  end
  if not getmetatable(module) then
    local function refuse(_, key) strict.unknown("neap." .. name, key, module) end
    local function show() return ("neap.%s itself (use '.', not ':')"):format(name) end
    setmetatable(module, { __index = refuse, __newindex = refuse, __show = show, __metatable = "neap." .. name })
  end
  rawset(neap, name, module)
  return module
end

return setmetatable(neap, {
  __metatable = "neap",
  __index = function(_, name)
    if LEFT_OUT[name] then
      failure.raise("neap.%s is not available: Neap was built without its `%s` feature", name, LEFT_OUT[name])
    end
    local module = assemble(name)
    if not module and catalogue()[name] then failure.raise("neap.%s is not available in this run", name) end
    return module or strict.unknown("neap", name, neap, catalogue())
  end,
  __newindex = function(_, name, value)
    -- A spec may replace a module that has not been used yet.
    if not catalogue()[name] then strict.unknown("neap", name, neap, catalogue()) end
    rawset(neap, name, value)
  end,
  __pairs = function()
    for name in pairs(catalogue()) do
      if not rawget(neap, name) then assemble(name) end
    end
    return next, neap
  end,
})
