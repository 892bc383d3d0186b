-- The words that cases are written in. A case runs as a coroutine in the game's environment, between
-- frames, and yields what it wants of the host.

local driver = { cases = {} }
local texts = {}

---`files` are the game's scripts by name, or the text of its one module `m`.
function driver.case(name, files, check)
  local function run()
    for file, text in pairs(type(files) == "string" and { m = files } or files) do
      texts[file] = text
      coroutine.yield("write", file, text)
    end
    if not texts.main then coroutine.yield("write", "main", "") end
    coroutine.yield("start")
    check()
  end
  table.insert(driver.cases, { name = name, run = run })
end

local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for index = 1, table.maxn(value) do
    parts[index] = show(value[index])
  end
  return table.concat(parts, " ")
end

function driver.eq(got, want)
  if not rawequal(got, want) then error(("got %s, want %s"):format(tostring(got), tostring(want)), 2) end
end

---Compares a list with its entries joined by spaces.
function driver.list(got, want)
  if show(got) ~= want then error(("got '%s', want '%s'"):format(show(got), want), 2) end
end

function driver.frames(count) coroutine.yield("frames", count) end

---The lines that have been logged since the last call.
function driver.logged() return coroutine.yield("logged") end

function driver.write(file, text)
  texts[file] = text
  coroutine.yield("write", file, text)
end

---Reloads these files. Returns the lists of the report, or nil and the fault.
function driver.reload(...) return coroutine.yield("reload", { ... }) end

local function apply(changes)
  local files = {}
  for at = 1, #changes, 3 do
    local file, old, new = unpack(changes, at, at + 2)
    local first, last = texts[file]:find(old, 1, true)
    if not first then error(("the case is wrong: '%s' is not in %s"):format(old, file), 3) end
    driver.write(file, texts[file]:sub(1, first - 1) .. new .. texts[file]:sub(last + 1))
    table.insert(files, file)
  end
  return driver.reload(unpack(files))
end

---Takes any number of `file, old, new` and saves them together. Returns what kept old code and
---the fault of a hook, one to a line.
function driver.edit(...)
  local reloaded, answer = apply({ ... })
  if not reloaded then error("the edit was refused: " .. answer, 2) end
  return table.concat(answer, "\n")
end

---The same for an edit that must fail. Returns the fault's message.
function driver.refused(...)
  local reloaded, answer = apply({ ... })
  if reloaded then error("the edit was accepted", 2) end
  return answer
end

return driver
