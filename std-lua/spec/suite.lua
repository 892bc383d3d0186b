-- `describe`, `it` and their hooks.
--
-- A spec file is a tree of groups with tests as leaves, and a VM visits just one place in it. The
-- file runs, then the body of each group on the way down. If the place is a group, the visit
-- reports what is in it; if it is a test, the visit runs it between the hooks of those groups. So
-- nothing that another test or group does can reach it.

local failure = require("core.failure")
local spies = require("spec.spies")

local suite = {}

---@class spec.Item
---@field name string
---@field kind "group"|"test"|"pending"
---@field body? function

---@class spec.Group
---@field items spec.Item[]
---@field [string] function[] hooks, by name

---@class spec.Outcome
---@field failures Failure[]
---@field pending? string why the test gave up
---@field items? spec.Item[] what a group contains

---Calls a function, and returns its error if it raises one.
---@alias spec.Attempt fun(fn: function): Failure?

---The state of one visit.
---@class spec.Visit
---@field groups spec.Group[] from the file inwards
---@field finalizers? function[] set once tests and hooks run, when nothing more can be declared
---@field outcome spec.Outcome

---@return spec.Visit
function suite.new_visit() return { groups = {}, outcome = { failures = {} } } end

---The globals that a spec has beyond the game's.
---@param visit spec.Visit
---@return table<string, any>
function suite.vocabulary(visit)
  ---@type table<string, any>
  local words = {
    assert = require("spec.assert"),
    match = require("spec.match"),
    spy = spies.spy,
    stub = spies.stub,
    mock = spies.mock,
  }

  local function open_group(word)
    if visit.finalizers then error(word .. " cannot be used inside a test or a hook", 3) end
    return visit.groups[#visit.groups]
  end

  for word, kind in pairs({ describe = "group", context = "group", insulate = "group", it = "test", test = "test" }) do
    words[word] = function(name, body)
      if type(name) ~= "string" or type(body) ~= "function" and (body ~= nil or kind == "group") then
        error(word .. " takes a name and a function", 2)
      end
      table.insert(open_group(word).items, { name = name, kind = body and kind or "pending", body = body })
    end
  end

  for word in
    ("setup lazy_setup strict_setup teardown lazy_teardown strict_teardown before_each after_each"):gmatch("%S+")
  do
    words[word] = function(hook)
      if type(hook) ~= "function" then error(word .. " takes a function", 2) end
      table.insert(open_group(word)[word:match("setup") or word:match("teardown") or word], hook)
    end
  end

  function words.pending(name)
    if visit.finalizers then
      visit.outcome.pending = tostring(name or "")
      error("the test is pending", 2)
    end
    table.insert(open_group("pending").items, { name = tostring(name or ""), kind = "pending" })
  end

  function words.finally(fn)
    if not visit.finalizers or type(fn) ~= "function" then error("finally takes a function, inside a test", 2) end
    table.insert(visit.finalizers, fn)
  end

  return words
end

---Runs `inner` between each group's `before` and `after` hooks, the outermost group first and last.
---A group whose `before` hooks began always gets its `after` hooks.
---@param groups spec.Group[]
---@param depth integer
---@param hooks { before: string, after: string }
---@param try fun(fn: function): boolean
---@param inner function
local function between_hooks(groups, depth, hooks, try, inner)
  local group = groups[depth]
  if not group then return inner() end
  local ready = true
  for _, hook in ipairs(group[hooks.before]) do
    ready = ready and try(hook)
  end
  if ready then between_hooks(groups, depth + 1, hooks, try, inner) end
  for _, hook in ipairs(group[hooks.after]) do
    try(hook)
  end
end

---Visits one place in a spec file.
---@param visit spec.Visit
---@param file function runs the file, with the visit's vocabulary
---@param path integer[] which item to take in each group; empty for the file itself
---@param attempt spec.Attempt
---@return spec.Outcome
function suite.walk(visit, file, path, attempt)
  local outcome = visit.outcome

  local function try(fn)
    local was_pending = outcome.pending
    local problem = attempt(fn)
    if problem and outcome.pending == was_pending then table.insert(outcome.failures, problem) end
    return not problem
  end

  ---@type spec.Item?
  local item = { name = "", kind = "group", body = file }
  for depth = 1, #path + 1 do
    if not item or item.kind ~= "group" then break end
    local group = { items = {}, setup = {}, teardown = {}, before_each = {}, after_each = {} }
    visit.groups[depth] = group
    if not try(item.body) then return outcome end
    if depth > #path then
      outcome.items = group.items
      return outcome
    end
    item = group.items[path[depth]]
  end
  if not item or item.kind ~= "test" or #visit.groups ~= #path then
    return { failures = { failure.of("the file declares different tests each time it runs") } }
  end

  local finalizers = {}
  visit.finalizers = finalizers
  between_hooks(visit.groups, 1, { before = "setup", after = "teardown" }, try, function()
    between_hooks(visit.groups, 1, { before = "before_each", after = "after_each" }, try, function()
      try(item.body)
      while #finalizers > 0 do
        try(table.remove(finalizers))
      end
    end)
  end)
  return outcome
end

return suite
