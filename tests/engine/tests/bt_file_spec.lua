local bt, step = neap.bt, neap.test.step

local GUARD = "assets/guard.tree.json"

local written = 0
local function load_text(text)
  written = written + 1
  local path = ("user/%d.tree.json"):format(written)
  neap.fs.write(path, text)
  return bt.load(path)
end

local function saved(definition)
  assert.is_true(bt.save("user/saved.tree.json", definition))
  return neap.fs.read("user/saved.tree.json")
end

local function file_with(root) return ('{"format": "neap-tree", "version": 1, "root": %s}'):format(root) end

before_each(function()
  bt.register("sees_player", { condition = function(self) return self.board.sees end })
  bt.register("chase", {
    params = { speed = { type = "number" }, child = { type = "string", default = "" } },
    action = function(self, _, params)
      self.board.speed = params.speed
      return "running"
    end,
  })
end)

describe("a tree file", function()
  it("runs with registered leaves, at its interval", function()
    local tree = bt.load(GUARD):start()
    step()
    tree.board.sees = true
    step(4)
    assert.is_nil(tree.board.speed)
    step()
    assert.are.equal(120, tree.board.speed)
    assert.is_true(bt.load(GUARD) == bt.load(GUARD))
  end)

  it("can be a subtree", function()
    local tree = bt.define("Outer", bt.subtree(GUARD)):start(nil, { sees = true })
    step()
    assert.are.equal(120, tree.board.speed)
  end)

  it("is saved as the same text, however it was laid out", function()
    local text = neap.fs.read(GUARD)
    assert.are.equal(text, saved(bt.load(GUARD)))
    assert.are.equal(text, saved(load_text("\239\187\191" .. text:gsub("\n *", "\r\n\t"):gsub("120", "1.2e2"))))
  end)

  it("keeps every type of node, and exact numbers and text", function()
    local sees = bt.leaf("sees_player")
    local node = bt.leaf("chase", { speed = 0.1 + 0.2, child = 'a"\\\n\0é' })
    for _, name in ipairs({ "invert", "succeed", "fail", "until_success", "until_failure" }) do
      node = bt[name](node)
    end
    for _, name in ipairs({ "repeat_times", "retry", "run_limit", "cooldown", "delay", "time_limit", "chance" }) do
      node = bt[name](1, node)
    end
    local text = saved(bt.define(
      "All",
      bt.sequence({
        bt.guard(bt.all({ bt.any({ sees }), bt.none({}), bt.not_all({ bt.invert(sees) }) }), node),
        bt.parallel({ success = 1, failure = "all", bt.wait("rest", { unscaled = true }), bt.subtree(GUARD) }),
        bt.random_selector({
          weights = { 1 / 3, 2 },
          bt.emit("a", { value = false }),
          bt.wait_event("b", { source = "node", key = "k" }),
        }),
      })
    ))
    assert.are.equal(text, saved(load_text(text)))
    for _, part in ipairs({ "0.30000000000000004", '"a\\"\\\\\\n\\u0000é"', '"value": false', '"unscaled": true' }) do
      assert.matches(part, text, 1, true)
    end
  end)

  it("cannot hold code", function()
    local Coded = bt.define("Coded", bt.invert(bt.condition(print)))
    assert.error_matches(function() saved(Coded) end, "cannot hold the code of a bt.condition; register it")
  end)

  for text, message in pairs({
    ['{\n"a": 1,\n}'] = "not valid JSON: trailing comma at line 3",
    ['{"a": 1, "a": 2}'] = 'the key "a" is given twice at line 1',
    ['{"a": null}'] = "invalid type: null, expected a value (leave out what has none)",
    [("["):rep(200)] = "recursion limit exceeded",
    ["[]"] = 'not a tree file, which is an object with "format": "neap-tree"',
    ['{"format": "neap-tree", "version": 2}'] = "'version' is 2, and this Neap reads version 1",
    ['{"format": "neap-tree", "version": 1, "interval": 0}'] = "'interval' must be a finite number above 0, not 0",
    [file_with("[1]")] = "root: must be an object, not a list",
    [file_with('{"type": "sequnce"}')] = "root: 'type' cannot be \"sequnce\"; did you mean 'sequence'?",
    [file_with('{"type": "wait", "secnods": 1}')] = "root: there is no key \"secnods\"; did you mean 'seconds'?",
    [file_with('{"type": "invert"}')] = "root.child: must be an object, not nil",
    [file_with('{"type": "all", "children": {"a": 1}}')] = "root: 'children' must be a list, not an object",
    [file_with('{"type": "sequence", "reactive": 1, "children": []}')] = "root: 'reactive' must be a boolean, not 1",
    [file_with('{"type": "selector", "children": [{"type": "emit"}]}')] = "root.children[1]: 'event' must be a string",
    [file_with('{"type": "wait", "seconds": 1, "guard": {"type": "wait", "seconds": 1}}')] = "root: 'guard' must be",
  }) do
    it("is refused with: " .. message, function()
      local _, problem = pcall(load_text, text)
      assert.matches("^tests/bt_file_spec.lua:%d+: user/1.tree.json: ", problem)
      assert.matches(message, problem, 1, true)
    end)
  end
end)
