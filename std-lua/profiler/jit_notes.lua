-- The lines of a game at which the JIT gives up, and why.
--
-- Many tries fail once and succeed the next time. So a failure is kept under the place where its trace began, and
-- forgotten when a trace from there is compiled.

local native = require("native.profiler")
local util = require("jit.util")
-- The type checker's definitions lack it.
local attach = rawget(jit, "attach")

local jit_notes = {}

---@class JitNote
---@field file string
---@field line integer
---@field why string
---@field outcome "gave up"|"trying"|"leaves" The last is for a call that compiled code leaves for, and goes on after.
---@field tries integer
---@field is_passing? boolean Whether its reason is one of `PASSING`.

local MAX_NOTES = 2000
---Code that has failed less often than this has hardly run.
local TRIES_TO_TELL = 4

local TOO_BIG = "too much code runs in one go here; split the work into smaller loops"
local UNSTABLE = "a variable changes its type from one round of the loop to the next"
local UNSUPPORTED = "the JIT cannot compile this operation"

---By LuaJIT's names in lj_traceerr.h.
local REASONS = {
  TRACEOV = TOO_BIG,
  SNAPOV = TOO_BIG,
  PHIOV = TOO_BIG,
  MCODEOV = TOO_BIG,
  SPILLOV = TOO_BIG,
  STACKOV = "calls nest too deep here, or have too many locals",
  BLACKL = "this reaches a function or loop that the JIT has given up on",
  LUNROLL = "a short loop inside a hot one, or a variable that keeps changing its type",
  CUNROLL = "a function calls itself here, or is called many times inside itself",
  NYIRETL = "this returns into a call that the JIT cannot follow, such as a metamethod's or a coroutine's",
  BADTYPE = "a standard function gets an argument of a type that it is not compiled for",
  STORENN = "a table is written with a nil or NaN key",
  NOMM = "a value lacks the metamethod for this operation",
  IDXLOOP = "the chain of __index tables is too long",
  NYITMIX = "a list has a hole here, or is filled out of order",
  NYICONV = "this FFI conversion cannot be compiled",
  NYICALL = "this FFI call cannot be compiled",
  GFAIL = UNSTABLE,
  TYPEINS = UNSTABLE,
  MCODEAL = "there is no memory left for compiled code",
}

---Those that usually pass, and are only told if the JIT gives up for them.
local PASSING = {
  LLEAVE = "this loop seldom goes round more than once",
  LINNER = "a loop inside this one is not compiled",
  RECERR = "an error is raised here, or a debugger looks",
  TRACEUV = UNSUPPORTED,
  RETRY = UNSUPPORTED,
  DOWNREC = REASONS.CUNROLL,
  NOCACHE = REASONS.NYICALL,
}

---By the instruction that cannot be compiled.
local INSTRUCTIONS = {
  FNEW = "a function is created here, which is never compiled; define it once, outside the hot code",
  UCLO = "a function inside this block uses one of its locals; define that function outside the block",
  VARG = "this use of ... cannot be compiled",
}

---What the instruction at which a trace begins turns into, once the JIT has given up on it.
local ABANDONED = { IFORL = true, IITERL = true, ILOOP = true, IFUNCF = true }

---By where a trace began, or by the line of a call.
---@type table<string, JitNote>
local notes, count = {}, 0
---Traces are numbered afresh after a flush.
local flushes = 0
---Of the trace that is being recorded: its key, and for one that hangs on no other, its function and instruction.
---@type string, function?, integer
local start, start_function, start_position = "", nil, 0

---@param key string
---@param note table
local function keep(key, note)
  local earlier = notes[key]
  if not earlier and count == MAX_NOTES then return end
  count, note.tries = count + (earlier and 0 or 1), (earlier and earlier.tries or 0) + 1
  if earlier and note.is_passing and not earlier.is_passing then
    earlier.outcome, earlier.tries = note.outcome, note.tries
  else
    notes[key] = note
  end
end

local on = {}

function on.flush() flushes = flushes + 1 end

function on.start(_, func, position, parent, exit)
  start_function, start_position = not parent and func or nil, position
  start = parent and ("%d/%d/%d"):format(flushes, parent, exit) or ("%p/%d"):format(util.funcinfo(func).proto, position)
end

---@param callee? string
---@return string
local function title_of(callee) return callee and callee:find("^[%a_]") and ("'%s'"):format(callee) or "a call here" end

function on.abort(_, func, _, code, detail)
  local file, line, callee = native.recorded_place()
  if not file then return end
  local name = type(code) == "number" and native.abort_name(code) or "RECERR"
  local why = name == "NYIBC" and INSTRUCTIONS[native.bytecode_name(detail)] or REASONS[name] or PASSING[name]
  -- What stops the JIT inside the engine is nothing that a game can rewrite.
  if name == "CJITOFF" or not (util.funcinfo(func).source or ""):find("^@") then
    why = title_of(callee) .. " goes into a part of the engine that the JIT cannot compile along with this code"
  end
  local instruction = start_function and util.funcbc(start_function, start_position)
  local is_final = instruction and ABANDONED[native.bytecode_name(bit.band(instruction, 255))]
  keep(start, {
    file = file,
    line = line,
    why = why or UNSUPPORTED,
    outcome = is_final and "gave up" or "trying",
    is_passing = PASSING[name] ~= nil,
  })
end

function on.stop(trace)
  local link = util.traceinfo(trace).linktype
  if notes[start] and link == "interpreter" then
    notes[start].outcome = "gave up"
  elseif notes[start] then
    notes[start], count = nil, count - 1
  end
  local file, line, callee = native.recorded_place()
  -- Where it cannot be stitched, as in a tail call, a trace ends at such a call as if it returned.
  if not file or not (link == "stitch" or link == "return" and callee) then return end
  local why = title_of(callee) .. " is not compiled, so compiled code stops for it"
  keep(("%s:%d:%s"):format(file, line, why), { file = file, line = line, why = why, outcome = "leaves" })
end

local function hear(event, ...) on[event](...) end

function jit_notes.clear()
  notes, count = {}, 0
end

function jit_notes.start()
  jit_notes.clear()
  attach(hear, "trace")
end

function jit_notes.stop()
  start_function = nil
  attach(hear)
end

local RANKS = { ["gave up"] = 1, trying = 2, leaves = 3 }

---A new list with one note for each line and reason, the gravest first.
---@return JitNote[]
function jit_notes.list()
  local list, by_text = {}, {}
  for _, note in pairs(notes) do
    if note.outcome ~= "trying" or not note.is_passing and note.tries >= TRIES_TO_TELL then
      local key = ("%s:%d:%s"):format(note.file, note.line, note.why)
      local merged = by_text[key] or { file = note.file, line = note.line, why = note.why, tries = 0 }
      if not by_text[key] then list[#list + 1] = merged end
      if not merged.outcome or RANKS[note.outcome] < RANKS[merged.outcome] then merged.outcome = note.outcome end
      by_text[key], merged.tries = merged, merged.tries + note.tries
    end
  end
  table.sort(list, function(a, b)
    if a.outcome ~= b.outcome then return RANKS[a.outcome] < RANKS[b.outcome] end
    if a.file ~= b.file then return a.file < b.file end
    return a.line < b.line or a.line == b.line and a.why < b.why
  end)
  return list
end

return jit_notes
