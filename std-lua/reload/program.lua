-- One version of a script, compiled as a function for each top-level statement. Its top-level locals
-- are cells, which outlive the version.

jit.off(true, true)

local internals = require("reload.internals")
local native = require("native.reload")

---@class reload.Identity What the versions of one function have in common.

---@class reload.Version What is known of a prototype. It does not keep the prototype alive.
---@field identity reload.Identity
---@field revision integer Counts the edits of its own text.
---@field line integer
---@field label string

---@class reload.Upvalue
---@field name string
---@field cell? reload.Cell If it is a top-level local.
---@field is_assigned? boolean

---@class reload.Function: reload.Version
---@field proto reload.Proto
---@field upvalues reload.Upvalue[]

---@class reload.Statement
---@field proto reload.Proto
---@field line integer
---@field cells reload.Cell[] Its upvalues.
---@field declares reload.Cell[]

---@class reload.Program
---@field source string
---@field cells reload.Cell[]
---@field statements reload.Statement[]
---@field functions reload.Function[] In order of appearance.

---@class reload.Changes For each new statement, local and function, the index of its old one, or 0.
---@field statements integer[]
---@field locals integer[]
---@field functions integer[]
---@field is_edited boolean[] For each new function.

local program = {}

---Every prototype of a script that is still in memory, of any version.
---@type table<reload.Proto, reload.Version>
program.versions = setmetatable({}, { __mode = "k" })

---@param inherited reload.Upvalue[] Those of the parent.
---@return reload.Upvalue[]
local function upvalues_of(proto, inherited)
  local upvalues = {}
  for index = 1, math.huge do
    local name, source, is_assigned = internals.upvalue(proto, index)
    if not name then break end
    upvalues[index] = inherited[source] or { name = name, is_assigned = is_assigned }
  end
  return upvalues
end

---@param functions reload.Function[] As the outline gave them. They are completed in order.
---@return integer done
local function add_functions(functions, done, parent, inherited)
  for _, proto in ipairs(internals.children(parent)) do
    local added = functions[done + 1]
    added.proto, added.upvalues = proto, upvalues_of(proto, inherited)
    done = add_functions(functions, done + 1, proto, added.upvalues)
  end
  return done
end

---Whether a function's names still mean the same top-level locals.
---@param old reload.Function
---@param new reload.Function
local function has_same_cells(old, new)
  for index = 1, math.max(#old.upvalues, #new.upvalues) do
    local before, after = old.upvalues[index], new.upvalues[index]
    if not (before and after and rawequal(before.cell, after.cell)) then return false end
  end
  return true
end

---@param new reload.Program
---@param old? reload.Program
---@param changes? reload.Changes
local function identify_functions(new, old, changes)
  for index, added in ipairs(new.functions) do
    local before = old and changes and old.functions[changes.functions[index]]
    if before and changes then
      local is_edited = changes.is_edited[index] or not has_same_cells(before, added)
      added.identity, added.revision = before.identity, before.revision + (is_edited and 1 or 0)
    else
      added.identity, added.revision = {}, 1
    end
    program.versions[added.proto] =
      { identity = added.identity, revision = added.revision, line = added.line, label = added.label }
  end
end

---Compiles a script that LuaJIT has accepted. It shares its locals and functions with the version `old`.
---@param path string
---@param source string
---@param old? reload.Program
---@return reload.Program? program
---@return reload.Changes|string? changes Or why the script cannot be split.
function program.compile(path, source, old)
  local outline, unreadable = native.split(source)
  if not outline then return nil, ("%s:%s"):format(path, unreadable) end
  local chunk, why = load(outline.code, "@" .. path, "t")
  if not chunk then return nil, why end
  local changes = old and native.compare(old.source, source)
  local new = { source = source, cells = {}, statements = {}, functions = outline.functions }
  for index in ipairs(outline.locals) do
    new.cells[index] = old and changes and old.cells[changes.locals[index]] or internals.new_cell(index)
  end

  local done = 0
  for index, proto in ipairs(internals.children(assert(internals.proto_of(chunk)))) do
    local outlined, named = outline.statements[index], {}
    local statement = { proto = proto, line = outlined.line, cells = {}, declares = {} }
    for position, declared in ipairs(outlined.declares) do
      statement.declares[position] = new.cells[declared]
    end
    for _, used in ipairs(outlined.uses) do
      named[outline.locals[used]] = new.cells[used]
    end
    local upvalues = upvalues_of(proto, {})
    for position, upvalue in ipairs(upvalues) do
      upvalue.cell = named[upvalue.name]
      statement.cells[position] = upvalue.cell
      if upvalue.is_assigned then internals.thaw(upvalue.cell) end
    end
    new.statements[index] = statement
    done = add_functions(new.functions, done, proto, upvalues)
  end
  identify_functions(new, old, changes)
  return new, changes
end

return program
