-- Timers and tasks that all wait for longer than the run. It has no twin.

local HOUR = 3600

return function(count)
  local woken = 0
  for index = 1, count do
    neap.timer.after(HOUR + index, function() woken = woken + 1 end)
    neap.task.run(function()
      neap.task.wait(HOUR + index)
      woken = woken + 1
    end)
  end
  return { work = function() return woken end }
end
