-- One version of a script, compiled as a function for each top-level statement. Its top-level locals
-- are cells, which outlive the version.

jit.off(true, true)

local internals = require("reload.internals")
local kinship = require("reload.kinship")
local native = require("native.reload")
local places = require("reload.places")

---What is known of a prototype. It does not keep the prototype alive.
---@class reload.Version
---@field identity integer What the versions of one function have in common.
---@field revision integer Counts the edits of its own text.
---@field line integer
---@field label string

---@class reload.Upvalue
---@field name string
---@field cell? reload.Cell If it is a top-level local.
---@field is_assigned? boolean

---@class reload.Statement
---@field proto reload.Proto
---@field line integer
---@field cells reload.Cell[] Its upvalues.
---@field first_local integer The top-level locals that it declares.
---@field last_local integer

---@class reload.Program
---@field source string
---@field names string[] Of its top-level locals.
---@field cells reload.Cell[]
---@field pasts reload.Past[] Newest first.
---@field statements reload.Statement[]
---@field protos reload.Proto[] Those of its functions, in order of appearance.

---A script as `native.split` gives it. Lists that are about the same things run in parallel.
---@class reload.Split
---@field code string
---@field locals string[]
---@field statement_lines integer[]
---@field last_locals integer[] The last that has been declared after each statement.
---@field last_uses integer[] Where each statement's part of `uses` ends.
---@field uses integer[] The locals that statements use.
---@field function_lines integer[]
---@field labels string[]

---For each new statement, local and function, the index of its old one, or 0.
---@class reload.Changes
---@field statements integer[]
---@field origins integer[] For a statement with no old one, the one of which it is the edited version.
---@field same_fields table<integer, table<string, true>> The fields of those that read the same as before.
---@field locals integer[]
---@field functions integer[]
---@field is_edited boolean[] For each new function.

local program = {}

---Every prototype of a script that is still in memory, of any version.
---@type table<reload.Proto, reload.Version>
program.versions = setmetatable({}, { __mode = "k" })

local identities = 0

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

local function describe_children(described, parent, inherited)
  for _, proto in ipairs(internals.add_children({}, parent)) do
    described[proto] = upvalues_of(proto, inherited)
    describe_children(described, proto, described[proto])
  end
end

---The upvalues of each of a program's functions.
---@param compiled reload.Program
---@return table<reload.Proto, reload.Upvalue[]>
function program.upvalues(compiled)
  local described = {}
  for _, statement in ipairs(compiled.statements) do
    local upvalues = upvalues_of(statement.proto, places.NONE)
    for index, upvalue in ipairs(upvalues) do
      upvalue.cell = statement.cells[index]
    end
    describe_children(described, statement.proto, upvalues)
  end
  return described
end

---@param split reload.Split
---@param cells reload.Cell[]
---@return reload.Statement
local function new_statement(split, cells, index, proto)
  local statement = {
    proto = proto,
    line = split.statement_lines[index],
    cells = {},
    first_local = (split.last_locals[index - 1] or 0) + 1,
    last_local = split.last_locals[index],
  }
  for position = 1, math.huge do
    local name, _, is_assigned = internals.upvalue(proto, position)
    if not name then break end
    local use = split.last_uses[index]
    while split.locals[split.uses[use]] ~= name do
      use = use - 1
    end
    statement.cells[position] = cells[split.uses[use]]
    if is_assigned then internals.thaw(statement.cells[position]) end
  end
  return statement
end

---Compiles a script that LuaJIT has accepted. It shares its locals and functions with the version `old`.
---@param path string
---@param source string
---@param old? reload.Program
---@return reload.Program? program
---@return reload.Changes|string? changes Or why the script cannot be split.
function program.compile(path, source, old)
  local split, unreadable = native.split(source)
  if not split then return nil, ("%s:%s"):format(path, unreadable) end
  local chunk, why = load(split.code, "@" .. path, "t")
  if not chunk then return nil, why end
  local changes = old and native.compare(old.source, source)
  local new = { source = source, names = split.locals, cells = {}, pasts = {}, statements = {}, protos = {} }
  for index = 1, #split.locals do
    new.cells[index] = old and changes and old.cells[changes.locals[index]] or internals.new_cell(index)
  end
  for index, proto in ipairs(internals.add_children({}, assert(internals.proto_of(chunk)))) do
    new.statements[index] = new_statement(split, new.cells, index, proto)
    internals.add_children(new.protos, proto, true)
  end
  local earlier, is_edited = places.NONE, places.NONE
  if old and changes then
    earlier, is_edited = kinship.trace(old, new, changes)
  end
  for index, proto in ipairs(new.protos) do
    local before = program.versions[earlier[index]]
    identities = identities + 1
    program.versions[proto] = {
      identity = before and before.identity or identities,
      revision = before and before.revision + (is_edited[index] and 1 or 0) or 1,
      line = split.function_lines[index],
      label = split.labels[index],
    }
  end
  return new, changes
end

return program
