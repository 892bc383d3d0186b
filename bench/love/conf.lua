function love.conf(settings)
  settings.window.title = "Neap benchmarks"
  settings.window.width, settings.window.height, settings.window.vsync = 1280, 720, 0
  settings.modules.audio, settings.modules.joystick = false, false
end

-- LÖVE's own handler shows the error in the window and waits. Returning nothing exits.
function love.errorhandler(message) io.stderr:write(debug.traceback(message), "\n") end
