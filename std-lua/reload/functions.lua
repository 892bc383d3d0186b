-- Gives every closure of an edited script its new code. Each is replaced, wherever it is referred to,
-- by a closure of the new prototype that shares its cells.

jit.off(true, true)

local internals = require("reload.internals")
local program = require("reload.program")

---@class reload.Plan How to rebuild the closures of an old prototype.
---@field path string
---@field old reload.Version
---@field new? reload.Function Nil if the function is gone.
---@field cells (reload.Cell|integer)[] As `internals.new_closure` takes them.
---@field thawed integer[] The new upvalues that are assigned.
---@field missing? string A local that the new code needs and the closures never captured.

---@class reload.Edit
---@field path string
---@field old reload.Program
---@field new reload.Program

local functions = {}

---@param plan reload.Plan
local function plan_cells(plan, proto)
  local captured = {}
  for index = 1, math.huge do
    local name = internals.upvalue(proto, index)
    if not name then break end
    captured[name] = index
  end
  for index, upvalue in ipairs(plan.new.upvalues) do
    plan.cells[index] = upvalue.cell or captured[upvalue.name]
    plan.missing = plan.missing or not plan.cells[index] and upvalue.name or nil
    if upvalue.is_assigned and not upvalue.cell then table.insert(plan.thawed, index) end
  end
end

---@param edits reload.Edit[]
---@return table<reload.Proto, reload.Plan> plans
---@return table<reload.Identity, reload.Plan> edited The functions that are edited or gone.
local function plan_all(edits)
  ---@type table<reload.Identity, table>
  local successors, is_new, edited = {}, {}, {}
  for _, edit in ipairs(edits) do
    for _, old in ipairs(edit.old.functions) do
      successors[old.identity] = { path = edit.path, old = old }
      edited[old.identity] = successors[old.identity]
    end
    for _, new in ipairs(edit.new.functions) do
      local successor = successors[new.identity]
      is_new[new.proto] = true
      if successor then successor.new = new end
      if successor and successor.old.revision == new.revision then edited[new.identity] = nil end
    end
  end
  -- Closures of earlier versions count too: those that kept their code, and those that old frames made.
  local plans = {}
  for proto, version in next, program.versions do
    local successor = successors[version.identity]
    if successor and not is_new[proto] then
      plans[proto] = { path = successor.path, old = version, new = successor.new, cells = {}, thawed = {} }
      if successor.new then plan_cells(plans[proto], proto) end
    end
  end
  return plans, edited
end

---Replaces the closures of the edited scripts.
---@param edits reload.Edit[]
---@param merge reload.Merge
---@return table<reload.Identity, reload.Plan> edited The functions that are edited or gone.
---@return table<reload.Proto, reload.Plan> left The prototypes whose old code may still be in use.
function functions.replace(edits, merge)
  local plans, edited = plan_all(edits)
  local closures, running = internals.find_closures(plans)
  local successors, left = table.new(0, #closures), {}
  for _, closure in ipairs(closures) do
    local proto = assert(internals.proto_of(closure))
    local plan = plans[proto]
    if plan.new and not plan.missing then
      local successor = internals.new_closure(plan.new.proto, plan.cells, closure)
      for _, index in ipairs(plan.thawed) do
        internals.thaw(assert(internals.cell_of(successor, index)))
      end
      successors[closure] = successor
    else
      left[proto] = plan
    end
  end
  for proto in next, running do
    local plan = plans[proto]
    if plan.new and plan.new.revision ~= plan.old.revision then left[proto] = plan end
  end

  internals.redirect(successors)
  merge:on_failure(function()
    local predecessors = {}
    for closure, successor in next, successors do
      predecessors[successor] = closure
    end
    internals.redirect(predecessors)
  end)
  return edited, left
end

---What of `left` is in use, once nothing of the reload itself refers to it.
---@param left table<reload.Proto, reload.Plan>
---@return reload.Note[]
function functions.still_in_use(left)
  if not next(left) then return {} end
  collectgarbage()
  local closures, running = internals.find_closures(left)
  local whys = {}
  for proto in next, running do
    whys[proto] = "is running or suspended, and finishes that call with its old body"
  end
  for _, closure in ipairs(closures) do
    local proto = assert(internals.proto_of(closure))
    local plan = left[proto]
    if not plan.new then
      whys[proto] = "is still in use, and keeps its old body: the new text has no function that is clearly it"
    elseif plan.missing then
      whys[proto] = ("keeps its old body in closures made earlier: they never captured the local '%s'"):format(
        plan.missing
      )
    end
  end
  local notes, is_noted = {}, {}
  for proto, why in next, whys do
    local plan = left[proto]
    local version = plan.new or plan.old
    if not is_noted[version.identity] then
      is_noted[version.identity] = true
      local name = version.label == "" and "a function" or ("the function '%s'"):format(version.label)
      notes[#notes + 1] = { path = plan.path, line = version.line, why = name .. " " .. why }
    end
  end
  return notes
end

return functions
