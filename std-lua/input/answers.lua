local failure = require("core.failure")

---Gives a native's result or, if it gave `nil, message`, raises that as a mistake in calling `caller`.
---@generic T
---@param caller string
---@param result T?
---@param why? string
---@return T
return function(caller, result, why)
  if result == nil then failure.raise("%s: %s", caller, why) end
  return result
end
