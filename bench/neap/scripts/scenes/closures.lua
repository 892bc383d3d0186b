-- Moving sprites whose `update` contains a closure that is never made, which stops a stock LuaJIT compiling it.

local field = require("field")

return function(count)
  return field.drifters(count, function(self, dt)
    if self.is_hurt then self:after(0.5, function() self.is_hurt = false end) end
    field.drift(self, dt)
  end)
end
