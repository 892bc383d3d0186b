local field = require("field")

return function(count)
  return field.drifters(count, function(self, dt)
    if self.is_hurt then self.on_recovery = function() self.is_hurt = false end end
    field.drift(self, dt)
  end)
end
