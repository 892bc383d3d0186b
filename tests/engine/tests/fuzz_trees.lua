-- Tree files, made from their grammar with a few faults. One with no fault loads. One that loads is saved as a file
-- that loads and is saved the same, and its agents run and end without a fault of the engine's.

local kit = require("fuzz_kit")
local bt, sorted_keys = neap.bt, kit.sorted_keys

-- stylua: ignore
local JUNK = {
  "0", "-0.0", "-1", "1", "2", "0.5", "1e-320", "1e308", "-1e308", "4294967296", "9007199254740992", "true", "false",
  "null", '""', '"all"', '"leaf"', '"guard"', '"action"', '"label"', '"load"', '"%s%"', '"\\u0000\\n"', '"é\\u007f"',
  '"__index"', '"../a.json"', '"none.json"', '"' .. ("é"):rep(300) .. '"', "[]", "{}", "[[]]", "[1]", "[false]",
  "[{}]", '{"1": 1}', '{"": ""}', '{"type": {}}', '{"speed": {}}', '{"type": "wait", "seconds": 0}',
}
local SECONDS, COUNTS = { "0", "0.02", "0.05", "1e300", "5e-324", '"rest"' }, { "1", "2", "3", "1000000" }
local NAMES, BOOLEANS = { '"a"', '"b"', '""', '"\\"é\\u001f%"' }, { "true", "false" }
local VALUES = {
  seconds = SECONDS,
  count = COUNTS,
  probability = { "0", "0.5", "1" },
  reactive = BOOLEANS,
  unscaled = BOOLEANS,
  success = { '"all"', '"any"' },
  failure = { '"all"', '"any"' },
  source = { '"game"', '"node"' },
  event = NAMES,
  key = NAMES,
  label = NAMES,
  value = { "false", "0.1", "-0.0", "1e22", "123456789012345678e0", "18014398509481990e0", '"x"' },
  interval = { "0.03", "5e-324", "1e300" },
  params = { "{}", '{"speed": 0.30000000000000004}', '{"children": true, "body": "", "speed": 1e17}' },
}

---The keys of each type. A "?" marks those that may be left out.
local TESTS = { all = "children", any = "children", none = "children", not_all = "children", invert = "child" }
local BRANCHES = {
  sequence = "children reactive?",
  selector = "children reactive?",
  random_selector = "children weights?",
  parallel = "children success? failure?",
  succeed = "child",
  fail = "child",
  until_success = "child",
  until_failure = "child",
  repeat_times = "count child",
  retry = "count child",
  run_limit = "count child",
  cooldown = "seconds child",
  delay = "seconds child",
  time_limit = "seconds child",
  chance = "probability child",
}
local LEAVES = {
  leaf = "name params?",
  wait = "seconds unscaled?",
  wait_event = "event source? key?",
  emit = "event source? value?",
  subtree = "tree",
}

local KEYS = { "type", "guard", "child", "children", "weights", "name", "tree", unpack(sorted_keys(VALUES)) }
local TEST_TYPES, BRANCH_TYPES, LEAF_TYPES = sorted_keys(TESTS), sorted_keys(BRANCHES), sorted_keys(LEAVES)

