-- The nodes that have a list of children. See `brains.compile`.

local roster = require("brains.roster")

---@type table<string, Builder>
local composites = {}

---A Lua function can hold 60 values; the children past this many are looked up in a list.
local MAX_HELD = 50

-- Sequences and selectors are written out as source, with a paragraph for each child. `go_on` is the status that leads
-- to the next child, and the memory is the position of the running one. Only numbers are put into these texts.

local FRAME = [[
local go_on, memory, halt_after, children = ...
%s
return function(self, index, dt, is_fresh)
  local status
  %s
  return go_on
end]]

---@alias Style { first: string, child: string, last: string }

---@type table<string, Style>
local STYLES = {
  resuming = {
    first = "local from = not is_fresh and memory[index] if from then memory[index] = false else from = 1 end",
    child = [[
      if from <= $position then
        status = $child(self, index, dt, is_fresh)
        if status ~= go_on then
          if status == "running" then memory[index] = $position end
          return status
        end
      end]],
    last = "",
  },
  reactive = {
    first = "",
    child = [[
      status = $child(self, index, dt, is_fresh)
      if status ~= go_on then
        if not is_fresh then halt_after(index, $position) end
        memory[index] = status == "running" and $position
        return status
      end]],
    last = "memory[index] = false",
  },
  test = {
    first = "",
    child = "status = $child(self, index, dt, is_fresh) if status ~= go_on then return status end",
    last = "",
  },
}

---@param node NodeSpec
---@param program Program
---@param make_way? MakeWay
---@param go_on string
---@param style Style
---@return Tick
local function in_order(node, program, make_way, go_on, style)
  local memory, children, halts = style ~= STYLES.test and program:column() or {}, {}, {}
  local held, paragraphs = {}, { style.first }

  local function halt_after(index, position)
    local running = memory[index]
    if running and running > position then
      memory[index] = false
      halts[running](index)
    end
  end

  for position, child in ipairs(node.children) do
    local function make_way_here(index)
      halt_after(index, position)
      if make_way then make_way(index) end
    end
    children[position], halts[position] = program:build(child, style == STYLES.reactive and make_way_here or make_way)
    local name = (position <= MAX_HELD and "child_%d" or "children[%d]"):format(position)
    if position <= MAX_HELD then held[position] = ("local %s = children[%d]"):format(name, position) end
    paragraphs[position + 1] = style.child:gsub("%$(%l+)", { position = position, child = name })
  end
  paragraphs[#paragraphs + 1] = style.last
  local source = FRAME:format(table.concat(held, "\n"), table.concat(paragraphs, "\n"))
  return assert(load(source, "=neap:brains.composites", "t"))(go_on, memory, halt_after, children)
end

function composites.sequence(node, program, make_way)
  return in_order(node, program, make_way, "success", node.reactive and STYLES.reactive or STYLES.resuming)
end

function composites.selector(node, program, make_way)
  return in_order(node, program, make_way, "failure", node.reactive and STYLES.reactive or STYLES.resuming)
end

function composites.all(node, program) return in_order(node, program, nil, "success", STYLES.test) end

function composites.any(node, program) return in_order(node, program, nil, "failure", STYLES.test) end

function composites.none(node, program)
  return (program:build({ type = "invert", child = { type = "any", children = node.children } }))
end

function composites.not_all(node, program)
  return (program:build({ type = "invert", child = { type = "all", children = node.children } }))
end

---@param node NodeSpec
---@param program Program
---@param make_way? MakeWay
---@return Tick[] children
---@return any[][] results A column for each child, for how it ended in this run of the parent.
---@return function[] halts
local function build_children(node, program, make_way)
  local children, results, halts = {}, {}, {}
  for position, child in ipairs(node.children) do
    results[position] = program:column()
    children[position], halts[position] = program:build(child, make_way)
  end
  return children, results, halts
end

---@return Tick
local function random_selector(children, tried, weights, memory)
  local count = #children

  local function draw(index)
    local total, chosen = 0, nil
    for position = 1, count do
      if not tried[position][index] then total = total + weights[position] end
    end
    if total == 0 then return nil end
    local left = math.random() * total
    for position = 1, count do
      if not tried[position][index] and weights[position] > 0 then
        chosen, left = position, left - weights[position]
        if left < 0 then break end
      end
    end
    return chosen
  end

  return function(self, index, dt)
    local position, status = memory[index] or draw(index), "failure"
    while position do
      status = children[position](self, index, dt)
      if status ~= "failure" then break end
      tried[position][index] = true
      position = draw(index)
    end
    memory[index] = status == "running" and position
    if status ~= "running" then
      for other = 1, count do
        tried[other][index] = false
      end
    end
    return status
  end
end

function composites.random_selector(node, program, make_way)
  local children, tried = build_children(node, program, make_way)
  local weights = {}
  for position = 1, #children do
    weights[position] = node.weights and node.weights[position] or 1
  end
  return roster.copy(random_selector)(children, tried, weights, program:column())
end

---@return Tick
local function parallel(children, results, halts, to_succeed, to_fail)
  local count = #children
  return function(self, index, dt)
    local successes, failures = 0, 0
    for position = 1, count do
      local result = results[position][index]
      if result == "success" then successes = successes + 1 end
      if result == "failure" then failures = failures + 1 end
    end
    for position = 1, count do
      if successes >= to_succeed or failures >= to_fail then break end
      local result = results[position][index]
      if not result or result == "running" then
        result = children[position](self, index, dt)
        results[position][index] = result
        if result == "success" then successes = successes + 1 end
        if result == "failure" then failures = failures + 1 end
      end
    end
    if successes < to_succeed and failures < to_fail and successes + failures < count then return "running" end
    for position = 1, count do
      if results[position][index] == "running" then halts[position](index) end
      results[position][index] = false
    end
    return successes >= to_succeed and "success" or "failure"
  end
end

function composites.parallel(node, program, make_way)
  local children, results, halts = build_children(node, program, make_way)
  local function needed(policy) return policy == "all" and #children or policy == "any" and 1 or policy end
  return roster.copy(parallel)(children, results, halts, needed(node.success or "all"), needed(node.failure or "any"))
end

return composites
