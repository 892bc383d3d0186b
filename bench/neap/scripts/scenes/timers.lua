-- Repeating timers with periods from one second to a minute, so that few are due in any frame.

return function(count)
  local rings = 0
  for index = 1, count do
    neap.timer.every(1 + index * 0.6180339887 % 1 * 59, function() rings = rings + 1 end)
  end
  return { work = function() return rings end }
end
