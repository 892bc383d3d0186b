local field = require("field")

return function(count)
  local system = love.graphics.newParticleSystem(love.graphics.newImage("speck.png"), count)
  system:setPosition(field.WIDTH / 2, field.HEIGHT / 2)
  system:setEmissionRate(count)
  system:setParticleLifetime(1, 3)
  system:setEmissionArea("uniform", 300, 150)
  system:setSpread(2 * math.pi)
  system:setSpeed(20, 100)
  system:setLinearAcceleration(0, 30)
  system:setLinearDamping(0.5)
  system:setSpin(-3, 3)
  system:setSpinVariation(1)
  system:setSizes(1, 0.75, 0.25)
  system:setColors(1, 1, 1, 1, 1, 0.5, 0.25, 1, 1, 0, 0, 0)
  for _ = 1, 32 do
    system:update(4 / 32)
  end
  return {
    update = function(dt) system:update(dt) end,
    -- A system makes its vertices inside the draw call, where they cannot be timed apart from the driver's work.
    -- They are left out of its CPU time, in LÖVE's favour.
    drawable = system,
    work = function() return math.floor(system:getCount() / count * 20 + 0.5) end,
  }
end
