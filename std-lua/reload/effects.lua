-- What top-level statements start and define through the engine.
--
-- Each run is the ambient owner while it lasts. Ending something runs hooks that cannot be undone,
-- so what a retired run owns only stands aside until the reload is final.

jit.off(true, true)

local Run = require("reload.run")
local definitions = require("core.definitions")
local failure = require("core.failure")
local history = require("reload.history")
local places = require("reload.places")
local scope = require("core.scope")
local tracing = require("reload.tracing")

---@class reload.Run
---@field depth? integer How deep in callbacks the statement's own code runs.
---@field has_started? boolean
---@field definitions? reload.Definition[]
---@field after_statement? function[]

---@class reload.Definition
---@field kind DefinitionKind
---@field name string
---@field value any What the game holds.
---@field run reload.Run The one that made or last revised it.
---@field arguments table Where the history keeps its arguments.

---@class reload.Staged What a reload will do to the engine if it succeeds, or has to take back if it fails.
---@field merge reload.Merge
---@field entered reload.Run[]
---@field retired reload.Run[]
---@field created reload.Definition[]
---@field taken { definition: reload.Definition, from: reload.Run }[]
---@field on_commit (fun(first: Failure?): Failure?)[]
---@field withdrawn table<table, true> The nodes, components and handles that stand aside.
---@field altered reload.PlaceMap What revisions have written.

local effects = {}

---@type reload.Staged?
local staged

---@type table<DefinitionKind, table<string, reload.Definition>>
local by_kind = {}

---@type ScopeTraits
Run.__scope = {
  is_open = function(run)
    run.has_started = true
    return true
  end,
  rate = function() return 1 end,
}

---Makes a run the ambient owner, and gives the one that was.
---@param run reload.Run
function effects.enter(run)
  local outer = scope.ambient
  scope.ambient, run.depth = run, failure.depth
  if staged then table.insert(staged.entered, run) end
  return outer
end

function effects.leave(outer) scope.ambient = outer end

---Call this once a run has been filed.
---@param run reload.Run
function effects.finish(run)
  if not run.after_statement then return end
  for _, action in ipairs(run.after_statement) do
    action()
  end
  run.after_statement = nil
end

---@param owner reload.Run
---@return Revision
local function revision_for(owner)
  local stage = assert(staged)
  owner.after_statement = owner.after_statement or {}
  return {
    set = function(object, key, value)
      stage.merge:remember(object, key)
      stage.merge:hand_over(object, key)
      places.row(stage.altered, object)[key] = true
      rawset(object, key, value)
    end,
    on_failure = function(undo) stage.merge:on_failure(undo) end,
    after_statement = function(action) table.insert(owner.after_statement, action) end,
    on_commit = function(action) table.insert(stage.on_commit, action) end,
  }
end

function definitions.watcher(kind, name, ...)
  local recording = tracing.current
  if not recording or not recording.statement then return kind.create(name, ...) end
  local owner = recording.run
  local named = places.row(by_kind, kind)
  local definition = named[name]
  -- A run that has not been reached may yet turn out to be retired.
  if staged and definition and definition.run.was and (not definition.run.at or history.is_pending(definition.run)) then
    local from = definition.run
    kind.revise(revision_for(owner), name, ...)
    definition.run = owner
    table.insert(staged.taken, { definition = definition, from = from })
    staged.merge:on_failure(function() definition.run = from end)
  else
    definition = { kind = kind, name = name, value = kind.create(name, ...), run = owner, arguments = {} }
    named[name] = definition
    if staged then table.insert(staged.created, definition) end
  end
  owner.definitions = owner.definitions or {}
  table.insert(owner.definitions, definition)
  if kind.holds_state then
    tracing.switch_to(nil)
    for index = 1, select("#", ...) do
      recording:write(definition.arguments, tostring(index))
      definition.arguments[tostring(index)] = select(index, ...)
    end
    tracing.switch_to(recording)
  end
  return definition.value
end

---@param definition reload.Definition
---@param first? Failure
---@return Failure?
local function remove(definition, first)
  by_kind[definition.kind][definition.name] = nil
  return definition.kind.remove(definition.name, first)
end

---Ends all that a run has started and still defines.
---@param owner reload.Run
---@param first? Failure
---@return Failure?
local function close(owner, first)
  first = scope.close(owner, first)
  for index = #(owner.definitions or {}), 1, -1 do
    local definition = owner.definitions[index]
    if definition.run == owner then first = remove(definition, first) end
  end
  return first
end

---Ends the effects of a run whose script has failed to load, so that it can be loaded again.
---@param run reload.Run
function effects.discard(run)
  if staged then return end
  local problem = close(run)
  if problem then failure.log(problem) end
end

---From now until `commit` or `abandon`, effects are staged.
---@param merge reload.Merge
---@return reload.Staged
function effects.begin(merge)
  staged = {
    merge = merge,
    entered = {},
    retired = {},
    created = {},
    taken = {},
    on_commit = {},
    withdrawn = {},
    altered = {},
  }
  definitions.on_commit = staged.on_commit
  return staged
end

---@param run reload.Run
function effects.retire(run)
  local stage = assert(staged)
  table.insert(stage.retired, run)
  if run.has_started then stage.merge:on_failure(scope.withdraw(run, stage.withdrawn)) end
end

---Whether all that a run did was to start things that play has ended since, such as a menu's scene.
---@param run reload.Run
function effects.is_spent(run)
  if not run.has_started or run.definitions or not scope.is_empty(run) then return false end
  for _, writes in next, run.writes do
    for _, value in next, writes do
      local class = debug.getmetatable(value)
      if not (class and rawget(class, "__scope")) then return false end
    end
  end
  return true
end

---Whether a run has to do with something that stands aside, as by finding a node by its name.
---@param run reload.Run
function effects.has_lost_something(run)
  local withdrawn = assert(staged).withdrawn
  if not next(withdrawn) then return false end
  for object in next, run.reads do
    if withdrawn[object] then return true end
  end
  for _, writes in next, run.writes do
    for _, value in next, writes do
      if withdrawn[value] then return true end
    end
  end
  return scope.owns_any(run, withdrawn)
end

---Raises if a name is now given twice. Adds what the game holds of the definitions that are to go to `dropped`.
---@param dropped table<any, true>
function effects.review(dropped)
  local stage = assert(staged)
  for _, taken in ipairs(stage.taken) do
    if taken.from.at then
      local first, second = taken.definition.run.script.path, taken.from.script.path
      error(("%s: the name '%s' is defined twice, here and in %s"):format(first, taken.definition.name, second), 0)
    end
  end
  for _, owner in ipairs(stage.retired) do
    for _, definition in ipairs(owner.definitions or {}) do
      if definition.run == owner then dropped[definition.value] = true end
    end
  end
end

---Ends what the failed reload has started. Its hooks' failures are of no interest beside the reload's own.
function effects.abandon()
  local stage = assert(staged)
  staged, definitions.on_commit = nil, nil
  for index = #stage.entered, 1, -1 do
    scope.close(stage.entered[index])
  end
  for index = #stage.created, 1, -1 do
    remove(stage.created[index])
  end
end

---Ends what the retired runs had started, brings live objects up to date, and runs the `reloaded` hooks.
---@return Failure?
function effects.commit()
  local stage, first = assert(staged), nil
  staged, definitions.on_commit = nil, nil
  for index = #stage.retired, 1, -1 do
    first = close(stage.retired[index], first)
  end
  for _, actions in ipairs({ stage.on_commit, definitions.after_reload }) do
    for _, action in ipairs(actions) do
      first = action(first)
    end
  end
  return first
end

return effects
