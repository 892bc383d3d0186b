-- Applies random edits to random programs of several modules. After each, the program must behave
-- like a fresh load of its text, but for the counters that play has advanced, which must have stayed.

local driver = ...

local MODULES, SEEDS, EDITS = 3, 40, 25
local NAMES = { "a", "b", "c", "d" }

local random = math.random

local function pick(choices) return choices[random(#choices)] end

---`$n` is a number, `$k` one of the names, and `$e` an expression.
local TERMS = {
  "$n",
  "$n",
  "num($k)",
  "num(M.$k)",
  "num(t.$k)",
  "num(g_$k)",
  "#list",
  "f($n)",
  "sum(t)",
  "num(below.$k)",
  "call(M.on_$k)",
  "call(below.on_$k)",
  "num(object.$k)",
  "sum(below.list)",
}

local STATEMENTS = {
  "local $k = $e",
  "local $k, $k = $e, $e",
  "$k = $e",
  "M.$k = $e",
  "M.$k = nil",
  "g_$k = $e",
  "t.$k = $e",
  "t = { $k = $e, inner = { $k = $e } }",
  "M.t_$k = { $k = $e, { $e }, { name = '$k', $e } }",
  "M.t_$k = t",
  "below.$k = $e",
  "table.insert(list, $e)",
  "table.insert(list, 1, $e)",
  "table.insert(below.list, $e)",
  "table.sort(list)",
  "for i = 1, $n % 4 do list[#list + 1] = i + $e end",
  "for name, value in pairs(t) do M['copy_' .. name] = value end",
  "if ($e) % 2 == 0 then M.$k = $e else t.$k = $e end",
  "do local $k = $e M.on_$k = function() return $e end end",
  "function M.on_$k() return $e end",
  "local function f(x) return x + $n * num($k) end",
  "M.on_$k = (function(x) return function() return x + $n end end)($e)",
  "Class.$k = $e",
  "object = setmetatable({ $k = $e }, Class)",
  "(function() M.$k = $e end)()",
}

local function expand(template, is_in_function)
  return (
    template:gsub("%$(%a)", function(kind)
      if kind == "n" then return ("(%d)"):format(random(0, 9)) end
      if kind == "k" then return pick(NAMES) end
      local term
      -- Functions that called each other could do so for ever.
      repeat
        term = pick(TERMS)
      until not (is_in_function and term:find("call"))
      return expand(term) .. (random(3) == 1 and " + " .. expand("$e", is_in_function) or "")
    end)
  )
end

local function statement()
  local template = pick(STATEMENTS)
  return expand(template, template:find("function") ~= nil) .. ";"
end

local HEAD = [[
local below = %s
local M, t, list, Class, a, b, c, d = { ticks = 0 }, {}, {}, {}, 1, 2, 3, 4
local ticks, object = 0, {}
M.list, Class.__index = list, Class
local function num(value) return type(value) == "number" and value or 0 end
local function call(fn) return fn and fn() or 0 end
local function sum(values) local n = 0 for _, value in pairs(values) do n = n + num(value) end return n end
local function f(x) return x end
]]

local TAIL = [[

function M.tick() ticks, M.ticks = ticks + 1, M.ticks + 1 return ticks, M.ticks end
function M.locals() return { a, b, c, d, t, f(1), object, object.a, object.b, g_a, g_b, g_c, g_d, below.a } end
return M]]

local function text_of(index, lines)
  local below = index == 1 and "{ list = {} }" or ("require('m%d')"):format(index - 1)
  return HEAD:format(below) .. table.concat(lines, "\n") .. TAIL
end

local function mutate(lines)
  local at, how = random(#lines), random(6)
  if how == 1 and #lines > 3 then
    table.remove(lines, at)
  elseif how == 2 then
    table.insert(lines, at, statement())
  elseif how == 3 then
    table.insert(lines, random(#lines), lines[at])
  elseif how == 4 then
    local moved = table.remove(lines, at)
    table.insert(lines, random(#lines), moved)
  elseif how == 5 then
    lines[at] = statement()
  else
    -- Only the numbers that were drawn: others are positions, and a list with holes has no one length.
    lines[at] = lines[at]:gsub("%(%d%)", function(number) return random(2) == 1 and expand("$n") or number end)
  end
end

---All that can be seen of a value, with shared tables numbered.
local function observe(value, seen)
  if type(value) == "function" then return "->" .. observe(value(), seen) end
  if type(value) ~= "table" then return tostring(value) end
  if seen[value] then return "#" .. seen[value] end
  seen.count = seen.count + 1
  seen[value] = seen.count
  local keys, parts = {}, {}
  for key in pairs(value) do
    if key ~= "tick" and key ~= "ticks" then keys[#keys + 1] = key end
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  for index, key in ipairs(keys) do
    parts[index] = key .. "=" .. observe(value[key], seen)
  end
  return "{" .. table.concat(parts, " ") .. "}"
end

local function load_afresh(texts)
  local modules = {}
  local globals = { type = type, pairs = pairs, table = table, setmetatable = setmetatable }
  function globals.require(name) return modules[tonumber(name:sub(2))] end
  for index, text in ipairs(texts) do
    modules[index] = assert(load(text, "=fresh", "t", globals))()
  end
  return modules
end

for seed = 1, SEEDS do
  driver.case("seed " .. seed, {}, function()
    math.randomseed(seed)
    local programs, texts, modules = {}, {}, {}
    for index = 1, MODULES do
      programs[index] = {}
      for line = 1, 12 do
        programs[index][line] = statement()
      end
      texts[index] = text_of(index, programs[index])
      driver.write("m" .. index, texts[index])
    end
    for index = MODULES, 1, -1 do
      modules[index] = require("m" .. index)
    end

    for round = 1, EDITS do
      local before, is_broken = table.concat(texts, "\n----\n"), random(5) == 1
      local behaviour = observe(modules, { count = 0 })
      for _ = 1, random(3) do
        local index = random(MODULES)
        mutate(programs[index])
        texts[index] = text_of(index, programs[index])
        driver.write("m" .. index, texts[index])
      end
      local function expect(got, want)
        if got == want then return end
        local after = table.concat(texts, "\n----\n")
        error(("edit %d\n got: %s\nwant: %s\n\nbefore:\n%s\n\nafter:\n%s"):format(round, got, want, before, after), 0)
      end
      if is_broken then
        driver.write("m" .. MODULES, (texts[MODULES]:gsub("return M$", "error('broken', 0)")))
        expect(select(2, driver.reload("m1", "m2", "m3")), "broken")
        expect(observe(modules, { count = 0 }), behaviour)
        driver.write("m" .. MODULES, texts[MODULES])
      end
      assert(driver.reload("m1", "m2", "m3"))
      expect(observe(modules, { count = 0 }), observe(load_afresh(texts), { count = 0 }))
      for index, module in ipairs(modules) do
        expect(require("m" .. index), module)
        expect(table.concat({ module.tick() }, " "), round .. " " .. round)
      end
    end
  end)
end
