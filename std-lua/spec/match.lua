-- `match.*`: stand-ins for arguments in `called_with`, and for parts of what `same` expects.

local checks = require("spec.checks")
local values = require("spec.values")

---Tests a value, given as it was when recorded and as the very object.
---@alias spec.Accepts fun(value: any, original: any): boolean

---@type table<string, fun(...): spec.Accepts>
local makers = {}

for name, check in pairs(checks.by_name) do
  makers[name] = function(...)
    local given = values.pack(...)
    return function(value)
      local verdict
      if check.subject == 1 then
        verdict = check.judge(value, unpack(given, 1, given.n))
      else
        verdict = check.judge(given[1], value, unpack(given, 2, given.n))
      end
      if type(verdict) == "string" then error(("match.%s %s"):format(name, verdict), 0) end
      return verdict.holds
    end
  end
end

function makers.ref(expected)
  return function(_, original) return rawequal(expected, original) end
end

---@param enough fun(accepted: integer, total: integer): boolean
---@return fun(...): spec.Accepts
local function combination(enough)
  return function(...)
    local parts = { ... }
    return function(value, original)
      local accepted = 0
      for _, part in ipairs(parts) do
        if part.accepts(value, original) then accepted = accepted + 1 end
      end
      return enough(accepted, #parts)
    end
  end
end

makers.any_of = combination(function(accepted) return accepted > 0 end)
makers.all_of = combination(function(accepted, total) return accepted == total end)
makers.none_of = combination(function(accepted) return accepted == 0 end)

---@param spelling string
---@param negated_so_far boolean
---@return table
local function chain(spelling, negated_so_far)
  local function index(_, key)
    local name, negated = checks.parse(key, negated_so_far)
    local spelled = spelling .. "." .. tostring(key)
    if name == "" then return chain(spelled, negated) end
    if not makers[name] then
      error(("%s is not a matcher; there are: %s"):format(spelled, checks.list_names(makers)), 2)
    end
    return function(...)
      local accepts = makers[name](...)
      return setmetatable({
        name = spelled .. values.show_list(values.pack(...)),
        accepts = function(value, original) return accepts(value, original) ~= negated end,
      }, values.Matcher)
    end
  end
  return setmetatable({}, { __index = index })
end

local match = chain("match", false)
match._ = setmetatable({ name = "match._", accepts = function() return true end }, values.Matcher)
return match
