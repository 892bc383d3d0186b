-- The way in for the inspector's requests. "module.name" is the function `name` of the file `module` in this folder:
-- it takes a table of arguments, gives plain data, and raises to refuse. Looking changes nothing that a script can see.

local failure = require("core.failure")

local dispatch = {}

---@param module string
---@param name string
---@param arguments any
---@return any
local function call(module, name, arguments)
  local answer = module ~= "inspector.dispatch" and rawget(require(module), name)
  if type(answer) ~= "function" then error(('there is no request "%s.%s"'):format(module:match("%.(.*)"), name), 0) end
  if arguments ~= nil and type(arguments) ~= "table" then error("the arguments of a request are a table", 0) end
  return (answer(arguments or {}))
end

---@param module string
---@param name string
---@param arguments any
---@return Failure?, any
function dispatch.answer(module, name, arguments)
  local answer
  -- A refusal is no error of the game's, so a debugger is not to stop at it.
  local on_record = failure.on_record
  failure.on_record = false
  local problem = failure.attempt(nil, nil, function() answer = call(module, name, arguments) end)
  failure.on_record = on_record
  return problem, answer
end

return dispatch
