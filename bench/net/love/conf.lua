function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "data" or name == "timer"
  end
end

-- LÖVE's own handler shows the error in the window and waits. Returning nothing exits.
function love.errorhandler(message) io.stderr:write(debug.traceback(message), "\n") end
