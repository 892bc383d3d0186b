-- A panel for each layer, the rules between panels, and their transitions.

local parts = require("widgets.parts")
local say = require("say")

local ui = neap.ui

local TRANSITIONS = { "fade", "scale", "slide_left", "slide_right", "slide_top", "slide_bottom" }

---Any tween can be a transition.
---@param root neap.Widget
---@param is_coming boolean
---@return neap.Handle
local function bounce(root, is_coming)
  if is_coming then root.offset_y = -480 end
  local ease = is_coming and "out_bounce" or "in_back"
  return neap.tween.to(root, 0.6, { offset_y = is_coming and 0 or -720 }, { ease = ease, unscaled = true })
end

---@param id string Also the key of its text.
---@param note string
---@param on_click function
---@return neap.Widget
local function demo(id, note, on_click)
  return ui.row({
    align = "center",
    gap = 14,
    ui.button({ id = id, text = say.text(id), width = 190, height = 46, on_click = on_click }),
    ui.label({ text = note, style = "caption" }),
  })
end

---@param gallery neap.Panel
---@return neap.Widget
return function(gallery)
  -- A task waits for the dialog, so what follows from the answer is written right after the question.
  local function ask()
    local _, is_sure =
      neap.task.await(gallery:open("Confirm", { question = say.text("sail_question"), yes = "set_sail" }))
    ui.open("Toast", say.text(is_sure == true and "sailed" or "stayed"))
  end

  local function opener(options)
    return function() gallery:open("Note", say.text("note"), options) end
  end

  local transitions = ui.grid({ columns = 4, gap = 10 })
  for _, name in ipairs(TRANSITIONS) do
    transitions:add(ui.button({ id = name, text = name, height = 46, on_click = opener({ transition = name }) }))
  end
  transitions:add(
    ui.button({ id = "bounce", text = say.text("any_tween"), on_click = opener({ transition = bounce }) })
  )

  return ui.grid({
    columns = 2,
    gap = 14,
    parts.card("layers", {
      demo("ask", 'layer = "popup"', function() gallery:task(ask) end),
      demo("notify", 'layer = "tip"', function() ui.open("Toast", say.text("tide")) end),
      demo("load", 'layer = "mask"', function() ui.open("Loading") end),
      demo("warn", 'layer = "warning"', function() ui.open("Storm") end),
    }),
    parts.card("rules", {
      demo("as_child", "panel:open", opener(nil)),
      demo("hide_parent", 'hides = "parent"', opener({ hides = "parent" })),
      demo("hide_all", 'hides = "all"', function() ui.open("Inventory", nil, { hides = "all" }) end),
      demo("close_layer", 'closes = "layer"', function() ui.open("Toast", say.text("alone"), { closes = "layer" }) end),
    }),
    parts.card("transitions", { column_span = 2, transitions }),
  })
end
