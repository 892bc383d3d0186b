-- Breakpoints. They name a file and a line, not a function, so they hold for whatever code a reload brings.
--
-- A file's breakpoints are kept with the text that they were set in. An editor that sets them again on saving has moved
-- them already; for one that does not, they follow their lines from that text to the new one.

local client = require("debugger.client")
local system = require("native.system")
local util = require("jit.util")

local breakpoints = {}

local MOST_IN_A_FILE = 1000

---@class debugger.Breakpoint
---@field id integer
---@field line integer
---@field condition? string
---@field problem? string Why it cannot stop the game.

---@class debugger.File
---@field text? string
---@field list debugger.Breakpoint[]

---Plain data, which outlives a restart. The files are by their chunk name.
---@type { last_id: integer, files: table<string, debugger.File> }
breakpoints.all = { last_id = 0, files = {} }

---@param path string
---@return string? text, string? problem
local function read(path)
  local is_ok, text, problem = pcall(system.read_script, path)
  if not is_ok then return nil, text end
  return text, problem
end

---@param text string
---@return string[]
local function lines_of(text)
  local lines = {}
  for line in text:gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    lines[#lines + 1] = line
  end
  return lines
end

---Adds the lines of a function, and of those inside it, that have code.
---@param code any A function or a prototype.
---@param has_code table<integer, true>
---@param bodies table<integer, integer> For the line of a function's header, the first that it runs.
local function find_code(code, has_code, bodies)
  local info = util.funcinfo(code)
  for instruction = 1, info.bytecodes - 1 do
    has_code[util.funcinfo(code, instruction).currentline] = true
  end
  bodies[info.linedefined] = bodies[info.linedefined] or util.funcinfo(code, 1).currentline
  for index = 1, info.gcconsts do
    local constant = util.funck(code, -index)
    if type(constant) == "proto" then find_code(constant, has_code, bodies) end
  end
end

---Moves each breakpoint down to a line that runs, or says why it cannot stop.
---@param file debugger.File
---@param path string
---@param problem? string Why the file has no text.
local function place(file, path, problem)
  local has_code, bodies, lines, chunk = {}, {}, lines_of(file.text or ""), nil
  if file.text then
    chunk, problem = load(file.text, "@" .. path, "t")
  end
  if chunk then find_code(chunk, has_code, bodies) end
  for _, breakpoint in ipairs(file.list) do
    local line = math.max(breakpoint.line, 1)
    -- A header runs once, when the function is defined, which is not what a breakpoint there is for.
    local header = (lines[line] or ""):gsub("^%s*local%s", "")
    if header:find("^%s*function%s") then line = bodies[line] or line end
    while line <= #lines and not has_code[line] do
      line = line + 1
    end
    local _, mistake = load("return " .. (breakpoint.condition or ""), "=condition", "t")
    breakpoint.line = has_code[line] and line or breakpoint.line
    breakpoint.problem = problem or mistake or not has_code[line] and "there is no code on or after this line" or nil
  end
end

---As the protocol's `Breakpoint`.
---@param breakpoint debugger.Breakpoint
---@return table
local function describe(breakpoint)
  local line, problem = client.line_out(breakpoint.line), breakpoint.problem
  return { id = breakpoint.id, line = line, verified = not problem, message = problem }
end

---Answers `setBreakpoints`, which replaces those of one file.
---@param arguments table
---@return table
function breakpoints.set(arguments)
  local source = client.expect(arguments.source, "table", "source")
  local wanted = client.expect(arguments.breakpoints or {}, "table", "breakpoints")
  local path, all = client.path_in(client.expect(source.path, "string", "source.path")), breakpoints.all
  if #wanted > MOST_IN_A_FILE then client.refuse("a file has at most %d breakpoints", MOST_IN_A_FILE) end
  local file, answers, problem = { list = {} }, {}, nil
  for index, one in ipairs(wanted) do
    local line = client.line_in(client.expect(one, "table", "breakpoints[]").line)
    local condition = client.expect(one.condition or "", "string", "condition")
    all.last_id = all.last_id + 1
    file.list[index] = { id = all.last_id, line = line, condition = condition:find("%S") and condition or nil }
  end
  if path then
    file.text, problem = read(path)
    all.files["@" .. path] = wanted[1] and file or nil
  end
  place(file, path or "", not path and "the file is not in the game's folder" or problem)
  for index, breakpoint in ipairs(file.list) do
    answers[index] = describe(breakpoint)
  end
  return { breakpoints = answers }
end

---Where a line is after an edit. Among the lines that differ, it is the nearest that reads the same, if any does.
---@param old string[]
---@param new string[]
---@return fun(line: integer): integer
local function follower(old, new)
  local first, last, growth = 1, #old, #new - #old
  while first <= #old and old[first] == new[first] do
    first = first + 1
  end
  while last >= first and last + growth >= first and old[last] == new[last + growth] do
    last = last - 1
  end
  return function(line)
    if line < first then return line end
    if line > last then return line + growth end
    local nearest
    for other = first, last + growth do
      local is_nearer = not nearest or math.abs(other - line) < math.abs(nearest - line)
      if is_nearer and new[other] == old[line] then nearest = other end
    end
    return nearest or math.min(line, math.max(first, last + growth))
  end
end

---Takes up the files' present text, and tells the client of the breakpoints that it changes.
function breakpoints.follow_edits()
  for name, file in pairs(breakpoints.all.files) do
    local text = read(name:sub(2))
    if text and text ~= file.text then
      local follow = follower(lines_of(file.text or text), lines_of(text))
      for _, breakpoint in ipairs(file.list) do
        breakpoint.line = follow(breakpoint.line)
      end
      file.text = text
      place(file, name:sub(2))
      for _, breakpoint in ipairs(file.list) do
        client.tell("breakpoint", { reason = "changed", breakpoint = describe(breakpoint) })
      end
    end
  end
end

---The lines that have a breakpoint, and those breakpoints by chunk name and line.
---@return integer[], table<string, table<integer, debugger.Breakpoint[]>>
function breakpoints.index()
  local lines, by_file = {}, {}
  for name, file in pairs(breakpoints.all.files) do
    local by_line = {}
    by_file[name] = by_line
    for _, breakpoint in ipairs(file.list) do
      if not breakpoint.problem then
        lines[#lines + 1], by_line[breakpoint.line] = breakpoint.line, by_line[breakpoint.line] or {}
        table.insert(by_line[breakpoint.line], breakpoint)
      end
    end
  end
  return lines, by_file
end

return breakpoints
