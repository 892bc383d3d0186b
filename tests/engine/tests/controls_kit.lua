-- What the specs of the UI's input share. The screen is 320 by 180.

local ui, test = neap.ui, neap.test

local kit = {}

local count, pad = 0, nil

---Opens a panel of its own around a widget, and runs a frame.
function kit.show(root, options)
  count = count + 1
  local name = "Shown" .. count
  ui.panel(name, options).build = function() return root end
  local panel = ui.open(name)
  test.step()
  return panel
end

function kit.modal(root) return kit.show(root, { layer = "popup", modal = true }) end

---A button of 60 by 20 at a place.
function kit.button(id, left, top, more)
  local spec = { id = id, left = left, top = top, width = 60, height = 20, padding = 0 }
  for key, value in pairs(more or {}) do
    spec[key] = value
  end
  return ui.button(spec)
end

---A virtual pad, which is also the fingers' device.
function kit.pad()
  pad = pad or neap.input.virtual_device()
  return pad
end

---Presses and releases each control in turn, with a frame for each edge.
function kit.tap(...)
  for _, control in ipairs({ ... }) do
    local is_pad = control:find("^pad:")
    for _, edge in ipairs({ "press", "release" }) do
      if is_pad then
        kit.pad()[edge](kit.pad(), control)
      else
        test[edge](control)
      end
      test.step()
    end
  end
end

function kit.click_at(x, y)
  test.move_mouse(x, y)
  kit.tap("mouse:left")
end

---Moves a finger along points, a frame for each, and leaves it down.
function kit.slide(...)
  for _, point in ipairs({ ... }) do
    kit.pad():touch(1, point[1], point[2])
    test.step()
  end
end

function kit.lift()
  kit.pad():lift(1)
  test.step()
end

function kit.focused()
  local widget = ui.focused()
  return widget and (widget.id or widget.kind)
end

---A list that gains a line for each of these events of the game.
function kit.record(...)
  local log = {}
  for _, event in ipairs({ ... }) do
    neap.events.on(event, function(subject)
      local name = type(subject) == "table" and (subject.id or subject.kind) or type(subject) == "string" and subject
      log[#log + 1] = name and event .. " " .. name or event
    end)
  end
  return log
end

return kit
