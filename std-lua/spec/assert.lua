-- The `assert` of specs: Lua's own when called, and a chain of words ending in a check when indexed.

local checks = require("spec.checks")
local spies = require("spec.spies")
local values = require("spec.values")

local MAX_CALLS_SHOWN = 10

---@param entries spec.Record[]
---@param noun string
---@return string
local function show_records(entries, noun)
  local lines = { ("%d %s%s"):format(#entries, noun, #entries == 1 and "" or "s") }
  for index = 1, math.min(#entries, MAX_CALLS_SHOWN) do
    lines[#lines + 1] = values.show_list(entries[index].vals)
  end
  return table.concat(lines, "\n  ")
end

---The checks that follow `assert.spy(s)`.
---@type table<string, fun(spy: spec.Spy, ...): spec.Verdict|string>
local spy_checks = {}

for name, compare in pairs({
  called = function(count, times) return count == times end,
  called_at_least = function(count, times) return count >= times end,
  called_at_most = function(count, times) return count <= times end,
  called_more_than = function(count, times) return count > times end,
  called_less_than = function(count, times) return count < times end,
}) do
  spy_checks[name] = function(spy, times)
    local any = times == nil and name == "called"
    if not any and type(times) ~= "number" then return "takes a number of calls, not " .. values.show(times) end
    local wanted = any and "called" or ("%s %s time%s"):format(name:gsub("_", " "), times, times == 1 and "" or "s")
    return {
      holds = any and #spy.calls > 0 or not any and compare(#spy.calls, times),
      explain = function() return wanted, show_records(spy.calls, "call") end,
    }
  end
end

for name, list in pairs({ called_with = { "calls", "call" }, returned_with = { "returnvals", "return" } }) do
  spy_checks[name] = function(spy, ...)
    local entries, expected = spy[list[1]], values.pack(...)
    local function explain()
      return name:gsub("_", " ") .. " " .. values.show_list(expected), show_records(entries, list[2])
    end
    return { holds = spies.any_fits(entries, expected), explain = explain }
  end
end

---What the words so far have said.
---@class spec.Chain
---@field spelling string
---@field negated boolean
---@field message? any
---@field spy? spec.Spy

---@param state spec.Chain
---@param name string
---@return function
local function assertion(state, name)
  return function(...)
    local message = state.message
    local verdict
    if state.spy then
      verdict = spy_checks[name](state.spy, ...)
    else
      local check = checks.by_name[name]
      verdict = check.judge(...)
      local last = select("#", ...) > check.arity and select(-1, ...)
      message = message or type(last) == "string" and last or nil
    end

    if type(verdict) == "string" then error(state.spelling .. " " .. verdict, 2) end
    if verdict.holds == state.negated then
      local expected, got = verdict.explain()
      local heading = message and tostring(message) or state.spelling .. " failed"
      error(("%s\nexpected: %s%s\n     got: %s"):format(heading, state.negated and "not " or "", expected, got), 2)
    end
    if verdict.results then return unpack(verdict.results) end
    return ...
  end
end

---@param state spec.Chain
---@return table
local function chain(state)
  local function index(_, key)
    local name, negated = checks.parse(key, state.negated)
    ---@type spec.Chain
    local after =
      { spelling = state.spelling .. "." .. tostring(key), negated = negated, message = state.message, spy = state.spy }
    if name == "" then return chain(after) end
    if name == "message" or name == "spy" or name == "stub" then
      return function(value)
        after.spelling = after.spelling .. "(...)"
        if name == "message" then
          after.message = value
        else
          after.spy = spies.fields_of[value]
            or error(("assert.%s takes a spy, not %s"):format(name, values.show(value)), 2)
        end
        return chain(after)
      end
    end
    local known = state.spy and spy_checks or checks.by_name
    if not known[name] then
      error(("%s is not an assertion; there are: %s"):format(after.spelling, checks.list_names(known)), 2)
    end
    return assertion(after, name)
  end

  local function call(_, ...)
    if state.spelling ~= "assert" then error(state.spelling .. " does not say what to check", 2) end
    local value, message = ...
    if not value then error(message == nil and "assertion failed!" or message, 2) end
    return ...
  end

  return setmetatable({}, { __index = index, __call = call })
end

return chain({ spelling = "assert", negated = false })