---The text of a file, each of whose keys and values is wrong with the chance `risk`.
local function file(dice, risk, others)
  local function field(key, value)
    if not dice:chance(risk) then return ('"%s": %s'):format(key, value) end
    local fault = dice:integer(1, 4)
    return fault > 1 and ('"%s": %s'):format(fault == 2 and dice:pick(KEYS) or key, dice:pick(JUNK)) or nil
  end

  local function node(depth, is_test)
    local types = depth <= 0 and LEAF_TYPES or (is_test or dice:chance(0.1)) and TEST_TYPES or BRANCH_TYPES
    local kind = is_test and depth <= 0 and "leaf" or dice:pick(types)
    local fields, count = { field("type", '"' .. kind .. '"') }, dice:integer(0, 3)
    local function list(item)
      local items = {}
      for index = 1, count do
        items[index] = dice:chance(risk) and dice:pick(JUNK) or item()
      end
      return "[" .. table.concat(items, ", ") .. "]"
    end
    local function child() return node(depth - dice:integer(1, 2), is_test or TESTS[kind] and kind ~= "invert") end
    local make = {
      child = child,
      children = function() return list(child) end,
      guard = function() return node(dice:integer(-1, depth - 1), true) end,
      weights = function()
        return list(function() return dice:pick({ "0", "1", "1e308", "5e-324" }) end)
      end,
      name = function() return is_test and '"sees"' or dice:pick({ '"sees"', '"chase"', '"work"' }) end,
      tree = function() return '"' .. dice:pick(others) .. '"' end,
    }
    local keys = (TESTS[kind] or BRANCHES[kind] or LEAVES[kind]) .. " label?"
    for key, mark in (keys .. (depth >= 0 and dice:chance(0.3) and " guard?" or "")):gmatch("([%l_]+)(%??)") do
      if mark == "" or dice:chance(0.4) then
        fields[#fields + 1] = field(key, make[key] and make[key]() or dice:pick(VALUES[key]))
      end
    end
    return "{" .. table.concat(fields, ", ") .. "}"
  end

  local fields, root = {}, node(dice:integer(0, 5))
  for _ = 1, dice:chance(0.02) and dice:integer(45, 65) or 0 do
    root = '{"type": "invert", "child": ' .. root .. "}"
  end
  fields[#fields + 1] = field("format", '"neap-tree"')
  fields[#fields + 1] = field("version", "1")
  fields[#fields + 1] = dice:chance(0.2) and field("interval", dice:pick(VALUES.interval)) or nil
  fields[#fields + 1] = field("root", root)
  return "{" .. table.concat(fields, ", ") .. "}"
end

return function(dice)
  local running, written, others = 0, 0, { "Idle" }
  local params = {
    speed = { type = "number", default = 1, min = 0 },
    children = { type = "bool", default = false },
    body = { type = "string", default = "" },
  }
  bt.define("Idle", bt.wait(0.02))
  bt.register("sees", { params = params, condition = function() return dice:chance(0.7) end })
  bt.register("work", { params = params, task = function() neap.task.wait(0.02) end })
  bt.register("chase", {
    params = params,
    action = {
      enter = function() running = running + 1 end,
      update = function() return dice:pick({ "running", "running", "success", "failure" }) end,
      exit = function() running = running - 1 end,
    },
  })

  local function load(text)
    written = written + 1
    local path = ("user/%d.json"):format(written)
    neap.fs.write(path, text)
    local ok, definition = pcall(bt.load, path)
    neap.fs.delete(path)
    return ok, definition, path
  end

  local function saved(definition)
    assert(bt.save("user/saved.json", definition))
    return neap.fs.read("user/saved.json")
  end

  return function(note)
    local risk, is_mangled = dice:pick({ 0, 0.01, 0.03, 0.1 }), dice:chance(0.1)
    local text = file(dice, risk, others)
    text = is_mangled and kit.mangle(dice, text, JUNK) or text
    note(text)
    local ok, definition, path = load(text)
    if not ok then
      assert((risk > 0 or is_mangled or definition:find("127 deep")) and definition:find(path, 1, true), definition)
      return kit.refusal((definition:gsub("^.-%.json: ", ""):gsub("^root%S*: ", "")))
    end

    local owner = neap.scene.spawn({})
    local is_started, problem = pcall(definition.start, definition, owner, { rest = 0.02 })
    for _ = 1, is_started and 6 or 0 do
      neap.events.emit(dice:pick({ "a", "b" }), 1)
      is_started, problem = pcall(neap.test.step)
      if not is_started then break end
    end
    owner:destroy()
    assert(running == 0, "an action was entered and never left")
    if not is_started then
      assert(risk > 0 or is_mangled or problem:find("at most"), problem)
      return kit.refusal((problem:gsub("^.-:%d+: ", "")))
    end

    local first = saved(definition)
    local is_read, again = load(first)
    assert(is_read and saved(again) == first, is_read and "it is saved as another text" or again)
    others[dice:integer(1, math.min(#others + 1, 4))] = risk == 0 and not is_mangled and path or "Idle"
    return "accepted"
  end
end
