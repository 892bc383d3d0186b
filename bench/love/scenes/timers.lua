return function(count)
  local timers, rings = {}, 0
  for index = 1, count do
    local period = 1 + index * 0.6180339887 % 1 * 59
    timers[index] = { period = period, left = period, ring = function() rings = rings + 1 end }
  end
  return {
    update = function(dt)
      for index = 1, count do
        local timer = timers[index]
        timer.left = timer.left - dt
        if timer.left <= 0 then
          timer.left = timer.left + timer.period
          timer.ring()
        end
      end
    end,
    work = function() return rings end,
  }
end
