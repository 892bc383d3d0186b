-- Two players, who do the same things in their own ways: one has only a mouse, and the other only a pad.

local test, ui = neap.test, neap.ui

---Longer than any transition.
local SETTLE_FRAMES = 45

local function settle() test.step(SETTLE_FRAMES) end

local function find(target)
  local query = type(target) == "string" and { id = target } or target
  return assert(test.find_widget(query), "no widget is " .. (query.id or query.text))
end

local function middle(widget)
  local x, y, width, height = widget:rect()
  return x + width / 2, y + height / 2
end

local function mouse_player()
  local player = { device = "keyboard" }

  function player.tap(control)
    test.press(control)
    test.step()
    test.release(control)
    settle()
  end

  function player.choose(target)
    test.click(find(target))
    settle()
  end

  function player.point_at(target)
    test.move_mouse(middle(find(target)))
    settle()
  end

  function player.carry(source, target)
    test.drag(find(source), find(target))
    settle()
  end

  function player.slide_to_end(id)
    local x, y, width, height = find(id):rect()
    test.move_mouse(x + width - 1, y + height / 2)
    player.tap("mouse:left")
  end

  function player.scroll(id)
    player.point_at(id)
    test.turn_wheel(0, -3)
    settle()
  end

  function player.open_keyboard(id) player.choose(id .. "_keys") end
  function player.go_back() player.choose("back") end
  function player.give_up() player.tap("mouse:left") end
  return player
end

local function pad_player()
  local player, pad = { device = "pad" }, neap.input.virtual_device()

  local function press(control)
    pad:press(control)
    test.step()
    pad:release(control)
    test.step()
  end

  ---Heads for a widget as a person would, and tries another way where one has led nowhere.
  local function walk_to(goal)
    local tries = {}
    for _ = 1, 80 do
      local here = ui.focused()
      if here == goal or here == goal.parent then return end
      local x, y = middle(here)
      local goal_x, goal_y = middle(goal)
      local across, along = goal_x < x and "left" or "right", goal_y < y and "up" or "down"
      local ways = { along, across, along == "up" and "down" or "up" }
      if math.abs(goal_y - y) < 20 then ways = { across, "up", "down" } end
      if here.kind == "slider" then ways = { along, ways[3] } end
      tries[here] = (tries[here] or 0) + 1
      press("pad:dpad_" .. ways[(tries[here] - 1) % #ways + 1])
    end
    error("the d-pad does not lead to " .. tostring(goal))
  end

  function player.tap(control)
    press(control)
    settle()
  end

  function player.choose(target)
    walk_to(find(target))
    player.tap("pad:south")
  end

  function player.point_at(target)
    walk_to(find(target))
    settle()
  end

  function player.carry(source, target)
    player.choose(source)
    player.choose(target)
  end

  local function hold(id, control)
    walk_to(find(id))
    pad:press(control)
    test.step(240)
    pad:release(control)
    test.step()
  end

  function player.slide_to_end(id) hold(id, "pad:dpad_right") end

  function player.scroll(id)
    walk_to(find(id))
    player.tap("pad:right_trigger")
  end

  function player.go_back() player.tap("pad:east") end
  player.open_keyboard, player.give_up = player.choose, player.go_back
  return player
end

---Declares the tests of `body` once for each player. They begin in the screen that this button of the menu opens.
return function(screen, body)
  for _, kind in ipairs({ { "mouse", mouse_player }, { "pad", pad_player } }) do
    describe(("the %s, by %s alone,"):format(screen or "menu", kind[1]), function()
      local player = kind[2]()
      player.find = find

      before_each(function()
        test.start()
        settle()
        if screen then player.choose(screen) end
      end)

      body(player)
    end)
  end
end
