-- Threads and their frames. The game is the first thread: the running coroutine, on top of those that resumed it. Each
-- waiting task is another. The debugger works in a coroutine of its own, so the levels of all these stand still.

local client = require("debugger.client")
local failure = require("core.failure")
local native = require("native.frame")
local runner = require("task.runner")

local stacks = {}

stacks.GAME = 1
---Finding a frame takes time in proportion to its level.
local MOST_LEVELS = 1000
local MOST_TASKS = 200

---@class debugger.Frame
---@field thread thread
---@field level integer
---@field info debuginfo
---@field name string

---This module is loaded between frames.
local main_thread = coroutine.running()

---The thread ids of the tasks, and the other way round.
---@type table<table, integer>, table<integer, table>
local ids, tasks = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
local last_id = stacks.GAME

---@param task table
local function enrol(task)
  if ids[task] then return end
  last_id = last_id + 1
  ids[task], tasks[last_id] = last_id, task
end

---A waiting task is in no list, so those from before the client came are found in the heap.
local function enrol_all()
  local waiting, count, seen = {}, 0, {}
  local function note(value)
    if (type(value) == "table" or type(value) == "function") and not seen[value] then
      seen[value], count = true, count + 1
      waiting[count] = value
    end
  end
  note(package.loaded)
  while count > 0 do
    local object = waiting[count]
    count = count - 1
    native.beat()
    if type(object) == "function" then
      for index = 1, debug.getinfo(object, "u").nups do
        note((select(2, debug.getupvalue(object, index))))
      end
    else
      if runner.thread_of(object) then enrol(object) end
      for key, value in next, object do
        note(key)
        note(value)
      end
    end
  end
end

---Starts or stops keeping track of tasks.
---@param is_on boolean
function stacks.follow_tasks(is_on)
  runner.on_new = is_on and enrol
  if is_on then enrol_all() end
end

---The coroutine that `thread` is in the middle of resuming.
---@param thread thread
---@return thread?
local function resumed_by(thread)
  local top = coroutine.status(thread) == "normal" and debug.getinfo(thread, 0, "f")
  if not top then return nil end
  if top.func == coroutine.resume then return (select(2, debug.getlocal(thread, 0, 1))) end
  local _, wrapped = debug.getupvalue(top.func, 1)
  return type(wrapped) == "thread" and wrapped or nil
end

---@param info debuginfo
---@param caller? debuginfo
---@return string
local function name_of(info, caller)
  if info.what == "main" or failure.top_levels[info.func] then return "main chunk" end
  -- A function is named by its caller, and the engine's names for callbacks would only mislead.
  if info.name and caller and not failure.is_engine(caller) then return info.name end
  local program = package.loaded["reload.program"]
  local version = program and program.versions[require("reload.internals").proto_of(info.func)]
  return version and version.label ~= "" and version.label or ("the function at line %d"):format(info.linedefined)
end

---The game's frames on these threads, innermost first, and whether one of them is in a `pcall` of its own.
---@param threads thread[]
---@return debugger.Frame[], boolean
local function frames_on(threads)
  local frames, is_protected = {}, false
  for _, thread in ipairs(threads) do
    local callee, info = nil, debug.getinfo(thread, 0, "Slnf")
    for level = 0, MOST_LEVELS do
      if not info then break end
      local caller = debug.getinfo(thread, level + 1, "Slnf")
      if not failure.is_engine(info) and info.linedefined >= 0 then
        frames[#frames + 1] = { thread = thread, level = level, info = info, name = name_of(info, caller) }
        is_protected = is_protected or callee == pcall or callee == xpcall or callee == coroutine.resume
      end
      callee, info = info.func, caller
    end
  end
  return frames, is_protected
end

---The frames of the game's thread, and whether the game's own code would catch an error there.
---@return debugger.Frame[], boolean
function stacks.of_game()
  local threads = { main_thread }
  while resumed_by(threads[1]) do
    table.insert(threads, 1, resumed_by(threads[1]))
  end
  return frames_on(threads)
end

---The task with this thread id, and its coroutine.
---@param id any
---@return table, thread
function stacks.task(id)
  local task = tasks[id]
  return task, task and runner.thread_of(task) or client.refuse("there is no thread %s", tostring(id))
end

---@param id any
---@return debugger.Frame[]
function stacks.of_task(id) return (frames_on({ (select(2, stacks.task(id))) })) end

---As the protocol's `Thread`s.
---@return table[]
function stacks.threads()
  local waiting, threads = {}, { { id = stacks.GAME, name = "game" } }
  for task, id in pairs(ids) do
    local thread = runner.thread_of(task)
    if thread and coroutine.status(thread) == "suspended" then waiting[#waiting + 1] = id end
  end
  table.sort(waiting)
  for _, id in ipairs(waiting) do
    local frames = tasks[id] and #threads <= MOST_TASKS and stacks.of_task(id)
    if frames and frames[1] then
      local body = frames[#frames].info
      local name = tasks[id].name or ("%s:%d"):format(body.source:match("^@(.*)") or body.short_src, body.linedefined)
      threads[#threads + 1] = { id = id, name = "task " .. name }
    end
  end
  return threads
end

return stacks
